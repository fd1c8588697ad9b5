/** The timing method, shared by all implementations. Times are milliseconds on the host's clock. */
import type { PreparedLaunch } from "./runtimes/runtime.ts";
import { computeMean, computeMedian } from "./statistics.ts";

/**
 * The median time per launch in each launch pattern. The fastest pattern depends on how a runtime parks its threads.
 */
export interface LaunchPatterns {
  readonly backToBack: number;
  /** One launch after an idle period, or on a GPU a burst of `BURST_LAUNCHES`. */
  readonly afterPause?: number;
  /** Sustained load: many launches with one wait, so that GPU round-trip latency does not dominate a short kernel. */
  readonly queued?: number;
}

/** The distribution of the times of `BATCH_COUNT` equal batches of launches. */
export interface BatchTimes {
  readonly mean: number;
  readonly median: number;
  readonly maximum: number;
}

/** Sampling goes on until both minimums are met. */
interface SamplingBudget {
  readonly samples: number;
  readonly milliseconds: number;
}

export interface TimingMethod {
  readonly warmUp: SamplingBudget;
  readonly measurement: SamplingBudget;
  /** Bursts that are not timed, during which a GPU adapts its clock to the lighter load. */
  readonly burstWarmUp: SamplingBudget;
}

export const THOROUGH: TimingMethod = {
  warmUp: { samples: 3, milliseconds: 250 },
  measurement: { samples: 5, milliseconds: 400 },
  burstWarmUp: { samples: 1, milliseconds: 1000 },
};
/** A smaller budget for the many workloads outside the headline kernels. */
export const QUICK: TimingMethod = {
  warmUp: { samples: 2, milliseconds: 80 },
  measurement: { samples: 3, milliseconds: 120 },
  burstWarmUp: { samples: 1, milliseconds: 0 },
};
/** Minimum sample duration, which makes the overhead of reading the clock negligible. */
const MIN_SAMPLE_MILLISECONDS = 0.2;
/** Caps the repeat count, since a browser's coarse clock can measure a short operation as 0. */
const MAX_REPEATS = 1000;
const PAUSE_MILLISECONDS = 60;
const QUEUED_MILLISECONDS = 50;
const MAX_QUEUED = 100;
const MAX_WARM_UP_ROUNDS = 12;
const STALL_MILLISECONDS = 8;
const BURST_LAUNCHES = 10;
export const BATCH_COUNT = 600;
const BATCH_MILLISECONDS = 2;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));

export const getBestTime = (patternTimes: LaunchPatterns): number => Math.min(...Object.values(patternTimes));

export async function measureElapsed(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function sampleMedian(budget: SamplingBudget, measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  const end = performance.now() + budget.milliseconds;
  while (times.length < budget.samples || performance.now() < end) times.push(await measure());
  return computeMedian(times);
}

async function timePerLaunch(launch: PreparedLaunch, count: number): Promise<number> {
  await launch.prepareSample?.();
  return (await measureElapsed(() => launch.run(count))) / count;
}

/** Returns the median time of a launch during the warm-up. */
async function warmUpLaunch(launch: PreparedLaunch, { warmUp }: TimingMethod): Promise<number> {
  const time = await sampleMedian(warmUp, () => timePerLaunch(launch, 1));
  // The warm-up may have selected another variant.
  await launch.waitForCompilation?.();
  return time;
}

export async function timeCpuLaunch(launch: PreparedLaunch, method: TimingMethod): Promise<LaunchPatterns> {
  await warmUpLaunch(launch, method);
  const backToBack = await sampleMedian(method.measurement, () => timePerLaunch(launch, 1));
  const afterPause = await sampleMedian(method.measurement, () => pause().then(() => timePerLaunch(launch, 1)));
  return { backToBack, afterPause };
}

/**
 * An idle GPU takes about 200 ms of load to raise its clock, so this warm-up is never shortened. It repeats while a
 * runtime still builds or tries variants, which shows as a slow launch or a wait for compilation.
 */
async function warmUpGpuLaunch(launch: PreparedLaunch): Promise<void> {
  for (let round = 0; round < MAX_WARM_UP_ROUNDS; round++) {
    let slowest = 0;
    const median = await sampleMedian(THOROUGH.warmUp, async () => {
      const time = await timePerLaunch(launch, 1);
      slowest = Math.max(slowest, time);
      return time;
    });
    const compilation = await measureElapsed(() => launch.waitForCompilation?.());
    if (Math.max(slowest - median, compilation) < STALL_MILLISECONDS) return;
  }
}

export async function timeGpuLaunch(launch: PreparedLaunch, method: TimingMethod): Promise<LaunchPatterns> {
  await warmUpGpuLaunch(launch);
  const backToBack = await sampleMedian(method.warmUp, () => timePerLaunch(launch, 1));
  const count = Math.min(MAX_QUEUED, Math.ceil(QUEUED_MILLISECONDS / backToBack));
  const queued = await sampleMedian(method.measurement, () => timePerLaunch(launch, count));
  const timeBurst = (): Promise<number> => pause().then(() => timePerLaunch(launch, BURST_LAUNCHES));
  await sampleMedian(method.burstWarmUp, timeBurst);
  return { backToBack, queued, afterPause: await sampleMedian(method.measurement, timeBurst) };
}

/** Times batches of about `BATCH_MILLISECONDS`, back to back. Stalls raise the mean above the median. */
export async function timeBatches(launch: PreparedLaunch): Promise<{ rhythms: LaunchPatterns; batches: BatchTimes }> {
  const backToBack = await warmUpLaunch(launch, THOROUGH);
  const count = Math.min(MAX_QUEUED, Math.ceil(BATCH_MILLISECONDS / backToBack));
  const times: number[] = [];
  while (times.length < BATCH_COUNT) times.push(await measureElapsed(() => launch.run(count)));
  const batches = { mean: computeMean(times), median: computeMedian(times), maximum: Math.max(...times) };
  return { rhythms: { backToBack, queued: batches.median / count }, batches };
}

/** Uses only the back-to-back pattern, since it measures the cost of one call and its wait. */
export async function timeOperation(run: () => unknown): Promise<LaunchPatterns> {
  const timePerRun = async (count: number): Promise<number> => {
    const start = performance.now();
    for (let i = 0; i < count; i++) await run();
    return (performance.now() - start) / count;
  };
  const count = Math.min(
    MAX_REPEATS,
    Math.ceil(MIN_SAMPLE_MILLISECONDS / (await sampleMedian(QUICK.warmUp, () => timePerRun(1)))),
  );
  return { backToBack: await sampleMedian(QUICK.measurement, () => timePerRun(count)) };
}
