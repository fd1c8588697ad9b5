import type { CompileOptions } from "@ndrange/compiler";
import debounce from "debounce";
import type { RemoteConsole } from "vscode-languageserver";
import { IndexedSource } from "../navigation/source/indexed-source.ts";
import type { BuildInputs } from "../server/builds.ts";
import type { Host, Indexer } from "../server/host.ts";
import { isHeader, isKernelFile, isSearchedName } from "../server/includers.ts";
import { isAbsolute } from "../server/locations.ts";
import type { Workspace } from "../server/workspace.ts";
import type { UnitIndex } from "./unit-index.ts";

/** Background indexing starts after this many milliseconds without a change, so that diagnostics come first. */
const indexingDelay = 1000;

interface Entry {
  /** Undefined if the compiler failed on the unit. */
  readonly unit: UnitIndex | undefined;
  /** The hash of each file that the unit read or searched for, by path. */
  readonly hashes: ReadonlyMap<string, string>;
  readonly target: CompileOptions["target"];
  readonly projectTarget: string | undefined;
}

/** The index of every source in the workspace. Units are compiled by `Host.indexer`, off the main thread. */
export class WorkspaceIndex {
  /** Called after an update has changed any unit. */
  onDidUpdate: () => void = () => {};
  readonly #workspace: Workspace;
  readonly #host: Host;
  readonly #getTarget: BuildInputs["getTarget"];
  readonly #log: RemoteConsole;
  readonly #entries = new Map<string, Entry>();
  /** `stamp` is the text of an open document, else the stamp of the file. */
  readonly #hashCache = new Map<string, { readonly stamp: string; readonly hash: string }>();
  readonly #updateSoon = debounce(() => void this.#queueUpdate(), indexingDelay);
  /** The calls of `update` that are waiting. */
  readonly #requests = new Set<{ readonly excludedPath: string | undefined }>();
  #latestUpdate = Promise.resolve();
  #isUpdateQueued = false;
  #hasChanged = false;
  #isStopped = false;

  constructor(workspace: Workspace, host: Host, getTarget: BuildInputs["getTarget"], log: RemoteConsole) {
    this.#workspace = workspace;
    this.#host = host;
    this.#getTarget = getTarget;
    this.#log = log;
  }

  get units(): UnitIndex[] {
    return [...this.#entries.values()].flatMap(({ unit }) => unit ?? []);
  }

  get failedPaths(): string[] {
    return [...this.#entries].flatMap(([path, { unit }]) => (unit ? [] : path));
  }

  /** Also suspends background indexing, which would compete with diagnostics for the CPU. */
  scheduleUpdate(): void {
    if (!this.#isStopped) this.#updateSoon();
  }

  stop(): void {
    this.#isStopped = true;
    this.#updateSoon.clear();
  }

  /**
   * Resolves once the index reflects every change made before the call, whether or not the client reported it. The
   * unit at `excludedPath`, which the caller has compiled itself, may remain stale.
   */
  async update(excludedPath?: string): Promise<void> {
    const request = { excludedPath };
    this.#requests.add(request);
    await this.#queueUpdate();
    this.#requests.delete(request);
  }

  #queueUpdate(): Promise<void> {
    const { indexer } = this.#host;
    if (!indexer || this.#isUpdateQueued) return this.#latestUpdate;
    this.#isUpdateQueued = true;
    this.#latestUpdate = this.#latestUpdate
      .then(() => {
        this.#isUpdateQueued = false;
        return this.#updateEntries(indexer);
      })
      .catch((error) => this.#log.error(`Could not index the workspace: ${(error as Error).stack}`));
    return this.#latestUpdate;
  }

  /** True if `path` is in a directory that is searched for sources, so that the files that include it are known. */
  coversPath(path: string): boolean {
    const isBelow = (root: string): boolean => {
      const prefix = root.endsWith("/") ? root : `${root}/`;
      return path.startsWith(prefix) && path.slice(prefix.length).split("/").every(isSearchedName);
    };
    return this.#host.indexer !== undefined && this.#workspace.rootDirectories.some(isBelow);
  }

  /** The sources that included the file `identity` at the last update. */
  findIncluders(identity: string): string[] {
    return [...this.#entries].flatMap(([path, { unit }]) =>
      !isHeader(path) && unit?.files.some((file, index) => index > 0 && file.identity === identity) ? path : [],
    );
  }

  /** True if no file of the unit at `path` has changed since it was indexed. */
  isCurrent(path: string, hashes: Map<string, string> = new Map()): boolean {
    const entry = this.#entries.get(path);
    if (!entry || entry.target !== this.#getTarget(entry.projectTarget).target) return false;
    return [...entry.hashes].every(
      ([file, hash]) => hashes.getOrInsertComputed(file, () => this.#hashFile(file)) === hash,
    );
  }

  /** Compiles the unit at `path` on the calling thread. */
  loadSource(path: string): IndexedSource {
    const { options, target } = this.#host.getSettings(path);
    const resolveInclude = (header: string): string | undefined =>
      isAbsolute(header) ? this.#workspace.getText(header) : undefined;
    const settings = { name: path, options, target: this.#getTarget(target).target, resolveInclude };
    return new IndexedSource(this.#workspace.getText(path) ?? "", settings);
  }

  async #updateEntries(indexer: Indexer): Promise<void> {
    const files = (await indexer.findFiles(this.#workspace.rootDirectories)).filter(isKernelFile);
    const open = this.#workspace.documents.filter(
      ({ isJson, document }) => !isJson && /^(?:file|untitled):/.test(document.uri),
    );
    const sources = [...open.map(({ path }) => path), ...files].filter((path) => !isHeader(path));
    // Headers come last, and are units only if no source includes them.
    const paths = new Set([...sources, ...files]);
    const included = new Set<string>();
    const hashes = new Map<string, string>();
    for (const path of paths) {
      if (this.#isStopped || (this.#updateSoon.isPending && this.#requests.size === 0)) return;
      if (isHeader(path) && included.has(path)) {
        paths.delete(path);
        continue;
      }
      if (!this.#isExcluded(path) && !this.isCurrent(path, hashes)) {
        this.#entries.set(path, await this.#createEntry(indexer, path));
        this.#hasChanged = true;
      }
      const unit = this.#entries.get(path)?.unit;
      for (const file of unit?.files ?? []) included.add(file.path);
      for (const file of unit?.linkedFiles ?? []) paths.add(file.path);
    }
    for (const path of this.#entries.keys()) if (!paths.has(path)) this.#entries.delete(path);
    if (this.#hasChanged) this.onDidUpdate();
    this.#hasChanged = false;
  }

  #isExcluded(path: string): boolean {
    const requests = [...this.#requests];
    return (
      this.#entries.has(path) && requests.length > 0 && requests.every(({ excludedPath }) => excludedPath === path)
    );
  }

  async #createEntry(indexer: Indexer, path: string): Promise<Entry> {
    const hashes = new Map(
      [path, ...this.#host.getProjectFileCandidates(path)].map((each) => [each, this.#hashFile(each)]),
    );
    const { options, target: projectTarget } = this.#host.getSettings(path);
    const { target } = this.#getTarget(projectTarget);
    try {
      const result = await indexer.indexUnit({
        name: path,
        options,
        target,
        openTexts: this.#workspace.getOpenTexts(),
      });
      return { unit: result.unit, hashes: new Map([...hashes, ...result.hashes]), target, projectTarget };
    } catch (error) {
      if (!this.#isStopped) this.#log.warn(`Could not index ${path}: ${error}`);
      return { unit: undefined, hashes, target, projectTarget };
    }
  }

  /** Compares contents, so that opening, closing or saving a header does not invalidate its includers. */
  #hashFile(path: string): string {
    // A project file is read from disk even while it is open.
    const openText = path.endsWith(".json") ? undefined : this.#workspace.getOpenText(path);
    const stamp = openText ?? `\0${this.#host.getFileStamp(path)}`;
    const cached = this.#hashCache.get(path);
    if (cached?.stamp === stamp) return cached.hash;
    const hash = this.#host.indexer?.hashText(openText ?? this.#host.readFile(path)) ?? "";
    this.#hashCache.set(path, { stamp, hash });
    return hash;
  }
}
