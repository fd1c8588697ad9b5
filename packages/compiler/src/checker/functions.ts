/** Function declarations and definitions, and the rules for kernels' signatures. */

import { at } from "../arrays.ts";
import type * as ast from "../parser/ast.ts";
import type { Fix } from "../source/diagnostics.ts";
import {
  applyVectorAttribute,
  hasAttribute,
  readGroupSizeAttribute,
  readSubGroupSizeAttribute,
  readVectorTypeHint,
} from "./attributes.ts";
import { type Context, type FunctionState, isInvalid, quoteType } from "./context.ts";
import { createVariableSymbol } from "./declarations.ts";
import {
  applyDerivations,
  collectAttributes,
  createPointerToQualified,
  createUnqualifiedType,
  resolveTypeName,
} from "./declarators.ts";
import { type QualifiedType, Scope } from "./scope.ts";
import { checkBody } from "./statements.ts";
import type { FunctionDefinition, FunctionSymbol, VariableSymbol } from "./typed-tree.ts";
import { type CType, isComplete, isSameType, isStructOrUnion, scalars } from "./types.ts";

export interface FunctionHeader {
  readonly symbol: FunctionSymbol;
  readonly name: ast.Name;
  readonly parameters: readonly VariableSymbol[];
  /** The state of `FP_CONTRACT` at the declaration. */
  readonly contractsFloats: boolean;
}

/** The declarator has a name, and its last derivation is a function. */
export function declareFunction(
  context: Context,
  base: QualifiedType,
  specifiers: ast.Specifiers,
  declarator: ast.Declarator,
): FunctionHeader | undefined {
  const { name, derivations } = declarator;
  const parameterList = derivations.at(-1);
  if (!name || parameterList?.kind !== "function") return undefined;
  if (parameterList.variadic && name.text !== "printf") {
    context.reportError(parameterList.span, "invalid prototype, variadic arguments are not allowed in OpenCL");
  }
  const attributes = collectAttributes(specifiers, declarator);
  const parameters = parameterList.parameters.map((parameter) => resolveParameter(context, parameter));
  const declared: FunctionSymbol = {
    kind: "function",
    name: name.text,
    span: name.span,
    returnType: resolveReturnType(
      context,
      applyDerivations(context, applyVectorAttribute(context, base, attributes), derivations.slice(0, -1)),
      name,
    ),
    returnsSizeType: base.isSizeType,
    parameterTypes: parameters.map(({ type }) => type),
    isKernel: specifiers.kernel,
    isOverloadable: context.isLibrary || hasAttribute(attributes, "overloadable"),
  };
  const symbol = mergeDeclaration(context, declared, name);
  context.recorder?.recordFunctionHeader(specifiers, declarator, symbol, parameters, parameterList.span);
  symbol.isKernel ||= specifiers.kernel;
  symbol.requiredGroupSize =
    readGroupSizeAttribute(context, attributes, "reqd_work_group_size") ?? symbol.requiredGroupSize;
  symbol.requiredSubGroupSize = readSubGroupSizeAttribute(context, attributes) ?? symbol.requiredSubGroupSize;
  symbol.groupSizeHint = readGroupSizeAttribute(context, attributes, "work_group_size_hint") ?? symbol.groupSizeHint;
  symbol.vectorTypeHint = readVectorTypeHint(context, attributes) ?? symbol.vectorTypeHint;
  if (specifiers.kernel) checkKernel(context, declared, specifiers, parameterList.parameters);
  return { symbol, name, parameters, contractsFloats: context.contractsFloats };
}

function resolveReturnType(context: Context, { type, space }: QualifiedType, { span }: ast.Name): CType {
  if (space && space !== "private") context.reportError(span, "return value cannot be qualified with address space");
  if (type.kind !== "array" && type.kind !== "image") return type;
  return context.reportError(span, `function cannot return type ${quoteType(type)}`).type;
}

function resolveParameter(context: Context, parameter: ast.Parameter): VariableSymbol {
  const name = parameter.declarator.name ?? { text: "", span: parameter.span };
  let qualified = resolveTypeName(context, parameter);
  const { type, space } = qualified;
  if (type.kind === "array")
    qualified = createUnqualifiedType(createPointerToQualified(context, { ...qualified, type: type.element }));
  else if (type.kind === "void") {
    qualified = createUnqualifiedType(
      context.reportError(name.span, `declaring function parameter of type ${quoteType(type)} is not allowed`).type,
    );
  } else if (space && space !== "private" && type.kind !== "image" && type.kind !== "error") {
    context.reportError(name.span, "parameter may not be qualified with an address space");
  }
  const outermost = parameter.declarator.derivations.at(-1);
  const isRestrict = (outermost?.kind === "function" ? undefined : (outermost ?? parameter.specifiers))?.qualifiers
    .restrict;
  return { ...createVariableSymbol(name, qualified, "private", "parameter"), isRestrict };
}

function areSameOrInvalid(a: CType, b: CType): boolean {
  return isSameType(a, b) || isInvalid({ type: a }) || isInvalid({ type: b });
}

/** Returns the symbol of a matching earlier declaration, or else `declared`. */
function mergeDeclaration(context: Context, declared: FunctionSymbol, name: ast.Name): FunctionSymbol {
  const { fileScope, scope } = context;
  const binding = fileScope.getOwnBinding(name.text) ?? { kind: "functions", overloads: [], span: name.span };
  if (binding.kind !== "functions") {
    context.reportRedefinition(name, binding.span, `redefinition of '${name.text}' as different kind of symbol`);
    return declared;
  }
  fileScope.bind(name.text, binding);
  scope.bind(name.text, binding);
  const hasSameParameters = ({ parameterTypes }: FunctionSymbol): boolean =>
    parameterTypes.length === declared.parameterTypes.length &&
    parameterTypes.every((type, index) => areSameOrInvalid(type, at(declared.parameterTypes, index)));
  const same = binding.overloads.find(hasSameParameters);
  if (same && areSameOrInvalid(same.returnType, declared.returnType)) return same;
  const conflict = same ?? binding.overloads.find((other) => !other.isOverloadable && !declared.isOverloadable);
  if (conflict) context.reportRedefinition(name, conflict.span, `conflicting types for '${name.text}'`);
  else binding.overloads.push(declared);
  return declared;
}

function checkKernel(
  context: Context,
  { name, span, returnType, parameterTypes }: FunctionSymbol,
  specifiers: ast.Specifiers,
  parameters: readonly ast.Parameter[],
): void {
  if (returnType.kind !== "void" && returnType.kind !== "error")
    context.reportError(span, "kernel must have void return type");
  if (specifiers.storage === "static") context.reportError(span, "kernel functions cannot be declared static");
  if (name === "main") context.reportError(span, "kernel cannot be called 'main'");
  for (const [index, parameter] of parameters.entries()) {
    const type = at(parameterTypes, index);
    const errorMessage = findKernelParameterError(context, type, parameter.specifiers.type);
    const { span } = parameter.declarator.name ?? parameter;
    if (errorMessage) context.reportError(span, errorMessage, { fix: createAddressSpaceFix(type, parameter) });
  }
}

/** A pointer parameter with no address space is nearly always meant to be `global`. */
function createAddressSpaceFix(type: CType, { specifiers, declarator }: ast.Parameter): Fix | undefined {
  const isUnqualified = type.kind === "pointer" && !specifiers.qualifiers.space && declarator.derivations.length === 1;
  if (!isUnqualified || (type.space !== "private" && type.space !== "generic")) return undefined;
  const { file, start, expansion } = specifiers.span;
  return { span: { file, start, end: start, expansion }, text: "global " };
}

function findKernelParameterError(context: Context, type: CType, spelling: ast.TypeSpecifier): string | undefined {
  if (type.kind === "pointer") {
    if (type.space === "private" || type.space === "generic") {
      return "pointer arguments to kernel functions must reside in 'global', 'constant', or 'local' address space";
    }
    const isForbidden = type.pointee.kind === "pointer" && context.language.version < 200;
    return isForbidden ? "kernel parameter cannot be declared as a pointer to a pointer" : undefined;
  }
  if (type.kind === "image" && type.name.includes("depth")) return "depth images are not supported";
  // The sizes of these types are unknown to the host.
  if (spelling.kind === "named" && /^(size|ptrdiff|u?intptr)_t$/.test(spelling.name)) {
    return `'${spelling.name}' cannot be used as the type of a kernel parameter`;
  }
  if (type === scalars.bool || type.kind === "event" || type.kind === "atomic") {
    return `${quoteType(type)} cannot be used as the type of a kernel parameter`;
  }
  return containsPointer(type, new Set()) ? `${type.kind} kernel parameters may not contain pointers` : undefined;
}

function containsPointer(type: CType, seen: Set<CType>): boolean {
  if (seen.has(type)) return false;
  seen.add(type);
  if (type.kind === "array") return containsPointer(type.element, seen);
  return isStructOrUnion(type)
    ? type.fields.some((field) => containsPointer(field.type, seen))
    : type.kind === "pointer";
}

export function defineFunction(context: Context, header: FunctionHeader, syntax: ast.Block): FunctionDefinition {
  const { symbol, name, parameters } = header;
  if (symbol.definition) context.reportRedefinition(name, symbol.span);
  symbol.span = name.span;
  context.recorder?.recordDeclaration(name, symbol, undefined);
  if (isStructOrUnion(symbol.returnType) && !symbol.returnType.isComplete) {
    context.reportError(name.span, `incomplete result type ${quoteType(symbol.returnType)} in function definition`);
  }
  const state: FunctionState = {
    symbol,
    outermostScope: new Scope(context.fileScope, syntax.span),
    localVariables: [],
    globalVariables: new Set(),
    callees: new Map(),
    calls: [],
    extent: { size: 0, depth: 0 },
    builtins: new Map(),
    printCalls: [],
    labels: new Map(),
    contractsFloats: header.contractsFloats,
    hasReturn: false,
    jumpCount: 0,
  };
  const outerContraction = context.contractsFloats;
  context.function = state;
  const body = context.runInScope(state.outermostScope, () => {
    for (const parameter of parameters) {
      const { type, span } = parameter;
      if (!isComplete(type)) context.reportError(span, `variable has incomplete type ${quoteType(type)}`);
      if (parameter.name) context.declare({ text: parameter.name, span }, parameter);
    }
    return checkBody(context, state, syntax);
  });
  context.function = undefined;
  context.contractsFloats = outerContraction;

  const labels = [...state.labels.values()];
  for (const { label, isDefined } of labels) {
    if (!isDefined) context.reportError(label.span, `use of undeclared label '${label.name}'`);
  }
  if (!state.hasReturn && symbol.returnType.kind !== "void" && symbol.returnType.kind !== "error") {
    context.reportWarning(name.span, "non-void function does not return a value");
  }
  const { localVariables, globalVariables, callees, calls, extent, builtins, printCalls, contractsFloats } = state;
  symbol.definition = {
    symbol,
    parameters,
    body,
    localVariables,
    globalVariables,
    callees,
    calls,
    extent,
    builtins,
    printCalls,
    labels: labels.map(({ label }) => label),
    contractsFloats,
  };
  return symbol.definition;
}
