import type { Elements } from "./workloads/arguments.ts";

/**
 * Relative tolerance. Allows fused multiply-adds and different math libraries, but not one missing term in a sum of
 * 4,096.
 */
const TOLERANCE = 5e-5;
const DOUBLE_TOLERANCE = 1e-13;

/**
 * Describes how `actual` differs from `expected`, or returns undefined if they match. Integers must be equal and floats
 * within `floatTolerance`, except for a fraction `outliers` of the elements.
 */
export function findMismatch(
  actual: Elements,
  expected: Elements,
  outliers = 0,
  floatTolerance = TOLERANCE,
): string | undefined {
  if (actual.length !== expected.length) return `${actual.length} elements, expected ${expected.length}`;
  const tolerance =
    expected instanceof Float32Array ? floatTolerance : expected instanceof Float64Array ? DOUBLE_TOLERANCE : 0;
  // A result that cancels to nearly zero still carries the rounding error of its terms.
  const minimumScale = computeMeanMagnitude(expected);
  let mismatchCount = 0;
  let first = 0;
  for (let i = 0; i < expected.length; i++) {
    const value = Number(actual[i]);
    const expectedValue = Number(expected[i]);
    const isMatch = Number.isFinite(expectedValue)
      ? Math.abs(value - expectedValue) <= tolerance * Math.max(Math.abs(expectedValue), minimumScale)
      : Object.is(value, expectedValue);
    if (!isMatch && mismatchCount++ === 0) first = i;
  }
  if (mismatchCount <= outliers * expected.length) return undefined;
  return `${mismatchCount} of ${expected.length} elements differ; [${first}] is ${actual[first]}, expected ${expected[first]}`;
}

function computeMeanMagnitude(values: Elements): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    const magnitude = Math.abs(Number(values[i]));
    if (Number.isFinite(magnitude)) sum += magnitude;
  }
  return sum / values.length;
}
