import { DecorationRangeBehavior, Disposable, Range, window, workspace } from "vscode";
import type { AnalysisCache } from "./analysis-cache.ts";

/** Dims inactive preprocessor branches. */
export function dimInactiveBranches(analysisCache: AnalysisCache): Disposable {
  const dimmedDecoration = window.createTextEditorDecorationType({
    opacity: "0.5",
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  });
  const updateDecorations = (): void => {
    const isEnabled = workspace.getConfiguration("ndrange").get("dimInactiveBranches");
    for (const editor of window.visibleTextEditors) {
      const analysis = isEnabled ? analysisCache.getAnalysis(editor.document) : undefined;
      // The analysis is stale. Keep the existing decorations, which the editor has moved with the text.
      if (analysis && analysis.version !== editor.document.version) continue;
      const ranges = analysis?.inactive.map(
        ({ start, end }) => new Range(start.line, start.character, end.line, end.character),
      );
      editor.setDecorations(dimmedDecoration, ranges ?? []);
    }
  };
  return Disposable.from(
    dimmedDecoration,
    analysisCache.onDidChange(updateDecorations),
    window.onDidChangeVisibleTextEditors(updateDecorations),
    workspace.onDidChangeConfiguration(updateDecorations),
  );
}
