/**
 * Submits commands to the adapter in an order that respects queues and wait lists. A task starts when no dependency
 * blocks it, and retires when its dependencies and its own execution have ended, so failures reach the same events
 * whether or not the adapter is ordered. A failure propagates through wait lists and through memory; queue order
 * propagates it only to markers and barriers. Propagation uses worklists, never recursion.
 */
import type { Command } from "../adapter.ts";
import type { CommandEvent } from "../api/event.ts";
import { type NDRangeError, toNDRangeError } from "../error.ts";
import { findInputError, recordCancellation, recordOutcome } from "../failures/invalid-memory.ts";
import { Printer } from "../printf/printer.ts";
import { AbandonedLaunchMonitor } from "./abandoned-launches.ts";
import { addAbortHandler, createAbortError } from "./abort.ts";
import type { Connection } from "./lifetime.ts";
import { type Replay, runReplay } from "./replay.ts";
import { Task } from "./task.ts";
import { Timeline } from "./timeline.ts";

/** The tasks that share one promise of the adapter. */
interface Batch {
  readonly running: Promise<void>;
  readonly tasks: Task[];
}

export class Scheduler {
  readonly printer: Printer;
  readonly abandonedLaunches: AbandonedLaunchMonitor = new AbandonedLaunchMonitor();
  readonly #connection: Connection;
  /** Tasks that can start, or, when `pendingCount` is 0, retire. */
  #ready: Task[] = [];
  #batch: Batch | undefined;
  readonly #running = new Set<Batch>();
  /** The tasks of the user events that are not yet set. */
  readonly #userEvents = new Set<Task>();
  #deviceLostError: NDRangeError | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.printer = new Printer(connection);
    void connection.backend.lost?.then((error) => this.#handleDeviceLoss(error));
  }

  submit(task: Task, waitFor: readonly CommandEvent[] | undefined, signal?: AbortSignal): void {
    task.timeline.orderTask(task, waitFor !== undefined && waitFor.length > 0, addQueueDependency);
    if (waitFor) for (const event of waitFor) addDependency(task, event.task, true, true);
    if (signal?.aborted) task.error ??= createAbortError(signal);

    if (task.blockerCount === 0) this.#start(task);
    if (task.pendingCount === 0) {
      this.#recordResult(task);
      return;
    }
    task.timeline.addPending(task);
    this.abandonedLaunches.addPending(task);
    this.#connection.retain();
    for (const allocation of task.allocations) allocation.retain();
    if (task.stage === "waiting") this.#prepareToWait(task, waitFor, signal);
  }

  /** Blocks `task`, which is not yet submitted, until `ready` gives its command. */
  waitForCode(task: Task, ready: Promise<Command>): void {
    task.blockerCount++;
    task.pendingCount++;
    const replaceCommand = (command: Command): void => {
      if (!task.ended) task.command = command;
    };
    const recordError = (thrown: unknown): void => {
      task.error ??= toNDRangeError(thrown, "launch");
    };
    void ready.then(replaceCommand, recordError).then(() => {
      task.pendingCount--;
      if (--task.blockerCount === 0) this.#ready.push(task);
      this.#drain();
    });
  }

  flush(): void {
    this.#connection.backend.flush?.();
  }

  /** Creates a task that belongs to no queue, and waits until `setUserEvent` is called. */
  createUserEventTask(): Task {
    const task = new Task(new Timeline(true), "command", undefined, []);
    this.#userEvents.add(task);
    if (this.#deviceLostError) this.setUserEvent(task, this.#deviceLostError);
    return task;
  }

  /** Only the first call for `task` has an effect. */
  setUserEvent(task: Task, error: NDRangeError | undefined): void {
    if (!this.#userEvents.delete(task)) return;
    // Retiring releases a reference. It is acquired only now, so that an unset user event does not keep the connection
    // open.
    this.#connection.retain();
    if (error) this.#cancel(task, error);
    else this.#ready.push(task);
    this.#drain();
  }

  failUserEvents(error: NDRangeError): void {
    for (const task of this.#userEvents) this.setUserEvent(task, error);
  }

  /** Prepares `task`, which can't start yet, to wait: copies a write's data and listens to `signal`. */
  #prepareToWait(task: Task, waitFor: readonly CommandEvent[] | undefined, signal: AbortSignal | undefined): void {
    const cancel = (error: NDRangeError): void => {
      this.#cancel(task, error);
      this.#drain();
    };
    if (task.error && (signal?.aborted || waitFor?.some((event) => event.task.canceledAt > 0))) {
      cancel(task.error);
      return;
    }
    if (task.command?.kind === "write") task.command = { ...task.command, data: task.command.data.slice() };
    if (signal) task.stopListening = addAbortHandler(signal, cancel);
  }

  /** Fails the waiting task `first` now, and transitively every dependent that shares its failure. */
  #cancel(first: Task, error: NDRangeError): void {
    const worklist = [first];
    for (const task of worklist) {
      if (task.status !== "queued") continue;
      recordCancellation(task, error);
      task.cancel(error);
      if (task.blockerCount === 0) this.#ready.push(task);
      for (const dependent of task.dependents ?? []) if (dependent.sharesFailure) worklist.push(dependent.task);
    }
  }

  #handleDeviceLoss(error: NDRangeError): void {
    this.#deviceLostError = error;
    this.failUserEvents(error);
    for (const batch of this.#running) this.#settle(batch, error);
  }

  #start(task: Task): void {
    const { stopwatch } = task;
    task.error ??= task.timeline.getInheritedError(task) ?? this.#deviceLostError;
    const inputError = task.error ? undefined : findInputError(task);
    const hasPendingDependencies = task.pendingCount > 1;
    task.isDeferred = inputError !== undefined && hasPendingDependencies;
    if (task.isDeferred) return;
    task.stage = "started";
    if (task.status === "queued") task.status = "running";
    task.stopListening?.();
    task.error ??= inputError;
    if (task.error) {
      task.pendingCount--;
      return;
    }
    task.isSpeculative = hasPendingDependencies;
    let { command } = task;
    if (stopwatch) {
      stopwatch.submit();
      if (command?.kind === "launch") command = { ...command, timer: stopwatch };
    }
    const { backend } = this.#connection;
    if (backend.checksKernels && (command?.kind === "launch" || command?.kind === "replay")) {
      task.findings = [];
      command = { ...command, findings: task.findings };
    }
    try {
      if (command?.kind === "launch" && command.printing) {
        // The printer serializes launches, so dependents stay blocked until this one has ended.
        this.#watch(task, this.printer.run(command, command.printing));
        return;
      }
      const running =
        command?.kind === "replay" ? runReplay(command, backend, this.printer) : command && backend.execute(command);
      if (running) this.#watch(task, running);
      else task.pendingCount--;
      // A profiled command blocks its dependents, since commands in one submission can't be timed separately.
      if (backend.ordered && !stopwatch && !(command?.kind === "replay" && command.prints))
        this.#unblockDependents(task);
    } catch (thrown) {
      // Reported asynchronously, so that it fails the same dependents as an asynchronous failure would.
      this.#watch(task, Promise.reject(thrown));
    }
  }

  #watch(task: Task, running: Promise<void>): void {
    if (this.#batch?.running === running) {
      this.#batch.tasks.push(task);
      return;
    }
    const batch: Batch = { running, tasks: [task] };
    this.#batch = batch;
    this.#running.add(batch);
    running.then(
      () => this.#settle(batch, undefined),
      (thrown: unknown) => this.#settle(batch, toNDRangeError(thrown, getCallName(task.command))),
    );
  }

  #settle(batch: Batch, error: NDRangeError | undefined): void {
    if (!this.#running.delete(batch)) return;
    if (this.#batch === batch) this.#batch = undefined;
    for (const task of batch.tasks) {
      task.error ??= error;
      if (--task.pendingCount === 0) this.#ready.push(task);
    }
    this.#drain();
  }

  #drain(): void {
    // The list grows during the iteration.
    for (const task of this.#ready) {
      if (task.stage === "waiting") this.#start(task);
      if (task.pendingCount === 0 && task.stage !== "retired") this.#retire(task);
    }
    this.#ready = [];
  }

  #retire(task: Task): void {
    // The task's own fault may be caused by the invalid input, so the input's error takes precedence.
    if (task.isSpeculative) task.error = findInputError(task) ?? task.error;
    this.#recordResult(task);
    task.timeline.removePending(task);
    this.abandonedLaunches.removePending(task);
    this.#unblockDependents(task);
    for (const { task: dependent, sharesFailure, isInWaitList } of task.dependents ?? []) {
      if (isInWaitList && dependent.canceledAt > 0) continue;
      if (isInWaitList) dependent.waitListPendingCount--;
      if (sharesFailure) dependent.error ??= task.error;
      if (--dependent.pendingCount === (dependent.isDeferred ? 1 : 0)) this.#ready.push(dependent);
    }
    task.dependents = undefined;
    for (const allocation of task.allocations) allocation.release();
    this.#connection.release();
  }

  #recordResult(task: Task): void {
    recordOutcome(task);
    task.retire();
    if (task.error) this.#connection.unreported.add(task.error);
  }

  #unblockDependents(task: Task): void {
    if (task.hasUnblockedDependents) return;
    task.hasUnblockedDependents = true;
    if (!task.dependents) return;
    for (const { task: dependent, isInWaitList } of task.dependents) {
      if (isInWaitList && dependent.canceledAt > 0) continue;
      if (isInWaitList) dependent.waitListBlockerCount--;
      if (--dependent.blockerCount === 0) this.#ready.push(dependent);
    }
  }
}

/** A failure that happened before `task` was enqueued does not propagate to it through queue order. */
function addQueueDependency(task: Task, predecessor: Task, sharesFailure: boolean): void {
  addDependency(task, predecessor, sharesFailure && !predecessor.ended, false);
}

function addDependency(task: Task, predecessor: Task, sharesFailure: boolean, isInWaitList: boolean): void {
  if (sharesFailure) task.error ??= predecessor.error;
  if (isInWaitList && predecessor.ended) return;
  const dependent = { task, sharesFailure, isInWaitList };
  if (predecessor.dependents) predecessor.dependents.push(dependent);
  else predecessor.dependents = [dependent];
  const blocks = predecessor.hasUnblockedDependents ? 0 : 1;
  task.pendingCount++;
  task.blockerCount += blocks;
  if (!isInWaitList) return;
  task.waitListPendingCount++;
  task.waitListBlockerCount += blocks;
}

function getCallName(command: Command | Replay | undefined): string {
  return command?.kind ?? "command";
}
