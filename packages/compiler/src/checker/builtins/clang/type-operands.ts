/** Clang's built-ins that take a type, which are keywords. */
import { createConstantExpression } from "../../constants.ts";
import { type Context, createErrorExpression, isInvalid, quoteType } from "../../context.ts";
import { convertToNumeric, createConversion } from "../../conversions.ts";
import { resolveTypeName } from "../../declarators.ts";
import { checkValue, type Syntax } from "../../expressions.ts";
import type { Expression } from "../../typed-tree.ts";
import { type CType, getCTypeSize, isNumeric, isSameType, scalars } from "../../types.ts";

export function checkTypeComparison(context: Context, { left, right, span }: Syntax<"type-comparison">): Expression {
  const isCompatible = areCompatible(resolveTypeName(context, left).type, resolveTypeName(context, right).type);
  return createConstantExpression(scalars.int, isCompatible ? 1n : 0n, span);
}

function areCompatible(a: CType, b: CType): boolean {
  if (a.kind !== "array" || b.kind !== "array") return isSameType(a, b);
  return (a.length ?? b.length) === (b.length ?? a.length) && areCompatible(a.element, b.element);
}

export function checkBuiltinCast(context: Context, node: Syntax<"builtin-cast">): Expression {
  const { name, span } = node;
  const value = checkValue(context, node.operand);
  const { type } = resolveTypeName(context, node.type);
  if (isInvalid(value) || isInvalid({ type })) return createErrorExpression(span);
  const reject = (requirement: string): Expression =>
    context.reportError(span, `'${name}' from ${quoteType(value.type)} to ${quoteType(type)} requires ${requirement}`);
  if (name === "__builtin_convertvector") {
    const isValid = type.kind === "vector" && value.type.kind === "vector" && type.width === value.type.width;
    return isValid ? convertToNumeric(value, type) : reject("vectors with the same number of elements");
  }
  if (![type, value.type].every((each) => isNumeric(each) && each !== scalars.bool)) {
    return reject("scalar or vector types; use a union or __builtin_memcpy");
  }
  if (getCTypeSize(type) !== getCTypeSize(value.type)) return reject("types of the same size");
  return type === value.type ? value : createConversion("reinterpret", value, type);
}
