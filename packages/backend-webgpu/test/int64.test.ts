import { describeOnGpu } from "@ndrange/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { useGpu } from "./harness.ts";

const edgeCases = [0n, 1n, -1n, 31n, 32n, 33n, 63n, 2n ** 31n, 2n ** 32n - 1n, 2n ** 32n, 2n ** 63n - 1n, -(2n ** 63n)];
const samples = await fc.sample(fc.tuple(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), fc.nat(62)), {
  seed: 1,
  numRuns: 24,
});
const random = samples.map(([value, shift]) => value >> BigInt(shift));
// Just above a tie between two floats, which rounding twice would miss.
const values = [...edgeCases, ...random, 2n ** 60n + 2n ** 36n + 1n];
const pairs = values.flatMap((a) => values.map((b) => [a, b]));

const toUnsigned = (value) => BigInt.asUintN(64, value);
const toBinary = (value) => (value === 0n ? "" : toUnsigned(value).toString(2));

function roundToFloat(value) {
  if (value < 0n) return -roundToFloat(-value);
  const unit = 1n << BigInt(Math.max(0, toBinary(value).length - 24));
  const [below, twice] = [value - (value % unit), 2n * (value % unit)];
  return twice > unit || (twice === unit && (below / unit) % 2n === 1n) ? below + unit : below;
}

describeOnGpu("64-bit integers", () => {
  const gpu = useGpu();

  test.each([
    ["a + b", (a, b) => a + b],
    ["a - b", (a, b) => a - b],
    ["a * b", (a, b) => a * b],
    ["b ? a / b : 0", (a, b) => b && a / b],
    ["b ? a % b : 0", (a, b) => b && a % b],
    ["b ? (ulong)a / b : 0", (a, b) => b && toUnsigned(a) / toUnsigned(b)],
    ["b ? (ulong)a % b : 0", (a, b) => b && toUnsigned(a) % toUnsigned(b)],
    ["(a & b) ^ (~a | 0x100000001)", (a, b) => (a & b) ^ (~a | 0x1_0000_0001n)],
    ["a << b", (a, b) => a << (b & 63n)],
    ["a >> b", (a, b) => a >> (b & 63n)],
    ["(ulong)a >> b", (a, b) => toUnsigned(a) >> (b & 63n)],
    ["rotate(a, b)", (a, b) => (toUnsigned(a) << (b & 63n)) | (toUnsigned(a) >> (64n - (b & 63n)))],
    ["(a < b) + 2 * (a <= b) + 4 * (a == b)", (a, b) => BigInt(a < b) + 2n * BigInt(a <= b) + 4n * BigInt(a === b)],
    ["((ulong)a < b) + 2 * ((ulong)a >= b)", (a, b) => (toUnsigned(a) < toUnsigned(b) ? 1n : 2n)],
    ["min(a, b) - max((ulong)a, (ulong)b)", (a, b) => (a - b < 0n ? a : b) - (toUnsigned(a) > toUnsigned(b) ? a : b)],
    [
      "clz(a) * 100 + popcount(a)",
      (a) => BigInt((64 - toBinary(a).length) * 100 + toBinary(a).replaceAll("0", "").length),
    ],
    ["(long)(int)a + (uint)b", (a, b) => BigInt.asIntN(32, a) + BigInt.asUintN(32, b)],
    ["(long)(float)(a >> 1)", (a) => roundToFloat(a >> 1n)],
    ["(ulong)((float)(ulong)a * 0.5f)", (a) => roundToFloat(toUnsigned(a)) / 2n],
  ])("%s", async (expression, reference) => {
    const source = `kernel void k(global long *out, global const long2 *pairs) {
      int i = get_global_id(0);
      long a = pairs[i].x, b = pairs[i].y;
      out[i] = ${expression};
    }`;
    const args = [gpu.buffer(BigInt64Array.from(pairs.flat()))];
    const expected = pairs.map(([a, b]) => BigInt.asIntN(64, reference(a, b)));
    expect(await gpu.run(source, { length: pairs.length, Type: BigInt64Array, args })).toEqual(expected);
  });

  test("products with constants, for each sign and size of their 16-bit halves", async () => {
    const halves = [3, 0x7fff, 0x8000, 0x8001, 0xc123, 0xffff];
    const words = halves.flatMap((high) => halves.map((low) => BigInt(high * 0x10000 + low)));
    const factors = [...words, 0xff51_afd7_ed55_8ccdn];
    const operands = [...words, ...values.map(toUnsigned)];
    const stores = factors.map((factor, j) => `out[i * ${factors.length} + ${j}] = x[i] * ${factor}ul;`);
    const source = `kernel void k(global ulong *out, global const ulong *x) {
      int i = get_global_id(0);
      ${stores.join("\n")}
    }`;
    const expected = operands.flatMap((operand) => factors.map((factor) => toUnsigned(operand * factor)));
    const args = [gpu.buffer(BigUint64Array.from(operands))];
    const options = { length: expected.length, global: [operands.length], Type: BigUint64Array, args };
    expect(await gpu.run(source, options)).toEqual(expected);
  });

  test("arguments, and values that loops and branches carry", async () => {
    const source = `kernel void k(global ulong *out, ulong state, int rounds) {
      for (long i = 0; i < rounds; i++) if (state & 4) state = state * 6364136223846793005ul + i; else state += ~i;
      *out = state;
    }`;
    let state = 2n ** 40n + 4n;
    const args = [state, 50];
    for (let i = 0n; i < 50n; i++) state = toUnsigned(state & 4n ? state * 6364136223846793005n + i : state + ~i);
    expect(await gpu.run(source, { length: 1, Type: BigUint64Array, args })).toEqual([state]);
  });
});
