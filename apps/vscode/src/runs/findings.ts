import { basename } from "node:path";
import type { RunSummary } from "@ndrange/launch/controller";
import type { Finding } from "ndrange";
import {
  Diagnostic,
  type DiagnosticCollection,
  DiagnosticRelatedInformation,
  DiagnosticSeverity,
  Disposable,
  languages,
  type Range,
  type TextDocument,
  type Uri,
  workspace,
} from "vscode";
import { type FindingLocation, getUriForPath, toEditorLocation } from "./documents.ts";

interface Report {
  readonly entries: readonly [Uri, Diagnostic[]][];
  /** An edit to any of these makes the report stale. */
  readonly uris: ReadonlySet<string>;
}

/** Publishes the findings of each kernel's last check as diagnostics. */
export class Findings {
  private readonly collection: DiagnosticCollection = languages.createDiagnosticCollection("ndrange check");
  private readonly reports = new Map<string, Report>();
  private readonly listeners = Disposable.from(
    workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => contentChanges.length > 0 && this.dropStaleReports(document),
    ),
    workspace.onDidCloseTextDocument((document) => this.dropStaleReports(document)),
  );

  /** Replaces the kernel's findings. `source` is the path of the kernel's file. */
  show(source: string, { launch, findings }: RunSummary, mainDocument: TextDocument): void {
    const entries = findings.map((finding): [Uri, Diagnostic[]] => {
      const { uri, range } = toEditorLocation(finding.location, mainDocument);
      return [uri, [createDiagnostic(finding, range, mainDocument)]];
    });
    const related = entries.flatMap(
      ([, [diagnostic]]) => diagnostic?.relatedInformation?.map(({ location }) => location.uri) ?? [],
    );
    const uris = [getUriForPath(source, mainDocument), ...entries.map(([uri]) => uri), ...related];
    this.reports.set(`${source}#${launch.kernel}`, { entries, uris: new Set(uris.map(String)) });
    this.publish();
  }

  dispose(): void {
    this.listeners.dispose();
    this.collection.dispose();
  }

  private dropStaleReports({ uri }: TextDocument): void {
    const stale = [...this.reports].filter(([, { uris }]) => uris.has(uri.toString()));
    for (const [key] of stale) this.reports.delete(key);
    if (stale.length > 0) this.publish();
  }

  private publish(): void {
    this.collection.clear();
    this.collection.set([...this.reports.values()].flatMap(({ entries }) => entries));
  }
}

function createDiagnostic(finding: Finding, range: Range, mainDocument: TextDocument): Diagnostic {
  const { kind, isBug, message, count, otherLocation, origin } = finding;
  const severity = isBug ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
  // The related information links to the other location, so shorten its path to the base name.
  const file = (otherLocation ?? origin?.location)?.file ?? "";
  const text = message.replace(file, () => basename(file));
  const diagnostic = new Diagnostic(range, count > 1 ? `${text} (${count} times)` : text, severity);
  const createRelatedInformation = (
    location: FindingLocation | undefined,
    label: string,
  ): DiagnosticRelatedInformation[] =>
    location ? [new DiagnosticRelatedInformation(toEditorLocation(location, mainDocument), label)] : [];
  diagnostic.source = "ndrange check";
  diagnostic.code = kind;
  diagnostic.relatedInformation = [
    ...createRelatedInformation(
      otherLocation,
      kind === "data-race" ? "the other access is here" : "other work-items wait here",
    ),
    ...createRelatedInformation(origin?.location, `'${origin?.name}' is declared here`),
  ];
  return diagnostic;
}
