import { LIMITS } from "../limits.ts";
import { type Diagnostics, FatalError } from "../source/diagnostics.ts";
import { getOutermostSpan, getSpanLocation, joinSpans, type Span } from "../source/source-file.ts";
import { FEATURE_TESTS, type Macro, type MacroTable } from "./macro.ts";
import type { PreprocessOptions } from "./options.ts";
import { copySpacing, quoteString, type SubstitutionHost, substituteArguments } from "./substitute.ts";
import { copyWithFlags, createTokenAt, formatTokens, NO_EXPAND, type Token } from "./token.ts";

/**
 * Tokens being rescanned: the replacement list of `macro` or, without one, a list whose end acts as the end of input.
 */
interface Context {
  readonly tokens: readonly Token[];
  readonly macro: Macro | undefined;
  index: number;
}

/**
 * Replaces macros in a stream of tokens. The macros of the open contexts are the hide set of the
 * token being read, so no token carries a set of its own.
 */
export class Expander implements SubstitutionHost {
  readonly diagnostics: Diagnostics;
  readonly #macros: MacroTable;
  readonly #readSource: () => Token;
  readonly #testFeature: PreprocessOptions["testFeature"];
  readonly #contexts: Context[] = [];
  readonly #listEnd: Token;
  /** The invocation in a source file from which the current expansion originates. */
  #origin: Token;
  #lookahead: Token | undefined;
  #inCondition = false;
  #counter = 0;
  #expandedTokenCount = 0;
  #tokenCountAtOrigin = 0;

  constructor(
    macros: MacroTable,
    readSource: () => Token,
    start: Span,
    diagnostics: Diagnostics,
    testFeature: PreprocessOptions["testFeature"],
  ) {
    this.#testFeature = testFeature;
    this.#macros = macros;
    this.#readSource = readSource;
    this.#listEnd = createTokenAt(start, "end", "");
    this.#origin = this.#listEnd;
    this.diagnostics = diagnostics;
  }

  readToken(): Token {
    for (;;) {
      const token = this.#readUnexpanded();
      if (token.kind !== "identifier" || token.flags & NO_EXPAND) return token;
      const macro = this.#macros.get(token.text);
      if (macro === null) return this.#inCondition && token.text === "defined" ? this.#evaluateDefined(token) : token;
      if (macro === "computed") return this.#expandComputedMacro(token);
      if (macro.expanding) return copyWithFlags(token, token.flags | NO_EXPAND);
      if (!this.#enterMacro(macro, token)) return token;
    }
  }

  expandAll(tokens: readonly Token[]): readonly Token[] {
    if (!this.#inCondition && !tokens.some(this.#isMacroName)) return tokens;
    if (this.#contexts.length === 0 && tokens[0]) this.#setOrigin(tokens[0]);
    this.#pushContext(tokens, undefined);
    const output: Token[] = [];
    for (let token = this.readToken(); token.kind !== "end"; token = this.readToken()) output.push(token);
    this.#contexts.pop();
    return output;
  }

  /** Like `expandAll`, with each `defined X` replaced by 0 or 1. */
  expandCondition(tokens: readonly Token[]): readonly Token[] {
    this.#inCondition = true;
    const output = this.expandAll(tokens);
    this.#inCondition = false;
    return output;
  }

  consumeBudget(tokenCount: number): void {
    this.#expandedTokenCount += tokenCount;
    if (this.#expandedTokenCount - this.#tokenCountAtOrigin > LIMITS.tokensPerExpansion) {
      throw new FatalError(this.#origin, `macro expansion exceeds the limit of ${LIMITS.tokensPerExpansion} tokens`);
    }
    if (this.#expandedTokenCount > LIMITS.expandedTokens) {
      throw new FatalError(this.#origin, `macro expansions exceed the limit of ${LIMITS.expandedTokens} tokens in all`);
    }
  }

  readonly #isMacroName = (token: Token): boolean =>
    token.kind === "identifier" && this.#macros.get(token.text) !== null;

  #setOrigin(token: Token): void {
    if (token.expansion) return;
    this.#origin = token;
    this.#tokenCountAtOrigin = this.#expandedTokenCount;
  }

  #readUnexpanded(): Token {
    const lookahead = this.#lookahead;
    if (lookahead !== undefined) {
      this.#lookahead = undefined;
      return lookahead;
    }
    const contexts = this.#contexts;
    while (contexts.length > 0) {
      const context = contexts[contexts.length - 1] as Context;
      if (context.index < context.tokens.length) return context.tokens[context.index++] as Token;
      if (!context.macro) return this.#listEnd;
      context.macro.expanding = false;
      contexts.pop();
    }
    return this.#readSource();
  }

  #pushContext(tokens: readonly Token[], macro: Macro | undefined): void {
    if (this.#contexts.length >= LIMITS.macroDepth) {
      throw new FatalError(this.#origin, `macros nested more than ${LIMITS.macroDepth} deep`);
    }
    this.#contexts.push({ tokens, macro, index: 0 });
  }

  /** Starts rescanning the replacement of `macro`. Returns false if it is function-like and no `(` follows `name`. */
  #enterMacro(macro: Macro, name: Token): boolean {
    if (this.#contexts.length === 0) this.#setOrigin(name);
    let site: Span = name;
    const args: Token[][] = [];
    if (macro.parameters) {
      const open = this.#readUnexpanded();
      if (open.text !== "(") {
        if (open !== this.#listEnd) this.#lookahead = open;
        return false;
      }
      const count = macro.parameters.length;
      const close = this.#readArguments(macro.variadic ? count : Number.POSITIVE_INFINITY, args);
      if (!close) return this.#recoverUnterminatedInvocation(macro, name, open, args);
      site = joinSpans(name, close);
      if (count === 0 && args.length === 1 && args[0]?.length === 0) args.pop();
      if (macro.variadic && args.length === count - 1) args.push([]);
      if (args.length !== count) this.#repairArguments(macro, site, args, count);
    }
    this.#macros.recorder?.recordMacro(name, "read", macro, site);
    const expansion = { macro: macro.name, site, depth: (site.expansion?.depth ?? 0) + 1 };
    const tokens = substituteArguments(macro, args, expansion, this);
    if (tokens[0]) tokens[0] = copySpacing(tokens[0], name);
    this.#pushContext(tokens, macro);
    macro.expanding = true;
    return true;
  }

  /**
   * In error-tolerant mode, an invocation with no `)` is read as a plain call, so that it does not consume the rest of
   * the file.
   */
  #recoverUnterminatedInvocation(macro: Macro, name: Token, open: Token, args: readonly Token[][]): false {
    if (!this.diagnostics.isErrorTolerant) throw new FatalError(name, "unterminated function-like macro invocation");
    this.#macros.recorder?.recordMacro(name, "read", macro);
    const tokens = args.flatMap((arg, index) => [
      index === 0 ? open : createTokenAt(arg[0] ?? open, "punctuator", ","),
      ...arg,
    ]);
    this.consumeBudget(tokens.length);
    this.#pushContext(tokens, macro);
    return false;
  }

  /** Reads up to `maximumCount` arguments into `args`, and returns the closing parenthesis if there is one. */
  #readArguments(maximumCount: number, args: Token[][]): Token | undefined {
    let current: Token[] = [];
    args.push(current);
    for (let depth = 0, count = 0; ; count++) {
      const token = this.#readUnexpanded();
      if (token.kind === "end") return undefined;
      if (token.kind === "punctuator") {
        if (token.text === "(") depth++;
        else if (token.text === ")" && depth-- === 0) {
          this.consumeBudget(count);
          return token;
        } else if (token.text === "," && depth === 0 && args.length < maximumCount) {
          current = [];
          args.push(current);
          continue;
        }
      }
      current.push(token.kind === "identifier" && this.#contexts.length > 0 ? this.#hideIfExpanding(token) : token);
    }
  }

  #hideIfExpanding(token: Token): Token {
    const macro = this.#macros.get(token.text);
    return macro !== null && macro !== "computed" && macro.expanding
      ? copyWithFlags(token, token.flags | NO_EXPAND)
      : token;
  }

  /** Reports a wrong argument count, then resizes `args` to `count` to prevent cascading parse errors. */
  #repairArguments(macro: Macro, site: Span, args: Token[][], count: number): void {
    const message = `too ${args.length < count ? "few" : "many"} arguments provided to function-like macro invocation`;
    this.diagnostics.error(site, message, {
      notes: [{ message: `macro '${macro.name}' defined here`, span: macro.span }],
    });
    while (args.length < count) args.push(args[0] ?? []);
    args.length = count;
  }

  #evaluateDefined(operator: Token): Token {
    let name = this.#readUnexpanded();
    const parenthesized = name.text === "(";
    if (parenthesized) name = this.#readUnexpanded();
    if (name.kind !== "identifier") this.diagnostics.error(operator, "macro name must be an identifier");
    else if (parenthesized && this.#readUnexpanded().text !== ")")
      this.diagnostics.error(name, "missing ')' after 'defined'");
    return createTokenAt(operator, "number", name.kind === "identifier" && this.#macros.isDefined(name) ? "1" : "0");
  }

  #expandComputedMacro(token: Token): Token {
    this.#macros.recorder?.recordMacro(token, "read", "computed");
    const createNumberToken = (value: number): Token => createTokenAt(token, "number", String(value), token.flags);
    const createStringToken = (value: string): Token => createTokenAt(token, "string", quoteString(value), token.flags);
    switch (token.text) {
      case "__FILE__":
        return createStringToken(getSpanLocation(token).file);
      case "__FILE_NAME__":
        return createStringToken(getSpanLocation(token).file.replace(/^.*[/\\]/, ""));
      case "__BASE_FILE__":
        return createStringToken(this.#listEnd.file.name);
      case "__LINE__":
        return createNumberToken(getSpanLocation(token).line);
      case "__COUNTER__":
        return createNumberToken(this.#counter++);
      case "__INCLUDE_LEVEL__":
        return createNumberToken(getIncludeLevel(getOutermostSpan(token)));
      case "__DATE__":
        return createStringToken(new Date().toDateString().slice(4).replace(" 0", "  "));
      case "__TIME__":
        return createStringToken(new Date().toTimeString().slice(0, 8));
      default:
        return FEATURE_TESTS.includes(token.text) ? createNumberToken(Number(this.#evaluateFeatureTest(token))) : token;
    }
  }

  #evaluateFeatureTest(operator: Token): boolean {
    const args: Token[][] = [];
    if (this.#readUnexpanded().text !== "(" || !this.#readArguments(1, args)) {
      this.diagnostics.error(operator, `'${operator.text}' takes a name in parentheses`);
      return false;
    }
    // As in clang, only the name of an attribute is macro-expanded.
    const operand = operator.text.endsWith("_attribute") ? this.expandAll(args.flat()) : args.flat();
    return this.#testFeature?.(operator.text, formatTokens(operand)) ?? false;
  }
}

function getIncludeLevel({ file }: Span): number {
  return file.includedFrom ? getIncludeLevel(file.includedFrom) + 1 : 0;
}
