/** Lvalues and their operations: load, address-of and assignment. */

import { at } from "../arrays.ts";
import type { Name } from "../parser/ast.ts";
import type { Span } from "../source/source-file.ts";
import { computeAddressAlignment } from "./alignment.ts";
import { createConstantExpression } from "./constants.ts";
import { type Context, createErrorExpression, isInvalid, quoteType } from "./context.ts";
import { convertToIndex, createConversion } from "./conversions.ts";
import { checkBinaryOperation } from "./operators.ts";
import { trackAssignment, trackLoad } from "./size-wrap.ts";
import { createUnnamedVariable } from "./static-data.ts";
import { parseSwizzle } from "./swizzles.ts";
import type { Expression, Initializer, Lvalue, Statement, VariableSymbol } from "./typed-tree.ts";
import {
  type CType,
  createPointerType,
  type Field,
  getNaturalAlignment,
  getNumericType,
  isComplete,
  isInteger,
  isStructOrUnion,
  type StructType,
  scalars,
  type VectorType,
  vectorWidths,
} from "./types.ts";

/** A checked expression, before lvalue-to-rvalue conversion. */
export type Operand = Lvalue | Expression;

export function isLvalue(operand: Operand): operand is Lvalue {
  return "space" in operand;
}

export function createVariableLvalue(symbol: VariableSymbol, span: Span): Lvalue {
  const { type, space, isConst, isVolatile } = symbol;
  return { kind: "variable", symbol, type, space, isConst, isVolatile, span };
}

export function createTemporaryLvalue(type: CType, initializer: Initializer, span: Span): Lvalue {
  const symbol = createUnnamedVariable("temporary", type, span);
  return { kind: "temporary", symbol, initializer, type, space: "private", isConst: false, isVolatile: false, span };
}

/** An unnamed variable that holds `value`, so that `load` can repeat it without its side effects. */
export function cacheValue(value: Expression): { declaration: Statement; load: Expression } {
  const { type, span } = value;
  const symbol = createUnnamedVariable("cached", type, span);
  return {
    declaration: { kind: "declare", symbol, initializer: { kind: "value", value }, isImplicit: true, span },
    load: { kind: "load", lvalue: createVariableLvalue(symbol, span), type, span },
  };
}

function materializeTemporary(operand: Operand): Lvalue {
  return isLvalue(operand)
    ? operand
    : createTemporaryLvalue(operand.type, { kind: "value", value: operand }, operand.span);
}

/** Lvalue-to-rvalue conversion, or array-to-pointer decay. */
export function convertToRvalue(context: Context, operand: Operand): Expression {
  if (!isLvalue(operand)) return operand;
  const { type, span } = operand;
  if (type.kind === "array") return createAddressExpression(operand, type.element, span);
  if (type.kind === "error") return createErrorExpression(span);
  if (!isComplete(type))
    return context.reportError(span, `incomplete type ${quoteType(type)} where a complete type is required`);
  const knownValue = operand.kind === "variable" ? operand.symbol.knownValue?.[0] : undefined;
  if (knownValue !== undefined && !Number.isNaN(knownValue) && type.kind === "scalar")
    return trackLoad(createConstantExpression(type, knownValue, span), operand);
  if (knownValue !== undefined && type.kind === "sampler") {
    return createConversion("reinterpret", createConstantExpression(scalars.uint, knownValue, span), type);
  }
  return trackLoad({ kind: "load", lvalue: operand, type, span }, operand);
}

function getRootLvalue(lvalue: Lvalue): Lvalue {
  let root = lvalue;
  while ("base" in root) root = root.base;
  return root;
}

function createAddressExpression(lvalue: Lvalue, pointee: CType, span: Span): Expression {
  const root = getRootLvalue(lvalue);
  if ("symbol" in root) root.symbol.addressTaken = true;
  const alignment = computeAddressAlignment(lvalue);
  const type = createPointerType(pointee, lvalue, alignment < getNaturalAlignment(pointee) ? alignment : undefined);
  return { kind: "address", lvalue, type, span };
}

export function checkAddressOf(context: Context, operand: Operand, span: Span): Expression {
  if (isInvalid(operand)) return createErrorExpression(span);
  if (!isLvalue(operand))
    return context.reportError(span, `cannot take the address of an rvalue of type ${quoteType(operand.type)}`);
  if (operand.kind === "components" || (operand.kind === "element" && operand.base.type.kind === "vector")) {
    return context.reportError(span, "address of vector element requested");
  }
  if (operand.type.kind === "image" || operand.type.kind === "sampler") {
    return context.reportError(span, `invalid argument type ${quoteType(operand.type)} to unary expression`);
  }
  return createAddressExpression(operand, operand.type, span);
}

export function checkDereference(context: Context, pointer: Expression, span: Span): Operand {
  if (isInvalid(pointer)) return createErrorExpression(span);
  if (pointer.type.kind !== "pointer") {
    return context.reportError(span, `indirection requires pointer operand (${quoteType(pointer.type)} invalid)`);
  }
  const { pointee, space, isConst, isVolatile } = pointer.type;
  return { kind: "dereference", pointer, type: pointee, space, isConst, isVolatile, span };
}

export function checkSubscript(context: Context, first: Operand, second: Operand, span: Span): Operand {
  if (isInvalid(first) || isInvalid(second)) return createErrorExpression(span);
  const [base, indexOperand] = isInteger(first.type) ? [second, first] : [first, second];
  const { type } = base;
  if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "pointer") {
    return context.reportError(span, "subscripted value is not an array, pointer, or vector");
  }
  if (!isInteger(indexOperand.type)) return context.reportError(indexOperand.span, "array subscript is not an integer");
  const index = convertToRvalue(context, indexOperand);
  if (type.kind === "pointer") {
    const operands = { left: convertToRvalue(context, base), right: index, span, operatorSpan: span };
    return checkDereference(context, checkBinaryOperation(context, "+", operands), span);
  }
  const length = type.kind === "vector" ? type.width : type.length;
  // The address of the element one past the end is valid.
  if (index.kind === "constant" && length && (index.value < 0 || index.value > length)) {
    context.warnIfReachable(index.span, `array index ${index.value} is outside the bounds of ${quoteType(type)}`);
  }
  if (type.kind === "vector" && index.kind === "constant" && index.value >= 0 && index.value < type.width) {
    return selectComponents(base, type, [Number(index.value)], span);
  }
  const container = materializeTemporary(base.kind === "components" ? convertToRvalue(context, base) : base);
  const { space, isVolatile } = container;
  const isConst = container.isConst || container !== base;
  const lvalue: Lvalue = {
    kind: "element",
    base: container,
    index: convertToIndex(index),
    type: type.element,
    space,
    isConst,
    isVolatile,
    span,
  };
  if (index.kind === "constant" && Number(index.value) === length && context.reachability.isReachable) {
    context.onePastEndElements.add(lvalue);
  }
  return lvalue;
}

/** The path of fields to `name`. It has several if the field is in an anonymous struct or union. */
function findField(struct: StructType, name: string): Field[] | undefined {
  for (const field of struct.fields) {
    if (field.name === name) return [field];
    const inner = field.name === "" && isStructOrUnion(field.type) ? findField(field.type, name) : undefined;
    if (inner) return [field, ...inner];
  }
  return undefined;
}

export function requireField(
  context: Context,
  struct: StructType,
  name: Name,
  span: Span = name.span,
): Field[] | undefined {
  const path = findField(struct, name.text);
  context.recorder?.recordFieldUse(name, path?.at(-1), span);
  if (path) return path;
  const knownNames = struct.fields.map((field) => field.name);
  if (struct.isComplete)
    context.reportUnknownName(name, `no member named '${name.text}' in ${quoteType(struct)}`, knownNames);
  else context.reportError(name.span, `incomplete definition of type ${quoteType(struct)}`);
  return undefined;
}

export function checkMemberAccess(context: Context, base: Operand, name: Name, span: Span): Operand {
  const { type } = base;
  if (isInvalid(base)) return createErrorExpression(span);
  if (type.kind === "vector") return checkSwizzle(context, base, type, name, span);
  if (!isStructOrUnion(type)) {
    return context.reportError(name.span, `member reference base type ${quoteType(type)} is not a structure or union`);
  }
  const path = requireField(context, type, name, span);
  if (!path) return createErrorExpression(span);
  let lvalue = materializeTemporary(base);
  for (const field of path) {
    const isConst = lvalue.isConst || field.isConst || !isLvalue(base);
    const isVolatile = lvalue.isVolatile || field.isVolatile;
    lvalue = { kind: "member", base: lvalue, field, type: field.type, space: lvalue.space, isConst, isVolatile, span };
  }
  return lvalue;
}

function checkSwizzle(context: Context, base: Operand, vector: VectorType, name: Name, span: Span): Operand {
  const indices = parseSwizzle(name.text, vector.width);
  if (indices === "illegal") return context.reportError(name.span, `illegal vector component name '${name.text}'`);
  if (indices === "out of range")
    return context.reportError(name.span, `vector component access exceeds type ${quoteType(vector)}`);
  if (indices.length > 1 && !vectorWidths.includes(indices.length)) {
    return context.reportError(name.span, `vector component access has invalid length ${indices.length}`);
  }
  context.recorder?.recordSwizzle(name, vector, indices);
  return selectComponents(base, vector, indices, span);
}

function selectComponents(base: Operand, vector: VectorType, lanes: readonly number[], span: Span): Operand {
  const type = getNumericType(vector.element, lanes.length);
  if (!isLvalue(base)) return { kind: "swizzle", operand: base, indices: lanes, type, span };
  const { space, isConst, isVolatile } = base;
  if (base.kind !== "components")
    return { kind: "components", base, indices: lanes, type, space, isConst, isVolatile, span };
  // The fourth lane of a three-component swizzle has no storage: it reads as the third, and cannot be assigned.
  const indices = lanes.map((lane) => base.indices[lane] ?? at(base.indices, 2));
  return { kind: "components", base: base.base, indices, type, space, isConst, isVolatile, span };
}

/** Returns `operand` if it is a modifiable lvalue, or undefined after reporting an error. */
export function checkAssignable(context: Context, operand: Operand): Lvalue | undefined {
  if (isInvalid(operand)) return undefined;
  if (isLvalue(operand)) {
    context.recorder?.recordWrite(operand);
    trackAssignment(operand);
  }
  const errorMessage = isLvalue(operand) ? findAssignmentError(operand) : "expression is not assignable";
  if (errorMessage) context.reportError(operand.span, errorMessage);
  return isLvalue(operand) && !errorMessage ? operand : undefined;
}

function findAssignmentError(lvalue: Lvalue): string | undefined {
  const { type } = lvalue;
  if (type.kind === "array") return `array type ${quoteType(type)} is not assignable`;
  if (lvalue.isConst || lvalue.space === "constant") {
    if (lvalue.kind !== "variable") return "read-only variable is not assignable";
    return `cannot assign to variable '${lvalue.symbol.name}' with const-qualified type ${quoteType(type)}`;
  }
  if (lvalue.kind === "components" && new Set(lvalue.indices).size < lvalue.indices.length) {
    return "vector is not assignable (contains duplicate components)";
  }
  const isOpaque = type.kind === "image" || type.kind === "sampler" || type.kind === "atomic";
  return isOpaque || !isComplete(type) ? `type ${quoteType(type)} is not assignable` : undefined;
}
