/** The thread layouts that are worth measuring beside the cost model's. */

import { at } from "@ndrange/compiler";
import { contains, type Procedure, type Triple, type Value } from "@ndrange/compiler/ir";
import { getKernelTraits, swapAxes } from "@ndrange/compiler/passes";
import type { DeviceLimits } from "@ndrange/core";
import { maximumFactor, maximumItemsPerThread, type ThreadChoice } from "../coarsening/constraints.ts";
import { warpSize } from "../hardware.ts";
import type { VariantIr, VariantSpecification } from "../passes/variant-ir.ts";

/** The kernel as it is written, in groups of the launch's `localSize` if those are whole warps. */
export function getPlainChoice(
  { coarseningConstraints }: VariantSpecification,
  localSize: Triple,
  limits: DeviceLimits,
): ThreadChoice {
  const groupSize = swapAxes(localSize, coarseningConstraints.laneAxis);
  const isUsable =
    countThreads(groupSize) % warpSize === 0 &&
    groupSize.every((size, axis) => size <= at(limits.maxWorkItemSizes, axis));
  return { factors: [1, 1], groupSize: isUsable ? groupSize : undefined, isPlain: true };
}

/** The layouts that differ from that of `ir` by one step, in one factor or in the group size. */
export function getNeighborChoices(
  { kernel, coarseningConstraints }: VariantSpecification,
  ir: VariantIr,
): ThreadChoice[] {
  const { observesGroups } = getKernelTraits(kernel);
  const { divisors, extents, oversubscription } = coarseningConstraints;
  const limits = observesGroups ? divisors : extents;
  const [x, y] = ir.factors;
  const isAllowed = (factors: ThreadChoice["factors"]): boolean =>
    factors[0] * factors[1] <= Math.min(oversubscription, maximumItemsPerThread) &&
    factors.every((factor, axis) => factor >= 1 && factor <= Math.min(maximumFactor, at(limits, axis)));
  const steps: ThreadChoice["factors"][] = [
    [2 * x, y],
    [x / 2, y],
    [x, 2 * y],
    [x, y / 2],
  ];
  // Adjacent work-items of a row make vector accesses.
  if (x === 1) steps.push([2, 1], [4, 1]);
  const choices = steps.filter(isAllowed).map((factors): ThreadChoice => ({ factors, isPlain: false }));
  if (observesGroups) return choices;
  // Only a power of two divides among the axes. The launch's own group size need not be one.
  const threadCount = 2 ** Math.floor(Math.log2(countThreads(ir.groupSize)));
  const groupSizes = [threadCount / 2, 2 * threadCount].filter((size) => size >= 2 * warpSize);
  return [...choices, ...groupSizes.map((groupSize): ThreadChoice => ({ factors: [x, y], groupSize, isPlain: false }))];
}

/**
 * Whether a driver could fuse a product into a sum. It may then round differently when work-items share that product,
 * or when a loop carries it.
 */
export function hasContractibleSum({ body }: Procedure): boolean {
  const isProduct = (value: Value): boolean =>
    value.kind === "operation" &&
    (value.opcode === "fneg" ? value.operands.some(isProduct) : /^f(mul|div)$/.test(value.opcode));
  return contains(
    body.instructions,
    (instruction) =>
      instruction.kind === "operation" &&
      /^f(add|sub)$/.test(instruction.opcode) &&
      instruction.operands.some(isProduct),
  );
}

const countThreads = ([x, y, z]: Triple): number => x * y * z;
