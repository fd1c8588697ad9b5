import type { InstructionSet } from "../adapter.ts";
import { NDRangeError } from "../error.ts";
import { markReported } from "../failures/unreported.ts";
import type { Finding } from "../finding.ts";
import type { Task } from "../runtime/task.ts";
import type { Context } from "./context.ts";
import { Resource } from "./resource.ts";

export type EventStatus = "queued" | "running" | "complete" | "failed";

/** Times are in milliseconds, on the timeline of `performance.now()`. */
export interface EventProfile {
  /** When the call was made. */
  readonly queued: number;
  /** When the command was submitted to the device. Device code is generated between this and `started`. */
  readonly submitted: number;
  readonly started: number;
  readonly ended: number;
  /** From `started` to `ended`. */
  readonly duration: number;
  /** What measured `duration`: the GPU's timestamps, or the host's clock. */
  readonly clock: "device" | "host";
  /** For a launch on `cpu`: the code that ran it. A native set if native code took over during the launch. */
  readonly instructionSet?: InstructionSet;
}

/** The progress of one command. */
export class CommandEvent extends Resource {
  readonly kind = "event";
  readonly context: Context;
  /** @internal */
  readonly task: Task;

  constructor(context: Context, task: Task) {
    super();
    this.context = context;
    this.task = task;
  }

  get status(): EventStatus {
    return this.task.status;
  }

  /**
   * Why the command failed. Unlike `wait`, reading this does not stop the queue's next `finish` from rejecting with it.
   */
  get error(): NDRangeError | undefined {
    const error = this.status === "failed" ? this.task.error : undefined;
    if (error) markReported(error);
    return error;
  }

  /** The findings of a checking device for a launch or a replay that has ended, including those that are not bugs. */
  get findings(): readonly Finding[] {
    return this.task.findings ?? [];
  }

  /** Present once a command of a queue with `profiling` is complete. */
  get profile(): EventProfile | undefined {
    return this.status === "complete" ? this.task.stopwatch?.profile : undefined;
  }

  /**
   * Calls `observer` when the command ends, or immediately if it has ended. Unlike `wait`, it does not deliver the
   * error.
   */
  onEnd(observer: () => void): void {
    if (typeof observer !== "function") throw new NDRangeError("INVALID_VALUE", "onEnd: observer must be a function");
    this.task.onEnd(observer);
  }

  /** Resolves when the command has ended; rejects when it, or one that it depends on, has failed. */
  wait(): Promise<void> {
    return this.task.wait();
  }
}

/** An event that the host sets, once. Releasing it, or its context, while it is unset fails it. */
export class UserEvent extends CommandEvent {
  /** @internal */
  isSet = false;

  /** Allows the commands that wait for this event to start. */
  complete(): void {
    this.context.calls.completeUserEvent(this);
  }

  /** The commands that wait for it fail, and never run. Their error has `reason` as its cause. */
  fail(reason?: unknown): void {
    this.context.calls.failUserEvent(this, reason);
  }
}
