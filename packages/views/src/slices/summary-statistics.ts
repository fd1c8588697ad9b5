/** Per-block statistics of a column. They are computed in one pass and cached for later statistics and plot queries. */
import type { Column } from "@ndrange/launch/elements";
import { nonFinite } from "../model.ts";

export const blockLength = 1024;

/** `min`, `max` and `sum` cover only the finite values. */
export interface SummaryStatistics {
  min: number;
  max: number;
  sum: number;
  nanCount: number;
  infinityCount: number;
  flags: number;
}

const values = new Float64Array(blockLength);
const blocksByColumn = new WeakMap<Column, readonly SummaryStatistics[]>();

export function getBlockStatistics(column: Column): readonly SummaryStatistics[] {
  return blocksByColumn.getOrInsertComputed(column, () =>
    Array.from({ length: Math.ceil(column.length / blockLength) }, (_, block) =>
      scanRange(column, block * blockLength, Math.min((block + 1) * blockLength, column.length)),
    ),
  );
}

/** The statistics of the elements in [`start`, `end`). */
export function computeRangeStatistics(column: Column, start: number, end: number): SummaryStatistics {
  if (end - start <= blockLength) return scanRange(column, start, end);
  const first = Math.ceil(start / blockLength);
  const last = Math.floor(end / blockLength);
  return mergeStatistics([
    scanRange(column, start, first * blockLength),
    ...getBlockStatistics(column).slice(first, last),
    scanRange(column, last * blockLength, end),
  ]);
}

export function mergeStatistics(parts: readonly SummaryStatistics[]): SummaryStatistics {
  const total = { min: Infinity, max: -Infinity, sum: 0, nanCount: 0, infinityCount: 0, flags: 0 };
  for (const { min, max, sum, nanCount, infinityCount, flags } of parts) {
    total.min = Math.min(total.min, min);
    total.max = Math.max(total.max, max);
    total.sum += sum;
    total.nanCount += nanCount;
    total.infinityCount += infinityCount;
    total.flags |= flags;
  }
  return total;
}

/** `end - start` must not exceed `blockLength`. */
function scanRange(column: Column, start: number, end: number): SummaryStatistics {
  const count = end - start;
  column.read(values, start, count);
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  let nanCount = 0;
  let infinityCount = 0;
  let flags = 0;
  for (let index = 0; index < count; index++) {
    const value = values[index] as number;
    if (value - value === 0) {
      if (value < min) min = value;
      if (value > max) max = value;
      sum += value;
    } else if (Number.isNaN(value)) {
      nanCount++;
      flags |= nonFinite.nan;
    } else {
      infinityCount++;
      flags |= value > 0 ? nonFinite.above : nonFinite.below;
    }
  }
  return { min, max, sum, nanCount, infinityCount, flags };
}
