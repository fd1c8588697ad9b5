import { isAbsolute, joinPath, normalizePath } from "../source/paths.ts";
import type { IncludeOptions } from "./options.ts";
import { formatTokens, type Token } from "./token.ts";

export interface HeaderName {
  readonly path: string;
  readonly angled: boolean;
}

export interface Header {
  readonly path: string;
  /** The index of the `-I` directory that contains the header, or -1 if it was found elsewhere. */
  readonly directoryIndex: number;
  readonly text: string;
}

/** Reads `"name"` or `<name>`. */
export function readHeaderName(tokens: readonly Token[]): HeaderName | undefined {
  const first = tokens[0];
  if (first?.kind === "string") return { path: first.text.slice(1, -1), angled: false };
  const close = tokens.findIndex((token) => token.text === ">");
  return first?.text === "<" && close > 1 ? { path: formatTokens(tokens.slice(1, close)), angled: true } : undefined;
}

/** Finds headers in `files`, then through `readFile`, which is called once per path. */
export class HeaderSearch {
  readonly #options: IncludeOptions;
  readonly #providedFiles: ReadonlyMap<string, string>;
  readonly #fileCache = new Map<string, string | undefined>();

  constructor(options: IncludeOptions) {
    this.#options = options;
    this.#providedFiles = new Map(
      Object.entries(options.files ?? {}).map(([path, text]) => [normalizePath(path), text]),
    );
  }

  /** Searches the directory of `includer` (for a quoted name), the `-I` directories, then the working directory. */
  find({ path, angled }: HeaderName, includer: string): Header | undefined {
    const siblings = angled ? [] : [createCandidate(joinPath(includer, `../${path}`))];
    const searched = isAbsolute(path) ? [] : [...siblings, ...this.#listCandidates(path)];
    return this.#findFirst([...searched, createCandidate(path)]);
  }

  /** For `#include_next`: searches only the `-I` directories after `directoryIndex`. */
  findNext({ path }: HeaderName, directoryIndex: number): Header | undefined {
    return this.#findFirst(
      isAbsolute(path) ? [createCandidate(path)] : this.#listCandidates(path).slice(directoryIndex + 1),
    );
  }

  #listCandidates(path: string): Candidate[] {
    return (this.#options.includePaths ?? []).map((directory, index) =>
      createCandidate(joinPath(directory, path), index),
    );
  }

  #findFirst(candidates: readonly Candidate[]): Header | undefined {
    return (
      findFirstHeader(candidates, (name) => this.#providedFiles.get(name)) ??
      findFirstHeader(candidates, (name) => this.#readCached(name))
    );
  }

  #readCached(path: string): string | undefined {
    return this.#fileCache.getOrInsertComputed(path, () => this.#options.readFile?.(path));
  }
}

type Candidate = Omit<Header, "text">;

const createCandidate = (path: string, directoryIndex = -1): Candidate => ({
  path: normalizePath(path),
  directoryIndex,
});

function findFirstHeader(
  candidates: readonly Candidate[],
  read: (path: string) => string | undefined,
): Header | undefined {
  for (const { path, directoryIndex } of candidates) {
    const text = read(path);
    if (text !== undefined) return { path, directoryIndex, text };
  }
  return undefined;
}
