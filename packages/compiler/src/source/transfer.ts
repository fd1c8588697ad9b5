import type { Diagnostic } from "./diagnostics.ts";
import { SourceFile, type Span } from "./source-file.ts";

/** Gives the source files in a structured clone of diagnostics their methods again. */
export function restoreDiagnostics(clones: readonly Diagnostic[]): void {
  const spans = new Set<Span | undefined>(
    clones.flatMap(({ span, notes, ranges = [], fix }) => [
      span,
      fix?.span,
      ...ranges,
      ...notes.map((note) => note.span),
    ]),
  );
  for (const span of spans) {
    if (!span) continue;
    Object.setPrototypeOf(span.file, SourceFile.prototype);
    spans.add(span.file.includedFrom).add(span.expansion?.site);
  }
}
