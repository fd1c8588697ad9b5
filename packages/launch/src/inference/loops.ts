/** Range analysis of loop-carried values. */

import { at } from "@ndrange/compiler";
import type { Loop, Value } from "@ndrange/compiler/ir";
import { anyInteger, countSteps, getConjuncts, type Range } from "@ndrange/compiler/passes";
import { computeHull, isFloat, multiplyRanges, toIntegerRange } from "./intervals.ts";
import { cancelCommonAddend, type RangeScope } from "./scope.ts";

/** `scope` encloses the loop. The carried value must be unbounded in it during this call. */
export function estimateCarriedRange(loop: Loop, index: number, scope: RangeScope): Range | undefined {
  if (isFloat(at(loop.carried, index))) return undefined;
  return (
    estimateCounterRange(loop, index, scope) ??
    estimateInductionRange(loop, index, scope) ??
    estimateFixedPointRange(loop, index, scope) ??
    estimateDescendingRange(loop, index, scope)
  );
}

/** A counter bounded by the loop condition ranges from its initial value to one step past the bound. */
function estimateCounterRange(loop: Loop, index: number, scope: RangeScope): Range | undefined {
  const counter = at(loop.carried, index);
  const start = scope.getRange(at(loop.initial, index));
  const step = getStepRange(loop, index, scope);
  for (const test of getConjuncts(loop.condition)) {
    if (test.kind !== "operation" || test.opcode !== "ne") continue;
    const { operands } = cancelCommonAddend(test);
    const side = operands.indexOf(counter);
    if (side < 0) continue;
    const end = scope.getRange(at(operands, 1 - side));
    if (end.max === anyInteger.max) continue;
    // The loop's condition excludes only `end` itself, not the rest of the last step.
    const lastStep = step && step.min > 1 ? step.min : 0;
    return computeHull(start, { min: end.min, max: end.max - lastStep });
  }
  const { min, max } = scope.assumeRange(counter, anyInteger).assumeCondition(loop.condition, true).getRange(counter);
  if (max < anyInteger.max && step && step.min > 1 && step.min === step.max && start.min === start.max) {
    // Stop at the start of the last tile, since addresses add an offset within the tile.
    return { min: start.min, max: Math.max(start.max, max - ((max - start.min) % step.min)) };
  }
  if (max < anyInteger.max) return { min: start.min, max: Math.max(start.max, max + 1) };
  return min > anyInteger.min ? { min: Math.min(start.min, min - 1), max: start.max } : undefined;
}

/** Range of a secondary induction variable, using the trip count of another counter. */
function estimateInductionRange(loop: Loop, index: number, scope: RangeScope): Range | undefined {
  const step = getStepRange(loop, index, scope);
  if (!step) return undefined;
  for (const other of loop.carried.keys()) {
    const counterStep = other === index ? undefined : getStepRange(loop, other, scope);
    const minimumStep = counterStep && Math.max(counterStep.min, -counterStep.max);
    const counterBounds = minimumStep && minimumStep > 0 && estimateCounterRange(loop, other, scope);
    if (!counterBounds) continue;
    // With a unit step, the counter's range includes the value that fails the test.
    const lastValue = counterBounds.max - (minimumStep === 1 ? 1 : 0);
    const displacement = multiplyRanges(step, { min: 0, max: countSteps(counterBounds.min, lastValue, minimumStep) });
    const start = scope.getRange(at(loop.initial, index));
    return toIntegerRange({ min: start.min + displacement.min, max: start.max + displacement.max });
  }
  return undefined;
}

function getStepRange(loop: Loop, index: number, scope: RangeScope): Range | undefined {
  const next = at(loop.tail.yields, index);
  if (next.kind !== "operation" || next.opcode !== "add") return undefined;
  const side = next.operands.indexOf(at<Value>(loop.carried, index));
  return side < 0 ? undefined : scope.getRange(at(next.operands, 1 - side));
}

/** Range of a value that reaches a fixed point after one iteration, such as an argmin index. */
function estimateFixedPointRange(loop: Loop, index: number, scope: RangeScope): Range | undefined {
  const widen = (range: Range): Range => {
    const inside = scope.assumeRange(at(loop.carried, index), range).assumeCondition(loop.condition, true);
    return inside.isReachable ? computeHull(range, inside.getRange(at(loop.tail.yields, index))) : range;
  };
  const afterOne = widen(scope.getRange(at(loop.initial, index)));
  const afterTwo = widen(afterOne);
  return afterTwo.min === afterOne.min && afterTwo.max === afterOne.max ? afterOne : undefined;
}

/** Range of a value that provably stays between 0 and its initial value, such as an unsigned counter that runs down. */
function estimateDescendingRange(loop: Loop, index: number, scope: RangeScope): Range | undefined {
  const { min, max } = scope.getRange(at(loop.initial, index));
  if (min < 0) return undefined;
  const inside = scope.assumeRange(at(loop.carried, index), { min: 0, max }).assumeCondition(loop.condition, true);
  const next = inside.getRange(at(loop.tail.yields, index));
  return next.min >= 0 && next.max <= max ? { min: 0, max } : undefined;
}
