import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";
import { range, useGpu } from "./harness.ts";

describeOnGpu("shaders", () => {
  const gpu = useGpu();
  const runStatements = (body, options) =>
    gpu.run(`kernel void k(global int *out) { int i = get_global_id(0); ${body} }`, options);

  test("operations that WGSL rejects in constant expressions", async () => {
    const body = `int zero = 0, wide = 33, own[4];
      own[i & 3] = i;
      out[0] = (i + 9) / zero; out[1] = (i + 9) % zero; out[2] = (i + 1) << wide;
      out[3] = as_int(i ? 1.0f : INFINITY); out[4] = as_int(i ? 1.0f : -0.0f);
      out[5] = isnan(i ? 1.0f : NAN);
      if (i) { out[0x3fffffff] = own[zero + 400] + (int)(1.0f / zero); }
      out[6] = own[0] + (i - 7) % 4;`;
    expect(await runStatements(body, { length: 7, global: [1] })).toEqual([9, 0, 2, 0x7f80_0000, -(2 ** 31), 1, -3]);
  });

  test("large unsigned integers round to the nearest float", async () => {
    const source = "kernel void k(global float *out, uint first) { uint i = get_global_id(0); out[i] = first + i; }";
    const first = 2 ** 31 + 2 ** 30;
    const floats = await gpu.run(source, { length: 1024, Type: Float32Array, args: [first] });
    expect(floats).toEqual(range(1024, (i) => Math.fround(first + i)));
  });

  test("names that WGSL reserves", async () => {
    const source = `kernel void k(global int *launch) {
      local int var[1]; int fn = 2, loop[2], main = get_global_id(0);
      var[0] = fn; loop[main] = var[main]; launch[0] = loop[0];
    }`;
    expect(await gpu.run(source, { length: 1 })).toEqual([2]);
  });

  test.each([
    ["int j = 0; j < i; j++", (i) => range(i)],
    ["int j = i; j >= -70; j--", (i) => range(i + 71, (n) => i - n)],
    ["uint j = i; j > 0; j--", (i) => range(i, (n) => i - n)],
    ["int j = -5; j <= 900; j += 7", () => range(130, (n) => 7 * n - 5)],
    ["int j = i - 3; j < 12; j += 4", (i) => range(4, (n) => i - 3 + 4 * n).filter((j) => j < 12)],
    ["uint j = 5 * i; j >= 7; j -= 3", (i) => range(40, (n) => 5 * i - 3 * n).filter((j) => j >= 7)],
    ["int j = 2; j <= i; j++", (i) => range(i + 1).slice(2)],
    ["uint j = 0; j <= i; j += 2", (i) => range(i + 1).filter((j) => j % 2 === 0)],
    ["int j = 0; j < 200 && j < i * i; j++", (i) => range(Math.min(200, i * i))],
    ["int j = 1; j < i; j *= 2", (i) => range(5, (n) => 2 ** n).filter((j) => j < i)],
  ])("for (%s)", async (header, visited) => {
    const body = `int a = 1, b = 2; for (${header}) { int t = a; a = b; b = t * 3 + j; } out[i] = a ^ b;`;
    const applyIteration = ([a, b], j) => [b, (Math.imul(a, 3) + j) | 0];
    const expected = range(20, (i) => visited(i).reduce(applyIteration, [1, 2])).map(([a, b]) => a ^ b);
    expect(await runStatements(body, { length: 20 })).toEqual(expected);
  });

  test("an else-if chain deeper than WGSL nests", async () => {
    const chain = range(100, (n) => `if (i == ${n}) { out[i] = ${n * n}; r = out[i] + 1; } else`).join(" ");
    const expected = range(102, (i) => (i < 100 ? 2 * i * i + 1 : -1));
    expect(await runStatements(`int r; ${chain} r = -1; out[i] += r;`, { length: 102 })).toEqual(expected);
  });

  test("barriers under conditions that are uniform only at run time", async () => {
    const body = `local int more, values[8];
      if (i >= 8) return;
      values[i] = i;
      if (i == 0) more = 3;
      barrier(CLK_LOCAL_MEM_FENCE);
      while (more) {
        int next = values[(i + 1) % 8];
        barrier(CLK_LOCAL_MEM_FENCE);
        values[i] = next;
        if (i == 0) more--;
        barrier(CLK_LOCAL_MEM_FENCE);
      }
      out[i] = values[i];`;
    expect(await runStatements(body, { length: 8, local: [8] })).toEqual(range(8, (i) => (i + 3) % 8));
  });

  test("too much private memory is rejected with the kernel's name, and the context stays usable", async () => {
    const body = "int own[10000000]; own[out[0]] = i; out[1] = own[out[2]];";
    await expect(runStatements(body, { length: 3 })).rejects.toMatchObject({
      code: "OUT_OF_RESOURCES",
      message: expect.stringMatching(/"k".*40000000 bytes of private memory/),
    });
    expect(await runStatements("out[i] = i;", { length: 2 })).toEqual([0, 1]);
  });

  test("compile() needs no launch", async () => {
    const source = "kernel void k(global int *x, local int *y) { y[x[0]] = 1; x[1] = y[x[2]]; }";
    await expect((await gpu.context.buildProgram(source)).kernel("k").compile()).resolves.toBeUndefined();
  });
});
