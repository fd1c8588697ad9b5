/** Converts an envelope to the SVG paths of a plot. */
import type { Series, Span } from "../model.ts";

export type Scale = (value: number) => number;

/** The range of the finite values, plus a margin. Halving the bounds prevents their difference from overflowing. */
export function computeValueRange(series: readonly Series[]): readonly [low: number, high: number] {
  const low = Math.min(...series.map(({ min }) => Math.min(...min)));
  const high = Math.max(...series.map(({ max }) => Math.max(...max)));
  if (low > high) return [0, 1];
  const margin = (high / 2 - low / 2) / 8 || Math.abs(high) / 8 || 1;
  return [Math.max(low - margin, -Number.MAX_VALUE), Math.min(high + margin, Number.MAX_VALUE)];
}

export function createLinearScale(from: number, to: number, start: number, end: number): Scale {
  return (value) => start + ((value / 2 - from / 2) / (to / 2 - from / 2)) * (end - start);
}

export function getBinSpan({ start, count }: Span, bins: number, bin: number): Span {
  const getBinEdge = (binIndex: number): number => Math.floor((binIndex * count) / bins);
  return { start: start + getBinEdge(bin), count: getBinEdge(bin + 1) - getBinEdge(bin) };
}

/**
 * A closed path along the maxima and back along the minima, which is a line where they are equal. Empty bins split it.
 */
export function createBandPath({ min, max }: Series, x: Scale, y: Scale): string {
  const runs: number[][] = [[]];
  for (const [bin, minimum] of min.entries()) {
    if (minimum <= (max[bin] as number)) runs.at(-1)?.push(bin);
    else runs.push([]);
  }
  const formatPoints = (bins: number[], values: Float64Array): string =>
    bins.map((bin) => `${x(bin).toFixed(1)} ${y(values[bin] as number).toFixed(1)}`).join("L");
  return runs
    .map((bins) => (bins.length > 0 ? `M${formatPoints(bins, max)}L${formatPoints(bins.toReversed(), min)}Z` : ""))
    .join("");
}

/** Zero-length strokes, which round line caps render as dots. */
export function createDotsPath({ min }: Series, x: Scale, y: Scale): string {
  return Array.from(min, (value, bin) => (Number.isFinite(value) ? `M${x(bin)} ${y(value)}h0` : "")).join("");
}

/** Draws `mark`, a relative path, at height `y` over each bin that has `flag`. */
export function createMarksPath(series: readonly Series[], flag: number, x: Scale, y: number, mark: string): string {
  const bins = Array.from(series[0]?.flags.keys() ?? []);
  const flagged = bins.filter((bin) => series.some(({ flags }) => (flags[bin] as number) & flag));
  return flagged.map((bin) => `M${x(bin).toFixed(1)} ${y}${mark}`).join("");
}
