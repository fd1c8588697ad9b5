/** Declarations of variables and typedefs, and the address space rules for variables. */

import type { AddressSpace } from "../ir/nodes.ts";
import type * as ast from "../parser/ast.ts";
import { warnAboutIgnoredAttributes } from "./attributes.ts";
import { deduceType } from "./auto-type.ts";
import { evaluateLanes } from "./constants.ts";
import { type Context, quoteType } from "./context.ts";
import { convertImplicitly } from "./conversions.ts";
import { collectAttributes, resolveDeclarator, resolveSpecifiers } from "./declarators.ts";
import { checkInteger } from "./expressions.ts";
import { declareFunction } from "./functions.ts";
import { checkInitializer } from "./initializers.ts";
import type { QualifiedType } from "./scope.ts";
import { trackInitializer } from "./size-wrap.ts";
import { evaluateStaticData } from "./static-data.ts";
import { unnamedTag } from "./tags.ts";
import type { Expression, Initializer, Statement, VariableSymbol } from "./typed-tree.ts";
import { errorType, isComplete, isSameType, isStructOrUnion } from "./types.ts";

/** Returns a `declare` statement for each private variable. */
export function checkDeclaration(context: Context, declaration: ast.Declaration): Statement[] {
  const { specifiers, declarators } = declaration;
  const deduction = deduceType(context, declaration);
  const base = deduction?.base ?? resolveSpecifiers(context, specifiers, declarators.length === 0);
  const statements: Statement[] = [];
  if (declarators.length === 0) warnAboutIgnoredAttributes(context, specifiers.attributes, ["packed", "aligned"]);
  for (const { declarator, initializer } of declarators) {
    const { name } = declarator;
    if (!name) continue;
    const isFunction = declarator.derivations.at(-1)?.kind === "function";
    if (initializer && (isFunction || specifiers.storage === "typedef")) {
      context.reportError(initializer.span, "illegal initializer (only variables can be initialized)");
    }
    if (isFunction && specifiers.storage !== "typedef") {
      declareFunction(context, base, specifiers, declarator);
      continue;
    }
    if (isFunction) context.diagnostics.reportFatal(name.span, "a typedef of a function type is not supported");
    if (specifiers.kernel) context.reportError(name.span, "'kernel' can only appear on functions");
    warnAboutIgnoredAttributes(context, collectAttributes(specifiers, declarator), ["packed"]);
    const qualified = resolveDeclarator(context, base, specifiers, declarator);
    if (specifiers.storage === "typedef") declareTypedef(context, name, qualified);
    else {
      const { storage } = specifiers;
      const statement = declareVariable(context, { name, qualified, storage, initializer, value: deduction?.value });
      if (statement) statements.push(statement);
    }
  }
  return statements;
}

export function checkStaticAssert(context: Context, { condition, message, span }: ast.StaticAssert): void {
  if (checkInteger(context, condition) !== 0n) return;
  context.reportError(span, message === undefined ? "static assertion failed" : `static assertion failed: ${message}`);
}

export function applyPragma(context: Context, pragma: ast.Pragma): void {
  if (pragma.pragma === "fp-contract") {
    context.contractsFloats = pragma.state !== "off";
    if (context.function && !context.contractsFloats) context.function.contractsFloats = false;
  } else if (pragma.enable && pragma.name !== "all" && !hasExtension(context, pragma.name)) {
    context.reportWarning(pragma.span, `unsupported OpenCL extension '${pragma.name}' - ignoring`);
  }
}

function hasExtension({ target, language }: Context, name: string): boolean {
  return name === "cl_khr_fp64" ? language.hasDouble : target.extensions.includes(name);
}

function declareTypedef(context: Context, name: ast.Name, qualified: QualifiedType): void {
  const { type } = qualified;
  if (isStructOrUnion(type) && type.name.endsWith(unnamedTag)) type.name = name.text;
  const previous = context.scope.getOwnBinding(name.text);
  if (previous?.kind === "typedef")
    context.recorder?.recordDeclaration(name, previous, context.scope.span, "declaration");
  if (previous?.kind !== "typedef") context.declare(name, { kind: "typedef", qualified, span: name.span });
  else if (!isSameType(previous.qualified.type, type) && type !== errorType) {
    const types = `${quoteType(type)} vs ${quoteType(previous.qualified.type)}`;
    context.reportRedefinition(name, previous.span, `typedef redefinition with different types (${types})`);
  }
}

interface VariableDeclaration {
  readonly name: ast.Name;
  readonly qualified: QualifiedType;
  readonly storage: ast.StorageClass | undefined;
  readonly initializer: ast.Initializer | undefined;
  /** `initializer`, if it has already been checked. */
  readonly value: Expression | undefined;
}

export function createVariableSymbol(
  { text, span }: ast.Name,
  { type, isConst, isVolatile, minimumAlign, typedefAlignment, isSizeType }: QualifiedType,
  space: AddressSpace,
  storage: VariableSymbol["storage"],
): VariableSymbol {
  return {
    kind: "variable",
    name: text,
    span,
    type,
    space,
    isConst,
    isVolatile,
    minimumAlign,
    typedefAlignment,
    isSizeType,
    storage,
    addressTaken: false,
    data: undefined,
    knownValue: undefined,
  };
}

function declareVariable(context: Context, variable: VariableDeclaration): Statement | undefined {
  const { name, qualified, initializer } = variable;
  const space = chooseSpace(context, variable);
  const errorMessage = findVariableTypeError(variable);
  const usable = errorMessage ? { ...qualified, type: context.reportError(name.span, errorMessage).type } : qualified;
  const isStatic = space === "constant" || space === "global";
  const newSymbol = createVariableSymbol(name, usable, space, isStatic ? "static" : "automatic");
  if (isStatic) {
    declareStatic(context, newSymbol, variable);
    return undefined;
  }
  context.debugInfo?.recordScope(name.span, context);
  context.declare(name, newSymbol);
  if (space === "private") {
    return {
      kind: "declare",
      symbol: newSymbol,
      initializer: initializer && initializeVariable(context, newSymbol, initializer, variable.value),
      span: name.span,
    };
  }
  if (initializer) context.reportError(name.span, "'local' variable cannot have an initializer");
  context.function?.localVariables.push(newSymbol);
  return undefined;
}

function findVariableTypeError({ qualified: { type }, storage, initializer }: VariableDeclaration): string | undefined {
  if (type.kind === "image") return `type ${quoteType(type)} can only be used as a function parameter`;
  if (isComplete(type)) return undefined;
  if (type.kind !== "array") return `variable has incomplete type ${quoteType(type)}`;
  if (initializer || storage === "extern") return undefined;
  return "definition of variable with array type needs an explicit size or an initializer";
}

/** For a variable with static storage duration that is not declared `constant`. */
function chooseStaticSpace(context: Context, { name, qualified, storage }: VariableDeclaration): AddressSpace {
  const { space, type, isConst } = qualified;
  const hasGlobalVariables = context.language.version >= 200 && !context.isLibrary;
  const mayBeGlobal = (space === undefined || space === "global") && type.kind !== "event";
  if (type.kind === "sampler" || type === errorType) return "constant";
  if (mayBeGlobal && hasGlobalVariables) return "global";
  // Before OpenCL C 2.0, a read-only variable is treated as `constant`, as several vendors' compilers do.
  if (mayBeGlobal && isConst) return "constant";
  const subject = context.function ? `${storage} local variable` : "program scope variable";
  if (type.kind === "event") context.reportError(name.span, `${subject} cannot have type ${quoteType(type)}`);
  else if (hasGlobalVariables)
    context.reportError(name.span, `${subject} must reside in global or constant address space`);
  else {
    const notes = mayBeGlobal ? [{ message: "a writable one requires -cl-std=CL2.0 or -cl-std=CL3.0" }] : [];
    context.reportError(name.span, `${subject} must reside in constant address space`, { notes });
  }
  return "private";
}

function chooseSpace(context: Context, variable: VariableDeclaration): AddressSpace {
  const { name, qualified, storage } = variable;
  const { space } = qualified;
  const state = context.function;
  if (space === "constant") return space;
  if (!state || storage === "static" || storage === "extern") return chooseStaticSpace(context, variable);
  if (space === "global" || space === "generic") {
    context.reportError(name.span, `function scope variable cannot be declared in ${space} address space`);
  }
  if (space !== "local") return "private";
  if (!state.symbol.isKernel) {
    context.reportError(name.span, "non-kernel function variable cannot be declared in local address space");
  } else if (context.scope !== state.outermostScope) {
    // The standard forbids this, but older drivers accepted it and published kernels rely on that.
    const rule = "should be declared in the outermost scope of a kernel function";
    context.reportWarning(name.span, `variables in the local address space ${rule}`);
  }
  return space;
}

function initializeVariable(
  context: Context,
  symbol: VariableSymbol,
  node: ast.Initializer,
  checked: Expression | undefined,
): Initializer {
  const value = checked && convertImplicitly(context, checked, symbol.type, "initializing");
  const { type, initializer } = value
    ? { type: symbol.type, initializer: { kind: "value", value } as const }
    : checkInitializer(context, symbol.type, node, symbol.storage === "static");
  symbol.type = type;
  if (initializer.kind === "value") trackInitializer(symbol, initializer.value);
  const isFixed = (symbol.isConst || symbol.space === "constant" || type.kind === "sampler") && !symbol.isVolatile;
  if (isFixed && initializer.kind === "value") {
    // A JavaScript number does not preserve a NaN's payload, so `as_float(0x7fc00001)` stays an expression.
    const lanes = evaluateLanes(initializer.value);
    if (!lanes?.some(Number.isNaN)) symbol.knownValue = lanes;
  }
  return initializer;
}

function declareStatic(
  context: Context,
  newSymbol: VariableSymbol,
  { name, storage, initializer, value }: VariableDeclaration,
): void {
  const declaringScope = storage === "extern" ? context.fileScope : context.scope;
  const previous = declaringScope.getOwnBinding(name.text);
  const isRedeclaration =
    previous?.kind === "variable" && previous.storage === "static" && !(hasInitializer(previous) && initializer);
  const symbol = isRedeclaration ? previous : newSymbol;
  if (isRedeclaration) mergeTypes(context, symbol, newSymbol, name);
  else {
    context.runInScope(declaringScope, () => context.declare(name, symbol));
    if (declaringScope === context.fileScope) context.variables.push(symbol);
    if (symbol.space === "global") context.globalVariables.push(symbol);
  }
  if (declaringScope !== context.scope) context.declare(name, symbol);
  context.recorder?.recordDeclaration(name, symbol, context.scope.span, initializer ? "definition" : "declaration");

  if (initializer) {
    const checked = initializeVariable(context, symbol, initializer, value);
    const data = evaluateStaticData(context, symbol.type, checked);
    if (symbol.space === "constant" || symbol.isConst) symbol.data = data;
    else symbol.initialData = data;
  } else if (
    storage !== "extern" &&
    !hasInitializer(symbol) &&
    symbol.space === newSymbol.space &&
    symbol.type !== errorType
  ) {
    if (symbol.space === "global") symbol.initialData = "zeros";
    else symbol.type = context.reportError(name.span, "variable in constant address space must be initialized").type;
  }
}

function hasInitializer({ data, initialData }: VariableSymbol): boolean {
  return typeof (data ?? initialData) === "object";
}

function mergeTypes(context: Context, symbol: VariableSymbol, redeclared: VariableSymbol, name: ast.Name): void {
  const { type, space, isConst } = redeclared;
  const hasSameQualifiers = space === symbol.space && (space === "constant" || isConst === symbol.isConst);
  const previousType = symbol.type;
  const completesArray =
    previousType.kind === "array" &&
    type.kind === "array" &&
    isSameType(previousType.element, type.element) &&
    (previousType.length === undefined || type.length === undefined);
  if (completesArray && isComplete(type)) symbol.type = type;
  if (!hasSameQualifiers || (!completesArray && !isSameType(previousType, type))) {
    context.reportRedefinition(name, symbol.span, `redefinition of '${name.text}' with a different type`);
  }
}
