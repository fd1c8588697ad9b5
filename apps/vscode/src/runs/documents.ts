/** Maps between editor documents and the file paths that the runner uses. */
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Finding } from "ndrange";
import { Location, Position, Range, type TextDocument, Uri, ViewColumn, window, workspace } from "vscode";
import type { UnsavedTexts } from "../runner/protocol.ts";

export type FindingLocation = Finding["location"];

/** A document that is not on disk gets a path in the first workspace directory. */
export function getDocumentPath({ uri }: TextDocument): string {
  if (uri.scheme === "file") return uri.fsPath;
  return join(workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir(), basename(uri.path));
}

export function getUriForPath(path: string, mainDocument: TextDocument): Uri {
  return resolve(path) === getDocumentPath(mainDocument) ? mainDocument.uri : Uri.file(path);
}

/** The text of every file with unsaved changes, and of `mainDocument` if it is not a file. */
export function collectUnsavedTexts(mainDocument: TextDocument): UnsavedTexts {
  const documents = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === "file");
  if (mainDocument.uri.scheme !== "file") documents.push(mainDocument);
  return Object.fromEntries(documents.map((document) => [getDocumentPath(document), document.getText()]));
}

/** The range of the word at the location, or of one character if the file is not open. */
export function toEditorLocation({ file, line, column }: FindingLocation, mainDocument: TextDocument): Location {
  const uri = getUriForPath(file, mainDocument);
  const start = new Position(Math.max(line - 1, 0), Math.max(column - 1, 0));
  const document = workspace.textDocuments.find((candidate) => candidate.uri.toString() === uri.toString());
  return new Location(uri, document?.getWordRangeAtPosition(start) ?? new Range(start, start.translate(0, 1)));
}

/** Opens `uri` in the editor group of the sources, so that it does not cover the results panel. */
export async function showInSourceGroup({ uri, range }: { readonly uri: Uri; readonly range?: Range }): Promise<void> {
  const source = window.visibleTextEditors.find(({ document }) => document.languageId === "opencl");
  await window.showTextDocument(uri, {
    selection: range,
    viewColumn: source?.viewColumn ?? ViewColumn.One,
  });
}
