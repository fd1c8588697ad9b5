/** What the client supports. LSP treats an absent capability as unsupported. */
import { DiagnosticTag, type InitializeParams, MarkupKind } from "vscode-languageserver";
import type { InitializationOptions } from "../protocol.ts";

export interface ClientFeatures {
  readonly runsKernels: boolean;
  readonly inactiveHints: boolean;
  readonly refreshesLenses: boolean;
  readonly refreshesInlays: boolean;
  readonly hoverFormat: MarkupKind;
  readonly completionFormat: MarkupKind;
  readonly signatureFormat: MarkupKind;
  readonly parameterOffsets: boolean;
  /** A client that lists the kinds it supports also accepts all others. Otherwise it has only those of LSP 1. */
  readonly allCompletionKinds: boolean;
  readonly allDocumentSymbolKinds: boolean;
  readonly allWorkspaceSymbolKinds: boolean;
  readonly hierarchicalSymbols: boolean;
  readonly preparesRename: boolean;
  readonly versionedEdits: boolean;
  /** A client without `CodeAction` literals gets commands, which need `workspace/applyEdit`. */
  readonly codeActions: "literals" | "commands" | "none";
  readonly preferredActions: boolean;
  readonly workspaceFolders: boolean;
}

export function getClientFeatures({ capabilities }: InitializeParams, options: InitializationOptions): ClientFeatures {
  const { textDocument, workspace } = capabilities;
  const { completion, codeAction, documentSymbol } = textDocument ?? {};
  const signature = textDocument?.signatureHelp?.signatureInformation;
  const tags = textDocument?.publishDiagnostics?.tagSupport?.valueSet ?? [];
  const supportsUnnecessaryTag = tags.includes(DiagnosticTag.Unnecessary);
  return {
    runsKernels: options.runsKernels === true,
    inactiveHints: options.inactiveHints ?? (supportsUnnecessaryTag && options.runsKernels === undefined),
    refreshesLenses: workspace?.codeLens?.refreshSupport === true,
    refreshesInlays: workspace?.inlayHint?.refreshSupport === true,
    hoverFormat: selectFormat(textDocument?.hover?.contentFormat),
    completionFormat: selectFormat(completion?.completionItem?.documentationFormat),
    signatureFormat: selectFormat(signature?.documentationFormat),
    parameterOffsets: signature?.parameterInformation?.labelOffsetSupport === true,
    allCompletionKinds: completion?.completionItemKind?.valueSet !== undefined,
    allDocumentSymbolKinds: documentSymbol?.symbolKind?.valueSet !== undefined,
    allWorkspaceSymbolKinds: workspace?.symbol?.symbolKind?.valueSet !== undefined,
    hierarchicalSymbols: documentSymbol?.hierarchicalDocumentSymbolSupport === true,
    preparesRename: textDocument?.rename?.prepareSupport === true,
    versionedEdits: workspace?.workspaceEdit?.documentChanges === true,
    codeActions: codeAction?.codeActionLiteralSupport ? "literals" : workspace?.applyEdit ? "commands" : "none",
    preferredActions: codeAction?.isPreferredSupport === true,
    workspaceFolders: workspace?.workspaceFolders === true,
  };
}

/** `formats` is in the client's order of preference. */
function selectFormat(formats: readonly MarkupKind[] | undefined): MarkupKind {
  return formats?.find((format) => MarkupKind.is(format)) ?? MarkupKind.PlainText;
}
