import * as fc from "fast-check";
import { expect, test } from "vitest";
import { boundTripCount } from "../../src/analysis/trip-count.ts";
import { i32 } from "../../src/ir/values.ts";

/** Runs the counter until it fails its test. Returns undefined if it overflows first. */
function simulateLoop({ initial, bound, step, inclusive, signed }) {
  const interpret = (value) => (signed ? value | 0 : value >>> 0);
  const isRunning = (counter) => (interpret(bound) - counter) * Math.sign(step) >= (inclusive ? 0 : 1);
  let tripCount = 0;
  for (let counter = interpret(initial); isRunning(counter); tripCount++) {
    counter += step;
    if (counter !== interpret(counter)) return undefined;
  }
  return tripCount;
}

test("the closed form equals a simulation, and reports every overflow", async () => {
  const loops = fc
    .record({
      signed: fc.boolean(),
      inclusive: fc.boolean(),
      step: fc.constantFrom(-7, -2, -1, 1, 2, 7),
      position: fc.constantFrom(0, 2 ** 31 - 10, 2 ** 32 - 21),
      initial: fc.nat(20),
      bound: fc.nat(20),
    })
    .map(({ position, initial, bound, ...loop }) => {
      const base = position - (loop.signed ? 2 ** 31 : 0);
      return { ...loop, initial: (base + initial) | 0, bound: (base + bound) | 0 };
    });
  await fc.assert(
    fc.asyncProperty(loops, async (loop) => {
      const { maximum, mayWrap } = boundTripCount({ ...loop, initial: i32(loop.initial), bound: i32(loop.bound) });
      const expected = simulateLoop(loop);
      if (expected === undefined) expect(mayWrap).toBe(true);
      else expect(maximum).toBe(expected);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  [true, 13],
  [false, 10],
])("ranges give the worst case, with signed = %s", (signed, expected) => {
  const induction = { initial: { min: -3, max: 4 }, bound: { min: 2, max: 10 }, step: 1, inclusive: false, signed };
  expect(boundTripCount(induction, (range) => range)).toEqual({ maximum: expected, mayWrap: false, end: 10 });
});
