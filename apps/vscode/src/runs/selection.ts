import { type TextDocument, Uri, window, workspace } from "vscode";
import type { AnalysisCache } from "../language/analysis-cache.ts";
import { launchSuffix, type RunTarget } from "../runner/protocol.ts";
import { getDocumentPath } from "./documents.ts";

export interface Selection {
  readonly document: TextDocument;
  readonly runTarget: RunTarget;
}

/**
 * Resolves the target of a command. A code lens passes `uri` and `kernel`, a menu only `uri`, and the command palette
 * neither.
 */
export async function resolveSelection(
  analysisCache: AnalysisCache,
  uri: unknown,
  kernel: unknown,
): Promise<Selection | undefined> {
  const parsedUri = typeof uri === "string" ? Uri.parse(uri) : uri;
  const document =
    parsedUri instanceof Uri ? await workspace.openTextDocument(parsedUri) : window.activeTextEditor?.document;
  if (!document) throw new Error("Open an OpenCL C file or a launch file first.");
  const path = getDocumentPath(document);
  if (path.endsWith(launchSuffix)) return { document, runTarget: { kind: "launch", path } };

  const kernelNames = await waitForKernelNames(analysisCache, document);
  // Just after a rename, a lens still has the old name.
  const isCurrent = typeof kernel === "string" && (kernelNames.includes(kernel) || kernelNames.length === 0);
  const name = isCurrent ? kernel : await findKernelAtCursor(analysisCache, document);
  if (name === undefined) return undefined;
  return { document, runTarget: { kind: "kernel", path, kernel: name, kernelNames } };
}

/** In milliseconds. */
const analysisTimeout = 5000;

/** Waits for the analysis of the document's last edit. After `analysisTimeout`, returns the earlier names. */
export async function waitForKernelNames(analysisCache: AnalysisCache, document: TextDocument): Promise<string[]> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const resolveIfCurrent = (): void => {
    const { version = document.version } = analysisCache.getAnalysis(document) ?? {};
    if (version === document.version) resolve();
  };
  const listener = analysisCache.onDidChange(resolveIfCurrent);
  const timer = setTimeout(resolve, analysisTimeout);
  resolveIfCurrent();
  await promise;
  clearTimeout(timer);
  listener.dispose();
  return analysisCache.getAnalysis(document)?.kernels.map(({ name }) => name) ?? [];
}

async function findKernelAtCursor(analysisCache: AnalysisCache, document: TextDocument): Promise<string | undefined> {
  const kernels = analysisCache.getAnalysis(document)?.kernels ?? [];
  if (kernels.length === 0) throw new Error("This file has no kernel.");
  const line = window.visibleTextEditors.find((editor) => editor.document === document)?.selection.active.line ?? -1;
  const enclosingKernel = kernels.length === 1 ? kernels[0] : kernels.findLast(({ range }) => range.start.line <= line);
  const names = kernels.map(({ name }) => name);
  return enclosingKernel?.name ?? window.showQuickPick(names, { placeHolder: "Which kernel?" });
}
