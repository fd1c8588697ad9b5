import type { Layout } from "@ndrange/compiler";
import { blockLength, columnsOf, forEachBlock } from "./column.ts";

/** Statistics over all scalars of a buffer. `min`, `max` and `mean` exclude non-finite values. */
export interface Statistics {
  readonly count: number;
  readonly finite: number;
  readonly min: number;
  readonly max: number;
  readonly mean: number;
}

export function statisticsOf(bytes: Uint8Array, layout: Layout): Statistics {
  const columns = columnsOf(bytes, layout);
  const length = columns[0]?.length ?? 0;
  const block = new Float64Array(blockLength);
  const totals = { finite: 0, min: Infinity, max: -Infinity, sum: 0 };
  forEachBlock(length, (start, count) => {
    for (const column of columns) {
      column.read(block, start, count);
      let { finite, min, max, sum } = totals;
      for (let index = 0; index < count; index++) {
        const value = block[index] as number;
        if (!Number.isFinite(value)) continue;
        finite++;
        sum += value;
        if (value < min) min = value;
        if (value > max) max = value;
      }
      Object.assign(totals, { finite, min, max, sum });
    }
  });
  const { finite, min, max, sum } = totals;
  return { count: length * columns.length, finite, min, max, mean: sum / finite };
}
