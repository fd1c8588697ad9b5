import type { Connection } from "vscode-languageserver";
import { createConnection } from "vscode-languageserver/node";
import { serve } from "../server/index.ts";
import { createDiskHost } from "./host.ts";
import { isLoweringThread, LoweringThread, serveJobs } from "./lowering-thread.ts";

/** Without a connection, it takes the one that the command line names: `--stdio` or `--node-ipc`. */
export function startServer(connection?: Connection): void {
  const createThread = (): LoweringThread => new LoweringThread(new URL(import.meta.url));
  if (!isLoweringThread) serve(connection ?? createConnection(), createDiskHost(createThread));
}

// The thread runs this same file, so a bundler needs no second entry for it.
if (isLoweringThread) serveJobs();
