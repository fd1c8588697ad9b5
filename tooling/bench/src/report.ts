import { formatBandwidthTable, formatJitterTable, formatLoadTable } from "./gpu-tables.ts";
import type { Results } from "./measure.ts";
import { type Column, formatColumns, formatTable, formatValue } from "./tables.ts";
import { getBestTime } from "./timing.ts";
import { groups } from "./workloads/groups.ts";
import { comparisons } from "./workloads/placements.ts";
import type { Size } from "./workloads/workloads.ts";

export interface Report {
  readonly machine: string;
  readonly size: Size;
  readonly workloads: readonly string[];
  /** Set if the workloads are those of this directory. */
  readonly directory?: string;
  readonly ndrange: Results;
  /** Each output was compared with that of the first peer that ran its workload. */
  readonly peers: readonly Results[];
}

export function formatReport(report: Report): string {
  const all = [report.ndrange, ...report.peers];
  const failures = all.flatMap(({ name, failures }) => failures.map((failure) => `- ${name}: ${failure}`));
  const filterSelected = (group: readonly string[]): string[] =>
    report.workloads.filter((name) => (report.directory ? group === report.workloads : group.includes(name)));
  const formatGroup = (group: readonly string[], format: (names: string[]) => string): string[] =>
    filterSelected(group).length > 0 ? [format(filterSelected(group))] : [];
  const formatSet = (subject: string, group: readonly string[]): string[] =>
    formatGroup(group, (names) =>
      report.size === "gpu" ? formatLoadTable(report, subject, names) : formatTimeTable(report, subject, names, true),
    );
  const allKernels = filterSelected([...groups.kernels, ...groups.everyday, ...groups.applications]);
  const sections = [
    [`- Machine: ${report.machine}`, ...all.map((it) => `- ${it.name}: ${it.description ?? "did not start"}`)],
    report.workloads.length > 0 ? [formatCaption(report)] : [],
    formatSet("Kernel", report.directory ? report.workloads : groups.kernels),
    formatSet("Everyday kernel", groups.everyday),
    formatSet("Application kernel", groups.applications),
    formatSet("Half kernel", groups.half),
    formatSet("Sub-group kernel", groups["sub-groups"]),
    formatSet("Double kernel", groups.double),
    formatGroup(groups.bandwidth, () => formatBandwidthTable(report, allKernels)),
    formatGroup(groups.jitter, (names) => formatJitterTable(report, names)),
    formatSet("Image kernel", groups.images),
    formatGroup(groups.host, (names) => formatTimeTable(report, "Host operation, with its wait", names, false)),
    filterSelected(groups.extensions).length > 0 ? [formatExtensionTable(report)] : [],
    all.some(({ startUp }) => startUp.length > 0) ? [formatStartUpTable(report)] : [],
    failures.length > 0 ? ["**Failures**", "", ...failures] : [],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function formatCaption({ size, ndrange, peers: [reference] }: Report): string {
  const comparison = reference
    ? `Outputs are compared with those of ${reference.name}. A ratio above 1 means that ${ndrange.name} is faster.`
    : "Outputs are not compared with a peer's.";
  const patterns =
    size === "gpu" ? "under sustained load and in bursts" : "in each implementation's best launch pattern";
  return `Median times ${patterns}, at the ${size} sizes. ${comparison}`;
}

function getWorkloadTime(results: Results, workload: string): number {
  const timing = results.kernels[workload];
  return timing ? getBestTime(timing.rhythms) : Number.NaN;
}

function formatTimeTable({ ndrange, peers }: Report, subject: string, workloads: string[], withMean: boolean): string {
  const createTimeColumn = (results: Results): Column => ({
    title: `${results.name}, ms`,
    unit: "",
    getValue: (workload) => getWorkloadTime(results, workload),
  });
  const createRatioColumn = (name: string, comparedPeers: readonly Results[]): Column => ({
    title: `vs ${name}`,
    unit: "x",
    getValue: (workload) =>
      Math.min(...comparedPeers.map((peer) => getWorkloadTime(peer, workload))) / getWorkloadTime(ndrange, workload),
  });
  const columns = [
    ...[ndrange, ...peers].map(createTimeColumn),
    ...peers.map((peer) => createRatioColumn(peer.name, [peer])),
  ];
  if (peers.length > 1) columns.push(createRatioColumn("faster peer", peers));
  return formatColumns(subject, workloads, columns, withMean);
}

function formatExtensionTable({ workloads, ndrange }: Report): string {
  const rows = comparisons
    .filter(({ withProperties }) => workloads.includes(withProperties.name))
    .map(({ baseline, withProperties }) => {
      const [before, after] = [getWorkloadTime(ndrange, baseline.name), getWorkloadTime(ndrange, withProperties.name)];
      return [withProperties.name, formatValue(before), formatValue(after), formatValue(before / after, "x")];
    });
  return formatTable(["Buffer property", "without, ms", "with, ms", "Gain"], rows);
}

function formatStartUpTable({ ndrange, peers }: Report): string {
  const ndrangeTime = ndrange.startUp[0]?.milliseconds ?? Number.NaN;
  const rows = [ndrange, ...peers]
    .flatMap(({ startUp }) => startUp)
    .map(({ name, milliseconds }) => [name, formatValue(milliseconds), formatValue(milliseconds / ndrangeTime, "x")]);
  return formatTable(["Whole process, to first result and exit", "ms", "Times ndrange's"], rows);
}
