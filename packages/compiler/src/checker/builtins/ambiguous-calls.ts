/** Diagnostics and fixes for built-in calls whose arguments select no single overload. */
import { at } from "../../arrays.ts";
import type * as ast from "../../parser/ast.ts";
import type { Fix } from "../../source/diagnostics.ts";
import { getOutermostSpan, type Span } from "../../source/source-file.ts";
import type { CallSite } from "../calls.ts";
import { evaluateInteger, getLaneScalarType } from "../constants.ts";
import { type Context, quoteType } from "../context.ts";
import { convertToNumeric, getCommonScalarType } from "../conversions.ts";
import type { Expression } from "../typed-tree.ts";
import { type CType, formatTypeName, isInteger, type ScalarType, scalars } from "../types.ts";
import type { Signature } from "./patterns.ts";
import { resolveBuiltin } from "./resolution.ts";

const isFloating = ({ type }: Expression): boolean => getLaneScalarType(type).isFloat;

const formatTypes = (types: readonly CType[]): string => `(${types.map(formatTypeName).join(", ")})`;

/** Reports `abs` on a floating-point value, scalar or vector. Returns undefined for any other call. */
export function reportFloatingAbs(context: Context, { name, values }: CallSite): Expression | undefined {
  const [value] = values;
  if (name.text !== "abs" || values.length !== 1 || !value || !isFloating(value)) return undefined;
  const isSpelledOut = getSourceText(name.span) === name.text;
  const fix = isSpelledOut ? { span: name.span, text: "fabs" } : undefined;
  return context.reportError(name.span, `'abs' takes integers, not ${quoteType(value.type)}; did you mean 'fabs'?`, {
    fix,
  });
}

function describeAmbiguity({ name, values }: CallSite): string {
  return `call to '${name.text}' with ${formatTypes(values.map(({ type }) => type))} is ambiguous`;
}

/**
 * Accepts an ambiguous integer call in which only constants differ in type, such as `min(get_global_id(0), 5)`, with a
 * portability warning. Returns the overload that its fix selects, or undefined for any other call.
 */
export function acceptMismatchedConstants(context: Context, call: CallSite, closest: Signature): Signature | undefined {
  const { name, values } = call;
  if (!hasOnlyMismatchedConstants(values)) return undefined;
  const isLossless = values.every((value, index) => isRepresentable(value, at(closest.parameterTypes, index)));
  const types = isLossless ? closest.parameterTypes : inferIntendedTypes(context, call, closest);
  if (!types?.every(isInteger)) return undefined;
  const converted = values.map((value, index) => convertToNumeric(value, getLaneScalarType(at(types, index))));
  const advice = `so other compilers reject it; convert the arguments to ${formatTypes(types)}`;
  context.diagnostics.reportAdvisory(name.span, `${describeAmbiguity(call)}, ${advice}`, {
    ranges: call.syntax.argumentSpans,
    fix: createConversionFix(call, types),
  });
  return resolveBuiltin(context, name.text, converted)?.signature;
}

/** True if `values` are integers of one type, apart from constants that this type represents exactly. */
function hasOnlyMismatchedConstants(values: readonly Expression[]): boolean {
  if (!values.every(({ type }) => isInteger(type))) return false;
  return values.some(({ type }) =>
    values.every(
      (value) => value.type === type || (evaluateInteger(value) !== undefined && isRepresentable(value, type)),
    ),
  );
}

/** True if `type` is an integer type that represents every possible value of the integer `value`. */
function isRepresentable(value: Expression, type: CType): boolean {
  if (!isInteger(type)) return false;
  const [from, to] = [getLaneScalarType(value.type), getLaneScalarType(type)];
  const constant = evaluateInteger(value);
  if (constant !== undefined) return evaluateInteger(convertToNumeric(value, to)) === constant;
  return from === to || (to.size > from.size && (to.isSigned || !from.isSigned));
}

/** `closest` is the candidate with the cheapest conversions. */
export function reportAmbiguousCall(context: Context, call: CallSite, closest: Signature): Expression {
  const { name } = call;
  const ranges = call.syntax.argumentSpans;
  const message = describeAmbiguity(call);
  const intendedTypes = inferIntendedTypes(context, call, closest);
  if (!intendedTypes) {
    const note = `'${name.text}' takes integers; convert the floating-point arguments explicitly`;
    return context.reportError(name.span, message, { ranges, notes: [{ message: note }] });
  }
  const fix = createConversionFix(call, intendedTypes);
  return context.reportError(name.span, `${message}; convert the arguments to ${formatTypes(intendedTypes)}`, {
    ranges,
    fix,
  });
}

/** The argument types that resolve the call. Undefined if each choice would truncate a floating-point argument. */
function inferIntendedTypes(
  context: Context,
  { name, values }: CallSite,
  closest: Signature,
): readonly CType[] | undefined {
  const commonType = findCommonType(values);
  const unified = values.map((value) =>
    commonType && value.type.kind === "scalar" ? convertToNumeric(value, commonType) : value,
  );
  const resolution = resolveBuiltin(context, name.text, unified);
  const signatures = resolution && !resolution.isAmbiguous ? [resolution.signature, closest] : [closest];
  const signature = signatures.find(
    (each) => !values.some((value, index) => isTruncated(value, at(each.parameterTypes, index))),
  );
  if (!signature) return undefined;
  // Only scalars convert implicitly. For one that is splatted, the vector's element type is usually enough.
  const converted = values.map((value, index) =>
    value.type.kind === "scalar"
      ? convertToNumeric(value, getLaneScalarType(at(signature.parameterTypes, index)))
      : value,
  );
  const isResolved = resolveBuiltin(context, name.text, converted)?.isAmbiguous === false;
  return converted.map(({ type }, index) =>
    isResolved || type.kind !== "scalar" ? type : at(signature.parameterTypes, index),
  );
}

/** C's usual arithmetic conversions over the scalar arguments. */
function findCommonType(values: readonly Expression[]): ScalarType | undefined {
  const types = values.flatMap(({ type }) => (type.kind === "scalar" ? type : []));
  return types.length > 0 ? types.reduce(getCommonScalarType) : undefined;
}

function isTruncated(value: Expression, parameterType: CType): boolean {
  const isIntegralConstant = value.kind === "constant" && Number.isInteger(value.value);
  return isFloating(value) && !getLaneScalarType(parameterType).isFloat && !isIntegralConstant;
}

/** Warns about truncations that clang accepts because one overload is best, as in `mul24(1.5f, 2)`. */
export function warnAboutTruncation(context: Context, { name, values }: CallSite, { parameterTypes }: Signature): void {
  for (const [index, parameterType] of parameterTypes.entries()) {
    const value = at(values, index);
    if (!isTruncated(value, parameterType)) continue;
    const conversion = `from ${quoteType(value.type)} to ${quoteType(parameterType)}`;
    context.diagnostics.reportAdvisory(
      value.span,
      `argument ${index + 1} of '${name.text}' is truncated ${conversion}`,
    );
  }
}

function getSourceText({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

/**
 * One edit that converts all the arguments. A macro body gets no fix, because its other expansions may have other
 * types.
 */
function createConversionFix({ values, syntax }: CallSite, types: readonly CType[]): Fix | undefined {
  const { file, expansion } = syntax.span;
  const spans = syntax.argumentSpans.map(getOutermostSpan);
  const areDisjoint = spans.every((span, index) => span.file === file && span.start >= (spans[index - 1]?.end ?? 0));
  if (expansion || !areDisjoint) return undefined;
  let fix: Fix | undefined;
  for (const [index, type] of types.entries()) {
    if (type === at(values, index).type) continue;
    const span = at(spans, index);
    const prefix = fix ? fix.text + file.text.slice(fix.span.end, span.start) : "";
    const text = prefix + formatConversion(getSourceText(span), at(syntax.args, index), type);
    fix = { span: file.createSpan((fix?.span ?? span).start, span.end), text };
  }
  return fix;
}

const LITERAL_SUFFIXES = new Map<CType, string>([
  [scalars.half, ".0h"],
  [scalars.float, ".0f"],
  [scalars.double, ".0"],
  [scalars.uint, "u"],
  [scalars.long, "L"],
  [scalars.ulong, "UL"],
]);

function formatConversion(text: string, node: ast.Expression, type: CType): string {
  const suffix = LITERAL_SUFFIXES.get(type);
  const isNegativeUnsigned = text.startsWith("-") && isInteger(type) && type !== scalars.long;
  if (suffix && /^-?(?:0|[1-9]\d*)$/.test(text) && !isNegativeUnsigned) return text + suffix;
  const needsParentheses = type.kind === "vector" || ["binary", "conditional", "assignment"].includes(node.kind);
  return `(${formatTypeName(type)})${needsParentheses ? `(${text})` : text}`;
}
