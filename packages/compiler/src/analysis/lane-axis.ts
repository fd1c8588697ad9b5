/** Finds the axis along which adjacent work-items access adjacent memory. Many kernels index rows with axis 0. */

import { at } from "../arrays.ts";
import type { Axis, Instruction, Procedure, Triple } from "../ir/nodes.ts";
import { axes } from "../ir/values.ts";
import { contains, getAccess } from "../ir/walk.ts";
import { findBoundaryConditions } from "./boundary-conditions.ts";
import { estimateCost } from "./cost-model.ts";
import { readsSharedMemory, uniform, type VectorShapes } from "./uniformity.ts";

/** Cost of an access whose lanes touch different cache lines, relative to a contiguous access. */
const scatteredAccessCost = 8;
/** Another axis replaces axis 0 only if its cost is below this fraction of axis 0's. */
const maximumCostRatio = 0.7;
/** An axis of this extent fills the lanes well enough. */
const sufficientExtent = 8;
const cacheLineSize = 64;

/** Returns a function that chooses the axis to vectorize, from the number of work-items on each. */
export function createLaneAxisChooser(procedure: Procedure): (extents: Triple) => Axis {
  const costs: number[] = [];
  const getAxisCost = (axis: Axis, extents: Triple): number => {
    costs[axis] ??= estimateAccessCost(procedure, axis);
    return at(costs, axis) / Math.min(extents[axis], sufficientExtent);
  };
  return (extents) => {
    const [best] = axes
      .filter((axis) => axis > 0 && extents[axis] > 1)
      .sort((a, b) => getAxisCost(a, extents) - getAxisCost(b, extents));
    return best && getAxisCost(best, extents) < maximumCostRatio * getAxisCost(0, extents) ? best : 0;
  };
}

/** The vector shapes across `lanes` adjacent work-items on `axis`, in the grid's interior. */
export function analyzeShapesAlongAxis(procedure: Procedure, axis: Axis, lanes: number): VectorShapes {
  return findBoundaryConditions(procedure, {
    lanes,
    getIdShape: (id) => (id.scope !== "group" && id.axis === axis ? { stride: 1, trailingZeros: 0 } : uniform),
    isShared: readsSharedMemory,
  }).shapes;
}

function estimateAccessCost(procedure: Procedure, axis: Axis): number {
  const shapes = analyzeShapesAlongAxis(procedure, axis, sufficientExtent);
  const getCost = (instruction: Instruction): number => {
    const access = getAccess(instruction);
    if (!access || access.space === "private") return 0;
    const stride = Math.abs(shapes(access.address)?.stride ?? Infinity);
    return stride === 0 ? 0.5 : Math.min(scatteredAccessCost, Math.max(1, stride / 8));
  };
  return 1 + estimateCost(procedure.body.instructions, { getInstructionCost: getCost });
}

/** Whether an access to global memory is scattered along `laneAxis` but contiguous along `rowAxis`. */
export function hasTransposedAccess(procedure: Procedure, laneAxis: Axis, rowAxis: Axis): boolean {
  const alongLanes = analyzeShapesAlongAxis(procedure, laneAxis, sufficientExtent);
  const alongRows = analyzeShapesAlongAxis(procedure, rowAxis, sufficientExtent);
  return contains(procedure.body.instructions, (instruction) => {
    const access = getAccess(instruction);
    if (access?.space !== "global") return false;
    const getStride = (shapes: VectorShapes): number => Math.abs(shapes(access.address)?.stride ?? Infinity);
    return getStride(alongLanes) >= cacheLineSize && getStride(alongRows) > 0 && getStride(alongRows) < cacheLineSize;
  });
}

/** `values` with the elements at 0 and at `axis` swapped. */
export function swapAxes<T>(values: readonly [T, T, T], axis: Axis): readonly [T, T, T] {
  const [x, y, z] = values;
  return axis === 0 ? values : axis === 1 ? [y, x, z] : [z, y, x];
}
