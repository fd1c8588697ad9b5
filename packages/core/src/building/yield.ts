/**
 * For Node. Separates two long steps of a large build, so that their sum is not one event-loop delay. After an I/O
 * callback, one `setImmediate` would run ahead of the timers.
 */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}
