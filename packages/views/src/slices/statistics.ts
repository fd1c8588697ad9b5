import type { MemoryResult } from "@ndrange/launch";
import type { Column } from "@ndrange/launch/elements";
import type { Extremum, Statistics, StatisticsQuery } from "../model.ts";
import { selectColumns } from "./column.ts";
import { formatCellValue } from "./rows.ts";
import { blockLength, getBlockStatistics, mergeStatistics } from "./summary-statistics.ts";

export function computeStatistics(memory: MemoryResult, query: StatisticsQuery): Statistics {
  const columns = selectColumns(memory, query.columns);
  const { min, max, sum, nanCount, infinityCount } = mergeStatistics(columns.flatMap(getBlockStatistics));
  const count = columns.reduce((total, { length }) => total + length, 0) - nanCount - infinityCount;
  if (count === 0) return { kind: "statistics", nanCount, infinityCount };
  const finite = {
    min: createExtremum(columns, "min", min),
    max: createExtremum(columns, "max", max),
    mean: sum / count,
  };
  return { kind: "statistics", finite, nanCount, infinityCount };
}

function createExtremum(columns: readonly Column[], side: "min" | "max", value: number): Extremum {
  const matchingColumns = columns.filter((column) => getBlockStatistics(column).some((block) => block[side] === value));
  const [{ type }] = matchingColumns as [Column];
  if (type.isFloat || Number.isSafeInteger(value)) return { value, text: formatCellValue(value, type) };
  return { value, text: String(findExactExtremum(matchingColumns, side, value)) };
}

/**
 * Many 64-bit integers round to one double. Rounding is monotonic, so only blocks whose extremum equals `rounded` are
 * scanned.
 */
function findExactExtremum(
  columns: readonly Column[],
  side: "min" | "max",
  rounded: number,
): number | bigint | undefined {
  let best: number | bigint | undefined;
  for (const column of columns) {
    for (const [block, blockStatistics] of getBlockStatistics(column).entries()) {
      if (blockStatistics[side] !== rounded) continue;
      const end = Math.min((block + 1) * blockLength, column.length);
      for (let index = block * blockLength; index < end; index++) {
        const value = column.at(index);
        if (best === undefined || (side === "min" ? value < best : value > best)) best = value;
      }
    }
  }
  return best;
}
