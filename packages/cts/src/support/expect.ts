import { type ErrorCode, NDRangeError } from "@ndrange/core";

export function expectTrue(condition: boolean, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

/** Compares by `Object.is`: NaN equals NaN, and 0 differs from -0. */
export function expectEqual<T>(actual: ArrayLike<T>, expected: ArrayLike<T>, label = "result"): void {
  expectTrue(actual.length === expected.length, `${label} has ${actual.length} elements, not ${expected.length}`);
  for (let i = 0; i < expected.length; i++) {
    if (Object.is(actual[i], expected[i])) continue;
    throw new Error(`${label}[${i}] is ${formatValue(actual[i])}, but should be ${formatValue(expected[i])}`);
  }
}

/** Expects `action` to fail with `code` and a message that matches `pattern`. Returns the error. */
export async function expectError(action: () => unknown, code: ErrorCode, pattern?: RegExp): Promise<NDRangeError> {
  try {
    await action();
  } catch (error) {
    const isExpected = error instanceof NDRangeError && error.code === code && (pattern?.test(error.message) ?? true);
    if (isExpected) return error;
    throw new Error(`expected ${code}${pattern ? ` matching ${pattern}` : ""}, but got ${error}`, { cause: error });
  }
  throw new Error(`expected ${code}, but nothing failed`);
}

export function formatValue(value: unknown): string {
  return Object.is(value, -0) ? "-0" : String(value);
}
