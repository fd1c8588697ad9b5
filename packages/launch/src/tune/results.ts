import type { Launch } from "../launch.ts";
import type { RunStart } from "../results.ts";

/** One point of a sweep. A size is absent if it was never evaluated, or if the device chooses it. */
export interface Settings {
  /** Only the macros that are swept. */
  readonly defines: NonNullable<Launch["defines"]>;
  readonly global?: readonly number[];
  readonly local?: readonly number[];
  readonly localBytes?: Readonly<Record<string, number>>;
}

export interface Timed extends Settings {
  readonly status: "timed";
  /** The minimum time in milliseconds over `launches`, which excludes the first launch. */
  readonly time: number;
  readonly launches: number;
  /** Bytes of local memory per group. */
  readonly localMemory: number;
}

export interface Rejected extends Settings {
  /** `pruned`: did not build or exceeded a limit, so never ran. `wrong`: ran, and produced different outputs. */
  readonly status: "pruned" | "failed" | "timeout" | "wrong";
  readonly reason: string;
}

export type Trial = Timed | Rejected;

export interface TuneResult extends Pick<RunStart, "device" | "includedFiles"> {
  readonly kernel: string;
  /** The inputs that every candidate had. */
  readonly args: RunStart["args"];
  /** What the outputs were verified against. It is `nothing` if the kernel writes only to ignored buffers. */
  readonly checkedAgainst: "expectations" | "reference" | "nothing";
  /** The first candidate that ran, if the others were compared with it. */
  readonly reference?: Settings;
  /**
   * Absent if at least as many candidates agree on another output as on the reference's, since the reference may then
   * be wrong.
   */
  readonly best?: Timed;
  /** The fastest first. */
  readonly ranked: readonly Timed[];
  readonly rejected: readonly Rejected[];
  /** The number of candidates in the sweep, tried or not. */
  readonly total: number;
  /** Why it ended early. */
  readonly stopped?: "aborted" | "device-busy";
}

export interface Progress {
  readonly stage: "sweep" | "final";
  readonly done: number;
  readonly total: number;
  readonly best?: Timed;
}
