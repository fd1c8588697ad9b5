/** Expressions whose value changes if a compiler applies real-number algebra to floats. */
import type { Case } from "../case.ts";
import { expectTrue, formatValue } from "../support/expect.ts";
import { runKernel } from "../support/kernel.ts";
import { programCases } from "../support/programs.ts";

const area = "float_semantics";

/** Statements that return a float, the values of `a`, `b`, `c` and `d`, and the result with or without contraction. */
type Row = readonly [statements: string, inputs: readonly number[], expected: number];

const operandCount = 4;
const large = 2 ** 24;
const [infinity, nan] = [Number.POSITIVE_INFINITY, Number.NaN];

const cancellation: readonly Row[] = [
  ["float s = a + b; return b - (s - a);", [large, 0.25], 0.25],
  ["volatile float s = a + b; return b - (s - a);", [large, 0.25], 0.25],
  ["return (a + b) - a;", [large, 0.25], 0],
  ["return (a - b) + b;", [0.25, large], 0],
  ["return a - (a - b);", [large, 0.25], 0],
  ["return (a + b + c) - a;", [large, 0.25, 0.5], 0],
  ["return (a + b) - (a + c);", [large, 0.5, 0.25], 0],
  ["return (a * b + c) - a * b;", [4096, 4096, 0.25], 0],
  ["return (a * b + c) - c;", [0.5, 0.5, large], 0],
  ["return (a * b + c) - 2 * c + c;", [0.5, 0.5, large], 0],
  ["return (c * d + (a * b + c)) - a * b;", [4096, 4096, 0.25, 1], 0],
  ["float s = c > 0 ? a + b : a - b; return s - a;", [large, 0.25, 1], 0],
  ["return as_float(as_int(a + b)) - a;", [large, 0.25], 0],
  ["return -(a + b) + a;", [large, 0.25], 0],
  ["float t[2]; volatile float *p = t; p[0] = a + b; return p[0] - a;", [large, 0.25], 0],
  ["return (float)(uint)a - 65536.0f * (float)((uint)a >> 16);", [large + 2], 2],
  ["return (int)(float)as_int(a) - as_int(a);", [1 + 2 ** -23], -1],
  ["return a * b / b;", [2 ** 100, 2 ** 100], infinity],
  ["return a / b * b;", [2 ** 100, 2 ** -100], infinity],
  ["return a - floor(a);", [-(2 ** -30)], 1],
];

const reassociation: readonly Row[] = [
  ["return a + b + c;", [large, 1, 1], large],
  ["return a + (b + c);", [large, 1, 1], large + 2],
  ["return a + b + c + d;", [large, 1, 1, 1], large],
  ["return a * b + c * d + 1.0f;", [4096, 4096, 1, 1], large],
  ["return 1.0f + a * b + c * d;", [4096, 4096, 1, 1], large],
  ["return a * b * c;", [2 ** 100, 2 ** 100, 2 ** -100], infinity],
  ["return a * b * 0x1p-100f;", [2 ** 100, 2 ** 100], infinity],
  ["return a * 0x1p-100f * b;", [2 ** 100, 2 ** 100], 2 ** 100],
  ["for (int i = 0; i < 100; i++) a += b; return a;", [large, 1], large],
  ["for (int i = 0; i < 100; i++) a += b * c; return a;", [large, 1, 1], large],
];

const constantFolding: readonly Row[] = [
  ["return (a + 12582912.0f) - 12582912.0f;", [2.75], 3],
  ["return a + 1.0f + 1.0f;", [large], large],
  ["return (a * b + 12582912.0f) - 12582912.0f;", [1.375, 2], 3],
  ["return a * 0x1p100f * 0x1p-100f;", [2 ** 100], infinity],
  ["return (a + 16777216.0f) * 3.0f - 50331648.0f;", [0.75], 0],
  ["return a + 16777216.0f == 16777216.0f;", [0.25], 1],
  ["return a + 16777216.0f > 16777216.0f;", [0.25], 0],
  ["return a + b > a;", [large, 0.25], 0],
  ["return a + b < a + c;", [large, 0.25, 0.5], 0],
  ["return c * d + (a * b + c) > c;", [0.5, 0.5, large, 0], 0],
  ["return a * b + 16777216.0f > 16777216.0f;", [0.5, 0.5], 0],
  [
    "int n = 0; for (float last = 0; a != last && n < (int)c; n++) { last = a; a += b; } return n;",
    [large, 0.25, 9],
    1,
  ],
  ["return a * b > 0;", [2 ** -100, 2 ** -100], 0],
];

const distribution: readonly Row[] = [
  ["return a * b + a * c;", [2 ** -10, 2 ** 127, 2 ** 127], 2 ** 118],
  ["float p = a * b, q = a * c; return p + q;", [2 ** -10, 2 ** 127, 2 ** 127], 2 ** 118],
  ["return a * 0.25f + b * 0.25f;", [2 ** 127, 2 ** 127], 2 ** 126],
  ["return a * 0.5f - a;", [infinity], nan],
  ["return a + c * (b - a);", [large, 0.25, 1], 0],
  ["return a * (1 - c) + b * c;", [large, 0.25, 1], 0.25],
  ["float c1 = a * 4097.0f; return c1 - (c1 - a);", [1 + 2 ** -20], 1],
  ["float p = a * a; return fma(a, a, -p);", [1 + 2 ** -20], 2 ** -40],
  ["volatile float p = a * a; return p - b;", [1 + 2 ** -20, 1 + 2 ** -19], 0],
];

const specialValues: readonly Row[] = [
  ["return a - a;", [infinity], nan],
  ["return a + -a;", [nan], nan],
  ["return isnan(a - a);", [infinity], 1],
  ["float x = INFINITY; return isnan(x - x);", [], 1],
  ["float t[2]; volatile float *p = t; p[0] = a; return p[0] - p[0];", [infinity], nan],
  ["return a * 0.0f;", [infinity], nan],
  ["return a * 0.0f + b;", [nan, 1], nan],
  ["return a * (b > 0);", [infinity, -1], nan],
  ["return a * (b > 0 ? b : 0.0f);", [infinity, -1], nan],
  ["return a / 0.0f;", [1], infinity],
  ["return a / 0.0f;", [-1], -infinity],
  ["return a / -0.0f;", [1], -infinity],
  ["return isnan(a / 0.0f);", [0], 1],
  ["return isinf(a / 0.0f);", [1], 1],
  ["return 0.0f / a;", [0], nan],
  ["return a / a;", [0], nan],
  ["return a / a;", [infinity], nan],
  ["return a + INFINITY;", [-infinity], nan],
  ["return sqrt(a) * sqrt(a);", [-1], nan],
  ["return mix(a, b, 0.0f);", [1, infinity], nan],
];

const signedZeros: readonly Row[] = [
  ["return a + 0.0f;", [-0], 0],
  ["return 0.0f - a;", [0], 0],
  ["return a * 0.0f;", [-1], -0],
  ["return a * b + 0.0f;", [-1, 0], 0],
  ["return a * b * c;", [-1, 0, 1], -0],
  ["return a + b + c;", [-0, -0, -0], -0],
  ["return -a;", [0], -0],
  ["return -(a - b);", [1, 1], -0],
  ["return (a - b) * -1.0f;", [1, 1], -0],
  ["return -(a * b) * c;", [0, 1, 1], -0],
  ["return (float)(int)a;", [-0.5], 0],
  ["float s = 0; for (int i = 0; i < (int)b; i++) s += a; return s;", [-0, 1], 0],
  ["return a < 0 ? -a : a;", [-0], -0],
  ["return a < b ? a : b;", [-0, 0], 0],
  ["return a == 0 ? 0.0f : a;", [-0], 0],
];

const nanComparisons: readonly Row[] = [
  ["return a != a;", [nan], 1],
  ["return a == a;", [nan], 0],
  ["return a <= a;", [nan], 0],
  ["return a != b;", [nan, 1], 1],
  ["return !(a < b);", [nan, 1], 1],
  ["return !(a >= b);", [nan, 1], 1],
  ["return a < b || a >= b;", [nan, 1], 0],
  ["return a < b && a < c;", [0, nan, 1], 0],
  ["return a < b ? a : b;", [1, nan], nan],
  ["return a > b ? a : b;", [1, nan], nan],
  ["return a * a >= 0;", [nan], 0],
  ["return fabs(a) >= 0;", [nan], 0],
  ["return a <= FLT_MAX;", [infinity], 0],
  ["return a - b == 0;", [infinity, infinity], 0],
  ["return a ? 1 : 2;", [nan], 1],
  ["int n = 0; while (a < b && n < (int)c) { a += 1; n++; } return n;", [nan, 1, 5], 0],
  ["int n = 0; while (a < b) { a = b; n++; } return n;", [nan, 1], 0],
  ["int n = 0; while (n < (int)c && a < b) { a = a * a + b; n++; } return n;", [nan, 1, 5], 0],
  ["int n = 0; while (!(a < b) && n < (int)c) { a += 1; n++; } return n;", [nan, 1, 5], 5],
  ["int n = 0; for (; n < (int)c; n++) { a *= b; if (a > b) break; } return n;", [nan, 1, 5], 5],
  ["if (a < b) return 0; while (d < c) d += 1; return d;", [nan, 1, 5], 5],
  ["return !(a < b) && c < d;", [nan, 1, 1, 2], 1],
  ["return !(a < b && c < d);", [nan, 1, 1, 2], 1],
  ["if (a < b) b = a; return b;", [1, nan], nan],
  ["return a < 0 ? 0 : a > 1 ? 1 : a;", [nan], nan],
  ["return step(a, b);", [nan, 1], 1],
];

/** Each row reads its own inputs, so that no two rows share a subexpression. */
function createRowsCase(name: string, rows: readonly Row[], prelude: string): Case {
  const functions = rows.map(
    ([statements], row) => `float f${row}(float a, float b, float c, float d) { ${statements} }`,
  );
  const calls = rows.map((_, row) => `v = in[${row}]; out[${row}] = f${row}(v.x, v.y, v.z, v.w);`);
  const source = `${prelude}
    ${functions.join("\n")}
    kernel void test(global float *out, global const float4 *in) { float4 v; ${calls.join("\n")} }`;
  return {
    area,
    name,
    async run({ context }): Promise<void> {
      const results = new Float32Array(rows.length);
      const operands = new Float32Array(rows.length * operandCount);
      for (const [row, [, inputs]] of rows.entries()) operands.set(inputs, row * operandCount);
      await runKernel(context, source, { global: [1], args: [results, operands] });
      const mismatches = rows.flatMap(([statements, inputs, expected], row) =>
        Object.is(results[row], expected)
          ? []
          : `{ ${statements} } of (${inputs.map(formatValue).join(", ")}) ` +
            `is ${formatValue(results[row])}, expected ${formatValue(expected)}`,
      );
      expectTrue(mismatches.length === 0, mismatches.join("\n"));
    },
  };
}

const kahanSum = `
  kernel void test(global float *out, global const float *terms, int count) {
    float sum = 0, compensation = 0;
    for (int i = 0; i < count; i++) {
      float corrected = terms[i] - compensation;
      float next = sum + corrected;
      compensation = (next - sum) - corrected;
      sum = next;
    }
    out[0] = sum;
  }`;

/** Knuth's error-free sum, accumulated as a pair of floats. */
const doubleWordSum = `
  float2 add_exactly(float a, float b) {
    float sum = a + b, rounded_b = sum - a;
    return (float2)(sum, (a - (sum - rounded_b)) + (b - rounded_b));
  }
  kernel void test(global float2 *out, global const float *terms, int count) {
    float2 total = 0;
    for (int i = 0; i < count; i++) {
      float2 partial = add_exactly(total.x, terms[i]);
      total = add_exactly(partial.x, partial.y + total.y);
    }
    out[0] = total;
  }`;

function createTerms(count: number): Float32Array {
  return new Float32Array(count).fill(0.25).fill(large, 0, 1);
}

export function createFloatSemanticsCases(): Case[] {
  const tables = {
    cancellation,
    reassociation,
    "constant folding": constantFolding,
    distribution,
    "special values": specialValues,
    "signed zeros": signedZeros,
    "comparisons with NaN": nanComparisons,
  };
  const createKahanCheck = (options: string) => () => ({
    source: kahanSum,
    options,
    global: [1],
    args: [new Float32Array(1), createTerms(1001), 1001] as const,
    expected: [large + 250],
  });
  return [
    ...Object.entries(tables).flatMap(([name, rows]) => [
      createRowsCase(name, rows, ""),
      createRowsCase(`${name}, FP_CONTRACT OFF`, rows, "#pragma OPENCL FP_CONTRACT OFF"),
    ]),
    ...programCases(area, {
      "Kahan summation": createKahanCheck(""),
      "Kahan summation, -cl-opt-disable": createKahanCheck("-cl-opt-disable"),
      "Kahan summation, options that allow no reassociation": createKahanCheck(
        "-cl-mad-enable -cl-finite-math-only -cl-no-signed-zeros -cl-denorms-are-zero",
      ),
      "double-word summation": () => ({
        source: doubleWordSum,
        global: [1],
        args: [new Float32Array(2), createTerms(1002), 1002],
        expected: [large + 250, 0.25],
      }),
      "one buffer subtracted from itself": () => ({
        source: `kernel void test(global float *out, volatile global float *in) { out[0] = in[0] - in[0]; }`,
        global: [1],
        args: [new Float32Array(1), Float32Array.of(infinity)],
        expected: [nan],
      }),
    }),
  ];
}
