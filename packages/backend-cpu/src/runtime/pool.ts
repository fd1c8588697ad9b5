import { NDRangeError } from "@ndrange/core";
import { platform } from "#platform";
import { control, controlAddress, maximumQueueCount, stops } from "../memory-map.ts";
import type { NativeLinkage } from "../native/runtime/interface.ts";
import type { Thread } from "../platform.ts";
import { claimChunk } from "./claim-chunk.ts";
import type { Heap } from "./heap.ts";
import { type Caller, type Executor, getTrapOutcome, type Job } from "./job.ts";
import { createWakeAffinity } from "./wake-affinity.ts";
import { runWorker, type WorkerSetup } from "./worker.ts";

/** Many chunks balance the load, and let a thread move to optimised code, which V8 does only between calls. */
const maximumChunksPerQueue = 48;
/** Enough for the other threads to take over from one that wakes late. */
const minimumChunksPerQueue = 4;
/** In instructions. The call for a chunk takes about 2 µs, which is a large share of a shorter one. */
const minimumChunkWork = 2 ** 19;
/** After this time, the calling thread leaves the rest of a job to the workers. */
const maximumSharedMilliseconds = 3;
/** A worker whose last chunk takes longer may be waiting for this thread's processor. */
const maximumSpinMilliseconds = 0.3;

export function countChunksPerQueue({ tiles, work }: Pick<Job, "tiles" | "work">, queueCount: number): number {
  const preferredCount = Math.max(minimumChunksPerQueue, Math.floor(work / queueCount / minimumChunkWork));
  return Math.min(preferredCount, maximumChunksPerQueue, Math.ceil(tiles / queueCount));
}

const workerSource = `(setup) => (${runWorker})(setup, ${createWakeAffinity}, ${claimChunk})`;

/**
 * Persistent workers, each with a queue of adjacent chunks. So a repeated launch finds its data in the same core's
 * cache, and threads contend only once they steal from each other's queues.
 */
export class WorkerPool implements Executor {
  readonly threads: number;
  private readonly queueCount: number;
  private readonly heap: Heap;
  private words: Int32Array;
  private readonly linkage: NativeLinkage | undefined;
  private workers: Thread[] = [];
  /** The tickets of each queue, in all jobs so far. */
  private issued = 0;
  private isRunningJob = false;
  /** Set when a worker has died: resolves to the cause once the others have stopped too. */
  private crash: Promise<unknown> | undefined;

  constructor(heap: Heap, threads: number, linkage: NativeLinkage | undefined) {
    this.linkage = linkage;
    this.heap = heap;
    this.threads = threads;
    this.queueCount = Math.min(threads, maximumQueueCount);
    this.words = new Int32Array(heap.memory.buffer, controlAddress, control.length);
  }

  get isWarm(): boolean {
    return Atomics.load(this.words, control.ready) > 0;
  }

  warmUp(): void {
    if (this.workers.length > 0 || this.crash) return;
    const workers = Array.from({ length: this.threads }, (_, index) => {
      const setup: WorkerSetup = {
        memory: this.heap.memory,
        index,
        queueCount: this.queueCount,
        controlAddress,
        control,
        stops,
        linkage: this.linkage,
      };
      return platform.startThread(workerSource, setup, (cause) => {
        if (this.workers !== workers) return;
        // Termination does not interrupt native code.
        if (this.isRunningJob) Atomics.store(this.words, control.stop, stops.aborted);
        this.crash = this.stopWorkers().then(() => cause);
        Atomics.notify(this.words, control.finished);
      });
    });
    this.workers = workers;
  }

  async run(job: Job, caller?: Caller): Promise<number> {
    const { program, argumentBuffer, scratch, scratchSize, tiles } = job;
    const { words } = this;
    if (this.crash) await this.recover();
    this.warmUp();
    const chunksPerQueue = countChunksPerQueue(job, this.queueCount);
    const { id, codeAddress, codeSize, constants } = program;
    words.set(
      [id, codeAddress, codeSize, argumentBuffer, constants, scratch, scratchSize, tiles, chunksPerQueue],
      control.programId,
    );
    words[control.isShared] = caller ? 1 : 0;
    this.isRunningJob = true;
    this.issued = (this.issued + chunksPerQueue) | 0;
    const ticketCount = Math.imul(this.issued, this.queueCount);
    const callerQueue = caller ? this.findQueue(caller.processor) : -1;
    // A worker that wakes may preempt this thread, so those that still spin get their tickets first.
    for (let queue = 0; queue < this.queueCount; queue++) if (queue !== callerQueue) this.issueTickets(queue);
    for (let queue = 0; queue < Math.min(this.queueCount, tiles); queue++)
      if (queue !== callerQueue) this.wakeWorker(queue);
    if (caller) {
      // The workers wake while the code that enqueued the launch continues.
      await undefined;
      if (this.runOnCaller(job, caller, callerQueue, ticketCount)) {
        this.isRunningJob = false;
        return Atomics.load(words, control.stop);
      }
    }

    const [anchor] = this.workers;
    anchor?.keepAlive(true);
    for (let finished = Atomics.load(words, control.finished); finished !== ticketCount && !this.crash;) {
      await Atomics.waitAsync(words, control.finished, finished).value;
      finished = Atomics.load(words, control.finished);
    }
    this.isRunningJob = false;
    if (this.crash) {
      const cause = await this.recover();
      if (cause instanceof NDRangeError) throw cause;
      throw new NDRangeError("OUT_OF_RESOURCES", "a worker thread died during the launch", { cause });
    }
    anchor?.keepAlive(false);
    return Atomics.load(words, control.stop);
  }

  close(): void {
    // Chromium lets a blocked worker live for two seconds after it is terminated, and the memory with it.
    Atomics.store(this.words, control.closed, 1);
    for (let queue = 0; queue < this.queueCount; queue++) this.wakeWorker(queue);
    void this.stopWorkers();
    this.words = new Int32Array(control.length);
  }

  /** The queue of the worker that would wake on `processor`, or else the first. */
  private findQueue(processor: number): number {
    for (let queue = 1; queue < this.queueCount; queue++)
      if (this.words[control.pinnedProcessor + queue * control.queueStride] === processor + 1) return queue;
    return 0;
  }

  private issueTickets(queue: number): void {
    Atomics.store(this.words, control.issued + queue * control.queueStride, this.issued);
  }

  private wakeWorker(queue: number): void {
    Atomics.notify(this.words, control.issued + queue * control.queueStride);
  }

  /**
   * Runs chunks instead of the worker of `queue`, in its scratch memory, so that neither it nor this thread must be
   * woken. Returns whether the job has ended. If not, that worker has taken over.
   */
  private runOnCaller(job: Job, { native, recordBlocking }: Caller, queue: number, ticketCount: number): boolean {
    const { words } = this;
    const scratch = job.scratch + queue * job.scratchSize;
    const start = performance.now();
    const hasEnded = (): boolean => Atomics.load(words, control.finished) === ticketCount;
    Atomics.store(words, control.ranNativeCode, 1);
    let finishedCount = 0;
    do {
      const chunk = claimChunk(words, control, this.queueCount, queue, this.issued);
      if (!chunk) break;
      finishedCount++;
      const { firstTile, endTile } = chunk;
      if (firstTile === endTile || Atomics.load(words, control.stop) !== 0) continue;
      if (native.run(job.argumentBuffer, job.program.constants, scratch, firstTile, endTile) !== 0)
        Atomics.compareExchange(words, control.stop, 0, getTrapOutcome(this.heap, scratch));
    } while (performance.now() - start < maximumSharedMilliseconds);
    Atomics.add(words, control.finished, finishedCount);
    const spinDeadline = Math.min(start + maximumSharedMilliseconds, performance.now() + maximumSpinMilliseconds);
    while (!hasEnded() && performance.now() < spinDeadline);
    recordBlocking(performance.now() - start);
    if (hasEnded()) return true;
    words[control.isShared] = 0;
    this.issueTickets(queue);
    this.wakeWorker(queue);
    return false;
  }

  private async recover(): Promise<unknown> {
    const cause = await this.crash;
    this.crash = undefined;
    this.issued = 0;
    this.words.fill(0, control.finished);
    return cause;
  }

  private stopWorkers(): Promise<unknown> {
    const { workers } = this;
    this.workers = [];
    return Promise.all(workers.map((worker) => worker.stop()));
  }
}
