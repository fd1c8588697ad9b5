import type { Target } from "@ndrange/compiler";
import type { KernelExplanation } from "../analysis/explain.ts";
import type { Overheads } from "../analysis/lowering.ts";
import type { UnitIndex } from "../indexing/unit-index.ts";

/** An error in a project or launch file. `line` and `column` are 1-based. */
export interface ConfigFileError {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly reason: string;
}

export interface Settings {
  readonly options?: string | readonly string[];
  readonly target?: string;
  readonly fileError?: ConfigFileError;
}

/** All that is needed to compile a source again. */
export interface LoweringJob {
  readonly source: string;
  readonly name: string;
  readonly options: string | readonly string[] | undefined;
  readonly files: Readonly<Record<string, string>>;
  readonly target: Target;
}

export interface ExplanationJob extends Omit<LoweringJob, "target"> {
  readonly kernel: string;
}

export interface IndexingJob extends Pick<LoweringJob, "name" | "options" | "target"> {
  /** The texts of the open documents, by file identity. Other files are read from disk. */
  readonly openTexts: ReadonlyMap<string, string>;
}

export interface IndexingResult {
  readonly unit: UnitIndex;
  /** The hash of each file that the unit read or searched for, by path. */
  readonly hashes: ReadonlyMap<string, string>;
}

export interface Indexer {
  /** The kernel sources, headers and host sources in and below `rootDirectories`. */
  findFiles(rootDirectories: readonly string[]): Promise<readonly string[]>;
  /** `text` is undefined for a missing file. */
  hashText(text: string | undefined): string;
  /** Runs without blocking, one job at a time. */
  indexUnit(job: IndexingJob): Promise<IndexingResult>;
}

/** The platform services that the server needs. Paths are absolute. */
export interface Host {
  /** Undefined where there is no file that can be read. */
  readFile(path: string): string | undefined;
  /** Returns a key that is equal for all paths to one file. */
  getFileIdentity(path: string): string;
  /** Returns a value that changes when the file at `path` is written, created or removed. */
  getFileStamp(path: string): string;
  /** The paths at which a change, or a new file, could change a source's settings. */
  getProjectFileCandidates(sourcePath: string): readonly string[];
  getSettings(sourcePath: string): Settings;
  /** Returns the first error if `path` is an invalid project or launch file. */
  checkJson(path: string, text: string): Promise<ConfigFileError | undefined>;
  /** Sources and headers that might include a file, nearest first. */
  findNearbySources(path: string): readonly string[];
  /** Runs `measureOverheads` without blocking. The result is discarded once `signal` is aborted. */
  lower(job: LoweringJob, signal: AbortSignal): Promise<Overheads>;
  /** Runs `explainSource` without blocking. May run concurrently with `lower`. */
  explain(job: ExplanationJob, signal: AbortSignal): Promise<KernelExplanation | undefined>;
  /** Without it, navigation covers only the program of the document. */
  readonly indexer?: Indexer;
  dispose(): void;
}
