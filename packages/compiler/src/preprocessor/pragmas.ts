/** Executes the pragmas that belong to the preprocessor, forwards those of the parser, and diagnoses the rest. */
import type { Diagnostics } from "../source/diagnostics.ts";
import { normalizePath } from "../source/paths.ts";
import { getEndSpan, getOutermostSpan, joinSpans, type Span } from "../source/source-file.ts";
import type { Expander } from "./expander.ts";
import type { MacroTable } from "./macro.ts";
import { createTokenAt, formatTokens, type PragmaToken, type Token } from "./token.ts";

/** The patterns match a pragma's tokens joined by single spaces. These affect no value and no layout. */
const HINT =
  /^$|^((GCC|clang) (diagnostic|system_header|loop|(no)?unroll|ivdep)|(no)?unroll_and_jam|ivdep|(end)?region|mark|warning)\b/;

const DEFAULT_ROUNDING = /^(?:OPENCL SELECT_ROUNDING_MODE rte|STDC FENV_ROUND FE_(?:TONEAREST|DYNAMIC))$/;

/** Pragmas that change a value or a layout in other compilers, each with its replacement. */
const UNSUPPORTED: readonly (readonly [pattern: RegExp, advice: string])[] = [
  [/^(?:options )?align =|^ms_struct on/, "use '#pragma pack'"],
  [/^scalar_storage_order big/, "every device is little-endian"],
  [/^(?:OPENCL SELECT_ROUNDING_MODE|STDC FENV_ROUND)\b/, "arithmetic always rounds to nearest even"],
  [/^clang fp\b.*\beval_method \( (?!source)/, "cast the operands to the wider type"],
  [/^clang fp\b.*\bcontract \( off/, "use '#pragma OPENCL FP_CONTRACT OFF'"],
  [/^redefine_extname\b/, "use a macro"],
];

export class PragmaHandler {
  /** The normalized paths of the files that contain `#pragma once`. */
  readonly includedOnce: Set<string> = new Set();
  readonly #macros: MacroTable;
  readonly #expander: Expander;
  readonly #diagnostics: Diagnostics;

  constructor(macros: MacroTable, expander: Expander, diagnostics: Diagnostics) {
    this.#macros = macros;
    this.#expander = expander;
    this.#diagnostics = diagnostics;
  }

  /** Returns a token if the pragma is one for the parser. */
  handlePragma(directive: Token, tokens: readonly Token[]): PragmaToken | undefined {
    const [name = "", subject = ""] = tokens.map((word) => word.text);
    const last = tokens.at(-1) ?? directive;
    const span = joinSpans(directive, last);
    const createToken = (text: string, args: readonly Token[]): PragmaToken => ({
      ...createTokenAt(span, "pragma", text),
      args: [...args, createTokenAt(getEndSpan(last), "end", "")],
    });
    if (name === "unroll" || name === "nounroll" || name === "pack") {
      return createToken(name, this.#expander.expandAll(tokens.slice(1)));
    }
    if (/^(?:OPENCL EXTENSION|(?:OPENCL|STDC) FP_CONTRACT)$/.test(`${name} ${subject}`)) {
      return createToken(subject, tokens.slice(2));
    }
    if (name === "once") this.includedOnce.add(normalizePath(getOutermostSpan(directive).file.name));
    else if (name === "push_macro" || name === "pop_macro") this.#updateMacroStack(name, tokens.slice(1), span);
    else if (name === "message") this.#diagnostics.reportAdvisory(span, this.#readMessage(tokens.slice(1)));
    else if (name === "GCC" && (subject === "warning" || subject === "error")) {
      this.#diagnostics[subject](span, this.#readMessage(tokens.slice(2)));
    } else this.#reportUnhandled(tokens, span);
    return undefined;
  }

  #updateMacroStack(pragmaName: "push_macro" | "pop_macro", args: readonly Token[], span: Span): void {
    const [open, literal, close] = args;
    if (open?.text !== "(" || literal?.kind !== "string" || close?.text !== ")") {
      this.#diagnostics.error(span, `pragma ${pragmaName} requires a parenthesized string`);
      return;
    }
    const macroName = unquote(literal);
    if (pragmaName === "push_macro") this.#macros.pushDefinition(macroName);
    else if (!this.#macros.popDefinition(macroName)) {
      this.#diagnostics.warning(span, `pragma pop_macro could not pop '${macroName}', no matching push_macro`);
    }
  }

  #readMessage(args: readonly Token[]): string {
    const literals = this.#expander.expandAll(args).filter(({ kind }) => kind === "string");
    return literals.map(unquote).join("") || "pragma requires a string literal";
  }

  #reportUnhandled(tokens: readonly Token[], span: Span): void {
    const text = tokens.map((word) => word.text).join(" ");
    if (HINT.test(text) || DEFAULT_ROUNDING.test(text)) return;
    const advice = UNSUPPORTED.find(([pattern]) => pattern.test(text))?.[1];
    if (advice) this.#diagnostics.error(span, `'#pragma ${formatTokens(tokens)}' is not supported; ${advice}`);
    // C requires an unknown pragma to be ignored, so `-Werror` must not reject it.
    else this.#diagnostics.reportAdvisory(span, `unknown pragma '${formatTokens(tokens)}' ignored`);
  }
}

export function unquote(string: Token): string {
  return string.text.slice(1, -1).replace(/\\(["\\])/g, "$1");
}
