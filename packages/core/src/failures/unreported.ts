import { onExit, writeWarning } from "#platform";
import type { NDRangeError } from "../error.ts";

const reportedErrors = new WeakSet<NDRangeError>();
const ownersByError = new WeakMap<NDRangeError, UnreportedFailures>();

/** Records that the application has received `error`. */
export function markReported(error: NDRangeError): void {
  reportedErrors.add(error);
  ownersByError.get(error)?.delete(error);
}

/**
 * The failures of a context that the application has not received. They are printed when it closes or the process
 * exits.
 */
export class UnreportedFailures {
  readonly #errors = new Set<NDRangeError>();
  #cancelExitHandler: (() => void) | undefined;

  add(error: NDRangeError): void {
    // The application knows of the failures that it caused itself.
    if (error.code === "ABORTED" || error.code === "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST") return;
    if (reportedErrors.has(error)) return;
    ownersByError.set(error, this);
    this.#errors.add(error);
    this.#cancelExitHandler ??= onExit(() => this.printWarning());
  }

  delete(error: NDRangeError): void {
    this.#errors.delete(error);
    if (this.#errors.size > 0) return;
    this.#cancelExitHandler?.();
    this.#cancelExitHandler = undefined;
  }

  printWarning(): void {
    const [first] = this.#errors;
    if (!first) return;
    const subject = this.#errors.size === 1 ? "a command failed" : `${this.#errors.size} commands failed`;
    writeWarning(
      `ndrange: ${subject}, and no wait, read or finish received the error. ${first.code}: ${first.message}`,
    );
    for (const error of this.#errors) markReported(error);
  }
}
