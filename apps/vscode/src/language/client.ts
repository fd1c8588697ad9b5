import {
  type AnalyzedParams,
  analyzedNotification,
  type InitializationOptions,
  type SetTargetParams,
  setTarget,
} from "@ndrange/language-server/protocol";
import { Disposable, workspace } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { isForeignHeader } from "./activation.ts";
import type { AnalysisCache } from "./analysis-cache.ts";
import { supportHeaders } from "./headers.ts";
import type { TargetPicker } from "./target-picker.ts";

export async function startClient(
  server: string,
  analysisCache: AnalysisCache,
  targets: TargetPicker,
): Promise<Disposable> {
  const client = new LanguageClient(
    "ndrange",
    "ndrange language server",
    { module: server, transport: TransportKind.ipc },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "opencl" })),
      middleware: {
        handleDiagnostics(uri, diagnostics, next): void {
          const isForeign = workspace.textDocuments.some(
            (document) => `${document.uri}` === `${uri}` && isForeignHeader(document),
          );
          next(uri, isForeign ? [] : diagnostics);
        },
      },
      initializationOptions: (): InitializationOptions => ({
        target: targets.choice?.target,
        runsKernels: workspace.isTrusted,
      }),
    },
  );
  const sendTarget = (): Promise<void> =>
    client.sendNotification(setTarget, { target: targets.choice?.target ?? null } satisfies SetTargetParams);
  const disposables = Disposable.from(
    client.onNotification(analyzedNotification, (analysis: AnalyzedParams) => analysisCache.setAnalysis(analysis)),
    workspace.onDidCloseTextDocument((document) => analysisCache.deleteAnalysis(document)),
    targets.onDidChange(sendTarget),
    workspace.onDidGrantWorkspaceTrust(() => client.restart()),
    supportHeaders(client),
    client,
  );
  await client.start();
  return disposables;
}
