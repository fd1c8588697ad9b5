import { FatalError } from "../source/diagnostics.ts";
import type { SourceFile } from "../source/source-file.ts";
import { createTokenAt, LINE_START, makeToken, SPACE_BEFORE, type Token, type TokenKind } from "./token.ts";

const TAB = 9;
const LF = 10;
const CR = 13;
const END_OF_FILE_MARK = 26;
const SPACE = 32;
const QUOTE = 34;
const HASH = 35;
const DOLLAR = 36;
const PERCENT = 37;
const APOSTROPHE = 39;
const STAR = 42;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const SLASH = 47;
const BACKSLASH = 92;
const UNDERSCORE = 95;

const DIGRAPHS: Record<string, string> = { "<:": "[", ":>": "]", "<%": "{", "%>": "}", "%:": "#", "%:%:": "##" };
const PUNCTUATORS = [
  "%:%:",
  "...",
  "<<=",
  ">>=",
  "->",
  "++",
  "--",
  "<<",
  ">>",
  "<=",
  ">=",
  "==",
  "!=",
  "&&",
  "||",
  "*=",
  "/=",
  "%=",
  "+=",
  "-=",
  "&=",
  "^=",
  "|=",
  "##",
  "<:",
  ":>",
  "<%",
  "%>",
  "%:",
  ..."[](){}.&*+-~!/%<>^|?:;=,#",
];

/** Indexed by first character, longest first; filled lazily. */
const punctuatorsByCode: (readonly string[] | undefined)[] = new Array(128);

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

function isWordCharacter(code: number): boolean {
  if (code >= 128) return /\p{ID_Continue}/u.test(String.fromCharCode(code));
  return (
    (code >= 97 && code <= 122) ||
    (code >= 65 && code <= 90) ||
    code === UNDERSCORE ||
    (code >= 48 && code <= 57) ||
    code === DOLLAR
  );
}

/** The tokens of `file` as written, with no macro expanded. An unterminated comment is a last, invalid token `/*`. */
export function tokenize(file: SourceFile): Token[] {
  const lexer = new Lexer(file);
  const tokens: Token[] = [];
  try {
    for (let token = lexer.readToken(); token.kind !== "end"; token = lexer.readToken()) tokens.push(token);
  } catch (error) {
    if (!(error instanceof FatalError)) throw error;
    tokens.push(createTokenAt(error.span, "invalid", "/*", SPACE_BEFORE));
  }
  return tokens;
}

/** Turns a file into preprocessing tokens. It scans a copy without line splices, and maps offsets back. */
export class Lexer {
  readonly file: SourceFile;
  readonly #text: string;
  /** The offset of each splice in the copy, and the total number of characters removed up to its end. */
  readonly #splices: { readonly offset: number; readonly removed: number }[] = [];
  #nextSplice = 0;
  #removed = 0;
  #position = 0;
  #flags = LINE_START;

  constructor(file: SourceFile) {
    this.file = file;
    let removed = 0;
    this.#text = file.text.replace(/\\[ \t]*(?:\r\n?|\n)/g, (splice: string, offset: number) => {
      this.#splices.push({ offset: offset - removed, removed: removed + splice.length });
      removed += splice.length;
      return "";
    });
  }

  readToken(): Token {
    this.#skipWhitespace(true);
    return this.#scan();
  }

  /** The next token of a directive, or an "end" token where its line ends. */
  readTokenInLine(): Token {
    this.#skipWhitespace(false);
    return this.#scan();
  }

  readRestOfLine(): Token[] {
    const tokens: Token[] = [];
    for (let token = this.readTokenInLine(); token.kind !== "end"; token = this.readTokenInLine()) tokens.push(token);
    return tokens;
  }

  /** Skips inactive lines without tokenizing them. Returns the next directive's `#`, or the "end" token. */
  skipToDirective(): Token {
    const text = this.#text;
    for (;;) {
      this.#skipLine();
      this.#skipWhitespace(true);
      if (this.#position >= text.length) return this.#scan();
      const code = text.charCodeAt(this.#position);
      if (code === HASH || code === PERCENT) {
        const token = this.#scan();
        if (token.text === "#") return token;
      }
    }
  }

  #skipLine(): void {
    const text = this.#text;
    let i = this.#position;
    while (i < text.length) {
      const code = text.charCodeAt(i);
      if (code > SLASH) i++;
      else if (code === LF || code === CR) break;
      else if (code === QUOTE || code === APOSTROPHE) i = Math.abs(this.#findQuotedEnd(i));
      else i = code === SLASH ? Math.max(this.#findCommentEnd(i), i + 1) : i + 1;
    }
    this.#position = i;
  }

  #skipWhitespace(acrossLines: boolean): void {
    const text = this.#text;
    let i = this.#position;
    while (i < text.length) {
      const code = text.charCodeAt(i);
      if (code === SPACE) i++;
      else if (code === LF || code === CR) {
        if (!acrossLines) break;
        this.#flags |= LINE_START;
        i++;
      } else if (code === SLASH) {
        const end = this.#findCommentEnd(i);
        if (end === i) break;
        i = end;
      } else if (code > SPACE && code < 128) break;
      else if (code === TAB || code === 0 || code === END_OF_FILE_MARK || /\s/.test(text.charAt(i))) i++;
      else break;
    }
    if (i !== this.#position) this.#flags |= SPACE_BEFORE;
    this.#position = i;
  }

  /** The end of the comment at `start`, or `start` if there is none. */
  #findCommentEnd(start: number): number {
    const text = this.#text;
    const second = text.charCodeAt(start + 1);
    if (second === STAR) {
      const close = text.indexOf("*/", start + 2);
      if (close >= 0) return close + 2;
      const offset = this.#getOriginalOffset(start);
      throw new FatalError(this.file.createSpan(offset, offset + 2), "unterminated /* comment");
    }
    if (second !== SLASH) return start;
    let i = start + 2;
    while (i < text.length && text.charCodeAt(i) !== LF && text.charCodeAt(i) !== CR) i++;
    return i;
  }

  /** The end offset of the literal at `start`. If it is unterminated, the negated offset of the end of its line. */
  #findQuotedEnd(start: number): number {
    const text = this.#text;
    const quote = text.charCodeAt(start);
    let escaped = false;
    for (let i = start + 1; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code === LF || code === CR) return -i;
      if (code === quote && !escaped) return i + 1;
      escaped = code === BACKSLASH && !escaped;
    }
    return -text.length;
  }

  #findNumberEnd(start: number): number {
    const text = this.#text;
    let i = start + 1;
    for (; i < text.length; i++) {
      const code = text.charCodeAt(i);
      const continues =
        code === PLUS || code === MINUS ? "eEpP".includes(text.charAt(i - 1)) : code === DOT || isWordCharacter(code);
      if (!continues) break;
    }
    return i;
  }

  #scan(): Token {
    const text = this.#text;
    const start = this.#position;
    const code = start < text.length ? text.charCodeAt(start) : LF;
    if (code === LF || code === CR) return this.#consumeToken("end", "", start);
    if (isDigit(code) || (code === DOT && isDigit(text.charCodeAt(start + 1)))) {
      const end = this.#findNumberEnd(start);
      return this.#consumeToken("number", text.slice(start, end), end);
    }
    if (isWordCharacter(code)) {
      let end = start + 1;
      while (end < text.length && isWordCharacter(text.charCodeAt(end))) end++;
      return this.#consumeToken("identifier", text.slice(start, end), end);
    }
    if (code === QUOTE || code === APOSTROPHE) {
      const end = this.#findQuotedEnd(start);
      const kind = end < 0 ? "invalid" : code === QUOTE ? "string" : "character";
      return this.#consumeToken(kind, text.slice(start, Math.abs(end)), Math.abs(end));
    }
    return this.#scanPunctuator(code, start);
  }

  #scanPunctuator(code: number, start: number): Token {
    const text = this.#text;
    const candidates = punctuatorsByCode[code] ?? findPunctuators(code);
    for (let i = 0; i < candidates.length; i++) {
      const spelling = candidates[i] as string;
      if (spelling.length === 1) return this.#consumeToken("punctuator", spelling, start + 1);
      if (text.charCodeAt(start + 1) === spelling.charCodeAt(1) && text.startsWith(spelling, start)) {
        return this.#consumeToken("punctuator", DIGRAPHS[spelling] ?? spelling, start + spelling.length);
      }
    }
    const stray = String.fromCodePoint(text.codePointAt(start) ?? code);
    return this.#consumeToken("invalid", stray, start + stray.length);
  }

  #consumeToken(kind: TokenKind, text: string, end: number): Token {
    const from = this.#getOriginalOffset(this.#position);
    const to = kind === "end" ? from : this.#getOriginalOffset(end - 1) + 1;
    const token = makeToken(kind, text, this.#flags, this.file, from, to, undefined);
    this.#position = end;
    this.#flags = 0;
    return token;
  }

  /** Maps `offset` in the copy to the file. Calls must be in nondecreasing order of `offset`. */
  #getOriginalOffset(offset: number): number {
    while (this.#nextSplice < this.#splices.length) {
      const splice = this.#splices[this.#nextSplice];
      if (!splice || splice.offset > offset) break;
      this.#removed = splice.removed;
      this.#nextSplice++;
    }
    return offset + this.#removed;
  }
}

function findPunctuators(code: number): readonly string[] {
  const found = PUNCTUATORS.filter((spelling) => spelling.charCodeAt(0) === code);
  if (found.length > 0) punctuatorsByCode[code] = found;
  return found;
}
