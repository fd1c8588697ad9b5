// Tests a kernel with no GPU: npx vitest run examples/vitest
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readLaunchFile, runLaunchFrom } from "@ndrange/launch/node";
import { type Context, createContext, local } from "ndrange";
import { describe, expect, test, vi } from "vitest";

const directory = import.meta.dirname;
const source = readFileSync(join(directory, "scan.cl"), "utf8");

async function runScan(context: Context, data: Float32Array): Promise<number[]> {
  using program = await context.buildProgram(source, { name: "scan.cl" });
  using kernel = program.kernel("scan");
  using values = context.createBuffer({ data });
  context.queue.launch(kernel, { global: [data.length], local: [data.length], args: [values, local(data.byteLength)] });
  return [...(await context.queue.read(values, Float32Array))];
}

// On "check", a race or a bad address fails the test even when the values come out right.
describe.each(["cpu", "check"])("scan on %s", (device) => {
  test("gives the running totals, and releases what it made", async () => {
    const checkLeaks = vi.fn();
    const context = await createContext({ device, checkLeaks });
    expect(await runScan(context, Float32Array.of(3, 1, 4, 1, 5))).toEqual([3, 4, 8, 9, 14]);
    context.release();
    expect(checkLeaks).not.toHaveBeenCalled();
  });

  test("is within the 2 ULP that its launch file allows", async () => {
    using context = await createContext({ device });
    const launch = readLaunchFile(join(directory, "scan.launch.json"));
    const { failure, memory } = await runLaunchFrom(launch, { folder: directory, context });
    expect(failure).toBeUndefined();
    expect(memory[0]?.check).toBeDefined();
    expect(memory[0]?.check?.difference).toBeUndefined();
  });
});

test("scans 256 values on the smallest WebGPU device, but no more", async () => {
  using context = await createContext({ device: "cpu", limits: "webgpu-minimum" });
  expect((await runScan(context, new Float32Array(256).fill(1))).at(-1)).toBe(256);
  await expect(runScan(context, new Float32Array(257))).rejects.toThrow("the device's limit is 256");
});
