/**
 * Measures the workspace index, on Linux: `node scripts/indexing.ts SERVER DIRECTORY FILE NAME`. `SERVER` is a script
 * that starts the server. `FILE` is opened, and the first `NAME` in it is searched for and renamed. No file is changed.
 */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Location, WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { spawnServer, waitForErrorCount } from "./client.ts";

const [server = "", directory = "", file = "", name = ""] = process.argv.slice(2);
const path = resolve(directory, file);
const uri = pathToFileURL(path).href;
const text = readFileSync(path, "utf8");
const position = TextDocument.create(uri, "opencl", 0, text).positionAt(text.search(new RegExp(`\\b${name}\\b`)));
const sampleCount = 10;
let version = 0;

async function measure<Result>(action: () => Promise<Result>): Promise<[milliseconds: number, result: Result]> {
  const start = performance.now();
  const result = await action();
  return [Math.round(performance.now() - start), result];
}

/** Runs `action` `sampleCount` times, each after `prepare`, and logs the times. */
async function logSamples(
  label: string,
  action: () => Promise<unknown>,
  prepare = (): Promise<unknown> => sleep(50),
): Promise<void> {
  const times: number[] = [];
  while (times.length < sampleCount) {
    await prepare();
    times.push((await measure(action))[0]);
  }
  times.sort((a, b) => a - b);
  console.log(`${label}: median ${times[times.length >> 1]} ms, maximum ${times.at(-1)} ms`);
}

function logMemory(label: string): void {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const getMebibytes = (field: string): number =>
    Math.round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024);
  console.log(`memory ${label}: ${getMebibytes("VmRSS")} MiB resident, ${getMebibytes("VmHWM")} MiB at the peak`);
}

function editDocument(): Promise<number> {
  const contentChanges = [{ text: `${text}// ${++version}` }];
  connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
  return waitForErrorCount(connection, version);
}

function sendRequest<Result>(method: string, params: object): Promise<Result> {
  return connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, position, ...params });
}

const findReferences = (): Promise<Location[]> => sendRequest("references", { context: { includeDeclaration: true } });
const findSymbols = (): Promise<unknown> => connection.sendRequest("workspace/symbol", { query: name });

const { connection, pid } = spawnServer(process.execPath, [server]);
await connection.sendRequest("initialize", {
  processId: process.pid,
  rootUri: pathToFileURL(directory).href,
  capabilities: {},
});
connection.sendNotification("initialized", {});
connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId: "opencl", version, text } });
await waitForErrorCount(connection, version);
// Continuous edits defer indexing.
await logSamples("diagnostics during warm-up", editDocument);
logMemory("before indexing");

console.log(`indexing: ${(await measure(findSymbols))[0]} ms`);
logMemory("after indexing");

await logSamples("references", findReferences);
console.log(`reference count: ${(await findReferences()).length}`);
await logSamples("references after an edit", findReferences, editDocument);
await logSamples("workspace symbols", findSymbols);
const [renameTime, { changes = {} }] = await measure(() =>
  sendRequest<WorkspaceEdit>("rename", { newName: `${name}_2` }),
);
console.log(`rename: ${renameTime} ms, ${Object.keys(changes).length} files`);

// A new target invalidates every unit. Background indexing resumes 1 s after each edit, so the next one interrupts it.
connection.sendNotification("ndrange/setTarget", { target: "check" });
await logSamples("diagnostics during indexing", editDocument, () => sleep(1100));
console.log(`remaining indexing: ${(await measure(findSymbols))[0]} ms`);
await logSamples("diagnostics after indexing", editDocument, () => sleep(700));
await connection.sendRequest("shutdown");
await connection.sendNotification("exit");
