/** Runs in a worker: the language server, without a file system. */
import { BuildOptionsError, parseBuildOptions } from "@ndrange/compiler";
import { type Host, serve } from "@ndrange/language-server";
import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";

export interface ServerApi {
  listen(port: MessagePort): void;
  /** Returns the error message if `options` is invalid. */
  setBuildOptions(options: string): string | undefined;
}

/** The page forwards these calls to the analyzer worker, so that the server stays responsive. */
export interface ServerEvents {
  lower(job: Parameters<Host["lower"]>[0]): ReturnType<Host["lower"]>;
  explain(job: Parameters<Host["explain"]>[0]): ReturnType<Host["explain"]>;
}

export function start(page: ServerEvents): ServerApi {
  let buildOptions = "";
  const host: Host = {
    readFile: () => undefined,
    getFileIdentity: (path) => path,
    getFileStamp: () => "",
    getProjectFileCandidates: () => [],
    getSettings: () => ({ options: buildOptions }),
    checkJson: async () => undefined,
    findNearbySources: () => [],
    lower: (job) => page.lower(job),
    explain: (job) => page.explain(job),
    dispose() {},
  };
  return {
    listen: (port) => serve(createConnection(new BrowserMessageReader(port), new BrowserMessageWriter(port)), host),
    setBuildOptions(options) {
      buildOptions = "";
      try {
        parseBuildOptions(options);
      } catch (error) {
        if (error instanceof BuildOptionsError) return error.message;
        throw error;
      }
      buildOptions = options;
      return undefined;
    },
  };
}
