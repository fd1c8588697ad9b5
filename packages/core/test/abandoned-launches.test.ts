import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openMock } from "./mock.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] }));
afterEach(() => vi.useRealTimers());

/** Opens a context with one launch that has not ended. */
async function openBusyContext() {
  const source = `kernel void k(global int *x) {} kernel void greet() { printf("hello"); }`;
  const opened = await openMock({ source });
  const abort = vi.fn();
  Object.assign(opened.backend, { held: true, abortUnboundedLaunches: abort });
  opened.launch();
  return { ...opened, abort };
}

test("unbounded launches are aborted once, a second after the release", async () => {
  const { context, queue, buffer, abort } = await openBusyContext();
  const controller = new AbortController();
  const cancelledRead = queue.read(buffer, Int32Array, { signal: controller.signal });
  controller.abort();
  await expect(cancelledRead).rejects.toMatchObject({ code: "ABORTED" });
  context.release();
  vi.advanceTimersByTime(999);
  expect(abort).not.toHaveBeenCalled();
  vi.advanceTimersByTime(10_000);
  expect(abort).toHaveBeenCalledOnce();
});

test.for([
  ["a read", ({ queue, buffer }) => queue.read(buffer, Int32Array)],
  ["a map", ({ queue, context }) => queue.map(context.createBuffer({ size: 4 }), Int32Array)],
  ["printf output", ({ queue, program }) => queue.launch(program.kernel("greet"), { global: [1], args: [] }).wait()],
])("nothing is aborted until %s has been delivered", async ([, requestOutput]) => {
  const opened = await openBusyContext();
  const { context, backend, launch, abort } = opened;
  const output = requestOutput(opened);
  launch({}, context.createQueue());
  context.release();
  vi.advanceTimersByTime(10_000);
  expect(abort).not.toHaveBeenCalled();
  await backend.end();
  await output;
  vi.advanceTimersByTime(1000);
  expect(abort).toHaveBeenCalledOnce();
});

test.for(["before", "after"])("no timer is left if the last command ends %s the release", async (order) => {
  const { context, backend } = await openBusyContext();
  if (order === "after") context.release();
  await backend.end();
  context.release();
  expect([backend.closed, vi.getTimerCount()]).toEqual([1, 0]);
});
