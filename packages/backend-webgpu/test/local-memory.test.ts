import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";
import { range, useGpu } from "./harness.ts";

const createReverseSource = (bytes, condition) => `kernel void k(global int *p) {
  local int tile[${bytes / 4}];
  int i = get_local_id(0), last = ${bytes / 4 - 1};
  tile[last - i] = i;
  if (${condition}) barrier(CLK_LOCAL_MEM_FENCE);
  p[i] = tile[last - 127 + i];
}`;

describeOnGpu("local memory", () => {
  const gpu = useGpu();
  const getLimit = () => gpu.context.device.limits.localMemorySize;
  const geometry = { length: 128, local: [128] };

  const getLocalMemorySize = async (source) =>
    (await gpu.context.buildProgram(source)).kernel("k").workGroupInfo().localMemorySize;

  test("uniform barriers need no local memory", async () => {
    expect(await getLocalMemorySize(createReverseSource(1024, "get_group_id(0) == 0"))).toBe(1024);
  });

  test("the barrier fallback takes 16 bytes, and a kernel that just fits runs", async () => {
    const source = createReverseSource(getLimit() - 16, "p[i] == 0");
    expect(await getLocalMemorySize(source)).toBe(getLimit());
    expect(await gpu.run(source, geometry)).toEqual(range(128).reverse());
  });

  test("a kernel that leaves no space for the fallback is rejected with its actual size", async () => {
    await expect(gpu.run(createReverseSource(getLimit(), "p[i] == 0"), geometry)).rejects.toThrow(
      String(getLimit() + 16),
    );
  });
});
