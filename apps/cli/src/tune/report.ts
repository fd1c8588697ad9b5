/** A sweep's result as text. */
import type { Settings, TuneResult } from "@ndrange/launch/tune";
import { formatMilliseconds } from "@ndrange/launch/units";
import table from "text-table";
import { formatCount } from "../format.ts";

export function renderTuning(result: TuneResult): string {
  const { kernel, device, args, ranked, rejected, total } = result;
  const [fastest] = ranked;
  const macros = Object.keys((fastest ?? rejected[0])?.defines ?? {});
  const formatSettings = ({ defines, global, local }: Settings): string[] => [
    ...macros.map((name) => String(defines[name])),
    formatSizes(global),
    formatSizes(local),
  ];
  const ranking = ranked.map((trial, index) => [
    String(index + 1),
    ...formatSettings(trial),
    `${trial.localMemory} B`,
    formatMilliseconds(trial.time),
    `${(trial.time / (fastest?.time || 1)).toFixed(2)}x`,
  ]);
  const rejections = rejected.map((trial) => [trial.status, ...formatSettings(trial), trial.reason]);
  const titles = ["", ...macros, "global", "local"];
  const sections = [
    `${kernel} on ${device.id} (${device.name}): ${formatCount(total, "candidate")}`,
    formatSection(
      "Arguments",
      args.map(({ name, typeName, description }) => [name, typeName, description]),
    ),
    formatSection("Ranking", ranking, [...titles, "local memory", "time", ""]),
    formatSection("Left out", rejections, titles),
    [...formatNotes(result), formatVerdict(result)].join("\n"),
  ];
  return sections.filter(Boolean).join("\n\n");
}

function formatNotes({ checkedAgainst, reference, ranked, rejected, total, stopped }: TuneResult): string[] {
  const notes: string[] = [];
  const tried = `${ranked.length + rejected.length} of ${formatCount(total, "candidate")}`;
  if (stopped === "aborted") notes.push(`Interrupted after ${tried}.`);
  if (stopped === "device-busy") notes.push(`Stopped after ${tried}: the device is still running the last one.`);
  if (checkedAgainst === "expectations") notes.push("Outputs were checked against the launch's expectations.");
  else if (reference) notes.push(`Outputs were compared with those of ${formatFlags(reference)}.`);
  else if (ranked.length > 0) notes.push("No output was checked.");
  return notes;
}

function formatVerdict({ best, ranked }: TuneResult): string {
  if (best) return `Best: ${formatFlags(best)}`;
  if (ranked.length === 0) return "No candidate could be ranked.";
  return `No best: as many candidates give another output. An "expect" in a launch file would say which is right.
For rounding, raise --ulp or --tolerance. For a buffer that depends on the group size, give --ignore.`;
}

function formatSection(title: string, rows: readonly string[][], heading?: string[]): string {
  if (rows.length === 0) return "";
  return `${title}\n${table([...(heading ? [heading] : []), ...rows].map((row) => ["", ...row]))}`;
}

function formatSizes(sizes: readonly number[] | undefined): string {
  return sizes?.map((size) => (Number.isInteger(size) ? size : "?")).join("x") ?? "any";
}

/** Formats the settings as flags for `ndrange run`. */
function formatFlags({ defines, global, local, localBytes = {} }: Settings): string {
  const quoteForShell = (text: string): string =>
    /^[\w=.+-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  return [
    ...Object.entries(defines).map(([name, value]) => `-D ${quoteForShell(`${name}=${value}`)}`),
    `--global ${formatSizes(global)}`,
    ...(local ? [`--local ${formatSizes(local)}`] : []),
    ...Object.entries(localBytes).map(([name, bytes]) => `--arg ${name}=${bytes}`),
  ].join(" ");
}
