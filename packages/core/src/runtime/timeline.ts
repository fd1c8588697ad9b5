import { NDRangeError } from "../error.ts";
import { markReported } from "../failures/unreported.ts";
import type { Task } from "./task.ts";

/** One queue's order, and its failures. */
export class Timeline {
  readonly profiling: boolean;
  readonly #inOrder: boolean;
  #sequence = 0;
  /** The newest pending task that blocks all later ones. In an out-of-order queue, it is a barrier. */
  #last: Task | undefined;
  /** Out of order: the pending tasks that no `finish`, marker or barrier depends on yet. */
  readonly #uncovered = new Set<Task>();
  /** In order: the newest failure, which every task up to `through` that `coversQueue` shares. */
  #markerFailure: { readonly error: NDRangeError; readonly through: number } | undefined;
  readonly #undelivered = new Set<NDRangeError>();
  /** For each error, the newest sequence number at its delivery. A task up to that number does not report it again. */
  readonly #deliveredThrough = new WeakMap<NDRangeError, number>();

  constructor(inOrder: boolean, profiling = false) {
    this.profiling = profiling;
    this.#inOrder = inOrder;
  }

  allocateSequenceNumber(): number {
    return ++this.#sequence;
  }

  /** Calls `addDependency` with each pending task that must precede `task` in this queue. */
  orderTask(
    task: Task,
    hasWaitList: boolean,
    addDependency: (task: Task, predecessor: Task, sharesFailure: boolean) => void,
  ): void {
    const { role } = task;
    task.coversQueue = !hasWaitList && (role === "marker" || role === "barrier");
    const sharesFailure = !this.#inOrder && task.coversQueue;
    if (this.#last) addDependency(task, this.#last, sharesFailure);
    if (this.#inOrder || hasWaitList || role === "command") return;
    for (const predecessor of this.#uncovered)
      if (predecessor !== this.#last) addDependency(task, predecessor, sharesFailure);
    this.#uncovered.clear();
  }

  addPending(task: Task): void {
    if (this.#inOrder || task.role === "barrier") this.#last = task;
    if (!this.#inOrder) this.#uncovered.add(task);
  }

  removePending(task: Task): void {
    if (this.#last === task) this.#last = undefined;
    if (!this.#inOrder) this.#uncovered.delete(task);
  }

  /** Returns the sequence number of the newest task. */
  recordCancellation(task: Task, error: NDRangeError): number {
    this.#recordFailure(task, error);
    return this.#sequence;
  }

  /** Called when a cancelled task retires. The markers that followed it when it was cancelled share its failure. */
  failPendingMarkers({ error, canceledAt }: Task): void {
    if (!this.#inOrder || !error || canceledAt <= (this.#markerFailure?.through ?? 0)) return;
    this.#markerFailure = { error, through: canceledAt };
  }

  /** For a marker or a barrier: the error of an earlier command that failed while `task` was pending. */
  getInheritedError(task: Task): NDRangeError | undefined {
    const failure = this.#markerFailure;
    return failure && task.sequence <= failure.through && task.coversQueue ? failure.error : undefined;
  }

  /** Records the end of `task`, and returns its final error. */
  resolveOutcome(task: Task): NDRangeError | undefined {
    const inherited = this.getInheritedError(task);
    const error = inherited ?? task.error;
    if (error) {
      if (this.#inOrder && !inherited) this.#markerFailure = { error, through: this.#sequence };
      this.#recordFailure(task, error);
    }
    return this.#undelivered.size > 0 && task.role === "finish" ? this.#drainUndelivered() : error;
  }

  markDelivered(error: NDRangeError): void {
    this.#undelivered.delete(error);
    this.#deliveredThrough.set(error, this.#sequence);
    markReported(error);
    if (error.cause instanceof NDRangeError) this.markDelivered(error.cause);
  }

  #recordFailure(task: Task, error: NDRangeError): void {
    if (task.sequence > (this.#deliveredThrough.get(error) ?? 0)) this.#undelivered.add(error);
  }

  #drainUndelivered(): NDRangeError | undefined {
    const errors = [...this.#undelivered];
    for (const error of errors) this.markDelivered(error);
    const [first] = errors;
    if (!first || errors.length === 1) return first;
    const message = `${first.message}\n(${errors.length} commands failed; the cause lists their errors.)`;
    return new NDRangeError(first.code, message, { cause: new AggregateError(errors) });
  }
}
