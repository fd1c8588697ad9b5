/** Builds the scalar IR of one gang, from which every code generator starts. */
import { type CompiledKernel, getSubGroupSize, type LaunchFacts } from "@ndrange/compiler";
import type { Procedure, Triple } from "@ndrange/compiler/ir";
import {
  coarsenThreads,
  createSimplifyPass,
  emulateSubGroups,
  hasFixedSubGroups,
  type PassTable,
  runPasses,
  type SubGroupLayout,
  scalarIrFormat,
} from "@ndrange/compiler/passes";
import type { SimdTarget } from "../simd-target.ts";
import { assignAddresses, type MemoryLayout } from "./assign-addresses.ts";
import { createChunkLoop } from "./chunk-loop.ts";
import { alongRows, chooseGang, type Gang, wasmRegisters } from "./gang.ts";
import { vectorizeInnerLoops } from "./inner-loops/index.ts";
import { chooseLoopLanes } from "./inner-loops/profitability.ts";
import { versionInteriorGangs } from "./interior-gangs.ts";
import { prepareForLanes } from "./prepare.ts";
import { serializeRetryLoops } from "./serial-loops.ts";
import type { Tiling } from "./tiles.ts";
import { createWorkItemLoops } from "./work-item-loops/index.ts";

export interface GangProgram extends MemoryLayout {
  /**
   * Its parameters are the addresses of the argument buffer, the constants and scratch memory, then a range of tiles.
   * `local.x` is the lane index.
   */
  readonly procedure: Procedure;
  /** The number of work-items or loop iterations that run in lock step, or 1 for scalar code. */
  readonly lanes: number;
}

export interface GangContext extends Gang {
  /** If it is 1, `vectorize-inner-loops` may raise it to `loopLanes`. */
  lanes: number;
  readonly loopLanes: number;
  readonly disjointBuffers?: boolean;
  /** The size of a tile after coarsening, with the lane axis first. */
  readonly groupSize: Triple;
  readonly argumentBufferSize: number;
  /** Set if the gang is not a sub-group, so that any sub-group operation must go through local memory. */
  readonly emulatedSubGroups?: Omit<SubGroupLayout, "groupSize">;
  /** Set by `assign-addresses`. */
  layout?: MemoryLayout;
}

const simplifyForGang = createSimplifyPass<GangContext>(({ lanes }) => ({ groupSize: [lanes, 1, 1] }));

export const gangPasses: PassTable<GangContext, Procedure> = {
  name: "cpu-gang",
  format: scalarIrFormat,
  passes: [
    {
      name: "emulate-sub-groups",
      run: (procedure, { emulatedSubGroups, groupSize }) =>
        emulatedSubGroups
          ? emulateSubGroups(procedure, { ...emulatedSubGroups, groupSize, uniformLoads: true })
          : procedure,
    },
    {
      name: "coarsen-threads",
      run: (procedure, { rows }) => (rows > 1 ? coarsenThreads(procedure, alongRows, rows) : procedure),
      cleanup: [createSimplifyPass(({ groupSize }) => ({ groupSize }))],
    },
    { name: "create-work-item-loops", run: createWorkItemLoops },
    {
      name: "create-chunk-loop",
      run: (procedure, { argumentBufferSize }) => createChunkLoop(procedure, argumentBufferSize),
      cleanup: [simplifyForGang],
    },
    {
      name: "vectorize-inner-loops",
      run(procedure, context) {
        const { lanes, loopLanes, disjointBuffers = false } = context;
        const vectorized = lanes === 1 ? vectorizeInnerLoops(procedure, loopLanes, disjointBuffers) : procedure;
        if (vectorized !== procedure) context.lanes = loopLanes;
        return vectorized;
      },
      cleanup: [simplifyForGang],
    },
    {
      name: "version-interior-gangs",
      run: (procedure, { lanes }) => (lanes > 1 ? versionInteriorGangs(procedure, lanes) : procedure),
    },
    {
      name: "serialize-retry-loops",
      run: (procedure, { lanes }) => serializeRetryLoops(procedure, lanes),
      cleanup: [simplifyForGang],
    },
    {
      name: "assign-addresses",
      run(procedure, context) {
        const assigned = assignAddresses(procedure);
        context.layout = assigned.layout;
        return assigned.procedure;
      },
      cleanup: [simplifyForGang],
    },
  ],
};

/** The gang is chosen for `target`, by default WebAssembly, but every target can run it. */
export function buildGangProgram(
  kernel: CompiledKernel,
  facts: LaunchFacts,
  tiling: Tiling,
  target?: SimdTarget,
): GangProgram {
  const { procedure: workItem, groupSize, subGroupLanes, requiredLanes } = prepareForLanes(kernel, facts, tiling);
  const { lanes, rows } = chooseGang(workItem, groupSize, target, requiredLanes);
  const { disjointBuffers = false } = facts;
  const context: GangContext = {
    lanes,
    rows,
    loopLanes:
      lanes === 1 ? chooseLoopLanes(workItem, target ?? wasmRegisters, requiredLanes === 1, disjointBuffers) : lanes,
    disjointBuffers,
    groupSize: [groupSize[0], groupSize[1] / rows, groupSize[2]],
    argumentBufferSize: kernel.argumentBufferSize,
    emulatedSubGroups:
      lanes === subGroupLanes
        ? undefined
        : {
            subGroupSize: getSubGroupSize(kernel),
            hasRemainder: !hasFixedSubGroups(tiling.size, tiling.remainderAxes),
          },
  };
  const procedure = runPasses(gangPasses, workItem, context);
  if (!context.layout) throw new Error("Internal error: the pass assign-addresses did not run");
  return { procedure, lanes: context.lanes, ...context.layout };
}
