/** Support for `.h` files, which VS Code opens as C or C++. */
import { type HeaderUsage, headerUsageRequest } from "@ndrange/language-server/protocol";
import { Disposable, languages, type Position, type TextDocument, window, workspace } from "vscode";
import {
  DefinitionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  HoverRequest,
  type LanguageClient,
  ReferencesRequest,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";
import { isForeignHeader } from "./activation.ts";

/**
 * A header that only kernels include becomes OpenCL C. One that host code includes too keeps its language, and gains
 * navigation. Any header is open in the server while it has unsaved changes, so that diagnostics and runs use one text.
 */
export function supportHeaders(client: LanguageClient): Disposable {
  const sharedHeaders = new WeakSet<TextDocument>();
  /** Each is converted once, so that the user can change its language back. */
  const convertedHeaders = new WeakSet<TextDocument>();
  const openedHeaders = new Set<TextDocument>();
  const isNeeded = (document: TextDocument): boolean =>
    isForeignHeader(document) && (document.isDirty || sharedHeaders.has(document));
  const syncDocument = (document: TextDocument, shouldBeOpen = isNeeded(document)): void => {
    if (!client.isRunning()) return;
    const { languageId, version } = document;
    const uri = document.uri.toString();
    if (!shouldBeOpen) {
      if (openedHeaders.delete(document))
        void client.sendNotification(DidCloseTextDocumentNotification.type, { textDocument: { uri } });
    } else if (openedHeaders.has(document)) {
      const contentChanges = [{ text: document.getText() }];
      void client.sendNotification(DidChangeTextDocumentNotification.type, {
        textDocument: { uri, version },
        contentChanges,
      });
    } else {
      openedHeaders.add(document);
      const textDocument = { uri, languageId, version, text: document.getText() };
      void client.sendNotification(DidOpenTextDocumentNotification.type, { textDocument });
    }
  };
  const classifyHeader = async (document: TextDocument): Promise<void> => {
    const usage = await client.sendRequest<HeaderUsage>(headerUsageRequest, { uri: document.uri.toString() });
    if (document.isClosed || !isForeignHeader(document)) return;
    if (usage === "kernel" && !convertedHeaders.has(document)) {
      convertedHeaders.add(document);
      sharedHeaders.delete(document);
      syncDocument(document, false);
      await languages.setTextDocumentLanguage(document, "opencl");
      return;
    }
    if (usage === "shared") sharedHeaders.add(document);
    else sharedHeaders.delete(document);
    syncDocument(document);
  };
  const classifyVisibleHeaders = (): void => {
    for (const { document } of client.isRunning() ? window.visibleTextEditors : []) {
      if (isForeignHeader(document))
        classifyHeader(document).catch((error) => client.warn(`Could not classify ${document.uri}`, error, false));
    }
  };
  return Disposable.from(
    provideNavigation(client, (document) => sharedHeaders.has(document) && isForeignHeader(document)),
    window.onDidChangeVisibleTextEditors(classifyVisibleHeaders),
    workspace.onDidChangeTextDocument(({ document }) => syncDocument(document)),
    workspace.onDidCloseTextDocument((document) => syncDocument(document, false)),
    client.onDidChangeState(() => {
      openedHeaders.clear();
      for (const document of workspace.textDocuments) syncDocument(document);
      classifyVisibleHeaders();
    }),
  );
}

/** VS Code merges these results with those of a C++ extension. */
function provideNavigation(client: LanguageClient, isShared: (document: TextDocument) => boolean): Disposable {
  const selector = { scheme: "file", pattern: "**/*.h" };
  const converter = client.protocol2CodeConverter;
  const createParams = (document: TextDocument, position: Position): TextDocumentPositionParams =>
    client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
  return Disposable.from(
    languages.registerHoverProvider(selector, {
      async provideHover(document, position, token) {
        if (!isShared(document)) return undefined;
        return converter.asHover(await client.sendRequest(HoverRequest.type, createParams(document, position), token));
      },
    }),
    languages.registerDefinitionProvider(selector, {
      async provideDefinition(document, position, token) {
        if (!isShared(document)) return undefined;
        return converter.asDefinitionResult(
          await client.sendRequest(DefinitionRequest.type, createParams(document, position), token),
          token,
        );
      },
    }),
    languages.registerReferenceProvider(selector, {
      async provideReferences(document, position, context, token) {
        if (!isShared(document)) return undefined;
        const params = { ...createParams(document, position), context };
        return converter.asReferences(await client.sendRequest(ReferencesRequest.type, params, token), token);
      },
    }),
  );
}
