/** Joins the sources of a program: resolves each one's undefined functions and variables to another's definitions. */
import { at } from "../arrays.ts";
import type { TranslationUnit } from "../parser/ast.ts";
import type { Diagnostics } from "../source/diagnostics.ts";
import type { Span } from "../source/source-file.ts";
import { hasAttribute } from "./attributes.ts";
import { checkCallGraph } from "./call-graph.ts";
import { areCompatibleAcrossSources } from "./compatible-types.ts";
import { collectAttributes } from "./declarators.ts";
import type { FunctionSymbol, TypedUnit, VariableSymbol } from "./typed-tree.ts";
import { type CType, formatTypeName } from "./types.ts";

/**
 * Several sources may define an `inline` or `weak` name, and an `external` definition takes precedence. A source uses
 * its own `inline` definition regardless.
 */
type Linkage = "external" | "internal" | "inline" | "weak";

export interface UnlinkedUnit extends Omit<TypedUnit, "kernels"> {
  /** The first use of each `extern` variable that had no definition yet. */
  readonly externalUses: ReadonlyMap<VariableSymbol, Span>;
  /** Of the file-scope names that are not `external`. */
  readonly linkages: ReadonlyMap<string, Linkage>;
}

type LinkedSymbol = FunctionSymbol | VariableSymbol;

interface Definition {
  readonly symbol: LinkedSymbol;
  readonly linkage: Linkage;
}

export function collectLinkages({ declarations }: TranslationUnit): Map<string, Linkage> {
  const linkages = new Map<string, Linkage>();
  for (const node of declarations) {
    if (node.kind !== "declaration" && node.kind !== "function") continue;
    const { specifiers } = node;
    for (const { declarator } of node.kind === "function" ? [node] : node.declarators) {
      const name = declarator.name?.text;
      if (!name || linkages.get(name) === "internal") continue;
      if (specifiers.storage === "static") linkages.set(name, "internal");
      else if (hasAttribute(collectAttributes(specifiers, declarator), "weak")) linkages.set(name, "weak");
      else if (specifiers.inline) linkages.set(name, "inline");
    }
  }
  return linkages;
}

export function linkUnits(units: readonly UnlinkedUnit[], diagnostics: Diagnostics): TypedUnit {
  if (units.length > 1) resolveSymbols(units, diagnostics);
  const functions = units.flatMap((unit) => unit.functions);
  const linked = {
    functions,
    kernels: functions.filter(({ symbol }) => symbol.isKernel),
    variables: units.flatMap((unit) => unit.variables),
    globalVariables: units.flatMap((unit) => unit.globalVariables),
    onePastEndElements: new Set(units.flatMap((unit) => [...unit.onePastEndElements])),
    // Where sources disagree on a type's name, the first has it.
    types: new Map(units.toReversed().flatMap((unit) => [...unit.types])),
  };
  for (const [variable, span] of units.flatMap((unit) => [...unit.externalUses])) {
    if (!isDefined(variable) && variable.type.kind !== "error")
      diagnostics.error(span, `variable '${variable.name}' is used but never defined`);
  }
  diagnostics.runUntilFatal(() => checkCallGraph(diagnostics, linked));
  return linked;
}

function isDefined(symbol: LinkedSymbol): boolean {
  return (
    symbol.definition !== undefined || (symbol.kind === "variable" && (symbol.data ?? symbol.initialData) !== undefined)
  );
}

/** Overloadable functions are distinguished by their parameter types, as by a mangled name. */
export function getLinkName(symbol: LinkedSymbol): string {
  const isMangled = symbol.kind === "function" && symbol.isOverloadable;
  return isMangled ? `${symbol.name}(${symbol.parameterTypes.map(formatTypeName).join()})` : symbol.name;
}

/** The symbols that `unit` defines or uses, other than its `static` ones. */
function listSharedSymbols({ functions, variables, linkages }: UnlinkedUnit): Definition[] {
  const symbols = new Set([...variables, ...functions.flatMap(({ symbol, callees }) => [symbol, ...callees.keys()])]);
  return [...symbols]
    .map((symbol): Definition => {
      // Kernels share one namespace, so even an `inline` one may be defined only once.
      const linkage = symbol.kind === "function" && symbol.isKernel ? undefined : linkages.get(symbol.name);
      return { symbol, linkage: linkage ?? "external" };
    })
    .filter(({ linkage }) => linkage !== "internal");
}

function resolveSymbols(units: readonly UnlinkedUnit[], diagnostics: Diagnostics): void {
  const shared = units.flatMap(listSharedSymbols);
  const definitions = new Map<string, Definition>();
  for (const entry of shared.filter(({ symbol }) => isDefined(symbol))) {
    const { symbol, linkage } = entry;
    const previous = definitions.getOrInsert(getLinkName(symbol), entry);
    if (previous === entry || linkage !== "external") continue;
    if (previous.linkage !== "external") definitions.set(getLinkName(symbol), entry);
    else {
      const notes = [{ message: "previous definition is here", span: previous.symbol.span }];
      const advice = "declare it 'static' if each source needs its own";
      diagnostics.error(symbol.span, `'${symbol.name}' is defined in two sources; ${advice}`, { notes });
    }
  }
  for (const { symbol, linkage } of shared) {
    const target = definitions.get(getLinkName(symbol))?.symbol;
    if (!target || target === symbol || (isDefined(symbol) && linkage !== "weak")) continue;
    if (!areDeclarationsCompatible(symbol, target)) {
      const notes = [{ message: "the definition is here", span: target.span }];
      diagnostics.error(symbol.span, `conflicting types for '${symbol.name}' in two sources`, { notes });
    }
    if (symbol.kind === "function" && target.kind === "function") symbol.definition = target.definition;
    else if (symbol.kind === "variable" && target.kind === "variable") {
      symbol.definition = target;
      target.addressTaken ||= symbol.addressTaken;
    }
  }
}

function areDeclarationsCompatible(a: LinkedSymbol, b: LinkedSymbol): boolean {
  const listTypes = (symbol: LinkedSymbol): CType[] =>
    symbol.kind === "function" ? [symbol.returnType, ...symbol.parameterTypes] : [symbol.type];
  const describeKind = (symbol: LinkedSymbol): string =>
    symbol.kind === "function" ? symbol.kind : `${symbol.space} ${symbol.space === "global" && symbol.isConst}`;
  const [left, right] = [listTypes(a), listTypes(b)];
  return (
    describeKind(a) === describeKind(b) &&
    left.length === right.length &&
    left.every((type, index) => areCompatibleAcrossSources(type, at(right, index)))
  );
}
