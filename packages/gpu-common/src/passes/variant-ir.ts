/** The part of building a variant that needs no device. */

import type { CompiledKernel } from "@ndrange/compiler";
import type { Check, Procedure } from "@ndrange/compiler/ir";
import { getKernelTraits, type PassTable, runPasses, specializeKernel, swapAxes } from "@ndrange/compiler/passes";
import type { VariantFacts } from "@ndrange/core/variants";
import { analyzeMemoryUsage, type MemoryUsage } from "../analysis/usage.ts";
import type { CoarseningConstraints } from "../coarsening/constraints.ts";
import type { AccessConstraints } from "../planning/access-constraints.ts";
import type { ThreadLayout } from "../planning/thread-layout.ts";
import type { DeviceSubGroups, GpuPassContext } from "./common-passes.ts";
import { statusMemory } from "./guard-stores.ts";

/** Everything that a variant's IR depends on, besides the backend's passes. */
export interface VariantSpecification {
  readonly kernel: CompiledKernel;
  readonly facts: VariantFacts;
  readonly coarseningConstraints: CoarseningConstraints;
  readonly accessConstraints: AccessConstraints;
  readonly deviceSubGroups?: DeviceSubGroups;
}

export interface VariantIr extends ThreadLayout {
  readonly analysis: MemoryUsage;
  /** How each pointer argument is used, by slot. Unused ones are absent. */
  readonly slotUsage: ReadonlyMap<number, number>;
  /** The failures that the variant can report. If there are none, it has no status word. */
  readonly failures: readonly Check["failure"][];
}

/** The passes' context includes any further properties of `specification`. */
export function buildVariantIr<Specification extends VariantSpecification>(
  passes: PassTable<GpuPassContext & NoInfer<Specification>, Procedure>,
  specification: Specification,
): VariantIr {
  const { kernel, facts: variantFacts, coarseningConstraints } = specification;
  const { laneAxis } = coarseningConstraints;
  const facts = { ...variantFacts, groupSize: swapAxes(variantFacts.groupSize, laneAxis) };
  const context: GpuPassContext & Specification = {
    ...specification,
    observesGroups: getKernelTraits(kernel).observesGroups,
    facts,
    threads: { groupSize: facts.groupSize, factors: [1, 1, 1], guarded: [] },
    failures: [],
  };
  const analysis = analyzeMemoryUsage(runPasses(passes, specializeKernel(kernel, variantFacts), context));
  const { groupSize, factors } = context.threads;

  const slotUsage = new Map<number, number>();
  for (const [{ slot }, uses] of analysis.usage)
    if (slot !== undefined) slotUsage.set(slot, uses | (slotUsage.get(slot) ?? 0));
  const failures = analysis.usage.has(statusMemory) ? context.failures : [];
  return { analysis, laneAxis, groupSize, factors, slotUsage, failures };
}
