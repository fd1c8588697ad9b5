/** Indexing patterns that the backends optimize, at sizes large enough to trigger those optimizations. */
import { describeOnEachDevice } from "@ndrange/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createContext, local } from "../src/index.ts";

const height = 64;
const createNoise = (length) => Int32Array.from({ length }, (_, i) => (Math.imul(i + 1, 0x9e3779b1) >>> 20) - 999);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

const columns = [
  ["clamp(x + d, 0, w - 1)", (x, d, w) => clamp(x + d, 0, w - 1)],
  ["min((uint)(x + d), (uint)w - 1)", (x, d, w) => Math.min((x + d) >>> 0, w - 1)],
  ["clamp(w - 1 - x + d, 0, w - 1)", (x, d, w) => clamp(w - 1 - x + d, 0, w - 1)],
  ["clamp(2 * x + d - 40, 0, w - 1)", (x, d, w) => clamp(2 * x + d - 40, 0, w - 1)],
  ["(x + d + w) % w", (x, d, w) => (x + d + w) % w],
  ["(x + d) % 50 + 3", (x, d) => ((x + d) % 50) + 3],
  ["(x + d) & 63", (x, d) => (x + d) & 63],
  [
    "x + d < 0 ? -x - d : x + d >= w ? 2 * w - 2 - x - d : x + d",
    (x, d, w) => w - 1 - Math.abs(w - 1 - Math.abs(x + d)),
  ],
  ["x == 37 ? 0 : x", (x) => (x === 37 ? 0 : x)],
];

describeOnEachDevice("access patterns", (device) => {
  let context: Awaited<ReturnType<typeof createContext>>;
  beforeAll(async () => {
    context = await createContext({ device });
  });
  afterAll(() => context.release());

  /** Returns the final contents of the last array. An array that is passed twice is one buffer. */
  async function runKernel(source, global, size, ...values) {
    const arrays = values.filter(ArrayBuffer.isView);
    const buffers = new Map(arrays.map((data) => [data, context.createBuffer({ data })]));
    const args = values.map((value) => buffers.get(value) ?? value);
    context.queue.launch((await context.buildProgram(source)).kernel("k"), { global, local: size, args });
    return context.queue.read(buffers.get(arrays.at(-1)), arrays.at(-1).constructor);
  }

  test.each(columns)("a stencil over %s", async (column, reference) => {
    const source = `kernel void k(global const int *in, global int *out, int w) {
      int x = get_global_id(0), y = get_global_id(1), sum = 0;
      if (x >= w) return;
      for (int d = -3; d <= 3; d++) sum += (d + 5) * in[y * w + (${column})];
      out[y * w + x] = sum;
    }`;
    const w = 150;
    const input = createNoise(w * height);
    const expected = input.map((_, i) =>
      [-3, -2, -1, 0, 1, 2, 3].reduce((sum, d) => sum + (d + 5) * input[i - (i % w) + reference(i % w, d, w)], 0),
    );
    expect(await runKernel(source, [160, height], [16, 4], input, new Int32Array(w * height), w)).toEqual(expected);
  });

  test.each([2, 3, 4, 6])("structs of %i words, gathered and stored under a mask", async (words) => {
    const source = `typedef struct { int a[${words}]; } Record;
    kernel void k(global const Record *in, global Record *out) {
      int i = get_global_id(0);
      Record own = in[i], other = in[i * i % 8192];
      for (int j = 0; j < ${words}; j++) own.a[j] -= other.a[${words} - 1 - j];
      if (i < 4000 || i % 3 == 0) out[i] = own;
    }`;
    const input = createNoise(8192 * words);
    const expected = input.map((value, index) => {
      const i = Math.floor(index / words);
      return i < 4000 || i % 3 === 0 ? value - input[((i * i) % 8192) * words + words - 1 - (index % words)] : 0;
    });
    expect(await runKernel(source, [8192], [64], input, new Int32Array(input.length))).toEqual(expected);
  });

  test("byte stores inside a border do not modify the border", async () => {
    const source = `kernel void k(global const uchar *in, global uchar *out, int w) {
      int x = get_global_id(0), i = get_global_id(1) * w + x;
      if (x > 0 && x < w - 2) out[i] = in[i - 1] + 3 * in[i + 2];
    }`;
    const w = 128;
    const input = Uint8Array.from(createNoise(w * height));
    const expected = input.map((_, i) => (i % w > 0 && i % w < w - 2 ? input[i - 1] + 3 * input[i + 2] : 7));
    expect(await runKernel(source, [w, height], [16, 16], input, new Uint8Array(w * height).fill(7), w)).toEqual(
      expected,
    );
  });

  test("adjacent groups share only the tiles that they fill identically", async () => {
    const source = `kernel void k(global const int *in, global int *out, local int *byRow) {
      local int byColumn[8], byBoth[8];
      int x = get_local_id(0), y = get_local_id(1), sum = 0;
      if (y == 0) {
        byRow[x] = in[get_group_id(1) * 8 + x];
        byColumn[x] = in[get_global_id(0) + 1];
        byBoth[x] = in[get_global_id(0) + get_group_id(1)];
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int j = 0; j < 8; j++) sum += byRow[j] * byColumn[(j + x) % 8];
      out[get_global_id(1) * 128 + get_global_id(0)] = sum + byBoth[y];
    }`;
    const input = createNoise(256);
    const expected = new Int32Array(128 * height).map((_, i) => {
      const [left, row] = [i & 120, i >> 10];
      let sum = input[left + ((i >> 7) & 7) + row];
      for (let j = 0; j < 8; j++) sum += input[row * 8 + j] * input[left + ((j + i) & 7) + 1];
      return sum;
    });
    expect(await runKernel(source, [128, height], [8, 8], input, new Int32Array(128 * height), local(32))).toEqual(
      expected,
    );
  });

  test("a sum kept in memory is seen through another argument for the same buffer", async () => {
    const source = `kernel void k(global const int *in, global int *out, int n) {
      int i = get_global_id(0);
      for (int j = 0; j < n + i % 2; j++) out[i] += in[i];
    }`;
    const input = createNoise(8192);
    expect(await runKernel(source, [8192], [64], input, input, 3)).toEqual(
      input.map((value, i) => value << (3 + (i % 2))),
    );
    expect(await runKernel(source, [8192], [64], input, input.slice(), 0)).toEqual(
      input.map((value, i) => value << (i % 2)),
    );
  });
});
