import type { Launch } from "../launch.ts";
import type { RunResult } from "../results.ts";
import type { RunOptions } from "../run/index.ts";
import type { Progress } from "./results.ts";

export type CandidateOptions = Pick<RunOptions, "context" | "signal" | "repeat" | "amendArguments" | "onStart">;

export interface TuneOptions extends Pick<RunOptions, "context" | "amendArguments"> {
  /** `runLaunch` or `runLaunchFrom`, with the source and the files added to these options. */
  run(launch: Launch, options: CandidateOptions): Promise<RunResult>;
  /** Macros from outside the launch, such as a project's, for sizes to use. */
  readonly macros?: Launch["defines"];
  /** Stops the sweep, which then returns partial results. */
  readonly signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}
