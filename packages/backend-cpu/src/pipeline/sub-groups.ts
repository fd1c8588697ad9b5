/** A gang runs one sub-group, so that its lanes exchange values directly. Any other gang goes through local memory. */
import { type CompiledKernel, getSubGroupSize } from "@ndrange/compiler";
import { hasSubGroupOperation, type Procedure, type Triple } from "@ndrange/compiler/ir";
import { hasFixedSubGroups } from "@ndrange/compiler/passes";
import type { Tiling } from "./tiles.ts";

/** The gang width that runs the sub-groups of `procedure`. Undefined if it has none, or if they fit no gang. */
export function findSubGroupLanes(kernel: CompiledKernel, procedure: Procedure, tiling: Tiling): number | undefined {
  const isEligible =
    procedure.body.instructions.some(hasSubGroupOperation) && hasFixedSubGroups(tiling.size, tiling.remainderAxes);
  return isEligible ? getSubGroupSize(kernel) : undefined;
}

/** Whether a sub-group of `lanes` work-items may span two rows of the group, which a gang cannot. */
export function spansRows([width, height, depth]: Triple, lanes: number | undefined): boolean {
  return lanes !== undefined && height * depth > 1 && width % lanes !== 0;
}
