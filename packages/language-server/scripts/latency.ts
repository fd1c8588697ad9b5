/** Measures edit-to-diagnostics latency of the built server over stdio: `node scripts/latency.ts FILE [NODE]`. */
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { spawnServer, waitForErrorCount } from "./client.ts";

const [path = "", node = process.execPath] = process.argv.slice(2);
const editCount = 100;
const uri = pathToFileURL(path).href;
const text = readFileSync(path, "utf8");
const entry = JSON.stringify(new URL("../dist/node/index.js", import.meta.url));
const script = `import(${entry}).then(({ startServer }) => startServer())`;

const startTime = performance.now();
const { connection } = spawnServer(node, ["-e", script, "--", "server"]);

await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId: "opencl", version: 0, text } });
await waitForErrorCount(connection, 0);
console.log(`start to first diagnostics: ${Math.round(performance.now() - startTime)} ms`);

// Simulates the idle time before a user's first edit.
await sleep(3000);

// Each edit inserts or removes an invalid character after a statement in the middle of the file.
const before = text.slice(0, text.indexOf(";", text.length / 2) + 1).split("\n");
const start = { line: before.length - 1, character: before.at(-1)?.length ?? 0 };
const times: number[] = [];
for (let version = 1; version <= editCount; version++) {
  // Every tenth pause is long enough for lowering to start.
  await sleep(version % 10 === 1 ? 250 : 120);
  const addsError = version % 2 === 1;
  const change = {
    range: { start, end: { ...start, character: start.character + Number(!addsError) } },
    text: addsError ? "@" : "",
  };
  const sent = performance.now();
  connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [change] });
  if ((await waitForErrorCount(connection, version)) > 0 !== addsError)
    throw new Error(`Edit ${version} got the wrong diagnostics`);
  times.push(performance.now() - sent);
  // An editor also requests code lenses after each edit.
  connection.sendRequest("textDocument/codeLens", { textDocument: { uri } });
}
const first = Math.round(times[0] ?? 0);
times.sort((a, b) => a - b);
const getPercentile = (fraction: number): number => Math.round(times[Math.ceil(fraction * editCount) - 1] ?? 0);
console.log(
  `edit to diagnostics: first ${first}, median ${getPercentile(0.5)}, ` +
    `95th percentile ${getPercentile(0.95)}, worst ${getPercentile(1)} ms`,
);
await connection.sendRequest("shutdown");
await connection.sendNotification("exit");
