/**
 * Tracks failures by memory. The bytes that a failed task was to write are invalid until they are overwritten, and a
 * task that reads them fails with the same error. Tasks are recorded as they retire, which is in dependency order.
 */
import type { Memory } from "../adapter.ts";
import { NDRangeError } from "../error.ts";
import type { Allocation } from "../runtime/lifetime.ts";
import type { Task } from "../runtime/task.ts";
import { getAccesses, type MemoryAccess } from "./accesses.ts";
import { type ByteRange, RangeMap } from "./range-map.ts";

interface Cancellation {
  readonly taskId: number;
  readonly error: NDRangeError;
}

/** The invalid bytes of one allocation. */
export class InvalidRanges {
  #failed = new RangeMap<NDRangeError>();
  /** The output of canceled tasks that have not retired. It is still valid for the tasks enqueued before them. */
  #canceled = new RangeMap<Cancellation>();

  get isEmpty(): boolean {
    return this.#failed.isEmpty && this.#canceled.isEmpty;
  }

  clone(): InvalidRanges {
    const copy = new InvalidRanges();
    copy.#failed = this.#failed.clone();
    copy.#canceled = this.#canceled.clone();
    return copy;
  }

  findError(ranges: readonly ByteRange[], taskId: number): NDRangeError | undefined {
    for (const { value } of this.#failed.findOverlaps(ranges)) return value;
    for (const { value } of this.#canceled.findOverlaps(ranges)) if (value.taskId < taskId) return value.error;
    return undefined;
  }

  /** Records a successful write. */
  markWritten({ ranges, findCoverage }: MemoryAccess, taskId: number): void {
    if (!this.findError(ranges, taskId)) return;
    const overwritten = findCoverage?.() ?? ranges;
    this.#failed.update(overwritten, () => undefined);
    if (findCoverage) this.#failed.update(ranges, (previous) => previous && explainPartialWrite(previous));
    this.#canceled.update(overwritten, (previous) => (previous && previous.taskId > taskId ? previous : undefined));
  }

  markFailed(ranges: readonly ByteRange[], error: NDRangeError): void {
    this.#failed.update(ranges, () => error);
  }

  markCanceled(ranges: readonly ByteRange[], cancellation: Cancellation): void {
    const { taskId } = cancellation;
    this.#canceled.update(ranges, (previous) => (previous && previous.taskId > taskId ? previous : cancellation));
  }

  /** Marks as failed the part of `ranges` that no other queue has overwritten since `markCanceled`. */
  retireCanceled(ranges: readonly ByteRange[], { taskId, error }: Cancellation): void {
    this.markFailed([...this.#canceled.findOverlaps(ranges)], error);
    this.#canceled.update(ranges, (previous) => (previous?.taskId === taskId ? undefined : previous));
  }
}

const explanations = new WeakMap<NDRangeError, NDRangeError>();

/** Adds to `cause` why the range is still invalid after a successful launch. */
function explainPartialWrite(cause: NDRangeError): NDRangeError {
  const note =
    "A later launch wrote to that command's output, but is not certain to have stored to every byte of it. " +
    "Overwrite the range with write or fill before the launch.";
  const { code, message, findings } = cause;
  const explanation = explanations.get(cause) ?? new NDRangeError(code, `${message}\n${note}`, { cause, findings });
  explanations.set(cause, explanation).set(explanation, explanation);
  return explanation;
}

/** The error that left an input of `task` invalid, if one did. */
export function findInputError(task: Task): NDRangeError | undefined {
  if (!task.allocations.some(hasInvalidRanges)) return undefined;
  // A replay may overwrite bytes and then read them, so its overwrites are simulated on a copy.
  const isReplay = task.command?.kind === "replay";
  const states = new Map<Memory, InvalidRanges | undefined>(
    task.allocations.map(({ memory, invalidRanges }) => [memory, isReplay ? invalidRanges?.clone() : invalidRanges]),
  );
  for (const access of getTaskAccesses(task)) {
    const { kind, memory, ranges } = access;
    const state = states.get(memory);
    if (kind === "write" && isReplay) state?.markWritten(access, task.id);
    const error = kind === "read" ? state?.findError(ranges, task.id) : undefined;
    if (error) return error;
  }
  return undefined;
}

/** Call it when a waiting `task` is canceled. `recordOutcome` still follows when it retires. */
export function recordCancellation(task: Task, error: NDRangeError): void {
  updateOutputs(task, (state, { ranges }) => state.markCanceled(ranges, { taskId: task.id, error }));
}

/** Updates the validity of the output of `task`, which is about to retire. */
export function recordOutcome(task: Task): void {
  const { id: taskId, error } = task;
  if (error && task.canceledAt > 0) {
    updateOutputs(task, (state, { ranges }) => state.retireCanceled(ranges, { taskId, error }));
  } else if (error) {
    updateOutputs(task, (state, { ranges }) => state.markFailed(ranges, error));
  } else if (task.allocations.some(hasInvalidRanges)) {
    updateOutputs(task, (state, access) => state.markWritten(access, taskId));
  }
}

function updateOutputs(task: Task, update: (state: InvalidRanges, access: MemoryAccess) => void): void {
  const allocations = new Map(task.allocations.map((allocation) => [allocation.memory, allocation]));
  for (const access of getTaskAccesses(task)) {
    const allocation = allocations.get(access.memory);
    if (!allocation || access.kind === "read") continue;
    const state = allocation.invalidRanges ?? new InvalidRanges();
    update(state, access);
    allocation.invalidRanges = state.isEmpty ? undefined : state;
  }
}

function getTaskAccesses(task: Task): readonly MemoryAccess[] {
  task.accesses ??= task.command ? getAccesses(task.command) : [];
  return task.accesses;
}

function hasInvalidRanges({ invalidRanges }: Allocation): boolean {
  return invalidRanges !== undefined;
}
