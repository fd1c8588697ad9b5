import { afterEach, expect, test, vi } from "vitest";
import { countInstructions, getRegions, validate } from "../../src/entries/ir.ts";
import { analyzeUniformity, generalKernel } from "../../src/entries/passes.ts";
import { LIMITS } from "../../src/limits.ts";
import { FoldingBuilder } from "../../src/passes/simplify/folding-builder.ts";
import { findInstructions, getNestingDepth, lowerKernelBody, repeatText } from "../lower/support.ts";
import { compileStatements } from "./support.ts";

afterEach(() => vi.restoreAllMocks());

const getTarget = (index, count) => (index * 37 + 11) % count;

/** The most branches that stand side by side in one region. */
function countLongestRow(instructions) {
  const nested = instructions.flatMap(getRegions).map((region) => countLongestRow(region.instructions));
  return Math.max(instructions.filter(({ kind }) => kind === "if").length, ...nested);
}

const statementGenerators = {
  "a switch": (count) => `switch (n) { ${repeatText(count, (k) => `case ${k}: p[${k}] = n; break;`)} }`,
  "a switch that holds a label": (count) =>
    `switch (n) { ${repeatText(count, (k) => `case ${k}: p[${k}] = n; if (x) goto end; break;`)} default: end: *p = 1; }`,
  "a switch that falls through": (count) => `switch (n) { ${repeatText(count, (k) => `case ${k}: p[${k}] = n;`)} }`,
  "early returns": (count) => repeatText(count, (k) => `if (p[${k}]) return; p[${k}] = n;`),
  "an else-if chain": (count) => repeatText(count, (k) => `if (n == ${k}) p[${k}] = n;`, " else "),
  "gotos that cross forward": (count) =>
    `${repeatText(count, (k) => `if (p[${k}]) goto s${k};`)} ${repeatText(count, (k) => `s${k}: p[${k}] = n;`)}`,
  "gotos that cross both ways": (count) =>
    repeatText(count, (k) => `s${k}: if (p[${k}]--) goto s${getTarget(k, count)};`),
  "gotos into branches and loops": (count) =>
    repeatText(count, (k) => `while (p[0]--) if (x) { s${k}: n++; } if (p[n]) goto s${getTarget(k, count)};`),
};

test.each(Object.entries(statementGenerators))("the IR of %s grows linearly and stays shallow", (_, generate) => {
  const [small, large] = [lowerKernelBody(generate(40)), lowerKernelBody(generate(400))];
  expect(countInstructions(large)).toBeLessThan(12 * countInstructions(small));
  expect(getNestingDepth(large)).toBeLessThan(32);
  expect(countLongestRow(large)).toBeLessThan(64);
  const getSimplifiedSize = (count) =>
    countInstructions(generalKernel(compileStatements(generate(count))).body.instructions);
  expect(getSimplifiedSize(400)).toBeLessThan(12 * getSimplifiedSize(40));
});

test("many gotos that do not cross need no state machine", () => {
  const body = lowerKernelBody(repeatText(100, (k) => `if (p[${k}]) goto s${k}; p[${k}] = n; s${k}:;`));
  expect(findInstructions(body, "if")).toHaveLength(100);
  expect(findInstructions(body, "set").filter(({ variable }) => variable.name === "state")).toEqual([]);
});

test("gotos that only go forward make no loop", () => {
  expect(findInstructions(lowerKernelBody(statementGenerators["gotos that cross forward"](40)), "loop")).toEqual([]);
});

test.each([
  ["in a row", (call) => `return ${call} ^ x;`],
  ["in branches", (call) => `int y = x; if (x & 1) y = ${call}; return y ^ x;`],
])("the work of inlining a chain of calls %s grows linearly", (_, generateBody) => {
  const countOperationsBuilt = (count) => {
    const links = repeatText(count, (k) => `int f${k + 1}(int x) { x = x * x + ${k}; ${generateBody(`f${k}(x)`)} }`);
    const kernel = compileStatements(`*p = f${count}(n);`, `int f0(int x) { return x; } ${links}`);
    const operation = vi.spyOn(FoldingBuilder.prototype, "buildOperation").mockClear();
    validate(generalKernel(kernel));
    return operation.mock.calls.length;
  };
  expect(countOperationsBuilt(240)).toBeLessThan(10 * countOperationsBuilt(24));
});

test("a dense switch computes its arm, with one branch for each case", () => {
  expect(findInstructions(lowerKernelBody(statementGenerators["a switch"](400)), "if")).toHaveLength(400);
});

test("a kernel that unrolls past the limit is rejected with its name in the error", ({ onTestFinished }) => {
  const { simplifiedInstructions } = LIMITS;
  onTestFinished(() => void Object.assign(LIMITS, { simplifiedInstructions }));
  Object.assign(LIMITS, { simplifiedInstructions: 1000 });
  const loops = repeatText(30, () => "for (int j = 0; j < 30; j++) x = x * x + j;");
  expect(() => generalKernel(compileStatements("*p = f(n);", `int f(int x) { ${loops} return x; }`))).toThrow(
    "kernel 'k' exceeds the limit of 1000 instructions after inlining and unrolling",
  );
});

test("the innermost of deeply nested loops is analyzed a bounded number of times, to its fixed point", () => {
  const countVisits = (loopCount) => {
    const loops = repeatText(loopCount, (k) => `for (int j${k} = 0; j${k} < n; j${k}++)`);
    const procedure = generalKernel(compileStatements(`int a = 0, b = 0; ${loops} { p[b] = *q; b = a; a += i; }`));
    const isShared = vi.fn(() => true);
    const shapes = analyzeUniformity(procedure, { getIdShape: () => undefined, isShared });
    const [store] = findInstructions(procedure.body.instructions, "store");
    expect(shapes(store.access.address)).toBeUndefined();
    return isShared.mock.calls.length;
  };
  expect(countVisits(120)).toBeLessThan(2 * countVisits(12));
});
