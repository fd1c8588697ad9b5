import { at } from "@ndrange/compiler";
import { findFreeValues, getResults, hasBarrier, type Loop, type Value } from "@ndrange/compiler/ir";

/**
 * The yields of a barrier loop's tail whose carried value is dead after the segment that computes them. Each can share
 * a spill slot with that carried value, which saves a copy in each iteration.
 */
export function findInPlaceUpdates({ carried, tail }: Loop): Map<Value, Value> {
  const updates = new Map<Value, Value>();
  const usedLater = new Set<Value>(tail.yields);
  let usedInSegment: Value[] = [];
  for (const instruction of tail.instructions.toReversed()) {
    usedInSegment.push(...findFreeValues([instruction]));
    if (hasBarrier(instruction)) {
      for (const value of usedInSegment) usedLater.add(value);
      usedInSegment = [];
      continue;
    }
    for (const result of getResults(instruction)) {
      const index = tail.yields.indexOf(result);
      if (index >= 0 && !usedLater.has(at(carried, index))) updates.set(result, at(carried, index));
    }
  }
  return updates;
}
