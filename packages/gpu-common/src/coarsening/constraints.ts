/** Bounds on the coarsening factors for a launch. Launches with equal bounds share a shader. */

import { at, type CompiledKernel } from "@ndrange/compiler";
import { type Axis, axes, type Triple } from "@ndrange/compiler/ir";
import { getKernelTraits, swapAxes } from "@ndrange/compiler/passes";
import type { DeviceInfo, Geometry, LaunchCommand } from "@ndrange/core";

/** Its axes are the shader's: `chooseLaneAxis` of the launch comes first. */
export interface CoarseningConstraints {
  /** Whether the launch is specialized. */
  readonly isLarge: boolean;
  readonly laneAxis: Axis;
  /**
   * The largest factors that divide the number of groups, or of work-items if the kernel does not observe its groups.
   */
  readonly divisors: Triple;
  /**
   * The number of work-items on each axis, rounded up to a power of two, and capped at what one thread group could
   * cover.
   */
  readonly extents: Triple;
  /** The ratio of the launch's work-items to the threads that saturate the device, as a power of two. */
  readonly oversubscription: number;
  /** The maximum number of threads in a group, as a power of two. */
  readonly maximumThreads: number;
  readonly localMemorySize: number;
  /** The bytes of each `local` argument, by slot. */
  readonly localArguments: ReadonlyMap<number, number>;
  /** For a candidate that is being measured: overrides the cost model. */
  readonly choice?: ThreadChoice;
}

export interface ThreadChoice {
  /** If they are illegal, the kernel is not coarsened. */
  readonly factors: readonly [x: number, y: number];
  /** For a kernel that does not observe its groups: their size, or only their number of threads. */
  readonly groupSize?: Triple | number;
  /** Whether loops and local arrays stay as they are written. */
  readonly isPlain: boolean;
}

export const maximumFactor = 8;
export const maximumItemsPerThread = 32;

/**
 * Fewer threads than this leave a large GPU idle. A software one has only a few cores to fill. An OpenCL driver
 * for a CPU vectorizes across work-items, which coarsening would prevent.
 */
const saturatingThreadCounts = { gpu: 2 ** 16, "software-gpu": 2 ** 8, cpu: Infinity };
const maximumExtents: Triple = [1024, 64, 64];
const ones: Triple = [1, 1, 1];

const mapAxes = (size: (axis: Axis) => number): Triple => [size(0), size(1), size(2)];

/** The constraints of the generic variant, which runs any launch with the same axes as `global`. */
export function getGenericConstraints(global: Triple): CoarseningConstraints {
  const extents = mapAxes((axis) => (axis === 0 || global[axis] > 1 ? maximumExtents[axis] : 1));
  return {
    isLarge: false,
    laneAxis: 0,
    divisors: ones,
    extents,
    oversubscription: 1,
    maximumThreads: 0,
    localMemorySize: 0,
    localArguments: new Map(),
  };
}

export function getCoarseningConstraints(
  kernel: CompiledKernel,
  command: LaunchCommand,
  device: DeviceInfo,
  isForcedLarge: boolean,
): CoarseningConstraints {
  const { geometry, bindings } = command;
  const { observesGroups } = getKernelTraits(kernel);
  const laneAxis = selectLaneAxis(kernel, geometry, device);
  const [global, local] = [swapAxes(geometry.global, laneAxis), swapAxes(geometry.local, laneAxis)];
  const saturation = isForcedLarge
    ? Infinity
    : (global[0] * global[1] * global[2]) / saturatingThreadCounts[device.type];
  const hasRemainder = observesGroups && axes.some((axis) => global[axis] % local[axis] !== 0);
  const oversubscription = hasRemainder
    ? 1
    : Math.min(4 * maximumItemsPerThread, 2 ** Math.floor(Math.log2(Math.max(1, saturation))));
  const getDivisor = (count: number): number => Math.min(maximumFactor, oversubscription, (count & -count) >>> 0 || 1);
  const pointers = kernel.parameters.filter(({ kind }) => kind === "pointer");
  return {
    isLarge: true,
    laneAxis,
    divisors: mapAxes((axis) =>
      axis === 2 ? 1 : getDivisor(observesGroups ? global[axis] / local[axis] : global[axis]),
    ),
    extents: mapAxes((axis) => Math.min(maximumExtents[axis], 2 ** Math.ceil(Math.log2(global[axis])))),
    oversubscription,
    maximumThreads:
      2 ** Math.floor(Math.log2(Math.min(device.limits.maxWorkGroupSize, device.limits.maxWorkItemSizes[0]))),
    localMemorySize: device.limits.localMemorySize,
    localArguments: new Map(
      bindings.flatMap((binding, k) => (binding.kind === "local" ? [[at(pointers, k).offset, binding.size]] : [])),
    ),
  };
}

/** A device allows few threads on its last axis, so a long first axis of a group can't be swapped there. */
function selectLaneAxis(kernel: CompiledKernel, geometry: Geometry, { limits }: DeviceInfo): Axis {
  const traits = getKernelTraits(kernel);
  const axis = traits.chooseLaneAxis(geometry);
  const fits = swapAxes(geometry.local, axis).every((size, k) => size <= at(limits.maxWorkItemSizes, k));
  return fits || !traits.observesGroups ? axis : 0;
}

/** Whether two launches of one kernel have the same constraints. It is faster than computing them. */
export function haveSameConstraints(a: Pick<LaunchCommand, "geometry" | "bindings">, b: LaunchCommand): boolean {
  const [first, second] = [a.geometry, b.geometry];
  return (
    axes.every((axis) => first.global[axis] === second.global[axis] && first.local[axis] === second.local[axis]) &&
    a.bindings.every(
      (binding, k) => binding.kind !== "local" || binding.size === (b.bindings[k] as typeof binding).size,
    )
  );
}

export function getCoarseningKey({
  laneAxis,
  divisors,
  extents,
  oversubscription,
  localArguments,
}: CoarseningConstraints): string {
  return `${laneAxis} ${divisors} ${extents} ${oversubscription} ${oversubscription > 1 ? [...localArguments.values()] : ""}`;
}
