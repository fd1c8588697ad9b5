import { setTimeout } from "node:timers/promises";
import type { Context } from "ndrange";
import { createArray, fillRandom, sort } from "ndrange/algorithms";
import { type Case, createCases } from "./cases.ts";

export interface Measurement {
  readonly library: string;
  readonly name: string;
  readonly length: number;
  readonly milliseconds: number;
}

/** The median of up to 200 samples in 200 ms, each from the call until the device is idle. */
export async function measureCase({ queue }: Context, { run, prepare }: Case): Promise<number> {
  const timeRun = async (): Promise<number> => {
    prepare?.();
    await queue.finish();
    const start = performance.now();
    await run();
    await queue.finish();
    return performance.now() - start;
  };
  const collectSamples = async (maximumCount: number): Promise<number[]> => {
    const times: number[] = [];
    for (let total = 0; times.length < maximumCount && total < 200; total += times.at(-1) ?? 0)
      times.push(await timeRun());
    return times.sort((a, b) => a - b);
  };
  // Kernels and JavaScript are both optimized in the background, after their first runs.
  await timeRun();
  await collectSamples(1000);
  await setTimeout(50);
  const times = await collectSamples(200);
  return times[(times.length - 1) >> 1] ?? Number.NaN;
}

export async function measureCases(context: Context, length: number, filter: RegExp): Promise<Measurement[]> {
  using resources = new DisposableStack();
  const results: Measurement[] = [];
  for (const [name, each] of Object.entries(createCases(context, length, resources))) {
    if (filter.test(name))
      results.push({ library: "ndrange", name, length, milliseconds: await measureCase(context, each) });
  }
  return results;
}

/** The milliseconds of `sort` and of `TypedArray.sort`, for `length` random keys. */
export async function compareWithHostSort(context: Context, length: number): Promise<[number, number]> {
  using keys = createArray(context, Uint32Array, length);
  const prepare = (): void => fillRandom(keys, { seed: 1 });
  prepare();
  const unsorted = await keys.read();
  const hostKeys = new Uint32Array(length);
  return [
    await measureCase(context, { run: () => sort(keys), prepare }),
    await measureCase(context, { run: () => hostKeys.sort(), prepare: () => hostKeys.set(unsorted) }),
  ];
}
