import type { Axis, Triple } from "@ndrange/compiler/ir";
import { swapAxes } from "@ndrange/compiler/passes";

/** How threads cover a launch. The axes are the shader's: `chooseLaneAxis` of the launch comes first. */
export interface ThreadLayout {
  readonly laneAxis: Axis;
  readonly groupSize: Triple;
  /** The coarsening factors: the number of work-items that each thread executes, on each axis. */
  readonly factors: Triple;
}

export function countGroups({ laneAxis, groupSize, factors }: ThreadLayout, globalSize: Triple): Triple {
  const sizes = swapAxes(globalSize, laneAxis);
  const countOnAxis = (axis: Axis): number => Math.ceil(sizes[axis] / (groupSize[axis] * factors[axis]));
  return [countOnAxis(0), countOnAxis(1), countOnAxis(2)];
}
