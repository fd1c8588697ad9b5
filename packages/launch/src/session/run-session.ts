/** The run loop of the command line, the editor and the playground. */
import { type Context, type ContextOptions, createContext, type KernelParameter } from "ndrange";
import { compareRuns } from "../compare.ts";
import { applyEdits } from "../edits.ts";
import { formatErrorMessage } from "../error.ts";
import type { Launch } from "../launch.ts";
import type { Comparison, MemoryResult, RunResult, RunStart } from "../results.ts";
import { getArgumentKind } from "../run/arguments.ts";
import { canStopKernels } from "../run/execute.ts";
import type { RunOptions } from "../run/index.ts";
import { adaptArguments } from "./adapt-arguments.ts";
import type {
  MemoryIndex,
  ParameterSummary,
  RunError,
  RunOutcome,
  RunProgress,
  RunRequest,
  RunSummary,
} from "./messages.ts";
import { checkOverruns, explainFindings } from "./overruns.ts";

export type DeviceRunOptions = Omit<RunOptions, "source" | "build" | "files">;

/** Supplies a run's source and files, and receives its events. */
export interface RunHost extends Pick<RunOptions, "amendArguments" | "onStart" | "onPrint"> {
  /** `runLaunch` or `runLaunchFrom`, with the source and the files added to `options`. */
  runLaunch(launch: Launch, options: DeviceRunOptions): Promise<RunResult>;
  /** Called last, with the first device's result, unless that device failed. */
  saveOutputs?(result: RunResult): Promise<unknown>;
  /** Unlike `onStart`, it is not called for the devices that reuse a resolved launch. */
  onProgress?(progress: RunProgress): void;
  onResult?(result: RunResult): void;
  /** Receives the cause of each entry in the outcome's `errors`. */
  onError?(cause: unknown, device: string | undefined): void;
}

/** Keeps a context for each device, and the buffers of the last run. */
export class RunSession {
  readonly #contextOptions: ContextOptions;
  readonly #contexts = new Map<string | undefined, Context>();
  #results: readonly RunResult[] = [];
  #abortController = new AbortController();
  #activeContext: Context | undefined;

  constructor(contextOptions: Omit<ContextOptions, "device"> = {}) {
    this.#contextOptions = contextOptions;
  }

  /**
   * Runs on each device in turn. An error on one device is recorded in the outcome, and the other devices still run.
   */
  async run(request: RunRequest, host: RunHost): Promise<RunOutcome> {
    this.dropResults();
    this.#abortController = new AbortController();
    const { signal } = this.#abortController;
    const results: RunResult[] = [];
    const errors: RunError[] = [];
    async function recordErrors<T>(action: () => Promise<T> | T, device?: string): Promise<T | undefined> {
      try {
        return await action();
      } catch (cause) {
        errors.push({ ...(device && { device }), message: formatErrorMessage(cause) });
        host.onError?.(cause, device);
        return undefined;
      }
    }

    let firstResult: RunResult | undefined;
    for (const [index, device] of request.devices.entries()) {
      const result = await recordErrors(() => this.#runOnDevice(device, request, host, results[0], signal), device);
      if (index === 0) firstResult = result;
      if (result) {
        results.push(result);
        host.onResult?.(result);
      }
      if (signal.aborted || result?.failure?.code === "ABORTED" || result?.failure?.code === "TIMEOUT") break;
    }

    const comparisons: Comparison[] = (await recordErrors(() => compareRuns(results, request.tolerance))) ?? [];
    await recordErrors(() => firstResult && !firstResult.failure && host.saveOutputs?.(firstResult));
    this.#results = results;
    return { runs: results.map(summarizeRun), errors, comparisons };
  }

  /** Aborts the run in progress. Returns false if its kernel ends only with this thread or process. */
  abort(): boolean {
    this.#abortController.abort();
    return !this.#activeContext || canStopKernels(this.#activeContext);
  }

  getResult(run: number): RunResult {
    const result = this.#results[run];
    if (!result) throw new Error("These results are gone. Run the kernel again.");
    return result;
  }

  getMemory({ run, memory }: MemoryIndex): MemoryResult {
    const memoryResult = this.getResult(run).memory[memory];
    if (!memoryResult) throw new RangeError(`Run ${run} has no buffer or image at index ${memory}.`);
    return memoryResult;
  }

  dropResults(): void {
    this.#results = [];
  }

  /** `device` is undefined for the default device. */
  async getContext(device: string | undefined): Promise<Context> {
    const cached = this.#contexts.get(device);
    if (cached) return cached;
    const created = await createContext({ ...this.#contextOptions, device });
    const context = this.#contexts.getOrInsert(created.device.id, created);
    if (context !== created) created.release();
    this.#contexts.set(device, context);
    return context;
  }

  release(): void {
    for (const context of new Set(this.#contexts.values())) this.#discardContext(context);
  }

  /** Reuses the resolved launch of `reference`, so that all devices get the same input. */
  async #runOnDevice(
    device: string | undefined,
    { launch, edits, repeat }: RunRequest,
    host: RunHost,
    reference: RunResult | undefined,
    signal: AbortSignal,
  ): Promise<RunResult> {
    const context = await this.getContext(device);
    signal.throwIfAborted();
    function onStart(start: RunStart): void {
      host.onStart?.(start);
      if (!reference) host.onProgress?.({ start });
      checkOverruns(start, (reference ?? start).args);
    }
    const options = { context, signal, repeat, onStart, onPrint: host.onPrint };
    const specified = applyEdits(launch, edits);
    this.#activeContext = context;
    try {
      const result = await (reference
        ? host.runLaunch(reference.launch, options)
        : host.runLaunch(specified, { ...options, ...createResolutionHooks(specified, edits !== undefined, host) }));
      if (result.failure?.code === "DEVICE_LOST") this.#discardContext(context);
      // Only `reference` records which values were inferred.
      const { args } = reference ?? result;
      return { ...result, args, findings: explainFindings({ ...result, args }) };
    } catch (error) {
      if (Object(error).code === "DEVICE_LOST") this.#discardContext(context);
      throw error;
    } finally {
      this.#activeContext = undefined;
    }
  }

  #discardContext(discarded: Context): void {
    for (const [device, context] of this.#contexts) if (context === discarded) this.#contexts.delete(device);
    discarded.release();
  }
}

/** The options for the device that resolves `launch`. */
function createResolutionHooks(launch: Launch, isEdited: boolean, host: RunHost): Partial<DeviceRunOptions> {
  return {
    amendArguments: host.amendArguments,
    async selectArguments(parameters): Promise<Launch["args"]> {
      const { args, notices } = isEdited
        ? await adaptArguments(launch, parameters)
        : { args: launch.args, notices: [] };
      host.onProgress?.({ launch: { ...launch, args }, parameters: parameters.map(summarizeParameter), notices });
      return args;
    },
  };
}

function summarizeParameter(parameter: KernelParameter): ParameterSummary {
  const { name, typeName } = parameter;
  const layout = parameter.kind === "value" ? parameter.layout : parameter.pointee;
  return { name, typeName, kind: getArgumentKind(parameter), layout };
}

function summarizeRun(result: RunResult): RunSummary {
  return { ...result, memory: result.memory.map(({ bytes: _, ...summary }) => summary) };
}
