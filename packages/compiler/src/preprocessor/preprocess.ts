import { LIMITS } from "../limits.ts";
import { type Diagnostics, FatalError } from "../source/diagnostics.ts";
import { getEndSpan, joinSpans, SourceFile, type Span } from "../source/source-file.ts";
import { ConditionEvaluator } from "./condition.ts";
import { ConditionalStack, isConditional } from "./conditionals.ts";
import { Expander } from "./expander.ts";
import { type HeaderName, HeaderSearch, readHeaderName } from "./includes.ts";
import { Lexer } from "./lexer.ts";
import { MacroTable } from "./macro.ts";
import type { MacroOption, Preprocessed, PreprocessOptions } from "./options.ts";
import { PragmaHandler, unquote } from "./pragmas.ts";
import { createTokenAt, formatTokens, LINE_START, type Token } from "./token.ts";

/** After a fatal error, a build gets only the "end" token, because a partial program would cause misleading errors. */
export function preprocess(main: SourceFile, options: PreprocessOptions, diagnostics: Diagnostics): Preprocessed {
  const macros = new MacroTable(options.predefined, diagnostics, options.recorder);
  const fileRecords: FileRecords = { files: [], inactive: [] };
  const outputTokens: Token[] = [];
  const finished = diagnostics.runUntilFatal(() =>
    new Preprocessor(main, options, macros, fileRecords, diagnostics).run(options.defines ?? [], outputTokens),
  );
  const [partialTokens, end] = diagnostics.isErrorTolerant ? [outputTokens, main.text.length] : [[], 0];
  const tokens = finished ?? [...partialTokens, createTokenAt(main.createSpan(end, end), "end", "")];
  return { ...fileRecords, tokens, macros: macros.definitions };
}

interface FileRecords {
  readonly files: SourceFile[];
  readonly inactive: Span[];
}

interface OpenFile {
  readonly lexer: Lexer;
  readonly conditionals: ConditionalStack;
  readonly parent: OpenFile | undefined;
  readonly depth: number;
  /** As in `Header`. */
  readonly directoryIndex: number;
}

/** Reads files and executes their directives. The expander pulls the remaining tokens. */
class Preprocessor {
  readonly #fileRecords: FileRecords;
  readonly #macros: MacroTable;
  readonly #diagnostics: Diagnostics;
  readonly #headers: HeaderSearch;
  readonly #expander: Expander;
  readonly #pragmas: PragmaHandler;
  #current: OpenFile;
  #sourceSize = 0;
  #tokenCount = 0;

  constructor(
    main: SourceFile,
    options: PreprocessOptions,
    macros: MacroTable,
    fileRecords: FileRecords,
    diagnostics: Diagnostics,
  ) {
    this.#fileRecords = fileRecords;
    this.#diagnostics = diagnostics;
    this.#headers = new HeaderSearch(options);
    this.#macros = macros;
    const start = main.createSpan(0, 0);
    this.#expander = new Expander(macros, () => this.#readSource(), start, diagnostics, options.testFeature);
    this.#pragmas = new PragmaHandler(macros, this.#expander, diagnostics);
    this.#current = this.#openFile(main, undefined);
  }

  run(defines: readonly MacroOption[], tokens: Token[]): Token[] {
    for (const { name, value } of defines) {
      const lexer = new Lexer(new SourceFile("<command line>", `${name} ${value ?? ""}`));
      if (value === undefined) this.#macros.undefine(lexer.readToken());
      else this.#macros.define(lexer.readToken(), lexer.readRestOfLine());
    }
    for (;;) {
      const next = this.#expander.readToken();
      const token = next.kind === "identifier" && next.text === "_Pragma" ? this.#handlePragmaOperator(next) : next;
      if (token) tokens.push(token);
      if (next.kind === "end") return tokens;
    }
  }

  #openFile(file: SourceFile, parent: OpenFile | undefined, directoryIndex = -1): OpenFile {
    const site = file.includedFrom ?? file.createSpan(0, 0);
    const depth = parent ? parent.depth + 1 : 0;
    this.#sourceSize += file.text.length;
    if (this.#sourceSize > LIMITS.sourceSize)
      throw new FatalError(site, `source exceeds the limit of ${LIMITS.sourceSize} characters`);
    if (depth > LIMITS.includeDepth)
      throw new FatalError(site, `#include nested more than ${LIMITS.includeDepth} deep`);
    if (this.#fileRecords.files.length > LIMITS.includes)
      throw new FatalError(site, `more than ${LIMITS.includes} files included`);
    const lexer = new Lexer(file);
    const conditionals = new ConditionalStack(
      lexer,
      this.#evaluateCondition,
      this.#fileRecords.inactive,
      this.#diagnostics,
    );
    this.#fileRecords.files.push(file);
    return { lexer, conditionals, parent, depth, directoryIndex };
  }

  #readSource(): Token {
    for (;;) {
      const current = this.#current;
      const token = current.lexer.readToken();
      if (++this.#tokenCount > LIMITS.sourceTokens)
        throw new FatalError(token, `source exceeds the limit of ${LIMITS.sourceTokens} tokens`);
      if (token.kind === "end") {
        current.conditionals.finish();
        if (!current.parent) return token;
        this.#current = current.parent;
      } else if (token.flags & LINE_START && token.text === "#") {
        const pragma = this.#handleDirective(current);
        if (pragma) return pragma;
      } else return token;
    }
  }

  #handleDirective({ lexer, conditionals }: OpenFile): Token | undefined {
    const directive = lexer.readTokenInLine();
    if (isConditional(directive.text)) {
      conditionals.handleDirective(directive);
      return undefined;
    }
    const operand = lexer.readRestOfLine();
    this.#tokenCount += operand.length;
    switch (directive.text) {
      case "":
      case "ident":
      case "sccs":
        break;
      case "embed":
      case "import":
        throw new FatalError(directive, `'#${directive.text}' is not supported; use '#include'`);
      case "define":
      case "undef": {
        const name = this.#readMacroName(directive, operand);
        if (name && directive.text === "define") this.#macros.define(name, operand.slice(1));
        else if (name) this.#macros.undefine(name);
        break;
      }
      case "include":
      case "include_next":
        this.#handleInclude(directive, operand);
        break;
      case "line":
        this.#handleLine(directive, this.#expander.expandAll(operand));
        break;
      case "error":
      case "warning":
        this.#diagnostics[directive.text](directive, formatTokens(operand) || `#${directive.text}`);
        break;
      case "pragma":
        return this.#pragmas.handlePragma(directive, operand);
      default:
        // Preprocessed text carries line markers: `# 12 "file"`.
        if (directive.kind === "number") this.#handleLine(directive, [directive, ...operand]);
        else this.#diagnostics.error(directive, "invalid preprocessing directive");
    }
    return undefined;
  }

  #readMacroName(directive: Token, [name]: readonly Token[]): Token | undefined {
    if (!name) this.#diagnostics.error(getEndSpan(directive), "macro name missing");
    else if (name.kind !== "identifier") this.#diagnostics.error(name, "macro name must be an identifier");
    else if (name.text === "defined") this.#diagnostics.error(name, "'defined' cannot be used as a macro name");
    else return name;
    return undefined;
  }

  readonly #evaluateCondition = (directive: Token, operand: readonly Token[]): boolean => {
    if (directive.text === "if" || directive.text === "elif") {
      return new ConditionEvaluator(
        directive,
        this.#expander.expandCondition(operand),
        this.#hasInclude,
        this.#diagnostics,
      ).evaluate();
    }
    const name = this.#readMacroName(directive, operand);
    return name !== undefined && this.#macros.isDefined(name) === directive.text.endsWith("ifdef");
  };

  readonly #hasInclude = (operand: readonly Token[], operator: Token): boolean => {
    const name = this.#parseHeaderName(operand, operator);
    const header =
      operator.text === "__has_include"
        ? this.#headers.find(name, this.#current.lexer.file.name)
        : this.#headers.findNext(name, this.#current.directoryIndex);
    return header !== undefined;
  };

  #parseHeaderName(operand: readonly Token[], span: Span): HeaderName {
    const name = readHeaderName(operand) ?? readHeaderName(this.#expander.expandAll(operand));
    if (!name && this.#diagnostics.isErrorTolerant) return { path: formatTokens(operand) || "?", angled: true };
    if (!name) throw new FatalError(span, 'expected "FILENAME" or <FILENAME>');
    return name;
  }

  #handleInclude(directive: Token, operand: readonly Token[]): void {
    const span = joinSpans(operand[0] ?? directive, operand.at(-1) ?? directive);
    const name = this.#parseHeaderName(operand, span);
    const header =
      directive.text === "include"
        ? this.#headers.find(name, directive.file.name)
        : this.#headers.findNext(name, this.#current.directoryIndex);
    if (!header && this.#diagnostics.isErrorTolerant) return;
    if (!header) throw new FatalError(span, `'${name.path}' file not found`);
    this.#macros.recorder?.inclusions.push({ span, path: header.path });
    if (!this.#pragmas.includedOnce.has(header.path))
      this.#current = this.#openFile(
        new SourceFile(header.path, header.text, span),
        this.#current,
        header.directoryIndex,
      );
  }

  #handleLine(directive: Token, [number, name]: readonly Token[]): void {
    if (!number || !/^\d{1,10}$/.test(number.text)) {
      this.#diagnostics.error(number ?? directive, "#line directive requires a positive integer argument");
    } else if (name && name.kind !== "string") this.#diagnostics.error(name, "invalid filename for #line directive");
    else
      directive.file.addLineDirective(
        this.#current.lexer.readTokenInLine().start,
        Number(number.text),
        name && unquote(name),
      );
  }

  #handlePragmaOperator(operator: Token): Token | undefined {
    const expander = this.#expander;
    const text = expander.readToken().text === "(" ? expander.readToken() : undefined;
    if (text?.kind !== "string" || expander.readToken().text !== ")")
      throw new FatalError(operator, "_Pragma takes a parenthesized string literal");
    const words = new Lexer(new SourceFile("<_Pragma>", unquote(text))).readRestOfLine();
    return this.#pragmas.handlePragma(
      operator,
      words.map((word) => createTokenAt(text, word.kind, word.text, word.flags)),
    );
  }
}
