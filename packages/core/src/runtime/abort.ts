import { NDRangeError } from "../error.ts";

type AbortHandler = (error: NDRangeError) => void;

const handlersBySignal = new WeakMap<AbortSignal, Set<AbortHandler>>();

export function createAbortError(signal: AbortSignal): NDRangeError {
  return new NDRangeError("ABORTED", "The command's signal was aborted before it started", { cause: signal.reason });
}

/**
 * Calls `handler` if `signal` aborts before the returned function is called. Commands that share a signal share one
 * listener and one error.
 */
export function addAbortHandler(signal: AbortSignal, handler: AbortHandler): () => void {
  const handlers = handlersBySignal.getOrInsertComputed(signal, addAbortListener);
  handlers.add(handler);
  return () => handlers.delete(handler);
}

function addAbortListener(signal: AbortSignal): Set<AbortHandler> {
  const handlers = new Set<AbortHandler>();
  const abort = (): void => {
    const error = createAbortError(signal);
    for (const handler of handlers) handler(error);
  };
  signal.addEventListener("abort", abort, { once: true });
  return handlers;
}

/** Calls `run` after `predecessor` resolves. If `signal` aborts first, rejects immediately and never calls `run`. */
export function runAfter(
  predecessor: Promise<unknown>,
  signal: AbortSignal | undefined,
  run: () => Promise<void>,
): Promise<void> {
  if (!signal) return predecessor.then(run);
  return new Promise((resolve, reject) => {
    const stopListening = addAbortHandler(signal, reject);
    void predecessor.then(() => {
      stopListening();
      if (signal.aborted) reject(createAbortError(signal));
      else resolve(run());
    });
  });
}
