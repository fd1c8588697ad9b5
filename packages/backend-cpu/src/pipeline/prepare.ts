import type { CompiledKernel, LaunchFacts } from "@ndrange/compiler";
import type { Procedure, Triple } from "@ndrange/compiler/ir";
import {
  checkStores,
  createSimplifyPass,
  exchangeAxes,
  expandGlobalIds,
  flattenGroup,
  guardRemainder,
  makeBarriersUniform,
  optimizeMemory,
  type Pass,
  type PassTable,
  runPasses,
  scalarIrFormat,
  specializeKernel,
  swapAxes,
  widenNarrowAccesses,
} from "@ndrange/compiler/passes";
import { forwardBranchStores } from "./forward-branch-stores.ts";
import { forwardConditionLoads } from "./forward-condition-loads.ts";
import { simplifyGroupConditions } from "./group-conditions.ts";
import { prefersInnerLoops } from "./inner-loops/profitability.ts";
import { mergeBranchStores } from "./merge-branch-stores.ts";
import { mergeNarrowGathers } from "./merge-narrow-gathers.ts";
import { maximumRerolledSize, rerollComponents } from "./reroll/index.ts";
import { unrollRowLoops } from "./row-loops.ts";
import { findSubGroupLanes, spansRows } from "./sub-groups.ts";
import type { Tiling } from "./tiles.ts";

export interface WorkItemContext {
  readonly tiling: Tiling;
  /** The size of a tile, with the lane axis first. `reroll-components` and `flatten-group` may change it. */
  groupSize: Triple;
  readonly subGroupLanes?: number;
  readonly disjointBuffers?: boolean;
  readonly maximumGlobalSize?: number;
  /** Set by `unroll-strided-loops` if the lanes should take the iterations of loops, which it then leaves intact. */
  prefersInnerLoops?: boolean;
}

const simplifyForGroup = createSimplifyPass<WorkItemContext>(({ groupSize }) => ({ groupSize }));
const memoryCleanup: Pass<WorkItemContext, Procedure>[] = [
  createSimplifyPass(),
  { name: "optimize-memory", run: (procedure, { disjointBuffers }) => optimizeMemory(procedure, { disjointBuffers }) },
];

/** Every pass before the gang is chosen. */
export const workItemPasses: PassTable<WorkItemContext, Procedure> = {
  name: "cpu-work-item",
  format: scalarIrFormat,
  passes: [
    {
      name: "guard-remainder",
      run: (procedure, { tiling: { remainderAxes } }) =>
        remainderAxes.length > 0 ? guardRemainder(procedure, remainderAxes) : procedure,
    },
    {
      name: "reroll-components",
      run(procedure, context) {
        const { tiling, groupSize, disjointBuffers = false, maximumGlobalSize = Infinity } = context;
        const rerolled =
          maximumGlobalSize <= maximumRerolledSize && rerollComponents(procedure, tiling.laneAxis, disjointBuffers);
        if (!rerolled) return procedure;
        context.groupSize = [groupSize[0] * rerolled.factor, groupSize[1], groupSize[2]];
        return rerolled.procedure;
      },
      cleanup: [createSimplifyPass()],
    },
    {
      name: "widen-narrow-accesses",
      run: (procedure) => widenNarrowAccesses(procedure),
      cleanup: memoryCleanup,
    },
    {
      name: "forward-branch-stores",
      run: (procedure, { disjointBuffers = false }) => forwardBranchStores(procedure, disjointBuffers),
      cleanup: memoryCleanup,
    },
    { name: "forward-condition-loads", run: forwardConditionLoads, cleanup: [createSimplifyPass()] },
    {
      name: "merge-branch-stores",
      run: (procedure, { disjointBuffers = false }) => mergeBranchStores(procedure, disjointBuffers),
      cleanup: [createSimplifyPass()],
    },
    { name: "check-stores", run: checkStores },
    { name: "exchange-axes", run: (procedure, { tiling }) => exchangeAxes(procedure, tiling.laneAxis) },
    {
      name: "expand-global-ids",
      run: (procedure, { groupSize }) => expandGlobalIds(procedure, groupSize),
      cleanup: [simplifyForGroup],
    },
    {
      name: "unroll-strided-loops",
      run(procedure, context) {
        const { disjointBuffers = false } = context;
        const unrolled = unrollRowLoops(procedure, disjointBuffers);
        context.prefersInnerLoops = prefersInnerLoops(procedure, disjointBuffers, unrolled !== procedure);
        return context.prefersInnerLoops ? procedure : unrolled;
      },
      cleanup: [simplifyForGroup],
    },
    {
      name: "merge-narrow-gathers",
      run: (procedure, context) => (context.prefersInnerLoops ? procedure : mergeNarrowGathers(procedure)),
      cleanup: [simplifyForGroup],
    },
    {
      name: "simplify-group-conditions",
      run: (procedure, { groupSize }) => simplifyGroupConditions(procedure, groupSize),
      cleanup: [simplifyForGroup],
    },
    { name: "make-barriers-uniform", run: (procedure) => makeBarriersUniform(procedure, { uniformLoads: true }) },
    {
      name: "flatten-group",
      run(procedure, context) {
        const { groupSize, subGroupLanes } = context;
        if (!spansRows(groupSize, subGroupLanes)) return procedure;
        context.groupSize = [groupSize[0] * groupSize[1] * groupSize[2], 1, 1];
        return flattenGroup(procedure, groupSize);
      },
      cleanup: [simplifyForGroup],
    },
  ],
};

/** The kernel for one work-item, with the lane axis swapped to axis 0. */
export interface PreparedKernel {
  readonly procedure: Procedure;
  readonly groupSize: Triple;
  readonly subGroupLanes?: number;
  /** The lanes that a vector gang must have, or 1 if there must be none. */
  readonly requiredLanes?: number;
}

export function prepareForLanes(kernel: CompiledKernel, facts: LaunchFacts, tiling: Tiling): PreparedKernel {
  const specialized = specializeKernel(kernel, { ...facts, groupSize: tiling.size });
  const groupSize = swapAxes(tiling.size, tiling.laneAxis);
  const subGroupLanes = findSubGroupLanes(kernel, specialized, tiling);
  const { disjointBuffers, maximumGlobalSize } = facts;
  const context: WorkItemContext = { tiling, groupSize, subGroupLanes, disjointBuffers, maximumGlobalSize };
  const procedure = runPasses(workItemPasses, specialized, context);
  const requiredLanes = subGroupLanes ?? (context.prefersInnerLoops ? 1 : undefined);
  return { procedure, groupSize: context.groupSize, subGroupLanes, requiredLanes };
}
