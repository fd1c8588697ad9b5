/** Recognizes the small counted loops in which a poll would be a large share of each iteration. */
import { at } from "@ndrange/compiler";
import { getSplatConstant } from "../../vector-ir/constants.ts";
import type { Loop, Value } from "../../vector-ir/nodes.ts";
import { i32Type } from "../../vector-ir/types.ts";
import { getResults, isOperation, walk } from "../../vector-ir/walk.ts";

/**
 * If `high - low` is at most `maximumUnpolledDistance`, taken as unsigned, the loop runs about so many iterations at
 * most.
 */
export interface CounterRange {
  readonly low: Value;
  readonly high: Value;
  /** For an inclusive test: the loop is endless if its `bound` equals `value`, so that must be ruled out too. */
  readonly endless?: { readonly bound: Value; readonly value: number };
}

/** With `maximumSize`, it keeps a loop within `pollInterval`. */
export const maximumUnpolledDistance: number = 2 ** 16;
/** In instructions. A longer loop hides its poll. */
const maximumSize = 32;

/** The constant that each iteration adds to `loop.carried[index]`, or NaN. */
function getExactStep({ carried, tail }: Loop, index: number): number {
  const next = tail.yields[index];
  const isStep = isOperation(next, "add") && next.type === i32Type && next.operands[0] === carried[index];
  return isStep ? Number(getSplatConstant(next.operands[1])) : Number.NaN;
}

const getConjuncts = (condition: Value): readonly Value[] =>
  isOperation(condition, "and") ? condition.operands : [condition];

/** Undefined unless `loop` is small and innermost, and has a counter that cannot wrap around before its bound. */
export function findCounterRange(loop: Loop): CounterRange | undefined {
  const loopValues = new Set<Value>(loop.carried);
  let size = 0;
  for (const region of [loop.head, loop.tail]) {
    walk(region, (instruction) => {
      size += instruction.kind === "loop" ? Infinity : 1;
      for (const result of getResults(instruction)) loopValues.add(result);
    });
  }
  if (size > maximumSize) return undefined;
  for (const test of getConjuncts(loop.condition)) {
    if (test.kind !== "operation" || !/^[su]l[te]$/.test(test.opcode)) continue;
    const [left, right] = [at(test.operands, 0), at(test.operands, 1)];
    const [minimum, maximum] = test.opcode.startsWith("s") ? [-(2 ** 31), 2 ** 31 - 1] : [0, -1];
    const getEndless = (bound: Value, value: number): CounterRange["endless"] =>
      test.opcode.endsWith("e") ? { bound, value } : undefined;
    for (const [index, counter] of loop.carried.entries()) {
      const [initial, step] = [at(loop.initial, index), getExactStep(loop, index)];
      // A larger step could pass a bound near the largest integer, which is too far from zero.
      const reachesBound =
        step === 1 || (step > 1 && step <= maximumUnpolledDistance && getSplatConstant(initial) === 0);
      if (counter === left && reachesBound && !loopValues.has(right))
        return { low: initial, high: right, endless: getEndless(right, maximum) };
      if (counter === right && step === -1 && !loopValues.has(left))
        return { low: left, high: initial, endless: getEndless(left, minimum) };
    }
  }
  return undefined;
}
