import { createContext } from "@ndrange/core";
import { expect, test, vi } from "vitest";
import { InlinePolicy } from "../src/runtime/inline-policy.ts";
import { WorkerPool } from "../src/runtime/pool.ts";
import { instructionSets, nativeInstructionSets } from "./instruction-sets.ts";

const work = 2 ** 22;
const program = { native: { status: "ready" } };

test.each([
  ["no launch", 2, [], work, true],
  ["short launches", 2, [0.25, 0.25, 0.25, 0.25], work, true],
  ["the same launches with many threads", 16, [0.25, 0.25, 0.25, 0.25], work, false],
  ["short launches of half the work", 2, [0.25, 0.25, 0.25, 0.25], 2 * work, false],
  ["preempted launches", 2, [0.1, 0.1, 1, 1, 1], work, true],
  ["launches that have become long", 2, [0.1, 0.5, 0.5, 0.5, 0.5], work, false],
])("whether a launch runs inline after %s", (_, threadCount, durations, nextWork, expected) => {
  const policy = new InlinePolicy({ threads: threadCount }, true);
  for (const milliseconds of durations) policy.recordInline(program, work, milliseconds);
  expect(policy.isFasterInline(program, nextWork)).toBe(expected);
});

test("a long sequence of inline launches is interrupted by one on the workers", () => {
  const policy = new InlinePolicy({ threads: 2 }, true);
  for (let count = 0; count < 16; count++) policy.recordInline(program, work, 0.25);
  expect(policy.isFasterInline(program, work)).toBe(false);
  expect(policy.sharesJob({ program, work, tiles: 64 })).toBe(false);
  expect(policy.isFasterInline(program, work)).toBe(true);
});

test.each([
  ["a short job", 2, 64, 2 ** 26, 1, true],
  ["a job that has not been measured", 2, 64, 2 ** 26, undefined, false],
  ["a long job", 2, 64, 2 ** 26, 5, false],
  ["a job of long tiles", 2, 4, 2 ** 26, 1, false],
  ["an unbounded job", 2, 64, Infinity, 1, false],
  ["the job of a single worker", 1, 64, 2 ** 26, 1, false],
])("whether the calling thread shares %s", (_, threadCount, tiles, jobWork, milliseconds, expected) => {
  const policy = new InlinePolicy({ threads: threadCount }, true);
  const job = { program, tiles, work: jobWork };
  if (milliseconds) policy.recordOffload(job, milliseconds);
  expect(policy.sharesJob(job)).toBe(expected);
});

test.each(nativeInstructionSets)(
  "a shared job runs each work-item once, and reports a failure: %s",
  async (instructionSet) => {
    using context = await createContext({ device: "cpu", instructionSet, threads: 3, specialise: "always" });
    const program = await context.buildProgram(`kernel void k(global int *x) {
    local int values[64];
    values[get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] += values[63 - get_local_id(0)] ^ 63;
  }`);
    const kernel = program.kernel("k");
    const size = 2 ** 16;
    const buffer = context.createBuffer({ size: 4 * size });
    const launch = (global) => context.queue.launch(kernel, { global: [global], local: [64], args: [buffer] });
    launch(size);
    await context.queue.finish();
    using sharesJob = vi.spyOn(InlinePolicy.prototype, "sharesJob").mockReturnValue(true);
    for (let count = 0; count < 20; count++) launch(size);
    await context.queue.finish();
    {
      // The calling thread runs out of time after its first chunk.
      let time = performance.now();
      using _ = vi.spyOn(performance, "now").mockImplementation(() => (time += 10));
      launch(size);
      await context.queue.finish();
    }
    expect(sharesJob).toHaveBeenCalledTimes(21);
    const values = await context.queue.read(buffer, Int32Array);
    expect(values.findIndex((value, index) => value !== 22 * index)).toBe(-1);
    launch(64 * size);
    await expect(context.queue.finish()).rejects.toThrow("store outside global memory 'x'");
  },
);

test.each(instructionSets)(
  "only native code of medium length stays on the calling thread: %s",
  async (instructionSet) => {
    using context = await createContext({ device: "cpu", instructionSet, threads: 2 });
    using runOnWorkers = vi.spyOn(WorkerPool.prototype, "run");
    const built = await context.buildProgram("kernel void k(global int *x) { x[get_global_id(0)] += 1; }");
    const kernel = built.kernel("k");
    const buffer = context.createBuffer({ size: 2 ** 24 });
    const launch = async (global) => {
      context.queue.launch(kernel, { global, args: [buffer] });
      await context.queue.finish();
    };
    // The first launch waits for its code, and the second for the workers to start.
    await launch(2 ** 18);
    await launch(2 ** 22);
    runOnWorkers.mockClear();
    await launch(2 ** 18);
    expect(runOnWorkers).toHaveBeenCalledTimes(instructionSet === "wasm" ? 1 : 0);
    runOnWorkers.mockClear();
    await launch(2 ** 22);
    expect(runOnWorkers).toHaveBeenCalledTimes(1);
    expect([...(await context.queue.read(buffer, Int32Array, { offset: 2 ** 20 - 4, size: 8 }))]).toEqual([4, 2]);
  },
);
