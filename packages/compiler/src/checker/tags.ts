/** Structs, unions and enums: their declarations and their layout. */

import { LIMITS } from "../limits.ts";
import type * as ast from "../parser/ast.ts";
import { alignUp } from "../sizes.ts";
import type { Span } from "../source/source-file.ts";
import { getRequestedAlignment, getTypeAlignment, hasAttribute, warnAboutIgnoredAttributes } from "./attributes.ts";
import { type Context, quoteType } from "./context.ts";
import { checkStaticAssert } from "./declarations.ts";
import {
  checkDerivedDepth,
  collectAttributes,
  resolveDeclarator,
  resolveSpecifiers,
  resolveTypeName,
} from "./declarators.ts";
import { checkInteger } from "./expressions.ts";
import { convertValue } from "./folding.ts";
import type { QualifiedType, Tag } from "./scope.ts";
import {
  type CType,
  errorType,
  type Field,
  getCTypeSize,
  isComplete,
  isStructOrUnion,
  type ScalarType,
  type StructType,
  scalars,
} from "./types.ts";

export const unnamedTag = "(unnamed)";

const forwardAttributes = new WeakMap<StructType, readonly ast.Attribute[]>();

interface Member {
  readonly name: string;
  readonly qualified: QualifiedType;
  readonly isPacked: boolean;
  readonly span: Span;
}

function reportTagMismatch(context: Context, name: ast.Name, keyword: Tag["keyword"], previous: Tag): boolean {
  if (previous.keyword === keyword) return false;
  context.reportRedefinition(
    name,
    previous.span,
    `use of '${name.text}' with tag type that does not match previous declaration`,
  );
  return true;
}

export function resolveStruct(context: Context, specifier: ast.StructSpecifier, isStandalone: boolean): CType {
  const { keyword, tag, members } = specifier;
  const { scope } = context;
  const previous = tag && (members || isStandalone ? scope.getOwnTag(tag.text) : scope.lookUpTag(tag.text));
  if (tag && previous && reportTagMismatch(context, tag, keyword, previous)) return errorType;
  const name = `${keyword} ${tag?.text ?? unnamedTag}`;
  const newStruct: StructType = { kind: keyword, name, isComplete: false, fields: [], size: 0, align: 1, depth: 1 };
  const struct = previous && isStructOrUnion(previous.type) ? previous.type : newStruct;
  if (tag && !previous) scope.bindTag(tag.text, { keyword, type: struct, span: tag.span });
  const role = members ? "definition" : previous && !isStandalone ? "read" : "declaration";
  if (tag) context.recorder?.recordTag(tag, role, scope);
  // As in clang, a definition inherits the attributes of the forward declarations before it.
  const attributes = [...(forwardAttributes.get(struct) ?? []), ...specifier.attributes];
  if (!members) {
    const isForwardDeclaration = !struct.isComplete && (isStandalone || !previous);
    if (isForwardDeclaration) forwardAttributes.set(struct, attributes);
    else warnAboutIgnoredAttributes(context, specifier.attributes, ["packed", "aligned"]);
    return struct;
  }
  const resolved = members.flatMap((declaration) => resolveMembers(context, declaration));
  if (tag && struct.isComplete) context.reportRedefinition(tag, previous?.span ?? tag.span);
  else layOutStruct(context, struct, resolved, { ...specifier, attributes });
  return struct;
}

function resolveMembers(context: Context, declaration: ast.Declaration | ast.StaticAssert): Member[] {
  if (declaration.kind === "static-assert") {
    checkStaticAssert(context, declaration);
    return [];
  }
  const { specifiers, declarators, span } = declaration;
  const base = resolveSpecifiers(context, specifiers);
  if (declarators.length === 0) {
    const isAnonymous = specifiers.type.kind === "record" && !specifiers.type.tag;
    const qualified = { ...base, minimumAlign: getRequestedAlignment(context, specifiers.attributes) };
    return isAnonymous ? [{ name: "", qualified, isPacked: hasAttribute(specifiers.attributes, "packed"), span }] : [];
  }
  return declarators.map(({ declarator, bitWidth }) => {
    const { text: name, span: nameSpan } = declarator.name ?? { text: "", span };
    if (bitWidth) context.reportError(nameSpan, "bit-fields are not supported in OpenCL");
    const qualified = resolveDeclarator(context, base, specifiers, declarator);
    return {
      name,
      qualified,
      isPacked: hasAttribute(collectAttributes(specifiers, declarator), "packed"),
      span: nameSpan,
    };
  });
}

function findFieldTypeError({ type, space }: QualifiedType, isLast: boolean): string | undefined {
  if (space && space !== "private") return "field may not be qualified with an address space";
  if (type.kind === "image" || type.kind === "sampler" || type.kind === "event") {
    return `the ${quoteType(type)} type cannot be used to declare a structure or union field`;
  }
  return isComplete(type) || (type.kind === "array" && isLast)
    ? undefined
    : `field has incomplete type ${quoteType(type)}`;
}

export function getVisibleFields(field: Field): Field[] {
  if (field.name !== "") return [field];
  return isStructOrUnion(field.type) ? field.type.fields.flatMap(getVisibleFields) : [];
}

function layOutStruct(
  context: Context,
  struct: StructType,
  members: readonly Member[],
  specifier: ast.StructSpecifier,
): void {
  const isStructPacked = hasAttribute(specifier.attributes, "packed");
  let size = 0;
  let align = getRequestedAlignment(context, specifier.attributes);
  struct.fields = members.map(({ name, qualified, isPacked, span }, index) => {
    const errorMessage = findFieldTypeError(qualified, index === members.length - 1);
    const { type } = errorMessage ? context.reportError(span, errorMessage) : qualified;
    const { isConst, isVolatile, minimumAlign, typedefAlignment, isSizeType } = qualified;
    // `packed` overrides the type's alignment but not the field's `aligned` attribute. `#pragma pack` overrides both.
    const typeAlignment = isStructPacked || isPacked ? 1 : getTypeAlignment(qualified);
    const alignment = Math.min(Math.max(typeAlignment, minimumAlign), specifier.maximumFieldAlignment);
    const offset = struct.kind === "union" ? 0 : alignUp(size, alignment);
    size = Math.max(size, offset + getCTypeSize(type));
    align = Math.max(align, alignment);
    struct.depth = Math.max(struct.depth, checkDerivedDepth(type, span));
    return { name, type, offset, alignment, isConst, isVolatile, typedefAlignment, isSizeType, span };
  });
  if (size > LIMITS.objectSize) {
    context.reportError(specifier.span, `${quoteType(struct)} is too large; the limit is ${LIMITS.objectSize} bytes`);
    [struct.fields, size] = [[], 0];
  }
  Object.assign(struct, { size: alignUp(size, align), align, isComplete: true });
  context.recorder?.recordFields(struct);

  const seen = new Map<string, Span>();
  for (const { name, span } of struct.fields.flatMap(getVisibleFields)) {
    const previous = seen.get(name);
    if (previous) context.reportRedefinition({ text: name, span }, previous, `duplicate member '${name}'`);
    seen.set(name, span);
  }
}

function findSmallestType(values: readonly bigint[], candidates: readonly ScalarType[]): ScalarType {
  const canRepresent = ({ size, isSigned }: ScalarType, value: bigint): boolean =>
    value === (isSigned ? BigInt.asIntN(size * 8, value) : BigInt.asUintN(size * 8, value));
  return candidates.find((type) => values.every((value) => canRepresent(type, value))) ?? scalars.ulong;
}

/** As in clang, an enum is unsigned unless it has a negative value, and its constants are `int` where they fit. */
export function resolveEnum(context: Context, specifier: ast.EnumSpecifier): CType {
  const { tag, enumerators, attributes } = specifier;
  const { scope } = context;
  const previous = tag && (enumerators ? scope.getOwnTag(tag.text) : scope.lookUpTag(tag.text));
  if (tag && previous && reportTagMismatch(context, tag, "enum", previous)) return errorType;
  if (tag && !enumerators) context.recorder?.recordTag(tag, "read", scope);
  if (!enumerators) return previous?.type ?? scalars.uint;
  if (tag && previous) context.reportRedefinition(tag, previous.span);

  const { uchar, char, ushort, short, uint, int, ulong, long } = scalars;
  const fixedType = specifier.underlyingType && resolveUnderlyingType(context, specifier.underlyingType);
  const values: bigint[] = [];
  for (const { name, value: explicitValue } of enumerators) {
    const value = (explicitValue && checkInteger(context, explicitValue)) ?? (values.at(-1) ?? -1n) + 1n;
    if (fixedType && convertValue(value, fixedType) !== value)
      context.reportError(name.span, `enumerator value ${value} is not representable in ${quoteType(fixedType)}`);
    context.declare(name, {
      kind: "enumerator",
      type: fixedType ?? findSmallestType([value], [int, uint, long]),
      value,
      span: name.span,
    });
    values.push(value);
  }
  const aligned = attributes.find(({ name }) => name === "aligned");
  if (aligned)
    context.reportError(aligned.span, "'aligned' attribute is not supported on an enum; place it on a typedef");
  const narrow = hasAttribute(attributes, "packed") ? [uchar, char, ushort, short] : [];
  const type = fixedType ?? findSmallestType(values, [...narrow, uint, int, ulong, long]);
  if (tag) scope.bindTag(tag.text, { keyword: "enum", type, span: tag.span });
  if (tag) context.recorder?.recordTag(tag, "definition", scope);
  return type;
}

function resolveUnderlyingType(context: Context, name: ast.TypeName): ScalarType | undefined {
  const { type } = resolveTypeName(context, name);
  if (type.kind === "scalar" && !type.isFloat) return type;
  if (type.kind !== "error")
    context.reportError(name.span, `non-integral type ${quoteType(type)} is an invalid underlying type`);
  return undefined;
}
