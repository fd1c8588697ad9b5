import { afterAll, beforeAll, expect, test } from "vitest";
import { createContext } from "../src/index.ts";

let context = null;
beforeAll(async () => {
  context = await createContext({ device: "cpu" });
});
afterAll(() => context.release());

async function evaluate(expression, inputs) {
  const program = await context.buildProgram(`
    kernel void k(global double *values) {
      double x = values[get_global_id(0)], cosine;
      int gammaSign;
      values[get_global_id(0)] = (${expression});
    }`);
  const values = context.createBuffer({ data: Float64Array.from(inputs) });
  context.queue.launch(program.kernel("k"), { global: [inputs.length], args: [values] });
  return [...(await context.queue.read(values, Float64Array))];
}

const createRange = (last) => Array.from({ length: last + 1 }, (_, n) => n);
const getPowerOfTen = (n) => Number(`1e${n}`);
const computeFactorial = (n) => (n === 0 ? 1 : n * computeFactorial(n - 1));

test.each([
  ["exp10(x)", createRange(22), getPowerOfTen],
  ["pow(10.0, x)", createRange(22), getPowerOfTen],
  ["pow(-3.0, x)", createRange(33), (n) => Number((-3n) ** BigInt(n))],
  ["pow(x, 3.0)", createRange(5000), (n) => n * n * n],
  ["pow(x * x, 0.5)", createRange(5000), (n) => n],
  ["cbrt(x * x * x)", createRange(5000), (n) => n],
  ["rootn(x * x * x * x * x, 5)", createRange(1000), (n) => n],
  ["log2(exp2(x - 1074))", createRange(2097), (n) => n - 1074],
  ["log10(x)", createRange(308).map(getPowerOfTen), (_, n) => n],
  ["tgamma(x + 1)", createRange(22), computeFactorial],
])("%s is exact where a double holds the answer", async (expression, inputs, exact) => {
  expect(await evaluate(expression, inputs)).toEqual(inputs.map(exact));
});

test.each([
  ["sinpi(x)", [-0, 1, -1, 2 ** 60, Infinity], [-0, 0, -0, 0, NaN]],
  ["cospi(x)", [0.5, -1.5, 2 ** 52 + 1], [0, 0, -1]],
  ["tanpi(x)", [1, -1, 0.5, 1.5, -0.5], [-0, 0, Infinity, -Infinity, -Infinity]],
  ["atan2pi(x, -INFINITY)", [Infinity, -1, 0], [0.75, -1, 1]],
  ["pow(-1.0, x)", [Infinity, 0.5, 3, 2 ** 53], [1, NaN, -1, 1]],
  ["powr(x, 0.0)", [0, Infinity, -1, 7], [NaN, NaN, NaN, 1]],
  ["lgamma(x)", [1, 2, -3, -Infinity], [0, 0, Infinity, Infinity]],
  ["lgamma_r(x, &gammaSign), gammaSign", [3, 0, -0.5, -1, -1.5, -100.5], [1, 0, -1, 0, 1, -1]],
])("%s has the standard's special values", async (expression, inputs, expected) => {
  expect(await evaluate(expression, inputs)).toEqual(expected);
});

test.each([
  ["sincos(x, &cosine)", Math.sin],
  ["sincos(x, &cosine), cosine", Math.cos],
  ["tan((double4)(1, 1e300, x, 2)).z", Math.tan],
])("%s keeps its precision near multiples of pi/2, however large", async (expression, reference) => {
  // The first input is the double that is closest to such a multiple.
  const inputs = [6381956970095103 * 2 ** 797, 1, ...createRange(1018).map((n) => (-2) ** n * 14.5 * Math.PI)];
  const results = await evaluate(expression, inputs);
  const errors = results.map((result, index) => Math.abs(result / reference(inputs[index]) - 1));
  expect(Math.max(...errors)).toBeLessThan(4 * Number.EPSILON);
});
