/** Compares `printf` output, which every device orders by global id. */
import type { Tolerance } from "./launch.ts";
import type { Comparison, Difference } from "./results.ts";

/** The notice that ends truncated output. Which calls it then holds depends on scheduling. */
const truncationPattern = /\n\[printf: output truncated;[^\n]*\]\n$/;
const numberPattern = /(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/i;
/** The largest ULP of a `float`, relative to its magnitude. */
const relativeUlp = 2 ** -23;

export function comparePrinted(
  expected: string,
  actual: string,
  limits: Tolerance,
): Pick<Comparison, "difference" | "isTruncated"> {
  if (expected === actual) return {};
  if (truncationPattern.test(expected) && truncationPattern.test(actual)) return { isTruncated: true };
  const [expectedLines, actualLines] = [expected.split(/(?<=\n)/), actual.split(/(?<=\n)/)];
  let first: Omit<Difference, "count"> | undefined;
  let count = 0;
  for (let index = 0; index < Math.max(expectedLines.length, actualLines.length); index++) {
    const [a, b] = [expectedLines[index] ?? "", actualLines[index] ?? ""];
    if (doLinesMatch(a, b, limits)) continue;
    first ??= { index, member: "", expected: a, actual: b };
    count++;
  }
  return first ? { difference: { ...first, count } } : {};
}

function doLinesMatch(expected: string, actual: string, limits: Tolerance): boolean {
  if (expected === actual) return true;
  if (!limits.ulp && !limits.tolerance) return false;
  // Text is at the even indices and numbers at the odd ones.
  const [expectedParts, actualParts] = [expected.split(numberPattern), actual.split(numberPattern)];
  return (
    expectedParts.length === actualParts.length &&
    expectedParts.every((part, index) =>
      index % 2 === 0 ? part === actualParts[index] : isWithinTolerance(part, Number(actualParts[index]), limits),
    )
  );
}

/** Rounding for printing can move two close floats apart by one unit of the last digit, so that unit is allowed too. */
function isWithinTolerance(expectedText: string, actual: number, { ulp = 0, tolerance = 0 }: Tolerance): boolean {
  const expected = Number(expectedText);
  const distance = Math.abs(expected - actual);
  const [, fraction, exponent = 0] = /\.(\d+)(?:e(.+))?/i.exec(expectedText) ?? [];
  if (fraction === undefined) return distance <= tolerance;
  const lastDigitUnit = 10 ** (Number(exponent) - fraction.length);
  return Math.round((distance - Math.max(tolerance, ulp * relativeUlp * Math.abs(expected))) / lastDigitUnit) <= 1;
}
