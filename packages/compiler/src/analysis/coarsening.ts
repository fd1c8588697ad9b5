import type { Axis, Instruction, MemoryObject, Procedure, Value, WorkItemId } from "../ir/nodes.ts";
import { contains, findFreeValues, getAccess, getRegions, hasBarrier } from "../ir/walk.ts";
import { getWrittenAccess } from "./aliasing.ts";
import { analyzeUniformity, readsSharedMemory, uniform, type VectorShapes } from "./uniformity.ts";

/** The id along which thread coarsening merges work-items: a local id, a global id or a group id. */
export interface CoarseningDirection {
  readonly scope: WorkItemId["scope"];
  readonly axis: Axis;
}

/** What the merged work-items have in common. */
export interface SharingAnalysis {
  /** A value that has a shape is uniform across the merged work-items. */
  readonly shapes: VectorShapes;
  /**
   * Whether each merged work-item needs its own copy of `object`. Groups share a local object if they provably store
   * the same values in it.
   */
  needsCopy(object: MemoryObject): boolean;
}

/** Whether the kernel depends on its work-group partition. If not, a backend may choose any tiling. */
export function observesGroups({ body }: Procedure): boolean {
  const usesIds = [...findFreeValues(body.instructions)].some(
    (value) => value.kind === "id" && value.scope !== "global",
  );
  return (
    usesIds ||
    contains(
      body.instructions,
      (each) => each.kind === "barrier" || each.kind === "subGroup" || getAccess(each)?.space === "local",
    )
  );
}

/** The procedure must not use `global` ids beside those of another scope. */
export function analyzeSharing(procedure: Procedure, { scope, axis }: CoarseningDirection): SharingAnalysis {
  const copied = new Set<MemoryObject>();
  const needsCopy = (object: MemoryObject): boolean => object.space === "private" || copied.has(object);
  for (;;) {
    const shapes = analyzeUniformity(procedure, {
      getIdShape: (id) => (id.scope === scope && id.axis === axis ? undefined : uniform),
      isShared: (load) => readsSharedMemory(load) && !(load.access.object && needsCopy(load.access.object)),
    });
    const visit = (instruction: Instruction, isConvergent: boolean): void => {
      const access = getWrittenAccess(instruction);
      if (access?.object?.space === "local") {
        const isIdentical =
          isConvergent &&
          instruction.kind === "store" &&
          !access.volatile &&
          shapes(access.address) &&
          shapes(instruction.value);
        if (!isIdentical) copied.add(access.object);
      }
      const staysConvergent = isConvergent && !("condition" in instruction && !shapes(instruction.condition));
      for (const region of getRegions(instruction))
        for (const inner of region.instructions) visit(inner, staysConvergent);
    };
    const before = copied.size;
    if (scope === "group") for (const instruction of procedure.body.instructions) visit(instruction, true);
    if (copied.size === before) return { shapes, needsCopy };
  }
}

/**
 * Whether coarsening is legal: the merged work-items reach the same barriers, none can spin on another, and none
 * exchanges values with its sub-group.
 */
export function canCoarsen({ body }: Procedure, { shapes }: SharingAnalysis): boolean {
  return !contains(body.instructions, (each) => {
    if (each.kind !== "if" && each.kind !== "loop") return each.kind === "subGroup";
    if (shapes(each.condition)) return false;
    return hasBarrier(each) || (each.kind === "loop" && contains([each], mayCommunicate));
  });
}

function mayCommunicate(instruction: Instruction): boolean {
  const access = getAccess(instruction);
  return access?.space === "global" && (instruction.kind === "atomic" || access.volatile === true);
}

/** Whether `root` depends only on work-item ids and constant memory, as a bounds test does. */
export function dependsOnlyOnLaunch(root: Value): boolean {
  const values = new Set([root]);
  for (const value of values) {
    if (value.kind === "operation") for (const operand of value.operands) values.add(operand);
    else if (
      value.kind === "load" ? value.access.space !== "constant" : value.kind !== "id" && value.kind !== "constant"
    )
      return false;
  }
  return true;
}
