/**
 * Finds the integers that are a uniform base plus a constant for each lane, such as `id % 8`, `id / 4` or `id ^ 1`.
 * This generalizes an affine shape. An access at such an address needs a few vector loads and a constant shuffle.
 */
import { at } from "@ndrange/compiler";
import {
  evaluate,
  getInt32Constant,
  i32,
  type Loop,
  type Opcode,
  type Operation,
  type Procedure,
  type Value,
  walk,
} from "@ndrange/compiler/ir";
import type { VectorShapes } from "@ndrange/compiler/passes";
import { createArray } from "../arrays.ts";

/** Lane `k` holds `base + offsets[k]` modulo 2^32, where `base` is a multiple of `2 ** trailingZeros`. */
export interface LaneOffsets {
  readonly offsets: readonly number[];
  readonly trailingZeros: number;
}

export type LaneOffsetAnalysis = (value: Value) => LaneOffsets | undefined;

/** Whether the base is 0, so that the offsets are the lanes' values. */
export const isConstant = ({ trailingZeros }: LaneOffsets): boolean => trailingZeros >= 32;

/** The signed distance of each lane from the first. */
export const getLaneDistances = ({ offsets }: LaneOffsets): number[] =>
  offsets.map((offset) => (offset - at(offsets, 0)) | 0);

/** The results hold in inactive lanes too. */
export function analyzeLaneOffsets({ body }: Procedure, shapes: VectorShapes, lanes: number): LaneOffsetAnalysis {
  const known = new Map<Value, LaneOffsets>();
  const getOffsets: LaneOffsetAnalysis = (value) => {
    const literal = getInt32Constant(value);
    if (literal !== undefined) return { offsets: createArray(lanes, () => literal), trailingZeros: 32 };
    const found = known.get(value);
    const shape = found || value.type !== "i32" ? undefined : shapes(value);
    if (!shape) return found;
    return { offsets: createArray(lanes, (lane) => Math.imul(shape.stride, lane)), trailingZeros: shape.trailingZeros };
  };

  const visitOperation = (operation: Operation): void => {
    const { type, operands } = operation;
    const hasOffsets = (operand: Value): boolean => operand.type === "i32" && (known.has(operand) || !!shapes(operand));
    if (type !== "i32" || shapes(operation)?.stride === 0 || operands.length !== 2 || !operands.every(hasOffsets))
      return;
    const [a, b] = operands.map(getOffsets) as [LaneOffsets, LaneOffsets];
    const result = computeOffsets(operation.opcode, a, b);
    if (result) known.set(operation, result);
  };

  /** A uniform step leaves the offsets of an induction variable unchanged. */
  const visitLoop = ({ carried, initial, tail }: Loop): void => {
    for (const [index, value] of carried.entries()) {
      const [start, next] = [known.get(at(initial, index)), at(tail.yields, index)];
      const terms = next.kind === "operation" && next.opcode === "add" ? next.operands : [];
      const step = terms.includes(value) ? shapes(at(terms, 1 - terms.indexOf(value))) : undefined;
      if (start && step?.stride === 0 && !shapes(value))
        known.set(value, { ...start, trailingZeros: Math.min(start.trailingZeros, step.trailingZeros) });
    }
  };

  walk(lanes > 1 ? body.instructions : [], (instruction) => {
    if (instruction.kind === "operation") visitOperation(instruction);
    else if (instruction.kind === "loop") visitLoop(instruction);
  });
  return getOffsets;
}

const areEqual = (values: readonly number[]): boolean => values.every((value) => value === values[0]);
const getLowMask = (bitCount: number): number => (2 ** bitCount - 1) | 0;
const countTrailingZeros = (value: number): number => (value === 0 ? 32 : 31 - Math.clz32(value & -value));

/** Whether the lanes differ only in their low `bitCount` bits, which the base must not reach. */
const differInLowBits = ({ offsets }: LaneOffsets, bitCount: number): boolean =>
  areEqual(offsets.map((offset) => offset & ~getLowMask(bitCount)));

/** NaN if the result is not known. Most operations on addresses are sums, which need no IR constants. */
const evaluateLane = (opcode: Opcode, a: number, b: number): number =>
  opcode === "add" ? (a + b) | 0 : Number(evaluate(opcode, "i32", [i32(a), i32(b)])?.value);

function computeOffsets(opcode: Opcode, a: LaneOffsets, b: LaneOffsets): LaneOffsets | undefined {
  const commonZeros = Math.min(a.trailingZeros, b.trailingZeros);
  const applyToOffsets = (trailingZeros: number): LaneOffsets | undefined => {
    const offsets = a.offsets.map((offset, lane) => evaluateLane(opcode, offset, at(b.offsets, lane)));
    return offsets.some(Number.isNaN) ? undefined : { offsets, trailingZeros: Math.min(32, trailingZeros) };
  };
  if (commonZeros >= 32 || opcode === "add" || opcode === "sub") return applyToOffsets(commonZeros);
  const literal = isConstant(b) && areEqual(b.offsets) ? at(b.offsets, 0) : undefined;
  const highBits = (literal ?? 0) & ~getLowMask(commonZeros);
  switch (opcode) {
    case "mul":
      return literal === undefined ? undefined : applyToOffsets(commonZeros + countTrailingZeros(literal));
    case "shl":
      return literal === undefined ? undefined : applyToOffsets(commonZeros + (literal & 31));
    case "sshr":
    case "ushr":
      if (literal === undefined || !differInLowBits(a, commonZeros)) return undefined;
      return applyToOffsets(Math.max(0, commonZeros - (literal & 31)));
    case "and":
    case "or":
    case "xor": {
      if (literal !== undefined && highBits === 0) return applyToOffsets(opcode === "and" ? 32 : commonZeros);
      const keepsHighBits = opcode === "and" && highBits === ~getLowMask(commonZeros);
      const isSeparable = keepsHighBits || (differInLowBits(a, commonZeros) && differInLowBits(b, commonZeros));
      return isSeparable ? applyToOffsets(commonZeros) : undefined;
    }
    default:
      return undefined;
  }
}
