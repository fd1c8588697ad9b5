/**
 * Runs in an implementation's process or page: verifies and times each workload, and reports each result to the parent.
 */
import { findMismatch } from "./compare.ts";
import type { PreparedLaunch, Runtime } from "./runtimes/runtime.ts";
import {
  type BatchTimes,
  type LaunchPatterns,
  measureElapsed,
  QUICK,
  THOROUGH,
  type TimingMethod,
  timeBatches,
  timeCpuLaunch,
  timeGpuLaunch,
  timeOperation,
} from "./timing.ts";
import { applicationWorkloads } from "./workloads/applications.ts";
import { computeMemoryTraffic, createViewLike, type Elements } from "./workloads/arguments.ts";
import { doubleWorkloads } from "./workloads/double.ts";
import { everydayWorkloads } from "./workloads/everyday.ts";
import { halfWorkloads } from "./workloads/half.ts";
import { imageWorkloads } from "./workloads/images.ts";
import { type Operation, operations } from "./workloads/operations.ts";
import { comparisons } from "./workloads/placements.ts";
import { copyWorkload, jitterWorkloads } from "./workloads/probes.ts";
import { subGroupWorkloads } from "./workloads/sub-groups.ts";
import { type ExternalWorkload, type Launch, type Size, type Workload, workloads } from "./workloads/workloads.ts";

export interface Job {
  readonly workloads: readonly string[];
  /** If set, `workloads` are those of this directory. */
  readonly directory?: string;
  readonly size: Size;
  /** For ndrange's `cpu` device, which validates it. */
  readonly instructionSet?: string;
  /** Uses the smaller sampling budget for every workload. */
  readonly quick?: boolean;
  /** The first implementation to run a workload writes its outputs here, as the reference for the others. */
  readonly outputDirectory: string;
}

export interface Timing {
  /** Includes any compilation that the implementation defers to the first launch. */
  readonly firstLaunch: number;
  readonly rhythms: LaunchPatterns;
  /** The result of `computeMemoryTraffic`, for a kernel. */
  readonly trafficBytes?: number;
  readonly batches?: BatchTimes;
}

type LaunchTimer = (launch: PreparedLaunch) => Promise<Pick<Timing, "rhythms" | "batches">>;

export type Message =
  | { readonly kind: "opened"; readonly description: string }
  | { readonly kind: "timed"; readonly workload: string; readonly timing: Timing }
  | { readonly kind: "failed"; readonly workload: string; readonly reason: string };

/** The services that a job needs from its process or page. */
export interface JobHost {
  send(message: Message): Promise<unknown>;
  /** Returns the reference output `name`. If there is none, stores `actual` as the reference. */
  getExpectedOutput(name: string, actual: Elements): Promise<ArrayBuffer | undefined>;
}

export async function runJob(
  job: Job,
  runtime: Runtime,
  host: JobHost,
  externalWorkloads: readonly ExternalWorkload[] = [],
): Promise<void> {
  const { send } = host;
  await send({ kind: "opened", description: runtime.description });
  const runAndReport = async (workload: string, measureTiming: () => Promise<Timing | undefined>): Promise<void> => {
    try {
      const timing = await measureTiming();
      if (timing) await send({ kind: "timed", workload, timing });
    } catch (error) {
      await send({ kind: "failed", workload, reason: String(error) });
    }
  };
  const isChosen = ({ name }: { name: string }): boolean => job.workloads.includes(name);
  const pairs = comparisons
    .filter(({ withProperties }) => isChosen(withProperties))
    .flatMap(({ baseline, withProperties }) => [baseline, withProperties]);
  const timePatterns = job.size === "gpu" ? timeGpuLaunch : timeCpuLaunch;
  const createTimer =
    (method: TimingMethod): LaunchTimer =>
    async (launch) => ({ rhythms: await timePatterns(launch, method) });
  const measureAll = async (
    entries: readonly (Workload | ExternalWorkload)[],
    timeLaunch: LaunchTimer,
  ): Promise<void> => {
    for (const entry of entries)
      await runAndReport(entry.name, () => measureWorkload(runtime, entry, job, host, timeLaunch));
  };
  const isSupported = (extension: string): boolean => runtime.extensions?.includes(extension) ?? true;
  const kernels = [
    ...workloads,
    ...everydayWorkloads,
    ...applicationWorkloads,
    ...(isSupported("cl_khr_fp64") ? doubleWorkloads : []),
    ...(isSupported("cl_khr_fp16") ? halfWorkloads : []),
    ...(isSupported("cl_intel_required_subgroup_size") ? subGroupWorkloads : []),
    copyWorkload,
  ];
  if (externalWorkloads.length > 0) return measureAll(externalWorkloads.filter(isChosen), createTimer(QUICK));
  await measureAll(kernels.filter(isChosen), createTimer(job.quick ? QUICK : THOROUGH));
  await measureAll(jitterWorkloads.filter(isChosen), timeBatches);
  await measureAll([...imageWorkloads.filter(isChosen), ...pairs], createTimer(QUICK));
  for (const entry of operations.filter(isChosen))
    await runAndReport(entry.name, () => measureOperation(runtime, entry, job));
}

async function measureOperation(runtime: Runtime, operation: Operation, job: Job): Promise<Timing | undefined> {
  const prepared = operation.prepare(runtime, job.size);
  if (!prepared) return undefined;
  try {
    const firstLaunch = await measureElapsed(prepared.run);
    const patternTimes = await timeOperation(prepared.run);
    if (!(await prepared.verifyResult())) throw new Error("It left the wrong data");
    return { firstLaunch, rhythms: patternTimes };
  } finally {
    prepared.release();
  }
}

async function measureWorkload(
  runtime: Runtime,
  workload: Workload | ExternalWorkload,
  job: Job,
  host: JobHost,
  timeLaunch: LaunchTimer,
): Promise<Timing> {
  const { kernel = workload.name } = workload;
  const launch = workload.launch(job.size);
  const isExternal = "program" in workload;
  const prepared = isExternal
    ? await runtime.prepareExternal(workload.program(), kernel, launch)
    : runtime.prepare(kernel, launch);
  if (launch.resets)
    prepared.prepareSample = () => {
      prepared.reset();
      return prepared.run(0);
    };
  const checkOutputs = async (stage: string) => {
    const mismatch = await matchOutputs(prepared, host, isExternal ? workload.name : kernel, launch);
    if (mismatch) throw new Error(`Outputs differ ${stage}: ${mismatch}`);
  };
  try {
    const firstLaunch = await measureElapsed(() => prepared.run(1));
    await checkOutputs("on the first launch");
    await prepared.waitForCompilation?.();
    const times = await timeLaunch(prepared);
    // The timed code may be a variant specialized during warm-up, so verify it too.
    prepared.reset();
    await prepared.run(1);
    await checkOutputs("after warm-up");
    return { firstLaunch, trafficBytes: computeMemoryTraffic(launch.args), ...times };
  } finally {
    prepared.release();
  }
}

async function matchOutputs(
  launch: PreparedLaunch,
  host: JobHost,
  outputPrefix: string,
  { outliers, tolerance }: Launch,
): Promise<string | undefined> {
  for (const [index, actual] of (await launch.readOutputs()).entries()) {
    const expected = await host.getExpectedOutput(`${outputPrefix}.${index}`, actual);
    const mismatch = expected && findMismatch(actual, createViewLike(actual, expected), outliers, tolerance);
    if (mismatch) return mismatch;
  }
  return undefined;
}
