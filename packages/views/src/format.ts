import type { Difference } from "@ndrange/launch";

const integerFormat = new Intl.NumberFormat("en-US");

export function formatCount(amount: number): string {
  return integerFormat.format(amount);
}

export function pluralize(amount: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(amount)} ${amount === 1 ? noun : nouns}`;
}

/** Rounds to `digits` significant digits, but keeps all integer digits unless it uses exponent notation. */
export function formatNumber(value: number, digits = 6): string {
  const size = Math.abs(value);
  if (size >= 1e10 || (size > 0 && size < 1e-4)) return Number(value.toPrecision(digits)).toExponential();
  return String(Number(value.toPrecision(Math.max(digits, size.toFixed().length + 1))));
}

/** `sizes` may come from an argument that has not been validated yet, and so not be an array. */
export function formatSizes(sizes: readonly number[] | undefined): string {
  return [sizes].flat().join(" × ");
}

export function describeDifferenceCount({ count, largestUlp }: Difference): string {
  const values = pluralize(count, "value differs", "values differ");
  return largestUlp === undefined || !Number.isFinite(largestUlp)
    ? values
    : `${values}, by ${count > 1 ? "up to " : ""}${formatCount(largestUlp)} ULP`;
}

export function getBaseName(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}
