import type { Builder } from "../../ir/builder.ts";
import type { Axis, Procedure, Triple, Value } from "../../ir/nodes.ts";
import { createWorkItemId, i32 } from "../../ir/values.ts";
import { replaceIds } from "../rewriter.ts";

/**
 * Whether a work-item's linear id is the same in a smaller last group as in a full one. Only then do sub-groups have
 * fixed positions in `groupSize`, as they must to run on SIMD lanes.
 */
export function hasFixedSubGroups(groupSize: Triple, remainderAxes: readonly Axis[]): boolean {
  const outermostAxis = groupSize.findLastIndex((size) => size > 1);
  return remainderAxes.every((axis) => axis >= outermostAxis);
}

/** Rewrites a kernel for groups of one row, in which `local.x` is the linear id. It must use no `global` id. */
export function flattenGroup(procedure: Procedure, [width, height]: Triple): Procedure {
  const linearId = createWorkItemId("local", 0);
  const buildLocalId = (builder: Builder, axis: Axis): Value => {
    if (axis === 0) return builder.op("urem", linearId, i32(width));
    const row = builder.op("udiv", linearId, i32(width));
    return builder.op(axis === 1 ? "urem" : "udiv", row, i32(height));
  };
  return replaceIds(procedure, (id, builder) => (id.scope === "local" ? buildLocalId(builder, id.axis) : id));
}
