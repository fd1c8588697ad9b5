import { expect, test } from "vitest";
import { compileKernel } from "../../compiler/test/lower/support.ts";
import { previewWgsl } from "../src/preview.ts";
import { webgpuTarget } from "../src/target.ts";

function generateWgsl(type, statement, options) {
  const source = `kernel void k(global ${type} *p) { ${type} x = *p; for (int i = 0; i < 16; i++) ${statement}; *p = x; }`;
  return previewWgsl(compileKernel(source, { target: webgpuTarget, options }));
}

const countMatches = (text, pattern) => text.match(pattern)?.length ?? 0;

test("a routine is defined once, and a loop that calls it is not unrolled", () => {
  const code = generateWgsl("double", "x = x * x / 3");
  expect([countMatches(code, /fn soft_fmul\(/g), countMatches(code, /= soft_fmul\(/g)]).toEqual([1, 1]);
});

test.each([
  ["", true],
  ["-cl-mad-enable", true],
  ["-cl-unsafe-math-optimizations", false],
])("with options '%s', software fma is used: %s", (options, expected) => {
  expect(generateWgsl("float", "x = fma(x, x, 0.1f)", options).includes("fn soft_fma_f32")).toBe(expected);
});
