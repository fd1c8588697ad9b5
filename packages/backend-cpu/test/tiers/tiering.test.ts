import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createContext } from "@ndrange/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { instructionSets, nativeInstructionSets } from "../instruction-sets.ts";

const [fastest] = instructionSets;
const source = `
  kernel void scale(global int *p, int n) { int i = get_global_id(0); p[i] = i * n; }
  kernel void waitForFlag(global int *p, volatile global int *flag) {
    while (!*flag) {}
    p[get_global_id(0)] += get_group_id(0) + 1;
  }`;

const generators = [];
process.on("worker", (worker) => worker.threadName === "ndrange code generator" && generators.push(worker));

async function openContext(options = {}) {
  const context = await createContext({ device: "cpu", ...options });
  onTestFinished(() => context.release());
  const program = await context.buildProgram(source);
  const queue = context.createQueue({ profiling: true });
  const p = context.createBuffer({ size: 4 * 2 ** 22 });

  /** Checks the result, and returns the instruction set that ran. */
  async function runScale(kernel, count, factor = 3) {
    const event = queue.launch(kernel, { global: [count], args: [p, factor] });
    const [last] = await queue.read(p, Int32Array, { offset: 4 * (count - 1), size: 4 });
    expect(last).toBe((count - 1) * factor);
    return event.profile.instructionSet;
  }
  return { context, program, queue, p, runScale, kernel: program.kernel("scale") };
}

const waitUntil = (condition) => vi.waitUntil(condition, { timeout: 40_000, interval: 5 });

describe("instructionSet", () => {
  test.for(instructionSets)("%s runs every launch", async (instructionSet) => {
    const { context, kernel, runScale } = await openContext({ instructionSet });
    expect(context.instructionSet).toBe(instructionSet);
    for (const count of [1, 1, 2 ** 22]) expect(await runScale(kernel, count)).toBe(instructionSet);
  });

  test("that the machine lacks is an error", async () => {
    const instructionSet = process.arch === "arm64" ? "avx2" : "neon";
    await expect(createContext({ device: "cpu", instructionSet })).rejects.toMatchObject({
      code: "DEVICE_NOT_FOUND",
      message: expect.stringContaining(`instructionSet "${instructionSet}" is unavailable: `),
    });
  });

  test("that is unknown is an error", async () => {
    await expect(createContext({ device: "cpu", instructionSet: "sse2" })).rejects.toMatchObject({
      code: "INVALID_VALUE",
      message: expect.stringContaining('"avx512" or "neon"'),
    });
  });
});

describe.skipIf(nativeInstructionSets.length === 0)("native code", () => {
  test("replaces WebAssembly in a specialized variant, without being asked for", async () => {
    const { kernel, runScale } = await openContext();
    await waitUntil(async () => (await runScale(kernel, 2 ** 22)) === fastest);
  });

  test("is not generated for a few small launches", async () => {
    const { program, kernel, runScale } = await openContext();
    for (let round = 0; round < 3; round++) expect(await runScale(kernel, 2 ** 13)).toBe("wasm");
    await program.kernel("waitForFlag").compile();
    expect(await runScale(kernel, 2 ** 13)).toBe("wasm");
  });

  test("serves a hot sequence of small launches that never returns to the event loop", async () => {
    const { kernel, runScale } = await openContext();
    const deadline = performance.now() + 40_000;
    while ((await runScale(kernel, 2 ** 13)) === "wasm" && performance.now() < deadline);
    expect(await runScale(kernel, 2 ** 13)).toBe(fastest);
  });

  test("is ready after compile(), for a generic launch or for the last one", async () => {
    const { kernel, runScale } = await openContext();
    await kernel.compile();
    expect(await runScale(kernel, 2 ** 13)).toBe(fastest);
    await runScale(kernel, 2 ** 22);
    await kernel.compile();
    expect(await runScale(kernel, 2 ** 22)).toBe(fastest);
  });

  test("takes over during a launch, and each group still runs once", async () => {
    const { context, program, queue, p } = await openContext({ threads: 1 });
    const kernel = program.kernel("waitForFlag");
    const flag = context.createBuffer({ size: 4 });
    const event = queue.launch(kernel, { global: [4096], local: [16], args: [p, flag] });
    await kernel.compile();
    context.queue.write(flag, Int32Array.of(1));
    const result = await queue.read(p, Int32Array, { size: 4 * 4096 });
    expect(result).toEqual(Int32Array.from(result, (_, i) => (i >> 4) + 1));
    expect(event.profile.instructionSet).toBe(fastest);
  });

  test('runs every launch with specialise "always"', async () => {
    const { kernel, runScale } = await openContext({ specialise: "always" });
    expect(await runScale(kernel, 1)).toBe(fastest);
  });

  test("need not arrive for a launch to be aborted", async () => {
    const { kernel, queue, p, runScale } = await openContext({ specialise: "always" });
    const controller = new AbortController();
    const event = queue.launch(kernel, { global: [8], args: [p, 1], signal: controller.signal });
    controller.abort();
    await expect(event.wait()).rejects.toMatchObject({ code: "ABORTED" });
    queue.fill(p, Int32Array.of(0));
    expect(await runScale(kernel, 8)).toBe(fastest);
  });

  describe("if its generator dies", () => {
    /** Terminates the generator's thread and its successor, which cannot have finished starting. */
    async function terminateGeneratorDuring(action) {
      await generators.at(-1).terminate();
      process.once("worker", function terminateGenerator(worker) {
        if (generators.includes(worker)) void worker.terminate();
        else process.once("worker", terminateGenerator);
      });
      await action();
    }

    test("leaves the variant on WebAssembly", async () => {
      const { program, kernel, runScale } = await openContext();
      await terminateGeneratorDuring(() => kernel.compile());
      expect(await runScale(kernel, 2 ** 13)).toBe("wasm");
      await runScale(program.kernel("scale"), 2 ** 22);
    });

    test("fails a launch that requires it, but not the next variant", async () => {
      const { kernel, runScale, queue, p } = await openContext({ instructionSet: fastest });
      await terminateGeneratorDuring(() =>
        expect(queue.launch(kernel, { global: [8], args: [p, 1] }).wait()).rejects.toMatchObject({
          code: "BUILD_PROGRAM_FAILURE",
          message: expect.stringContaining("the code generator's thread died"),
        }),
      );
      queue.fill(p, Int32Array.of(0));
      expect(await runScale(kernel, 2 ** 22)).toBe(fastest);
    });
  });

  describe("has pages", () => {
    /** V8's own code is writable too, so these are ndrange's. */
    function countCodePages() {
      const mappings = readFileSync("/proc/self/maps", "utf8").matchAll(/^(\w+)-(\w+) r-xp 0+ 00:00 0 *$/gm);
      return mappings.reduce((sum, [, start, end]) => sum + (Number(`0x${end}`) - Number(`0x${start}`)) / 4096, 0);
    }

    /** Each group size is another variant. */
    async function runVariants({ context, program, queue, p }, count) {
      const kernel = program.kernel("waitForFlag");
      const args = [p, context.createBuffer({ data: Int32Array.of(1) })];
      for (let size = 1; size <= count; size++)
        await queue.launch(kernel, { global: [size], local: [size], args }).wait();
      return kernel;
    }

    test("that are not writable, and are unmapped when the context is released", async () => {
      const opened = await openContext({ instructionSet: fastest });
      const before = countCodePages();
      await runVariants(opened, 5);
      expect(countCodePages()).toBeGreaterThanOrEqual(before + 5);
      opened.context.release();
      await waitUntil(() => countCodePages() <= before);
    });

    test("that are unmapped once their variant is evicted", async () => {
      setFlagsFromString("--expose-gc");
      const collectGarbage = runInNewContext("gc");
      const opened = await openContext({ instructionSet: fastest });
      const before = countCodePages();
      const kernel = await runVariants(opened, 60);
      await waitUntil(() => collectGarbage() ?? countCodePages() < before + 60);
      expect(countCodePages()).toBeGreaterThanOrEqual(before + 32);
      kernel.release();
    });
  });
});
