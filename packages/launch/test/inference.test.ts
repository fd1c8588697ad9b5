import { expect, test } from "vitest";
import { getScalars, runKernel } from "./support.ts";

const getDescriptions = ({ args }) => args.map(({ description }) => description);
const getLengths = ({ memory }) => memory.map(({ length }) => length);

test("a 1D launch gets a matching count, random inputs and zeroed outputs", async () => {
  const result = await runKernel(
    "global float4 *a, global float *b, float gain, int n",
    "if (x < n) b[x] = gain * a[x].w;",
  );
  expect([result.launch.global, result.launch.local]).toEqual([[1024], undefined]);
  expect(getDescriptions(result)).toEqual(["length 1024, random", "length 1024, zeros", "0.5", "1024"]);
});

test("buffer lengths follow the sizes, and cover loops that do not depend on them", async () => {
  const body = "for (int j = 0; j <= 2 * radius; j++) out[y * width + x] += in[(y + j) * width + x] * w[j];";
  const parameters = "global float *in, constant float *w, global float *out, int width, int imageHeight, int radius";
  expect((await runKernel(parameters, body)).launch.global).toEqual([256, 256]);
  expect(getDescriptions(await runKernel(parameters, body, { global: [10, 5] }))).toEqual([
    ...["length 50, random", "length 7, random", "length 50, random"],
    ...["10", "5", "3"],
  ]);
});

test.each([
  ["an early return", "if (x >= 10 || n < 0) return; a[x] = 1;", 10],
  ["a guard on a multiple", "if (4 * x + 3 < n) a[x] = 1;", 256],
  ["a branch never taken", "a[0] = 1; if (n == 7) a[5000] = 1;", 1],
  ["a clamped float", "a[(int)(clamp(f[x] * 1e9f, 0.0f, 1.0f) * 65535)] = 1;", 65536],
  ["a pointer that steps", "global int *p = a + x; for (int i = 0; i < n; i++, p += 3) *p = i;", 4096],
  ["a loop that counts down", "for (int i = 2 * n; i > 0; i--) a[i - 1] = x;", 2048],
  ["whole tiles", "for (int t = 0; t < n; t += 16) a[t + (x & 15)] = 1;", 1024],
  ["the best index so far", "int b = 0; for (int i = 1; i < n; i++) if (f[i] < f[b]) b = i; a[b] = 1;", 1024],
])("a length follows %s", async (_, body, length) => {
  expect(getLengths(await runKernel("global int *a, global float *f, int n", body))[0]).toBe(length);
});

test("groups fit the kernel's local memory, and local pointers fit the groups", async () => {
  const body = "local int own[64]; own[l] = more[l] = x; barrier(CLK_LOCAL_MEM_FENCE); out[x] = own[0] + more[0];";
  const { launch } = await runKernel("global int *out, local long *more", body);
  expect([launch.local, launch.args.more]).toEqual([[64], { localBytes: 512 }]);
  const tiled = "local int t[8][8]; t[get_local_id(1)][l] = x; barrier(CLK_LOCAL_MEM_FENCE); out[x] = t[l][0];";
  expect((await runKernel("global int *out", tiled)).launch.local).toEqual([8, 8]);
});

test("the launch follows a given size or buffer, rounded up to a required group", async () => {
  const attribute = "__attribute__((reqd_work_group_size(8, 1, 1)))";
  const inferGlobalSize = async (...kernel) => (await runKernel(...kernel)).launch.global;
  expect(await inferGlobalSize("global int *a, uint count", "a[x] = 1;", { args: { count: 20 }, attribute })).toEqual([
    24,
  ]);
  expect(await inferGlobalSize("global int2 *a", "a[x] = 1;", { args: { a: [1, 2, 3, 4, 5, 6] } })).toEqual([3]);
  expect(await inferGlobalSize("global int *a", "a[2 * x + 1] = 1;", { args: { a: [1, 2, 3, 4, 5, 6] } })).toEqual([3]);
  const sum = await runKernel("global int *a, global int *total", "atomic_add(total, a[x]);", {
    args: { a: [1, 2, 3], total: [0] },
  });
  expect(getScalars(sum, "total")).toEqual([6]);
});

test.each([
  ["int n", { n: 8 }, [8, 8]],
  ["int m, int n, int k", { n: 8, k: 8 }, [8, 8]],
  ["int n, int height", { n: 8 }, [8, 256]],
  ["int width", { width: 8 }, [8, 256]],
  ["int n", { n: 10_000 }, [10_000, 256]],
])("on two axes, (%s) given %j launches %j", async (parameters, args, global) => {
  const { launch } = await runKernel(`global char *a, ${parameters}`, "a[y * get_global_size(0) + x] = 1;", { args });
  expect(launch.global).toEqual(global);
});

test("a group has one work-item along an axis whose local id is not used, and a block size follows it", async () => {
  const body = "row[l] = y; barrier(CLK_LOCAL_MEM_FENCE); out[y * 256 + x] = row[blocksize - 1 - l];";
  const { launch } = await runKernel("global int *out, local int *row, int blocksize", body);
  expect(launch).toMatchObject({ local: [256, 1], args: { blocksize: 256, row: { localBytes: 1024 } } });
});

test("groups shrink until their local memory fits any GPU", async () => {
  const body = "t[l * 64] = x; barrier(CLK_LOCAL_MEM_FENCE); out[x] = t[0];";
  expect((await runKernel("global int *out, local int *t", body)).launch.local).toEqual([64]);
});

test("an integer that guards the ids is set to the work-item count, regardless of its name", async () => {
  const { launch } = await runKernel("global int *a, int colors, int stars", "if (x < stars) a[x] = colors;");
  expect(launch.args).toMatchObject({ colors: 4, stars: 1024 });
});

test("guessed integers stay inside the arrays that they index", async () => {
  const body =
    "int t[20], u[3] = {}; for (int i = 0; i < n; i++) t[i] = x; u[kinds[x]] = 1; a[x] = t[x % n] + u[x % 3];";
  const result = await runKernel("global int *a, global uchar *kinds, int n", body);
  expect([result.failure, result.launch.args]).toMatchObject([undefined, { n: 20, kinds: { min: 0, max: 2 } }]);
});

test("a buffer that is used only when it is not null gets its full length", async () => {
  expect(getLengths(await runKernel("global int *a, global int *extra", "a[0] = extra ? extra[2 * x] : 0;"))[1]).toBe(
    2048,
  );
});

test("an image's format follows its own kernel, not another with the same names", async () => {
  const attribute = "kernel void other(write_only image2d_t to) { write_imageui(to, (int2)0, 1); }\n";
  const { launch } = await runKernel("write_only image2d_t to", "write_imagef(to, (int2)(x, y), 1);", {
    attribute,
    kernel: "k",
  });
  expect(launch.args.to.format).toEqual({ order: "RGBA", type: "FLOAT" });
});

test("the ids that printf and asynchronous copies use add no axis", async () => {
  const body =
    'event_t e = async_work_group_copy(t, a, 4, 0); wait_group_events(1, &e); if (x == 3) printf("%d", t[l]);';
  expect((await runKernel("global int *a, local int *t", body)).launch).toMatchObject({ global: [1024], local: [256] });
});

test("printf alone adds neither an axis nor a group size", async () => {
  const { launch } = await runKernel("global int *a", 'if (x == 3) printf("%d", a[x]);');
  expect(launch.global).toEqual([1024]);
  expect(launch.local).toBeUndefined();
});

test("structs are guessed field by field, and narrow integers stay in range", async () => {
  const result = await runKernel("global int *a, Settings s, char n", "a[x * s.numRows + y] = n;", {
    global: [300, 4],
  });
  expect(result.launch.args).toMatchObject({ s: { numRows: 4, tint: [0.5, 0.5, 0.5] }, n: 127 });
  expect(result.memory[0]).toMatchObject({ length: 1200, shape: [4, 300] });
});

test("data depends on the seed and on the parameter, and on nothing else", async () => {
  const generateData = async (seed) =>
    (await runKernel("global float *a, global float *b", "a[x] += b[x];", { seed })).memory.map(({ bytes }) => bytes);
  expect(await generateData(1)).toEqual(await generateData(1));
  expect(new Set([...(await generateData(1)), ...(await generateData(2))].map(String)).size).toBe(4);
});

test("the result's launch leaves nothing to infer, and runs to the same result", async () => {
  const parameters =
    "read_only image2d_t from, sampler_t how, global float *rgb, local int *scratch, Settings s, int width";
  const body = `scratch[l] = s.numRows; barrier(CLK_LOCAL_MEM_FENCE);
    vstore3(read_imagef(from, how, (int2)(x, y)).xyz * scratch[0], y * width + x, rgb);`;
  const first = await runKernel(parameters, body);
  expect(first.launch).toEqual({
    ...{ version: 1, source: "k.cl", kernel: "k", global: [256, 256], local: [256, 1], seed: 1 },
    args: {
      from: { generate: "random", shape: [256, 256], format: { order: "RGBA", type: "FLOAT" } },
      how: { normalizedCoords: false, addressing: "clamp_to_edge", filter: "nearest" },
      rgb: { generate: "zeros", shape: [256, 256], channels: 3 },
      scratch: { localBytes: 1024 },
      s: { numRows: 256, tint: [0.5, 0.5, 0.5] },
      width: 256,
    },
  });
  const second = await runKernel(parameters, body, JSON.parse(JSON.stringify(first.launch)));
  expect(second.launch).toEqual(first.launch);
  expect(Buffer.compare(second.memory[1].bytes, first.memory[1].bytes)).toBe(0);
});

test.each([
  ["c[y * N + x] = 1;", 6, 7, [7, 6]],
  ["if (x < M && y < N) c[x * N + y] = 1;", 6, 7, [6, 7]],
  ["if (y >= M || x >= N) return; c[y * N + x] = 1;", 6, 1, [1, 6]],
  ["c[y * N + x] = 1;", 6, 6, [6, 6]],
])("%s with M=%i and N=%i fills an M by N matrix", async (body, M, N, global) => {
  const result = await runKernel("int M, int N, int K, global int *c", body, { args: { M, N, K: 5 } });
  expect([result.launch.global, result.memory[0].shape, getScalars(result)]).toEqual([
    global,
    [N, M],
    Array(M * N).fill(1),
  ]);
});

test("a specified buffer that is too short reports the accessed length", async () => {
  const getAccessedLength = async (n) =>
    (
      await runKernel("global int *a, global int *b, int n", "if (x < n) b[x] = a[x];", {
        global: [8],
        args: { a: [1, 2], n },
      })
    ).args[0].reach;
  expect([await getAccessedLength(2), await getAccessedLength(5)]).toEqual([undefined, 5]);
});

const byRows = "if (x < rows && y < cols) b[x * cols + y] = a[x * cols + y];";
const wide = [
  [1, 2, 3],
  [4, 5, 6],
];

test.each([
  [byRows, { args: { a: wide } }, [3, 2], [1, 2, 3, 4, 5, 6]],
  [byRows, { args: { a: wide.flat(), rows: 2, cols: 3 } }, [3, 2], [1, 2, 3, 4, 5, 6]],
  [byRows, { args: { a: wide.flat() }, global: [2, 3] }, [3, 2], [1, 2, 3, 4, 5, 6]],
  ["if (x < cols && y < rows) b[x * rows + y] = a[y * cols + x];", { args: { a: wide } }, [2, 3], [1, 4, 2, 5, 3, 6]],
])("rows may map to either axis: %s with %j", async (body, launch, shape, values) => {
  const result = await runKernel("global int *a, global int *b, int rows, int cols", body, launch);
  expect([result.memory[1].shape, getScalars(result, "b")]).toEqual([shape, values]);
});

test.each([
  ["x < n", { k: 3, n: 100 }, 100],
  ["x < n - 1", { k: 3, n: 100 }, 100],
  ["x < k * n", { k: 3, n: 5 }, 15],
  ["x < n", { k: 3, a: [1, 2, 3, 4, 5] }, 5],
  ["x < n", { k: 3 }, 1024],
  ["x < n", { n: 4099 }, 4099],
  ["x == 0", { n: 100 }, 100],
  ["1", { k: 3 }, 3],
])("a 1D launch guarded by %s and given %j has %i work-items", async (guard, args, size) => {
  const { launch } = await runKernel("global int *a, int k, int n", `if (${guard}) a[x] = k;`, { args });
  expect(launch.global).toEqual([size]);
});
