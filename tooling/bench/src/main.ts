import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, constants, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import type { Implementation } from "./implementation.ts";
import type { Job } from "./job.ts";
import { measureImplementation, type Results } from "./measure.ts";
import { type Options, parseOptions, USAGE } from "./options.ts";
import { createCpuPeers, createGpuPeer } from "./peers.ts";
import { formatReport, type Report } from "./report.ts";
import { startOnce } from "./start-up.ts";
import { loadDirectory } from "./workloads/directory.ts";
import { filterApplicable } from "./workloads/groups.ts";

function createScratchDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "ndrange-bench-"));
  process.on("exit", () => rmSync(directory, { recursive: true, force: true }));
  process.on("SIGINT", () => process.exit(128 + constants.signals.SIGINT));
  return directory;
}

function findGpuPeer(scratch: string): Implementation | undefined {
  const peer = createGpuPeer(scratch);
  try {
    startOnce(peer);
    return peer;
  } catch {
    console.error("No OpenCL driver for a GPU works here, so the sizes and the peers are those of the CPU.");
    return undefined;
  }
}

function describeMachine(): string {
  const { NODE_OPTIONS } = process.env;
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} threads, ${process.platform} ${process.arch}`;
  return NODE_OPTIONS ? `${machine}, NODE_OPTIONS=${NODE_OPTIONS}` : machine;
}

async function findDirectoryWorkloads(directory: string, prefixes: readonly string[]): Promise<string[]> {
  const names = (await loadDirectory(directory)).map(({ name }) => name);
  const unknown = prefixes.find((prefix) => !names.some((name) => name.startsWith(prefix)));
  if (unknown !== undefined) throw new Error(`No workload in "${directory}" has a name that starts with "${unknown}"`);
  return names.filter((name) => prefixes.some((prefix) => name.startsWith(prefix)));
}

async function runBenchmark(options: Options): Promise<Report> {
  const { device, directory, node, startUp } = options;
  const workloads = directory ? await findDirectoryWorkloads(directory, options.workloads) : options.workloads;
  const scratch = createScratchDirectory();
  const gpu = device !== "cpu" ? findGpuPeer(scratch) : undefined;
  const size = gpu ? "gpu" : "cpu";
  const job: Job = {
    workloads: filterApplicable(workloads, size, false),
    directory,
    size,
    instructionSet: options["instruction-set"],
    quick: options.quick,
    outputDirectory: scratch,
  };
  const peerJob: Job = { ...job, workloads: filterApplicable(workloads, size, true) };
  const peers: Results[] = [];
  if (!options["no-peers"]) {
    for (const peer of gpu ? [gpu] : createCpuPeers(options.peers, scratch))
      peers.push(await measureImplementation(peer, peerJob, startUp));
  }
  const ndrange = await measureImplementation(
    { name: "ndrange", api: "ndrange", device, node, env: process.env, noCacheEnv: { NDRANGE_CACHE: "off" } },
    job,
    startUp,
  );
  return { machine: describeMachine(), size, workloads: job.workloads, directory, ndrange, peers };
}

/** Uses ndrange on Node as the peer. */
async function benchmarkBrowser(options: Options): Promise<Report> {
  const { device, node, workloads } = options;
  const { measureInBrowser } = await import("./browser.ts");
  const job: Job = {
    workloads: filterApplicable(workloads, "cpu", false),
    size: "cpu",
    instructionSet: options["instruction-set"],
    quick: options.quick,
    outputDirectory: createScratchDirectory(),
  };
  const peers = [
    await measureImplementation({ name: "Node", api: "ndrange", device, node, env: process.env }, job, false),
  ];
  const ndrange = await measureInBrowser(job);
  return { machine: describeMachine(), size: job.size, workloads: job.workloads, ndrange, peers };
}

async function main(options: Options): Promise<void> {
  if (options.help) return console.log(USAGE);
  const report = await (options.browser ? benchmarkBrowser(options) : runBenchmark(options));
  console.log(formatReport(report));
  if (options.json) writeFileSync(options.json, `${JSON.stringify(report, null, 2)}\n`);
  if ([report.ndrange, ...report.peers].some(({ failures }) => failures.length > 0)) process.exitCode = 1;
}

try {
  await main(parseOptions(process.argv.slice(2)));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
