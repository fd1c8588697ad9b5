import type { Difference, MemoryResult } from "@ndrange/launch";
import { flattenElement, readScalars, type Scalar, statisticsOf } from "@ndrange/launch/elements";

const previewLength = 8;

export function formatCount(quantity: number, noun: string): string {
  return `${quantity} ${noun}${quantity === 1 ? "" : "s"}`;
}

function formatScalar(value: Scalar): string {
  return typeof value === "number" && !Number.isSafeInteger(value)
    ? String(Number(value.toPrecision(6)))
    : String(value);
}

export function readFirstScalars({ bytes, element }: MemoryResult, maxCount: number): Scalar[] {
  const { size, slots } = flattenElement(element);
  return readScalars(bytes.subarray(0, Math.ceil(maxCount / slots.length) * size), element).slice(0, maxCount);
}

/** Formats the first values and, for a longer buffer, summary statistics. */
export function summarizeMemory(memory: MemoryResult): string[] {
  const first = readFirstScalars(memory, previewLength).map(formatScalar).join(", ");
  const { count: total, finite, min, max, mean } = statisticsOf(memory.bytes, memory.element);
  if (total <= previewLength) return [first];
  const statistics = [formatCount(total, "value")];
  if (finite > 0) statistics.push(`min ${formatScalar(min)}`, `max ${formatScalar(max)}`, `mean ${formatScalar(mean)}`);
  if (finite < total) statistics.push(`${total - finite} NaN or infinite`);
  return [`${first}, ...`, statistics.join(", ")];
}

/** `actualSuffix` and `expectedSuffix` label the two values, such as " on cpu". */
export function formatDifference(
  name: string,
  difference: Difference,
  actualSuffix = "",
  expectedSuffix = "",
): string[] {
  const { index, member, expected, actual, ulp = Infinity, largestUlp = Infinity, count: total } = difference;
  const distance = Number.isFinite(ulp) ? `: ${ulp} ULP apart` : "";
  const first = `${name}[${index}]${member} is ${actual}${actualSuffix}, not ${expected}${expectedSuffix}${distance}`;
  if (total === 1) return [first];
  return [first, `${total} values differ${Number.isFinite(largestUlp) ? `, by up to ${largestUlp} ULP` : ""}`];
}
