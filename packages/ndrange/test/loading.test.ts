import { mayHaveNvidiaGpu } from "@ndrange/backend-opencl/presence";
import { mayHaveGpu } from "@ndrange/backend-webgpu/presence";
import { expect, test, vi } from "vitest";
import { createContext } from "../src/index.ts";

const loaded = vi.hoisted(() => []);
vi.mock("@ndrange/backend-cpu", (original) => {
  loaded.push("cpu");
  return original();
});
vi.mock("@ndrange/backend-webgpu", () => {
  loaded.push("webgpu");
  return { webgpuAdapter: { discover: async () => ({ reason: "", cure: "" }) } };
});
vi.mock("@ndrange/backend-opencl", () => {
  loaded.push("opencl");
  return { openclAdapter: { discover: async () => ({ reason: "", cure: "" }) } };
});
vi.mock("@ndrange/backend-opencl/presence", () => ({ mayHaveNvidiaGpu: vi.fn(async () => false) }));
vi.mock("@ndrange/backend-webgpu/presence", () => ({ mayHaveGpu: vi.fn(async () => false) }));

test("a backend is loaded only when its device may be selected", async () => {
  expect(loaded).toEqual([]);
  (await createContext({ device: "cpu" })).release();
  (await createContext()).release();
  expect(loaded).toEqual(["cpu"]);
  mayHaveGpu.mockResolvedValue(true);
  mayHaveNvidiaGpu.mockResolvedValue(true);
  using context = await createContext();
  expect([context.device.id, ...loaded]).toEqual(["cpu", "cpu", "opencl", "webgpu"]);
});
