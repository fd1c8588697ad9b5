/** Selects a data file's format from its name. */
import { DataError } from "../error.ts";

export type FileKind = "npy" | "png" | "jpeg" | "csv" | "raw";

const kindsByExtension: ReadonlyMap<string, FileKind> = new Map([
  [".npy", "npy"],
  [".png", "png"],
  [".jpg", "jpeg"],
  [".jpeg", "jpeg"],
  [".csv", "csv"],
  [".tsv", "csv"],
  [".bin", "raw"],
  [".raw", "raw"],
]);

/** Before a path, this requests raw bytes regardless of the extension. */
const rawPrefix = "raw:";

/** `prefix` is empty unless `name` requests raw bytes. */
export function splitRawPrefix(name: string): { readonly prefix: string; readonly path: string } {
  const prefix = name.startsWith(rawPrefix) ? rawPrefix : "";
  return { prefix, path: name.slice(prefix.length) };
}

export function getExtension(name: string): string {
  return /\.[^./\\]*$/.exec(name)?.[0].toLowerCase() ?? "";
}

function findFileKind(name: string): FileKind | undefined {
  return name.startsWith(rawPrefix) ? "raw" : kindsByExtension.get(getExtension(name));
}

/** Throws `DataError` if the extension of `name` selects no format. */
export function getFileKind(name: string): FileKind {
  const kind = findFileKind(name);
  if (kind) return kind;
  const extension = getExtension(name);
  const problem = extension ? `${extension} is not supported` : "it has no extension";
  const supported = [...kindsByExtension.keys()].join(", ");
  throw new DataError(`${problem}; use one of ${supported}, or write ${rawPrefix} before the path for raw bytes`);
}

export function isImageFile(name: string | undefined): boolean {
  const kind = findFileKind(name ?? "");
  return kind === "png" || kind === "jpeg";
}
