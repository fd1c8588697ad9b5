import { inspect } from "node:util";
import { afterAll, describe, expect, test, vi } from "vitest";
import { createContext } from "../../ndrange/src/index.ts";
import {
  createArray,
  fft,
  fillRandom,
  filter,
  gather,
  gemm,
  histogram,
  map,
  reduce,
  scan,
  scatter,
  sort,
} from "../src/index.ts";
import { computePhilox } from "./properties.ts";

const context = await createContext({ device: "cpu" });
const otherContext = await createContext({ device: "check" });
afterAll(() => {
  context.release();
  otherContext.release();
});
const createFloats = (length) => createArray(context, Float32Array, length);
const createIntegers = (...values) => createArray(context, Int32Array.from(values));

describe("arrays", () => {
  const kernel = context
    .buildProgramSync("kernel void twice(global float2 *x, int n) { x[get_global_id(0)] *= n; }")
    .kernel("twice");

  test("slices share storage, and are kernel arguments", async () => {
    const array = createFloats(6);
    array.write(Float32Array.of(1, 2, 3, 4), 2);
    context.queue.launch(kernel, { global: 1, args: { x: array.subarray(2).subarray(-2), n: 2 } });
    expect([...(await array.read())]).toEqual([0, 0, 1, 2, 6, 8]);
    expect(await array.subarray(4, 2).read()).toEqual(new Float32Array(0));
  });

  test("an argument of the wrong type names the parameter", () => {
    const launchWith = (...args) => context.queue.launch(kernel, { global: 1, args });
    expect(() => launchWith(createIntegers(1, 2), 2)).toThrow(
      "argument 0 (global float2 *x) can't take an array of int",
    );
    expect(() => launchWith(createFloats(2), createFloats(1))).toThrow("argument 1 (int n) can't take an array");
  });

  test("a released argument names the parameter", () => {
    const x = createFloats(2);
    expect(() => context.queue.launch(kernel, { global: 1, args: x })).toThrow("args is an array of float");
    x.release();
    expect(() => context.queue.launch(kernel, { global: 1, args: [x, 1] })).toThrow("float2 *x) has been released");
  });

  test("a canvas's pixels are bytes", async () => {
    const pixels = createArray(context, Uint8ClampedArray.of(1, 2));
    pixels.write(Uint8ClampedArray.of(300), 1);
    expect(await pixels.read()).toEqual(Uint8Array.of(1, 255));
  });

  test("a view of a buffer does not release it", async () => {
    const buffer = context.createBuffer({ data: Int32Array.of(2, 1) });
    const view = createArray(context, Int32Array, buffer);
    sort(view);
    view.release();
    expect([...(await context.queue.read(buffer, Int32Array))]).toEqual([1, 2]);
    await expect(view.read()).rejects.toThrow("has been released");
  });
});

const overlapping = createFloats(4);
test.each([
  [() => createArray(context, [1]), "data is [1], but must be a typed array"],
  [() => createArray(context, Float32Array, -1), "length is -1"],
  [() => createFloats(2).write(Int32Array.of(1)), "must be of type Float32Array"],
  [() => createFloats(2).write(new Float32Array(2), 1), "2 elements from index 1 exceed the length of 2"],
  [() => reduce(new Float32Array(2)), "must be an array from createArray"],
  [() => reduce(createFloats(2), { operator: "xor" }), "needs integers"],
  [() => reduce(createFloats(2), { operator: { expression: "a + c", identity: 0 } }), "expression:1:5"],
  [() => reduce(createIntegers(), { operator: { expression: "a + b" } }), "identity is undefined"],
  [() => scan(createFloats(2), { exclusiv: true }), 'there is no option "exclusiv"'],
  [() => scan(overlapping.subarray(1), { output: overlapping.subarray(0, 3) }), "output partly overlaps the array"],
  [() => sort(createFloats(2), { values: createFloats(3) }), "values has length 3, but must have length 2"],
  [() => sort(createFloats(2), { values: createArray(otherContext, Float32Array, 2) }), "belongs to another context"],
  [() => filter(createFloats(2), "x >"), "predicate:1:4"],
  [() => map("x + y", { x: createFloats(2), y: createFloats(1) }), "y has length 1"],
  [() => histogram(createFloats(2), { bins: 2, min: 1, max: 1 }), "must have a positive width"],
  [() => scatter(createFloats(1), createIntegers(0), createIntegers(0)), "output has type Int32Array"],
  [() => fillRandom(createIntegers(0), { distribution: "normal" }), "needs floats"],
  [() => gemm(createFloats(6), createFloats(5), { m: 2, n: 2, k: 3 }), "b has length 5, but must have length 6"],
  [() => fft(createFloats(14)), "has 7 complex numbers, but must have a product of 2, 3 and 5"],
  [() => fft(createFloats(14), { shape: 7 }), "a size in shape is 7"],
  [() => map("x; x + 1", { x: createFloats(1) }), "must be one OpenCL C expression"],
  [() => filter(createFloats(1), "0; } int f() { return 1"), "must be one OpenCL C expression"],
  [() => map("return x;", { x: createFloats(1) }), "expression:1:1: error: expected expression"],
  [() => map("x * 0,5", { x: createFloats(1) }), "expression:1:7"],
  [() => map("x", { x: createFloats(1), __const: 1 }), '"__const", which is reserved'],
  [() => filter(createFloats(1), "x = 1"), "predicate:1:1: error: cannot assign"],
  [() => map("x + constant", { x: createFloats(1), constant: 1 }), '"constant", which is reserved'],
  [() => map("m * x", { m: createIntegers(1), x: createFloats(1) }), "(m: Int32Array, x: Float32Array)"],
  [() => filter(createFloats(1), "x", { scalars: new Map() }), "scalars is a Map"],
  [() => reduce(createArray(context, Float16Array, 1), { operator: "or" }), "the type is half"],
  [() => context.queue.read(createFloats(1), Float32Array), "is an array of float, but must be a buffer"],
])("invalid call %# names its cause", async (call, message) => {
  await expect((async () => call())()).rejects.toThrow(message);
});

test.each(["x + 1 // a; b", "x + 1;", "x /* a;\n b */ + 1", "({ int t = x; t + 1; })", "x + ';' - ':'"])(
  "%s is one expression",
  async (text) => {
    expect([...(await map(text, { x: createIntegers(1) }, Object.create(null)).read())]).toEqual([2]);
  },
);

test("arithmetic on the index is signed", async () => {
  expect([...(await map("x + (i - 1)", { x: createFloats(2) }).read())]).toEqual([-1, 0]);
  expect([...(await (await filter(createIntegers(-5, 5), "x < i")).read())]).toEqual([-5]);
});

test.each([
  [Float32Array, "x == 0.1"],
  [Float32Array, "(double)x != 0.1"],
  [Float64Array, "x == 0.1"],
])("a literal has the precision of its expression: %o, %s", async (Type, predicate) => {
  using cpu = await createContext({ device: "cpu" });
  expect((await filter(createArray(cpu, Type.of(0.1)), predicate)).length).toBe(1);
});

test("console.log shows an array's type and length", () => {
  expect(inspect(createIntegers(1, 2))).toBe("DeviceArray<Int32Array>(2) [ await read() for the elements ]");
});

test("expressions compute half as float", async () => {
  const x = createArray(context, Float16Array.of(300, 400));
  expect([...(await map("fmax(x * x / 1000, limit)", { x, limit: 100 }).read())]).toEqual([100, 160]);
  expect([...(await (await filter(x, "x * x > 100000")).read())]).toEqual([400]);
});

test("an integer scalar outside the array's type is a long", async () => {
  const array = createArray(context, Uint32Array.of(0, 2 ** 32 - 1));
  expect(await filter(array, "x > low && x < high", { scalars: { low: -1, high: 1e10 } })).toHaveLength(2);
});

test.each([
  [Float32Array, 41],
  [Float64Array, 49],
])("a value of %o at the start of a bin of width %i is in that bin", async (Type, width) => {
  const edges = createArray(
    context,
    Type.from({ length: 100 }, (_, bin) => width * bin - 7),
  );
  const counts = histogram(edges, { bins: 100, min: -7, max: 100 * width - 7 });
  expect(await counts.read()).toEqual(new Uint32Array(100).fill(1));
});

test("the other operators, and a wider type", async () => {
  const array = createArray(context, Int8Array.of(-7, 12, 100));
  const results = await Promise.all(["product", "and", "or", "xor"].map((operator) => reduce(array, { operator })));
  expect(results).toEqual([-8400, -7 & 12 & 100, -7 | 12 | 100, -7 ^ 12 ^ 100]);
  expect(await reduce(createIntegers(2 ** 31 - 1, 1), { type: BigInt64Array })).toBe(2n ** 31n);
});

test("an index out of range fails the result, and no later algorithm", async () => {
  const failed = gather(createFloats(2), createIntegers(0, -1));
  await expect(reduce(failed)).rejects.toThrow("index_out_of_range");
  expect(await reduce(createIntegers(1, 2))).toBe(3);
  expect([...(await gather(createIntegers(5, 6), createIntegers(1)).read())]).toEqual([6]);
});

test("an algorithm that is queued behind a failing one keeps its data, without a fill", async () => {
  const failed = gather(createIntegers(1), createIntegers(0, 1));
  const keys = createIntegers(2, 1);
  using fill = vi.spyOn(context.queue, "fill");
  sort(failed);
  sort(keys);
  expect([...(await keys.read())]).toEqual([1, 2]);
  await expect(failed.read()).rejects.toThrow("index_out_of_range");
  expect(fill).not.toHaveBeenCalled();
});

test.each([
  [2048, 1],
  [2049, 8],
])("a sort of %i keys takes %i launches", async (length, expectedCount) => {
  const data = Uint32Array.from({ length }, (_, index) => Math.imul(index, 0x9e3779b1));
  using keys = createArray(context, data);
  using launch = vi.spyOn(context.queue, "launch");
  sort(keys);
  expect(launch).toHaveBeenCalledTimes(expectedCount);
  expect(await keys.read()).toEqual(data.sort());
});

test.each([
  [2 ** 20, true],
  [2 ** 10, false],
])("whether a scatter to %i elements loads its destinations: %s", async (length, expected) => {
  using cpu = await createContext({ device: "cpu" });
  using build = vi.spyOn(cpu, "buildProgramSync");
  const source = createArray(cpu, Float32Array.of(1, 2));
  const output = createArray(cpu, Float32Array, length);
  scatter(source, createArray(cpu, Int32Array.of(length - 1, 1)), output);
  expect(build.mock.lastCall[0].includes("#define LOADS_DESTINATION 1")).toBe(expected);
  const actual = await output.read();
  expect([actual[0], actual[1], actual.at(-1)]).toEqual([0, 2, 1]);
  scatter(source, createArray(cpu, Int32Array.of(0, -1)), output);
  await expect(output.read()).rejects.toThrow("index_out_of_range");
});

test("a transform's plan is reused only for the same direction and batch", async () => {
  const transform = (data, inverse) => fft(createArray(context, Float32Array.from(data)), { shape: 2, inverse }).read();
  for (let round = 0; round < 2; round++) {
    expect([...(await transform([3, 0, 1, 0], false))]).toEqual([4, 0, 2, 0]);
    expect([...(await transform([4, 0, 2, 0], true))]).toEqual([3, 0, 1, 0]);
    expect([...(await transform([3, 0, 1, 0, 5, 0, 2, 0], false))]).toEqual([4, 0, 2, 0, 7, 0, 3, 0]);
  }
});

test("the reference generator gives Philox4x32-10's known answer", () => {
  expect(computePhilox(0, 0n)).toEqual([0x6627e8d5n, 0xe169c58dn, 0xbc57ac4cn, 0x9b00dbd8n]);
});

test("temporary buffers are reused, released when idle, and never leak", async () => {
  const checkLeaks = vi.fn();
  const checked = await createContext({ device: "check", checkLeaks });
  const keys = createArray(checked, Uint8Array.of(3, 1, 2));
  const createBuffer = vi.spyOn(checked, "createBuffer");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  sort(keys);
  const temporaries = createBuffer.mock.results.map(({ value }) => value);
  sort(keys);
  expect(createBuffer).toHaveBeenCalledTimes(temporaries.length);
  vi.advanceTimersByTime(2000);
  vi.useRealTimers();
  expect(temporaries.map(({ released }) => released)).toEqual([true]);
  (await filter(keys, "x > 1")).release();
  keys.release();
  checked.release();
  await Promise.resolve();
  expect(checkLeaks).not.toHaveBeenCalled();
});
