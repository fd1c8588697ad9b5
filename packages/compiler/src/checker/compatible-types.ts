import { at } from "../arrays.ts";
import { type CType, isSameType, isStructOrUnion, type StructType } from "./types.ts";

/**
 * Whether `a` and `b`, from different sources, are compatible (C99 6.2.7). `compared` holds the pairs of structs that
 * are assumed to be, which ends the recursion through pointers.
 */
export function areCompatibleAcrossSources(
  a: CType,
  b: CType,
  compared: Map<StructType, Set<CType>> = new Map(),
): boolean {
  if (a.kind === "error" || b.kind === "error") return true;
  if (a.kind === "pointer" && b.kind === "pointer") {
    return isSameType(a, { ...b, pointee: a.pointee }) && areCompatibleAcrossSources(a.pointee, b.pointee, compared);
  }
  if (a.kind === "array" && b.kind === "array") {
    return (
      (a.length ?? b.length) === (b.length ?? a.length) && areCompatibleAcrossSources(a.element, b.element, compared)
    );
  }
  if (!isStructOrUnion(a) || b.kind !== a.kind) return isSameType(a, b);
  if (!a.isComplete || !b.isComplete) return a.name === b.name;
  const counterparts = compared.getOrInsertComputed(a, () => new Set());
  if (counterparts.has(b)) return true;
  counterparts.add(b);
  return (
    a.size === b.size &&
    a.align === b.align &&
    a.fields.length === b.fields.length &&
    a.fields.every(({ name, offset, type }, index) => {
      const other = at(b.fields, index);
      return name === other.name && offset === other.offset && areCompatibleAcrossSources(type, other.type, compared);
    })
  );
}
