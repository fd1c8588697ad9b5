// Nonstandard idioms of published kernels, which the conformance suite does not cover.
import { describeOnEachDevice } from "@ndrange/testing";
import { expect, test } from "vitest";
import { createContext } from "../src/index.ts";

async function runKernel(device, statements) {
  const context = await createContext({ device });
  const program = await context.buildProgram(`kernel void k(global int *out) {
    int i = get_global_id(0);
    ${statements}
  }`);
  const out = context.createBuffer({ size: 16 });
  context.queue.launch(program.kernel("k"), { global: [4], local: [4], args: [out] });
  return Array.from(await context.queue.read(out, Int32Array));
}

describeOnEachDevice("real-world source", (device) => {
  test("a local array in an inner scope is shared by the group", async () => {
    const statements = `if (get_group_id(0) == 0) {
      local int shared[4];
      shared[i] = 10 * i;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = shared[3 - i];
    }`;
    expect(await runKernel(device, statements)).toEqual([30, 20, 10, 0]);
  });

  test("a private table of mixed fields keeps its values", async () => {
    const statements = `const struct { char c; float f; long l; } rows[40] = {
      { -1, 2.0f, 1L << 32 }, { 5, -8.0f, -(3L << 32) }, [3] = { .f = 7.0f }
    };
    out[i] = rows[i].c + (int)rows[i].f + (int)(rows[i].l >> 32);`;
    expect(await runKernel(device, statements)).toEqual([2, -6, 0, 7]);
  });
});
