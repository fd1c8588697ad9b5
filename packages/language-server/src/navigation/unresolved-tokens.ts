/** Finds the tokens that a rename cannot classify: those in inactive branches, unused macros and invalid statements. */
import { getOutermostSpan, type Span } from "@ndrange/compiler";
import type { Token } from "@ndrange/compiler/editor";
import type { IndexedSource } from "./source/indexed-source.ts";
import { isMemberOperator } from "./source/lookup.ts";
import { getMacroExtent, type NavigationSymbol } from "./source/symbol-references.ts";
import { getDirectiveTokens, getRawTokens, hasPlainTextOperand } from "./source/text.ts";

/** The spans of the occurrences of `text` that the compiler resolved. */
export function findResolvedSpans({ references }: IndexedSource, text: string): Span[] {
  return references.map(({ span }) => span).filter(({ file, start }) => file.text.startsWith(text, start));
}

/** The unresolved tokens equal to `text` that could refer to a symbol of `kind` that is visible in `scope`. */
export function findUnresolvedTokens(
  source: IndexedSource,
  text: string,
  kind: NavigationSymbol["kind"],
  scope: Span | undefined,
): Token[] {
  const { files, inactive, macros } = source.index.preprocessed;
  const scopeSpan = scope && getOutermostSpan(scope);
  const resolved = new Set(findResolvedSpans(source, text).map(({ file, start }) => `${start} ${file.name}`));
  const parameterScopes = macros.filter(({ parameters }) => parameters?.includes(text)).map(getMacroExtent);
  // A macro defined outside the scope may be used in an inactive branch inside it.
  const mayExpandInScope =
    kind !== "macro-parameter" &&
    inactive.some(({ file, start, end }) => file === scopeSpan?.file && end > scopeSpan.start && start < scopeSpan.end);

  const isUnresolved = (token: Token, position: number, tokens: readonly Token[]): boolean => {
    if (token.text !== text || resolved.has(`${token.start} ${token.file.name}`)) return false;
    if (parameterScopes.some((span) => containsToken(span, token))) return false;
    if (isMemberOperator(tokens[position - 1]?.text) && kind !== "field" && kind !== "macro") return false;
    const directive = getDirectiveTokens(token.file, position);
    if (directive?.length === 2 || hasPlainTextOperand(directive?.[1]?.text)) return false;
    return !scopeSpan || containsToken(scopeSpan, token) || (directive?.[1]?.text === "define" && mayExpandInScope);
  };
  const distinctFiles = new Map(files.map((file) => [file.name, file])).values();
  return [...distinctFiles].flatMap((file) =>
    file.text.includes(text) ? getRawTokens(file).filter(isUnresolved) : [],
  );
}

function containsToken({ file, start, end }: Span, token: Token): boolean {
  return file.name === token.file.name && start <= token.start && token.end <= end;
}
