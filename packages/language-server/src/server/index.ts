import {
  type Connection,
  MessageType,
  RequestType,
  type ServerCapabilities,
  ShowMessageNotification,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { registerFeatures } from "../features/index.ts";
import { getCodeActionCapabilities } from "../features/quick-fixes.ts";
import { HeaderClassifier } from "../indexing/header-usage.ts";
import { WorkspaceIndex } from "../indexing/workspace-index.ts";
import { getNavigationCapabilities, registerNavigation } from "../navigation/handlers.ts";
import {
  type HeaderUsage,
  headerUsageRequest,
  type InitializationOptions,
  type SetTargetParams,
  setTarget,
} from "../protocol.ts";
import { type ClientFeatures, getClientFeatures } from "./client-features.ts";
import type { Host } from "./host.ts";
import { convertUriToPath } from "./locations.ts";
import { Publisher } from "./publisher.ts";
import { Scheduler } from "./scheduler.ts";
import { TargetSelector } from "./targets.ts";
import { Workspace } from "./workspace.ts";

function getCapabilities(client: ClientFeatures): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    codeLensProvider: {},
    inlayHintProvider: true,
    hoverProvider: true,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    ...getCodeActionCapabilities(client),
    ...getNavigationCapabilities(client),
  };
}

/** Listens on the connection. All that depends on the platform comes from `host`. */
export function serve(connection: Connection, host: Host): void {
  const targets = new TargetSelector();
  const workspace = new Workspace(host, (name) => targets.getTarget(name));
  const documents = new TextDocuments(TextDocument);
  const selectTarget = (target: SetTargetParams["target"] | undefined): void => {
    try {
      targets.selectTarget(target);
    } catch (error) {
      const message = `ndrange: ${(error as Error).message}`;
      void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
    }
  };

  connection.onInitialize(async (params) => {
    const options: InitializationOptions = params.initializationOptions ?? {};
    const rootUris = new Set(
      params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []),
    );
    const updateRootDirectories = (): void => {
      workspace.rootDirectories = [...rootUris].map((uri) => convertUriToPath(uri));
    };
    updateRootDirectories();
    await targets.load();
    selectTarget(options.target);

    const client = getClientFeatures(params, options);
    const publisher = new Publisher(connection, workspace, host, client);
    const scheduler = new Scheduler(workspace, publisher, host, connection.console);
    const index = new WorkspaceIndex(workspace, host, (name) => targets.getTarget(name), connection.console);
    const headers = new HeaderClassifier(workspace, index, host);
    workspace.findIndexedIncluders = (identity) => index.findIncluders(identity);
    // The index may have found the includer of an open header.
    index.onDidUpdate = () => scheduler.notifyChanged();
    const notifyChanged = (): void => {
      scheduler.notifyChanged();
      index.scheduleUpdate();
    };
    registerFeatures(connection, workspace, host, client);
    registerNavigation(connection, workspace, index, host, client);
    connection.onRequest(new RequestType<TextDocumentIdentifier, HeaderUsage, void>(headerUsageRequest), ({ uri }) =>
      headers.getUsage(convertUriToPath(uri)),
    );
    connection.onInitialized(() => {
      index.scheduleUpdate();
      if (!client.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of removed) rootUris.delete(uri);
        for (const { uri } of added) rootUris.add(uri);
        updateRootDirectories();
        index.scheduleUpdate();
      });
    });
    documents.onDidChangeContent(({ document }) => {
      workspace.updateDocument(document);
      notifyChanged();
    });
    documents.onDidClose(({ document }) => {
      workspace.closeDocument(document.uri);
      void publisher.clearDiagnostics(document.uri);
      notifyChanged();
    });
    const handleDiskChanges = (uris: readonly string[]): void => {
      for (const uri of uris) workspace.handleDiskChange(convertUriToPath(uri, workspace.rootDirectory));
      notifyChanged();
    };
    documents.onDidSave(({ document }) => handleDiskChanges([document.uri]));
    connection.onDidChangeWatchedFiles(({ changes }) => handleDiskChanges(changes.map(({ uri }) => uri)));
    connection.onNotification(setTarget, (change?: SetTargetParams) => {
      selectTarget(change?.target);
      workspace.builds.invalidate();
      notifyChanged();
    });
    connection.onShutdown(() => {
      scheduler.stop();
      index.stop();
      host.dispose();
    });
    return { capabilities: getCapabilities(client), serverInfo: { name: "ndrange" } };
  });
  documents.listen(connection);
  connection.listen();
}
