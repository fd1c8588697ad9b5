/** Resolves specifiers and declarators to types. */
import { LIMITS } from "../limits.ts";
import type * as ast from "../parser/ast.ts";
import { FatalError } from "../source/diagnostics.ts";
import type { Span } from "../source/source-file.ts";
import { findTypedefAlignment } from "./alignment.ts";
import { applyVectorAttribute, getRequestedAlignment, hasAttribute, warnAboutIgnoredAttributes } from "./attributes.ts";
import { getLaneScalarType } from "./constants.ts";
import { type Context, quoteType } from "./context.ts";
import { checkInteger, checkUnevaluated } from "./expressions.ts";
import { isLvalue } from "./lvalues.ts";
import { findBuiltinType } from "./named-types.ts";
import type { QualifiedType } from "./scope.ts";
import { resolveEnum, resolveStruct } from "./tags.ts";
import {
  type CType,
  createPointerType,
  errorType,
  getCTypeSize,
  getTypeDepth,
  isComplete,
  type PointerType,
  scalars,
  voidType,
} from "./types.ts";

export function createUnqualifiedType(type: CType): QualifiedType {
  return { type, space: undefined, isConst: false, isVolatile: false, minimumAlign: 1 };
}

function reportTypeError(context: Context, span: Span, message: string): CType {
  return context.reportError(span, message).type;
}

export function requireSupport(context: Context, type: CType, span: Span): void {
  if (context.language.hasDouble || getLaneScalarType(type.kind === "atomic" ? type.value : type) !== scalars.double)
    return;
  const spelling = span.file.text.slice(span.start, span.end);
  const fix = /^double\d*$/.test(spelling) ? { span, text: spelling.replace("double", "float") } : undefined;
  context.reportMissingExtension(span, `use of type ${quoteType(type)}`, "cl_khr_fp64", { fix });
}

/** `isStandalone` is true for `struct S;`, which declares a new tag even if an outer scope has one. */
export function resolveSpecifiers(context: Context, specifiers: ast.Specifiers, isStandalone = false): QualifiedType {
  const base = resolveTypeSpecifier(context, specifiers.type, isStandalone);
  return applyQualifiers(context, base, specifiers.qualifiers, specifiers.span);
}

function resolveTypeSpecifier(context: Context, specifier: ast.TypeSpecifier, isStandalone: boolean): QualifiedType {
  switch (specifier.kind) {
    case "primitive":
    case "named":
      return resolveName(context, specifier);
    case "record":
      return createUnqualifiedType(resolveStruct(context, specifier, isStandalone));
    case "enum":
      return createUnqualifiedType(resolveEnum(context, specifier));
    case "auto_type":
      return createUnqualifiedType(
        reportTypeError(context, specifier.span, "'__auto_type' is allowed only for a variable with an initializer"),
      );
    case "typeof_unqual": {
      const { type, typedefAlignment } = resolveTypeSpecifier(context, { ...specifier, kind: "typeof" }, false);
      return { ...createUnqualifiedType(type), typedefAlignment };
    }
    case "typeof": {
      if (specifier.operand.kind === "type-name") return resolveTypeName(context, specifier.operand);
      const operand = checkUnevaluated(context, specifier.operand);
      if (!isLvalue(operand)) return createUnqualifiedType(operand.type);
      return {
        ...createUnqualifiedType(operand.type),
        isConst: operand.isConst,
        typedefAlignment: findTypedefAlignment(operand),
      };
    }
    case "error":
      return createUnqualifiedType(errorType);
  }
}

function resolveName(
  context: Context,
  { kind, name, span }: { kind: string; name: string; span: Span },
): QualifiedType {
  const binding = kind === "named" ? context.scope.lookUp(name) : undefined;
  if (binding?.kind === "typedef") {
    context.recorder?.recordUse({ text: name, span }, binding);
    return binding.qualified;
  }
  const type = name === "void" ? voidType : findBuiltinType(name, context.language.version);
  if (type) {
    requireSupport(context, type, span);
    return { ...createUnqualifiedType(type), isSizeType: name === "size_t" || name === "uintptr_t" };
  }
  const tag = context.scope.lookUpTag(name);
  if (tag) {
    const fix = { span, text: `${tag.keyword} ${name}` };
    context.reportError(span, `must use '${tag.keyword}' tag to refer to type '${name}'`, { fix });
    return createUnqualifiedType(tag.type);
  }
  if (findBuiltinType(name)) context.reportError(span, `type '${name}' requires -cl-std=CL2.0 or -cl-std=CL3.0`);
  else {
    const standard = Object.keys(scalars).map((scalar) => scalar + (/\d+$/.exec(name)?.[0] ?? ""));
    const knownNames = [
      ...context.scope.listNames("typedef"),
      ...standard.filter((word) => findBuiltinType(word)),
      "size_t",
      "void",
    ];
    context.reportUnknownName({ text: name, span }, `unknown type name '${name}'`, knownNames);
  }
  return createUnqualifiedType(errorType);
}

export function applyQualifiers(
  context: Context,
  base: QualifiedType,
  qualifiers: ast.Qualifiers,
  span: Span,
): QualifiedType {
  const { space, access } = qualifiers;
  if (!space && !access && !qualifiers.const && !qualifiers.volatile) return base;
  let { type } = base;
  if (space && base.space && space !== base.space)
    context.reportError(span, "multiple address spaces specified for type");
  if (space === "generic" && !context.language.hasGenericSpace) {
    context.reportError(span, "the generic address space requires -cl-std=CL2.0 or -cl-std=CL3.0");
  }
  if (access && type.kind === "image") type = { ...type, access };
  else if (access && type.kind !== "error")
    context.reportWarning(span, "access qualifier is ignored: it applies only to images");
  return {
    ...base,
    type,
    space: space ?? base.space,
    isConst: base.isConst || qualifiers.const,
    isVolatile: base.isVolatile || qualifiers.volatile,
  };
}

export function createPointerToQualified(context: Context, pointee: QualifiedType): PointerType {
  const { type, space = context.defaultPointerSpace, isConst, isVolatile, typedefAlignment } = pointee;
  return createPointerType(type, { space, isConst, isVolatile }, typedefAlignment);
}

/**
 * Returns the depth of a type derived from `inner`, and throws above the limit. Typedefs could otherwise bypass the
 * parser's nesting limit.
 */
export function checkDerivedDepth(inner: CType, span: Span): number {
  const depth = getTypeDepth(inner) + 1;
  if (depth > LIMITS.nesting) throw new FatalError(span, `type nests deeper than the maximum of ${LIMITS.nesting}`);
  return depth;
}

export function applyDerivations(
  context: Context,
  base: QualifiedType,
  derivations: readonly ast.Derivation[],
): QualifiedType {
  let result = base;
  for (const derivation of derivations) {
    const { type } = result;
    const { span } = derivation;
    if (type.kind === "error") return result;
    if (derivation.kind === "function")
      return createUnqualifiedType(reportTypeError(context, span, "pointers to functions are not allowed"));
    if (type.kind === "image" || type.kind === "sampler") {
      const description = derivation.kind === "pointer" ? "pointer to" : "array of";
      return createUnqualifiedType(
        reportTypeError(context, span, `${description} type ${quoteType(type)} is invalid in OpenCL`),
      );
    }
    checkDerivedDepth(type, span);
    result =
      derivation.kind === "array"
        ? { ...result, type: resolveArray(context, type, derivation.size, span) }
        : applyQualifiers(
            context,
            createUnqualifiedType(createPointerToQualified(context, result)),
            derivation.qualifiers,
            span,
          );
  }
  return result;
}

function resolveArray(context: Context, element: CType, size: ast.Expression | undefined, span: Span): CType {
  if (!isComplete(element))
    return reportTypeError(context, span, `array has incomplete element type ${quoteType(element)}`);
  if (!size) return { kind: "array", element, length: undefined };
  const length = checkInteger(context, size, "variable length arrays are not supported in OpenCL");
  if (length === undefined) return errorType;
  if (length < 0) return reportTypeError(context, size.span, "array size is negative");
  return createArrayType(context, element, Number(length), size.span);
}

export function createArrayType(context: Context, element: CType, length: number, span: Span): CType {
  if (length * Math.max(getCTypeSize(element), 1) <= LIMITS.objectSize) return { kind: "array", element, length };
  return reportTypeError(
    context,
    span,
    `array is too large (${length} elements); the limit is ${LIMITS.objectSize} bytes`,
  );
}

export function collectAttributes(specifiers: ast.Specifiers, declarator: ast.Declarator): readonly ast.Attribute[] {
  return declarator.attributes.length > 0
    ? [...specifiers.attributes, ...declarator.attributes]
    : specifiers.attributes;
}

/** The type of one declarator, with its vector and alignment attributes applied. */
export function resolveDeclarator(
  context: Context,
  base: QualifiedType,
  specifiers: ast.Specifiers,
  declarator: ast.Declarator,
): QualifiedType {
  context.recorder?.recordDeclarator(specifiers, declarator);
  const attributes = collectAttributes(specifiers, declarator);
  if (attributes.length === 0) return applyDerivations(context, base, declarator.derivations);
  const derived = applyDerivations(context, applyVectorAttribute(context, base, attributes), declarator.derivations);
  if (!hasAttribute(attributes, "aligned")) return derived;
  const alignment = getRequestedAlignment(context, attributes);
  return specifiers.storage === "typedef"
    ? { ...derived, typedefAlignment: alignment }
    : { ...derived, minimumAlign: alignment };
}

export function resolveTypeName(context: Context, node: ast.TypeName | ast.Parameter): QualifiedType {
  const { specifiers, declarator } = node;
  const isParameter = !("kind" in node);
  warnAboutIgnoredAttributes(
    context,
    collectAttributes(specifiers, declarator),
    isParameter ? ["packed"] : ["packed", "aligned"],
  );
  return resolveDeclarator(context, resolveSpecifiers(context, specifiers), specifiers, declarator);
}
