import { type CType, getOutermostSpan, type SourceFile, type Span } from "@ndrange/compiler";
import type { Macro, Occurrence, SourceIndex, SymbolInfo } from "@ndrange/compiler/editor";
import { getSpanText, getTokensInSpan } from "./text.ts";

export type NavigationSymbol = SymbolInfo | { readonly kind: "macro-parameter"; readonly macro: Macro };

/** An occurrence that the compiler recorded, or one within a macro's definition. */
export interface SymbolReference extends Omit<Occurrence, "symbolInfo"> {
  readonly symbolInfo: NavigationSymbol;
}

/** A key that is equal for all references to one symbol. All definitions of a macro name share a key. */
export function getSymbolIdentity({ name, symbolInfo }: SymbolReference): NavigationSymbol | string {
  return symbolInfo.kind === "macro" || symbolInfo.kind === "builtin" ? `${symbolInfo.kind} ${name}` : symbolInfo;
}

export function isDeclaringReference({ role }: Pick<SymbolReference, "role">): boolean {
  return role === "definition" || role === "declaration";
}

/** False for the predefined macros and the build options. */
export function isInFile({ file }: Span): boolean {
  return !/^<.*>$/.test(file.name);
}

/** False for a name created by token pasting (`##`). */
export function isSpelledOut({ name, span }: SymbolReference): boolean {
  return getSpanText(span) === name;
}

/** The span to navigate to: the name itself, or else the macro invocation that generated it. */
export function getNavigationSpan(reference: SymbolReference): Span {
  const { span } = reference;
  return isSpelledOut(reference) && isInFile(span)
    ? span.file.createSpan(span.start, span.end)
    : getOutermostSpan(span);
}

/** From a macro's name to the end of its body. */
export function getMacroExtent({ span, body, parameters }: Macro): Span {
  const { file, start, end } = span;
  return file.createSpan(start, body.at(-1)?.end ?? (parameters ? file.text.indexOf(")", end) + 1 : end));
}

/** References in macro definitions to parameters and other macros, whether or not the macro is expanded. */
export function collectMacroReferences(
  { preprocessed: { macros } }: SourceIndex,
  document: SourceFile,
): SymbolReference[] {
  const byName = new Map(macros.map((macro) => [macro.name, macro]));
  const references: SymbolReference[] = [];
  for (const macro of macros) {
    const parameters = new Map<string, NavigationSymbol>();
    const isInDocument = macro.span.file === document;
    const tokens = isInDocument && macro.parameters ? getTokensInSpan(getMacroExtent(macro)).slice(1) : macro.body;
    for (const span of tokens) {
      const name = span.text;
      const other = byName.get(name);
      if (macro.parameters?.includes(name)) {
        const role = parameters.has(name) ? "read" : "definition";
        const symbolInfo = parameters.getOrInsertComputed(name, () => ({ kind: "macro-parameter", macro }));
        if (isInDocument) references.push({ name, span, symbolInfo, role });
      } else if (other && other !== macro) {
        references.push({ name, span, symbolInfo: { kind: "macro", macro: other }, role: "read" });
      }
    }
  }
  return references;
}

/** The type of the symbol, or the type that it names. */
export function getSymbolType({ symbolInfo }: SymbolReference): CType | undefined {
  switch (symbolInfo.kind) {
    case "variable":
    case "enumerator":
      return symbolInfo.type;
    case "field":
      return symbolInfo.field.type;
    case "typedef":
      return symbolInfo.qualified.type;
    case "tag":
      return symbolInfo.tag.type;
    default:
      return undefined;
  }
}
