/** Runs, checks and times one candidate at a time, all on the same inputs. */
import type { KernelParameter } from "ndrange";
import type { Argument, Launch } from "../launch.ts";
import type { RunResult, RunStart } from "../results.ts";
import { getParameterNames, memoryKinds, pickArguments } from "./inputs.ts";
import type { TuneOptions } from "./options.ts";
import { OutputVerifier } from "./output-verifier.ts";
import {
  checkMacrosNotRedefined,
  convertErrorToRejection,
  convertFailureToRejection,
  type Rejection,
} from "./rejection.ts";
import type { Settings, Timed, Trial } from "./results.ts";
import { sleep } from "./sleep.ts";

const defaults = { repeat: 5, timeout: 10 };
/** Total milliseconds of launches per candidate: long enough for JIT tier-up and GPU clock ramp-up. */
const targetDuration = 150;
const maxLaunchCount = 500;

export class CandidateRunner {
  readonly verifier: OutputVerifier;
  /** The first candidate that completed, and its arguments. */
  first: { readonly settings: Settings; readonly args: RunStart["args"] } | undefined;
  /** True if a kernel could not be stopped and is still running, which prevents further timing. */
  isBusy = false;
  readonly #launch: Launch;
  readonly #options: TuneOptions;
  readonly #timeout: number;
  #fixedArguments: Readonly<Record<string, Argument>>;
  #parameters: readonly KernelParameter[] = [];

  constructor(launch: Launch, values: Readonly<Record<string, Argument>>, options: TuneOptions) {
    this.verifier = new OutputVerifier(launch.tune ?? {});
    this.#launch = launch;
    this.#options = options;
    this.#timeout = 1000 * (launch.tune?.timeout ?? defaults.timeout);
    this.#fixedArguments = values;
  }

  /** The first launch includes specialization, so its time is only an upper bound. */
  async evaluateCandidate(settings: Settings): Promise<Trial> {
    const first = await this.#runCandidate(settings, 0);
    if ("status" in first) return { ...settings, ...first };
    const { launch, localMemory, times } = first;
    const measurements = { time: times.kernel, launches: 0, localMemory: localMemory.size };
    let trial: Trial = { ...settings, local: launch.local, status: "timed", ...measurements };
    const minimumCount = this.#launch.tune?.repeat ?? defaults.repeat;
    const deadline = performance.now() + this.#timeout;
    // Each batch refines the time estimate, and with it the launch count that is needed and fits before `deadline`.
    while (trial.status === "timed" && !this.#options.signal?.aborted) {
      const cost = trial.time + times.upload;
      const requestedCount = Math.max(minimumCount - trial.launches, getLaunchCount(cost) - 2 * trial.launches);
      const launches = Math.min(requestedCount, Math.floor((deadline - performance.now()) / cost / 2));
      if (launches < 1 && trial.launches > 0) break;
      trial = await this.#timeLaunches(trial, launches);
    }
    // After an abort, there may be no timed launch.
    return trial.status === "timed" && trial.launches === 0
      ? { ...settings, ...this.#createTimeoutRejection() }
      : trial;
  }

  /** Times `trial` again, unless that risks exceeding the timeout. */
  async retimeCandidate(trial: Timed): Promise<Trial> {
    if (4 * trial.time > this.#timeout) return trial;
    const launches = Math.min(getLaunchCount(trial.time), trial.launches);
    return this.#timeLaunches(trial, launches);
  }

  async #timeLaunches(trial: Timed, requestedCount: number): Promise<Trial> {
    const repeat = Math.max(0, requestedCount - 1);
    const result = await this.#runCandidate(trial, repeat);
    const { status: _, time, launches, localMemory, ...settings } = trial;
    if ("status" in result) return this.#options.signal?.aborted ? trial : { ...settings, ...result };
    return { ...trial, time: Math.min(time, result.times.kernel), launches: launches + repeat + 1 };
  }

  async #runCandidate(settings: Settings, repeat: number): Promise<RunResult | Rejection> {
    const { context, run, signal } = this.#options;
    const { defines, global, local, localBytes = {} } = settings;
    const launch = { ...this.#launch, defines: { ...this.#launch.defines, ...defines }, global, local };
    const sized = Object.entries(localBytes).map(([name, localBytes]) => [name, { localBytes }]);
    const timeoutController = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const result = await run(launch, {
        context,
        repeat,
        signal: signal ? AbortSignal.any([signal, timeoutController.signal]) : timeoutController.signal,
        amendArguments: (args, parameters) => {
          this.#parameters = parameters;
          const amended = this.#options.amendArguments?.(args, parameters) ?? args;
          return { ...amended, ...this.#fixedArguments, ...Object.fromEntries(sized) };
        },
        onStart: ({ buildLog }) => {
          checkMacrosNotRedefined(Object.keys(defines), buildLog);
          timer = setTimeout(() => timeoutController.abort(), this.#timeout);
        },
      });
      if (result.failure?.code === "ABORTED") return await this.#waitForIdleDevice();
      return result.failure
        ? convertFailureToRejection(result.failure.message, result)
        : this.#verifyResult(settings, result);
    } catch (error) {
      return convertErrorToRejection(error);
    } finally {
      clearTimeout(timer);
    }
  }

  #verifyResult({ defines, localBytes }: Settings, result: RunResult): RunResult | Rejection {
    if (!this.first) {
      const { global, local } = result.launch;
      const shared = getParameterNames(this.#parameters, memoryKinds).filter(
        (name) => !this.#launch.tune?.ignore?.includes(name),
      );
      this.first = { settings: { defines, global, local, localBytes }, args: result.args };
      this.#fixedArguments = { ...this.#fixedArguments, ...pickArguments(result.launch, shared) };
    }
    const reason = this.verifier.findMismatch(result.memory);
    return reason ? { status: "wrong", reason } : result;
  }

  /** A GPU cannot stop a kernel, so wait one more timeout period for it to finish. */
  async #waitForIdleDevice(): Promise<Rejection> {
    const { context, signal } = this.#options;
    const idle = new AbortController();
    const finish = (): void => idle.abort();
    context.queue.finish().then(finish, finish);
    await sleep(this.#timeout, signal ? AbortSignal.any([signal, idle.signal]) : idle.signal);
    this.isBusy = !idle.signal.aborted;
    return this.#createTimeoutRejection();
  }

  #createTimeoutRejection(): Rejection {
    return { status: "timeout", reason: `stopped after ${this.#timeout / 1000} s` };
  }
}

function getLaunchCount(milliseconds: number): number {
  return Math.min(maxLaunchCount, Math.ceil(targetDuration / milliseconds));
}
