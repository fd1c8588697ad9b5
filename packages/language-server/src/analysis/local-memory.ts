import type { CompileResult } from "@ndrange/compiler";
import type { Location } from "@ndrange/compiler/ir";
import { getLocalMemoryUses, type LocalMemoryUse } from "@ndrange/core";
import type { AnalysisTarget } from "ndrange/targets";
import type { SourceAnalysis } from "./analyze.ts";
import { isOverhead, type Overheads } from "./lowering.ts";

/** One kernel's local memory against a target's limit. Plain JSON, with sizes in bytes. */
export interface KernelMemory {
  readonly kernel: string;
  readonly location: Location;
  /** The target's label. */
  readonly target: string;
  /** The `localMemorySize` of `kernel.workGroupInfo()`, excluding `local` arguments. */
  readonly size: number;
  readonly limit: number;
  /** The components of `size`. A `local` argument counts as 0, since the launch sets its size. */
  readonly uses: readonly LocalMemoryUse[];
  /** Number of groups that fit in `limit` concurrently. Undefined if `size` is 0. */
  readonly groups: number | undefined;
}

/** An entry for each kernel, or none when the source does not compile. */
export function localMemoryReport({ memory }: SourceAnalysis): readonly KernelMemory[] {
  return memory;
}

export function measureKernels(
  { kernels = [] }: CompileResult,
  { label, target, limits }: AnalysisTarget,
  overheads: Overheads,
): KernelMemory[] {
  const limit = limits.localMemorySize;
  const withoutLowering = { target: { ...target, needsUniformBarriers: false }, uniformGroups: true };
  return kernels.map((kernel) => {
    // The overhead of sub-group functions needs no lowering, and includes that of barriers.
    const query = kernel.usesSubGroups
      ? { target, uniformGroups: true, itemCount: limits.maxWorkGroupSize }
      : withoutLowering;
    const declared = getLocalMemoryUses(kernel, query);
    const added = overheads.get(kernel.name);
    const uses = added ? [...declared.filter((use) => !isOverhead(use)), ...added] : declared;
    const size = uses.reduce((sum, use) => sum + use.size, 0);
    const groups = size > 0 ? Math.floor(limit / size) : undefined;
    return { kernel: kernel.name, location: kernel.location, target: label, size, limit, uses, groups };
  });
}
