import { spawn } from "node:child_process";
import {
  createMessageConnection,
  type MessageConnection,
  type PublishDiagnosticsParams,
} from "vscode-languageserver/node";

/** Starts a server with the executable `node`, and connects to it over stdio. */
export function spawnServer(
  node: string,
  nodeArguments: readonly string[],
): { connection: MessageConnection; pid: number | undefined } {
  const server = spawn(node, [...nodeArguments, "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  return { connection, pid: server.pid };
}

/** Resolves with the number of errors in the diagnostics for `version`. */
export function waitForErrorCount(connection: MessageConnection, version: number): Promise<number> {
  return new Promise((resolve) => {
    connection.onNotification("textDocument/publishDiagnostics", (published: PublishDiagnosticsParams) => {
      if (published.version === version) resolve(published.diagnostics.filter(({ severity }) => severity === 1).length);
    });
  });
}
