/**
 * Error recovery for a missing `}`. Indentation only selects what to report in a source whose braces do not balance.
 */
import { at } from "../arrays.ts";
import type { Token } from "../preprocessor/token.ts";
import { getOutermostSpan, type Span } from "../source/source-file.ts";

const TAB_WIDTH = 8;

export interface UnclosedBrace {
  readonly opener: Token;
  /** The token before which the `}` is missing. */
  readonly next: Token;
}

/** The indices of the `{` tokens that no `}` matches. */
export function findUnmatchedBraces(tokens: readonly Token[]): Set<number> {
  const openIndices: number[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const { text } = tokens[index] as Token;
    if (text === "{") openIndices.push(index);
    else if (text === "}") openIndices.pop();
  }
  return new Set(openIndices);
}

/**
 * Finds the `{` in `tokens[start..end)` that lacks its `}`: the first whose matching `}` is indented less than its
 * statement, else the innermost that is still open at `end`.
 */
export function findUnclosedBrace(tokens: readonly Token[], start: number, end: number): UnclosedBrace {
  const openBraces: { readonly opener: Token; readonly indentation: number }[] = [];
  const openParentheses: Token[] = [];
  let headerStart: Token | undefined;
  for (const token of tokens.slice(start, end)) {
    if (token.text === "(") openParentheses.push(token);
    else if (token.text === "{") openBraces.push({ opener: token, indentation: getIndentation(headerStart ?? token) });
    else if (token.text === "}") {
      const brace = openBraces.pop();
      if (brace && getIndentation(token) < brace.indentation) return { opener: brace.opener, next: token };
    }
    // A condition may span lines, so the block after it has the indentation of the line of its `(`.
    headerStart = token.text === ")" ? openParentheses.pop() : undefined;
  }
  return { opener: openBraces.at(-1)?.opener ?? at(tokens, start), next: at(tokens, end) };
}

/** The width of the leading whitespace on the line of `span`. */
export function getIndentation(span: Span): number {
  const { file, start } = getOutermostSpan(span);
  let width = 0;
  for (let offset = start - file.getPosition(start).column + 1; ; offset++) {
    if (file.text[offset] === " ") width++;
    else if (file.text[offset] === "\t") width += TAB_WIDTH - (width % TAB_WIDTH);
    else return width;
  }
}
