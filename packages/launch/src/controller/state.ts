import type { RunOutcome, RunProgress } from "../session/messages.ts";

/** Identifies what the user runs, and so whose edits apply. */
export interface RunSubject {
  /** The full path of the source file or launch file. */
  readonly path: string;
  /** Empty for a launch file, which names its own kernel. */
  readonly kernel: string;
  /** All kernels in the source file, in order. */
  readonly kernelNames: readonly string[];
}

/** All that a user interface shows of the current run. It is structured-cloneable. */
export interface RunState extends RunProgress {
  readonly subject: RunSubject;
  /** `done` means that at least one device ran the kernel; see `getVerdict`. */
  readonly status: "running" | "stopped" | "failed" | "done";
  /** The requested device ids. Empty for the default device. */
  readonly devices: readonly string[];
  /** The path of the launch file that the run used. */
  readonly launchFile?: string;
  /** Present when `done`, and when `stopped` if the device delivered partial output. */
  readonly outcome?: RunOutcome;
  /** Present when `failed`. */
  readonly message?: string;
  /** Whether the source or another input has changed since the run began. */
  readonly isOutdated: boolean;
  /** Incremented when the edits are reset, so that a form discards the text that it has not submitted. */
  readonly resetCount: number;
}

/** The kernel's name, or the name of the launch file until that has been read. */
export function getKernelTitle({ subject, launch, start }: RunState): string {
  return subject.kernel || (start?.launch.kernel ?? launch?.kernel ?? subject.path.replace(/^.*[\\/]/, ""));
}
