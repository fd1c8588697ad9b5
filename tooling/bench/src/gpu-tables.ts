/** The tables that apply to a GPU, whose speed depends on the load pattern and is often bound by its memory. */
import type { Results } from "./measure.ts";
import type { Report } from "./report.ts";
import { type Column, formatColumns, formatTable, formatValue } from "./tables.ts";
import { BATCH_COUNT, type LaunchPatterns } from "./timing.ts";
import { copyWorkload } from "./workloads/probes.ts";

/** A kernel is memory-bound if some implementation runs it at this fraction of the copy bandwidth. */
const MEMORY_BOUND_SHARE = 0.5;

const getTime = (results: Results, workload: string, pattern: keyof LaunchPatterns): number =>
  results.kernels[workload]?.rhythms[pattern] ?? Number.NaN;

/** In GB/s, under sustained load. */
const getBandwidth = (results: Results, workload: string): number =>
  (results.kernels[workload]?.trafficBytes ?? Number.NaN) / getTime(results, workload, "queued") / 1e6;

export function formatLoadTable({ ndrange, peers }: Report, subject: string, workloads: readonly string[]): string {
  const createColumns = (label: string, pattern: keyof LaunchPatterns): Column[] => [
    ...[ndrange, ...peers].map((results) => ({
      title: `${results.name} ${label}, ms`,
      unit: "",
      getValue: (workload: string) => getTime(results, workload, pattern),
    })),
    ...peers.map((peer) => ({
      title: `Ratio ${label}`,
      unit: "x",
      getValue: (workload: string) => getTime(peer, workload, pattern) / getTime(ndrange, workload, pattern),
    })),
  ];
  const columns = [...createColumns("sustained", "queued"), ...createColumns("in bursts", "afterPause")];
  return formatColumns(subject, workloads, columns, true);
}

export function formatBandwidthTable({ ndrange, peers }: Report, workloads: readonly string[]): string {
  const all = [ndrange, ...peers];
  const getPeakBandwidth = (workload: string): number => Math.max(...all.map((it) => getBandwidth(it, workload) || 0));
  const copyBandwidth = getPeakBandwidth(copyWorkload.name) || Number.NaN;
  const memoryBound = workloads.filter((name) => getPeakBandwidth(name) >= MEMORY_BOUND_SHARE * copyBandwidth);
  const columns = all.map((results) => ({
    title: results.name,
    unit: "%",
    getValue: (workload: string) => (100 * getBandwidth(results, workload)) / copyBandwidth,
  }));
  const subject = `Share of the copy bandwidth, ${formatValue(copyBandwidth)} GB/s`;
  return formatColumns(subject, [copyWorkload.name, ...memoryBound], columns, false);
}

export function formatJitterTable({ ndrange, peers }: Report, workloads: readonly string[]): string {
  const rows = workloads.flatMap((workload) =>
    [ndrange, ...peers].map(({ name, kernels }) => {
      const { median = Number.NaN, mean = Number.NaN, maximum = Number.NaN } = kernels[workload]?.batches ?? {};
      const times = [median, mean, maximum].map((time) => formatValue(time));
      return [`${workload}, ${name}`, ...times, formatValue(mean / median, "x")];
    }),
  );
  return formatTable([`${BATCH_COUNT} batches`, "Median, ms", "Mean, ms", "Maximum, ms", "Mean / median"], rows);
}
