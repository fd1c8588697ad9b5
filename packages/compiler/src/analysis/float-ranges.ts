import { at } from "../arrays.ts";
import type { Operation, Value } from "../ir/nodes.ts";
import type { Range } from "./ranges.ts";

/** Every integer up to this magnitude is an `f32`. */
export const maximumExactInteger: number = 2 ** 24;

const visitBudget = 32;
/** Covers one rounding, and so also a result that contraction leaves unrounded. */
const relativeMargin = 2 ** -23;
const maximumMagnitude = 2 ** 126;

/**
 * Inclusive bounds on an `f32` that is computed from integers and literals, by interval arithmetic to a bounded depth.
 * A value with bounds is finite. `getIntegerRange` bounds an `i32`.
 */
export function computeFloatRange(root: Value, getIntegerRange: (value: Value) => Range): Range | undefined {
  let budget = visitBudget;
  const visit = (value: Value): Range | undefined => {
    if (value.type !== "f32") return undefined;
    if (value.kind === "constant") return computeHull([Number(value.value)], 0);
    if (value.kind !== "operation" || budget-- <= 0) return undefined;
    const first = at(value.operands, 0);
    if (value.opcode === "stof" && first.type === "i32") {
      const { min, max } = getIntegerRange(first);
      return computeHull([min, max], Math.max(-min, max) <= maximumExactInteger ? 0 : relativeMargin);
    }
    const transfer = transferFunctions[value.opcode];
    if (!transfer) return undefined;
    const ranges: Range[] = [];
    for (const operand of value.operands) {
      const range = visit(operand);
      if (!range) return undefined;
      ranges.push(range);
    }
    return transfer(at(ranges, 0), ranges[1] ?? at(ranges, 0), ranges[2]);
  };
  return visit(root);
}

type TransferFunction = (a: Range, b: Range, c?: Range) => Range | undefined;

const add: TransferFunction = (a, b) => computeHull([a.min + b.min, a.max + b.max]);
const multiply: TransferFunction = (a, b) => computeHull([a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max]);

const transferFunctions: Partial<Record<Operation["opcode"], TransferFunction>> = {
  fadd: add,
  fsub: (a, b) => add(a, { min: -b.max, max: -b.min }),
  fmul: multiply,
  fneg: (a) => ({ min: -a.max, max: -a.min }),
  fmin: (a, b) => ({ min: Math.min(a.min, b.min), max: Math.min(a.max, b.max) }),
  fmax: (a, b) => ({ min: Math.max(a.min, b.min), max: Math.max(a.max, b.max) }),
  mad(a, b, c) {
    const product = multiply(a, b);
    return product && c && add(product, c);
  },
};

/** Returns undefined near overflow, and near underflow, where rounding errors are not relative. */
function computeHull(corners: readonly number[], margin = relativeMargin): Range | undefined {
  const isOrdinary = (magnitude: number): boolean =>
    magnitude === 0 || (magnitude > 1 / maximumMagnitude && magnitude < maximumMagnitude);
  if (!corners.map(Math.abs).every(isOrdinary)) return undefined;
  const [min, max] = [Math.min(...corners), Math.max(...corners)];
  return { min: min - Math.abs(min) * margin, max: max + Math.abs(max) * margin };
}
