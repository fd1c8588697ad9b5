import { hash } from "node:crypto";
import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { joinPath } from "@ndrange/compiler";
import { createUnitIndex } from "../indexing/unit-index.ts";
import { IndexedSource } from "../navigation/source/indexed-source.ts";
import type { Indexer, IndexingJob, IndexingResult } from "../server/host.ts";
import { isHeader, isHostSource, isKernelFile, isSearchedName } from "../server/includers.ts";
import { isAbsolute } from "../server/locations.ts";
import { getFileIdentity, getFileStamp, readFile, tryAccess } from "./files.ts";

const directoriesPerYield = 100;

interface DirectoryListing {
  readonly stamp: string;
  readonly directories: readonly string[];
  readonly files: readonly string[];
}

export function createIndexer(indexUnit: Indexer["indexUnit"]): Indexer {
  let listings = new Map<string, DirectoryListing>();
  /** Lists a directory again only if its stamp has changed. */
  async function findFiles(rootDirectories: readonly string[]): Promise<string[]> {
    const directories = new Set(rootDirectories);
    const current = new Map<string, DirectoryListing>();
    for (const directory of directories) {
      const stamp = getFileStamp(directory);
      const cached = listings.get(directory);
      const listing = cached?.stamp === stamp ? cached : { stamp, ...listDirectory(directory) };
      current.set(directory, listing);
      for (const each of listing.directories) directories.add(each);
      if (current.size % directoriesPerYield === 0) await setImmediate();
    }
    listings = current;
    return [...current.values()].flatMap(({ files }) => files);
  }
  return { findFiles, hashText, indexUnit };
}

/** The subdirectories and the C-like files. A symbolic link to a directory is not followed. */
export function listDirectory(directory: string): Omit<DirectoryListing, "stamp"> {
  const directories: string[] = [];
  const files: string[] = [];
  for (const entry of tryAccess(() => readdirSync(directory, { withFileTypes: true })) ?? []) {
    const { name } = entry;
    if (!isSearchedName(name)) continue;
    if (entry.isDirectory()) directories.push(joinPath(directory, name));
    else if (isKernelFile(name) || isHeader(name) || isHostSource(name)) files.push(joinPath(directory, name));
  }
  return { directories, files };
}

function hashText(text: string | undefined): string {
  return text === undefined ? "" : hash("sha256", text, "base64");
}

/** Runs on the worker thread. */
export function runIndexingJob({ name, options, target, openTexts }: IndexingJob): IndexingResult {
  const hashes = new Map<string, string>();
  const resolveInclude = (path: string): string | undefined => {
    if (!isAbsolute(path)) return undefined;
    const text = openTexts.get(getFileIdentity(path)) ?? readFile(path);
    hashes.set(path, hashText(text));
    return text;
  };
  const source = new IndexedSource(resolveInclude(name) ?? "", { name, options, target, resolveInclude });
  return { unit: createUnitIndex(source, getFileIdentity), hashes };
}
