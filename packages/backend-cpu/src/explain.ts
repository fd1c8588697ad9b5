/** Reports how the CPU backend would vectorize a kernel, from the analyses that select its code. */

import type { CompiledKernel } from "@ndrange/compiler";
import { type Axis, getAccess, type Instruction, type Location, type Procedure, walk } from "@ndrange/compiler/ir";
import {
  analyzeUniformity,
  dependsOnlyOnLaunch,
  findBoundaryConditions,
  getGangUniformityOptions,
} from "@ndrange/compiler/passes";
import { chooseGang, getMaximumGangWidth, wasmRegisters } from "./pipeline/gang.ts";
import { prepareForLanes } from "./pipeline/prepare.ts";
import { chooseTypicalTiling } from "./pipeline/tiles.ts";
import { planMemory } from "./vectorize/memory-plan.ts";

export interface Remark {
  readonly kind: "gather" | "scatter" | "masked-branch" | "divergent-loop";
  readonly location: Location;
  /** The memory that is gathered or scattered. */
  readonly variable?: string;
  /** One sentence, with no full stop. */
  readonly message: string;
}

export interface Explanation {
  /** The gang width; 1 if a gang is not profitable. */
  readonly lanes: number;
  /** The axis that is vectorized. */
  readonly axis: Axis;
  readonly summary: string;
  /** In the order of the source. */
  readonly remarks: readonly Remark[];
}

/** Explains the generic kernel. A variant that is specialized on a launch's sizes may vectorize better. */
export function explainKernel(kernel: CompiledKernel): Explanation {
  const tiling = chooseTypicalTiling(kernel);
  const axis = tiling.laneAxis;
  const { procedure, groupSize, requiredLanes } = prepareForLanes(kernel, { disjointBuffers: true }, tiling);
  const { lanes } = chooseGang(procedure, groupSize, undefined, requiredLanes);
  if (requiredLanes === 1)
    return { lanes, axis, summary: "runs one work-item at a time, and vectorizes its loops", remarks: [] };
  const summary =
    lanes > 1
      ? `runs ${lanes} neighbours along axis ${axis} in the lanes of vectors`
      : "runs one work-item at a time, as vectors would not pay";
  return { lanes, axis, summary, remarks: collectRemarks(procedure, findUserBranches(kernel.getEntry())) };
}

function collectRemarks(procedure: Procedure, branches: ReadonlySet<Location>): Remark[] {
  const options = getGangUniformityOptions(getMaximumGangWidth(wasmRegisters));
  const shapes = analyzeUniformity(procedure, options);
  const interior = findBoundaryConditions(procedure, options).shapes;
  const [getAccessForm, getInteriorAccessForm] = [
    planMemory(procedure, shapes, options.lanes).getForm,
    planMemory(procedure, interior, options.lanes).getForm,
  ];
  const isByLane = (form?: string): boolean => form === "strided" || form === "scattered";

  const describe = (each: Instruction): Omit<Remark, "location"> | undefined => {
    if (each.kind === "load" || each.kind === "store") {
      if (!isByLane(getAccessForm(each))) return undefined;
      const kind = each.kind === "load" ? "gather" : "scatter";
      const stride = shapes(each.access.address)?.stride;
      let cause = stride ? `neighbours' addresses lie ${stride} bytes apart` : "neighbours' addresses are not adjacent";
      if (!isByLane(getInteriorAccessForm(each)))
        cause = "only in blocks at an edge, where the index is clamped or wraps";
      const variable = each.access.object?.name;
      return { kind, variable, message: `the ${each.kind} of '${variable}' is a ${kind}: ${cause}` };
    }
    if ((each.kind !== "if" && each.kind !== "loop") || shapes(each.condition)) return undefined;
    if (!each.location || !branches.has(each.location)) return undefined;
    if (each.kind === "loop")
      return { kind: "divergent-loop", message: "the loop runs under a mask, until its last lane leaves" };
    const where = dependsOnlyOnLaunch(each.condition)
      ? "in blocks that straddle its bound"
      : "where neighbours disagree";
    return { kind: "masked-branch", message: `the branch runs under a mask ${where}` };
  };

  const remarks = new Map<string, Remark>();
  walk(procedure.body.instructions, (each) => {
    const remark = describe(each);
    const location = "condition" in each ? each.location : getAccess(each)?.location;
    // Unrolling and vector types repeat an access.
    if (remark && location) remarks.set(JSON.stringify([location, remark.kind]), { ...remark, location });
  });
  return [...remarks.values()].sort(
    ({ location: a }, { location: b }) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
  );
}

/**
 * The locations of the branches and loops in the user's source. Those in built-in functions have the location of the
 * call.
 */
function findUserBranches(entry: Procedure): Set<Location> {
  const locations = new Set<Location>();
  const procedures = new Set([entry]);
  for (const { body } of procedures) {
    walk(body.instructions, (each) => {
      if (each.kind === "call") procedures.add(each.callee);
      else if ("condition" in each && each.location) locations.add(each.location);
    });
  }
  return locations;
}
