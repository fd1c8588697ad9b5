import { Disposable, EventEmitter, languages, Uri, ViewColumn, window, workspace } from "vscode";
import type { RunnerProcess } from "../runner/process.ts";
import { collectUnsavedTexts } from "../runs/documents.ts";
import type { Selection } from "../runs/selection.ts";
import type { AnalysisCache } from "./analysis-cache.ts";

const scheme = "ndrange-wgsl";

/** Shows a kernel's WGSL in a read-only document that updates when the source changes. */
export class WgslPreview {
  private readonly runnerProcess: RunnerProcess;
  private readonly previewsByUri = new Map<string, Selection & { readonly uri: Uri }>();
  private readonly disposables: Disposable;

  constructor(runnerProcess: RunnerProcess, analysisCache: AnalysisCache) {
    this.runnerProcess = runnerProcess;
    const changes = new EventEmitter<Uri>();
    this.disposables = Disposable.from(
      workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: changes.event,
        provideTextDocumentContent: (uri) =>
          this.generate(uri).catch(({ message }: Error) => message.replace(/^/gm, "// ")),
      }),
      analysisCache.onDidChange(({ uri: source }) => {
        const isVisible = (uri: Uri): boolean =>
          window.visibleTextEditors.some(({ document }) => `${document.uri}` === `${uri}`);
        for (const { uri, document } of this.previewsByUri.values())
          if (`${document.uri}` === source && isVisible(uri)) changes.fire(uri);
      }),
      window.onDidChangeVisibleTextEditors((editors) => {
        for (const { document } of editors) if (document.uri.scheme === scheme) changes.fire(document.uri);
      }),
    );
  }

  async show(selection: Selection): Promise<void> {
    const { runTarget } = selection;
    const name = runTarget.kind === "kernel" ? runTarget.kernel : "kernel";
    const uri = Uri.from({ scheme, path: `/${name}.wgsl`, query: runTarget.path });
    this.previewsByUri.set(uri.toString(), { ...selection, uri });
    const document = await workspace.openTextDocument(uri);
    // Prefer another extension's WGSL grammar, which is likely more complete than the bundled one.
    if (document.languageId === "plaintext") await languages.setTextDocumentLanguage(document, scheme);
    await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true });
  }

  dispose(): void {
    this.disposables.dispose();
  }

  private async generate(uri: Uri): Promise<string> {
    const selection = this.previewsByUri.get(uri.toString());
    if (!selection) throw new Error("Choose Show Generated WGSL again.");
    const runner = await this.runnerProcess.getRunner();
    const unsavedTexts = collectUnsavedTexts(selection.document);
    return runner.generateWgsl(await runner.chooseJob(selection.runTarget, unsavedTexts), unsavedTexts);
  }
}
