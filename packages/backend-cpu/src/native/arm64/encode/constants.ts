/** Materializes constants: from immediates if possible, and else from the constant pool. */
import type { CodeBuffer } from "../../machine/code-buffer.ts";
import { acceptsImmediates, encodeInstruction, instructionSize, type Shape } from "../encoding/encoding.ts";
import type { FieldValue } from "../encoding/fields.ts";
import { getEncoding } from "../encoding/table.ts";
import { scratchRegister, secondScratchRegister } from "../registers.ts";
import { getLowShape } from "../shapes.ts";
import { assemble, assembleReference, canReach } from "./assemble.ts";

const readUnsigned = (bytes: Uint8Array): bigint =>
  bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);

export function encodeGeneralConstant(buffer: CodeBuffer, register: number, bytes: Uint8Array): void {
  const value = readUnsigned(bytes);
  const [shape, shifts]: [Shape, number[]] = value < 2n ** 32n ? ["w", [0, 16]] : ["x", [0, 16, 32, 48]];
  const getHalfword = (shift: number): number => Number((value >> BigInt(shift)) & 0xffffn);
  const nonzeroShifts = shifts.filter((shift) => getHalfword(shift) !== 0);
  const nonOneShifts = shifts.filter((shift) => getHalfword(shift) !== 0xffff);
  const isInverted = nonOneShifts.length < nonzeroShifts.length;
  const [first = 0, ...others] = isInverted ? nonOneShifts : nonzeroShifts;
  if (others.length > 0 && acceptsImmediates(getEncoding("movBitmask", shape), value)) {
    assemble(buffer, "movBitmask", shape, register, value);
    return;
  }
  assemble(
    buffer,
    isInverted ? "movn" : "movz",
    shape,
    register,
    getHalfword(first) ^ (isInverted ? 0xffff : 0),
    first,
  );
  for (const shift of others) assemble(buffer, "movk", shape, register, getHalfword(shift), shift);
}

type ImmediateMove = readonly [opcode: string, shape: Shape, ...immediates: FieldValue[]];

/** The moves that would fill a register with repetitions of `bytes`, if their fields can hold the immediates. */
function* listImmediateMoves(bytes: Uint8Array): Generator<ImmediateMove> {
  const repeatsEvery = (size: number): boolean => bytes.every((byte, index) => byte === bytes[index % size]);
  if (!repeatsEvery(8)) return;
  const view = new DataView(Uint8Array.from({ length: 8 }, (_, index) => bytes[index % bytes.length] as number).buffer);
  yield ["movi", "2d", view.getBigUint64(0, true)];
  yield ["fmovImmediate", "2d", view.getFloat64(0, true)];
  if (repeatsEvery(4)) yield ["fmovImmediate", "4s", view.getFloat32(0, true)];
  if (repeatsEvery(1)) yield ["movi", "16b", view.getUint8(0)];
  for (const [size, shape, element] of [
    [2, "8h", view.getUint16(0, true)],
    [4, "4s", view.getUint32(0, true)],
  ] as const) {
    for (let shift = 0; shift < 8 * size && repeatsEvery(size); shift += 8) {
      yield ["movi", shape, element / 2 ** shift, shift];
      yield ["mvni", shape, (256 ** size - 1 - element) / 2 ** shift, shift];
    }
  }
}

export function encodeVectorConstant(buffer: CodeBuffer, register: number, bytes: Uint8Array): void {
  const move = listImmediateMoves(bytes).find(([opcode, shape, ...immediates]) =>
    acceptsImmediates(getEncoding(opcode, shape), ...immediates),
  );
  if (move) {
    const [opcode, shape, ...immediates] = move;
    assemble(buffer, opcode, shape, register, ...immediates);
  } else {
    encodePoolLoad(buffer, register, bytes);
  }
}

function encodePoolLoad(buffer: CodeBuffer, register: number, bytes: Uint8Array): void {
  const [label, shape] = [buffer.getPoolLabel(bytes), getLowShape(bytes.length)];
  const literalLoad = getEncoding("ldrLiteral", shape);
  if (canReach(buffer, literalLoad, label)) {
    assembleReference(buffer, literalLoad, [register], label);
    return;
  }
  // A literal load reaches 1 MiB, and `adrp` would need page-aligned code. The pool follows, so the distance is positive.
  buffer.addFixup(label, (view, offset, target) => {
    for (const [index, opcode] of ["movz", "movk"].entries()) {
      const halfword = ((target - offset) >>> (16 * index)) & 0xffff;
      const word = encodeInstruction(getEncoding(opcode, "w"), [secondScratchRegister, halfword, 16 * index]);
      view.setUint32(offset + (index + 1) * instructionSize, word, true);
    }
  });
  assemble(buffer, "adr", "x", scratchRegister, 0);
  buffer.emitBytes(new Uint8Array(2 * instructionSize));
  assemble(buffer, "ldrIndexed", shape, register, scratchRegister, secondScratchRegister);
}
