/** WebAssembly code as nested expressions: operands first, so that flattening gives the stack machine's order. */
import { getOpcodeBytes } from "./opcodes.ts";

export type Code = number | readonly Code[];

export const valueTypes = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b } as const;
export type ValueType = keyof typeof valueTypes;

export function encodeUnsignedLeb128(value: number): Code {
  return value < 0x80 ? value : [0x80 | (value & 0x7f), encodeUnsignedLeb128(value >>> 7)];
}

function encodeSignedLeb128(value: bigint): Code {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? low : [0x80 | low, encodeSignedLeb128(value >> 7n)];
}

const getBytes = (view: ArrayBufferView): Code => [...new Uint8Array(view.buffer)];

export const op = (name: string, ...operands: Code[]): Code => [operands, getOpcodeBytes(name)];
export const encodeLaneOp = (name: string, lane: number, ...operands: Code[]): Code => [
  operands,
  getOpcodeBytes(name),
  lane,
];

/** `align` matters only for atomics; other accesses declare no alignment. */
export function encodeMemoryOp(name: string, offset: number, operands: readonly Code[], align = 1): Code {
  // `Math.log2` would give a float, and with it a slow array of floats in `flatten`.
  return [operands, getOpcodeBytes(name), 31 - Math.clz32(align), encodeUnsignedLeb128(offset)];
}

export const encodeInt32 = (value: number): Code => [0x41, encodeSignedLeb128(BigInt(value | 0))];
export const encodeInt64 = (value: bigint): Code => [0x42, encodeSignedLeb128(value)];
export const encodeFloat32 = (value: number): Code => [0x43, getBytes(Float32Array.of(value))];
export const encodeFloat64 = (value: number): Code => [0x44, getBytes(Float64Array.of(value))];
export const encodeVectorConstant = (lanes: ArrayBufferView): Code => [getOpcodeBytes("v128.const"), getBytes(lanes)];

/** Picks lanes of `width` bytes from two vectors. */
export function shuffle(width: number, lanes: readonly number[], a: Code, b: Code = a): Code {
  const bytes = lanes.map((lane) => Array.from({ length: width }, (_, byte) => lane * width + byte));
  return [a, b, getOpcodeBytes("i8x16.shuffle"), bytes];
}

/** A negative index denotes the global `~index`, which holds a value that crosses functions. */
export const getLocal = (index: number): Code =>
  index < 0 ? [0x23, encodeUnsignedLeb128(~index)] : [0x20, encodeUnsignedLeb128(index)];
export const setLocal = (index: number, value: Code = []): Code =>
  index < 0 ? [value, 0x24, encodeUnsignedLeb128(~index)] : [value, 0x21, encodeUnsignedLeb128(index)];
export const encodeSelect = (condition: Code, a: Code, b: Code): Code => [a, b, condition, 0x1b];

const noResult = 0x40;
export const end = 0x0b;
export const unreachable = 0x00;
export const atomicFence: Code = [0xfe, 0x03, 0x00];
export const beginBlock: Code = [0x02, noResult];
export const beginLoop: Code = [0x03, noResult];
export const jump = (depth: number): Code => [0x0c, depth];

/** Pseudo-bytes that precede a conditional branch, and say how often its condition holds. `encodeFunction` removes them. */
export const branchHints = { unlikely: -1, likely: -2 } as const;
export type BranchHint = keyof typeof branchHints;

export const jumpIf = (depth: number, condition: Code, hint?: BranchHint): Code => [
  condition,
  hint ? branchHints[hint] : [],
  0x0d,
  depth,
];
export const call = (index: number): Code => [0x10, encodeUnsignedLeb128(index)];
export const encodeRareIf = (condition: Code, body: Code): Code => [
  condition,
  branchHints.unlikely,
  0x04,
  noResult,
  body,
  end,
];

export function flatten(code: Code, into: number[] = []): number[] {
  if (typeof code === "number") into.push(code);
  else for (let index = 0; index < code.length; index++) flatten(code[index] as Code, into);
  return into;
}
