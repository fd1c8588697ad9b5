/** Trip counts: the number of times that a loop's tail runs. Its head runs once more. */
import { evaluate } from "../ir/evaluate.ts";
import type { Constant, Loop, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { findLoopDefinitions } from "../ir/walk.ts";
import type { Induction } from "./induction.ts";
import { anyInteger, type Range } from "./ranges.ts";

/** Counter values are read as signed or unsigned, like the loop's test. */
export interface TripCountBound {
  /** An upper bound on the trip count, unless `mayWrap`. */
  readonly maximum: number;
  /** The counter may overflow before it fails the test. */
  readonly mayWrap: boolean;
  /** The first integer in the counter's direction that is certain to fail the test. */
  readonly end: number;
}

/** The number of increments by `step` that take `start` to `end` or past it. */
export function countSteps(start: number, end: number, step: number): number {
  return Math.max(0, Math.ceil((end - start) / step));
}

const anyUnsigned: Range = { min: 0, max: 2 ** 32 - 1 };

function toUnsignedRange({ min, max }: Range): Range {
  return min < 0 && max >= 0 ? anyUnsigned : { min: min >>> 0, max: max >>> 0 };
}

function getConstantRange(value: Value): Range {
  const constant = getInt32Constant(value);
  return constant === undefined ? anyInteger : { min: constant, max: constant };
}

/**
 * The closed-form trip count of an induction variable's test. `getRange` bounds its initial value and its bound; by
 * default only constants are known. `maximum` is exact if both are.
 */
export function boundTripCount(
  { initial, bound, step, inclusive, signed }: Induction,
  getRange: (value: Value) => Range = getConstantRange,
): TripCountBound {
  const interpret = (range: Range): Range => (signed ? range : toUnsignedRange(range));
  const direction = Math.sign(step);
  const [near, far] = step > 0 ? (["min", "max"] as const) : (["max", "min"] as const);
  const end = interpret(getRange(bound))[far] + (inclusive ? direction : 0);
  const lastValue = end - direction + step;
  return {
    maximum: countSteps(interpret(getRange(initial))[near], end, step),
    mayWrap: (lastValue - interpret(anyInteger)[far]) * direction > 0,
    end,
  };
}

/** A proved upper bound on the trip count, or `Infinity`. `getRange` is as for `boundTripCount`. */
export function getMaximumTripCount(induction: Induction, getRange?: (value: Value) => Range): number {
  const { maximum, mayWrap } = boundTripCount(induction, getRange);
  return mayWrap ? Infinity : maximum;
}

/**
 * The number of times that the tail runs, by constant evaluation of the loop's control, or undefined if unknown or
 * above `limit`. `getInvariantConstant` resolves the values that are defined outside the loop.
 */
export function computeTripCount(
  loop: Loop,
  getInvariantConstant: (value: Value) => Constant | undefined,
  limit: number,
): number | undefined {
  let loopValues: Set<Value> = findLoopDefinitions(loop, [loop.head]);
  let known = new Map<Value, Constant | undefined>();
  const evaluateValue = (value: Value, depth: number): Constant | undefined => {
    if (!loopValues.has(value)) return getInvariantConstant(value);
    if (known.has(value) || value.kind !== "operation" || depth > 16) return known.get(value);
    const operands = value.operands.map((operand) => evaluateValue(operand, depth + 1));
    const result = operands.every((each) => each !== undefined)
      ? evaluate(value.opcode, value.type, operands)
      : undefined;
    known.set(value, result);
    return result;
  };

  let state = loop.initial.map(getInvariantConstant);
  for (let iteration = 0; iteration <= limit; iteration++) {
    known = new Map(loop.carried.map((value, index) => [value, state[index]]));
    const condition = evaluateValue(loop.condition, 0);
    if (!condition) return undefined;
    if (!condition.value) return iteration;
    // Deferred, because most loops return above before their tail is needed.
    if (iteration === 0) loopValues = findLoopDefinitions(loop);
    state = loop.tail.yields.map((value, index) => state[index] && evaluateValue(value, 0));
  }
  return undefined;
}
