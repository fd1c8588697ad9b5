/** Times and sizes as the tools display them. This entry point has no imports. */

const roundTime = (milliseconds: number): number => Number(milliseconds.toPrecision(3));

/** Three significant digits in one unit, for times that are compared in a column. */
export function formatMilliseconds(milliseconds: number): string {
  return `${roundTime(milliseconds)} ms`;
}

/** Such as `42 µs`, `12.3 ms` or `1.23 s`. */
export function formatTime(milliseconds: number): string {
  const rounded = roundTime(milliseconds);
  if (rounded >= 1000) return `${rounded / 1000} s`;
  return rounded >= 1 ? formatMilliseconds(rounded) : `${Math.round(rounded * 1000)} µs`;
}

const binaryUnits = ["KiB", "MiB", "GiB", "TiB"];

/** Such as `96 B`, `1.5 KiB` or `2 MiB`. With `keepTrailingZero` the last is `2.0 MiB`. */
export function formatBytes(size: number, { keepTrailingZero = false }: { keepTrailingZero?: boolean } = {}): string {
  const index = binaryUnits.findLastIndex((_, position) => size >= 1024 ** (position + 1));
  if (index < 0) return `${size} B`;
  const digits = (size / 1024 ** (index + 1)).toFixed(1);
  return `${keepTrailingZero ? digits : Number(digits)} ${binaryUnits[index]}`;
}
