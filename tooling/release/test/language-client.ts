import { spawn } from "node:child_process";
import { createMessageConnection } from "vscode-jsonrpc/node";

/** Starts `ndrange lsp` and opens `text`. Returns a function that requests the hover at a position. */
export async function openInServer(command, text, onFinished) {
  const child = spawn(process.execPath, [command, "lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  onFinished(() => void child.kill());
  const connection = createMessageConnection(child.stdout, child.stdin);
  connection.onClose(() => connection.dispose());
  connection.listen();
  const textDocument = { uri: "untitled:kernel", languageId: "opencl", version: 1, text };
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  await connection.sendNotification("initialized", {});
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  return async (position) =>
    (await connection.sendRequest("textDocument/hover", { textDocument, position })).contents.value;
}
