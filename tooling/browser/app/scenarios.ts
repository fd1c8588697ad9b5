/** Application scenarios. Each function returns plain data for a test to assert on. */
import { type Context, type ContextOptions, createContext, local } from "ndrange";
import { adoptGpuDevice, flushGpu, wrapGpuBuffer } from "ndrange/webgpu";

const source = `
  #include "width.h"
  kernel void sum(global const uint *in, global uint *out, local uint *part) {
    uint i = get_local_id(0);
    part[i] = in[get_global_id(0)];
    for (uint half_width = WIDTH / 2; half_width > 0; half_width /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i < half_width) part[i] += part[i + half_width];
    }
    if (i == 0) atomic_add(out, part[0]);
  }
  kernel void squares(global uint *out) { uint i = get_global_id(0); out[i] = i * i; }
  kernel void greet() { printf("%s %d%%\\n", "héllo", 42); }
  kernel void race(global int *out) { out[0] = get_global_id(0); }
  kernel void churn(global uint *out, ulong iterations) {
    uint h = get_global_id(0);
    for (ulong i = 0; i < iterations; i++) h = h * 1664525 + (h >> 7);
    out[get_global_id(0) % 64] = h;
  }`;

async function openContext(options: ContextOptions) {
  const context = await createContext(options);
  const program = await context.buildProgram(source, { files: { "width.h": "#define WIDTH 64" } });
  return { context, queue: context.queue, kernel: (name: string) => program.kernel(name) };
}

const describeDevice = ({ device }: Context) => ({ id: device.id, threads: device.limits.computeUnits });

/** Adds the numbers below `count`. On `cpu`, "always" sends a launch of any size to the workers. */
export async function computeSum(device: string | undefined, count: number) {
  const { context, queue, kernel } = await openContext({ device, specialise: "always" });
  try {
    const numbers = context.createBuffer({ data: Uint32Array.from({ length: count }, (_, index) => index) });
    const total = context.createBuffer({ size: 4 });
    queue.launch(kernel("sum"), { global: [count], local: [64], args: [numbers, total, local(256)] });
    const [value] = await queue.read(total, Uint32Array);
    return { ...describeDevice(context), value };
  } finally {
    context.release();
  }
}

export async function runHashLoop(iterationCount: number) {
  const { context, queue, kernel } = await openContext({ device: "cpu" });
  const out = context.createBuffer({ size: 256 });
  queue.launch(kernel("churn"), { global: [16], args: [out, iterationCount] });
  return [...(await queue.read(out, Uint32Array))];
}

/** Opens and releases contexts without yielding to the event loop, and keeps references to the released ones. */
export async function reopenContexts(contextCount: number) {
  const released: Context[] = [];
  let total = 0;
  while (released.length < contextCount) {
    const { context, queue, kernel } = await openContext({ device: "cpu" });
    const out = context.createBuffer({ size: 16 });
    queue.launch(kernel("squares"), { global: [4], args: [out] });
    total += (await queue.read(out, Uint32Array))[3] ?? 0;
    context.release();
    released.push(context);
  }
  return total;
}

/** Opens contexts until creation fails. */
export async function exhaustContexts() {
  const contexts: Context[] = [];
  while (contexts.length < 20_000) contexts.push(await createContext({ device: "cpu" }));
}

export async function printGreeting(device: string) {
  const { queue, kernel } = await openContext({ device });
  await queue.launch(kernel("greet"), { global: [1], args: [] }).wait();
}

export async function launchRacyKernel() {
  const { context, queue, kernel } = await openContext({ device: "check" });
  await queue.launch(kernel("race"), { global: [2], args: [context.createBuffer({ size: 4 })] }).wait();
}

/** Aborts a launch after five timer ticks, which fire only if the page is responsive. Then runs another launch. */
export async function abortLaunch(device: string, itemCount: number, iterationCount: number) {
  const { context, queue, kernel } = await openContext({ device });
  const out = context.createBuffer({ size: 256 });
  const controller = new AbortController();
  const event = queue.launch(kernel("churn"), {
    global: [itemCount],
    args: [out, iterationCount],
    signal: controller.signal,
  });
  for (let tick = 0; tick < 5; tick++) await new Promise((resolve) => setTimeout(resolve, 20));
  controller.abort();
  const code = await event.wait().catch((error) => error.code);
  queue.launch(kernel("squares"), { global: [4], args: [out] });
  return { code, after: [...(await queue.read(out, Uint32Array, { size: 16 }))] };
}

/** Fills a buffer of the application's own device, and reads it without ndrange after the context's release. */
export async function adoptDevice() {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error("no adapter");
  const device = await adapter.requestDevice();
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const appBuffer = device.createBuffer({ size: 16, usage: STORAGE | COPY_SRC | COPY_DST });
  const { context, queue, kernel } = await openContext({ device: adoptGpuDevice(device) });
  queue.launch(kernel("squares"), { global: [4], args: [wrapGpuBuffer(context, appBuffer)] });
  flushGpu(context);
  context.release();

  const staging = device.createBuffer({ size: 16, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(appBuffer, staging);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);
  return [...new Uint32Array(staging.getMappedRange())];
}
