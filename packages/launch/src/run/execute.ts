/** Launches a plan, reads and checks its results, and times it. */
import { at } from "@ndrange/compiler";
import { type CommandEvent, type Context, type Finding, type Kernel, type LaunchOptions, NDRangeError } from "ndrange";
import { findDifference } from "../compare.ts";
import { LaunchError } from "../error.ts";
import type { MemoryResult, RunResult } from "../results.ts";
import { Bindings, type BoundMemory } from "./bind.ts";
import type { LaunchPlan } from "./plan.ts";

export interface ExecuteOptions {
  /** Ends the run with the failure `ABORTED`. A kernel already started on a GPU keeps running. */
  readonly signal?: AbortSignal;
  /**
   * Timed launches after the first, each on the same input. `auto` repeats a short launch once, since the first may
   * include code generation, and does not wait for native code.
   */
  readonly repeat?: number | "auto";
  /** Receives the `printf` output of the first launch. */
  onPrint?(text: string): void;
}

export type Outcome = Pick<RunResult, "memory" | "printed" | "localMemory" | "findings" | "failure"> & {
  readonly times: Omit<RunResult["times"], "build">;
};

/** In milliseconds. `repeat: "auto"` does not repeat a run whose launch and transfers take longer. */
const maxAutoRepeatTime = 1000;

/** False for a device on which an aborted kernel keeps running. */
export function canStopKernels({ device }: Context): boolean {
  return device.id === "cpu" || device.id === "check";
}

export async function executePlan(kernel: Kernel, plan: LaunchPlan, options: ExecuteOptions): Promise<Outcome> {
  const { context } = kernel;
  const { signal, repeat = 0 } = options;
  const bindings = new Bindings(context);
  const times = { upload: 0, firstLaunch: 0, kernel: 0, download: 0 };
  const printed: string[] = [];
  let findings: readonly Finding[] = [];
  let memory: MemoryResult[] = [];
  let failure: RunResult["failure"];

  async function timeLaunch(isFirst: boolean): Promise<number> {
    const onPrint = (text: string): void => {
      if (!isFirst) return;
      printed.push(text);
      options.onPrint?.(text);
    };
    const { global, local, offset } = plan.launch;
    const startTime = performance.now();
    const event = submitLaunch(kernel, { global, local, offset, args: bindings.args, onPrint, signal });
    try {
      await (canStopKernels(context) ? event.wait() : waitOrAbandon(event, signal));
      return performance.now() - startTime;
    } finally {
      if (isFirst) findings = event.findings;
      event.release();
    }
  }

  try {
    times.upload = await measureTime(async () => {
      for (const [index, binding] of plan.bindings.entries())
        bindings.addArgument(at(kernel.parameters, index).name, binding);
      await context.queue.finish();
    });
    const { localMemory: uses, localMemorySize: size } = kernel.workGroupInfo(bindings.args);
    let driverSize: number | undefined;
    try {
      times.kernel = times.firstLaunch = await timeLaunch(true);
      const contents: Uint8Array[] = [];
      times.download = await measureTime(async () => {
        for (const each of bindings.memories) contents.push(await bindings.readContents(each));
      });
      // Timed launches must not run the first tier while faster code is being generated.
      if (repeat !== "auto" && repeat > 0) await kernel.compile();
      const isShort = times.upload + times.firstLaunch + times.download <= maxAutoRepeatTime;
      const repeatCount = repeat === "auto" ? Number(isShort && context.device.id !== "check") : repeat;
      for (let round = 0; round < repeatCount; round++) {
        bindings.restoreContents();
        await context.queue.finish();
        times.kernel = Math.min(round === 0 && repeat !== "auto" ? Infinity : times.kernel, await timeLaunch(false));
      }
      memory = bindings.memories.map((each, index) => createMemoryResult(each, at(contents, index)));
      if (size > 0 && context.device.id.startsWith("opencl")) {
        await kernel.compile();
        driverSize = kernel.workGroupInfo(bindings.args).driverLocalMemorySize;
      }
    } catch (error) {
      if (!(error instanceof NDRangeError) || error.code === "BUILD_PROGRAM_FAILURE") throw error;
      failure = { code: error.code, message: error.message };
    }
    const localMemory = { uses, size, limit: context.device.limits.localMemorySize, ...(driverSize && { driverSize }) };
    return { times, memory, printed: printed.join(""), localMemory, findings, ...(failure && { failure }) };
  } finally {
    bindings.release();
  }
}

const keysByCode: Readonly<Record<string, string>> = {
  INVALID_GLOBAL_WORK_SIZE: "global",
  INVALID_GLOBAL_OFFSET: "offset",
  INVALID_WORK_GROUP_SIZE: "local",
  INVALID_WORK_ITEM_SIZE: "local",
};

/**
 * Converts the runtime's `INVALID_*` errors to `LaunchError`. Other errors, such as exceeded device resources, are
 * rethrown.
 */
function submitLaunch(kernel: Kernel, options: LaunchOptions): CommandEvent {
  try {
    return kernel.context.queue.launch(kernel, options);
  } catch (cause) {
    if (!(cause instanceof NDRangeError) || !cause.code.startsWith("INVALID_")) throw cause;
    const isOffset = options.offset !== undefined && options.offset.length !== options.global.length;
    const key = cause.code === "INVALID_WORK_DIMENSION" ? (isOffset ? "offset" : "local") : keysByCode[cause.code];
    throw new LaunchError(cause.message, { path: [key ?? "args"], code: cause.code, cause });
  }
}

/** Milliseconds for a kernel that cannot be stopped to finish after an abort. */
const abortGracePeriod = 500;

async function waitOrAbandon(event: CommandEvent, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let startGracePeriod = (): void => {};
  const abandoned = new Promise<never>((_, reject) => {
    const createAbortError = (): Error =>
      new NDRangeError("ABORTED", "The kernel was abandoned, since the device cannot stop it");
    startGracePeriod = () => {
      timer = setTimeout(() => reject(createAbortError()), abortGracePeriod);
    };
  });
  signal?.addEventListener("abort", startGracePeriod);
  try {
    await Promise.race([event.wait(), abandoned]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", startGracePeriod);
  }
}

async function measureTime(action: () => Promise<void>): Promise<number> {
  const startTime = performance.now();
  await action();
  return performance.now() - startTime;
}

function createMemoryResult({ plan, placement }: BoundMemory, bytes: Uint8Array): MemoryResult {
  const { parameter, argument, element, length, shape, isWritten, expectedBytes } = plan;
  const difference = expectedBytes && findDifference(expectedBytes, bytes, element.layout, argument.expect);
  return {
    name: parameter.name,
    element: element.layout,
    length,
    ...(shape && { shape }),
    ...(element.format && { format: element.format }),
    isWritten,
    placement,
    bytes,
    ...(expectedBytes && { check: difference ? { difference } : {} }),
  };
}
