import type { If, Instruction, Loop } from "../ir/nodes.ts";

/** The trip count that the cost model assumes for every loop. */
export const assumedTripCount = 16;

export interface CostModel {
  getInstructionCost(instruction: Instruction): number;
  /** The cost of `branch` from those of its sides. The default is their sum. */
  combineBranchCosts?(branch: If, consequent: number, alternate: number): number;
  /** An extra cost multiplier for the body of `loop`. */
  getLoopMultiplier?(loop: Loop): number;
}

/** Estimates the run time of `instructions`, to compare variants of a kernel. */
export function estimateCost(instructions: readonly Instruction[], model: CostModel): number {
  let total = 0;
  for (const each of instructions) {
    total += model.getInstructionCost(each);
    if (each.kind === "if") {
      const [a, b] = [
        estimateCost(each.consequent.instructions, model),
        estimateCost(each.alternate.instructions, model),
      ];
      total += model.combineBranchCosts?.(each, a, b) ?? a + b;
    } else if (each.kind === "loop") {
      const body = estimateCost(each.head.instructions, model) + estimateCost(each.tail.instructions, model);
      total += assumedTripCount * (model.getLoopMultiplier?.(each) ?? 1) * body;
    }
  }
  return total;
}
