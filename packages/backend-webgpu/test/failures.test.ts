import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describeOnGpu } from "@ndrange/testing";
import { afterEach, expect, test, vi } from "vitest";
import { globals } from "webgpu";
import { gpuDeviceOf } from "../src/index.ts";
import { openContext } from "./harness.ts";

const { prototype } = globals.GPUDevice;
const source = "kernel void k(global int *x) { x[0]++; }";

async function runScript(script, env = {}) {
  const prelude = `import * as core from "@ndrange/core";
    import { webgpuAdapter } from "@ndrange/backend-webgpu";
    core.registerAdapter(webgpuAdapter);`;
  const flags = ["--conditions=ndrange-source", "--expose-gc", "--input-type=module", "--eval", prelude + script];
  const options = { cwd: import.meta.dirname, env: { ...process.env, ...env }, timeout: 30_000 };
  return (await promisify(execFile)(process.execPath, flags, options)).stdout.trim();
}

/** Makes the device's next call of `method` fail, as a driver might. */
function failNextCall(method, overrides) {
  const original = prototype[method];
  vi.spyOn(prototype, method).mockImplementationOnce(function (descriptor) {
    return original.call(this, { ...descriptor, ...overrides });
  });
}

describeOnGpu("failures", () => {
  afterEach(() => vi.restoreAllMocks());

  test("a shader that the GPU rejects fails its launch and not the write before it", async () => {
    using context = await openContext();
    const { queue } = context;
    const kernel = (await context.buildProgram(source)).kernel("k");
    const x = context.createBuffer({ size: 4 });
    failNextCall("createShaderModule", { code: "not WGSL" });
    const write = queue.write(x, Int32Array.of(5));
    const launch = queue.launch(kernel, { global: [1], args: [context.createBuffer({ size: 4 })] });
    await expect(launch.wait()).rejects.toMatchObject({ code: "BUILD_PROGRAM_FAILURE" });
    await write.wait();
    expect([...(await queue.read(x, Int32Array))]).toEqual([5]);
  });

  test("a buffer that the GPU can't allocate fails the commands that use it", async () => {
    using context = await openContext();
    const { queue } = context;
    const small = context.createBuffer({ data: Int32Array.of(5) });
    failNextCall("createBuffer", { size: 2 ** 50 });
    const large = context.createBuffer({ size: 2 ** 25 });
    const failure = { code: "MEM_OBJECT_ALLOCATION_FAILURE" };
    await expect(queue.fill(large, Int32Array.of(1)).wait()).rejects.toMatchObject(failure);
    await expect(queue.read(large, Int32Array)).rejects.toMatchObject(failure);
    expect([...(await queue.read(small, Int32Array))]).toEqual([5]);
  });

  test("a lost device fails its commands, and a new context works", async () => {
    using lost = await openContext();
    const x = lost.createBuffer({ size: 4 });
    gpuDeviceOf(lost).destroy();
    for (let i = 0; i < 2; i++) {
      await expect(lost.queue.read(x, Int32Array)).rejects.toMatchObject({ code: "DEVICE_LOST" });
    }
    using context = await openContext();
    expect([...(await context.queue.read(context.createBuffer({ size: 4 }), Int32Array))]).toEqual([0]);
  });

  test("a process survives collections, and exits without releasing anything", async () => {
    const script = `const context = await core.createContext({ device: "webgpu" });
      const kernel = (await context.buildProgram(${JSON.stringify(source)})).kernel("k");
      const x = context.createBuffer({ size: 4 });
      for (let i = 0; i < 5; i++) { gc(); await context.queue.launch(kernel, { global: [1], args: [x] }).wait(); }
      console.log(String(await context.queue.read(x, Int32Array)));`;
    expect(await runScript(script)).toBe("5");
  });
});

test.runIf(process.platform === "linux")("without a driver there is a reason and a cure", async () => {
  const script = "console.log(JSON.stringify(await core.getMissingDevices()));";
  expect(JSON.parse(await runScript(script, { VK_DRIVER_FILES: "none.json" }))).toEqual([
    { id: "webgpu", reason: expect.stringContaining("no GPU"), cure: expect.stringContaining("driver") },
  ]);
});
