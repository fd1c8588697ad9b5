import { expect, test } from "vitest";
import { findInstructions, getNestingDepth, lowerKernelBody, repeatText } from "./support.ts";

const findFlagAssignments = (instructions) =>
  findInstructions(instructions, "set").filter(({ variable }) => variable.type === "bool");
const assignsVariable = (region, name) =>
  findInstructions(region.instructions, "set").some(({ variable }) => variable.name === name);

test("what follows an early return nests in the other branch, with no flag", () => {
  const body = lowerKernelBody("if (n < 0) return; p[0] = 1;");
  const [branch] = findInstructions(body, "if");
  expect(findInstructions(branch.alternate.instructions, "store")).toHaveLength(1);
  expect(findFlagAssignments(body)).toEqual([]);
});

test("a plain loop, even with continue, needs no flag", () => {
  const body = lowerKernelBody("for (int i = 0; i < n; i++) { if (p[i]) continue; p[i] = 1; }");
  const [loop] = findInstructions(body, "loop");
  expect(loop.condition.opcode).toBe("slt");
  expect(findInstructions(loop.head.instructions, "load")).toEqual([]);
  expect(findFlagAssignments(body)).toEqual([]);
});

test.each(["break", "return"])("steps after a %s stay outside its condition", (jump) => {
  const [loop] = findInstructions(
    lowerKernelBody(`for (int i = 0, j = 0; i < n; i++) { if (p[j]) ${jump}; j += 2; }`),
    "loop",
  );
  expect([assignsVariable(loop.head, "i"), assignsVariable(loop.head, "j")]).toEqual([false, false]);
  expect([assignsVariable(loop.tail, "i"), assignsVariable(loop.tail, "j")]).toEqual([true, true]);
  expect(findInstructions(loop.tail.instructions, "if")).toEqual([]);
});

test("do-while(0) makes no loop", () => {
  expect(findInstructions(lowerKernelBody("do { if (n) break; p[0] = 1; } while (0);"), "loop")).toEqual([]);
});

test.each([
  ["early returns", repeatText(500, (i) => `if (p[${i}]) return; p[${i}] = n;`)],
  ["an else-if chain", repeatText(500, (i) => `if (n == ${i}) p[${i}] = 1;`, " else ")],
  ["a switch", `switch (n) { ${repeatText(500, (i) => `case ${i}: p[${i}] = 1; break;`)} }`],
  ["a switch that falls through", `switch (n) { ${repeatText(500, (i) => `case ${i}: p[${i}] = 1; if (x) break;`)} }`],
  ["a chain of ?:", `p[0] = ${repeatText(100, (i) => `n == ${i} ? p[${i}] :`)} 0;`],
  ["a state machine", repeatText(100, (i) => `s${i}: if (p[${i}]--) goto s${(i * 37 + 11) % 100};`)],
])("%s has bounded nesting depth at any length", (_, statements) => {
  expect(getNestingDepth(lowerKernelBody(statements))).toBeLessThan(32);
});

test("long chains of operators do not exhaust the stack", () => {
  expect(findInstructions(lowerKernelBody(`p[0] = ${repeatText(1900, () => "n", " + ")};`), "add")).toHaveLength(1899);
  expect(
    findInstructions(lowerKernelBody(`p[0] = ${repeatText(1900, (i) => `n == ${i}`, " || ")};`), "or"),
  ).toHaveLength(1899);
});

test.each([
  ["p[0] = n > 0 && x < 1;", 0],
  ["q[0] = n ? fabs(x) : x / n;", 0],
  ["p[0] = n > 0 && n < get_global_size(0);", 0],
  ["p[0] = n > 0 && p[n];", 1],
  ["p[0] = n > 0 || n++;", 1],
  ["p[0] = n ? atomic_inc(p) : 0;", 1],
])("%s has %i branches", (statement, count) => {
  expect(findInstructions(lowerKernelBody(statement), "if")).toHaveLength(count);
});
