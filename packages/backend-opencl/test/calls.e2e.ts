/** The calls that reach the driver: their number, their queue, and the release of each handle. */
import { setTimeout as sleep } from "node:timers/promises";
import { createContext } from "@ndrange/core";
import { VariantSelector } from "@ndrange/gpu-common";
import { expect, onTestFinished, test, vi } from "vitest";
import { CL } from "../src/driver/api.ts";
import { Driver } from "../src/driver/driver.ts";
import { openclAdapter } from "../src/index.ts";
import { OpenclKernel } from "../src/launch/kernel.ts";
import { openContext, recordCalls } from "./support.ts";

const outOfResources = -5;
const increment = "kernel void k(global int *p, int index) { p[index]++; }";
const getNames = (calls) => calls.map(({ name }) => name);
const countCalls = (calls, name) => calls.filter((call) => call.name === name).length;

function spyOn(object, name) {
  const spy = vi.spyOn(object, name);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("after a pause, a short command and its wait make only the calls of a C program", async () => {
  const { context, queue, buildKernel, driver } = await openContext();
  const kernel = await buildKernel(increment);
  const data = new Int32Array(256);
  const buffer = context.createBuffer({ data });
  const launch = () => queue.launch(kernel, { global: [1], args: [buffer, 0] }).wait();
  await launch();
  const calls = recordCalls(driver);
  for (const [runCommand, expected] of [
    [launch, ["clEnqueueNDRangeKernel", "clFinish"]],
    [() => queue.fill(buffer, Int32Array.of(1)).wait(), ["clEnqueueFillBuffer", "clFinish"]],
    [() => queue.write(buffer, data).wait(), ["clEnqueueWriteBuffer"]],
    [() => queue.read(buffer, Int32Array), ["clEnqueueReadBuffer"]],
  ]) {
    await sleep(20);
    await runCommand();
    expect(getNames(calls.splice(0))).toEqual(expected);
  }
});

test("a loop of short waits lets the event loop run", async () => {
  const { context, queue } = await openContext();
  const buffer = context.createBuffer({ size: 4 });
  let hasTimerFired = false;
  setTimeout(() => (hasTimerFired = true), 20);
  while (!hasTimerFired) await queue.fill(buffer, Int32Array.of(1)).wait();
  expect(await queue.read(buffer, Int32Array)).toEqual(Int32Array.of(1));
});

test("only timed launches use a profiling queue, and they follow the earlier commands", async () => {
  const creations = spyOn(Driver.prototype, "createInBackground");
  const { context, queue, buildKernel, driver } = await openContext();
  const getProperties = (handle) =>
    creations.mock.calls[creations.mock.settledResults.findLastIndex(({ value }) => value === handle)].at(-1);
  const kernel = await buildKernel(
    "kernel void k(global uint *p, uint count, uint step) { while (count--) p[0] = p[0] * p[0] * p[1] + p[0]; p[0] = p[0] * 10 + step; }",
  );
  const buffer = context.createBuffer({ size: 8 });
  const launch = (target, count, step, waitFor) =>
    target.launch(kernel, { global: [1], args: [buffer, count, step], waitFor });
  await launch(queue, 0, 1).wait();
  const calls = recordCalls(driver);
  const timed = launch(context.createQueue({ profiling: true }), 0, 3, [launch(queue, 1e7, 2)]);
  await timed.wait();
  await launch(queue, 0, 4).wait();
  expect(await queue.read(buffer, Uint32Array)).toEqual(Uint32Array.of(1234, 0));
  expect(timed.profile.clock).toBe("device");
  const launches = calls.filter(({ name }) => name === "clEnqueueNDRangeKernel");
  expect(launches.map(({ args }) => getProperties(args[0]))).toEqual([0n, 2n, 0n]);
  expect(countCalls(calls, "clEnqueueBarrierWithWaitList")).toBe(1);
});

test("a polled batch ends with a synchronization point", async () => {
  const { context, queue, driver } = await openContext();
  const calls = recordCalls(driver);
  const result = queue.read(context.createBuffer({ size: 4 }), Int32Array);
  queue.flush();
  await result;
  const eventCalls = getNames(calls).filter((name) => name.includes("Event"));
  expect(eventCalls.slice(-3)).toEqual(["clGetEventInfo", "clWaitForEvents", "clReleaseEvent"]);
});

test("a repeated large launch is planned only until its arguments are constants", async () => {
  const { context, queue, buildKernel } = await openContext({ specialise: "always" });
  const kernel = await buildKernel("kernel void k(global int *p, int n) { for (int i = 0; i < n; i++) p[0] += p[1]; }");
  const buffer = context.createBuffer({ data: Int32Array.of(0, 1) });
  const selections = spyOn(VariantSelector.prototype, "selectVariant");
  // A fourth value becomes a constant at its fourth launch in a row.
  for (const count of [1, 2, 3, ...Array(10).fill(4)]) queue.launch(kernel, { global: [1], args: [buffer, count] });
  expect(await queue.read(buffer, Int32Array)).toEqual(Int32Array.of(46, 1));
  expect(selections).toHaveBeenCalledTimes(3 + 4);
});

test("a launch that fails after a dispatch leaves no failure for a later launch", async () => {
  const { context, queue, buildKernel, driver } = await openContext();
  const kernel = await buildKernel("kernel void k(global int *p, global const int *index) { p[*index]++; }");
  const [stray, valid, scratch, sum] = [1, 0, 0, 0].map((word) => context.createBuffer({ data: Int32Array.of(word) }));
  spyOn(driver, "enqueueKernel").mockImplementationOnce((...args) => {
    Driver.prototype.enqueueKernel.apply(driver, args);
    throw new Error("the second dispatch failed");
  });
  await expect(queue.launch(kernel, { global: [1], args: [scratch, stray] }).wait()).rejects.toThrow("second dispatch");
  // More launches than there are status words.
  for (let index = 0; index < 800; index++) queue.launch(kernel, { global: [1], args: [sum, valid] });
  expect(await queue.read(sum, Int32Array)).toEqual(Int32Array.of(800));
});

test("a variant whose group size exceeds the driver's limit for it does not replace the generic one", async () => {
  const { context, queue, buildKernel, driver } = await openContext();
  spyOn(driver, "queryInteger").mockImplementation((...args) =>
    args.at(-1) === CL.KERNEL_WORK_GROUP_SIZE ? 32 : Driver.prototype.queryInteger.apply(driver, args),
  );
  const [build, enqueueKernel] = [spyOn(OpenclKernel.prototype, "buildInBackground"), spyOn(driver, "enqueueKernel")];
  const kernel = await buildKernel("kernel void k(global int *p) { p[get_global_id(0)]++; }");
  const buffer = context.createBuffer({ size: 4 * 4096 });
  const launch = () => queue.launch(kernel, { global: [4096], args: [buffer] }).wait();
  await Promise.all([launch(), launch()]);
  await vi.waitFor(() => expect(build).toHaveBeenCalled(), { timeout: 30_000 });
  await expect(build.mock.results[0].value).rejects.toThrow("CL_KERNEL_WORK_GROUP_SIZE");
  await launch();
  expect(new Set(enqueueKernel.mock.calls.map(([, handle]) => handle)).size).toBe(1);
});

test("a lost context releases its events, its queues and the cl_context", async () => {
  const { context, buildKernel, driver } = await openContext();
  const kernel = await buildKernel(increment);
  const buffer = context.createBuffer({ size: 4 });
  await context.queue.read(buffer, Int32Array);
  const calls = recordCalls(driver, { clGetEventInfo: () => outOfResources });
  const timed = context.createQueue({ profiling: true }).launch(kernel, { global: [1], args: [buffer, 0] });
  await expect(timed.wait()).rejects.toMatchObject({ code: "DEVICE_LOST" });
  // The launch's event and the marker's.
  expect(countCalls(calls, "clReleaseEvent")).toBe(2);
  expect(countCalls(calls, "clReleaseContext")).toBe(0);
  context.release();
  expect(getNames(calls).slice(-3)).toEqual(["clReleaseCommandQueue", "clReleaseCommandQueue", "clReleaseContext"]);
});

test("a lost context releases the buffers whose release was waiting for the device", async () => {
  const { context, queue, buildKernel, driver } = await openContext();
  const kernel = await buildKernel(increment);
  // Enough to queue their release before the stream is idle.
  const [buffer, ...unused] = Array.from({ length: 1025 }, () => context.createBuffer({ size: 4 }));
  await queue.read(buffer, Int32Array);
  const calls = recordCalls(driver, { clGetEventInfo: () => outOfResources });
  const launch = queue.launch(kernel, { global: [1], args: [buffer, 0] });
  for (const each of unused) each.release();
  await expect(launch.wait()).rejects.toMatchObject({ code: "DEVICE_LOST" });
  await vi.waitFor(() => expect(countCalls(calls, "clReleaseMemObject")).toBeGreaterThanOrEqual(unused.length));
});

test("a context that fails to open releases what it created", async () => {
  const { context, driver } = await openContext();
  context.release();
  const calls = recordCalls(driver);
  spyOn(driver, "createInBackground").mockImplementation((name, ...args) =>
    name === "clEnqueueMapBuffer"
      ? Promise.reject(new Error("no pinned memory"))
      : Driver.prototype.createInBackground.call(driver, name, ...args),
  );
  await expect(createContext({ device: "opencl" })).rejects.toThrow("no pinned memory");
  expect(getNames(calls)).toEqual([
    "clReleaseMemObject",
    "clReleaseCommandQueue",
    "clReleaseCommandQueue",
    "clReleaseContext",
  ]);
});

test("a device whose queries fail is skipped", async () => {
  spyOn(Driver.prototype, "query").mockImplementation(() => {
    throw new Error("the query failed");
  });
  expect(await openclAdapter.discover()).toMatchObject({ reason: expect.stringContaining("the query failed") });
});
