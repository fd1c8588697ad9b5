/** Kernels that each exercise one optimization. The `check` device, which shares no pass, is the oracle. */
import { describeOnEachDevice } from "@ndrange/testing";
import * as fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createContext } from "../src/index.ts";

const wordCount = 1 << 14;
const extremes = [0, -1, 1, 2 ** 31 - 1, -(2 ** 31), 0x7fff8000, 0x80007fff | 0, 0xff00ff, 0x807f807f | 0];
const input = Int32Array.from({ length: wordCount }, (_, i) =>
  i % 5 === 0 ? extremes[(i / 5) % extremes.length] : Math.imul(i, 0x9e3779b1) ^ (Math.imul(i * i, 0x85ebca6b) >>> 9),
);

const prelude = `
  #define BYTES ((global const uchar *)in)
  kernel void k(global const int *in, global int *out, int n) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);`;

async function runKernel(context, body, { n = 7, ...sizes }) {
  const program = await context.buildProgram(`${prelude}\n${body}\n}`, { options: "-cl-std=CL2.0 -w" });
  const [from, to] = [context.createBuffer({ data: input }), context.createBuffer({ size: 4 * wordCount })];
  context.queue.launch(program.kernel("k"), { ...sizes, args: [from, to, n] });
  return context.queue.read(to, Int32Array);
}

const narrowExpression = fc.letrec((tie) => ({
  leaf: fc.constantFrom(
    ...["BYTES[x]", "BYTES[x + 301]", "BYTES[3 * x + 1]", "BYTES[2 * x]", "(char)BYTES[x + 77]", "BYTES[x + 9]"],
    ...["((global const short *)in)[x]", "((global const ushort *)in)[x + 5]", "n", "1", "3", "-100", "255", "40000"],
  ),
  node: fc.oneof(
    { maxDepth: 3, depthSize: "large" },
    tie("leaf"),
    ...[
      (a, b) => [
        `${a} + ${b}`,
        `${a} - ${b}`,
        `${a} & ${b}`,
        `${a} | ${b}`,
        `${a} ^ ${b}`,
        `(uchar)${a} * (uchar)${b}`,
      ],
      (a, b) => [`min((int)${a}, (int)${b})`, `max((uint)${a}, (uint)${b})`, `(int)abs_diff((int)${a}, (int)${b})`],
      (a, b) => [`${a} < ${b} ? ${a} : 9`, `(uint)${a} <= (uint)${b}`, `${a} == ${b} || ${a} > 99`, `${a} != ${b}`],
      (a) => [`${a} >> 3`, `(uint)${a} >> 2`, `(uchar)${a} << 5`, `(short)${a}`, `convert_uchar_sat(${a})`],
    ].map((forms) =>
      fc.tuple(tie("node"), tie("node")).chain(([a, b]) => fc.constantFrom(...forms(`(${a})`, `(${b})`))),
    ),
  ),
})).node;

describeOnEachDevice("optimizations", (device) => {
  let [context, oracle] = [];
  beforeAll(async () => {
    context = await createContext({ device, specialise: "always" });
    oracle = await createContext({ device: "check" });
  });
  afterAll(() => {
    context.release();
    oracle.release();
  });

  async function expectOracleResult(body, launch) {
    const expected = await runKernel(oracle, body, launch);
    expect(expected.some(Boolean)).toBe(true);
    expect(await runKernel(context, body, launch)).toEqual(expected);
  }

  test.each([
    [{ global: [40, 50] }],
    [{ global: [48, 64], local: [16, 4] }],
    [{ global: [37, 45], local: [4, 16], offset: [2, 3] }],
    [{ global: [1, 77] }],
  ])("rows on axis 0, launched as %j", (launch) =>
    expectOracleResult("out[x * 100 + y] = in[x * 100 + y + 1] - in[y] + get_global_size(1) * x;", launch),
  );

  test("rows on axis 0 of three, and in a local tile", async () => {
    await expectOracleResult("int i = (x * 6 + y) * 40 + z; out[i] = in[i + 1] + y;", { global: [5, 6, 40] });
    const tiled = `local int tile[8][16];
      tile[get_local_id(0)][get_local_id(1)] = in[x * 64 + y];
      barrier(CLK_LOCAL_MEM_FENCE);
      out[x * 64 + y] = tile[7 - get_local_id(0)][get_local_id(1)] + get_group_id(0) * 3 + get_num_groups(1);`;
    await expectOracleResult(tiled, { global: [32, 64], local: [8, 16] });
  });

  test.each([
    "int i = x - 2; i <= x + 2; i++",
    "int i = x - n; i < x + n; i++",
    "int i = x + n; i < x; i++",
    "int i = x * n; i < x * n + n && in[i] != 1; i++",
    "uint i = x - 3; i < x + 2; i++",
    "int i = max(x - 2, 0); i <= min(x + 2, 90); i++",
    "int i = 0x7fffffc0u + x; i < (int)(0x7fffffc5u + x); i++",
  ])("a window: %s", (header) =>
    expectOracleResult(`uint sum = 1; for (${header}) sum = sum * 3 + in[i & 1023] + i; out[x] = sum;`, {
      global: [96],
    }),
  );

  test.each([0, 3, 4, 8, 21])("each work-item reads %i words of its own row", async (n) => {
    for (const header of [
      "int j = 0; j < n; j++",
      "int j = 1; j <= n; j++",
      "uint j = 0; j < n; j++",
      "int j = x % 5; j <= 3 * n; j += 3",
    ])
      await expectOracleResult(`uint sum = 1; for (${header}) sum = sum * 3 + in[x * 100 + j]; out[x] = sum;`, {
        global: [96],
        n,
      });
  });

  test("division by constants", async () => {
    const divisors = [3, 5, 7, 9, 10, 25, 255, 641, 1000, 65537, 0x7ffffffe, 0x7fffffff];
    const lines = divisors.flatMap((d) => [`v / ${d}`, `v % ${d}`, `(uint)v / ${d}`, `(v & 65535) / ${d}`, `x % ${d}`]);
    const stores = lines.map((line, k) => `out[${k} * 256 + x] = ${line};`);
    await expectOracleResult(`int v = in[x]; ${stores.join("\n")}`, { global: [256] });
  });

  test.each(["x % n, x / n", "x & 63, x >> 6", "(x - 70) % n + n, (x - 70) / n + 1"])("a flat index: %s", (pair) =>
    expectOracleResult(`int2 at = (int2)(${pair}); out[x] = in[at.y * 200 + at.x] + at.y;`, { global: [1024], n: 75 }),
  );

  test.each(["-", "+"])("a column that is split again, %s the whole index", (sign) =>
    expectOracleResult(`int c = x % 100; out[x] = in[c % 10 + c / 10 * 10 ${sign} c ${sign} x / 100 * 100 + 2000];`, {
      global: [300],
    }),
  );

  test.each([2, 3, 4])("pixels of %i bytes, channel by channel", (size) =>
    expectOracleResult(
      `if (x < 90 || x % 3) for (int c = 0; c < ${size}; c++)
        ((global uchar *)out)[${size} * x + c + n] = c == 1 ? x : 255 - BYTES[${size} * x + c];`,
      { global: [200] },
    ),
  );

  test("a store is not delayed past a load that may see it", () =>
    expectOracleResult(
      "out[4 * x] = in[x]; out[4 * x + 1] = out[4 * x + n] + 1; out[4 * x + 2] = out[4 * x + 1] * 3;",
      {
        global: [64],
        n: 0,
      },
    ));

  test.each([4, 16])("stores don't merge across a barrier, in groups of %i", (size) =>
    expectOracleResult(
      `global int *own = out + get_group_id(0) * 64 + get_local_id(0) * 2;
      own[0] = x; own[1] = x * x;
      barrier(CLK_GLOBAL_MEM_FENCE);
      own[2] = x * x * x + 5; own[3] = x * 7 ^ 3;`,
      { global: [64], local: [size] },
    ),
  );

  test.each([
    "a * 2 + b",
    "a * (float)(x & 7) - b * (float4)(1, 2, n, 4)",
    "a + b.wzyx + a",
    "a * b + (float4)(x, 1, a.y, 2)",
    "(out[3000 + x] = a.x, -a - b)",
    "(records[x] = 5, a + b)",
  ])("vectors computed component by component: %s", (expression) =>
    expectOracleResult(
      `global float4 *records = (global float4 *)out + 256, *results = (global float4 *)out;
      records[x] = convert_float4(vload4(x, in) >> 24);
      records[200 + x] = convert_float4(vload4(x + 7, in) >> 24);
      barrier(CLK_GLOBAL_MEM_FENCE);
      if (x < 40 || x % 3) { float4 a = records[x], b = records[200 + (x ^ 5)]; results[x] = ${expression}; }`,
      { global: [192], local: [64] },
    ),
  );

  test("words in reverse", () =>
    expectOracleResult("if (x < 40 || x % 3) out[199 - x] = in[199 - x] + 2 * in[x];", { global: [200] }));

  test("all work-items swap one word", () =>
    expectOracleResult("int seen = 0, old; while ((old = atomic_cmpxchg(out, seen, seen + x)) != seen) seen = old;", {
      global: [200],
    }));

  test("all work-items update one word", () => {
    const updates = ["add", "sub", "or", "xor", "min", "max"].map((name, k) => `atomic_${name}(out + ${k}, in[x]);`);
    const unsigned = "atomic_max((global uint *)out + 6, in[x] & -77); atomic_and(out + 7, in[x]);";
    return expectOracleResult(`if (in[x] % 3) { ${updates.join(" ")} } ${unsigned}`, { global: [1000] });
  });

  test("work-items reserve distinct indices from one counter", () =>
    expectOracleResult(
      `int size = in[x] & 3;
      if (x % 5) {
        int first = atomic_add(out, size), last = atomic_sub(out + 1, 1);
        for (int i = 0; i < size; i++) atomic_inc(out + 2 + first + i);
        atomic_inc(out + 9000 + last);
      }`,
      { global: [1000] },
    ));

  test("lanes leave a loop at different times, with several results", () =>
    expectOracleResult(
      `uint v = in[x], steps = 0; ulong wide = x;
      if (x % 7) while (steps < 20 && v > 9) { v = v / 3 + (v & 1); wide = wide * 5 + v; steps++; }
      out[x] = v + 100 * steps; out[x + 200] = wide >> 20;`,
      { global: [200] },
    ));

  test("expressions on bytes and shorts", { timeout: 180_000 }, async () => {
    const batches = await fc.sample(fc.array(narrowExpression, { minLength: 6, maxLength: 6 }), {
      seed: 1,
      numRuns: 25,
    });
    for (const [round, batch] of batches.slice(0, device === "cpu" ? undefined : 3).entries()) {
      const types = ["int", "uchar", "ushort"];
      const stores = batch.map((expression, k) => `((global ${types[k % 3]} *)(out + ${k} * 512))[x] = ${expression};`);
      const body = `if (x < 500) { ${stores.join("\n")} out[9000] = 1; }`;
      await expectOracleResult(body, { global: [512], n: [7, 200, -5, 70000, -40000][round % 5] });
    }
  });
});
