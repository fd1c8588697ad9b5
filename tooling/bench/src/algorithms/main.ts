/** Times `ndrange/algorithms` beside the fastest other library for each case, and prints a Markdown table. */
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { markdownTable } from "markdown-table";
import { createContext } from "ndrange";
import { computeGeometricMean } from "../statistics.ts";
import { compareWithHostSort, type Measurement, measureCases } from "./measure.ts";
import { cpuLibraries, gpuLibraries, measureCpuPeers, measureGpuPeers } from "./peers.ts";

const { values: options } = parseArgs({
  options: {
    device: { type: "string", default: "cpu" },
    filter: { type: "string", default: "" },
    lengths: { type: "string", default: "1e3,1e7" },
    peers: { type: "string", default: process.env.NDRANGE_PEERS ?? ".cache/peers" },
    /** Saves all measurements. */
    json: { type: "string" },
    /** Takes the other libraries' measurements from such a file. */
    "peers-from": { type: "string" },
  },
});
const lengths = options.lengths.split(",").map(Number);
const formatNumber = (value: number): string => String(Number(value.toPrecision(3)));

using context = await createContext({ device: options.device });
const isCpu = context.device.type === "cpu";
const own: Measurement[] = [];
for (const length of lengths) own.push(...(await measureCases(context, length, new RegExp(options.filter))));

function collectPeerMeasurements(): Measurement[] {
  const path = options["peers-from"];
  if (path === undefined)
    return isCpu ? measureCpuPeers(options.peers, options.filter, lengths) : measureGpuPeers(options.filter, lengths);
  return (JSON.parse(readFileSync(path, "utf8")) as Measurement[]).filter(({ library }) => library !== "ndrange");
}

const peers = collectPeerMeasurements().sort((a, b) => a.milliseconds - b.milliseconds);
if (options.json) writeFileSync(options.json, JSON.stringify([...own, ...peers]));

const speedups: number[] = [];
const rows = own.map(({ name, length, milliseconds }) => {
  const cells = [name, length.toLocaleString("en"), formatNumber(milliseconds)];
  const peer = peers.find((each) => each.name === name && each.length === length);
  if (!peer) return cells;
  const speedup = peer.milliseconds / milliseconds;
  if (name !== "copy") speedups.push(speedup);
  return [...cells, peer.library, formatNumber(peer.milliseconds), speedup.toFixed(2)];
});
console.log(`${context.device.name}\n`);
console.log(
  markdownTable([["Case", "Length", "ms", "Fastest peer", "Its ms", "Speedup"], ...rows], { alignDelimiters: false }),
);
if (speedups.length > 0) {
  const mean = computeGeometricMean(speedups);
  console.log(`\nGeometric mean ${mean.toFixed(2)}, minimum ${Math.min(...speedups).toFixed(2)}, without copy.`);
}
const missing = (isCpu ? cpuLibraries : gpuLibraries).filter(
  (name) => !peers.some(({ library }) => library.startsWith(name)),
);
if (missing.length > 0)
  console.log(
    `\nMissing, or without a selected case: ${missing.join(", ")}. docs/algorithms.md says how to install them.`,
  );
if (isCpu && new RegExp(options.filter).test("sort")) {
  const [device, host] = await compareWithHostSort(context, 4e6);
  console.log(`\n4,000,000 keys: sort takes ${formatNumber(device)} ms, and TypedArray.sort ${formatNumber(host)} ms.`);
}
