/**
 * C types. Typedefs are resolved and enums are integers. Scalar and vector types are interned, so `===` compares
 * them; `isSameType` compares any two. `size_t` is `uint`, `ptrdiff_t` is `int`, and pointers take 4 bytes.
 */
import type { AddressSpace } from "../ir/nodes.ts";
import type { ScalarName } from "../kernel.ts";
import type { Span } from "../source/source-file.ts";

export type Space = AddressSpace | "generic";

export interface ScalarType {
  readonly kind: "scalar";
  readonly name: ScalarName;
  /** In bytes. */
  readonly size: 1 | 2 | 4 | 8;
  readonly isFloat: boolean;
  /** True for the signed integers only. */
  readonly isSigned: boolean;
}

export interface VectorType {
  readonly kind: "vector";
  readonly element: ScalarType;
  readonly width: number;
}

export interface Qualifiers {
  readonly space: Space;
  readonly isConst: boolean;
  readonly isVolatile: boolean;
}

/** The qualifiers are those of the pointee. */
export interface PointerType extends Qualifiers {
  readonly kind: "pointer";
  readonly pointee: CType;
  /**
   * Replaces the pointee's natural alignment: from a typedef, or the address of a packed field. `isSameType` ignores
   * it.
   */
  readonly pointeeAlignment?: number;
}

export interface ArrayType {
  readonly kind: "array";
  readonly element: CType;
  /** Undefined for `[]`, which has size 0. */
  readonly length: number | undefined;
}

/** What a typedef name adds to the type that it resolves to. For an array, it describes the elements. */
export interface TypedefTraits {
  /** From the typedef's `aligned` attribute. It replaces the natural alignment, and may be lower. */
  readonly typedefAlignment?: number;
  /** The type is `size_t` or `uintptr_t`, which other drivers make wider than `uint`. */
  readonly isSizeType?: boolean;
}

export interface Field extends TypedefTraits {
  /** Empty for an anonymous struct or union. */
  readonly name: string;
  readonly type: CType;
  readonly offset: number;
  /** After `packed`, `aligned` and `#pragma pack`. */
  readonly alignment: number;
  readonly isConst: boolean;
  readonly isVolatile: boolean;
  readonly span: Span;
}

/** A struct or a union, compared by identity. Its definition completes it in place. */
export interface StructType {
  readonly kind: "struct" | "union";
  /** `struct tag`, or the first typedef name if there is no tag. */
  name: string;
  isComplete: boolean;
  fields: readonly Field[];
  size: number;
  align: number;
  /** See `getTypeDepth`. */
  depth: number;
}

export type ImageName =
  | "image1d_t"
  | "image1d_array_t"
  | "image1d_buffer_t"
  | "image2d_t"
  | "image2d_array_t"
  | "image2d_depth_t"
  | "image2d_array_depth_t"
  | "image3d_t";

export type ImageAccess = "read_only" | "write_only" | "read_write";

export interface ImageType {
  readonly kind: "image";
  readonly name: ImageName;
  readonly access: ImageAccess;
}

/** An atomic type such as `atomic_int`, with the layout of `value`. `atomic_flag` is `atomic_int`. */
export interface AtomicType {
  readonly kind: "atomic";
  readonly value: ScalarType;
}

/** Samplers and events are one 32-bit word. `error` marks a reported error and never reaches lowering. */
export interface SimpleType {
  readonly kind: "void" | "sampler" | "event" | "error";
}

export type NumericType = ScalarType | VectorType;
export type CType = NumericType | PointerType | ArrayType | StructType | ImageType | AtomicType | SimpleType;

function createScalarType(
  name: ScalarName,
  size: ScalarType["size"],
  family: "signed" | "unsigned" | "float",
): ScalarType {
  return { kind: "scalar", name, size, isFloat: family === "float", isSigned: family === "signed" };
}

export const scalars: Readonly<Record<ScalarName, ScalarType>> = {
  bool: createScalarType("bool", 1, "unsigned"),
  char: createScalarType("char", 1, "signed"),
  uchar: createScalarType("uchar", 1, "unsigned"),
  short: createScalarType("short", 2, "signed"),
  ushort: createScalarType("ushort", 2, "unsigned"),
  int: createScalarType("int", 4, "signed"),
  uint: createScalarType("uint", 4, "unsigned"),
  long: createScalarType("long", 8, "signed"),
  ulong: createScalarType("ulong", 8, "unsigned"),
  half: createScalarType("half", 2, "float"),
  float: createScalarType("float", 4, "float"),
  double: createScalarType("double", 8, "float"),
};

export const voidType: SimpleType = { kind: "void" };
export const samplerType: SimpleType = { kind: "sampler" };
export const eventType: SimpleType = { kind: "event" };
export const errorType: SimpleType = { kind: "error" };

export const vectorWidths: readonly number[] = [2, 3, 4, 8, 16];

const vectors = new Map<ScalarType, VectorType[]>();

export function getVectorType(element: ScalarType, width: number): VectorType {
  const byWidth = vectors.getOrInsertComputed(element, () => []);
  byWidth[width] ??= { kind: "vector", element, width };
  return byWidth[width];
}

/** Returns `element` if `width` is 1. */
export function getNumericType(element: ScalarType, width: number): NumericType {
  return width === 1 ? element : getVectorType(element, width);
}

export function createPointerType(
  pointee: CType,
  { space, isConst, isVolatile }: Qualifiers,
  pointeeAlignment?: number,
): PointerType {
  return { kind: "pointer", pointee, space, isConst, isVolatile, pointeeAlignment };
}

export function getElementScalar(type: NumericType): ScalarType {
  return type.kind === "vector" ? type.element : type;
}

export function getVectorWidth(type: NumericType): number {
  return type.kind === "vector" ? type.width : 1;
}

export function getIntegerTypeOfSize(size: ScalarType["size"], isSigned: boolean): ScalarType {
  switch (size) {
    case 1:
      return isSigned ? scalars.char : scalars.uchar;
    case 2:
      return isSigned ? scalars.short : scalars.ushort;
    case 4:
      return isSigned ? scalars.int : scalars.uint;
    case 8:
      return isSigned ? scalars.long : scalars.ulong;
  }
}

export function isNumeric(type: CType): type is NumericType {
  return type.kind === "scalar" || type.kind === "vector";
}

export function isStructOrUnion(type: CType): type is StructType {
  return type.kind === "struct" || type.kind === "union";
}

/** A scalar integer, `bool` included. */
export function isInteger(type: CType): boolean {
  return type.kind === "scalar" && !type.isFloat;
}

export function isComplete(type: CType): boolean {
  if (type.kind === "array") return type.length !== undefined;
  return isStructOrUnion(type) ? type.isComplete : type.kind !== "void";
}

/** `void` has size 1, as in GNU C, to allow arithmetic on `void *`. */
export function getCTypeSize(type: CType): number {
  switch (type.kind) {
    case "scalar":
    case "struct":
    case "union":
      return type.size;
    case "vector":
      return type.element.size * (type.width === 3 ? 4 : type.width);
    case "array":
      return getCTypeSize(type.element) * (type.length ?? 0);
    case "atomic":
      return type.value.size;
    case "void":
    case "error":
      return 1;
    default:
      return 4;
  }
}

export function getNaturalAlignment(type: CType): number {
  if (type.kind === "array") return getNaturalAlignment(type.element);
  return isStructOrUnion(type) ? type.align : getCTypeSize(type);
}

/** The alignment that an access through the pointer may assume. */
export function getPointeeAlignment({ pointee, pointeeAlignment = Infinity }: PointerType): number {
  return Math.min(getNaturalAlignment(pointee), pointeeAlignment);
}

/** The maximum recursion depth of a traversal of `type`. A traversal does not follow a pointer into a struct. */
export function getTypeDepth(type: CType, isPointee = false): number {
  if (type.kind === "pointer") return 1 + getTypeDepth(type.pointee, true);
  if (type.kind === "array") return 1 + getTypeDepth(type.element, isPointee);
  return isStructOrUnion(type) && !isPointee ? type.depth : 0;
}

export function isSameType(a: CType, b: CType): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case "pointer":
      return (
        b.kind === "pointer" &&
        a.space === b.space &&
        a.isConst === b.isConst &&
        a.isVolatile === b.isVolatile &&
        isSameType(a.pointee, b.pointee)
      );
    case "array":
      return b.kind === "array" && a.length === b.length && isSameType(a.element, b.element);
    case "image":
      return b.kind === "image" && a.name === b.name && a.access === b.access;
    case "atomic":
      return b.kind === "atomic" && a.value === b.value;
    default:
      return false;
  }
}

/** The type as C spells it, such as `global const float *`. */
export function formatTypeName(type: CType): string {
  return formatDeclarator(type, "", "");
}

/** The C declaration of `name` with `type`, such as `float tile[16]`. */
export function formatCDeclaration(type: CType, name: string): string {
  return formatDeclarator(type, "", name);
}

function formatDeclarator(type: CType, qualifiers: string, declarator: string): string {
  if (type.kind === "pointer") {
    const space = type.space === "private" ? "" : `${type.space} `;
    const inner = `*${qualifiers}${declarator}`.trimEnd();
    const outer = `${space}${type.isConst ? "const " : ""}${type.isVolatile ? "volatile " : ""}`;
    return formatDeclarator(type.pointee, outer, type.pointee.kind === "array" ? `(${inner})` : inner);
  }
  if (type.kind === "array") return formatDeclarator(type.element, qualifiers, `${declarator}[${type.length ?? ""}]`);
  const gap = declarator === "" || declarator.startsWith("[") ? "" : " ";
  return `${qualifiers}${getBaseTypeName(type)}${gap}${declarator}`;
}

function getBaseTypeName(type: Exclude<CType, PointerType | ArrayType>): string {
  switch (type.kind) {
    case "scalar":
    case "struct":
    case "union":
      return type.name;
    case "vector":
      return `${type.element.name}${type.width}`;
    case "image":
      return `${type.access} ${type.name}`;
    case "atomic":
      return `atomic_${type.value.name}`;
    case "sampler":
    case "event":
      return `${type.kind}_t`;
    default:
      return type.kind;
  }
}
