import { at } from "../arrays.ts";
import type { Instruction, Operation, Procedure, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { getRegions } from "../ir/walk.ts";

/** Inclusive bounds on an `i32`, read as signed. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

export const anyInteger: Range = { min: -(2 ** 31), max: 2 ** 31 - 1 };

/** Bounds on a value that do not come from its definition, but from a branch condition, the launch or an induction. */
export type RangeFacts = (value: Value) => Range | undefined;

const visitBudget = 48;

export function intersect(a: Range, b: Range): Range {
  return { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) };
}

/** Interval arithmetic over the definition of an `i32`, to a bounded depth. */
export function computeRange(root: Value, facts: RangeFacts): Range {
  let budget = visitBudget;
  const visit = (value: Value): Range => {
    if (value.type !== "i32") return anyInteger;
    const range =
      value.kind === "operation" && budget-- > 0 ? computeOperationRange(value, visit) : getIntrinsicRange(value);
    const known = facts(value);
    return known ? intersect(range, known) : range;
  };
  return visit(root);
}

/**
 * The ranges of all values of a procedure, to unbounded depth. Branch conditions are not used. The first pass assumes
 * nothing of a carried value, and the second starts from what the first found for its sources.
 */
export function analyzeRanges({ body }: Procedure): (value: Value) => Range {
  const ranges = new Map<Value, Range>();
  const getRange = (value: Value): Range => ranges.get(value) ?? getIntrinsicRange(value);
  let hasBoundedCarriedValue = false;
  /** Returns whether any of `targets` is bounded. */
  const merge = (targets: readonly Value[], first: readonly Value[], second: readonly Value[]): boolean => {
    for (const [index, target] of targets.entries()) {
      const [a, b] = [getRange(at(first, index)), getRange(at(second, index))];
      if (a !== anyInteger && b !== anyInteger) ranges.set(target, computeHull(a.min, a.max, b.min, b.max));
    }
    return targets.some((target) => ranges.has(target));
  };
  const visit = (each: Instruction): void => {
    for (const { instructions } of getRegions(each)) instructions.forEach(visit);
    if (each.kind === "operation" && each.type === "i32") ranges.set(each, computeOperationRange(each, getRange));
    else if (each.kind === "if") merge(each.results, each.consequent.yields, each.alternate.yields);
    else if (each.kind === "loop" && merge(each.carried, each.initial, each.tail.yields)) hasBoundedCarriedValue = true;
  };
  body.instructions.forEach(visit);
  if (hasBoundedCarriedValue) body.instructions.forEach(visit);
  return getRange;
}

function getIntrinsicRange(value: Value): Range {
  const literal = getInt32Constant(value);
  if (literal !== undefined) return { min: literal, max: literal };
  return value.kind === "load" && value.access.bytes < 4 ? { min: 0, max: 256 ** value.access.bytes - 1 } : anyInteger;
}

/** The smallest range that contains `corners`, or `anyInteger` if the operation could wrap. */
function computeHull(...corners: number[]): Range {
  const min = Math.min(...corners);
  const max = Math.max(...corners);
  return min < anyInteger.min || max > anyInteger.max ? anyInteger : { min, max };
}

/** Sets every bit below the highest one of `value`. */
const fillLowBits = (value: number): number => 2 ** (32 - Math.clz32(value)) - 1;

/** The transfer function of an `i32` operation. `visit` returns the range of an operand. */
export function computeOperationRange({ opcode, operands }: Operation, visit: (value: Value) => Range): Range {
  if (opcode === "select") {
    const a = visit(at(operands, 1));
    const b = visit(at(operands, 2));
    return computeHull(a.min, a.max, b.min, b.max);
  }
  if (opcode === "sext8") return { min: -128, max: 127 };
  if (opcode === "sext16") return { min: -32768, max: 32767 };
  if (opcode === "ftoh") return { min: 0, max: 0xffff };
  if (opcode === "clz" || opcode === "ctz" || opcode === "popcount") return { min: 0, max: 32 };
  if (operands.length !== 2) return anyInteger;

  const a = visit(at(operands, 0));
  const b = visit(at(operands, 1));
  const power = b.min === b.max ? 2 ** (b.min & 31) : undefined;
  switch (opcode) {
    case "add":
      return computeHull(a.min + b.min, a.max + b.max);
    case "sub":
      return computeHull(a.min - b.max, a.max - b.min);
    case "mul":
      return computeHull(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
    case "shl":
      return power ? computeHull(a.min * power, a.max * power) : anyInteger;
    case "sshr":
      return power ? computeHull(Math.floor(a.min / power), Math.floor(a.max / power)) : computeHull(0, a.min, a.max);
    case "ushr":
      if (a.min >= 0)
        return power ? computeHull(Math.floor(a.min / power), Math.floor(a.max / power)) : computeHull(0, a.max);
      return power ? computeHull(0, 2 ** 32 / power - 1) : anyInteger;
    case "sdiv":
    case "udiv":
      return a.min >= 0 && b.min > 0 ? computeHull(Math.floor(a.min / b.max), Math.floor(a.max / b.min)) : anyInteger;
    case "srem":
      return b.min > 0 ? computeHull(a.min >= 0 ? 0 : 1 - b.max, b.max - 1) : anyInteger;
    case "urem":
      return b.min > 0 ? computeHull(0, b.max - 1) : anyInteger;
    case "and":
    case "umin": {
      if (a.min < 0 && b.min < 0) return anyInteger;
      const isMasked = opcode === "and" && a.min >= 0 && b.min === b.max;
      const maskedMaximum = isMasked ? fillLowBits(a.max) & b.max : anyInteger.max;
      return computeHull(0, Math.min(a.min < 0 ? b.max : a.max, b.min < 0 ? a.max : b.max, maskedMaximum));
    }
    case "or":
    case "xor":
      return a.min >= 0 && b.min >= 0 ? computeHull(0, fillLowBits(a.max | b.max)) : anyInteger;
    case "smin":
      return computeHull(Math.min(a.min, b.min), Math.min(a.max, b.max));
    case "umax":
    case "smax":
      if (opcode === "umax" && (a.min < 0 || b.min < 0)) return anyInteger;
      return computeHull(Math.max(a.min, b.min), Math.max(a.max, b.max));
    default:
      return anyInteger;
  }
}
