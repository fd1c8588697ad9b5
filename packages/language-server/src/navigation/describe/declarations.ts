/**
 * Formats declarations as written in the source, preserving typedef names. Macro-generated ones are formatted from
 * their types.
 */

import { formatTypeName, getOutermostSpan, type Span } from "@ndrange/compiler";
import {
  type CSignature,
  type DeclarationSyntax,
  type FunctionSymbol,
  formatCDeclaration,
  formatTokens,
  type Macro,
} from "@ndrange/compiler/editor";
import { getSymbolType, type SymbolReference } from "../source/symbol-references.ts";
import { getTokensInSpan } from "../source/text.ts";
import { getBuiltinNote } from "./builtin-notes.ts";

/** A function or macro signature, split as signature help needs it. */
export interface SignatureParts {
  /** The text before the opening parenthesis. */
  readonly head: string;
  readonly parameters: readonly string[];
}

export function formatSignatureParts({ head, parameters }: SignatureParts): string {
  return `${head}(${parameters.join(", ")})`;
}

function formatSourceTokens(span: Span): string {
  return formatTokens(getTokensInSpan(span)).replace(/\{.*\}/s, "{...}");
}

/** If `end` is set, the declarator is truncated at its start. */
function formatAsWritten({ specifiers, declarator }: DeclarationSyntax, end?: Span): string | undefined {
  const [left, right] = [getOutermostSpan(specifiers.span), getOutermostSpan(declarator.span)];
  const isPlain = declarator.name && !declarator.name.span.expansion && !end?.expansion;
  if (!isPlain || left.file !== right.file || left.end > right.start) return undefined;
  return `${formatSourceTokens(left)} ${formatSourceTokens({ ...right, end: end?.start ?? right.end })}`;
}

/** For a variable, field or typedef. */
export function formatDeclarationText(declaration: SymbolReference): string {
  const { name, symbolInfo, syntax: spelling } = declaration;
  const type = getSymbolType(declaration);
  const text = spelling && formatAsWritten(spelling);
  if (text || !type) return text ?? name;
  const prefix = symbolInfo.kind === "typedef" ? "typedef " : "";
  const space = symbolInfo.kind === "variable" && symbolInfo.space !== "private" ? `${symbolInfo.space} ` : "";
  return prefix + space + formatCDeclaration(type, name);
}

export function getFunctionSignatureParts(
  symbol: FunctionSymbol,
  spelling: DeclarationSyntax | undefined,
): SignatureParts {
  const list = spelling?.declarator.derivations.at(-1);
  const head = spelling && list && formatAsWritten(spelling, list.span);
  return {
    head: head ?? (symbol.isKernel ? "kernel " : "") + formatCDeclaration(symbol.returnType, symbol.name),
    parameters: symbol.parameterTypes.map((type, index) => {
      const parameter = list?.kind === "function" ? list.parameters[index] : undefined;
      return (
        (parameter && formatAsWritten(parameter)) ?? formatCDeclaration(type, parameter?.declarator.name?.text ?? "")
      );
    }),
  };
}

export function getBuiltinSignatureParts(name: string, { returnType, parameterTypes }: CSignature): SignatureParts {
  const types = name === "printf" ? parameterTypes.slice(0, 1) : parameterTypes;
  const lists = getBuiltinNote(name)?.parameters ?? [];
  const names = lists.find(({ length }) => length === types.length) ?? lists[0] ?? [];
  // The tables use `generic` for a pointer to any address space.
  const parameters = types.map((type, index) => formatCDeclaration(type, names[index] ?? "").replace("generic ", ""));
  return {
    head: formatCDeclaration(returnType, name),
    parameters: name === "printf" ? [...parameters, "..."] : parameters,
  };
}

export function getMacroSignatureParts({ name, parameters = [], variadic }: Macro): SignatureParts {
  const last = parameters.length - 1;
  const shown = parameters.map((parameter, index) =>
    variadic && index === last ? `${parameter.replace("__VA_ARGS__", "")}...` : parameter,
  );
  return { head: name, parameters: shown };
}

export function formatMacroDefinition(macro: Macro): string {
  const signature = macro.parameters ? formatSignatureParts(getMacroSignatureParts(macro)) : macro.name;
  return `#define ${signature} ${formatTokens(macro.body)}`.trimEnd();
}

/** A short detail string: a type, a parameter list or a macro body. */
export function summarizeDeclaration(declaration: SymbolReference): string | undefined {
  const { symbolInfo, syntax: spelling } = declaration;
  const type = getSymbolType(declaration);
  if (symbolInfo.kind === "function") {
    const { parameters } = getFunctionSignatureParts(symbolInfo, spelling);
    return formatSignatureParts({ head: `${formatTypeName(symbolInfo.returnType)} `, parameters });
  }
  if (symbolInfo.kind === "macro")
    return typeof symbolInfo.macro === "object" ? summarizeMacro(symbolInfo.macro) : undefined;
  if (symbolInfo.kind === "enumerator") return String(symbolInfo.value);
  if (symbolInfo.kind === "tag") return symbolInfo.tag.keyword;
  return type && formatTypeName(type);
}

export function summarizeMacro(macro: Macro): string {
  return macro.parameters
    ? formatSignatureParts({ ...getMacroSignatureParts(macro), head: "" })
    : truncateText(formatTokens(macro.body), 60);
}

export function truncateText(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)} ...` : text;
}
