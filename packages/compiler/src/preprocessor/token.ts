import type { Expansion, SourceFile, Span } from "../source/source-file.ts";

/** Keywords are identifiers here. An "invalid" token is an error only if it reaches the parser. */
export type TokenKind = "identifier" | "number" | "character" | "string" | "punctuator" | "pragma" | "invalid" | "end";

export const SPACE_BEFORE = 1;
export const LINE_START = 2;
/** The token named a macro during that macro's own expansion, so it is never replaced (C99 6.10.3.4). */
export const NO_EXPAND = 4;

export interface Token extends Span {
  readonly kind: TokenKind;
  /** The spelling, without line splices and with digraphs replaced. */
  readonly text: string;
  readonly flags: number;
}

/** `text` is the pragma's name, such as "unroll". `args` ends with an "end" token. */
export interface PragmaToken extends Token {
  readonly args: readonly Token[];
}

/** Creates every ordinary token, so that all share one V8 hidden class. */
export function makeToken(
  kind: TokenKind,
  text: string,
  flags: number,
  file: SourceFile,
  start: number,
  end: number,
  expansion: Expansion | undefined,
): Token {
  return { kind, text, flags, file, start, end, expansion };
}

export function createTokenAt(span: Span, kind: TokenKind, text: string, flags = 0): Token {
  return makeToken(kind, text, flags, span.file, span.start, span.end, span.expansion);
}

export function copyWithFlags(token: Token, flags: number): Token {
  return token.flags === flags || isPragma(token) ? token : createTokenAt(token, token.kind, token.text, flags);
}

export function isPragma(token: Token): token is PragmaToken {
  return token.kind === "pragma";
}

/** The tokens as text, with one space wherever the source had any. */
export function formatTokens(
  tokens: readonly Token[],
  getText: (token: Token) => string = (token) => token.text,
): string {
  return tokens.map((token, i) => (i > 0 && token.flags & SPACE_BEFORE ? " " : "") + getText(token)).join("");
}

/** The precedence of the binary operator `text`, or 0 for any other text. */
export function getPrecedence(text: string): number {
  switch (text) {
    case "*":
    case "/":
    case "%":
      return 10;
    case "+":
    case "-":
      return 9;
    case "<<":
    case ">>":
      return 8;
    case "<":
    case ">":
    case "<=":
    case ">=":
      return 7;
    case "==":
    case "!=":
      return 6;
    case "&":
      return 5;
    case "^":
      return 4;
    case "|":
      return 3;
    case "&&":
      return 2;
    case "||":
      return 1;
    default:
      return 0;
  }
}
