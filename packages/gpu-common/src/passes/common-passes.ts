/** The passes that every GPU backend's table contains. */

import type { CompiledKernel } from "@ndrange/compiler";
import { type Axis, axes, type Check, type Procedure, type Triple } from "@ndrange/compiler/ir";
import {
  createSimplifyPass,
  exchangeAxes,
  guardRemainder,
  type Pass,
  type PassTable,
  swapAxes,
} from "@ndrange/compiler/passes";
import type { VariantFacts } from "@ndrange/core/variants";
import type { CoarsenedKernel } from "../coarsening/builder.ts";
import { chooseCoarsening } from "../coarsening/choose.ts";
import type { CoarseningConstraints } from "../coarsening/constraints.ts";
import { chooseThreadGroupSize } from "../coarsening/thread-group-size.ts";
import { unrollForLoads } from "../coarsening/unroll.ts";
import { type AccessConstraints, splitUnalignedAccesses } from "../planning/access-constraints.ts";
import { guardStores } from "./guard-stores.ts";
import { swizzleLocalMemory } from "./swizzle-local-memory.ts";
import { vectorizeRows } from "./vectorize-rows.ts";

/** The device's own subgroups, as a backend will request them. */
export interface DeviceSubGroups {
  readonly size: number;
  /** The largest group that they can cover, a multiple of `size`. */
  readonly maximumThreads: number;
}

export interface GpuPassContext {
  readonly kernel: CompiledKernel;
  readonly observesGroups: boolean;
  /** Its `groupSize` has the shader's axes, with the lane axis first. */
  readonly facts: VariantFacts;
  readonly coarseningConstraints: CoarseningConstraints;
  readonly accessConstraints: AccessConstraints;
  readonly deviceSubGroups?: DeviceSubGroups;
  /** Set by `coarsen-threads`. */
  threads: Pick<CoarsenedKernel, "factors" | "guarded"> & { readonly groupSize: Triple };
  /** Set by `guard-stores`. */
  failures: readonly Check["failure"][];
}

const simplifyPass = createSimplifyPass<GpuPassContext>(({ facts }) => facts);

/** Until `exchange-axes`, the ids have the launch's axes. */
const simplifyOnLaunchAxes = createSimplifyPass<GpuPassContext>(({ facts, coarseningConstraints }) => ({
  ...facts,
  groupSize: swapAxes(facts.groupSize, coarseningConstraints.laneAxis),
}));

const isOptimized = ({ coarseningConstraints: { isLarge, choice } }: GpuPassContext): boolean =>
  isLarge && !choice?.isPlain;

/** They map work-items to threads, and guard the stores. */
export const threadMappingPasses: PassTable<GpuPassContext, Procedure>["passes"] = [
  {
    name: "split-unaligned-accesses",
    run: (procedure, { accessConstraints }) => splitUnalignedAccesses(procedure, accessConstraints),
    cleanup: [simplifyOnLaunchAxes],
  },
  {
    name: "exchange-axes",
    run: (procedure, { coarseningConstraints }) => exchangeAxes(procedure, coarseningConstraints.laneAxis),
  },
  { name: "coarsen-threads", run: applyCoarsening },
  {
    name: "vectorize-rows",
    run: (procedure, context) => (isOptimized(context) ? vectorizeRows(procedure) : procedure),
    cleanup: [simplifyPass],
  },
  {
    name: "unroll-strided-loops",
    run: (procedure, context) => (isOptimized(context) ? unrollForLoads(procedure) : procedure),
    cleanup: [simplifyPass],
  },
  {
    name: "guard-stores",
    run(procedure, context) {
      const guarded = guardStores(procedure, context.accessConstraints);
      context.failures = guarded.failures;
      return guarded.procedure;
    },
    cleanup: [simplifyPass],
  },
  {
    name: "swizzle-local-memory",
    // Only an oversubscribed launch's variant is specific to the sizes of its `local` arguments.
    run: (procedure, context) =>
      isOptimized(context) && context.coarseningConstraints.oversubscription > 1
        ? swizzleLocalMemory(procedure, context.threads.groupSize, context.coarseningConstraints.localArguments)
        : procedure,
    cleanup: [simplifyPass],
  },
];

export const guardRemainderPass: Pass<GpuPassContext, Procedure> = { name: "guard-remainder", run: guardRemainingAxes };

function applyCoarsening(procedure: Procedure, context: GpuPassContext): Procedure {
  const { facts, coarseningConstraints, accessConstraints } = context;
  const coarsened = chooseCoarsening(procedure, facts, coarseningConstraints, [...accessConstraints.alignments.keys()]);
  const groupSize = context.observesGroups ? facts.groupSize : chooseThreadGroupSize(coarsened, coarseningConstraints);
  context.threads = { groupSize, factors: coarsened.factors, guarded: coarsened.guarded };
  return coarsened.procedure;
}

/** Guards each axis on which a group may extend past the launch, unless coarsening already has. */
function guardRemainingAxes(
  procedure: Procedure,
  { observesGroups, facts, coarseningConstraints, threads }: GpuPassContext,
): Procedure {
  const mayHaveRemainder = (axis: Axis): boolean =>
    observesGroups ? facts.hasRemainder : threads.groupSize[axis] > 1 && !threads.guarded.includes(axis);
  const remainderAxes = axes.filter(mayHaveRemainder);
  if (remainderAxes.length === 0) return procedure;
  return guardRemainder(procedure, remainderAxes, coarseningConstraints.laneAxis, threads.factors);
}
