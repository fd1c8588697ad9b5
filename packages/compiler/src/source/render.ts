import type { Diagnostic, Fix } from "./diagnostics.ts";
import { getOutermostSpan, getSpanLocation, type Span } from "./source-file.ts";

/** Not a literal: one character beyond Latin-1 doubles the size of the whole bundle in V8. */
const replacementCharacter = String.fromCodePoint(0xfffd);

const MAXIMUM_BACKTRACE_LENGTH = 6;
const MAXIMUM_COLUMNS = 160;

/** The build log, in clang's format. */
export function renderDiagnostics(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map((diagnostic) => `${renderDiagnostic(diagnostic)}\n`).join("");
}

export function renderDiagnostic({ severity, message, span, notes, ranges, fix }: Diagnostic): string {
  return [
    ...renderIncludeStack(span),
    renderHeading(span, severity, message),
    ...renderExcerpt(getOutermostSpan(span), ranges?.map(getOutermostSpan), fix),
    ...renderExpansionNotes(span),
    ...notes.flatMap((note) =>
      note.span
        ? [renderHeading(note.span, "note", note.message), ...renderExcerpt(getOutermostSpan(note.span))]
        : `note: ${note.message}`,
    ),
  ].join("\n");
}

function renderHeading(span: Span, label: string, message: string): string {
  const { file, line, column } = getSpanLocation(span);
  return `${file}:${line}:${column}: ${label}: ${message}`;
}

function renderIncludeStack(span: Span): string[] {
  const lines: string[] = [];
  for (let site = getOutermostSpan(span).file.includedFrom; site; site = site.file.includedFrom) {
    const { file, line } = getSpanLocation(site);
    lines.unshift(`In file included from ${file}:${line}:`);
  }
  return truncateBacktrace(lines, (count) => `(skipping ${count} includes)`);
}

function renderExpansionNotes(span: Span): string[] {
  const notes: string[] = [];
  for (let inner = span; inner.expansion; inner = inner.expansion.site) {
    const spelling = inner.file.createSpan(inner.start, inner.end);
    notes.unshift(
      [
        renderHeading(spelling, "note", `expanded from macro '${inner.expansion.macro}'`),
        ...renderExcerpt(spelling),
      ].join("\n"),
    );
  }
  return truncateBacktrace(notes, (count) => `note: (skipping ${count} expansions in backtrace)`);
}

function truncateBacktrace(entries: string[], describe: (count: number) => string): string[] {
  const skipped = entries.length - MAXIMUM_BACKTRACE_LENGTH;
  return skipped > 0 ? entries.toSpliced(MAXIMUM_BACKTRACE_LENGTH / 2, skipped, describe(skipped)) : entries;
}

/** The source line, a caret with tildes under the ranges, and the text of a fix. */
function renderExcerpt(span: Span, ranges: readonly Span[] = [], fix?: Fix): string[] {
  const { file, start } = span;
  const { column } = file.getPosition(start);
  const from = start - (column > MAXIMUM_COLUMNS ? MAXIMUM_COLUMNS / 2 : column - 1);
  const [line = ""] = file.text.slice(from, from + MAXIMUM_COLUMNS).split(/[\r\n]/, 1);
  const underlined = [span, ...ranges].filter((range) => range.file === file);
  let displayedLine = "";
  let caretLine = "";
  let fixColumn: number | undefined;
  let offset = from;
  for (const character of `${line} `) {
    const cell =
      character === "\t" ? " ".repeat(8 - (caretLine.length % 8)) : character.replace(/\p{Cc}/u, replacementCharacter);
    const width = character === "\t" ? cell.length : 1;
    const inRange =
      offset < from + line.length && underlined.some((range) => range.start <= offset && offset < range.end);
    if (fix?.span.file === file && fix.span.start === offset) fixColumn = caretLine.length;
    displayedLine += cell;
    caretLine += (offset === start ? "^" : "").padEnd(width, inRange ? "~" : " ");
    offset += character.length;
  }
  const number = String(file.getLocation(start).line).padStart(5);
  const margin = `${" ".repeat(number.length)} | `;
  const lines = [`${number} | ${displayedLine}`.trimEnd(), margin + caretLine.trimEnd()];
  if (fix?.text && fixColumn !== undefined) lines.push(margin + " ".repeat(fixColumn) + fix.text);
  return lines;
}
