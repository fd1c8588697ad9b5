/** Hover, completion, signature help, definitions, references, rename and the outline. Nothing here does I/O. */
import type { SourceFile } from "@ndrange/compiler";
import type { Hover, MarkupContent } from "vscode-languageserver";
import type { Analysis } from "../server/analysis.ts";
import { toLspRange } from "../server/locations.ts";
import { getDescriptionAt } from "./hover.ts";
import { IndexedSource } from "./source/indexed-source.ts";

export { describeCompletion, getCompletions } from "./completion/completion.ts";
export { getDescriptionAt } from "./hover.ts";
export { getOutline, type OutlineEntry } from "./outline.ts";
export { findDefinitions, findReferences, findTypeDefinitions } from "./references.ts";
export { getRenameTarget, RenameError, RenameVerifier } from "./rename.ts";
export { getSignatureHelp } from "./signature-help.ts";
export { IndexedSource } from "./source/indexed-source.ts";

const indexCache = new WeakMap<SourceFile, IndexedSource>();

/** Built lazily at the first request after an edit, so that indexing never delays diagnostics. */
export function getIndexedSource({ file, source, options }: Analysis): IndexedSource {
  return indexCache.getOrInsertComputed(file, () => new IndexedSource(source, options, file.name));
}

/** `offset` is relative to `analysis.file`. The contents are Markdown. */
export function getSymbolHover(analysis: Analysis, offset: number): (Hover & { contents: MarkupContent }) | undefined {
  const found = getDescriptionAt(getIndexedSource(analysis), offset);
  return found && { contents: { kind: "markdown", value: found.markdown }, range: toLspRange(found.span) };
}
