import type { NativeInstructionSet, NativeSupport, NativeTier } from "./native/runtime/interface.ts";

/** A worker thread that has been started. */
export interface Thread {
  /** Whether it keeps the process alive. */
  keepAlive(keep: boolean): void;
  /** Resolves once the thread has exited. */
  stop(): Promise<unknown>;
}

export interface Platform {
  /** Fills `target` with copies of `source`, which does not overlap it and is no longer. Either may be shared. */
  repeatBytes(target: Uint8Array, source: Uint8Array): void;
  getProcessorCount(): number;
  getProcessorName(): string;
  /**
   * Runs the function whose source text is `source` on a new thread. `onDeath` receives the cause if the thread ends.
   */
  startThread(source: string, argument: unknown, onDeath: (cause: unknown) => void): Thread;
  /** The module with the jobs for core's build thread. */
  readonly jobsPath: string;
  detectNativeSupport(): NativeSupport;
  /** `instructionSet` must be one that `detectNativeSupport` lists. Loads nothing until the tier is used. */
  createNativeTier(instructionSet: NativeInstructionSet, memory: WebAssembly.Memory): NativeTier;
}
