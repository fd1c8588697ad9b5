import { swapAxes } from "../analysis/lane-axis.ts";
import type { Axis, Procedure, Triple } from "../ir/nodes.ts";
import { createWorkItemId, i32 } from "../ir/values.ts";
import { replaceIds } from "./rewriter.ts";

/** Writes each `global` id in terms of the group and local ids. */
export function expandGlobalIds(procedure: Procedure, groupSize: Triple): Procedure {
  return replaceIds(procedure, (id, builder) => {
    if (id.scope !== "global") return id;
    const start = builder.op("mul", createWorkItemId("group", id.axis), i32(groupSize[id.axis]));
    return builder.op("add", start, createWorkItemId("local", id.axis));
  });
}

/** Exchanges the ids of axis 0 with those of another, for a backend that exchanges the axes of the grid too. */
export function exchangeAxes(procedure: Procedure, axis: Axis): Procedure {
  const order = swapAxes<Axis>([0, 1, 2], axis);
  return axis === 0 ? procedure : replaceIds(procedure, (id) => createWorkItemId(id.scope, order[id.axis]));
}
