import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";
import { createContext } from "../src/index.ts";
import { gpuDeviceOf } from "../src/webgpu.ts";

test("on the cpu, a launch that waits for the workers is aborted at once, and never runs", async () => {
  using context = await createContext({ device: "cpu" });
  const program = await context.buildProgram("kernel void k(volatile global int *x) { x[1] = 1; while (x[0] == 0); }");
  const queue = context.createQueue({ outOfOrder: true });
  const [ahead, behind] = [0, 1].map(() => {
    const controller = new AbortController();
    const buffer = context.createBuffer({ size: 8 });
    const event = queue.launch(program.kernel("k"), { global: [1], args: [buffer], signal: controller.signal });
    return { controller, buffer, event };
  });
  for (const { controller, event } of [behind, ahead]) {
    expect(event.status).toBe("running");
    controller.abort();
    await expect(event.wait()).rejects.toMatchObject({ code: "ABORTED" });
  }
  // A read would reject, but this mapping is a view of the device's own bytes.
  using mapping = await queue.map(behind.buffer, Int32Array, { mode: "write-invalidate" });
  expect([mapping.copied, ...mapping.data]).toEqual([false, 0, 0]);
});

describeOnGpu("a GPU", () => {
  test("times a launch by its own clock if it has one", async () => {
    using context = await createContext({ device: "webgpu" });
    const kernel = (await context.buildProgram("kernel void k(global int *x) { x[get_global_id(0)]++; }")).kernel("k");
    const args = [context.createBuffer({ size: 4096 })];
    const event = context.createQueue({ profiling: true }).launch(kernel, { global: [1024], args });
    await event.wait();
    expect(event.profile.clock).toBe(gpuDeviceOf(context).features.has("timestamp-query") ? "device" : "host");
  });

  test("that is lost resolves context.lost, and fails what waits", async () => {
    using context = await createContext({ device: "webgpu" });
    const waiting = context.queue.marker({ waitFor: [context.createUserEvent()] });
    gpuDeviceOf(context).destroy();
    const loss = await context.lost;
    expect(loss.code).toBe("DEVICE_LOST");
    for (const event of [waiting, context.queue.marker()]) await expect(event.wait()).rejects.toBe(loss);
  });
});
