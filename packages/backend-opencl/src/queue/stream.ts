/**
 * A context's in-order stream of operations. An operation goes straight to the driver if it can. Otherwise it waits in a
 * backlog, with all later ones: for its build, for capacity in the driver's queue, or for an idle device.
 */
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { NDRangeError } from "@ndrange/core";
import type { Handle } from "../driver/api.ts";
import type { Driver } from "../driver/driver.ts";
import { type BatchListener, BatchTracker, type CommandQueues, type Finisher } from "./batches.ts";

export interface Operation {
  /** An upper estimate of its run time in milliseconds, or "blocking" if `enqueue` waits for the device itself. */
  readonly duration: number | "blocking";
  /** Whether it needs the profiling times of its events. */
  readonly isTimed?: boolean;
  /** It starts once this has settled. */
  readonly prerequisite?: Promise<unknown>;
  /** Called if it must wait, to copy any data that the caller may reuse. */
  retainData?(): void;
  /** Calls the driver. If the finisher throws, only this operation fails. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most operations return nothing.
  enqueue(): Finisher | void;
}

export type Completion = Promise<void> | undefined;

interface BacklogEntry {
  readonly operation: Operation;
  readonly ended: PromiseWithResolvers<void>;
}

/** Releasing an object may wait for the device, so it is postponed until the stream is idle or this much is unreleased. */
const maximumGarbage = { count: 1024, size: 256 * 2 ** 20 };
const timeSlice = 8;

export class Stream implements BatchListener {
  readonly driver: Driver;
  /** Enqueues the commands that must end each batch. */
  enqueueEpilogue: (() => void) | undefined;
  private readonly batches: BatchTracker;
  private readonly loss = Promise.withResolvers<NDRangeError>();
  private lossError: NDRangeError | undefined;
  private backlog: BacklogEntry[] | undefined;
  private resumeBacklog: (() => void) | undefined;
  private readonly garbage: (() => void)[] = [];
  private garbageSize = 0;

  constructor(driver: Driver, queues: CommandQueues, isCpu: boolean) {
    this.driver = driver;
    this.batches = new BatchTracker(driver, queues, isCpu, this);
  }

  /** The `cl_command_queue` for the operation that is being enqueued. */
  get queue(): Handle {
    return this.batches.queue;
  }

  get lost(): Promise<NDRangeError> {
    return this.loss.promise;
  }

  get isIdle(): boolean {
    return !this.backlog && this.batches.isIdle;
  }

  /** Returns undefined if `operation` has already ended. */
  submit(operation: Operation): Completion {
    if (!this.backlog && !operation.prerequisite && this.canStart(operation)) return this.start(operation);
    operation.retainData?.();
    const entry = { operation, ended: Promise.withResolvers<void>() };
    if (this.backlog) this.backlog.push(entry);
    else void this.drainBacklog([entry]);
    return entry.ended.promise;
  }

  /** Releases `event`, of the operation that is being enqueued, after its finisher. */
  adoptEvent(event: Handle): void {
    this.batches.adoptEvent(event);
  }

  flush(): void {
    this.batches.submit();
  }

  /** Calls `release` after all operations that were submitted so far. `size` is the bytes that it frees. */
  releaseLater(release: () => void, size = 0): void {
    this.garbage.push(release);
    this.garbageSize += size;
    const isOverLimit = this.garbage.length >= maximumGarbage.count || this.garbageSize >= maximumGarbage.size;
    if (isOverLimit || this.isIdle) this.collectGarbage();
  }

  /** Releases the garbage as soon as the device is idle. */
  collectGarbage(): void {
    const garbage = this.garbage.splice(0);
    this.garbageSize = 0;
    const enqueue = (): void => {
      for (const release of garbage.splice(0)) release();
    };
    if (this.lossError) enqueue();
    // If the device is lost in the meantime, the operation never starts.
    else if (garbage.length > 0) Promise.try(() => this.submit({ duration: "blocking", enqueue })).catch(enqueue);
  }

  onBatchClosing(): boolean {
    try {
      this.enqueueEpilogue?.();
      return true;
    } catch (cause) {
      this.onFailure(new NDRangeError("DEVICE_LOST", (cause as Error).message, { cause }));
      return false;
    }
  }

  onBatchEnded(): void {
    this.resumeBacklog?.();
    if (this.garbage.length > 0 && this.isIdle) this.collectGarbage();
  }

  onFailure(error: NDRangeError): void {
    this.lossError ??= error;
    this.loss.resolve(error);
    this.batches.abandon(error);
    this.resumeBacklog?.();
  }

  private canStart({ duration }: Operation): boolean {
    return (duration === "blocking" ? this.batches.finishIfShort() : this.batches.hasCapacity()) || !!this.lossError;
  }

  private start(operation: Operation): Completion {
    if (!this.lossError) this.batches.selectQueue(operation.isTimed === true);
    if (this.lossError) throw this.lossError;
    let finish: ReturnType<Operation["enqueue"]>;
    try {
      finish = operation.enqueue();
    } catch (error) {
      if (error instanceof NDRangeError && error.code === "DEVICE_LOST") this.onFailure(error);
      else this.batches.checkIdleQueue();
      // Some of its commands may be in the queue, so the stream is not idle.
      if (!this.lossError) this.batches.addCommand(Infinity).catch(() => {});
      throw this.lossError ?? error;
    }
    const { duration } = operation;
    if (duration === "blocking") return undefined;
    if (!finish) return this.batches.addCommand(duration);
    let failure: unknown;
    const ended = this.batches.addCommand(duration, () => {
      try {
        finish();
      } catch (error) {
        failure = error;
      }
    });
    return ended.then(() => {
      if (failure) throw failure;
    });
  }

  /** `backlog` grows while this iterates over it. */
  private async drainBacklog(backlog: (BacklogEntry | undefined)[]): Promise<void> {
    this.backlog = backlog as BacklogEntry[];
    let sliceStart = performance.now();
    for (let index = 0; index < backlog.length; index++) {
      const { operation, ended } = backlog[index] as BacklogEntry;
      backlog[index] = undefined;
      if (operation.prerequisite) await operation.prerequisite.catch(() => {});
      if (performance.now() - sliceStart > timeSlice) {
        await yieldToEventLoop();
        sliceStart = performance.now();
      }
      while (!this.canStart(operation)) await new Promise<void>((resolve) => (this.resumeBacklog = resolve));
      try {
        ended.resolve(this.start(operation));
      } catch (error) {
        ended.reject(error);
      }
    }
    this.backlog = undefined;
    this.onBatchEnded();
  }
}
