/**
 * While one of its promises is pending, Dawn polls the GPU by passing a new native function to the global
 * `setImmediate` in every turn of the event loop. Only a major garbage collection frees these, and it then stalls the
 * thread for tens of milliseconds. So Dawn is given a `setImmediate` that spaces the polls out.
 */
import { setImmediate, setTimeout } from "node:timers";

/** A wait is extended by at most this fraction of its length... */
const fineInterval = 1 / 32;
/** ...or by this one, if it is much shorter than the previous wait. */
const coarseInterval = 1 / 4;
/** The fraction of the previous wait's length up to which the coarse interval applies. */
const coarseExtent = 0.85;
/** In milliseconds: the resolution of timers, and the longest interval. */
const timerInterval = 1;

let waitStart = 0;
let previousWait = 0;
let scheduledCount = 0;

/** The time of the next poll, in milliseconds after the start of the wait. */
export function getNextPollTime(elapsed: number, expected: number): number {
  const coarse = Math.min(elapsed * (1 + coarseInterval), expected * coarseExtent);
  return Math.min(Math.max(coarse, elapsed * (1 + fineInterval)), elapsed + timerInterval);
}

/** Runs `action`, whose WebGPU calls return promises. */
export function runWithPolling<T>(action: () => T): T {
  waitStart = performance.now();
  return runWithScheduler(action);
}

function runWithScheduler<T>(action: () => T): T {
  const scope = globalThis as { setImmediate: unknown };
  const original = scope.setImmediate;
  scope.setImmediate = schedulePoll;
  try {
    return action();
  } finally {
    scope.setImmediate = original;
  }
}

function schedulePoll(poll: () => void): void {
  const start = waitStart;
  const elapsed = performance.now() - start;
  const dueTime = start + getNextPollTime(elapsed, previousWait);
  const pollIfDue = (): void => {
    if (start === waitStart && performance.now() < dueTime) return void setImmediate(pollIfDue);
    scheduledCount--;
    runWithScheduler(poll);
    if (scheduledCount === 0) previousWait = performance.now() - waitStart;
  };
  scheduledCount++;
  // A long wait sleeps instead of spinning.
  if (elapsed * fineInterval >= timerInterval) setTimeout(pollIfDue, timerInterval);
  else setImmediate(pollIfDue);
}
