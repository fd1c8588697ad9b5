import { createContext, local } from "@ndrange/core";
import { createOutOfBoundsStoreSource, outOfBoundsStores } from "@ndrange/testing/out-of-bounds-stores";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { instructionSets } from "./instruction-sets.ts";

const length = 64;
/** Ints on each side of the sub-buffer that a kernel is given. */
const margin = 256;
const pattern = new Int32Array(length + 2 * margin).fill(0x5a5a5a5a);

const workers = new Set();
function trackWorker(worker) {
  if (worker.threadName === "ndrange worker") workers.add(worker.once("exit", () => workers.delete(worker)));
}

describe.each(instructionSets)("%s", (instructionSet) => {
  let context = null;
  let [before, parent, after, numbers] = [];
  beforeAll(async () => {
    process.on("worker", trackWorker);
    context = await createContext({ device: "cpu", instructionSet });
    [before, parent, after] = [0, 1, 2].map(() => context.createBuffer({ data: pattern }));
  });
  afterAll(() => {
    process.off("worker", trackWorker);
    context.release();
    workers.clear();
  });

  async function launch(statements, { items = length, signal = undefined } = {}) {
    const program = await context.buildProgram(createOutOfBoundsStoreSource(statements), { name: "test.cl" });
    const p = parent.subBuffer({ offset: 4 * margin, size: 4 * length });
    numbers = context.createBuffer({ data: Int32Array.of(length, 0, 0) });
    const args = [p, local(4 * length), numbers];
    return context.queue.launch(program.kernel("k"), { global: [items], local: [length], args, signal });
  }

  /** Resolves once the kernel is running, so that the test interrupts its code and not the wait for that code. */
  async function launchAndWaitForStart(statements, options) {
    const event = await launch(`((volatile global int *)numbers)[2] = 1; ${statements}`, options);
    const queue = context.createQueue();
    await vi.waitUntil(async () => (await queue.read(numbers, Int32Array))[2] === 1, { timeout: 30_000, interval: 5 });
    return event;
  }

  /** A loop with no provable bound sends a launch to the workers. */
  const onWorkers = "while (((volatile global int *)numbers)[1]) {}";

  async function expectWorkersToWork() {
    await (await launch(`${onWorkers} p[i] = i * 3;`)).wait();
    const result = await context.queue.read(parent, Int32Array, { offset: 4 * margin, size: 4 * length });
    expect([...result]).toEqual(Array.from({ length }, (_, i) => i * 3));
  }

  afterEach(async () => {
    await expectWorkersToWork();
    context.queue.write(parent, pattern.subarray(0, length), { offset: 4 * margin });
    for (const buffer of [before, parent, after]) expect(await context.queue.read(buffer, Int32Array)).toEqual(pattern);
  });

  describe.each([
    ["on the calling thread", ""],
    ["on the workers", onWorkers],
  ])("a store out of bounds %s names its location and never lands", (_, preamble) => {
    test.for(outOfBoundsStores)("%s", async ([, marked, memory = "global memory 'p'"]) => {
      const statements = `${preamble} ${marked}`;
      const location = `test.cl:4:${statements.indexOf("@") + 3}`;
      const event = await launch(statements.replace("@", ""));
      await expect(event.wait()).rejects.toMatchObject({
        code: "OUT_OF_RESOURCES",
        message: expect.stringContaining(`${location}: store outside ${memory}`),
      });
    });
  });

  const mix = "h = h * 1664525 + (h >> 7);";
  const nest = (bound, depth) =>
    [..."abcdefgk"].slice(0, depth).map((v) => `for (int ${v} = 0; ${v} < ${bound}; ${v}++)`);

  describe("a kernel that would run for ages can be aborted", () => {
    test.for([
      ["one work-item spins", "if (i == 37) while (n) p[i]++;"],
      ["a backward goto", "again: p[i]++; if (n) goto again;"],
      ["a counter that steps over its end", "uint h = i; for (uint j = 0; j != 7; j += 2) h += h * j; p[i] = h;"],
      ["a counter that wraps below its bound", `uint h = i; for (uchar j = 0; j < 300; j++) ${mix} p[i] = h;`],
      ["a counter with a step of zero", `uint h = i; for (int j = 0; j < n; j += zero) ${mix} p[i] = h;`],
      ["a 64-bit count", `uint h = i; for (ulong j = 0; j < 1ul << 60; j++) ${mix} p[i] = h;`],
      ["barriers behind a loaded condition", "while (p[0]) { l[i]++; barrier(CLK_LOCAL_MEM_FENCE); }"],
      ["barriers in counted loops", `${nest(30000, 3).join(" ")} { p[i]++; barrier(CLK_GLOBAL_MEM_FENCE); }`],
      ["long counted loops", `uint h = i; ${nest(2e9, 2).join(" ")} ${mix} p[i] = h;`],
      ["short counted loops, nested deeply", `uint h = i; ${nest(100, 8).join(" ")} ${mix} p[i] = h;`],
      ["long loops with a loaded bound", `uint h = i; ${nest("n << 24", 2).join(" ")} ${mix} p[i] = h;`],
      ["an inclusive bound at the maximum", `uint h = i; for (uint j = -n; j <= ~zero; j++) ${mix} p[i] = h;`],
      ["an inclusive bound at zero", `uint h = i; for (uint j = n; j >= zero; j--) ${mix} p[i] = h;`],
      ["loops counted by a loaded value", `uint h = i; ${nest("n", 8).join(" ")} ${mix} p[i] = h;`],
    ])("%s", async ([, statements]) => {
      const controller = new AbortController();
      const event = await launchAndWaitForStart(statements, { signal: controller.signal });
      controller.abort();
      await expect(event.wait()).rejects.toMatchObject({ code: "ABORTED" });
    });
  });

  describe("a worker's death", () => {
    test("while it is idle fails no launch", async () => {
      await expectWorkersToWork();
      const [worker] = workers;
      await worker.terminate();
    });

    test.for([0, -1])("in a launch fails that launch (worker %i)", async (index) => {
      const event = await launchAndWaitForStart("while (n) p[i]++;", { items: 64 * length });
      const worker = [...workers].at(index);
      const failure = expect(event.wait()).rejects.toMatchObject({
        code: "OUT_OF_RESOURCES",
        message: expect.stringContaining("a worker thread died"),
      });
      await Promise.all([worker.terminate(), failure]);
    });

    test("while it starts fails only the launch that waits for it", async () => {
      await Promise.all([...workers].map((worker) => worker.terminate()));
      const started = Promise.withResolvers();
      const handleWorker = (worker) => workers.has(worker) && started.resolve(worker);
      process.on("worker", handleWorker);
      const event = await launch("while (n) p[i]++;");
      const worker = await started.promise;
      process.off("worker", handleWorker);
      await Promise.all([worker.terminate(), expect(event.wait()).rejects.toMatchObject({ code: "OUT_OF_RESOURCES" })]);
    });
  });
});
