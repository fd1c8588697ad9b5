import type { Axis, Triple } from "../ir/nodes.ts";
import { contains, hasSubGroupOperation } from "../ir/walk.ts";
import type { CompiledKernel } from "../kernel.ts";
import { generalKernel } from "../passes/prepare.ts";
import { observesGroups } from "./coarsening.ts";
import { computeInstructionBound, type InstructionBound } from "./cost.ts";
import { createLaneAxisChooser, hasTransposedAccess } from "./lane-axis.ts";

/** The properties of a kernel that a backend needs to plan a launch. */
export interface KernelTraits {
  readonly observesGroups: boolean;
  readonly hasLoops: boolean;
  readonly bound: InstructionBound;
  /** The axis to vectorize or coarsen along. */
  chooseLaneAxis(sizes: { readonly global: Triple; readonly local: Triple }): Axis;
  /** Whether an access is scattered along `laneAxis` but contiguous along `rowAxis`, as in a transposition. */
  hasTransposedAccess(laneAxis: Axis, rowAxis: Axis): boolean;
}

/** The assumed cost, for one work-item, of a loop with no provable bound. */
export const unboundedCost: number = 2 ** 12;

const traitsCache = new WeakMap<CompiledKernel, KernelTraits>();

export function getKernelTraits(kernel: CompiledKernel): KernelTraits {
  return traitsCache.getOrInsertComputed(kernel, () => analyzeKernel(kernel));
}

function analyzeKernel(kernel: CompiledKernel): KernelTraits {
  const procedure = generalKernel(kernel);
  const isGroupAware = observesGroups(procedure);
  const choose = createLaneAxisChooser(procedure);
  const hasSubGroups = procedure.body.instructions.some(hasSubGroupOperation);
  const transpositions = new Map<string, boolean>();
  return {
    observesGroups: isGroupAware,
    hasLoops: contains(procedure.body.instructions, ({ kind }) => kind === "loop"),
    bound: computeInstructionBound(procedure),
    // Users expect `printf` output in the order of axis 0, and sub-groups run along it.
    chooseLaneAxis: ({ global, local }) =>
      kernel.printSites || hasSubGroups ? 0 : choose(isGroupAware ? local : global),
    hasTransposedAccess: (laneAxis, rowAxis) =>
      transpositions.getOrInsertComputed(`${laneAxis} ${rowAxis}`, () =>
        hasTransposedAccess(procedure, laneAxis, rowAxis),
      ),
  };
}
