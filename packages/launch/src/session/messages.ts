/** What a `RunSession` receives and reports. All of it is structured-cloneable. */
import type { Layout } from "ndrange";
import type { LaunchEdits } from "../edits.ts";
import type { Launch, Tolerance } from "../launch.ts";
import type { Comparison, MemoryResult, RunResult, RunStart } from "../results.ts";
import type { ArgumentKind } from "../run/arguments.ts";
import type { ExecuteOptions } from "../run/execute.ts";

export interface RunRequest extends Pick<ExecuteOptions, "repeat"> {
  readonly launch: Launch;
  /** If present, even if empty, all arguments are adapted to the kernel's current parameters. */
  readonly edits?: LaunchEdits;
  /** Device ids, where undefined means the default device. Each is compared with the first that succeeds. */
  readonly devices: readonly (string | undefined)[];
  readonly tolerance?: Tolerance;
}

export interface ParameterSummary {
  readonly name: string;
  readonly typeName: string;
  readonly kind: ArgumentKind;
  /** The type of a value, or of a buffer's element. */
  readonly layout: Layout;
}

/** What becomes known before the kernel runs. Each report adds to the earlier ones. */
export interface RunProgress {
  /** The launch as specified: with the edits, and without inferred values. */
  readonly launch?: Launch;
  /** Present once the kernel is built, even if the launch then proves invalid. */
  readonly parameters?: readonly ParameterSummary[];
  /** One message for each specified value that was not used, because it does not fit its parameter. */
  readonly notices?: readonly string[];
  readonly start?: RunStart;
}

export type MemorySummary = Omit<MemoryResult, "bytes">;

/** A run result without the buffers' bytes, which stay in the session. */
export interface RunSummary extends Omit<RunResult, "memory"> {
  readonly memory: readonly MemorySummary[];
}

export interface RunError {
  /** The device that could not run the kernel. Absent for an error in comparing or saving. */
  readonly device?: string;
  readonly message: string;
}

export interface RunOutcome {
  /** One for each device that launched the kernel. */
  readonly runs: readonly RunSummary[];
  readonly errors: readonly RunError[];
  readonly comparisons: readonly Comparison[];
}

/** Addresses `runs[run].memory[memory]` of the last outcome. */
export interface MemoryIndex {
  readonly run: number;
  readonly memory: number;
}
