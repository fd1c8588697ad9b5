/** Converts between the compiler's spans and paths and the protocol's ranges and URIs. Both count UTF-16 code units. */
import { joinPath, normalizePath, type SourceFile, type Span } from "@ndrange/compiler";
import type { Position, Range } from "vscode-languageserver";
import { URI } from "vscode-uri";

/** The physical position, ignoring `#line`. */
export function toLspPosition(file: SourceFile, offset: number): Position {
  const { line, column } = file.getPosition(offset);
  return { line: line - 1, character: column - 1 };
}

/** The range of the span's spelling location. Pass `outermost(span)` for the macro invocation. */
export function toLspRange({ file, start, end }: Span): Range {
  return { start: toLspPosition(file, start), end: toLspPosition(file, end) };
}

export function doRangesOverlap(a: Range, b: Range): boolean {
  const isBefore = (p: Position, q: Position): boolean => (p.line - q.line || p.character - q.character) < 0;
  return !isBefore(a.end, b.start) && !isBefore(b.end, a.start);
}

/** False for such names as `<command line>`. */
export function isAbsolute(path: string): boolean {
  return /^(?:[a-z]:)?\//i.test(path);
}

function getParentDirectory(path: string): string {
  return joinPath(path, "..");
}

export function getBaseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * Returns a path with forward slashes and a lowercase drive letter. A non-file document, such as an untitled one or an
 * old revision, gets a unique name in its directory or in `rootDirectory`, so that it resolves headers and shadows no
 * file.
 */
export function convertUriToPath(uri: string, rootDirectory = "/"): string {
  const { scheme, fsPath } = URI.parse(uri);
  const path = normalizePath(fsPath);
  if (scheme === "file") return path;
  return joinPath(isAbsolute(path) ? getParentDirectory(path) : rootDirectory, encodeURIComponent(uri));
}

export function toFileUri(path: string): string {
  return URI.file(path).toString();
}
