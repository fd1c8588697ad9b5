import type { Command } from "../adapter.ts";
import type { EventStatus } from "../api/event.ts";
import type { NDRangeError } from "../error.ts";
import type { MemoryAccess } from "../failures/accesses.ts";
import type { Finding } from "../finding.ts";
import type { Allocation } from "./lifetime.ts";
import type { Replay } from "./replay.ts";
import { Stopwatch } from "./stopwatch.ts";
import type { Timeline } from "./timeline.ts";

/**
 * A `finish` reports its queue's undelivered failures, and inherits none from earlier commands. A `marker` or a
 * `barrier` with no wait list depends on all earlier commands, and a `barrier` blocks later ones.
 */
export type TaskRole = "command" | "finish" | "marker" | "barrier";

export interface Dependent {
  readonly task: Task;
  readonly sharesFailure: boolean;
  /** `task` has the dependency in its `waitFor`. Cancellation removes such edges, and keeps those of queue order. */
  readonly isInWaitList: boolean;
}

interface Waiter {
  resolve(): void;
  reject(error: NDRangeError): void;
}

const alreadyComplete = Promise.resolve();
let nextTaskId = 0;

/** The scheduler's state for one command. */
export class Task {
  /** Increases with the time of the call, across all queues. */
  readonly id: number = nextTaskId++;
  readonly timeline: Timeline;
  readonly role: TaskRole;
  /** Its position in its queue. */
  readonly sequence: number;
  readonly stopwatch: Stopwatch | undefined;
  /** Undefined for a task that only waits, and once it has ended. */
  command: Command | Replay | undefined;
  allocations: readonly Allocation[];
  /** Set for a map, an unmap or a discard, which may have no `command`. Otherwise computed from `command` on demand. */
  accesses: readonly MemoryAccess[] | undefined = undefined;
  /** The status of its event. A cancelled task is "failed", but stays in its queue until its predecessors retire. */
  status: EventStatus = "queued";
  stage: "waiting" | "started" | "retired" = "waiting";
  /** May be known before it ends. */
  error: NDRangeError | undefined = undefined;
  findings: Finding[] | undefined = undefined;
  /** The sequence number of its queue's newest task when it was cancelled; 0 if it was not. */
  canceledAt = 0;
  /** The number of dependencies that block its start. */
  blockerCount = 0;
  /** The number of its dependencies that have not retired, plus 1 until its own execution ends. */
  pendingCount = 1;
  /** The parts of `blockerCount` and `pendingCount` that come from its wait list. */
  waitListBlockerCount = 0;
  waitListPendingCount = 0;
  /** Its dependents may start. With an ordered adapter, this is set before it has ended. */
  hasUnblockedDependents = false;
  /** It was submitted to an ordered adapter before its dependencies retired, so its inputs may still become invalid. */
  isSpeculative = false;
  /** An input is invalid, but a pending dependency may overwrite it. It starts once they have all retired. */
  isDeferred = false;
  /** It is a marker or a barrier with no wait list, and so fails if a command that is pending ahead of it does. */
  coversQueue = false;
  dependents: Dependent[] | undefined = undefined;
  /** Present while it waits with a signal. */
  stopListening: (() => void) | undefined = undefined;
  #waiters: Waiter[] | undefined = undefined;
  #observers: (() => void)[] | undefined = undefined;

  constructor(
    timeline: Timeline,
    role: TaskRole,
    command: Command | Replay | undefined,
    allocations: readonly Allocation[],
  ) {
    this.timeline = timeline;
    this.role = role;
    this.sequence = timeline.allocateSequenceNumber();
    this.stopwatch = timeline.profiling ? new Stopwatch() : undefined;
    this.command = command;
    this.allocations = allocations;
  }

  get ended(): boolean {
    return this.status === "complete" || this.status === "failed";
  }

  /**
   * Promises are created on demand, which is cheaper, and avoids an unhandled rejection for an error that is never
   * awaited.
   */
  wait(): Promise<void> {
    if (this.status === "complete") return alreadyComplete;
    return new Promise((resolve, reject) => {
      this.#waiters ??= [];
      this.#waiters.push({ resolve, reject });
      if (this.ended) this.#notifyWaiters();
    });
  }

  /**
   * If the task has not ended, `observer` runs in a microtask: it may make calls, and the scheduler is not reentrant.
   */
  onEnd(observer: () => void): void {
    if (this.ended) {
      observer();
      return;
    }
    this.#observers ??= [];
    this.#observers.push(observer);
  }

  /** Fails the task before it starts. */
  cancel(error: NDRangeError): void {
    this.stopListening?.();
    this.blockerCount -= this.waitListBlockerCount;
    this.pendingCount -= this.waitListPendingCount;
    this.canceledAt = this.timeline.recordCancellation(this, error);
    this.#end(error);
  }

  retire(): void {
    this.stage = "retired";
    this.stopwatch?.stop();
    this.accesses = undefined;
    if (this.canceledAt > 0) this.timeline.failPendingMarkers(this);
    else this.#end(this.timeline.resolveOutcome(this));
  }

  #end(error: NDRangeError | undefined): void {
    this.error = error;
    this.status = error ? "failed" : "complete";
    this.command = undefined;
    if (this.#observers) for (const observer of this.#observers.splice(0)) queueMicrotask(observer);
    this.#notifyWaiters();
  }

  #notifyWaiters(): void {
    const waiters = this.#waiters;
    if (!waiters) return;
    this.#waiters = undefined;
    const { error } = this;
    if (error) this.timeline.markDelivered(error);
    for (const { resolve, reject } of waiters) {
      if (error) reject(error);
      else resolve();
    }
  }
}
