import type { Triple } from "@ndrange/compiler/ir";
import { getKernelTraits } from "@ndrange/compiler/passes";
import type { DeviceInfo, LaunchCommand } from "@ndrange/core";
import { countGroups, getDispatchSize, getSpillLayout } from "@ndrange/gpu-common";
import type { Executable } from "./executable.ts";
import type { Variant } from "./variant.ts";

/** Everything about a launch that its argument buffer decides. Equal launches share it. */
export interface Plan {
  readonly variant: Variant;
  readonly executable: Executable;
  /** An upper estimate of its run time, in milliseconds. */
  readonly duration: number;
  readonly groupCounts: Triple;
  /** The number of groups in one dispatch, on each axis. */
  readonly dispatchSize: Triple;
  /** The bytes of the spilled private arrays of one dispatch. */
  readonly spillSize: number;
}

/** High estimates in milliseconds, for deciding whether to wait for a launch with a blocking call. */
const estimatedTimes = { perLaunch: 0.005, perInstruction: 1e-4 };
const lanesPerGpuComputeUnit = 64;

export function createPlan(variant: Variant, command: LaunchCommand, { type, limits }: DeviceInfo): Plan {
  const {
    compiled,
    bindings,
    argumentBuffer,
    geometry: { global },
  } = command;
  const groupCounts = countGroups(variant.ir, global);
  const spill = getSpillLayout(variant.spilled, variant.ir.groupSize, groupCounts, limits.maxBufferSize);
  const laneCount = limits.computeUnits * (type === "gpu" ? lanesPerGpuComputeUnit : 1);
  const itemsPerLane = 1 + (global[0] * global[1] * global[2]) / laneCount;
  const instructionCount = getKernelTraits(compiled).bound(argumentBuffer) * itemsPerLane;
  return {
    variant,
    executable: variant.getExecutable(bindings, argumentBuffer),
    duration: estimatedTimes.perLaunch + instructionCount * estimatedTimes.perInstruction,
    groupCounts,
    dispatchSize: spill ? getDispatchSize(groupCounts, Infinity, spill.groupCount) : groupCounts,
    spillSize: spill?.size ?? 0,
  };
}
