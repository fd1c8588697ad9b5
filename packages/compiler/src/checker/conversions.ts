/** Implicit conversions and casts. */
import type { Span } from "../source/source-file.ts";
import { alignCastType, checkAlignmentLoss, inheritAlignment } from "./alignment.ts";
import { createBoolConstant, createConstantExpression } from "./constants.ts";
import { type Context, createErrorExpression, isInvalid, quoteType } from "./context.ts";
import { convertValue, isNonZero } from "./folding.ts";
import { checkSizeWidening } from "./size-wrap.ts";
import type { Conversion, Expression } from "./typed-tree.ts";
import {
  type CType,
  isInteger,
  isNumeric,
  isSameType,
  type NumericType,
  type PointerType,
  type ScalarType,
  type Space,
  scalars,
} from "./types.ts";

export function createConversion(conversion: Conversion, operand: Expression, type: CType): Expression {
  return { kind: "convert", conversion, operand, type, span: operand.span };
}

/** Converts a numeric `value` to a `type` of the same width, or a scalar to any numeric type. */
export function convertToNumeric(value: Expression, type: NumericType): Expression {
  if (value.type === type) return value;
  if (type === scalars.bool) return convertToBool(value);
  if (type.kind === "vector") {
    if (value.type.kind === "vector") return createConversion("arithmetic", value, type);
    return createConversion("splat", convertToNumeric(value, type.element), type);
  }
  if (value.kind === "constant") return createConstantExpression(type, convertValue(value.value, type), value.span);
  return createConversion("arithmetic", value, type);
}

function convertToBool(value: Expression): Expression {
  if (value.type === scalars.bool) return value;
  if (value.kind === "constant") return createBoolConstant(isNonZero(value.value), value.span);
  if (value.kind === "convert" && value.operand.type === scalars.bool) return value.operand;
  return createConversion("toBool", value, scalars.bool);
}

export function isTestable({ type }: Expression): boolean {
  return type.kind === "scalar" || type.kind === "pointer";
}

export function convertToCondition(context: Context, value: Expression): Expression {
  if (isTestable(value)) return convertToBool(value);
  if (isInvalid(value)) return value;
  return context.reportError(
    value.span,
    `statement requires expression of scalar type (${quoteType(value.type)} invalid)`,
  );
}

/** Converts an integer to the `int` or `uint` of address arithmetic. */
export function convertToIndex(value: Expression): Expression {
  return convertToNumeric(
    value,
    value.type === scalars.uint || value.type === scalars.ulong ? scalars.uint : scalars.int,
  );
}

export function getPromotedType(type: ScalarType): ScalarType {
  return !type.isFloat && type.size < 4 ? scalars.int : type;
}

export function promoteInteger(value: Expression): Expression {
  return value.type.kind === "scalar" ? convertToNumeric(value, getPromotedType(value.type)) : value;
}

/** C's usual arithmetic conversions. */
export function getCommonScalarType(left: ScalarType, right: ScalarType): ScalarType {
  if (left.isFloat !== right.isFloat) return left.isFloat ? left : right;
  const a = getPromotedType(left);
  const b = getPromotedType(right);
  if (a.size !== b.size) return a.size > b.size ? a : b;
  return a.isSigned ? b : a;
}

export function isZero(value: Expression): boolean {
  return value.kind === "constant" && value.value === 0n;
}

export function isNullPointer(value: Expression): boolean {
  return isZero(value) || (value.kind === "null" && value.type.pointee.kind === "void");
}

/**
 * The library reads both tables and arguments through generic pointers, so there `generic` also includes `constant`.
 */
export function enclosesSpace(context: Context, outer: Space, inner: Space): boolean {
  return outer === inner || (outer === "generic" && (inner !== "constant" || context.isLibrary));
}

export function arePointeesCompatible(a: PointerType, b: PointerType): boolean {
  return a.pointee.kind === "void" || b.pointee.kind === "void" || isSameType(a.pointee, b.pointee);
}

export function dropsQualifiers(from: PointerType, to: PointerType): boolean {
  return (from.isConst && !to.isConst && to.space !== "constant") || (from.isVolatile && !to.isVolatile);
}

/** Converts a pointer or an integer to the pointer `type`. */
export function convertToPointer(value: Expression, type: PointerType): Expression {
  if (value.kind === "null" || isZero(value)) return { kind: "null", type, span: value.span };
  if (value.type.kind !== "pointer")
    return createConversion("integerToPointer", convertToNumeric(value, scalars.uint), type);
  const isUnchanged = isSameType(value.type, type) && value.type.pointeeAlignment === type.pointeeAlignment;
  return isUnchanged ? value : createConversion("pointer", value, type);
}

/** The conversions that assignment and casts share, other than those between pointers. */
function tryCommonConversion(value: Expression, type: CType): Expression | undefined {
  const from = value.type;
  if (isSameType(from, type)) return value;
  if (isInvalid(value) || isInvalid({ type })) return createErrorExpression(value.span);
  if (from === scalars.bool && type.kind === "vector") {
    // As in the result of a vector comparison, true has every bit set.
    const operand = convertToNumeric(value, scalars.int);
    return convertToNumeric({ kind: "unary", operator: "-", operand, type: scalars.int, span: value.span }, type);
  }
  if (from.kind === "scalar" && isNumeric(type)) return convertToNumeric(value, type);
  if (from.kind === "pointer" && type === scalars.bool) return convertToBool(value);
  if (type.kind === "pointer" && isNullPointer(value)) return convertToPointer(value, type);
  if ((type.kind === "sampler" && isInteger(from)) || (type.kind === "event" && isNullPointer(value))) {
    const word =
      from.kind === "pointer"
        ? createConstantExpression(scalars.uint, 0n, value.span)
        : convertToNumeric(value, scalars.uint);
    return createConversion("reinterpret", word, type);
  }
  return undefined;
}

export type Action = "assigning" | "initializing" | "passing" | "returning";

function describeConversion(action: Action, from: CType, to: CType, adjective = ""): string {
  switch (action) {
    case "assigning":
      return `assigning to ${quoteType(to)} from ${adjective && `${adjective}type `}${quoteType(from)}`;
    case "initializing":
      return `initializing ${quoteType(to)} with an expression of ${adjective}type ${quoteType(from)}`;
    case "passing":
      return `passing ${quoteType(from)} to parameter of ${adjective}type ${quoteType(to)}`;
    case "returning":
      return `returning ${quoteType(from)} from a function with ${adjective}result type ${quoteType(to)}`;
  }
}

/** Converts as if by assignment. */
export function convertImplicitly(context: Context, value: Expression, type: CType, action: Action): Expression {
  checkAlignmentLoss(context, value.type, type, value.span);
  checkSizeWidening(context, value, type);
  const result = tryCommonConversion(value, type);
  if (result) return result;
  const { type: from, span } = value;
  const description = describeConversion(action, from, type);
  if (from.kind === "pointer" && type.kind === "pointer") {
    if (!enclosesSpace(context, type.space, from.space)) {
      return context.reportError(span, `${description} changes address space of pointer`);
    }
    if (!arePointeesCompatible(from, type)) context.reportWarning(span, `incompatible pointer types ${description}`);
    else if (dropsQualifiers(from, type)) context.reportWarning(span, `${description} discards qualifiers`);
    return convertToPointer(value, type);
  }
  if (type.kind === "pointer" && isInteger(from)) {
    return context.reportError(span, `incompatible integer to pointer conversion ${description}`);
  }
  if (from.kind === "pointer" && isInteger(type)) {
    return context.reportError(span, `incompatible pointer to integer conversion ${description}`);
  }
  return context.reportError(span, describeConversion(action, from, type, "incompatible "));
}

export function convertExplicitly(context: Context, value: Expression, type: CType, span: Span): Expression {
  if (type.kind === "void") return createConversion("toVoid", value, type);
  checkSizeWidening(context, value, type);
  const from = value.type;
  // `type` may differ from the operand's type only in alignment, which the result must keep.
  if (from.kind === "pointer" && type.kind === "pointer" && isSameType(from, type)) {
    return createConversion("pointer", value, inheritAlignment(type, from));
  }
  const result = tryCommonConversion(value, type);
  if (result) return result;
  if (type.kind === "pointer" && isInteger(from)) return convertToPointer(value, type);
  if (type.kind === "pointer" && from.kind === "pointer") {
    if (enclosesSpace(context, type.space, from.space) || enclosesSpace(context, from.space, type.space)) {
      return convertToPointer(value, alignCastType(type, from, value));
    }
    return context.reportError(
      span,
      `casting ${quoteType(from)} to type ${quoteType(type)} changes address space of pointer`,
    );
  }
  if (from.kind === "pointer" && type.kind === "scalar" && !type.isFloat) {
    return convertToNumeric(createConversion("pointerToInteger", value, scalars.uint), type);
  }
  if (from.kind === "vector" && type.kind === "vector") {
    const suggestion = from.width === type.width ? `; use convert_${type.element.name}${type.width}` : "";
    return context.reportError(
      span,
      `invalid conversion between vector types ${quoteType(from)} and ${quoteType(type)}${suggestion}`,
    );
  }
  if (type.kind === "union" && type.fields.some((field) => isSameType(field.type, from))) {
    return context.reportError(span, "a cast to a union type is not supported; use a compound literal");
  }
  return context.reportError(span, `operand of type ${quoteType(from)} cannot be cast to type ${quoteType(type)}`);
}
