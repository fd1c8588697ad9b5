import type { CompileOptions, SourceFile } from "@ndrange/compiler";
import type { AnalysisTarget } from "ndrange/targets";
import { type CheckedSource, checkSource, completeAnalysis, type SourceAnalysis } from "../analysis/analyze.ts";
import { computeLoweringKey, getKernelsToLower, type Overheads } from "../analysis/lowering.ts";
import type { ConfigFileError, Host } from "./host.ts";
import { isAbsolute } from "./locations.ts";

export interface BuildInputs {
  readonly host: Host;
  /** An open document's text, else the file's. */
  readonly getText: (path: string) => string | undefined;
  readonly getTarget: (projectTarget: string | undefined) => AnalysisTarget;
}

interface Dependency {
  readonly identity: string;
  /** Taken before the file is read, so that a concurrent change is detected. */
  readonly stamp: string;
}

/**
 * One compilation of a main file, shared by the documents that it reads. Immutable, except that lowering updates the
 * overheads.
 */
export class Build {
  readonly path: string;
  readonly source: string;
  /** Its `resolveInclude` returns the header texts that this build read. */
  readonly options: CompileOptions;
  readonly fileError: ConfigFileError | undefined;
  /** Each file that the build read or searched for, by path. */
  readonly dependencies: Map<string, Dependency> = new Map();
  /** Undefined when the compiler threw `crash`. */
  analysis: SourceAnalysis | undefined;
  readonly crash: unknown;
  /** The previous build's overheads until this one is lowered, which keeps the displayed sizes stable. */
  overheads: Overheads;
  isStale = false;
  readonly #checked: CheckedSource | undefined;
  #isLowered = true;
  /** The `computeLoweringKey` of the source that `overheads` were measured on. */
  #overheadsKey: string | undefined;
  /** Header texts by path. Missing headers are cached too, so that their later creation is detected as a change. */
  readonly #headers = new Map<string, string | undefined>();

  constructor(path: string, { host, getText, getTarget }: BuildInputs, previous?: Build) {
    const addDependency = (dependencyPath: string): void => {
      if (this.dependencies.has(dependencyPath)) return;
      this.dependencies.set(dependencyPath, {
        identity: host.getFileIdentity(dependencyPath),
        stamp: host.getFileStamp(dependencyPath),
      });
    };
    const resolveInclude = (header: string): string | undefined => {
      // Ignore relative paths: the compiler searches the working directory last, and an editor's is arbitrary.
      if (!isAbsolute(header) || this.#headers.has(header)) return this.#headers.get(header);
      addDependency(header);
      const text = getText(header);
      this.#headers.set(header, text);
      return text;
    };
    for (const each of [path, ...host.getProjectFileCandidates(path)]) addDependency(each);
    const settings = host.getSettings(path);
    const target = getTarget(settings.target);
    this.path = path;
    this.source = getText(path) ?? "";
    this.options = { name: path, options: settings.options, target: target.target, resolveInclude };
    this.fileError = settings.fileError;
    const earlier = previous?.options.target === target.target ? previous : undefined;
    this.overheads = earlier?.overheads ?? new Map();
    try {
      this.#checked = checkSource(this.source, { ...this.options, target });
      const { result } = this.#checked;
      const names = new Set(getKernelsToLower(result, target.target).map(({ name }) => name));
      const kept = [...this.overheads].filter(([name]) => names.has(name) || !result.kernels);
      this.#isLowered = names.size === 0;
      this.#overheadsKey = earlier && kept.length === this.overheads.size ? earlier.#overheadsKey : undefined;
      this.#setOverheads(new Map(kept));
    } catch (error) {
      this.crash = error;
    }
  }

  get needsLowering(): boolean {
    return !this.#isLowered;
  }

  /** Computes exact overheads. Attempted once per build, and skipped if the lowering key is unchanged. */
  async lower(host: Host, signal: AbortSignal): Promise<void> {
    this.#isLowered = true;
    const key = this.#checked && computeLoweringKey(this.#checked.result);
    if (key === this.#overheadsKey) return;
    const { options, target } = this.options;
    const found = [...this.#headers].filter((entry): entry is [string, string] => entry[1] !== undefined);
    const job = { source: this.source, name: this.path, options, target, files: Object.fromEntries(found) };
    this.#setOverheads(await host.lower(job, signal));
    this.#overheadsKey = key;
  }

  #setOverheads(overheads: Overheads): void {
    this.overheads = overheads;
    this.analysis = this.#checked && completeAnalysis(this.#checked, overheads);
  }

  /** Every inclusion of the file `identity` in this build. */
  getInclusions(identity: string): SourceFile[] {
    const files = this.analysis?.result.preprocessed.files ?? [];
    return files.filter(({ name }) => this.dependencies.get(name)?.identity === identity);
  }
}

/** The latest build of each main file, created on demand. */
export class BuildCache {
  readonly #inputs: BuildInputs;
  readonly #byPath = new Map<string, Build>();

  constructor(inputs: BuildInputs) {
    this.#inputs = inputs;
  }

  get all(): Build[] {
    return [...this.#byPath.values()];
  }

  getBuild(path: string): Build {
    const cached = this.#byPath.get(path);
    if (cached && !cached.isStale) return cached;
    const build = new Build(path, this.#inputs, cached);
    this.#byPath.set(path, build);
    return build;
  }

  /** With no path, every build becomes stale. */
  invalidate(path?: string): void {
    const changedIdentity = path && this.#inputs.host.getFileIdentity(path);
    for (const build of this.#byPath.values()) {
      build.isStale ||=
        !changedIdentity || [...build.dependencies.values()].some(({ identity }) => identity === changedIdentity);
    }
  }

  /** Marks the builds whose files have changed on disk. True if there are any. */
  checkDisk(): boolean {
    const { host } = this.#inputs;
    const changed = this.all.filter(
      ({ isStale, dependencies }) =>
        !isStale && [...dependencies].some(([path, { stamp }]) => host.getFileStamp(path) !== stamp),
    );
    for (const build of changed) build.isStale = true;
    return changed.length > 0;
  }

  retainOnly(paths: ReadonlySet<string>): void {
    for (const path of this.#byPath.keys()) if (!paths.has(path)) this.#byPath.delete(path);
  }
}
