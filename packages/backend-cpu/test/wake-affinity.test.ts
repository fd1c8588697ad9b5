import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { createContext } from "@ndrange/core";
import { expect, test } from "vitest";
import { signatures } from "../src/native/runtime/signatures.ts";
import { createWakeAffinity } from "../src/runtime/wake-affinity.ts";
import { nativeInstructionSets } from "./instruction-sets.ts";

/** A thread that may run on `processors`, and the C library that changes them. */
function createMockThread(processors) {
  const thread = { processors };
  const functions = {
    sched_getaffinity(_threadId, _maskSize, mask) {
      mask.fill(0);
      for (const processor of thread.processors) mask[processor >> 5] |= 1 << processor;
      return 0;
    },
    sched_setaffinity(_threadId, maskSize, mask) {
      const all = Array.from({ length: 8 * Number(maskSize) }, (_, processor) => processor);
      thread.processors = all.filter((processor) => mask[processor >> 5] & (1 << processor));
      return 0;
    },
  };
  return Object.assign(thread, { library: { getFunction: (name) => functions[name] } });
}

const processors = [2, 31, 32, 700];

test.each([...processors.entries()])("worker %i sleeps on processor %i, and runs on any", (index, expected) => {
  const thread = createMockThread(processors);
  const affinity = createWakeAffinity(thread.library, signatures, index, processors.length);
  expect(affinity.pin()).toBe(expected);
  expect(thread.processors).toEqual([expected]);
  affinity.unpin();
  expect(thread.processors).toEqual(processors);
});

test.each([3, 5])("one of %i workers on 4 processors is not pinned", (workerCount) => {
  const thread = createMockThread(processors);
  createWakeAffinity(thread.library, signatures, 0, workerCount).pin();
  expect(thread.processors).toEqual(processors);
});

test("an affinity that is set from outside is kept", () => {
  const thread = createMockThread(processors);
  const affinity = createWakeAffinity(thread.library, signatures, 0, processors.length);
  affinity.pin();
  thread.processors = [8, 9];
  affinity.unpin();
  expect(thread.processors).toEqual([8, 9]);
});

const readAllowedProcessors = (path) => readFileSync(`${path}/status`, "latin1").match(/Cpus_allowed_list:\s*(.*)/)[1];

/** A quota may leave fewer workers than processors. */
function hasWorkerForEachProcessor() {
  const ranges = readAllowedProcessors("/proc/thread-self").split(",");
  const counts = ranges.map((range) => range.split("-")).map(([first, last = first]) => last - first + 1);
  return counts.reduce((sum, count) => sum + count) === availableParallelism() && availableParallelism() > 1;
}

test.runIf(nativeInstructionSets.length > 0 && hasWorkerForEachProcessor())("an idle worker is pinned", async () => {
  using context = await createContext({ device: "cpu", specialise: "always" });
  const program = await context.buildProgram("kernel void k(global int *out) { out[get_global_id(0)] = 1; }");
  const size = 2 ** 20;
  context.queue.launch(program.kernel("k"), { global: [size], args: [context.createBuffer({ size: 4 * size })] });
  await context.queue.finish();
  const readAffinities = () =>
    readdirSync("/proc/self/task").map((id) => readAllowedProcessors(`/proc/self/task/${id}`));
  await expect.poll(readAffinities, { timeout: 30_000 }).toContainEqual(expect.stringMatching(/^\d+$/));
});
