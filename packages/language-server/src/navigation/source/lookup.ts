import { getOutermostSpan } from "@ndrange/compiler";
import { getBuiltinOverloads, type Inclusion, type Token } from "@ndrange/compiler/editor";
import type { IndexedSource } from "./indexed-source.ts";
import { getNamespaceAfter, getVisibleDeclarations } from "./scopes.ts";
import type { NavigationSymbol, SymbolReference } from "./symbol-references.ts";
import { findWordIndexAt, getDirectiveTokens, getRawTokens, hasPlainTextOperand } from "./text.ts";

export interface Word {
  readonly token: Token;
  /** Empty for a keyword, a standard type or an unknown name. */
  readonly references: readonly SymbolReference[];
}

export function findWordAt(source: IndexedSource, offset: number): Word | undefined {
  const { file } = source;
  const index = findWordIndexAt(file, offset) ?? -1;
  const token = getRawTokens(file)[index];
  if (!token) return undefined;
  const references = source.getReferencesAt(token.start);
  if (references.length > 0) return { token, references };

  const directive = getDirectiveTokens(file, index);
  const before = getRawTokens(file)[index - 1]?.text;
  if (directive?.length === 2 || hasPlainTextOperand(directive?.[1]?.text) || isMemberOperator(before))
    return undefined;
  const symbolInfo = resolveSymbolByName(source, token.text, token.start, before);
  return { token, references: symbolInfo ? [{ name: token.text, span: token, symbolInfo, role: "read" }] : [] };
}

export function isMemberOperator(text: string | undefined): boolean {
  return text === "." || text === "->";
}

/** Fallback for unchecked code: inactive lines, unused macros and statements that failed to parse. */
export function resolveSymbolByName(
  source: IndexedSource,
  text: string,
  start: number,
  before: string | undefined,
): NavigationSymbol | undefined {
  const namespace = getNamespaceAfter(before);
  const declared = getVisibleDeclarations(source, start, namespace).get(text);
  if (declared || namespace !== "ordinary") return declared?.symbolInfo;
  const macro = source.standardMacros.get(text);
  if (macro) return { kind: "macro", macro };
  return getBuiltinOverloads(text, source.index.language).length > 0
    ? { kind: "builtin", signature: undefined }
    : undefined;
}

export function findInclusionAt({ file, index }: IndexedSource, offset: number): Inclusion | undefined {
  return index.inclusions.find((inclusion) => {
    const span = getOutermostSpan(inclusion.span);
    return span.file === file && span.start <= offset && offset <= span.end;
  });
}
