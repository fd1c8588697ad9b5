/** Groups a stream's commands into batches, and detects their ends without blocking for long. */
import { at } from "@ndrange/compiler";
import type { NDRangeError } from "@ndrange/core";
import { CL, type Handle, nullPointer } from "../driver/api.ts";
import type { Driver } from "../driver/driver.ts";
import { createDriverError } from "../driver/errors.ts";

/** Runs as soon as its command has ended, before any later command is enqueued. */
export type Finisher = () => void;

/** Both are in order. A driver may record times for every command of a profiling queue, so only timed ones use it. */
export interface CommandQueues {
  readonly standard: Handle;
  readonly profiling: Handle;
}

interface Batch {
  readonly ended: PromiseWithResolvers<void>;
  readonly finishers: Finisher[];
  /** Released after the finishers have run, or when the batch is abandoned. */
  readonly events: Handle[];
  commandCount: number;
  /** An upper estimate of its run time, in milliseconds. */
  duration: number;
  /** The event of the marker after its last command. */
  marker?: Handle;
}

export interface BatchListener {
  /** May enqueue commands of its own on the `cl_command_queue`. Returns false if that failed. */
  onBatchClosing(): boolean;
  onBatchEnded(): void;
  onFailure(error: NDRangeError): void;
}

/** A driver's enqueue call blocks when about a thousand commands are pending. */
const commandsPerBatch = 128;
const maximumBatchCount = 5;
export const maximumPendingCommands: number = commandsPerBatch * (maximumBatchCount + 1);

/** All times are in milliseconds. */
const times = {
  /** A batch that is known to be this short is awaited with `clFinish`, which has the lowest latency. */
  blockingWait: 0.5,
  /** The event loop gets a turn at least this often, even if every wait is short. */
  timeSlice: 8,
  /** One uninterrupted period of polling. */
  pollingSlice: 0.2,
  /** After this long without progress, timers replace busy polling. A CPU driver needs the core. */
  busyPolling: { gpu: 100, cpu: 0.5 },
  maximumPollingInterval: 20,
};

export class BatchTracker {
  /** The one of `queues` that has the latest commands. */
  queue: Handle;
  private readonly driver: Driver;
  private readonly queues: CommandQueues;
  private isProfiling = false;
  private readonly listener: BatchListener;
  private readonly busyPollingTime: number;
  private readonly submitted: Batch[] = [];
  private open: Batch | undefined;
  private isPolling = false;
  /** The time of the first blocking wait since the event loop's last turn. */
  private sliceStartTime: number | undefined;
  private lastProgressTime = 0;

  constructor(driver: Driver, queues: CommandQueues, isCpu: boolean, listener: BatchListener) {
    this.driver = driver;
    this.queues = queues;
    this.queue = queues.standard;
    this.listener = listener;
    this.busyPollingTime = times.busyPolling[isCpu ? "cpu" : "gpu"];
  }

  get isIdle(): boolean {
    return !this.open && this.submitted.length === 0;
  }

  /** Whether another command can be enqueued without blocking. */
  hasCapacity(): boolean {
    if (this.submitted.length >= maximumBatchCount) this.retireOldest();
    return this.submitted.length < maximumBatchCount;
  }

  /**
   * Sets `queue` for the next command, and orders it after all earlier ones. An untimed command returns to the standard
   * queue only if no command is pending, so a sequence of commands has at most one dependency between queues.
   */
  selectQueue(isTimed: boolean): void {
    if (isTimed === this.isProfiling || !(isTimed || this.isIdle)) return;
    const { driver } = this;
    const next = isTimed ? this.queues.profiling : this.queues.standard;
    this.submit();
    const marker = this.submitted.at(-1)?.marker;
    // In OpenCL 1.2, a blocking write may still be pending.
    const status =
      marker === undefined
        ? driver.functions.clFinish(this.queue)
        : driver.functions.clEnqueueBarrierWithWaitList(next, 1, driver.getHandleAddress(marker), nullPointer);
    if (status !== 0) return void this.fail(marker === undefined ? "clFinish" : "clEnqueueBarrierWithWaitList", status);
    this.queue = next;
    this.isProfiling = isTimed;
  }

  /** Takes ownership of an event of the command that is being enqueued. It is valid in that command's finisher. */
  adoptEvent(event: Handle): void {
    (this.open ?? this.openBatch()).events.push(event);
  }

  /** Waits for the pending commands if they are known to be short. Returns whether none is left. */
  finishIfShort(): boolean {
    const { open } = this;
    if (!open || !this.isShort()) return this.isIdle;
    if (!this.listener.onBatchClosing()) return false;
    const status = this.driver.functions.clFinish(this.queue);
    if (status !== 0) return this.fail("clFinish", status);
    this.open = undefined;
    this.endBatch(open);
    return this.isIdle;
  }

  /**
   * Call after a failed enqueue, whose status does not tell a lost device from a lack of resources. A queue that is not
   * idle reports a loss through its batches.
   */
  checkIdleQueue(): void {
    const status = this.isIdle ? this.driver.functions.clFinish(this.queue) : 0;
    if (status !== 0) this.fail("clFinish", status);
  }

  /** Adds the command that was just enqueued to the open batch. Returns the promise of that batch's end. */
  addCommand(duration: number, finisher?: Finisher): Promise<void> {
    const batch = this.open ?? this.openBatch();
    batch.duration += duration;
    if (finisher) batch.finishers.push(finisher);
    if (++batch.commandCount === commandsPerBatch) this.submit();
    return batch.ended.promise;
  }

  /** Closes the open batch, and sends it to the device. */
  submit(): void {
    const { open, queue } = this;
    if (!open || !this.listener.onBatchClosing()) return;
    const { functions, output } = this.driver;
    const markerStatus = functions.clEnqueueMarkerWithWaitList(queue, 0, nullPointer, output.address);
    if (markerStatus !== 0) return void this.fail("clEnqueueMarkerWithWaitList", markerStatus);
    open.marker = at(output.doubleWords, 0);
    open.events.push(open.marker);
    const flushStatus = functions.clFlush(queue);
    if (flushStatus !== 0) return void this.fail("clFlush", flushStatus);
    this.open = undefined;
    this.submitted.push(open);
    if (this.isPolling) return;
    this.isPolling = true;
    this.lastProgressTime = performance.now();
    setImmediate(this.poll);
  }

  /** Rejects every pending batch. */
  abandon(error: NDRangeError): void {
    if (this.open) this.submitted.push(this.open);
    this.open = undefined;
    for (const batch of this.submitted.splice(0)) {
      this.releaseEvents(batch);
      batch.ended.reject(error);
    }
  }

  private openBatch(): Batch {
    const batch: Batch = { ended: Promise.withResolvers(), finishers: [], events: [], commandCount: 0, duration: 0 };
    this.open = batch;
    // A microtask, without the cost of `queueMicrotask`'s async resource.
    void resolved.then(this.closeBatch);
    return batch;
  }

  private readonly closeBatch = (): void => {
    if (!(this.isShort() && this.hasTimeLeft() && this.finishIfShort())) this.submit();
  };

  /** Whether only the open batch is pending, and is known to be short. */
  private isShort(): boolean {
    return this.open !== undefined && this.submitted.length === 0 && this.open.duration <= times.blockingWait;
  }

  /** Whether another wait may block before the event loop gets a turn. */
  private hasTimeLeft(): boolean {
    const now = performance.now();
    if (this.sliceStartTime === undefined) {
      this.sliceStartTime = now;
      setImmediate(() => (this.sliceStartTime = undefined));
    }
    return now - this.sliceStartTime < times.timeSlice;
  }

  private readonly poll = (): void => {
    const start = performance.now();
    const waitedTime = start - this.lastProgressTime;
    const isBusy = waitedTime < this.busyPollingTime;
    let hasProgressed = this.retireOldest();
    while (!hasProgressed && isBusy && this.submitted.length > 0 && performance.now() - start < times.pollingSlice)
      hasProgressed = this.retireOldest();
    if (hasProgressed) this.lastProgressTime = start;
    this.isPolling = this.submitted.length > 0;
    if (!this.isPolling) return;
    if (isBusy || hasProgressed) setImmediate(this.poll);
    else setTimeout(this.poll, Math.min(times.maximumPollingInterval, waitedTime / 100));
  };

  /** Returns whether the oldest submitted batch had ended. */
  private retireOldest(): boolean {
    const [batch] = this.submitted;
    if (batch?.marker === undefined) return false;
    const { functions, output } = this.driver;
    const status =
      functions.clGetEventInfo(batch.marker, CL.EVENT_COMMAND_EXECUTION_STATUS, 4n, output.address, nullPointer) ||
      at(output.words, 0);
    if (status < 0) return this.fail("a queued command", status);
    if (status !== CL.COMPLETE) return false;
    // A status query is not a synchronization point, so the commands' writes may not be visible without this call.
    const waitStatus = functions.clWaitForEvents(1, this.driver.getHandleAddress(batch.marker));
    if (waitStatus !== 0) return this.fail("clWaitForEvents", waitStatus);
    this.submitted.shift();
    this.endBatch(batch);
    return true;
  }

  private endBatch(batch: Batch): void {
    for (const finish of batch.finishers) finish();
    this.releaseEvents(batch);
    batch.ended.resolve();
    this.listener.onBatchEnded();
  }

  private releaseEvents({ events }: Batch): void {
    for (const event of events) this.driver.functions.clReleaseEvent(event);
  }

  private fail(call: string, status: number): false {
    this.listener.onFailure(createDriverError(call, status, "DEVICE_LOST"));
    return false;
  }
}

const resolved = Promise.resolve();
