import { expect, test } from "vitest";
import { getSpanLocation } from "../../src/index.ts";
import { compileKernel, findInstructions, lowerKernelBody, repeatText } from "../lower/support.ts";
import { compileSource } from "./support.ts";

/** Function `n` is on line `n + 1`, and its body calls function `n - 1`. */
const createCallChain = (count, createBody) => `int f0(int x) { return x; }
  ${repeatText(count, (n) => `int f${n + 1}(int x) { ${createBody(`f${n}(x)`)} }`, "\n")}
  kernel void k(global int *p) { *p = f${count}(*p); }`;

const createDoublingTypes = (type, depth, leaf) =>
  `typedef ${type} { ${leaf} } T0; ${repeatText(depth, (n) => `typedef ${type} { T${n} a, b; } T${n + 1};`)}`;

test.each([
  ["'f20' exceeds the limit of 8000000 expressions", 21, createCallChain(40, (call) => `return ${call} + ${call};`)],
  ["calls nest deeper than the maximum of 256", 257, createCallChain(5000, (call) => `return ${call};`)],
  [
    "'f129' nests loops and branches more than 256 deep",
    130,
    createCallChain(200, (call) => `if (x) x = x && ${call}; return x;`),
  ],
  [
    "'f22' nests loops",
    23,
    createCallChain(60, (call) => `${repeatText(12, (n) => `if (x == ${n}) return 0;`)} return ${call};`),
  ],
])("rejects with: %s", (message, line, source) => {
  const { kernels, diagnostics } = compileSource(source);
  expect(kernels).toBeUndefined();
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(getSpanLocation(diagnostics[0].span).line).toBe(line);
});

test("the size of a function that no kernel calls does not matter", () => {
  const source = createCallChain(40, (call) => `return ${call} + ${call};`).replace("f40(*p)", "f1(*p)");
  expect(compileSource(source).diagnostics).toEqual([]);
});

test("lowers a long chain of calls nested deep in expressions", () => {
  const entry = compileKernel(
    createCallChain(100, (call) => `return ${"~(".repeat(50)}${call}${")".repeat(50)};`),
  ).getEntry();
  expect(findInstructions(entry.body.instructions, "call")).toHaveLength(1);
});

test.each([
  ["struct", "", 0],
  ["union", "int a;", 1],
])("describes and copies a %s whose tree of members doubles 60 times", (type, leaf, stores) => {
  const kernel = compileKernel(`${createDoublingTypes(type, 60, leaf)} kernel void k(global T60 *p) { p[1] = p[0]; }`);
  expect(findInstructions(kernel.getEntry().body.instructions.at(-1).callee.body.instructions, "store")).toHaveLength(
    stores,
  );
});

test("a case range takes one comparison", () => {
  const instructions = lowerKernelBody("switch (n) { case -9 ... 60000: *p = 1; }");
  expect(findInstructions(instructions, "select")).toHaveLength(1);
});
