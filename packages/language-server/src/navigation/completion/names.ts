import { getKeywords, listStandardFunctionNames, listStandardTypeNames } from "@ndrange/compiler/editor";
import { type CompletionItem, CompletionItemKind as Kind } from "vscode-languageserver";
import { summarizeDeclaration, summarizeMacro } from "../describe/declarations.ts";
import type { IndexedSource } from "../source/indexed-source.ts";
import type { SymbolReference } from "../source/symbol-references.ts";

/** Sort ranks: among equal matches, names from inner scopes come first. */
const ranks = { local: 0, file: 1, standard: 2, rare: 3 } as const;

function createItem(label: string, kind: Kind, rank: keyof typeof ranks, detail?: string): CompletionItem {
  return { label, kind, detail, sortText: ranks[rank] + label };
}

export function createWordItems(words: readonly string[], kind: Kind = Kind.Keyword): CompletionItem[] {
  return words.map((word) => createItem(word, kind, word.startsWith("_") ? "rare" : "standard"));
}

function getItemKind({ symbolInfo }: SymbolReference): Kind {
  switch (symbolInfo.kind) {
    case "variable":
      return symbolInfo.space === "constant" ? Kind.Constant : Kind.Variable;
    case "function":
      return Kind.Function;
    case "typedef":
      return Kind.Struct;
    case "tag":
      return symbolInfo.tag.keyword === "enum" ? Kind.Enum : Kind.Struct;
    case "enumerator":
      return Kind.EnumMember;
    case "label":
      return Kind.Reference;
    default:
      return Kind.Constant;
  }
}

export function createDeclaredItems(declarations: Iterable<SymbolReference>): CompletionItem[] {
  return [...declarations].map((declaration) =>
    createItem(
      declaration.name,
      getItemKind(declaration),
      declaration.scope ? "local" : "file",
      summarizeDeclaration(declaration),
    ),
  );
}

export function getStandardMacroItems({ standardMacros }: IndexedSource): CompletionItem[] {
  return [...standardMacros].map(([name, macro]) =>
    createItem(
      name,
      Kind.Constant,
      name.startsWith("_") ? "rare" : "standard",
      macro === "computed" ? undefined : summarizeMacro(macro),
    ),
  );
}

const standardItemCache = new Map<string, readonly CompletionItem[]>();

/** Keywords, types, built-ins and predefined macros. They depend on the target and the options alone. */
export function getStandardItems(source: IndexedSource): readonly CompletionItem[] {
  const { language } = source.index;
  const key = JSON.stringify([language, source.settings.target]);
  let items = standardItemCache.get(key);
  if (!items) {
    const types = listStandardTypeNames(language);
    const isVariant = (name: string): boolean => /^_|^convert_.*_|_rt[ezpn]$/.test(name);
    const isOffered = (word: string): boolean =>
      !types.includes(word) && !word.startsWith("__asm") && (word !== "double" || language.hasDouble);
    items = [
      ...createWordItems([...getKeywords().keys(), "true", "false"].filter(isOffered)),
      ...createWordItems(types, Kind.Struct),
      ...listStandardFunctionNames(language).map((name) =>
        createItem(name, Kind.Function, isVariant(name) ? "rare" : "standard"),
      ),
      ...getStandardMacroItems(source),
    ];
    standardItemCache.set(key, items);
  }
  return items;
}
