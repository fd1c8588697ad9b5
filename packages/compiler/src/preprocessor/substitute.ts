import { at } from "../arrays.ts";
import { LIMITS } from "../limits.ts";
import { type Diagnostics, FatalError } from "../source/diagnostics.ts";
import { type Expansion, SourceFile } from "../source/source-file.ts";
import { Lexer } from "./lexer.ts";
import { findVaOptEnd, type Macro, startsVaOpt } from "./macro.ts";
import { copyWithFlags, createTokenAt, formatTokens, makeToken, SPACE_BEFORE, type Token } from "./token.ts";

export interface SubstitutionHost {
  readonly diagnostics: Diagnostics;
  expandAll(tokens: readonly Token[]): readonly Token[];
  /** Counts `tokenCount` against the expansion limits, before the tokens are produced. */
  consumeBudget(tokenCount: number): void;
}

/**
 * The body of `macro`, from index `first` to before `end`, with `args` substituted and `#`, `##` and `__VA_OPT__`
 * applied (C23 6.10.5.1 to 6.10.5.3). `expanded` caches the macro-expanded arguments.
 */
export function substituteArguments(
  macro: Macro,
  args: readonly (readonly Token[])[],
  expansion: Expansion,
  host: SubstitutionHost,
  first = 0,
  end: number = macro.body.length,
  expanded: (readonly Token[] | undefined)[] = [],
): Token[] {
  const { body, parameterIndices } = macro;
  const output: Token[] = [];
  let pasting = false;
  // The index in `output` of the left operand of a `##`. An empty operand is not pasted.
  let leftStart = 0;
  host.consumeBudget(end - first);
  for (let i = first; i < end; i++) {
    const token = body[i] as Token;
    const parameterIndex = parameterIndices[i] as number;
    if (token.text === "##") {
      pasting = true;
      continue;
    }
    const start = output.length;
    if (!pasting) leftStart = start;
    if (parameterIndex >= 0) {
      const raw = at(args, parameterIndex);
      const verbatim = pasting || body[i + 1]?.text === "##";
      if (pasting && macro.variadic && parameterIndex === args.length - 1 && body[i - 2]?.text === ",") {
        // GNU's `, ## __VA_ARGS__` drops the comma before an empty list, and pastes nothing.
        if (raw.length === 0) output.pop();
        pasting = false;
      }
      if (!verbatim) expanded[parameterIndex] ??= host.expandAll(raw);
      const tokens = verbatim ? raw : (expanded[parameterIndex] ?? raw);
      host.consumeBudget(tokens.length);
      for (let k = 0; k < tokens.length; k++) output.push(tokens[k] as Token);
      if (tokens.length > 0) output[start] = copySpacing(tokens[0] as Token, token);
    } else {
      const copy = makeToken(token.kind, token.text, token.flags, token.file, token.start, token.end, expansion);
      const stringifies = token.text === "#" && macro.parameters !== undefined;
      if (stringifies) i++;
      if (startsVaOpt(macro, i)) {
        const close = findVaOptEnd(macro, i) as number;
        const rest = args.length - 1;
        expanded[rest] ??= host.expandAll(at(args, rest));
        const last = expanded[rest].length > 0 ? close : i + 2;
        const tokens = substituteArguments(macro, args, expansion, host, i + 2, last, expanded);
        if (tokens[0]) tokens[0] = copySpacing(tokens[0], token);
        for (const each of stringifies ? [stringify(copy, tokens, host)] : tokens) output.push(each);
        i = close;
      } else output.push(stringifies ? stringify(copy, at(args, at(parameterIndices, i)), host) : copy);
    }
    if (pasting && start > leftStart && output.length > start) pasteAt(output, start, host);
    pasting = false;
  }
  return output;
}

export function copySpacing(token: Token, source: Token): Token {
  return copyWithFlags(token, (token.flags & ~SPACE_BEFORE) | (source.flags & SPACE_BEFORE));
}

export function quoteString(text: string): string {
  return `"${escapeQuotes(text)}"`;
}

function escapeQuotes(text: string): string {
  return text.replace(/["\\]/g, "\\$&");
}

function stringify(hash: Token, tokens: readonly Token[], host: SubstitutionHost): Token {
  consumeTextBudget(
    hash,
    tokens.reduce((length, token) => length + token.text.length, 0),
    host,
  );
  const text = formatTokens(tokens, (token) =>
    token.kind === "string" || token.kind === "character" ? escapeQuotes(token.text) : token.text,
  );
  return createTokenAt(hash, "string", `"${text}"`, hash.flags);
}

/** Joins the token at `index` to the one before it. */
function pasteAt(tokens: Token[], index: number, host: SubstitutionHost): void {
  const left = at(tokens, index - 1);
  const text = left.text + at(tokens, index).text;
  consumeTextBudget(left, text.length, host);
  const joined = lexPasted(left, text);
  if (joined) tokens.splice(index - 1, 2, joined);
  else host.diagnostics.error(left, `pasting formed '${text}', an invalid preprocessing token`);
}

function lexPasted(left: Token, text: string): Token | undefined {
  const flags = left.flags & SPACE_BEFORE;
  if (/^\w+$/.test(text)) return createTokenAt(left, left.kind, text, flags);
  if (text === "/*") return undefined;
  const token = new Lexer(new SourceFile("", text)).readToken();
  return token.start === 0 && token.end === text.length
    ? createTokenAt(left, token.kind, token.text, flags)
    : undefined;
}

/** Four characters of generated text count as one token. */
function consumeTextBudget(token: Token, length: number, host: SubstitutionHost): void {
  if (length > LIMITS.tokenLength)
    throw new FatalError(token, `macro makes a token of more than ${LIMITS.tokenLength} characters`);
  host.consumeBudget(length >> 2);
}
