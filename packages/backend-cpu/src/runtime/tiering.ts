/** Decides when a variant gets native code, and which tier runs a launch. */
import { type InstructionSet, NDRangeError, runAfter } from "@ndrange/core";
import type { NativeTier, NativeVariant } from "../native/runtime/interface.ts";
import type { Caller, Executor, Job } from "./job.ts";
import type { Program } from "./program.ts";

/** A generic variant is hot once its launches add up to this many instructions: tens of milliseconds. */
const hotWork = 2 ** 28;
/** The most that one launch adds, since a bound may be far above the real count. */
const maximumCountedWork = 2 ** 23;
/** A generic variant is also hot once one launch has run for this long. */
const hotMilliseconds = 10;
/** The same for a launch that must first wait for the workers to start, or the first launch of a large variant. */
const hotMillisecondsAtStartUp = 100;
/** Native code for this many bytes of WebAssembly takes longer to generate than most single launches take to run. */
const largeCodeSize = 2 ** 15;
/** Below this many instructions, a foreign call costs more than native code saves. */
const minimumNativeWork = 2 ** 14;
/** Where nothing can stop native code at exit, a launch must be proved to end within this many instructions. */
const maximumUnstoppableWork = 2 ** 36;

export class Tiering {
  readonly tier: NativeTier;
  /** Whether every launch waits for native code, instead of starting on WebAssembly. */
  readonly requiresNativeCode: boolean;

  constructor(tier: NativeTier, requiresNativeCode: boolean) {
    this.tier = tier;
    this.requiresNativeCode = requiresNativeCode;
  }

  get instructionSet(): InstructionSet {
    return this.tier.activate() === undefined ? this.tier.target.name : "wasm";
  }

  /** Whether a launch of `work` instructions runs native code once there is any. */
  mayRunNativeCode(work: number): boolean {
    if (work < minimumNativeWork) return this.requiresNativeCode;
    return work <= maximumUnstoppableWork || this.tier.canStopOnExit;
  }

  /** Whether a launch of `program` must call `waitForCode` first. */
  mustWait({ native }: Program): boolean {
    return this.requiresNativeCode && native !== undefined && !isUsable(native);
  }

  /** Resolves once `program` has native code, or is known to stay on WebAssembly. */
  async waitForCode({ native, name }: Program, signal?: AbortSignal): Promise<void> {
    if (!native) return;
    await runAfter(native.waitForCode(), signal, async () => {});
    if (!this.requiresNativeCode || native.error === undefined) return;
    const message = `kernel '${name}': generating ${this.tier.target.name} code failed: ${native.error}`;
    throw new NDRangeError("BUILD_PROGRAM_FAILURE", message, { cause: native.error });
  }

  /** The code for a launch of `work` instructions on the calling thread, or undefined for WebAssembly. */
  selectForCallingThread(program: Program, work: number): NativeVariant | undefined {
    const { native } = program;
    if (!native || !this.mayRunNativeCode(work)) return undefined;
    // A sequence of small launches may never return to the event loop.
    if (native.status === "pending") this.tier.pollGenerator();
    else if (native.status === "absent" && addWork(program, work)) native.request();
    return native.status === "ready" ? native : undefined;
  }

  /** Runs `job` on workers, which switch to native code as soon as there is any. Returns its outcome. */
  async runOnWorkers(executor: Executor, job: Job, isSpecialized: boolean, caller?: Caller): Promise<number> {
    const { program, work } = job;
    const { native } = program;
    if (!native || !this.mayRunNativeCode(work)) return executor.run(job);
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.tier.setRunningVariant(native);
    try {
      // The workers start first, because a request takes time on this thread.
      const outcome = executor.run(job, caller);
      if (native.status === "absent") {
        const isFirstLargeLaunch = program.totalWork === 0 && program.codeSize >= largeCodeSize;
        const delay = executor.isWarm && !isFirstLargeLaunch ? hotMilliseconds : hotMillisecondsAtStartUp;
        if (addWork(program, work) || (isSpecialized && !isFirstLargeLaunch)) native.request();
        else timer = setTimeout(() => native.request(), delay);
      }
      return await outcome;
    } finally {
      clearTimeout(timer);
      this.tier.setRunningVariant(undefined);
    }
  }
}

const isUsable = ({ status, error }: NativeVariant): boolean =>
  status === "ready" || (status === "failed" && error === undefined);

/** Returns whether `program` is hot. */
function addWork(program: Program, work: number): boolean {
  program.totalWork += Math.min(work, maximumCountedWork);
  return program.totalWork >= hotWork;
}
