/** Tracks addresses that may be less aligned than their type: packed fields, and typedefs that lower alignment. */
import type { Span } from "../source/source-file.ts";
import { type Context, quoteType } from "./context.ts";
import type { Expression, Lvalue } from "./typed-tree.ts";
import { type CType, getCTypeSize, getNaturalAlignment, getPointeeAlignment, type PointerType } from "./types.ts";

export function isUnderaligned(type: PointerType): boolean {
  return getPointeeAlignment(type) < getNaturalAlignment(type.pointee);
}

/** A cast does not move an address, so `*(global float *)&packed->word` remains an unaligned access. */
export function inheritAlignment(target: PointerType, source: PointerType): PointerType {
  if (!isUnderaligned(source)) return target;
  return { ...target, pointeeAlignment: Math.min(getPointeeAlignment(source), getPointeeAlignment(target)) };
}

/**
 * The type of the cast `(target)pointer`, where `pointer` has type `source`. If `pointer` is at a constant offset in a
 * struct, and that address is misaligned for `target` in some elements of an array of the struct, the type has the
 * lower alignment. Such a cast is undefined, but kernels for quantized data rely on it, and `webgpu` would read the
 * wrong bytes.
 */
export function alignCastType(target: PointerType, source: PointerType, pointer: Expression): PointerType {
  const type = inheritAlignment(target, source);
  const position = findStructPosition(pointer);
  const alignment = position && computeAlignmentAtOffset(position.size & -position.size, position.offset);
  return alignment && alignment < getPointeeAlignment(type) ? { ...type, pointeeAlignment: alignment } : type;
}

/** The size of the outermost struct that `pointer` is derived from by constant steps, and its byte offset in it. */
function findStructPosition(pointer: Expression): { size: number; offset: number } | undefined {
  let position: { size: number; offset: number } | undefined;
  let offset = 0;
  for (let node: Expression | Lvalue = pointer; ;) {
    const pointee = node.type.kind === "pointer" && !("isConst" in node) ? node.type.pointee : undefined;
    if (pointee?.kind === "struct") position = { size: pointee.size, offset };
    if (node.kind === "convert" && node.conversion === "pointer") node = node.operand;
    else if (node.kind === "address") node = node.lvalue;
    else if (node.kind === "dereference") node = node.pointer;
    else if (node.kind === "member") [node, offset] = [node.base, offset + node.field.offset];
    else if (node.kind === "pointerOffset" && node.index.kind === "constant") {
      offset += Number(node.index.value) * (node.operator === "+" ? node.stride : -node.stride);
      node = node.pointer;
    } else if (node.kind === "element" && node.index.kind === "constant") {
      offset += Number(node.index.value) * getCTypeSize(node.type);
      node = node.base;
    } else return position;
  }
}

/** The alignment in bytes that the address of `lvalue` is known to have. */
export function computeAddressAlignment(lvalue: Lvalue): number {
  switch (lvalue.kind) {
    case "dereference":
      return lvalue.pointer.type.kind === "pointer" ? getPointeeAlignment(lvalue.pointer.type) : 1;
    case "member":
      return computeAlignmentAtOffset(computeAddressAlignment(lvalue.base), lvalue.field.offset);
    case "element":
    case "components":
      return computeAlignmentAtOffset(computeAddressAlignment(lvalue.base), getCTypeSize(lvalue.type));
    default:
      return getNaturalAlignment(lvalue.type);
  }
}

function computeAlignmentAtOffset(baseAlignment: number, offset: number): number {
  return offset === 0 ? baseAlignment : Math.min(baseAlignment, offset & -offset);
}

/** The alignment that a typedef specifies for the type of `lvalue`, if any. */
export function findTypedefAlignment(lvalue: Lvalue): number | undefined {
  switch (lvalue.kind) {
    case "variable":
      return lvalue.symbol.typedefAlignment;
    case "member":
      return lvalue.field.typedefAlignment;
    case "element":
      return lvalue.base.type.kind === "array" ? findTypedefAlignment(lvalue.base) : undefined;
    case "dereference":
      return lvalue.pointer.type.kind === "pointer" ? lvalue.pointer.type.pointeeAlignment : undefined;
    default:
      return undefined;
  }
}

/** The value of `__alignof__(lvalue)`. */
export function getDeclaredAlignment(lvalue: Lvalue): number {
  if (lvalue.kind === "member") return lvalue.field.alignment;
  const typeAlignment = findTypedefAlignment(lvalue) ?? getNaturalAlignment(lvalue.type);
  return lvalue.kind === "variable" ? Math.max(typeAlignment, lvalue.symbol.minimumAlign) : typeAlignment;
}

/** Warns when an implicit conversion discards the fact that the pointer type `from` may be misaligned. */
export function checkAlignmentLoss(context: Context, from: CType, to: CType, span: Span): void {
  if (from.kind !== "pointer" || to.kind !== "pointer" || !isUnderaligned(from)) return;
  const [actual, required] = [getPointeeAlignment(from), getPointeeAlignment(to)];
  if (actual >= required) return;
  const conversion = `converting a ${actual}-byte aligned pointer to ${quoteType(to)}`;
  const message = `${conversion}, which requires ${required}-byte alignment, may result in an unaligned access`;
  const advice = `copy the value instead, or point to a typedef declared with __attribute__((aligned(${actual})))`;
  context.diagnostics.reportAdvisory(span, message, { notes: [{ message: advice }] });
}
