import { at } from "../arrays.ts";
import type { Access, Instruction, MemoryObject, Procedure, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { walk } from "../ir/walk.ts";

/** Splits `offset` into a variable base, if any, and a constant displacement. */
export function splitOffset(offset: Value): { base: Value | undefined; displacement: number } {
  const literal = getInt32Constant(offset);
  if (literal !== undefined) return { base: undefined, displacement: literal };
  const added =
    offset.kind === "operation" && offset.opcode === "add" ? getInt32Constant(at(offset.operands, 1)) : undefined;
  return offset.kind === "operation" && added !== undefined
    ? { base: at(offset.operands, 0), displacement: added }
    : { base: offset, displacement: 0 };
}

export function getWrittenAccess(instruction: Instruction): Access | undefined {
  const writes = instruction.kind === "store" || (instruction.kind === "atomic" && instruction.opcode !== "load");
  return writes ? instruction.access : undefined;
}

/** The objects that a procedure may write to. */
export function findWrittenObjects({ body }: Procedure): Set<MemoryObject> {
  const objects = new Set<MemoryObject>();
  walk(body.instructions, (instruction) => {
    const object = getWrittenAccess(instruction)?.object;
    if (object) objects.add(object);
  });
  return objects;
}

/** Whether objects `a` and `b` may alias. Only buffer arguments can, and only without `disjointBuffers`. */
export function mayShareBytes(
  a: MemoryObject | undefined,
  b: MemoryObject | undefined,
  disjointBuffers: boolean,
): boolean {
  const isBuffer = ({ slot, space }: MemoryObject): boolean => slot !== undefined && space !== "local";
  return !a || !b || a === b || (!disjointBuffers && isBuffer(a) && isBuffer(b));
}

/** Whether two accesses by one work-item may touch the same byte. */
export function mayOverlap(a: Access, b: Access, disjointBuffers: boolean): boolean {
  if (a.object !== b.object) return mayShareBytes(a.object, b.object, disjointBuffers);
  const [x, y] = [splitOffset(a.address), splitOffset(b.address)];
  const distance = (y.displacement - x.displacement) | 0;
  return x.base !== y.base || (distance < a.bytes && -distance < b.bytes);
}

export function isSameLocation(a: Access, b: Access): boolean {
  const sameAddress =
    a.address === b.address || (getInt32Constant(a.address) ?? Number.NaN) === getInt32Constant(b.address);
  return a.object === b.object && a.bytes === b.bytes && sameAddress;
}
