import type { MemoryResult } from "@ndrange/launch";
import type { Column } from "@ndrange/launch/elements";
import { getBinSpan } from "../geometry/plot.ts";
import type { Envelope, EnvelopeQuery, Series } from "../model.ts";
import { clampSpan, selectColumns } from "./column.ts";
import { computeRangeStatistics } from "./summary-statistics.ts";

export function computeEnvelope(memory: MemoryResult, query: EnvelopeQuery): Envelope {
  return {
    kind: "envelope",
    series: selectColumns(memory, query.columns).map((column) => computeSeries(column, query)),
  };
}

function computeSeries(column: Column, query: EnvelopeQuery): Series {
  const span = clampSpan(column.length, query);
  const bins = Math.min(query.bins, span.count);
  const series = { min: new Float64Array(bins), max: new Float64Array(bins), flags: new Uint8Array(bins) };
  for (let bin = 0; bin < bins; bin++) {
    const { start, count } = getBinSpan(span, bins, bin);
    const { min, max, flags } = computeRangeStatistics(column, start, start + count);
    series.min[bin] = min;
    series.max[bin] = max;
    series.flags[bin] = flags;
  }
  return series;
}
