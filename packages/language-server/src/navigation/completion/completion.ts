import type { Token } from "@ndrange/compiler/editor";
import { type CompletionItem, CompletionItemKind, type CompletionList } from "vscode-languageserver";
import { describeStandardType, describeSymbol } from "../describe/describe.ts";
import type { IndexedSource } from "../source/indexed-source.ts";
import { isMemberOperator, resolveSymbolByName } from "../source/lookup.ts";
import { getNamespaceAfter, getVisibleDeclarations } from "../source/scopes.ts";
import {
  findTokenIndexBefore,
  getDirectiveTokens,
  getRawTokens,
  hasPlainTextOperand,
  isInLiteralText,
} from "../source/text.ts";
import { getAccessedType, getMemberItems } from "./members.ts";
import { createDeclaredItems, createWordItems, getStandardItems, getStandardMacroItems } from "./names.ts";

const directives =
  "define undef include if ifdef ifndef elif elifdef elifndef else endif pragma error warning line".split(" ");
const attributes = [
  "reqd_work_group_size",
  "intel_reqd_sub_group_size",
  "work_group_size_hint",
  "vec_type_hint",
  "aligned",
  "packed",
  "overloadable",
  "opencl_unroll_hint",
];

/** The context before the cursor. */
interface CompletionSite {
  /** The typed prefix of the current word, which begins at `start`. */
  readonly prefix: string;
  readonly start: number;
  /** The index of the token before that word. */
  readonly index: number;
  readonly previous: Token | undefined;
}

function getCompletionSite({ file }: IndexedSource, offset: number): CompletionSite {
  const tokens = getRawTokens(file);
  const last = findTokenIndexBefore(file, offset);
  const word = tokens[last];
  const isTyping = word?.kind === "identifier" && offset <= word.end;
  const [start, index] = isTyping ? [word.start, last - 1] : [offset, last];
  return { prefix: file.text.slice(start, offset), start, index, previous: tokens[index] };
}

/** `trigger` is the character that triggered completion, if any. */
export function getCompletions(source: IndexedSource, offset: number, trigger?: string): CompletionList {
  const site = getCompletionSite(source, offset);
  const { previous, index, prefix } = site;
  if (isInLiteralText(source.file, offset)) return { isIncomplete: false, items: [] };
  if (isMemberOperator(previous?.text)) {
    const type = getAccessedType(source, index);
    return { isIncomplete: type?.kind === "vector", items: getMemberItems(type, prefix) };
  }
  const directive = getDirectiveWords(source, site);
  // A `>` comparison or a `#` stringification operator triggers no completion.
  if (trigger && directive?.length !== 1) return { isIncomplete: false, items: [] };
  return {
    isIncomplete: false,
    items: (directive && getDirectiveItems(source, site, directive)) ?? getCodeItems(source, site),
  };
}

/** The tokens of the directive that contains the site, starting at its `#`. */
function getDirectiveWords({ file }: IndexedSource, { previous, index, start }: CompletionSite): string[] | undefined {
  const gap = file.text.slice(previous?.end, start).replace(/\\[ \t]*\r?\n|\/\*.*?\*\//gs, "");
  return /[\r\n]/.test(gap) ? undefined : getDirectiveTokens(file, index)?.map(({ text }) => text);
}

/** Undefined where the directive holds ordinary code. */
function getDirectiveItems(
  source: IndexedSource,
  site: CompletionSite,
  [, name, ...operand]: readonly string[],
): CompletionItem[] | undefined {
  if (name === undefined) return createWordItems(directives);
  if (name === "define") return operand.length === 0 ? [] : undefined;
  if (hasPlainTextOperand(name)) return [];
  if (name === "pragma" && operand[0] !== "unroll") return getPragmaItems(source, operand.join(" "));
  const macros = [...getVisibleDeclarations(source, site.start, "ordinary").values()].filter(
    ({ symbolInfo }) => symbolInfo.kind === "macro",
  );
  const operators = name === "if" || name === "elif" ? createWordItems(["defined"]) : [];
  return deduplicateItems([...createDeclaredItems(macros), ...getStandardMacroItems(source), ...operators]);
}

function getPragmaItems({ settings }: IndexedSource, words: string): CompletionItem[] {
  if (words === "") return createWordItems(["unroll", "nounroll", "once", "OPENCL"]);
  if (words === "OPENCL") return createWordItems(["EXTENSION", "FP_CONTRACT"]);
  if (words === "OPENCL FP_CONTRACT") return createWordItems(["ON", "OFF", "DEFAULT"]);
  if (words === "OPENCL EXTENSION") return createWordItems(settings.target.extensions, CompletionItemKind.Module);
  return words.endsWith(":") ? createWordItems(["enable", "disable"]) : [];
}

function getCodeItems(source: IndexedSource, { previous, index, start }: CompletionSite): CompletionItem[] {
  const tokens = getRawTokens(source.file);
  if (previous?.text === "(" && tokens[index - 2]?.text === "__attribute__") return createWordItems(attributes);
  const namespace = getNamespaceAfter(previous?.text);
  const declarations = [...getVisibleDeclarations(source, start, namespace).values()];
  if (namespace === "ordinary")
    return deduplicateItems([...createDeclaredItems(declarations), ...getStandardItems(source)]);
  return createDeclaredItems(
    declarations.filter(({ symbolInfo }) => symbolInfo.kind !== "tag" || symbolInfo.tag.keyword === previous?.text),
  );
}

/** Keeps the first item for each label, so declared names shadow standard ones. */
function deduplicateItems(items: readonly CompletionItem[]): CompletionItem[] {
  const seen = new Set<string>();
  return items.filter(({ label }) => !seen.has(label) && seen.add(label));
}

/** Returns the Markdown documentation of the item `name` at `offset`. Computed lazily, for the selected item only. */
export function describeCompletion(source: IndexedSource, offset: number, name: string): string | undefined {
  const { previous, index, start } = getCompletionSite(source, offset);
  if (isMemberOperator(previous?.text)) {
    const type = getAccessedType(source, index);
    const field = source.references.find(
      (reference) =>
        reference.name === name && reference.symbolInfo.kind === "field" && reference.symbolInfo.struct === type,
    );
    return field && describeSymbol(source, field);
  }
  const symbolInfo = resolveSymbolByName(source, name, start, previous?.text);
  const span = source.file.createSpan(start, offset);
  return symbolInfo
    ? describeSymbol(source, { name, span, symbolInfo, role: "read" })
    : describeStandardType(source, name);
}
