import { createContext, registerAdapter } from "@ndrange/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cpuAdapter } from "../src/index.ts";

let context = null;
beforeAll(async () => {
  registerAdapter(cpuAdapter);
  context = await createContext({ device: "cpu" });
});
afterAll(() => context.release());

const createRange = (length, make) => Array.from({ length }, (_, i) => make(i));

async function buildKernel(statements, { type = "int", options = "" } = {}) {
  const source = `kernel void k(global ${type} *p) {\n  int i = get_global_id(0);\n  ${statements}\n}`;
  return (await context.buildProgram(source, { name: "test.cl", options })).kernel("k");
}

async function run(kernel, data, geometry = {}) {
  const buffer = context.createBuffer({ data });
  context.queue.launch(kernel, { global: [data.length], ...geometry, args: [buffer] });
  return [...(await context.queue.read(buffer, data.constructor))];
}

async function expectContextToWork() {
  // The loop has no provable bound, so this goes to the workers.
  const kernel = await buildKernel("while (p[i] < i) p[i]++;");
  expect(await run(kernel, new Int32Array(100))).toEqual(createRange(100, (i) => i));
}

describe("sizes", () => {
  const flat = "int at = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + i;";

  test.each([[[1]], [[3]], [[17]], [[1009]], [[33, 7]], [[1, 19]], [[5, 3, 7]], [[301, 203]]])(
    "each work-item of %j runs once, and no other",
    async (global) => {
      const count = global.reduce((a, b) => a * b);
      const result = await run(await buildKernel(`${flat} p[at] += at + 1;`), new Int32Array(count + 32), { global });
      expect(result).toEqual(createRange(count + 32, (at) => (at < count ? at + 1 : 0)));
    },
  );

  test.each([
    [3, 1],
    [9, 3],
    [21, 7],
    [34, 17],
    [300, 100],
    [23, 7],
    [70, 64],
  ])("%i work-items in groups of %i share local memory", async (count, size) => {
    const statements = `local int tile[100];
      tile[get_local_id(0)] = i;
      barrier(CLK_LOCAL_MEM_FENCE);
      p[i] = tile[get_local_size(0) - 1 - get_local_id(0)];`;
    const kernel = await buildKernel(statements, { options: "-cl-std=CL2.0" });
    const mirrorIndex = (i) => Math.min(i - (i % size) + size, count) - 1 - (i % size);
    const result = await run(kernel, new Int32Array(count + 16).fill(-1), { global: [count], local: [size] });
    expect(result).toEqual(createRange(count + 16, (i) => (i < count ? mirrorIndex(i) : -1)));
  });
});

describe("masked stores", () => {
  test.each([
    ["char", Int8Array],
    ["short", Int16Array],
    ["int", Int32Array],
    ["float", Float32Array],
    ["double", Float64Array],
  ])("of %s leave their neighbours alone", async (type, Type) => {
    const kernel = await buildKernel("if (i % 3 == 1 || i > 70) p[i] = i;", { type });
    const expected = createRange(100, (i) => (i % 3 === 1 || i > 70 ? i : -1));
    expect(await run(kernel, new Type(100).fill(-1))).toEqual(expected);
  });

  test("an inactive lane's address and divisor do no harm", async () => {
    const kernel = await buildKernel("int at = p[i]; if (at == i) p[at] = 60 / (at & 3);");
    const data = Int32Array.from(createRange(40, (i) => (i & 3 ? i : 2 ** 28)));
    expect(await run(kernel, data)).toEqual(createRange(40, (i) => (i & 3 ? 60 / (i & 3) : 2 ** 28)));
  });
});

describe("a store out of bounds", () => {
  test.each([
    ["just past the end", "p[i + 1] = 1;", 64],
    ["just before the start", "p[i - 1] = 1;", 64],
    ["at a scattered address", "p[i * i] = 1;", 64],
    ["in a large launch", "p[i + 1] = 1;", 2 ** 22],
  ])("%s names its location, never lands, and leaves the context working", async (_, statement, count) => {
    const whole = context.createBuffer({ size: 4 * count + 256 });
    const part = whole.subBuffer({ offset: 128, size: 4 * count });
    const event = context.queue.launch(await buildKernel(statement), { global: [count], args: [part] });
    await expect(event.wait()).rejects.toMatchObject({
      code: "OUT_OF_RESOURCES",
      message: expect.stringMatching(/test\.cl:3:\d+: store outside global memory 'p'/),
    });
    for (const offset of [0, 128 + 4 * count]) {
      expect(await context.queue.read(whole, Int32Array, { offset, size: 128 })).toEqual(new Int32Array(32));
    }
    await expectContextToWork();
  });
});

describe("the workers", () => {
  test("run a large launch", async () => {
    const kernel = await buildKernel("uint a = i; for (int j = 0; j < 2000; j++) a = a * 1664525 + j; p[i] = a;");
    const buffer = context.createBuffer({ size: 4 * 2 ** 18 });
    const event = context.queue.launch(kernel, { global: [2 ** 18], args: [buffer] });
    // A launch on the calling thread would have ended by now.
    expect(event.status).toBe("running");

    let expected = 2 ** 18 - 1;
    for (let j = 0; j < 2000; j++) expected = (Math.imul(expected, 1664525) + j) | 0;
    expect((await context.queue.read(buffer, Int32Array)).at(-1)).toBe(expected);
  });

  test.each(["while (p[i] >= 0) p[i] ^= 1;", "for (;;) {}", "for (;;) { p[i]++; barrier(CLK_GLOBAL_MEM_FENCE); }"])(
    "stop an endless kernel when it is aborted: %s",
    async (statements) => {
      const launch = { global: [64], args: [context.createBuffer({ size: 256 })] };
      const kernel = await buildKernel(statements);
      const event = context.queue.launch(kernel, { ...launch, signal: AbortSignal.timeout(100) });
      await expect(event.wait()).rejects.toMatchObject({ code: "ABORTED" });
      await expectContextToWork();
    },
  );
});
