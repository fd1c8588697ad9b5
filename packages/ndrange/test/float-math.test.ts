// Single-precision math that the ULP sweep does not cover: exact values, constant arguments and the fast variants.
import { describeOnEachDevice } from "@ndrange/testing";
import { expect, test } from "vitest";
import { createContext } from "../src/index.ts";

async function evaluate(device, expressions, inputs, options = "") {
  const context = await createContext({ device });
  const stores = expressions.map((expression, row) => `out[${row * inputs.length} + i] = ${expression};`);
  const program = await context.buildProgram(
    `kernel void evaluate(global float *out, global const float *in) {
      int i = get_global_id(0);
      float x = in[i];
      ${stores.join("\n")}
    }`,
    { options },
  );
  const out = context.createBuffer({ size: 4 * expressions.length * inputs.length });
  const args = [out, context.createBuffer({ data: Float32Array.from(inputs) })];
  context.queue.launch(program.kernel("evaluate"), { global: [inputs.length], args });
  const results = Array.from(await context.queue.read(out, Float32Array));
  return expressions.map((_, row) => results.slice(row * inputs.length, (row + 1) * inputs.length));
}

const createLinearRange = (from, to, count) =>
  Array.from({ length: count }, (_, i) => Math.fround(from + ((to - from) * i) / (count - 1)));

const exact = {
  "exp(0.0f + x)": 1,
  "exp(-200.0f + x)": 0,
  "exp(89.0f + x)": Infinity,
  "exp2(10.0f + x)": 1024,
  "log(0.0f + x)": -Infinity,
  "log2(0.125f + x)": -3,
  "cos(0.0f + x)": 1,
  "sin(M_PI_2_F + x)": 1,
  "cospi(1.0f + x)": -1,
  "tanpi(0.5f + x)": Infinity,
  "tanh(30.0f + x)": 1,
  "erf(5.0f + x)": 1,
  "pow(-3.0f + x, 2.0f)": 9,
  "pow(-2.0f + x, 5.0f)": -32,
  "pow(-2.0f + x, 0.5f)": NaN,
  "pown(-7.0f + x, 3)": -343,
  "rootn(8.0f + x, 0)": NaN,
  "atan2(0.0f + x, 0.0f)": 0,
  "tgamma(10.0f + x)": 362880,
  "lgamma(1.0f + x)": 0,
};

const fastFunctions = {
  exp: Math.exp,
  exp2: (x) => 2 ** x,
  exp10: (x) => 10 ** x,
  log: Math.log,
  log2: Math.log2,
  log10: Math.log10,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
};

async function expectNear(device, references, inputs, options) {
  const rows = await evaluate(device, Object.keys(references), inputs, options);
  for (const [row, [expression, reference]] of Object.entries(references).entries()) {
    const errors = inputs.map((x, i) => Math.abs(rows[row][i] - reference(x)) / Math.max(1, Math.abs(reference(x))));
    expect(Math.max(...errors), expression).toBeLessThan(2 ** -10);
  }
}

const createCalls = (prefix) =>
  Object.fromEntries(Object.entries(fastFunctions).map(([name, f]) => [`${prefix}${name}(x)`, f]));

describeOnEachDevice("single-precision math", (device) => {
  test.each([
    ["known only at run time", " + x"],
    ["constant", ""],
  ])("returns exact values for arguments that are %s", async (_, addend) => {
    const expressions = Object.keys(exact).map((expression) => expression.replace(" + x", addend));
    expect((await evaluate(device, expressions, [0])).flat()).toEqual(Object.values(exact));
  });

  test("keeps sines and cosines within 1", async () => {
    const waves = ["cos(x)", "sin(x + M_PI_2_F)", "cospi(x)", "sinpi(x + 0.5f)"];
    for (const row of await evaluate(device, waves, createLinearRange(0, 0.001, 4096)))
      expect(Math.max(...row)).toBe(1);
  });

  test("keeps results just above the subnormals", async () => {
    const x = 2 ** -126 * 1.5;
    const rows = await evaluate(device, ["sinpi(x)", "tanpi(x)", "erf(x)", "asinpi(4 * x)"], [x]);
    const slopes = [Math.PI, Math.PI, 2 / Math.sqrt(Math.PI), 4 / Math.PI];
    for (const [row, slope] of slopes.entries()) expect(rows[row][0] / x).toBeCloseTo(slope, 5);
  });

  test.each(["native_", "half_"])("has the %s functions", async (prefix) => {
    const others = {
      [`${prefix}powr(x, 1.5f)`]: (x) => x ** 1.5,
      [`${prefix}divide(3.0f, x)`]: (x) => 3 / x,
      [`${prefix}recip(x)`]: (x) => 1 / x,
      [`${prefix}sqrt(x)`]: Math.sqrt,
      [`${prefix}rsqrt((float4)x).w`]: (x) => x ** -0.5,
    };
    await expectNear(device, { ...createCalls(prefix), ...others }, createLinearRange(0.05, 1.2, 64));
  });

  test("has relaxed forms, whose powers still take negative bases", async () => {
    const powers = {
      "pow(-x, 3.0f)": (x) => -(x ** 3),
      "pow(x - x, 0.0f)": () => 1,
      "pown(-x, 4)": (x) => x ** 4,
      "powr(x, x)": (x) => x ** x,
      "rootn(-x, 3)": (x) => -Math.cbrt(x),
    };
    await expectNear(
      device,
      { ...createCalls(""), ...powers },
      createLinearRange(0.05, 1.2, 64),
      "-cl-fast-relaxed-math",
    );
  });
});
