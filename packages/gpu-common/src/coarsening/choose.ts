/** Chooses the thread coarsening factors, by building a few candidates and estimating their costs. */

import type { LaunchFacts } from "@ndrange/compiler";
import { contains, countInstructions, getAccess, type Procedure } from "@ndrange/compiler/ir";
import { type CoarsenedKernel, CoarseningBuilder } from "./builder.ts";
import { type CoarseningConstraints, maximumItemsPerThread } from "./constraints.ts";
import { estimateWorkItemCost } from "./cost.ts";

/** The driver's compiler takes about a second for this many instructions. */
const maximumCoarsenedSize = 5000;
const maximumKernelSize = maximumCoarsenedSize / 4;

/** A candidate must cost less than this fraction of the best so far, to pay for its extra registers. */
const maximumCostRatios = {
  standard: 0.85,
  /** Above four work-items per thread, a kernel without loops is memory-bound whatever it shares. */
  whenStreaming: 0.7,
  /** With few threads left, the GPU can no longer hide latency. */
  whenSparse: 0.6,
};

/** Each stage is tried only if the previous one lowered the cost. */
const stages: readonly (readonly [x: number, y: number])[][] = [
  [
    [1, 4],
    [4, 1],
  ],
  [
    [1, 8],
    [4, 4],
  ],
  [[4, 8]],
];

export function chooseCoarsening(
  procedure: Procedure,
  facts: Required<LaunchFacts>,
  coarseningConstraints: CoarseningConstraints,
  unalignedSlots: readonly number[],
): CoarsenedKernel {
  const builder = new CoarseningBuilder(procedure, facts, coarseningConstraints, unalignedSlots);
  const { uncoarsened, limits } = builder;
  const { instructions } = uncoarsened.procedure.body;
  const size = countInstructions(instructions);
  const usesArrays = contains(instructions, (instruction) => getAccess(instruction)?.space === "private");
  if (coarseningConstraints.oversubscription === 1 || size > maximumKernelSize || usesArrays) return uncoarsened;
  if (coarseningConstraints.choice) {
    const [x, y] = coarseningConstraints.choice.factors;
    return (x * y > 1 && x * y * size <= maximumCoarsenedSize && builder.coarsen(x, y)) || uncoarsened;
  }
  const hasLoops = contains(instructions, ({ kind }) => kind === "loop");

  let best = { coarsened: uncoarsened, cost: estimateWorkItemCost(uncoarsened) };
  const tried = new Set(["1,1"]);
  for (const stage of stages) {
    const before = best;
    for (const [width, height] of stage) {
      const maximumFactor = Math.min(coarseningConstraints.oversubscription, maximumItemsPerThread);
      const x = Math.min(width, limits[0], maximumFactor);
      const y = Math.min(height, limits[1], maximumFactor / x);
      if (tried.has(`${x},${y}`) || x * y * size > maximumCoarsenedSize) continue;
      tried.add(`${x},${y}`);
      const coarsened = builder.coarsen(x, y);
      if (!coarsened) continue;
      const cost = estimateWorkItemCost(coarsened);
      const { standard, whenStreaming, whenSparse } = maximumCostRatios;
      const costRatio =
        4 * x * y > coarseningConstraints.oversubscription
          ? whenSparse
          : x * y > 4 && !hasLoops
            ? whenStreaming
            : standard;
      if (cost < before.cost * costRatio && cost < best.cost) best = { coarsened, cost };
    }
    if (best === before) break;
  }
  return best.coarsened;
}
