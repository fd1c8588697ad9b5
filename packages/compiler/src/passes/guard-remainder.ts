import { swapAxes } from "../analysis/lane-axis.ts";
import { geometryOffsets, loadArgumentWord } from "../argument-buffer.ts";
import { Builder } from "../ir/builder.ts";
import type { Axis, Procedure, Triple, Value } from "../ir/nodes.ts";
import { axes, bool, createWorkItemId, i32 } from "../ir/values.ts";

/**
 * Disables the work-items beyond the global size, for launches whose last groups are not full. The axes are those of
 * `procedure`, in which `laneAxis` has been swapped with axis 0.
 */
export function guardRemainder(
  procedure: Procedure,
  remainderAxes: readonly Axis[] = axes,
  laneAxis: Axis = 0,
  coarseningFactors: Triple = [1, 1, 1],
): Procedure {
  const builder = new Builder();
  const body = builder.buildRegion(() => {
    let inside: Value = bool(true);
    for (const axis of remainderAxes) {
      const size = builder.op(
        "udiv",
        loadArgumentWord(builder, geometryOffsets.globalSize + 4 * swapAxes<Axis>([0, 1, 2], laneAxis)[axis]),
        i32(coarseningFactors[axis]),
      );
      inside = builder.op("and", inside, builder.op("ult", createWorkItemId("global", axis), size));
    }
    builder.append({
      kind: "if",
      condition: inside,
      consequent: procedure.body,
      alternate: { instructions: [], yields: [] },
      results: [],
    });
  });
  return { ...procedure, body };
}
