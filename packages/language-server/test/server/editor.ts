import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import {
  createConnection,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { serve as serveWithHost } from "../../src/index.ts";
import { createDiskHost } from "../../src/node/host.ts";
import { startServer } from "../../src/node/index.ts";
import { runIndexingJob } from "../../src/node/indexer.ts";

export const pollUntil = (read) => expect.poll(read, { timeout: 30_000, interval: 5 });
export const fullRange = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };
export const formatRange = ({ start, end }) => `${start.line}:${start.character}-${end.line}:${end.character}`;

/** Returns a `serve` that indexes on the test's thread, since starting a worker takes seconds. */
export function createThreadlessServer(beforeIndexing) {
  const index = async (job) => {
    await beforeIndexing?.(job);
    return runIndexingJob(job);
  };
  return (connection) =>
    serveWithHost(
      connection,
      createDiskHost(() => ({ index, lower: async () => new Map(), stop() {} })),
    );
}

const documentationFormat = ["markdown"];
const defaultCapabilities = {
  textDocument: {
    hover: { contentFormat: documentationFormat },
    completion: { completionItem: { documentationFormat } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
  },
};

/** Starts a client on a real connection, in a new directory that contains `files`. */
export async function startEditor({
  files = {},
  options,
  capabilities = defaultCapabilities,
  serve = startServer,
} = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "ndrange é ")));
  const getUri = (name) => (name.includes(":") ? name : pathToFileURL(join(directory, name)).href);
  const save = (name, contents) => {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), contents);
  };
  for (const [name, contents] of Object.entries(files)) save(name, contents);

  const [toServer, toClient] = [new PassThrough(), new PassThrough()];
  serve(createConnection(new StreamMessageReader(toServer), new StreamMessageWriter(toClient)));
  const connection = createMessageConnection(new StreamMessageReader(toClient), new StreamMessageWriter(toServer));
  const received = [];
  connection.onNotification((method, params) => void received.push({ method, params }));
  connection.onRequest((method, params) => void received.push({ method, params }));
  connection.listen();
  const initializeParams = { processId: null, rootUri: getUri("."), capabilities, initializationOptions: options };
  const { capabilities: serverCapabilities } = await connection.sendRequest("initialize", initializeParams);
  await connection.sendNotification("initialized", {});
  onTestFinished(async () => {
    await connection.sendRequest("shutdown");
    connection.dispose();
    rmSync(directory, { recursive: true });
  });

  const documents = new Map();
  const getReceived = (method) => received.filter((each) => each.method === method).map(({ params }) => params);
  const getLatest = (method, name) => getReceived(method).findLast(({ uri }) => uri === getUri(name));
  const getPublished = (name) => getLatest("textDocument/publishDiagnostics", name);
  const waitForDiagnostics = async (name) => {
    const { version } = documents.get(name);
    await vi.waitUntil(() => getPublished(name)?.version >= version, { timeout: 30_000, interval: 2 });
    return getPublished(name).diagnostics;
  };
  const sendRequest = (method, name, params) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: getUri(name) }, ...params });
  const findPosition = (name, text, skip = 0) => {
    const document = documents.get(name);
    expect(document.getText()).toContain(text);
    return document.positionAt(document.getText().indexOf(text) + skip);
  };
  const change = (name, contentChanges) => {
    const document = documents.get(name);
    TextDocument.update(document, contentChanges, document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
    return waitForDiagnostics(name);
  };
  return {
    directory,
    serverCapabilities,
    connection,
    getUri,
    save,
    getReceived,
    sendRequest,
    change,
    findPosition,
    getText: (name) => documents.get(name).getText(),
    getMessages: (name) => getPublished(name)?.diagnostics.map(({ message }) => message),
    getDiagnostics: (name) => getPublished(name)?.diagnostics,
    getAnalyzedParams: (name) => getLatest("ndrange/analysed", name),
    getLenses: async (name) =>
      (await sendRequest("codeLens", name)).map(({ range, command }) => `${range.start.line}: ${command.title}`),
    /** `open` and `replace` return the diagnostics of the new text. */
    open(name, text = files[name], languageId = "opencl") {
      documents.set(name, TextDocument.create(getUri(name), languageId, 1, text));
      const textDocument = { uri: getUri(name), languageId, version: 1, text };
      connection.sendNotification("textDocument/didOpen", { textDocument });
      return waitForDiagnostics(name);
    },
    replace: (name, old, text) =>
      change(name, [{ range: { start: findPosition(name, old), end: findPosition(name, old, old.length) }, text }]),
    close: (name) => connection.sendNotification("textDocument/didClose", { textDocument: { uri: getUri(name) } }),
  };
}
