import { createContext } from "@ndrange/core";
import { expect, test, vi } from "vitest";
import { instructionSets } from "./instruction-sets.ts";

const source = `
  kernel void spin(volatile global int *p) { for (*p = 1; *p;) {} }
  kernel void count(global ulong *p) { for (ulong i = 0; i < 1ul << 60; i++) *p = *p * i + 1; }
  kernel void store(global int *p) { *p = 1; }`;

test.for(instructionSets)("releasing a context on %s aborts only its endless launches", async (instructionSet) => {
  const context = await createContext({ device: "cpu", instructionSet, threads: 1 });
  const program = await context.buildProgram(source);
  const buffers = program.kernelNames.map(() => context.createBuffer({ size: 8 }));
  const events = ["spin", "count", "store"].map((name, index) =>
    context.queue.launch(program.kernel(name), { global: [1], args: [buffers[index]] }),
  );
  const queue = context.createQueue();
  const isSpinning = async () => (await queue.read(buffers[0], Int32Array))[0] === 1;
  await vi.waitUntil(isSpinning, { timeout: 30_000, interval: 5 });

  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  context.release();
  vi.runOnlyPendingTimers().useRealTimers();
  const aborted = { reason: { code: "ABORTED", message: expect.stringContaining("its context was released") } };
  const outcomes = await Promise.allSettled(events.map((event) => event.wait()));
  expect(outcomes).toMatchObject([aborted, aborted, { status: "fulfilled" }]);
});
