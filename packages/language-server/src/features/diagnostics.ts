import { Diagnostics, type Diagnostic as Finding, getOutermostSpan, type Note, type Span } from "@ndrange/compiler";
import { type Diagnostic, DiagnosticSeverity, DiagnosticTag, type Range } from "vscode-languageserver";
import { getUndeclaredName } from "../analysis/suggestions.ts";
import { describeMemoryExcess } from "../analysis/warnings/limits.ts";
import { type Analysis, findSiteInFiles } from "../server/analysis.ts";
import type { ConfigFileError } from "../server/host.ts";
import { isHeader } from "../server/includers.ts";
import { getBaseName, toLspRange } from "../server/locations.ts";
import type { Workspace } from "../server/workspace.ts";

const source = "ndrange";
const maxExpansionNotes = 6;
const firstLine: Range = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };

export interface DocumentDiagnostic {
  readonly finding: Finding;
  readonly diagnostic: Diagnostic;
}

/** Converts the findings of `analysis` to LSP diagnostics for its document. */
export function collectDocumentDiagnostics(workspace: Workspace, analysis: Analysis): DocumentDiagnostic[] {
  const { file, inclusions } = analysis;
  const isMain = !file.includedFrom;
  const missing = isMain && isHeader(file.name) ? analysis.diagnostics.filter(needsAnIncluder) : [];
  const unique = new Map<string, DocumentDiagnostic>();
  for (const finding of [...analysis.diagnostics, ...findMemoryExcess(analysis)]) {
    // A finding caused by a build option has no file location.
    const site = findSiteInFiles(inclusions, finding.span) ?? (isMain ? file.createSpan(0, 0) : undefined);
    if (!site || missing.indexOf(finding) > 0) continue;
    const diagnostic = toDiagnostic(workspace, finding, site);
    const key = `${site.start} ${diagnostic.message}`;
    unique.set(key, {
      finding,
      diagnostic: finding === missing[0] ? downgradeForMissingIncluder(diagnostic) : diagnostic,
    });
  }
  return [...unique.values()];
}

/** A source with errors has no memory report, so its warnings come from the figures that the lenses show. */
function findMemoryExcess({ result, kernels }: Analysis): readonly Finding[] {
  const warnings = new Diagnostics(result.buildOptions);
  for (const { nameSpan, memory, isOutdated } of result.kernels ? [] : kernels) {
    const message = describeMemoryExcess(memory);
    if (message) warnings.reportAdvisory(nameSpan, isOutdated ? `${message} (before the error)` : message);
  }
  return warnings.list;
}

/** An unknown name with a suggested fix is more likely a typo. */
function needsAnIncluder(finding: Finding): boolean {
  return getUndeclaredName(finding) !== undefined && !finding.fix;
}

function downgradeForMissingIncluder(diagnostic: Diagnostic): Diagnostic {
  const hint = "No file is known to include this header, so unknown names are not errors. Open one that does.";
  return { ...diagnostic, severity: DiagnosticSeverity.Information, message: `${diagnostic.message}\n${hint}` };
}

function toDiagnostic(workspace: Workspace, finding: Finding, site: Span): Diagnostic {
  const origin = getOutermostSpan(finding.span);
  const isIncluded = origin.file !== site.file;
  const originNotes = isIncluded ? [{ message: `the ${finding.severity} is here`, span: origin }] : [];
  const notes = [...originNotes, ...getExpansionNotes(finding.span), ...finding.notes];
  const located = notes.map(({ message, span }) => ({ message, location: span && workspace.getLocation(span) }));
  const relatedInformation = located.flatMap(({ message, location }) => (location ? [{ message, location }] : []));
  const remarks = finding.notes.filter(({ span }) => !span).map(({ message }) => message);
  const heading = isIncluded ? `in ${getBaseName(origin.file.name)}: ${finding.message}` : finding.message;
  return {
    range: toLspRange(site),
    severity: finding.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source,
    message: [heading, ...remarks].join("\n"),
    relatedInformation,
  };
}

function getExpansionNotes(span: Span): Note[] {
  const notes: Note[] = [];
  for (let inner = span; inner.expansion && notes.length < maxExpansionNotes; inner = inner.expansion.site) {
    notes.push({ message: `expanded from macro '${inner.expansion.macro}'`, span: inner });
  }
  return notes;
}

/** The preprocessor branches that are skipped in every inclusion of the document. */
export function getInactiveRanges({ result, file, inclusions }: Analysis): Range[] {
  const getSkippedSpans = (each: Span["file"]): Span[] =>
    result.preprocessed.inactive.filter((span) => span.file === each);
  const others = inclusions.slice(1).map(getSkippedSpans);
  const isCovered = (span: Span, by: readonly Span[]): boolean =>
    by.some(({ start, end }) => start <= span.start && span.end <= end);
  return getSkippedSpans(file)
    .filter((span) => others.every((skipped) => isCovered(span, skipped)))
    .flatMap(({ start, end }) => {
      const text = file.text.slice(start, end);
      const body = text.replace(/^\r?\n/, "");
      const from = end - body.length;
      return body.trim() ? toLspRange(file.createSpan(from, from + body.trimEnd().length)) : [];
    });
}

export function createInactiveHint(range: Range): Diagnostic {
  const tags = [DiagnosticTag.Unnecessary];
  return { range, severity: DiagnosticSeverity.Hint, source, message: "left out by the preprocessor", tags };
}

/** The diagnostic in the project or launch file itself. Its range extends to the end of the line. */
export function createFileErrorDiagnostic({ line, column, reason }: ConfigFileError): Diagnostic {
  const range = { start: { line: line - 1, character: column - 1 }, end: { line, character: 0 } };
  return { range, severity: DiagnosticSeverity.Error, source, message: reason };
}

/** Replaces all diagnostics of a source whose project file is invalid, since they could be false positives. */
export function createInvalidProjectDiagnostic(fileError: ConfigFileError, uri: string): Diagnostic {
  const { file, line, column, reason } = fileError;
  const relatedInformation = [
    { message: reason, location: { uri, range: createFileErrorDiagnostic(fileError).range } },
  ];
  const message = `not checked: ${file}:${line}:${column}: ${reason}`;
  return { range: firstLine, severity: DiagnosticSeverity.Error, source, message, relatedInformation };
}

export function createCrashDiagnostic(error: unknown): Diagnostic {
  return { range: firstLine, severity: DiagnosticSeverity.Error, source, message: `not checked: ${String(error)}` };
}
