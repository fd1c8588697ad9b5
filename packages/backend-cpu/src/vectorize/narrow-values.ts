/** Finds the values that fit in 8 or 16 bits, so that a gang needs a quarter or half of the registers. */
import { at } from "@ndrange/compiler";
import { getInt32Constant, type Operation, type Procedure, type Value, walk } from "@ndrange/compiler/ir";
import type { Range, VectorShapes } from "@ndrange/compiler/passes";
import { isByteChannel } from "../legalize/accesses.ts";

/** A mask counts as signed. */
export interface Narrow {
  readonly bytes: 1 | 2;
  /** How its lanes extend to 32 bits. */
  readonly signed: boolean;
  /** For a comparison, a minimum or a right shift: whether an operand may be negative. */
  readonly signedOperands?: boolean;
}

export type NarrowValues = ReadonlyMap<Value, Narrow>;

const shorts: Range = { min: -32768, max: 32767 };

function countBytes({ min, max }: Range): number {
  const fits = (bits: number): boolean => (min < 0 ? Math.max(-min - 1, max) < 2 ** (bits - 1) : max < 2 ** bits);
  return fits(8) ? 1 : fits(16) ? 2 : 4;
}

/** Narrow values start at 8- and 16-bit loads, and propagate while range analysis proves that no bits are lost. */
export function findNarrowValues(
  { body }: Procedure,
  shapes: VectorShapes,
  getRange: (value: Value) => Range,
): NarrowValues {
  const narrow = new Map<Value, Narrow>();
  const isUniform = (value: Value): boolean => shapes(value)?.stride === 0;

  walk(body.instructions, (each) => {
    if (each.kind === "load" && (each.access.bytes === 1 || each.access.bytes === 2)) {
      const { bytes, address } = each.access;
      const stride = shapes(address)?.stride;
      if (stride === bytes || isByteChannel(stride, bytes)) narrow.set(each, { bytes, signed: false });
    } else if (each.kind === "operation" && (each.type === "i32" || each.type === "bool")) {
      const widths = each.operands.map((operand) => (isUniform(operand) ? 0 : (narrow.get(operand)?.bytes ?? 4)));
      const widest = Math.max(...widths);
      const form = widest === 1 || widest === 2 ? findNarrowForm(each, widest, getRange, isUniform) : undefined;
      if (form) narrow.set(each, form);
    }
  });
  return narrow;
}

function findNarrowForm(
  operation: Operation,
  widest: number,
  getRange: (value: Value) => Range,
  isUniform: (value: Value) => boolean,
): Narrow | undefined {
  const { opcode, type, operands } = operation;
  const result = type === "bool" ? { min: -1, max: 0 } : getRange(operation);
  const createForm = (minimumBytes: number, inputs?: Range): Narrow | undefined => {
    const bytes = Math.max(minimumBytes, widest, countBytes(result), inputs ? countBytes(inputs) : 1);
    if (bytes !== 1 && bytes !== 2) return undefined;
    return { bytes, signed: result.min < 0, signedOperands: inputs && inputs.min < 0 };
  };
  const computeHull = (ranges: readonly Range[]): Range => ({
    min: Math.min(...ranges.map(({ min }) => min)),
    max: Math.max(...ranges.map(({ max }) => max)),
  });

  switch (opcode) {
    case "add":
    case "sub":
    case "and":
    case "or":
    case "xor":
    case "not":
    case "select":
      return createForm(1);
    case "mul":
      return createForm(2);
    case "shl":
    case "sshr":
    case "ushr": {
      const [shifted, count] = [getRange(at(operands, 0)), getInt32Constant(at(operands, 1)) ?? -1];
      return count >= 0 && count < 16 && (opcode !== "ushr" || shifted.min >= 0) ? createForm(2, shifted) : undefined;
    }
    case "sext8":
    case "sext16":
      return widest === (opcode === "sext8" ? 1 : 2) ? createForm(1) : undefined;
    case "smin":
    case "smax":
    case "umin":
    case "umax":
    case "ult":
    case "ule":
      return createForm(1, computeHull(operands.map(getRange)));
    case "eq":
    case "ne":
    case "slt":
    case "sle": {
      // A uniform operand of any size can saturate to 16 bits, if the other operand never reaches either limit.
      const { min, max } = computeHull(operands.filter((operand) => !isUniform(operand)).map(getRange));
      const saturated = min > shorts.min && max < shorts.max ? createForm(2, shorts) : undefined;
      return createForm(1, computeHull(operands.map(getRange))) ?? saturated;
    }
    default:
      return undefined;
  }
}
