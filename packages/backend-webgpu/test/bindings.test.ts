import { local } from "@ndrange/core";
import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";
import { range, useGpu } from "./harness.ts";

describeOnGpu("bindings", () => {
  const gpu = useGpu();

  test("one buffer in two arguments, as two types", async () => {
    const source = `kernel void k(global float *floats, global const int *bits) {
      int i = get_global_id(0);
      floats[i] = 1.0f;
      floats[i] = bits[i] >> 23;
    }`;
    const buffer = gpu.buffer(new Float32Array(4));
    await gpu.launch(source, { global: [4], args: [buffer, buffer] });
    expect(await gpu.read(buffer, Float32Array)).toEqual([127, 127, 127, 127]);
  });

  test.each([0, 4, 16, 260])("vectors in a sub-buffer at byte %i", async (offset) => {
    const source = `kernel void k(global float *out, global const float *in) {
      int i = get_global_id(0);
      vstore4(vload4(i, in).wzyx, i, out);
    }`;
    const [from, to] = [gpu.buffer(Float32Array.from(range(80))), gpu.buffer(new Float32Array(80))];
    const args = [to, from].map((buffer) => buffer.subBuffer({ offset, size: 32 }));
    await gpu.launch(source, { global: [2], args });
    const first = offset / 4;
    const expected = range(80, (i) => (i >= first && i < first + 8 ? first + ((i - first) ^ 3) : 0));
    expect(await gpu.read(to, Float32Array)).toEqual(expected);
  });

  test("more buffers than bindings", async () => {
    const count = 40;
    const source = `constant int table[] = {5, 6, 7};
    kernel void k(${range(count, (n) => `global const int *in${n}, global int *out${n}`).join(", ")}) {
      int i = get_global_id(0);
      ${range(count, (n) => `out${n}[i] += in${n}[i] + table[i];`).join("\n")}
    }`;
    const pairs = range(count, (n) => [Int32Array.of(n, 2 * n, 3 * n), new Int32Array(3 + n).fill(1)].map(gpu.buffer));
    for (const _ of range(2)) await gpu.launch(source, { global: [3], args: pairs.flat() });
    for (const [n, [, out]] of pairs.entries()) {
      expect(await gpu.read(out)).toEqual(range(3 + n, (i) => (i < 3 ? 1 + 2 * ((i + 1) * n + 5 + i) : 1)));
    }
  });

  test("a constant that controls barriers may be in a buffer that is written", async () => {
    const source = `kernel void k(global int *out, constant int *rounds) {
      for (int i = 0; i < *rounds; i++) { barrier(CLK_GLOBAL_MEM_FENCE); out[get_global_id(0)]++; }
    }`;
    const buffer = gpu.buffer(Int32Array.of(3, 0, 0));
    const args = [buffer.subBuffer({ offset: 4, size: 8 }), buffer.subBuffer({ offset: 0, size: 4 })];
    await gpu.launch(source, { global: [2], local: [2], args });
    expect(await gpu.read(buffer)).toEqual([3, 3, 3]);
  });

  test("program-scope constants of several types", async () => {
    const source = `constant char text[] = "abcde";
    constant float halves[] = {${range(300, (i) => `${i}.5f`)}};
    kernel void k(global int *out) { int i = get_global_id(0); out[i] = text[i % 5] + 2 * halves[i]; }`;
    expect(await gpu.run(source, { length: 300 })).toEqual(range(300, (i) => 97 + (i % 5) + 2 * i + 1));
  });

  test("null pointers", async () => {
    const source = `kernel void k(global int *out, global int *optional) {
      if (optional) *optional = 1;
      *out = optional ? *optional : 7;
    }`;
    expect(await gpu.run(source, { length: 1, args: [null] })).toEqual([7]);
    expect(await gpu.run(source, { length: 1, args: [gpu.buffer(new Int32Array(1))] })).toEqual([1]);
  });

  test.each([0, 1, 2])("over 65,535 groups on axis %i", async (axis) => {
    const source = `kernel void k(global int *out) { out[get_global_id(${axis})] += get_group_id(${axis}); }`;
    const global = range(3, (otherAxis) => (otherAxis === axis ? 70_001 : 1));
    expect(await gpu.run(source, { length: 70_001, global, local: [1, 1, 1] })).toEqual(range(70_001));
  });

  test("adjacent threads store bytes and shorts", async () => {
    const source = `kernel void k(global short *out) {
      local char bytes[64];
      char own[8];
      int i = get_global_id(0);
      for (int j = 0; j < 8; j++) own[(i + j) % 8] = -j;
      bytes[i] = own[0] - i;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[i] = bytes[63 - i];
    }`;
    const expected = range(64, (i) => 0 - ((i + 1) % 8) - (63 - i));
    expect(await gpu.run(source, { length: 64, Type: Int16Array, local: [64] })).toEqual(expected);
  });

  test("atomics of both signs and plain floats share a buffer", async () => {
    const source = `kernel void k(global int *ints, global uint *uints, global float *floats) {
      int i = get_global_id(0);
      atomic_min(&ints[0], i - 50);
      atomic_max(&ints[1], i - 50);
      atomic_max(&uints[2], (uint)(i - 50));
      for (int seen = 0, old; (old = atomic_cmpxchg(&ints[3], seen, seen + 2)) != seen;) seen = old;
      if (i == 0) floats[4] = 2.0f;
    }`;
    const buffer = gpu.buffer(new Int32Array(5));
    await gpu.launch(source, { global: [128], args: [buffer, buffer, buffer] });
    expect(await gpu.read(buffer)).toEqual([-50, 77, -1, 256, 0x4000_0000]);
  });

  test("local arguments change size, and may fill local memory to the last word", async () => {
    const source = `kernel void k(global int *out, local int *a, local int *b, int last) {
      local int c;
      if (get_local_id(0) == 0) { a[last] = 1; *b = 20; c = 300; }
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = a[last] + *b + c;
    }`;
    for (const size of [4, 1000, gpu.context.device.limits.localMemorySize - 8]) {
      const args = [local(size), local(4), size / 4 - 1];
      expect(await gpu.run(source, { length: 2, local: [2], args })).toEqual([321, 321]);
    }
  });

  test("a struct argument is indexed at run time", async () => {
    const source = `typedef struct { uchar bytes[6]; } Six;
    kernel void k(global int *out, Six six) { out[get_global_id(0)] = six.bytes[get_global_id(0)]; }`;
    const bytes = [1, 2, 3, 250, 5, 6];
    expect(await gpu.run(source, { length: 6, args: [{ bytes }] })).toEqual(bytes);
  });
});
