/**
 * The attributes that change a program's meaning, and those that a kernel reports. The parser diagnoses unknown names.
 */
import type { Triple } from "../ir/nodes.ts";
import { LIMITS } from "../limits.ts";
import type { Attribute } from "../parser/ast.ts";
import { subGroupSizes } from "../sub-groups.ts";
import { type Context, quoteType } from "./context.ts";
import { resolveTypeName } from "./declarators.ts";
import { checkInteger } from "./expressions.ts";
import type { QualifiedType } from "./scope.ts";
import {
  type CType,
  errorType,
  formatTypeName,
  getNaturalAlignment,
  getVectorType,
  scalars,
  vectorWidths,
} from "./types.ts";

/** The alignment of `long16`, the maximum of any type. */
const maximumAlignment = 128;

export function hasAttribute(attributes: readonly Attribute[], name: string): boolean {
  return attributes.some((attribute) => attribute.name === name);
}

/** Warns about each of `attributes` that is in `names`, which have no effect in this position. */
export function warnAboutIgnoredAttributes(
  context: Context,
  attributes: readonly Attribute[],
  names: readonly string[],
): void {
  for (const { name, span } of attributes) {
    if (!names.includes(name)) continue;
    const advice =
      name === "packed"
        ? "place it after 'struct', 'union' or 'enum'"
        : "place it on a typedef, or after 'struct' or 'union'";
    context.reportWarning(span, `'${name}' attribute ignored; ${advice}`);
  }
}

export function getTypeAlignment({ type, typedefAlignment }: QualifiedType): number {
  return typedefAlignment ?? getNaturalAlignment(type);
}

/** A type argument evaluates to its alignment, as in `_Alignas(T)`. Returns undefined after reporting an error. */
function evaluateIntegerArguments(
  context: Context,
  { name, args, span }: Attribute,
  count: number,
): number[] | undefined {
  if (args.length !== count) {
    context.reportError(span, `'${name}' attribute requires exactly ${count} argument${count === 1 ? "" : "s"}`);
    return undefined;
  }
  const values = args.map((argument) =>
    argument.kind === "type-name"
      ? getTypeAlignment(resolveTypeName(context, argument))
      : checkInteger(context, argument, `'${name}' attribute requires an integer constant`),
  );
  return values.includes(undefined) ? undefined : values.map(Number);
}

export function getRequestedAlignment(context: Context, attributes: readonly Attribute[]): number {
  let align = 1;
  for (const attribute of attributes) {
    if (attribute.name !== "aligned") continue;
    const [value = 1] =
      attribute.args.length === 0 ? [maximumAlignment] : (evaluateIntegerArguments(context, attribute, 1) ?? []);
    if (value > LIMITS.objectSize) context.reportError(attribute.span, "requested alignment is too large");
    else if (!Number.isInteger(Math.log2(value)))
      context.reportError(attribute.span, "requested alignment is not a power of 2");
    else align = Math.max(align, value);
  }
  return align;
}

export function readGroupSizeAttribute(
  context: Context,
  attributes: readonly Attribute[],
  attributeName: string,
): Triple | undefined {
  const attribute = attributes.find(({ name }) => name === attributeName);
  const sizes = attribute && evaluateIntegerArguments(context, attribute, 3);
  if (!sizes) return undefined;
  const [x = 0, y = 0, z = 0] = sizes;
  if (x > 0 && y > 0 && z > 0) return [x, y, z];
  context.reportError(attribute.span, `'${attributeName}' attribute must be greater than 0`);
  return undefined;
}

export function readSubGroupSizeAttribute(context: Context, attributes: readonly Attribute[]): number | undefined {
  const attribute = attributes.find(({ name }) => name === "intel_reqd_sub_group_size");
  const [size] = (attribute && evaluateIntegerArguments(context, attribute, 1)) ?? [];
  if (!attribute || size === undefined || subGroupSizes.includes(size)) return size;
  context.reportError(attribute.span, `'${attribute.name}' must be one of ${subGroupSizes.join(", ")}, not ${size}`);
  return undefined;
}

export function readVectorTypeHint(context: Context, attributes: readonly Attribute[]): string | undefined {
  const [argument] = attributes.find(({ name }) => name === "vec_type_hint")?.args ?? [];
  return argument?.kind === "type-name" ? formatTypeName(resolveTypeName(context, argument).type) : undefined;
}

export function applyVectorAttribute(
  context: Context,
  base: QualifiedType,
  attributes: readonly Attribute[],
): QualifiedType {
  const attribute = attributes.find(({ name }) => name === "ext_vector_type" || name === "vector_size");
  if (!attribute || base.type.kind === "error") return base;
  return { ...base, type: resolveVectorType(context, base.type, attribute), typedefAlignment: undefined };
}

function resolveVectorType(context: Context, type: CType, attribute: Attribute): CType {
  const [count] = evaluateIntegerArguments(context, attribute, 1) ?? [];
  if (count === undefined) return errorType;
  if (type.kind !== "scalar" || type === scalars.bool) {
    context.reportError(attribute.span, `invalid vector element type ${quoteType(type)}`);
    return errorType;
  }
  const width = attribute.name === "vector_size" ? count / type.size : count;
  if (vectorWidths.includes(width)) return getVectorType(type, width);
  context.reportError(attribute.span, `a vector has 2, 3, 4, 8 or 16 elements, not ${width}`);
  return errorType;
}
