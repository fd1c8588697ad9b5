import { compile } from "@ndrange/compiler";
import { describeOnGpu } from "@ndrange/testing";
import { expect, test } from "vitest";
import { previewWgsl, webgpuTarget } from "../src/index.ts";
import { selectTarget } from "../src/target.ts";
import { range, useGpu } from "./harness.ts";

const generateWgsl = (source, target = webgpuTarget) => previewWgsl(compile(source, { target }).kernels[0]);

const createDotSource = (left, right, sum = "a.x * b.x + a.y * b.y + 7 + b.z * a.z + a.w * b.w") => `
  kernel void k(global int *out, global const ${left}4 *x, global const ${right}4 *y) {
    int i = get_global_id(0);
    int4 a = convert_int4(x[i]), b = convert_int4(y[i]);
    out[i] = ${sum} + i;
  }`;

test.each([
  "a.x * b.x + a.y * b.y + a.z * b.z",
  "a.x * b.y + a.y * b.x + a.z * b.z + a.w * b.w",
  "a.x * b.x + a.y * b.y + a.z * b.z - a.w * b.w",
  "a.x * b.x + a.y * b.y + a.z * b.z + (uchar)a.w * b.w",
])("%s is no packed dot product", (sum) => {
  expect(generateWgsl(createDotSource("char", "char", sum))).not.toContain("dot4");
});

describeOnGpu("a sum of four products of bytes", () => {
  const gpu = useGpu();
  const arrayTypes = { char: Int8Array, uchar: Uint8Array };

  test.each([
    ["char", "char"],
    ["uchar", "uchar"],
    ["uchar", "char"],
    ["char", "uchar"],
  ])("of %s and %s is a packed dot product", async (left, right) => {
    const source = createDotSource(left, right);
    expect(generateWgsl(source)).toContain("dot4");
    const x = arrayTypes[left].from(range(256, (i) => (i < 8 ? 128 : i < 16 ? 255 : i * 37)));
    const y = arrayTypes[right].from(range(256, (i) => (i < 16 ? (i & 4 ? 128 : 255) : i * 101)));
    const expected = range(64, (i) => range(4, (k) => x[4 * i + k] * y[4 * i + k]).reduce((a, b) => a + b, 7 + i));
    expect(await gpu.run(source, { length: 64, args: [gpu.buffer(x), gpu.buffer(y)] })).toEqual(expected);
  });
});

test.each([
  ["nvidia", "NVIDIA: 580.178.04 580.178.4.0", true],
  ["nvidia", "NVK: Mesa 26.0.0", false],
  ["nvidia", "", false],
  ["google", "SwiftShader driver 5.0.0", false],
])("exp, log and pow on %s, '%s', use the hardware's functions: %s", (vendor, description, expected) => {
  const target = selectTarget({ vendor, description });
  for (const call of ["exp(*p)", "log(*p)", "pow(p[0], p[1])"]) {
    expect(/exp2|log2/.test(generateWgsl(`kernel void k(global float *p) { *p = ${call}; }`, target))).toBe(expected);
  }
});

test("the sine and cosine of one angle share their polynomials", () => {
  const countCoefficients = (expression) =>
    generateWgsl(`kernel void k(global float *p) { float x = p[0], y = p[1]; *p = ${expression}; }`).match(
      /0\.0083321/g,
    ).length;
  expect(countCoefficients("sin(x) + cos(x)")).toBeLessThan(countCoefficients("sin(x) + cos(y)"));
});
