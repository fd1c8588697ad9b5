import { createContext } from "@ndrange/core";
import { afterAll, describe, expect, test } from "vitest";
import { generalUsage } from "../src/device/flags.ts";
import { adoptGpuDevice, flushGpu, gpuBufferOf, gpuDeviceOf, wrapGpuBuffer } from "../src/index.ts";
import { loadGpu } from "../src/platform/node.ts";

const source = "kernel void add(global int *x, global const int *y) { x[get_global_id(0)] += y[get_global_id(0)]; }";
const adapter = await (await loadGpu()).requestAdapter();
const device = await adapter.requestDevice();
afterAll(() => device.destroy());

const openContext = () => createContext({ device: adoptGpuDevice(device) });

function createApplicationBuffer(values) {
  const buffer = device.createBuffer({ size: values.length * 4, usage: generalUsage });
  device.queue.writeBuffer(buffer, 0, Int32Array.from(values));
  return buffer;
}

async function readAsApplication({ buffer, offset = 0, size = buffer.size }) {
  const staging = device.createBuffer({ size, usage: 9 });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, offset, staging, 0, size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(1);
  return [...new Int32Array(staging.getMappedRange())];
}

test("an adopted device keeps its limits, and it and a wrapped buffer outlive the context", async () => {
  const context = await openContext();
  expect(gpuDeviceOf(context)).toBe(device);
  expect(context.device.limits.maxBufferSize).toBe(device.limits.maxStorageBufferBindingSize);
  const buffer = createApplicationBuffer([1, 2, 3, 4]);
  const [x, y] = [wrapGpuBuffer(context, buffer), wrapGpuBuffer(context, buffer, { access: "read-only" })];
  context.queue.launch((await context.buildProgram(source)).kernel("add"), { global: [4], args: [x, y] });
  expect(() => context.queue.copy(x, y)).toThrow(/overlap/);
  await context.queue.finish();
  context.release();
  expect(await readAsApplication({ buffer })).toEqual([2, 4, 6, 8]);
});

test("the application sees batched work after a flush", async () => {
  using context = await openContext();
  const buffer = context.createBuffer({ size: 16 });
  context.queue.fill(buffer, Int32Array.of(5), { offset: 8 });
  flushGpu(context);
  expect(await readAsApplication(gpuBufferOf(buffer.subBuffer({ offset: 4, size: 8 })))).toEqual([0, 5]);
});

test("objects that can't be shared are rejected", async () => {
  using context = await openContext();
  const own = context.createBuffer({ size: 16 });
  const wrap = (options) => () =>
    wrapGpuBuffer(context, device.createBuffer({ size: 16, usage: generalUsage, ...options }));
  expect(wrap({ size: 20 })).toThrow(/multiple of 16/);
  expect(wrap({ usage: 128 })).toThrow(/COPY_SRC/);
  expect(wrap({ mappedAtCreation: true })).toThrow(/mapped/);
  expect(() => wrapGpuBuffer(context, gpuBufferOf(own).buffer)).toThrow(/already belongs/);
  expect(() => wrapGpuBuffer(context, own)).toThrow(/must be a GPUBuffer/);
  expect(() => adoptGpuDevice(context)).toThrow(/must be a GPUDevice/);
  own.release();
  expect(() => gpuBufferOf(own)).toThrow(/released/);
});

describe("error scopes", () => {
  const commands = {
    launch: ({ queue }, buffer, kernel) => queue.launch(kernel, { global: [4], args: [buffer, buffer] }).wait(),
    "profiled launch": (context, buffer, kernel) =>
      commands.launch({ queue: context.createQueue({ profiling: true }) }, buffer, kernel),
    "small write": ({ queue }, buffer) => queue.write(buffer, new Uint8Array(4)).wait(),
    "large write": ({ queue }, buffer) => queue.write(buffer, new Uint8Array(8192)).wait(),
    "unaligned fill": ({ queue }, buffer) => queue.fill(buffer, Uint8Array.of(1), { offset: 1, size: 5 }).wait(),
    read: ({ queue }, buffer) => queue.read(buffer, Int32Array),
  };

  test.each(Object.keys(commands))("an application's error stays in its scope during a %s", async (name) => {
    using context = await openContext();
    const kernel = (await context.buildProgram(source)).kernel("add");
    device.pushErrorScope("validation");
    const completion = commands[name](context, context.createBuffer({ size: 8192 }), kernel);
    device.createBuffer({ label: "invalid application buffer", size: 16, usage: 0 });
    const applicationError = device.popErrorScope();
    await completion;
    expect((await applicationError)?.message).toContain("invalid application buffer");
  });

  test.each(Object.keys(commands))("the error of a %s never reaches the application's scope", async (name) => {
    using context = await openContext();
    const kernel = (await context.buildProgram(source)).kernel("add");
    const destroyed = createApplicationBuffer(new Int32Array(2048));
    const buffer = wrapGpuBuffer(context, destroyed);
    destroyed.destroy();
    device.pushErrorScope("validation");
    const completion = commands[name](context, buffer, kernel);
    const firstError = device.popErrorScope();
    device.pushErrorScope("validation");
    await expect(completion).rejects.toThrow(/destroyed/);
    expect([await firstError, await device.popErrorScope()]).toEqual([null, null]);
  });
});
