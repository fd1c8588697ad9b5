/** Encodes one instruction whose registers are known, with a legacy, VEX or EVEX prefix. */
import type { CodeBuffer, Label } from "../../machine/code-buffer.ts";
import { type ConditionCode, conditionCodes } from "./general-table.ts";
import { type Encoding, getOperandSize } from "./notation.ts";
import { getEncoding } from "./table.ts";

/** `base + index * scale + displacement`, or the address of `label`. For a `vsib` operand, `index` is a vector. */
export interface PhysicalAddress {
  readonly base?: number;
  readonly index?: number;
  readonly scale?: number;
  readonly displacement?: number;
  readonly label?: Label;
  readonly isBroadcast?: boolean;
}

/** A number is a register's number or an immediate, as the encoding says. */
export type PhysicalArgument = number | bigint | PhysicalAddress;

export type ByteSink = Pick<CodeBuffer, "emitByte" | "emitInt32" | "addFixup">;

export interface Modifiers {
  /** The write mask, from 1 to 7. */
  readonly mask?: number;
  /** Whether the lanes outside `mask` become zero. Otherwise they keep their value. */
  readonly isZeroing?: boolean;
  readonly isLocked?: boolean;
}

const legacyPrefixBytes = [0, 0x66, 0xf3, 0xf2];
const stackPointer = 4;
const framePointer = 5;

export const isInt8 = (value: number): boolean => value >= -128 && value <= 127;

/** The element size of an embedded broadcast. */
export const getBroadcastSize = ({ width }: Encoding): number => (width === "W0" ? 4 : 8);

/** `args` are in the Intel manual's order. `requestedSize` is the operand size or vector length in bytes. */
export function encodePhysical(
  buffer: ByteSink,
  encoding: Encoding,
  requestedSize: number,
  args: readonly PhysicalArgument[],
  { mask = 0, isZeroing = false, isLocked = false }: Modifiers = {},
): void {
  const { name, scheme, prefix, map, width, operands, sizes } = encoding;
  const size = sizes.length === 1 ? (sizes[0] as number) : requestedSize;
  if (args.length !== operands.length || !sizes.includes(size))
    throw new Error(`Internal error: ${name} has no form with ${args.length} operands of ${size} bytes`);

  let [reg, vvvv, opcodeRegister] = [encoding.digit ?? 0, 0, 0];
  let rm: number | PhysicalAddress | undefined;
  let immediate: number | bigint = 0;
  let [immediateSize, memorySize] = [0, 1];
  let [isVsib, needsRex] = [false, false];
  for (const [position, spec] of operands.entries()) {
    const argument = args[position] as PhysicalArgument;
    const { field } = spec;
    const isAddress = typeof argument === "object";
    if (field !== "rm" && isAddress !== (field === "memory" || field === "vsib"))
      throw new Error(`Internal error: operand ${position} of ${name} ${isAddress ? "cannot" : "must"} be an address`);
    if (field === "immediate") [immediate, immediateSize] = [argument as number | bigint, spec.size];
    else if (field === "is4") [immediate, immediateSize] = [(argument as number) << 4, 1];
    else if (field === "reg") reg = argument as number;
    else if (field === "vvvv") vvvv = argument as number;
    else if (field === "opcode") opcodeRegister = argument as number;
    else {
      rm = argument as number | PhysicalAddress;
      memorySize = spec.memorySize ?? getOperandSize(spec.operandClass, size);
      isVsib = field === "vsib";
    }
    // Without a REX prefix, byte registers 4 to 7 are `ah` to `bh`.
    if (field !== "immediate" && spec.operandClass === "B" && typeof argument === "number") needsRex ||= argument >= 4;
  }

  const address = typeof rm === "object" ? rm : undefined;
  const base = typeof rm === "number" ? rm : (address?.base ?? opcodeRegister);
  const index = address?.index ?? 0;
  const isBroadcast = address?.isBroadcast ?? false;
  const needsEvex = size === 64 || mask !== 0 || isBroadcast || (reg | vvvv | base | index) >= 16;
  const isEvex = scheme === "EVEX" || (scheme === "AVX" && needsEvex);
  if (needsEvex && !isEvex) throw new Error(`Internal error: ${name} has no EVEX form`);
  const w = Number(width === "W1" || (width === "WG" && size === 8) || (width === "W01" && isEvex));
  const x = isEvex && !address ? base >> 4 : (index >> 3) & 1;
  const rxb = (((reg >> 3) & 1) << 2) | (x << 1) | ((base >> 3) & 1);
  const vectorLength = size >> 5;
  const registerAndPrefix = ((~vvvv & 15) << 3) | prefix;

  if (isEvex) {
    const highVvvv = (isVsib ? index : vvvv) >> 4;
    buffer.emitByte(0x62);
    buffer.emitByte(((~rxb & 7) << 5) | (~reg & 16) | map);
    buffer.emitByte((w << 7) | registerAndPrefix | 4);
    buffer.emitByte((+isZeroing << 7) | (vectorLength << 5) | (+isBroadcast << 4) | ((highVvvv ^ 1) << 3) | mask);
  } else if (scheme === "LEGACY") {
    if (isLocked) buffer.emitByte(0xf0);
    if (prefix !== 0) buffer.emitByte(legacyPrefixBytes[prefix] as number);
    if (needsRex || w !== 0 || rxb !== 0) buffer.emitByte(0x40 | (w << 3) | rxb);
    if (map !== 0) buffer.emitByte(0x0f);
  } else if (map === 1 && w === 0 && (rxb & 3) === 0) {
    buffer.emitByte(0xc5);
    buffer.emitByte(((~rxb & 4) << 5) | registerAndPrefix | (vectorLength << 2));
  } else {
    buffer.emitByte(0xc4);
    buffer.emitByte(((~rxb & 7) << 5) | map);
    buffer.emitByte((w << 7) | registerAndPrefix | (vectorLength << 2));
  }
  buffer.emitByte(encoding.opcode | (opcodeRegister & 7));

  if (address) {
    const displacementScale = !isEvex ? 1 : isBroadcast ? getBroadcastSize(encoding) : memorySize;
    encodeAddress(buffer, (reg & 7) << 3, address, displacementScale, immediateSize);
  } else if (rm !== undefined) buffer.emitByte(0xc0 | ((reg & 7) << 3) | (base & 7));

  if (immediateSize === 1) buffer.emitByte(Number(immediate));
  else if (immediateSize === 4) buffer.emitInt32(Number(immediate));
  else if (immediateSize === 8)
    for (const half of new Int32Array(BigInt64Array.of(BigInt(immediate)).buffer)) buffer.emitInt32(half);
}

export function encodeNamed(buffer: CodeBuffer, name: string, size: number, ...args: PhysicalArgument[]): void {
  encodePhysical(buffer, getEncoding(name), size, args);
}

/** Emits the ModRM byte, the SIB byte and the displacement. An 8-bit displacement counts `displacementScale` bytes. */
function encodeAddress(
  buffer: ByteSink,
  regBits: number,
  { base, index, scale = 1, displacement = 0, label }: PhysicalAddress,
  displacementScale: number,
  immediateSize: number,
): void {
  if (label) {
    buffer.emitByte(regBits | framePointer);
    emitRelative32(buffer, label, immediateSize);
    return;
  }
  const scaledIndex = ((31 - Math.clz32(scale)) << 6) | (((index ?? stackPointer) & 7) << 3);
  if (base === undefined) {
    buffer.emitByte(regBits | stackPointer);
    buffer.emitByte(scaledIndex | framePointer);
    buffer.emitInt32(displacement);
    return;
  }
  const isCompressed = displacement % displacementScale === 0 && isInt8(displacement / displacementScale);
  const mode = displacement === 0 && (base & 7) !== framePointer ? 0 : isCompressed ? 1 : 2;
  const hasSib = index !== undefined || (base & 7) === stackPointer;
  buffer.emitByte((mode << 6) | regBits | (hasSib ? stackPointer : base & 7));
  if (hasSib) buffer.emitByte(scaledIndex | (base & 7));
  if (mode === 1) buffer.emitByte(displacement / displacementScale);
  else if (mode === 2) buffer.emitInt32(displacement);
}

/** Emits the distance to `label` from the end of the instruction, which has `trailingSize` more bytes. */
function emitRelative32(buffer: ByteSink, label: Label, trailingSize: number): void {
  buffer.addFixup(label, (view, offset, target) => view.setInt32(offset, target - offset - 4 - trailingSize, true));
  buffer.emitInt32(0);
}

/** The furthest target, from the start of a jump, that the 2-byte form reaches in both directions. */
export const maximumShortDistance = 126;

/** Jumps to `target`, always or if `condition` holds. */
export function encodeJump(buffer: CodeBuffer, target: Label, condition?: ConditionCode): void {
  const code = condition && conditionCodes.indexOf(condition);
  if (buffer.getDistanceBound(target) <= maximumShortDistance) {
    buffer.emitByte(code === undefined ? 0xeb : 0x70 | code);
    buffer.addFixup(target, (view, offset, targetOffset) => view.setInt8(offset, targetOffset - offset - 1));
    buffer.emitByte(0);
  } else {
    buffer.emitBytes(code === undefined ? [0xe9] : [0x0f, 0x80 | code]);
    emitRelative32(buffer, target, 0);
  }
}

/** The no-ops that the Intel manual recommends, by length. */
const noOps = [
  [],
  [0x90],
  [0x66, 0x90],
  [0x0f, 0x1f, 0],
  [0x0f, 0x1f, 0x40, 0],
  [0x0f, 0x1f, 0x44, 0, 0],
  [0x66, 0x0f, 0x1f, 0x44, 0, 0],
  [0x0f, 0x1f, 0x80, 0, 0, 0, 0],
  [0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
];

export function encodePadding(buffer: CodeBuffer, size: number): void {
  const maximumLength = noOps.length - 1;
  for (let remaining = size; remaining > 0; remaining -= maximumLength)
    buffer.emitBytes(noOps[Math.min(remaining, maximumLength)] as number[]);
}
