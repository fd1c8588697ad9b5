import type { Recorder } from "../editor/recorder.ts";
import type { Diagnostics } from "../source/diagnostics.ts";
import { SourceFile, type Span } from "../source/source-file.ts";
import { Lexer } from "./lexer.ts";
import type { PreprocessOptions } from "./options.ts";
import { formatTokens, SPACE_BEFORE, type Token } from "./token.ts";

export interface Macro {
  readonly name: string;
  /** Absent for an object-like macro. A variadic macro's last parameter receives the remaining arguments. */
  readonly parameters: readonly string[] | undefined;
  readonly variadic: boolean;
  readonly body: readonly Token[];
  /** For each token of `body`, the index of the parameter that it names, or -1. */
  readonly parameterIndices: readonly number[];
  readonly span: Span;
  /** True while its replacement is being rescanned. */
  expanding: boolean;
}

const BUILT_IN_FILE = "<built-in>";

/** Clang's operators that ask whether the compiler supports a name. */
export const FEATURE_TESTS: readonly string[] = [
  "__has_builtin",
  "__has_attribute",
  "__has_c_attribute",
  "__has_declspec_attribute",
  "__has_feature",
  "__has_extension",
  "__has_warning",
  "__is_identifier",
];

/** Macros whose value the expander computes at each use. */
export const COMPUTED_MACROS: readonly string[] = [
  "__FILE__",
  "__FILE_NAME__",
  "__BASE_FILE__",
  "__LINE__",
  "__COUNTER__",
  "__INCLUDE_LEVEL__",
  "__DATE__",
  "__TIME__",
  "__has_include",
  "__has_include_next",
  ...FEATURE_TESTS,
];

export class MacroTable {
  readonly definitions: Macro[] = [];
  readonly recorder: Recorder | undefined;
  /** Null caches that a name is not a macro, so that `predefined` is called once per name. */
  readonly #macros = new Map<string, Macro | "computed" | null>(COMPUTED_MACROS.map((name) => [name, "computed"]));
  /** The definitions saved by `#pragma push_macro`, by macro name. */
  readonly #savedDefinitions = new Map<string, (Macro | "computed" | null)[]>();
  readonly #predefined: PreprocessOptions["predefined"];
  readonly #diagnostics: Diagnostics;

  constructor(predefined: PreprocessOptions["predefined"], diagnostics: Diagnostics, recorder?: Recorder) {
    this.recorder = recorder;
    this.#predefined = predefined;
    this.#diagnostics = diagnostics;
  }

  get(name: string): Macro | "computed" | null {
    const cached = this.#macros.get(name);
    if (cached !== undefined) return cached;
    const macro = this.#readPredefined(name) ?? null;
    this.#macros.set(name, macro);
    return macro;
  }

  /** `rest` holds the tokens of the `#define` line after `name`. */
  define(name: Token, rest: readonly Token[]): void {
    const macro = readMacro(name, rest, this.#diagnostics);
    if (!macro) return;
    const previous = this.#macros.get(macro.name);
    if (
      previous &&
      previous !== "computed" &&
      previous.span.file.name !== BUILT_IN_FILE &&
      !isSameMacro(previous, macro)
    ) {
      const notes = [{ message: "previous definition is here", span: previous.span }];
      this.#diagnostics.warning(name, `'${macro.name}' macro redefined`, { notes });
    }
    this.#macros.set(macro.name, macro);
    this.definitions.push(macro);
    this.recorder?.recordMacro(name, "definition", macro);
  }

  /** For `defined`, `#ifdef` and `#ifndef`. */
  isDefined(name: Token): boolean {
    const macro = this.get(name.text);
    this.recorder?.recordMacro(name, "read", macro);
    return macro !== null;
  }

  undefine(name: Token): void {
    this.recorder?.recordMacro(name, "undefinition", this.get(name.text));
    this.#macros.set(name.text, null);
  }

  pushDefinition(name: string): void {
    this.#savedDefinitions.getOrInsertComputed(name, () => []).push(this.get(name));
  }

  /** Returns false if no definition of `name` was pushed. */
  popDefinition(name: string): boolean {
    const saved = this.#savedDefinitions.get(name)?.pop();
    if (saved !== undefined) this.#macros.set(name, saved);
    return saved !== undefined;
  }

  #readPredefined(name: string): Macro | undefined {
    const found = this.#predefined?.(name);
    if (found === undefined) return undefined;
    const tail = typeof found === "string" ? ` ${found}` : `(${found.parameters.join(", ")}) ${found.body}`;
    const lexer = new Lexer(new SourceFile(BUILT_IN_FILE, name + tail));
    return readMacro(lexer.readToken(), lexer.readRestOfLine(), this.#diagnostics);
  }
}

function isSameMacro(a: Macro, b: Macro): boolean {
  return a.parameters?.join() === b.parameters?.join() && formatTokens(a.body) === formatTokens(b.body);
}

function readMacro(name: Token, rest: readonly Token[], diagnostics: Diagnostics): Macro | undefined {
  const first = rest[0];
  const isFunctionLike = first?.text === "(" && !(first.flags & SPACE_BEFORE);
  const head = isFunctionLike ? readParameters(first, rest, diagnostics) : undefined;
  if (isFunctionLike && !head) return undefined;
  const body = head ? rest.slice(head.length) : rest;
  const parameterIndices = body.map((token) => head?.parameterIndices.get(token.text) ?? -1);
  const parameters = head && [...head.parameterIndices.keys()];
  const variadic = head?.variadic ?? false;
  const macro = { name: name.text, parameters, variadic, body, parameterIndices, span: name, expanding: false };
  for (const [index, token] of body.entries()) {
    const message = findBodyError(macro, index);
    if (!message) continue;
    diagnostics.error(token, message);
    return undefined;
  }
  return macro;
}

function findBodyError(macro: Macro, index: number): string | undefined {
  const { body, parameters, parameterIndices } = macro;
  const text = body[index]?.text;
  if (text === "##" && (index === 0 || index === body.length - 1))
    return "'##' cannot appear at either end of a macro expansion";
  if (text === "#" && parameters && (parameterIndices[index + 1] ?? -1) < 0 && !startsVaOpt(macro, index + 1))
    return "'#' is not followed by a macro parameter";
  if (startsVaOpt(macro, index) && findVaOptEnd(macro, index) === undefined)
    return "'__VA_OPT__' must be followed by tokens in parentheses, without another '__VA_OPT__'";
  return undefined;
}

export function startsVaOpt({ variadic, body }: Macro, index: number): boolean {
  return variadic && body[index]?.text === "__VA_OPT__";
}

/** The index of the `)` that closes the `__VA_OPT__` at index `start` of the body. */
export function findVaOptEnd(macro: Macro, start: number): number | undefined {
  for (let index = start + 1, depth = 0; index < macro.body.length && !startsVaOpt(macro, index); index++) {
    const text = macro.body[index]?.text;
    if (text === "(") depth++;
    else if (depth === 0) return undefined;
    else if (text === ")" && --depth === 0) return index;
  }
  return undefined;
}

interface ParameterList {
  readonly parameterIndices: ReadonlyMap<string, number>;
  readonly variadic: boolean;
  /** In tokens, with both parentheses. */
  readonly length: number;
}

function readParameters(open: Token, tokens: readonly Token[], diagnostics: Diagnostics): ParameterList | undefined {
  const parameterIndices = new Map<string, number>();
  const fail = (index: number, message: string): undefined => {
    diagnostics.error(tokens[index] ?? tokens.at(-1) ?? open, message);
    return undefined;
  };
  if (tokens[1]?.text === ")") return { parameterIndices, variadic: false, length: 2 };
  for (let i = 1; ; i++) {
    const token = tokens[i];
    const named = token?.kind === "identifier";
    if (!named && token?.text !== "...") return fail(i, "invalid token in macro parameter list");
    const name = named ? token.text : "__VA_ARGS__";
    if (parameterIndices.has(name)) return fail(i, `duplicate macro parameter name '${name}'`);
    parameterIndices.set(name, parameterIndices.size);
    if (named) i++;
    const variadic = tokens[i]?.text === "...";
    if (variadic) i++;
    if (tokens[i]?.text === ")") return { parameterIndices, variadic, length: i + 1 };
    if (variadic || tokens[i]?.text !== ",") return fail(i, "missing ')' in macro parameter list");
  }
}
