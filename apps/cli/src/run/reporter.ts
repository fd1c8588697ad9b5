import type { Comparison, RunResult, RunStart } from "@ndrange/launch";

/** Receives the events of `ndrange run`, in order. */
export interface Reporter {
  onStart(start: RunStart): void;
  onPrint(text: string): void;
  onResult(run: RunResult, repeat: number): void;
  onCompared(comparisons: readonly Comparison[]): void;
  onSaved(paths: readonly string[]): void;
  /** Receives a user-facing error, which has a `code`. `device` is set if it occurred on one of several devices. */
  onError(error: Error, device?: string): void;
  onEnd(status: number): void;
}
