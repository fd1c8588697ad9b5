/**
 * Lowering can take minutes and gigabytes and cannot be interrupted, so it runs on a thread that can be terminated.
 * Indexing uses another such thread, so that it does not delay diagnostics.
 */
import { once } from "node:events";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { compile } from "@ndrange/compiler";
import { explainSource, type KernelExplanation } from "../analysis/explain.ts";
import { measureOverheads, type Overheads } from "../analysis/lowering.ts";
import type { ExplanationJob, IndexingJob, IndexingResult, LoweringJob } from "../server/host.ts";
import { runIndexingJob } from "./indexer.ts";

type Job = LoweringJob | ExplanationJob | IndexingJob;

const role = "ndrange lowering";
const timeoutSeconds = 30;
const maxHeapMebibytes = 1024;
/** Time for an aborted job to finish before its thread is terminated, since a new thread needs JIT warm-up. */
const graceMilliseconds = 3000;

export const isLoweringThread: boolean = workerData === role;

/** An exception ends the thread, and reaches `LoweringThread` as its `error` event. */
export function serveJobs(): void {
  parentPort?.on("message", async (job: Job) => {
    if ("openTexts" in job) parentPort?.postMessage(runIndexingJob(job));
    else if ("kernel" in job) parentPort?.postMessage((await explainSource(job.source, job, job.kernel))[0]);
    else parentPort?.postMessage(measureOverheads(compile(job.source, job), job.target));
  });
}

export class LoweringThread {
  readonly #script: URL;
  #worker: Worker | undefined;

  constructor(script: URL) {
    this.#script = script;
  }

  lower(job: LoweringJob, signal: AbortSignal): Promise<Overheads> {
    return this.#runJob(job, signal);
  }

  explain(job: ExplanationJob, signal: AbortSignal): Promise<KernelExplanation | undefined> {
    return this.#runJob(job, signal);
  }

  index(job: IndexingJob): Promise<IndexingResult> {
    return this.#runJob(job);
  }

  /** One job at a time. */
  async #runJob<Result>(job: Job, signal?: AbortSignal): Promise<Result> {
    const worker = this.#worker ?? this.#startWorker();
    const controller = new AbortController();
    const abortJob = (): void => controller.abort();
    const timers = [setTimeout(abortJob, timeoutSeconds * 1000).unref()];
    signal?.addEventListener("abort", () => timers.push(setTimeout(abortJob, graceMilliseconds).unref()));
    try {
      worker.postMessage(job);
      const [result] = await once(worker, "message", { signal: controller.signal });
      return result;
    } catch (error) {
      this.stop();
      throw controller.signal.aborted ? new Error(`it took more than ${timeoutSeconds} s`) : error;
    } finally {
      for (const timer of timers) clearTimeout(timer);
    }
  }

  stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }

  #startWorker(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: maxHeapMebibytes };
    this.#worker = new Worker(this.#script, { workerData: role, resourceLimits });
    // `#runJob` reports errors during a job. A later error must not become an uncaught exception.
    this.#worker.on("error", () => {}).unref();
    return this.#worker;
  }
}
