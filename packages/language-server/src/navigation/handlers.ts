import { at, type Span } from "@ndrange/compiler";
import {
  type CancellationToken,
  type Connection,
  DocumentHighlightKind,
  type DocumentSymbol,
  type Location,
  LSPErrorCodes,
  ResponseError,
  type ServerCapabilities,
  type SymbolInformation,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import { ProjectNavigation } from "../indexing/project-navigation.ts";
import { findSymbolDefinitions } from "../indexing/queries.ts";
import type { WorkspaceIndex } from "../indexing/workspace-index.ts";
import type { ClientFeatures } from "../server/client-features.ts";
import type { Host } from "../server/host.ts";
import { toLspRange } from "../server/locations.ts";
import {
  convertCompletionItem,
  convertSignature,
  convertSymbolKind,
  createMarkup,
  createWorkspaceEdit,
} from "../server/responses.ts";
import type { Workspace } from "../server/workspace.ts";
import {
  describeCompletion,
  findReferences,
  findTypeDefinitions,
  getCompletions,
  getIndexedSource,
  getOutline,
  getSignatureHelp,
  type IndexedSource,
  type OutlineEntry,
  RenameError,
} from "./index.ts";

/** Hover is registered in `features`, which adds local memory information. */
export function getNavigationCapabilities(client: ClientFeatures): ServerCapabilities {
  return {
    completionProvider: { triggerCharacters: [".", ">", "#"], resolveProvider: true },
    signatureHelpProvider: { triggerCharacters: ["(", ","], retriggerCharacters: [")"] },
    definitionProvider: true,
    typeDefinitionProvider: true,
    referencesProvider: true,
    documentHighlightProvider: true,
    documentSymbolProvider: true,
    workspaceSymbolProvider: true,
    renameProvider: client.preparesRename ? { prepareProvider: true } : true,
  };
}

export function registerNavigation(
  connection: Connection,
  workspace: Workspace,
  index: WorkspaceIndex,
  host: Host,
  client: ClientFeatures,
): void {
  const project = new ProjectNavigation(workspace, index, host);
  /** A handler for a request about a position. */
  const createPositionHandler =
    <Params extends TextDocumentPositionParams, Result>(
      respond: (
        source: IndexedSource,
        offset: number,
        params: Params,
        token: CancellationToken,
      ) => Result | Promise<Result> | undefined,
    ) =>
    async (params: Params, token: CancellationToken): Promise<Result | null> => {
      const analysis = workspace.getAnalysis(params.textDocument.uri);
      if (!analysis) return null;
      try {
        return (
          (await respond(getIndexedSource(analysis), workspace.getOffset(analysis, params.position), params, token)) ??
          null
        );
      } catch (error) {
        throw error instanceof RenameError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
      }
    };
  const toLocations = (spans: readonly Span[]): Location[] =>
    spans.flatMap((span) => workspace.getLocation(span) ?? []);

  // Only the latest completion list can be resolved, so its items do not store their position.
  let describeListed: (name: string) => string | undefined = () => undefined;
  connection.onCompletion(
    createPositionHandler((source, offset, { context }) => {
      describeListed = (name) => describeCompletion(source, offset, name);
      const list = getCompletions(source, offset, context?.triggerCharacter);
      return list && { ...list, items: list.items.map((item) => convertCompletionItem(item, client)) };
    }),
  );
  connection.onCompletionResolve((item) => {
    const value = describeListed(item.label);
    return value ? { ...item, documentation: createMarkup(value, client.completionFormat) } : item;
  });

  connection.onSignatureHelp(
    createPositionHandler((source, offset) => {
      const help = getSignatureHelp(source, offset);
      return help && { ...help, signatures: help.signatures.map((each) => convertSignature(each, client)) };
    }),
  );
  connection.onDefinition(createPositionHandler((source, offset) => project.findDefinitions(source, offset)));
  connection.onTypeDefinition(
    createPositionHandler((source, offset) => toLocations(findTypeDefinitions(source, offset))),
  );
  connection.onReferences(
    createPositionHandler((source, offset, { context }) =>
      project.findReferences(source, offset, context.includeDeclaration),
    ),
  );
  connection.onDocumentHighlight(
    createPositionHandler((source, offset) =>
      findReferences(source, offset)
        .filter(({ span }) => source.containsSpan(span))
        .map(({ span, role }) => ({
          range: toLspRange(span),
          kind: role === "read" ? DocumentHighlightKind.Read : DocumentHighlightKind.Write,
        })),
    ),
  );

  connection.onPrepareRename(
    createPositionHandler((source, offset) => toLspRange(project.prepareRename(source, offset))),
  );
  connection.onRenameRequest(
    createPositionHandler(async (source, offset, { newName }, token) =>
      createWorkspaceEdit(await project.rename(source, offset, newName, token), newName, workspace, client),
    ),
  );

  connection.onDocumentSymbol(({ textDocument: { uri } }) => {
    const analysis = workspace.getAnalysis(uri);
    if (!analysis) return null;
    const symbols = getOutline(getIndexedSource(analysis)).map((entry) => toDocumentSymbol(entry, client));
    return client.hierarchicalSymbols ? symbols : flattenSymbols(symbols, uri);
  });
  connection.onWorkspaceSymbol(async ({ query }) => {
    await index.update();
    const definitions = findSymbolDefinitions(index.units, query);
    const locations = project.toLocations(definitions);
    return definitions.map(({ name, kind }, position) => ({
      name,
      kind: convertSymbolKind(kind, client.allWorkspaceSymbolKinds),
      location: at(locations, position),
    }));
  });
}

function toDocumentSymbol(
  { name, kind, detail, span, nameSpan, children }: OutlineEntry,
  client: ClientFeatures,
): DocumentSymbol {
  return {
    name,
    kind: convertSymbolKind(kind, client.allDocumentSymbolKinds),
    detail,
    range: toLspRange(span),
    selectionRange: toLspRange(nameSpan),
    children: children.map((child) => toDocumentSymbol(child, client)),
  };
}

function flattenSymbols(symbols: readonly DocumentSymbol[], uri: string, containerName?: string): SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flattenSymbols(children, uri, name),
  ]);
}
