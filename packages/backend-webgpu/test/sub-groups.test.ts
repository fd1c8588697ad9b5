import { describeOnGpu } from "@ndrange/testing";
import { afterEach, expect, test, vi } from "vitest";
import { gpuDeviceOf } from "../src/index.ts";
import { openContext, range, useGpu } from "./harness.ts";

describeOnGpu("sub-groups", () => {
  const gpu = useGpu();
  afterEach(() => vi.restoreAllMocks());

  test("use the device's subgroups and no local memory, also in a group that must be padded", async ({ skip }) => {
    const device = gpuDeviceOf(gpu.context);
    if (!device.features.has("subgroup-size-control")) skip("the GPU lacks subgroup-size-control");
    const createShaderModule = vi.spyOn(device, "createShaderModule");
    const source = `__attribute__((intel_reqd_sub_group_size(4)))
      kernel void k(global int *out) { out[get_global_id(0)] += sub_group_reduce_add(1); }`;
    const sizes = await gpu.run(source, { length: 12, local: [6] });
    expect(sizes).toEqual(range(12, (id) => (id % 6 < 4 ? 4 : 2)));
    const [{ code }] = createShaderModule.mock.lastCall;
    expect(code).toContain("subgroupShuffle(");
    expect(code).not.toContain("var<workgroup>");
  });

  test.for([
    ["more than 16 threads in a group", 16],
    ["every subgroup size", 0],
  ])("are emulated where the driver refuses %s", async ([, maximumThreads]) => {
    using context = await openContext();
    const device = gpuDeviceOf(context);
    const createShaderModule = device.createShaderModule.bind(device);
    vi.spyOn(device, "createShaderModule").mockImplementation(({ code }) => {
      const threadCount = Number(/@workgroup_size\((\d+)\) @subgroup_size/.exec(code)?.[1]);
      return createShaderModule({ code: threadCount > maximumThreads ? "not WGSL" : code });
    });
    const program = await context.buildProgram(`__attribute__((intel_reqd_sub_group_size(4)))
      kernel void k(global int *out) { out[get_global_id(0)] = sub_group_reduce_add(1); }`);
    for (const groupSize of [16, 64]) {
      const out = context.createBuffer({ size: 4 * 64 });
      context.queue.launch(program.kernel("k"), { global: [64], local: [groupSize], args: [out] });
      expect([...(await context.queue.read(out, Int32Array))]).toEqual(range(64, () => 4));
    }
  });

  test("count the local memory that their emulation needs", async () => {
    const { localMemorySize } = gpu.context.device.limits;
    const defineKernel = (freeBytes) => `kernel void k(global int *out) {
      local int words[${(localMemorySize - freeBytes) / 4}];
      words[get_local_id(0)] = 1;
      out[get_global_id(0)] = sub_group_reduce_add(words[get_local_id(0)]);
    }`;
    const geometry = { length: 64, local: [64] };
    expect(await gpu.run(defineKernel(4 * 64 + 16), geometry)).toEqual(range(64, () => 32));
    await expect(gpu.run(defineKernel(16), geometry)).rejects.toThrow("(sub-group functions): 272");
  });
});
