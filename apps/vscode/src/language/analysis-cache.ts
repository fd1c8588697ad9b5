import type { AnalyzedParams } from "@ndrange/language-server/protocol";
import { type Event, EventEmitter, type TextDocument } from "vscode";

/** The language server's latest analysis of each open document. */
export class AnalysisCache {
  private readonly byUri = new Map<string, AnalyzedParams>();
  private readonly changes = new EventEmitter<AnalyzedParams>();
  readonly onDidChange: Event<AnalyzedParams> = this.changes.event;

  getAnalysis(document: TextDocument): AnalyzedParams | undefined {
    return document.languageId === "opencl" ? this.byUri.get(document.uri.toString()) : undefined;
  }

  setAnalysis(analysis: AnalyzedParams): void {
    this.byUri.set(analysis.uri, analysis);
    this.changes.fire(analysis);
  }

  deleteAnalysis(document: TextDocument): void {
    this.byUri.delete(document.uri.toString());
  }
}
