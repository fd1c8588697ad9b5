/** Converts results to the forms that the client supports. */
import {
  type CompletionItem,
  CompletionItemKind,
  type Location,
  type MarkupContent,
  MarkupKind,
  type SignatureInformation,
  SymbolKind,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { convertToPlainText } from "../navigation/describe/markdown.ts";
import type { ClientFeatures } from "./client-features.ts";
import type { Workspace } from "./workspace.ts";

/** The nearest kind in LSP 1 for each later kind that the server uses. */
const basicSymbolKinds = new Map<SymbolKind, SymbolKind>([
  [SymbolKind.Struct, SymbolKind.Class],
  [SymbolKind.EnumMember, SymbolKind.Constant],
]);
const basicCompletionKinds = new Map<CompletionItemKind | undefined, CompletionItemKind>([
  [CompletionItemKind.Struct, CompletionItemKind.Class],
  [CompletionItemKind.EnumMember, CompletionItemKind.Value],
  [CompletionItemKind.Constant, CompletionItemKind.Value],
]);

export function createMarkup(markdown: string, kind: MarkupKind): MarkupContent {
  return { kind, value: kind === MarkupKind.Markdown ? markdown : convertToPlainText(markdown) };
}

export function convertSymbolKind(kind: SymbolKind, supportsAllKinds: boolean): SymbolKind {
  return supportsAllKinds ? kind : (basicSymbolKinds.get(kind) ?? kind);
}

export function convertCompletionItem(item: CompletionItem, client: ClientFeatures): CompletionItem {
  return client.allCompletionKinds ? item : { ...item, kind: basicCompletionKinds.get(item.kind) ?? item.kind };
}

export function convertSignature(signature: SignatureInformation, client: ClientFeatures): SignatureInformation {
  const { label: text, documentation, parameters } = signature;
  return {
    ...signature,
    documentation:
      typeof documentation === "object" ? createMarkup(documentation.value, client.signatureFormat) : documentation,
    parameters: parameters?.map(({ label }) => ({
      label: client.parameterOffsets || typeof label === "string" ? label : text.slice(...label),
    })),
  };
}

/** Replaces each of `locations` with `newText`. A version lets the client reject an edit to a changed document. */
export function createWorkspaceEdit(
  locations: readonly Location[],
  newText: string,
  workspace: Workspace,
  client: ClientFeatures,
): WorkspaceEdit {
  const files = [...Map.groupBy(locations, ({ uri }) => uri)].map(([uri, each]) => ({
    textDocument: { uri, version: workspace.getVersion(uri) ?? null },
    edits: each.map(({ range }) => ({ range, newText })),
  }));
  if (client.versionedEdits) return { documentChanges: files };
  return { changes: Object.fromEntries(files.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}
