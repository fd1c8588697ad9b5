/** Resolves early when `signal` aborts. A delay of 0 still yields to the event loop, so that Ctrl-C is handled. */
export function sleep(milliseconds = 0, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", () => resolve(clearTimeout(timer)));
  });
}
