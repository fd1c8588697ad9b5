/** Keeps an endless launch from outliving its released context, unless the application still waits for data. */
import type { Connection } from "./lifetime.ts";
import type { Task } from "./task.ts";

/** In milliseconds. A launch that ends this soon after the release is never aborted. */
const gracePeriod = 1000;

export class AbandonedLaunchMonitor {
  /** The pending reads, maps and launches that print. After the release, no other command has a readable result. */
  readonly #outputTasks = new Set<Task>();

  addPending(task: Task): void {
    if (deliversOutput(task)) this.#outputTasks.add(task);
  }

  removePending(task: Task): void {
    if (this.#outputTasks.size > 0) this.#outputTasks.delete(task);
  }

  /** Call when the context has been released. */
  start(connection: Connection): void {
    if (connection.isClosed || !connection.backend.abortUnboundedLaunches) return;
    const timer = setInterval(() => {
      // A cancelled task has ended, but stays pending behind its predecessors.
      if ([...this.#outputTasks].some(({ ended }) => !ended)) return;
      clearInterval(timer);
      connection.backend.abortUnboundedLaunches?.();
    }, gracePeriod);
    connection.onClose = () => clearInterval(timer);
  }
}

function deliversOutput({ command, accesses }: Task): boolean {
  if (command?.kind === "launch") return command.printing !== undefined;
  if (command?.kind === "replay") return command.prints;
  return command?.kind === "read" || (accesses?.some(({ kind }) => kind === "read") ?? false);
}
