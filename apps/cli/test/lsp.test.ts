import { spawn } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { cliEntryArguments } from "./entry.ts";

test.each([[["--stdio", `--clientProcessId=${process.pid}`]], [[]]])("lsp %j reports an error", async (flags) => {
  const child = spawn(process.execPath, [...cliEntryArguments, "lsp", ...flags]);
  onTestFinished(() => void child.kill());
  function sendMessage(message) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    child.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  }
  const textDocument = { uri: "untitled:k", languageId: "opencl", version: 1, text: "kernel void k() { y = 1; }" };
  sendMessage({ id: 1, method: "initialize", params: { processId: null, rootUri: null, capabilities: {} } });
  sendMessage({ method: "initialized", params: {} });
  sendMessage({ method: "textDocument/didOpen", params: { textDocument } });

  let output = "";
  for await (const chunk of child.stdout) {
    output += chunk;
    if (output.includes("undeclared")) break;
  }
  expect(output).toMatch(/^Content-Length.*publishDiagnostics.*undeclared identifier 'y'/s);
});
