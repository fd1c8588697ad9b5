import { type ExtensionContext, type TextDocument, workspace } from "vscode";
import { wrapWithErrorMessage } from "../errors.ts";

/** True for a `.h` file that another extension handles. The server reads it, but its diagnostics must not be shown. */
export function isForeignHeader({ languageId, uri }: TextDocument): boolean {
  return uri.scheme === "file" && uri.path.endsWith(".h") && languageId !== "opencl";
}

/** Defers `action` until a document opens that may be OpenCL C. The extension also activates without one. */
export function onFirstKernelFile({ subscriptions }: ExtensionContext, action: () => Promise<void>): void {
  let hasStarted = false;
  let kernelSearch: Thenable<boolean> | undefined;
  const hasKernelFiles = (): Thenable<boolean> => {
    kernelSearch ??= workspace.findFiles("**/*.{cl,ocl}", undefined, 1).then(({ length }) => length > 0);
    return kernelSearch;
  };
  const handleDocument = wrapWithErrorMessage(async (document: TextDocument) => {
    const needsServer = document.languageId === "opencl" || (isForeignHeader(document) && (await hasKernelFiles()));
    if (!needsServer || hasStarted) return;
    hasStarted = true;
    listener.dispose();
    await action();
  });
  const listener = workspace.onDidOpenTextDocument(handleDocument, undefined, subscriptions);
  for (const document of workspace.textDocuments) void handleDocument(document);
}
