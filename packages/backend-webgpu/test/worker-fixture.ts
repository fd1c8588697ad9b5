/** `node worker-fixture.ts SCENARIO ENDING` runs a scenario in a worker, and prints its message and its exit code. */
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { createContext, registerAdapter } from "@ndrange/core";
import { gpuBufferOf, gpuDeviceOf, webgpuAdapter } from "../src/index.ts";

registerAdapter(webgpuAdapter);
const openContext = () => createContext({ device: "webgpu" });

const source = "kernel void k(global int *x) { x[get_global_id(0)] += get_global_id(0); }";

const scenarios = {
  /** Leaves a promise of each kind pending. */
  async pending(context, kernel) {
    const buffer = context.createBuffer({ size: 2 ** 20 });
    context.queue.launch(kernel, { global: [2 ** 18], args: [buffer] });
    void context.queue.read(buffer, Int32Array);
    void context.createQueue().read(buffer, Int32Array);
    void openContext();
    await Promise.resolve();
    return "pending";
  },
  async compute(context, kernel) {
    const queue = context.createQueue({ profiling: true });
    const buffer = context.createBuffer({ data: new Int32Array(2 ** 19).fill(1) });
    const event = queue.launch(kernel, { global: [2 ** 19], args: [buffer] });
    queue.fill(buffer, Uint8Array.of(1), { offset: 1, size: 1 });
    const values = await queue.read(buffer, Int32Array);
    return [values[0], values.at(-1), event.profile.duration > 0];
  },
  async interop(context) {
    const device = gpuDeviceOf(context);
    const buffer = context.createBuffer({ size: 16 });
    const upload = device.createBuffer({ size: 8, usage: 4, mappedAtCreation: true });
    new Int32Array(upload.getMappedRange()).set([5, 6]);
    upload.unmap();
    const texture = device.createTexture({ size: [1, 1], format: "r32sint", usage: 17 });
    const encoder = device.createCommandEncoder();
    const attachment = { view: texture.createView(), loadOp: "clear", storeOp: "store", clearValue: [7, 0, 0, 0] };
    encoder.beginRenderPass({ colorAttachments: [attachment] }).end();
    encoder.copyTextureToBuffer({ texture }, { buffer: gpuBufferOf(buffer).buffer }, [texture.width, texture.height]);
    encoder.copyBufferToBuffer(upload, 0, gpuBufferOf(buffer).buffer, 8, 8);
    device.queue.submit([encoder.finish()]);
    device.pushErrorScope("validation");
    device.createBuffer({ label: "invalid", size: 4, usage: 0 });
    const { message } = await device.popErrorScope();
    return [message.includes("invalid"), ...(await context.queue.read(buffer, Int32Array))];
  },
  /** A call that throws in the child process stops it. */
  async loss(context) {
    const buffer = context.createBuffer({ size: 4 });
    gpuDeviceOf(context).createBuffer({});
    const code = await context.queue.read(buffer, Int32Array).catch((error) => error.code);
    const next = await openContext();
    return [code, ...(await next.queue.read(next.createBuffer({ data: Int32Array.of(3) }), Int32Array))];
  },
};

if (isMainThread) {
  const [scenario, ending] = process.argv.slice(2);
  const worker = new Worker(import.meta.filename, { workerData: { scenario, ending } });
  worker.on("error", ({ message }) => console.log(message)).on("exit", (code) => console.log(`exit ${code}`));
  // `events.once` would reject when the worker's error overtakes its message, which travels on another port.
  console.log(String(await new Promise((resolve) => worker.once("message", resolve))));
  if (ending === "terminate") await worker.terminate();
  if (ending === "process exit") process.exit();
} else {
  const { scenario, ending } = workerData;
  const context = await openContext();
  parentPort.postMessage(await scenarios[scenario](context, (await context.buildProgram(source)).kernel("k")));
  if (ending === "throw") throw new Error("thrown");
  if (ending === "exit") process.exit(3);
  // Blocking keeps the promises pending until the main thread acts.
  if (ending !== "return") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}
