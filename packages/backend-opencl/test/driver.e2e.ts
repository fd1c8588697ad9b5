import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { local } from "@ndrange/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { openContext, replaceProperty } from "./support.ts";

test.for(["never", "always"])("no stray load faults, with specialise %s", async (specialise) => {
  const { context, queue, buildKernel } = await openContext({ specialise });
  const kernel = await buildKernel(`constant int table[2] = {1, 2};
    kernel void k(global int *out, global const int4 *in, global const int *absent, local int *shared, int stride) {
      int id = get_global_id(0), index = id * stride, own[4];
      own[id & 3] = shared[id] = id;
      barrier(CLK_LOCAL_MEM_FENCE);
      int4 vector = in[index];
      out[id] = vector.x + vector.y + vector.z + absent[index];
      out[4 + id] = own[index] + shared[index] + table[index] + *(global int *)((global char *)in + id);
    }`);
  const out = context.createBuffer({ size: 32 });
  const input = context.createBuffer({ data: Int32Array.from({ length: 16 }, (_, index) => index) });
  const run = async (stride) => {
    queue.launch(kernel, { global: [4], local: [4], args: [out, input, null, local(16), stride] });
    return [...(await queue.read(out, Int32Array)).subarray(0, 4)];
  };
  expect(await run(1)).toEqual([3, 15, 27, 39]);
  expect(await run(-30_000_001)).toEqual([3, 0, 0, 0]);
});

test("a sparse row that leaves its buffer still reads the elements inside it", async () => {
  const { context, queue, buildKernel } = await openContext({ specialise: "always" });
  const kernel = await buildKernel(`kernel void k(global int *out, global const int2 *rows, global const int *values) {
    int2 row = rows[get_global_id(0)];
    int sum = 0;
    for (int j = row.x; j < row.y; j++) sum += values[j] * ((uint)j < 10);
    out[get_global_id(0)] = sum;
  }`);
  const out = context.createBuffer({ size: 12 });
  const rows = context.createBuffer({ data: Int32Array.of(-9, 9, 1, 3_000_000, 2 ** 28 + 1, 2 ** 28 + 30) });
  const values = context.createBuffer({ data: new Int32Array(10).fill(1) });
  queue.launch(kernel, { global: [3], args: [out, rows, values] });
  expect([...(await queue.read(out, Int32Array))]).toEqual([9, 9, 0]);
});

test.for([
  [90, true],
  [61, false],
])("a hash's sums are multiply-adds on compute capability %i: %s", async ([computeCapability, hasMultiplyAdds]) => {
  const { context, queue, buildKernel, driver } = await openContext();
  replaceProperty(context.device.backend.capabilities, "computeCapability", computeCapability);
  const createProgram = vi.spyOn(driver, "createProgram");
  onTestFinished(() => createProgram.mockRestore());
  const round = "b = (a ^ a >> 3 ^ a >> 11 ^ a >> 17) + b + a; a = (b ^ b >> 5 ^ b >> 13 ^ b >> 19) + a + b;".repeat(
    30,
  );
  const kernel = await buildKernel(`kernel void k(global uint *p) { uint a = p[0], b = p[1]; ${round} p[0] = a; }`);
  const buffer = context.createBuffer({ data: Uint32Array.of(123456789, 987654321) });
  queue.launch(kernel, { global: [1], args: [buffer] });
  const computeHash = new Function("a, b", `${round.replaceAll(">>", ">>>").replaceAll(";", " >>> 0;")} return a;`);
  expect((await queue.read(buffer, Uint32Array))[0]).toBe(computeHash(123456789, 987654321));
  expect(createProgram.mock.lastCall[1].includes("* one +")).toBe(hasMultiplyAdds);
});

test("commands keep their order behind a build, and only the launches with a stray store fail", async () => {
  const { context, queue, buildKernel } = await openContext();
  const kernel = await buildKernel(
    "kernel void k(global int *sum, global const int *step) { sum[step[1]] += step[0]; }",
  );
  const [sum, step, other] = [4, 8, 4].map((size) => context.createBuffer({ size }));
  const data = new Int32Array(2);
  const failed = [];
  // More launches than there are status words, so that those of the failures are reused.
  for (let index = 1; index <= 2000; index++) {
    const isStray = index === 7;
    data.set([index, Number(isStray)]);
    queue.write(step, data);
    const event = queue.launch(kernel, { global: [1], args: [isStray ? other : sum, step] });
    event.wait().catch(({ message }) => failed.push([index, message]));
  }
  expect(await queue.read(sum, Int32Array)).toEqual(Int32Array.of((2000 * 2001) / 2 - 7));
  expect(failed).toEqual([[7, expect.stringMatching(/^k.cl:1:\d+: store outside global memory 'sum'/)]]);
});

test("a build and a launch of unknown length make no blocking call on this thread", async () => {
  const { context, queue, buildKernel, driver } = await openContext();
  const kernel = await buildKernel(
    "kernel void k(global uint *p) { for (uint n = p[0]; n; n--) p[1] = p[1] * p[1] + n; }",
  );
  const buffer = context.createBuffer({ data: Uint32Array.of(1e7, 0) });
  await queue.read(buffer, Uint32Array);
  const { functions } = driver;
  const spies = { clBuildProgram: vi.fn(functions.clBuildProgram), clFinish: vi.fn(functions.clFinish) };
  replaceProperty(driver, "functions", { ...functions, ...spies });
  await kernel.compile();
  for (let repeat = 0; repeat < 2; repeat++) await queue.launch(kernel, { global: [1], args: [buffer] }).wait();
  for (const spy of Object.values(spies)) expect(spy).not.toHaveBeenCalled();
});

test("transfers too large for pinned memory wait for earlier commands, and copy their data", async () => {
  const { context, queue } = await openContext();
  const data = new Uint32Array(9 * 2 ** 20).map((_, index) => index);
  const buffer = context.createBuffer({ size: data.byteLength + 4 });
  queue.fill(buffer, Uint32Array.of(7));
  queue.write(buffer, data);
  data.fill(0);
  const result = await queue.read(buffer, Uint32Array);
  expect(result.findIndex((word, index) => word !== index)).toBe(data.length);
  expect(result.at(-1)).toBe(7);
});

test("a read fails if its destination shrinks while it waits", async () => {
  const { context, queue } = await openContext();
  const size = 2 ** 22;
  const destination = new ArrayBuffer(size, { maxByteLength: size });
  const ready = context.createUserEvent();
  const read = queue.readRect(context.createBuffer({ size }), destination, { region: [size, 1, 1], waitFor: [ready] });
  destination.resize(0);
  ready.complete();
  await expect(read).rejects.toThrow("detached or shrunk");
});

test("a repeated launch tries other layouts, runs once each time, and keeps its bits", async () => {
  const { context, queue, buildKernel, driver } = await openContext({ specialise: "always" });
  // Only a GPU's launches are tuned.
  replaceProperty(context.device.backend.info, "type", "gpu");
  const kernel = await buildKernel(`kernel void k(global float *out, global int *counts) {
    int id = get_global_id(0);
    float x = id;
    for (int step = 0; step < 64; step++) x = x * 0.75f + 0.1f * step;
    out[id] = x;
    counts[id]++;
  }`);
  const [out, counts] = [0, 1].map(() => context.createBuffer({ size: 4 * 50_001 }));
  const enqueueKernel = vi.spyOn(driver, "enqueueKernel");
  onTestFinished(() => enqueueKernel.mockRestore());
  const countVariants = () => new Set(enqueueKernel.mock.calls.map(([, handle]) => handle)).size;
  let [launchCount, expected] = [0, undefined];
  while (countVariants() < 3) {
    queue.launch(kernel, { global: [50_001], args: [out, counts] });
    launchCount++;
    const bytes = await queue.read(out, Uint8Array);
    expected ??= bytes;
    expect(Buffer.compare(bytes, expected)).toBe(0);
    await kernel.compile();
  }
  expect(new Set(await queue.read(counts, Int32Array))).toEqual(new Set([launchCount]));
});

test("the driver's count of local memory appears once it has compiled the kernel", async () => {
  const { buildKernel } = await openContext();
  const kernel = await buildKernel(`kernel void k(global int *p, local int *given) {
    local int declared[256];
    declared[get_local_id(0)] = given[get_local_id(0)] = p[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    p[get_global_id(0)] = declared[p[0]] + given[p[1]];
  }`);
  expect(kernel.workGroupInfo()).not.toHaveProperty("driverLocalMemorySize");
  await kernel.compile();
  const { localMemorySize, driverLocalMemorySize } = kernel.workGroupInfo([undefined, local(512)]);
  expect(localMemorySize).toBe(1536);
  expect(driverLocalMemorySize).toBeGreaterThanOrEqual(1536);
  expect(driverLocalMemorySize).toBeLessThan(2048);
});

test.for([
  ["a queued command", (queue, buffer) => queue.fill(buffer, Int32Array.of(2)).wait()],
  ["a blocking transfer", (queue, buffer) => queue.read(buffer, Int32Array)],
])("a failed queue loses the context in %s, and a new context works", async ([, runCommand]) => {
  const { context, queue, driver } = await openContext();
  const buffer = context.createBuffer({ size: 4 });
  await queue.fill(buffer, Int32Array.of(1)).wait();
  const { functions } = driver;
  const outOfResources = () => -5;
  replaceProperty(driver, "functions", {
    ...functions,
    clEnqueueReadBuffer: outOfResources,
    clFinish: outOfResources,
    clGetEventInfo: outOfResources,
  });
  const loss = { code: "DEVICE_LOST", message: expect.stringContaining("CL_OUT_OF_RESOURCES") };
  await expect(runCommand(queue, buffer)).rejects.toMatchObject(loss);
  expect(await context.lost).toMatchObject(loss);
  driver.functions = functions;
  await expect(runCommand(queue, buffer)).rejects.toMatchObject(loss);

  const next = await openContext();
  const data = Int32Array.of(3);
  expect(await next.queue.read(next.context.createBuffer({ data }), Int32Array)).toEqual(data);
});

test("a worker releases its cl_context when it ends, and the process then exits silently", async () => {
  const script = `
    const { createContext, registerAdapter } = await import("@ndrange/core");
    registerAdapter((await import("${new URL("../src/index.ts", import.meta.url)}")).openclAdapter);
    const context = await createContext({ device: "opencl" });
    console.log(...(await context.queue.read(context.createBuffer({ data: Int32Array.of(5) }), Int32Array)));
    context.release();
    const { driver } = context.device.backend, { clReleaseContext } = driver.functions;
    driver.functions = { ...driver.functions, clReleaseContext: (handle) => console.log(clReleaseContext(handle)) };`;
  const main = `const { Worker } = await import("node:worker_threads");
    await new Promise((resolve) => new Worker(${JSON.stringify(script)}, { eval: true }).on("exit", resolve));
    ${script}`;
  const args = ["--conditions=ndrange-source", "--input-type=module", "--eval", main];
  expect(await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname })).toEqual({
    stdout: "5\n0\n5\n",
    stderr: "",
  });
});
