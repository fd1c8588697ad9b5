/** Converts paths, lines and columns to and from the conventions that the client declared. */
import { existsSync, realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Location } from "@ndrange/compiler/ir";
import type { DebugProtocol } from "@vscode/debugprotocol";

export class ClientCoordinates {
  /** These are added to a client's line or column to count it from 1. */
  readonly lineShift: number;
  readonly columnShift: number;
  readonly #usesUris: boolean;
  /** A source that is not on disk: the client's name for it, and the absolute path that it was built under. */
  document: { readonly uri: string; readonly path: string } | undefined;

  constructor({ linesStartAt1, columnsStartAt1, pathFormat }: Partial<DebugProtocol.InitializeRequestArguments>) {
    this.lineShift = Number(linesStartAt1 === false);
    this.columnShift = Number(columnsStartAt1 === false);
    this.#usesUris = pathFormat === "uri";
  }

  toClientLocation({ file, line, column }: Location): { source: DebugProtocol.Source; line: number; column: number } {
    const fileName = this.#usesUris ? pathToFileURL(file).href : resolve(file);
    const path = resolve(file) === this.document?.path ? this.document.uri : fileName;
    return { source: { name: basename(file), path }, line: line - this.lineShift, column: column - this.columnShift };
  }

  getSourceKey({ path = "" }: DebugProtocol.Source): string {
    if (path === this.document?.uri) return getFileKey(this.document.path);
    return getFileKey(this.#usesUris && path.startsWith("file:") ? fileURLToPath(path) : path);
  }
}

/** The same for all the paths of one file. */
export function getFileKey(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}
