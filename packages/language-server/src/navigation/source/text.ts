/** A file's tokens as they are written: directives and inactive lines included, and no macro expanded. */

import { type SourceFile, type Span, tokenize } from "@ndrange/compiler";
import { countUpTo, LINE_START, type Token } from "@ndrange/compiler/editor";

const tokenCache = new WeakMap<SourceFile, Token[]>();

export function getRawTokens(file: SourceFile): readonly Token[] {
  // An unterminated comment is a comment here, not an invalid token.
  return tokenCache.getOrInsertComputed(file, () => tokenize(file).filter(({ text }) => text !== "/*"));
}

/** The index of the last token that starts before `offset`, or -1. */
export function findTokenIndexBefore(file: SourceFile, offset: number): number {
  return countUpTo(getRawTokens(file), offset - 1, ({ start }) => start) - 1;
}

export function getTokensInSpan({ file, start, end }: Span): Token[] {
  return getRawTokens(file).slice(findTokenIndexBefore(file, start) + 1, findTokenIndexBefore(file, end) + 1);
}

/** The token index of the identifier that contains or is adjacent to `offset`. */
export function findWordIndexAt(file: SourceFile, offset: number): number | undefined {
  const before = findTokenIndexBefore(file, offset);
  return [before + 1, before].find((index) => {
    const token = getRawTokens(file)[index];
    return token?.kind === "identifier" && token.start <= offset && offset <= token.end;
  });
}

export function startsLine(token: Token | undefined): boolean {
  return token === undefined || (token.flags & LINE_START) !== 0;
}

/** The tokens of a directive up to the one at `index`, from the `#` on. Undefined outside directives. */
export function getDirectiveTokens(file: SourceFile, index: number): Token[] | undefined {
  const tokens = getRawTokens(file);
  let first = index;
  while (!startsLine(tokens[first])) first--;
  return tokens[first]?.text === "#" ? tokens.slice(first, index + 1) : undefined;
}

/** True if the operand of `directive` is not C code, so its words are not identifiers. */
export function hasPlainTextOperand(directive: string | undefined): boolean {
  return directive !== undefined && /^(include|include_next|error|warning)$/.test(directive);
}

export interface Comment {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The comments between the token at `index` and the one before it. */
export function getCommentsBefore(file: SourceFile, index: number): Comment[] {
  const tokens = getRawTokens(file);
  const from = tokens[index - 1]?.end ?? 0;
  const gap = file.text.slice(from, tokens[index]?.start);
  return [...gap.matchAll(/\/\/(?:\\[ \t]*\r?\n|[^\r\n])*|\/\*.*?(?:\*\/|$)/gs)].map(({ 0: text, index: start }) => ({
    text,
    start: from + start,
    end: from + start + text.length,
  }));
}

/** True if `offset` is in a comment, a string or a number. */
export function isInLiteralText(file: SourceFile, offset: number): boolean {
  const index = findTokenIndexBefore(file, offset);
  const token = getRawTokens(file)[index];
  if (token && offset <= token.end) {
    if (token.kind === "string" || token.kind === "character") return offset < token.end;
    return token.kind === "number" || token.kind === "invalid";
  }
  const isClosed = ({ text }: Comment): boolean => text.startsWith("/*") && text.length > 3 && text.endsWith("*/");
  return getCommentsBefore(file, index + 1).some(
    (comment) => comment.start < offset && offset < comment.end + (isClosed(comment) ? 0 : 1),
  );
}

export function getSpanText({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}
