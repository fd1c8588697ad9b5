/** Decides which loops poll the stop word. */

import { getRegions, type Instruction, type Loop, type Procedure, type Value } from "@ndrange/compiler/ir";
import { boundTripCount, computeRange, findInduction, type Range } from "@ndrange/compiler/passes";

/** The maximum number of instructions that a loop nest may run without polling: a few milliseconds. */
export const pollInterval: number = 2 ** 22;

/** The loops that must poll, each with the cost of one iteration. */
export function computePollCosts({ body }: Procedure): Map<Loop, number> {
  const pollCosts = new Map<Loop, number>();
  /** The counters of the loops whose tails enclose the current instruction. */
  const counterRanges = new Map<Value, Range>();
  const getRange = (value: Value): Range => computeRange(value, (each) => counterRanges.get(each));

  /** Returns a bound on the instructions that run before the end or the first poll. */
  function visitInstructions(instructions: readonly Instruction[]): number {
    let cost = instructions.length;
    for (const instruction of instructions) {
      if (instruction.kind === "loop") cost += visitLoop(instruction);
      else for (const region of getRegions(instruction)) cost += visitInstructions(region.instructions);
    }
    return cost;
  }

  function visitLoop(loop: Loop): number {
    const headCost = visitInstructions(loop.head.instructions);
    const induction = findInduction(loop);
    let iterationCount = Infinity;
    const tripCount = induction && boundTripCount(induction, getRange);
    if (tripCount && !tripCount.mayWrap) {
      iterationCount = tripCount.maximum + 1;
      const { min } = getRange(induction.initial);
      if (induction.signed && induction.step > 0 && min < tripCount.end)
        counterRanges.set(induction.counter, { min, max: tripCount.end - 1 });
    }
    const cost = 1 + headCost + visitInstructions(loop.tail.instructions);
    if (induction) counterRanges.delete(induction.counter);
    if (iterationCount * cost <= pollInterval) return iterationCount * cost;
    pollCosts.set(loop, Math.min(cost, pollInterval));
    return 0;
  }

  visitInstructions(body.instructions);
  return pollCosts;
}
