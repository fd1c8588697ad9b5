import { expect, test } from "vitest";
import { getNextPollTime, runWithPolling } from "../src/platform/poll-scheduler.ts";

/** The poll times for a wait of `duration` milliseconds, if a turn of the event loop takes 2 µs. */
function simulateWait(duration, expected) {
  const times = [0];
  while (times.at(-1) < duration) times.push(Math.max(times.at(-1) + 0.002, getNextPollTime(times.at(-1), expected)));
  return times;
}

test.each([0.1, 2, 30])("a repeated wait of %d ms takes few polls, and ends at most 1/32 late", (duration) => {
  const times = simulateWait(duration, duration);
  expect(times.length).toBeLessThan(70);
  expect(times.at(-1)).toBeLessThanOrEqual(duration * (1 + 1 / 32));
});

test("a wait that is shorter than the previous one ends at most a quarter, or 1 ms, late", () => {
  expect(simulateWait(1, 1000).at(-1)).toBeLessThanOrEqual(1.25);
  expect(simulateWait(100, 1000).at(-1)).toBeLessThanOrEqual(101);
});

test("a poller that reschedules itself runs to its end, and only it sees the substitute for setImmediate", async () => {
  const original = globalThis.setImmediate;
  const schedulers = new Set();
  const { promise, resolve } = Promise.withResolvers();
  let remaining = 20;
  function poll() {
    schedulers.add(globalThis.setImmediate);
    if (remaining-- > 0) globalThis.setImmediate(poll);
    else resolve();
  }
  runWithPolling(poll);
  expect(globalThis.setImmediate).toBe(original);
  await promise;
  expect(globalThis.setImmediate).toBe(original);
  expect([schedulers.size, schedulers.has(original)]).toEqual([1, false]);
});
