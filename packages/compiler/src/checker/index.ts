/** Type checking: converts the syntax tree to the typed tree, which typed-tree.ts describes. */
import type { Language } from "../language.ts";
import type * as ast from "../parser/ast.ts";
import { type CheckOptions, Context } from "./context.ts";
import { applyPragma, checkDeclaration, checkStaticAssert } from "./declarations.ts";
import { resolveSpecifiers } from "./declarators.ts";
import { declareFunction, defineFunction, type FunctionHeader } from "./functions.ts";
import { collectLinkages, type UnlinkedUnit } from "./linker.ts";
import type { FunctionDefinition, FunctionSymbol } from "./typed-tree.ts";

type BodyHandler = (header: FunctionHeader, body: ast.Block) => void;

function checkFileScope(context: Context, unit: ast.TranslationUnit, onBody: BodyHandler): void {
  for (const node of unit.declarations) {
    if (node.kind === "declaration") checkDeclaration(context, node);
    else if (node.kind === "pragma") applyPragma(context, node);
    else if (node.kind === "static-assert") checkStaticAssert(context, node);
    else {
      const { specifiers, declarator, body } = node;
      const header = declareFunction(context, resolveSpecifiers(context, specifiers), specifiers, declarator);
      if (header) onBody(header, body);
    }
  }
}

export function checkTranslationUnit(unit: ast.TranslationUnit, options: CheckOptions): UnlinkedUnit {
  const context = new Context(options);
  for (const node of unit.declarations) {
    if (node.kind === "function" && node.declarator.name) context.definedNames.add(node.declarator.name.text);
  }
  const functions: FunctionDefinition[] = [];
  options.diagnostics.runUntilFatal(() =>
    checkFileScope(context, unit, (header, body) => functions.push(defineFunction(context, header, body))),
  );
  const { variables, globalVariables, onePastEndElements, externalUses } = context;
  return {
    functions,
    variables,
    globalVariables,
    externalUses,
    linkages: collectLinkages(unit),
    onePastEndElements,
    types: context.fileScope.getOwnTypes(),
  };
}

export interface LibraryOptions extends Omit<CheckOptions, "language"> {
  readonly declareMissing: (name: string) => void;
}

export interface LibraryChecker {
  declare(unit: ast.TranslationUnit): void;
  getOverloads(name: string): readonly FunctionSymbol[];
  define(symbol: FunctionSymbol): FunctionDefinition | undefined;
}

const libraryLanguage: Language = {
  version: 300,
  hasDouble: true,
  hasDoubleLiterals: true,
  hasGenericSpace: true,
  hasUnsafeMath: false,
  hasRelaxedMath: false,
  hasCorrectlyRoundedDivideSqrt: false,
};

export function createLibraryChecker({ target, diagnostics, declareMissing }: LibraryOptions): LibraryChecker {
  const context = new Context({ target, diagnostics, language: libraryLanguage }, declareMissing);
  const bodies = new Map<FunctionSymbol, Parameters<BodyHandler>>();
  return {
    declare(unit): void {
      // `declareMissing` calls this from within a body.
      const interrupted = context.function;
      context.function = undefined;
      context.runInScope(context.fileScope, () =>
        checkFileScope(context, unit, (header, body) => bodies.set(header.symbol, [header, body])),
      );
      context.function = interrupted;
    },
    getOverloads(name): readonly FunctionSymbol[] {
      const binding = context.fileScope.getOwnBinding(name);
      return binding?.kind === "functions" ? binding.overloads : [];
    },
    define(symbol): FunctionDefinition | undefined {
      const pending = bodies.get(symbol);
      bodies.delete(symbol);
      return pending ? defineFunction(context, ...pending) : symbol.definition;
    },
  };
}
