import type { ArgumentData } from "./arguments.ts";
import { decodeElements } from "./elements.ts";
import { type ExcludedExpectation, isExcluded } from "./known-defects.ts";

/** Describes how `bytes` differs from the expected `output`, or returns undefined if they match. */
export function findMismatch(
  output: ArgumentData,
  bytes: Uint8Array,
  exclusion?: ExcludedExpectation,
): string | undefined {
  const expected = decodeElements(output.type, output.bytes);
  const actual = decodeElements(output.type, bytes);
  const differences = expected.flatMap((value, position) => {
    const actualValue = actual[position];
    if (actualValue !== undefined && isWithinTolerance(actualValue, value, output)) return [];
    if (exclusion && isExcluded(exclusion, expected, position)) return [];
    return [`[${position}] is ${actualValue}, not ${value}`];
  });
  if (differences.length === 0) return undefined;
  return `${differences.length} of ${expected.length} values differ: ${differences.slice(0, 3).join("; ")}`;
}

/** Unlike in piglit's checker, only a NaN matches a NaN, and an infinity must match exactly. */
function isWithinTolerance(
  actual: number | bigint,
  expected: number | bigint,
  { type, tolerance }: ArgumentData,
): boolean {
  const { precision } = type.scalar;
  if (!precision) return Math.abs(Number(BigInt(actual) - BigInt(expected))) <= tolerance.amount;
  if (!Number.isFinite(actual) || !Number.isFinite(expected)) return Object.is(actual, expected);
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(Number(expected)))), precision.minExponent);
  const unit = tolerance.unit === "ulp" ? 2 ** (exponent - precision.bits + 1) : 1;
  return Math.abs(Number(actual) - Number(expected)) <= tolerance.amount * unit;
}
