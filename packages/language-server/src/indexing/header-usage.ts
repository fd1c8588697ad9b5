import { joinPath } from "@ndrange/compiler";
import type { HeaderUsage } from "../protocol.ts";
import type { Host } from "../server/host.ts";
import { isHeader, isHostSource, isKernelFile, parseIncludedPaths } from "../server/includers.ts";
import { getBaseName } from "../server/locations.ts";
import { yieldToEventLoop } from "../server/scheduler.ts";
import type { Workspace } from "../server/workspace.ts";
import type { WorkspaceIndex } from "./workspace-index.ts";

const filesPerYield = 50;

/** Distinguishes the headers of kernels from those of host code, which have the same extension. */
export class HeaderClassifier {
  readonly #workspace: Workspace;
  readonly #index: WorkspaceIndex;
  readonly #host: Host;
  readonly #includeCache = new Map<string, { readonly stamp: string; readonly paths: readonly string[] }>();

  constructor(workspace: Workspace, index: WorkspaceIndex, host: Host) {
    this.#workspace = workspace;
    this.#index = index;
    this.#host = host;
  }

  async getUsage(path: string): Promise<HeaderUsage> {
    if (!(await this.#isIncludedByKernel(path))) return "none";
    return (await this.#isIncludedByHost(path)) ? "shared" : "kernel";
  }

  async #isIncludedByKernel(path: string): Promise<boolean> {
    const identity = this.#host.getFileIdentity(path);
    // The build of an open source answers without waiting for the index.
    const builds = this.#workspace.builds.all.filter((build) => !build.isStale && !isHeader(build.path));
    if (builds.some((build) => build.getInclusions(identity).length > 0)) return true;
    await this.#index.update();
    return this.#index.findIncluders(identity).length > 0;
  }

  /** The host's include directories are unknown, so a name that is not found beside its includer matches by suffix. */
  async #isIncludedByHost(path: string): Promise<boolean> {
    const files = new Set(await this.#host.indexer?.findFiles(this.#workspace.rootDirectories));
    const directives: { readonly includer: string; readonly includedPath: string }[] = [];
    for (const [index, includer] of [...files].filter((each) => !isKernelFile(each)).entries()) {
      if (index % filesPerYield === 0) await yieldToEventLoop();
      for (const includedPath of this.#getIncludedPaths(includer)) directives.push({ includer, includedPath });
    }
    const directivesByName = Map.groupBy(directives, ({ includedPath }) => getBaseName(includedPath));
    const reached = new Set([path]);
    for (const header of reached) {
      for (const { includer, includedPath } of directivesByName.get(getBaseName(header)) ?? []) {
        const sibling = joinPath(includer, `../${includedPath}`);
        const suffix = `/${includedPath.replace(/^(?:\.\.?\/)+/, "")}`;
        if (files.has(sibling) ? sibling === header : header.endsWith(suffix)) reached.add(includer);
      }
    }
    return [...reached].some(isHostSource);
  }

  #getIncludedPaths(path: string): readonly string[] {
    const stamp = this.#host.getFileStamp(path);
    const cached = this.#includeCache.get(path);
    if (cached?.stamp === stamp) return cached.paths;
    // A substring would keep the text of the whole file alive.
    const paths = structuredClone(parseIncludedPaths(this.#host.readFile(path) ?? ""));
    this.#includeCache.set(path, { stamp, paths });
    return paths;
  }
}
