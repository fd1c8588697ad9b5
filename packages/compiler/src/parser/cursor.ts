import { at } from "../arrays.ts";
import { LIMITS } from "../limits.ts";
import { createTokenAt, isPragma, type PragmaToken, type Token } from "../preprocessor/token.ts";
import { type DiagnosticDetails, type Diagnostics, FatalError } from "../source/diagnostics.ts";
import {
  countUpTo,
  getEndSpan,
  getOutermostSpan,
  getSpanLocation,
  joinSpans,
  type Span,
} from "../source/source-file.ts";
import type { Expression, Name } from "./ast.ts";
import { getKeywords, type Keyword } from "./keywords.ts";
import { PackStack } from "./pack-stack.ts";
import type { Scopes } from "./scopes.ts";
import { findUnclosedBrace, findUnmatchedBraces, getIndentation } from "./unclosed-braces.ts";
import { findUnsupportedSyntax } from "./unsupported-syntax.ts";

/** Unwinds, after an error has been reported, to a rule that can resume. */
export class ParseError extends Error {}

const OPENERS = { ")": "(", "]": "[", "}": "{" } as const;

/** The parser's position in the tokens, and the state that all rules share. */
export class Cursor {
  readonly scopes: Scopes;
  readonly diagnostics: Diagnostics;
  token: Token;
  previous: Token;
  index = 0;
  depth = 0;
  /** The index of the consumed `{` that has no `}`, in the current file-scope declaration. */
  unmatchedBraceIndex: number | undefined;
  readonly #unmatchedBraces: ReadonlySet<number>;
  readonly #tokens: Token[] = [];
  readonly #keywords = getKeywords();
  /** Pragmas may appear between any two tokens, so they are queued until the next statement or declaration. */
  readonly #pragmas: { readonly index: number; readonly token: PragmaToken }[] = [];
  /** The state after each `#pragma pack`, which holds from the token at `index` on. */
  readonly #packStates: { readonly index: number; readonly maximumAlignment: number }[] = [];
  #nextPragma = 0;
  #lastErrorIndex = -1;

  constructor(tokens: readonly Token[], scopes: Scopes, diagnostics: Diagnostics) {
    const packStack = new PackStack(diagnostics);
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i] as Token;
      const index = this.#tokens.length;
      if (!isPragma(token)) this.#tokens.push(token);
      else if (token.text === "pack") {
        packStack.applyPragma(token);
        this.#packStates.push({ index, maximumAlignment: packStack.maximumAlignment });
      } else this.#pragmas.push({ index, token });
    }
    this.#unmatchedBraces = findUnmatchedBraces(this.#tokens);
    this.token = at(this.#tokens, 0);
    this.previous = this.token;
    this.scopes = scopes;
    this.diagnostics = diagnostics;
  }

  peek(distance: number): Token {
    return this.#tokens[Math.min(this.index + distance, this.#tokens.length - 1)] as Token;
  }

  advance(): Token {
    const token = this.token;
    if (token.kind === "end") return token;
    this.previous = token;
    this.token = this.#tokens[++this.index] as Token;
    return token;
  }

  isAt(text: string): boolean {
    return this.token.text === text;
  }

  isAtEnd(): boolean {
    return this.token.kind === "end";
  }

  accept(text: string): boolean {
    if (this.token.text !== text) return false;
    this.advance();
    return true;
  }

  expect(text: string, context?: string): Token {
    if (this.isAt(text)) return this.advance();
    const message = context ? `expected '${text}' ${context}` : `expected '${text}'`;
    if (!this.diagnostics.isErrorTolerant || text === "(") this.fail(message);
    this.reportError(message);
    return this.token;
  }

  isAtUnmatchedBrace(): boolean {
    return this.#unmatchedBraces.has(this.index);
  }

  /** Consumes the `{` of a block or a struct. */
  openBrace(): Token {
    if (this.isAtUnmatchedBrace()) this.unmatchedBraceIndex ??= this.index;
    return this.advance();
  }

  /** Ends the search for a missing `}`, once recovery has assumed one. */
  assumeBraceClosed(): void {
    this.unmatchedBraceIndex = undefined;
  }

  hasIndentedUnclosedBody(): boolean {
    return this.unmatchedBraceIndex !== undefined && getIndentation(at(this.#tokens, this.unmatchedBraceIndex + 1)) > 0;
  }

  /** Reports that `open`, or a block nested in it, has no `}` before the current token. */
  reportUnclosedBrace(open: Token): void {
    if (this.#lastErrorIndex === this.index) return;
    const start = this.unmatchedBraceIndex ?? this.#tokens.lastIndexOf(open, this.index);
    const { opener, next } = findUnclosedBrace(this.#tokens, start, this.index);
    const notes = [{ message: "expected '}' before this point", span: next }];
    this.reportError("this '{' is never closed", opener, { notes });
  }

  expectClosing(closer: keyof typeof OPENERS, opener: Span): void {
    if (this.accept(closer)) return;
    const endsHere = closer === ")" && (this.isAt(";") || this.isAt("{"));
    this.reportError(`expected '${closer}'`, this.token, {
      fix: endsHere ? { span: getEndSpan(this.previous), text: closer } : undefined,
      notes: [{ message: `to match this '${OPENERS[closer]}'`, span: opener }],
    });
    // If the closing bracket was evidently omitted, keep the parsed node.
    if (this.isAtEnd() || this.isAt(";") || endsHere) return;
    const isUnfinished = closer !== "}" && (this.token.kind === "punctuator" || !this.isOnSameLine());
    if (!isUnfinished || !this.diagnostics.isErrorTolerant) throw new ParseError();
  }

  /** Recovers from a missing `;` at the end of a line or block by assuming one. */
  expectSemicolon(context: string): void {
    if (this.accept(";")) return;
    const span = getEndSpan(this.previous);
    this.reportError(`expected ';' ${context}`, span, { fix: { span, text: ";" } });
    if (this.isOnSameLine() && !this.isAt("}")) this.skipStatement(this.index);
  }

  /** In error-tolerant mode, returns an error node instead of throwing. */
  reportMissingExpression(message = "expected expression"): Expression {
    if (!this.diagnostics.isErrorTolerant) this.fail(message);
    this.reportError(message);
    return { kind: "error", span: getEndSpan(this.previous) };
  }

  /** The name after `.` or `->`. In error-tolerant mode, a missing name does not throw. */
  parseMemberName(): Name {
    if (this.isName() || !this.diagnostics.isErrorTolerant) return this.parseName();
    this.reportError("expected identifier");
    return { text: "?", span: getEndSpan(this.previous) };
  }

  /** Reports the current token as a misspelling of `keyword`, and replaces it with `keyword`. */
  correctToKeyword(keyword: string, category: "type name" | "keyword" = "type name"): void {
    const span = this.token;
    this.reportError(`unknown ${category} '${span.text}'; did you mean '${keyword}'?`, span, {
      fix: { span, text: keyword },
    });
    this.token = createTokenAt(span, "identifier", keyword, span.flags);
  }

  getKeyword(token: Token = this.token): Keyword | undefined {
    return token.kind === "identifier" ? this.#keywords.get(token.text) : undefined;
  }

  isName(token: Token = this.token): boolean {
    return token.kind === "identifier" && !this.#keywords.has(token.text);
  }

  parseName(): Name {
    if (!this.isName()) this.fail("expected identifier");
    return { text: this.token.text, span: this.advance() };
  }

  /** The span from `start` to the last consumed token. */
  getSpanFrom(start: Span): Span {
    return start === this.previous ? start : joinSpans(start, this.previous);
  }

  /** In error-tolerant mode, an unterminated scope extends to the next token. */
  getScopeSpanFrom(start: Span): Span {
    if (!this.diagnostics.isErrorTolerant || this.#lastErrorIndex !== this.index) return this.getSpanFrom(start);
    const { file, start: next } = getOutermostSpan(this.token);
    return joinSpans(start, file.createSpan(next, next));
  }

  consumePragma(): PragmaToken | undefined {
    if (this.#nextPragma === this.#pragmas.length) return undefined;
    const pragma = at(this.#pragmas, this.#nextPragma);
    if (pragma.index > this.index) return undefined;
    this.#nextPragma++;
    return pragma.token;
  }

  /** The bound that `#pragma pack` puts on field alignment at the current token, or Infinity. */
  getMaximumFieldAlignment(): number {
    const stateCount = countUpTo(this.#packStates, this.index, ({ index }) => index);
    return this.#packStates[stateCount - 1]?.maximumAlignment ?? Infinity;
  }

  /** Enforces the nesting limit. The caller must restore `depth`. */
  increaseDepth(): void {
    if (++this.depth > LIMITS.nesting)
      throw new FatalError(this.token, `nesting exceeds the limit of ${LIMITS.nesting} levels`);
  }

  /** Suppresses a second error at the same token, which would be a cascade of the first. */
  reportError(message: string, span: Span = this.token, details?: DiagnosticDetails): void {
    if (this.#lastErrorIndex === this.index) return;
    this.#lastErrorIndex = this.index;
    const unsupported = findUnsupportedSyntax(this.#tokens, this.index);
    if (unsupported) this.diagnostics.reportFatal(this.token, unsupported);
    else if (this.token.kind === "invalid") this.diagnostics.error(this.token, describeInvalid(this.token.text));
    else this.diagnostics.error(span, message, details);
    if (this.diagnostics.stopped && !this.diagnostics.isErrorTolerant) throw new FatalError(span, message);
  }

  fail(message: string, span: Span = this.token): never {
    this.reportError(message, span);
    throw new ParseError();
  }

  /** Reports unsupported syntax as the last error, since those after it would only be its consequences. */
  rejectFeature(message: string): never {
    this.diagnostics.reportFatal(this.token, message);
    return this.fail(message);
  }

  /** Rethrows `error` unless it is a `ParseError`, and restores `depth`. */
  recover(error: unknown, depth: number): void {
    if (!(error instanceof ParseError)) throw error;
    this.depth = depth;
  }

  /** Skips the rest of the statement or declaration that began at index `start`. */
  skipStatement(start: number): void {
    let braces = this.#countUnclosed(start, "{", "}");
    let inForHeader = this.#tokens[start]?.text === "for" ? this.#countUnclosed(start, "(", ")") : 0;
    while (!this.isAtEnd() && (braces > 0 || !this.isAt("}"))) {
      const { text, kind } = this.advance();
      if (text === "{") braces++;
      else if (inForHeader > 0 && (text === "(" || text === ")")) inForHeader += text === "(" ? 1 : -1;
      // An unterminated literal includes the rest of its line, and so the `;`.
      const ends =
        text === "}"
          ? --braces === 0 && !this.isAt(";")
          : braces === 0 && inForHeader === 0 && (text === ";" || (kind === "invalid" && text.endsWith(";")));
      if (ends && !this.isAt("else")) break;
    }
    if (this.isAtEnd()) this.#lastErrorIndex = this.index;
  }

  /** Skips to one of `stopTokens` outside the brackets opened since index `start`, or to the end of the statement. */
  skipTo(start: number, ...stopTokens: string[]): void {
    let open =
      this.#countUnclosed(start, "(", ")") +
      this.#countUnclosed(start, "[", "]") +
      this.#countUnclosed(start, "{", "}");
    while (
      !this.isAtEnd() &&
      !this.isAt(";") &&
      !(open <= 0 && (this.isAt("}") || stopTokens.includes(this.token.text)))
    ) {
      const { text, kind } = this.advance();
      if (text === "(" || text === "[" || text === "{") open++;
      else if (text === ")" || text === "]" || text === "}") open--;
      else if (kind === "invalid" && text.endsWith(";")) break;
    }
    this.#lastErrorIndex = this.index;
  }

  isOnSameLine(): boolean {
    return getSpanLocation(this.token).line === getSpanLocation(this.previous).line;
  }

  #countUnclosed(start: number, opener: string, closer: string): number {
    let count = 0;
    for (const { text } of this.#tokens.slice(start, this.index)) {
      if (text === opener) count++;
      else if (text === closer && count > 0) count--;
    }
    return count;
  }
}

function describeInvalid(text: string): string {
  if (text[0] === '"' || text[0] === "'") return `missing terminating ${text[0]} character`;
  const code = (text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return /\p{C}/u.test(text) ? `unexpected character <U+${code}>` : `unexpected character '${text}' <U+${code}>`;
}
