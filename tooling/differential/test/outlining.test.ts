import { expect, test, vi } from "vitest";
import { compareDevices } from "../src/compare.ts";
import { openNdrangeDevice } from "../src/devices/ndrange.ts";
import { generateSample } from "../src/generator/sample.ts";

// A budget this small puts function boundaries inside masked regions, loops, interleaved accesses and deferred
// conditions.
const estimateCost = vi.hoisted(() => vi.fn(() => 1));
vi.mock("../../../packages/backend-cpu/src/wasm/outline-policy.ts", async (importOriginal) => {
  const { outlinePolicy } = await importOriginal();
  return { outlinePolicy: { ...outlinePolicy, procedureCost: 0, regionCost: 3, estimateCost } };
});

test("cpu agrees with check when every few instructions are a function of their own", async () => {
  const devices = await Promise.all(["check", "cpu"].map((device) => openNdrangeDevice(device, { device })));
  for (let seed = 0; seed < 20; seed++) {
    expect(await compareDevices(generateSample(seed), devices), `seed ${seed}`).toBeUndefined();
  }
  for (const device of devices) device.release();
  expect(estimateCost).toHaveBeenCalled();
});
