import { describe, expect, test } from "vitest";
import { formatReport } from "../src/report.ts";

const createTiming = (backToBack, afterPause) => ({ firstLaunch: 0, rhythms: { backToBack, afterPause } });
const createResults = (name, kernels, failures = []) => ({ name, kernels, startUp: [], failures });
const peers = [
  createResults("P", { saxpy: createTiming(8, 9), hash: createTiming(64, 70) }),
  createResults("Q", { saxpy: createTiming(9, 2), hash: createTiming(128, 200) }),
];
const formatTestReport = (ndrange) =>
  formatReport({ machine: "any", size: "cpu", workloads: ["saxpy", "hash"], ndrange, peers });

function getRow(text, title) {
  const line = text.split("\n").find((line) => line.startsWith(`| ${title} `));
  return line.split(/\s*\|\s*/).slice(2, -1);
}

test("each implementation gets its best launch pattern, and the faster peer is chosen per kernel", () => {
  const text = formatTestReport(createResults("ndrange", { saxpy: createTiming(1, 3), hash: createTiming(9, 8) }));
  expect(getRow(text, "saxpy")).toEqual(["1.00", "8.00", "2.00", "8.00x", "2.00x", "2.00x"]);
  expect(getRow(text, "**geometric mean**")).toEqual(["2.83", "22.6", "16.0", "8.00x", "5.66x", "4.00x"]);
});

test("a failed workload is listed, and the mean is omitted", () => {
  const text = formatTestReport(createResults("ndrange", { saxpy: createTiming(1, 3) }, ["hash: outputs differ"]));
  expect(getRow(text, "**geometric mean**")).toEqual(["-", "22.6", "16.0", "-", "-", "-"]);
  expect(text).toContain("- ndrange: hash: outputs differ");
});

test("a buffer property's gain is the time without it over the time with it", () => {
  const ndrange = createResults("ndrange", {
    memory_channels_off: createTiming(3, 4),
    memory_channels: createTiming(2, 5),
  });
  const text = formatReport({ machine: "any", size: "cpu", workloads: ["memory_channels"], ndrange, peers });
  expect(getRow(text, "memory_channels")).toEqual(["3.00", "2.00", "1.50x"]);
});

describe("on a GPU", () => {
  const createGpuTiming = (queued, afterPause, trafficBytes) => ({ rhythms: { queued, afterPause }, trafficBytes });
  const batches = { median: 2, mean: 2.5, maximum: 40 };
  const ndrange = createResults("ndrange", {
    copy: createGpuTiming(2, 2, 1e9),
    saxpy: createGpuTiming(4, 16, 3e9),
    hash: createGpuTiming(1, 1, 1e6),
    hash_batches: { rhythms: {}, batches },
  });
  const peer = createResults("P", { copy: createGpuTiming(1, 1, 1e9), saxpy: createGpuTiming(8, 8, 3e9) });
  const formatGpuReport = (workloads) =>
    formatReport({ machine: "any", size: "gpu", workloads, ndrange, peers: [peer] });

  test("sustained load and bursts have separate ratios", () => {
    expect(getRow(formatGpuReport(["saxpy"]), "saxpy")).toEqual(["4.00", "8.00", "2.00x", "16.0", "8.00", "0.500x"]);
  });

  test("memory-bound kernels are listed with their share of the fastest copy's bandwidth", () => {
    const table = formatGpuReport(["saxpy", "hash", "copy"]).split("Share of the copy bandwidth, 1,000 GB/s")[1];
    expect(getRow(table, "saxpy")).toEqual(["75.0%", "37.5%"]);
    expect(table).not.toContain("hash");
  });

  test("the mean of the batches is compared with their median", () => {
    expect(getRow(formatGpuReport(["hash_batches"]), "hash_batches, ndrange")).toEqual([
      "2.00",
      "2.50",
      "40.0",
      "1.25x",
    ]);
  });
});
