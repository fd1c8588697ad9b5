import { getOutermostSpan, type Span } from "@ndrange/compiler";
import { findSiteInFiles } from "../../server/analysis.ts";
import type { IndexedSource } from "./indexed-source.ts";
import { isDeclaringReference, type SymbolReference } from "./symbol-references.ts";

/** C's name spaces: a struct tag and a variable may share a name. */
export type Namespace = "ordinary" | "tag" | "label";

/** The preceding `word` selects the name space of an identifier. */
export function getNamespaceAfter(word: string | undefined): Namespace {
  if (word === "goto") return "label";
  return word === "struct" || word === "union" || word === "enum" ? "tag" : "ordinary";
}

/**
 * Maps each name visible at `offset` to its declaration. Macros are in the ordinary name space, and shadow other names.
 */
export function getVisibleDeclarations(
  { file, index }: IndexedSource,
  offset: number,
  namespace: Namespace,
): Map<string, SymbolReference> {
  // In a header, the cursor is also at each `#include` that leads there.
  const cursors: Span[] = [];
  for (let site: Span | undefined = file.createSpan(offset, offset); site; site = site.file.includedFrom)
    cursors.push(site);
  const visible = new Map<string, SymbolReference>();
  const macros = new Map<string, SymbolReference>();
  for (const reference of index.occurrences) {
    const { name, symbolInfo, scope } = reference;
    if (!isDeclaringReference(reference) && reference.role !== "undefinition") continue;
    const { kind } = symbolInfo;
    if (kind === "field" || (kind === "tag" || kind === "label" ? kind : "ordinary") !== namespace) continue;
    // A label is visible before its declaration.
    if (kind !== "label" && !precedesCursor(reference.span, cursors)) continue;
    if (reference.role === "undefinition") macros.delete(name);
    else if (kind === "macro") macros.set(name, reference);
    else if (!scope || enclosesCursor(scope, cursors)) visible.set(name, reference);
  }
  for (const [name, reference] of macros) visible.set(name, reference);
  return visible;
}

function precedesCursor(span: Span, cursors: readonly Span[]): boolean {
  for (const cursor of cursors) {
    const site = findSiteInFiles([cursor.file], span);
    if (site) return site.end < cursor.start;
  }
  // The declaration comes from the build options.
  return true;
}

function enclosesCursor(scope: Span, cursors: readonly Span[]): boolean {
  const { file, start, end } = getOutermostSpan(scope);
  return cursors.some((cursor) => cursor.file === file && start <= cursor.start && cursor.start <= end);
}
