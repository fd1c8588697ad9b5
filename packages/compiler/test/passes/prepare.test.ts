import { describe, expect, test } from "vitest";
import { findSpecializationCandidates, generalKernel } from "../../src/entries/passes.ts";
import { compileKernel } from "../lower/support.ts";
import { findLines, printPreparedIr } from "./support.ts";

const formatSingleStore = (value) =>
  `object @p: global, align 4, slot 64\nprocedure k() {\n  store @p[0]:4, ${value}\n}\n`;

test.each([
  ["size / 2", false],
  ["n", true],
])("a barrier loop from %s inside a doubling loop stays a loop: %s", (start, expected) => {
  const text = printPreparedIr(`for (int size = 2; size <= 8; size *= 2)
    for (int step = ${start}; step > 0; step >>= 1) { p[i] += q[i ^ step]; barrier(CLK_GLOBAL_MEM_FENCE); }`);
  expect(findLines(text, "loop")).toHaveLength(expected ? 2 : 0);
});

test.each([
  ["p[get_global_id(0) * value] = 1;", 2],
  ["p[get_global_id(0) + value] = 1;", 0],
])("the words of a 64-bit argument that %s is specialized on", (statement, expected) => {
  const kernel = compileKernel(`kernel void k(global int *p, ulong value) { ${statement} }`);
  const candidates = findSpecializationCandidates(generalKernel(kernel));
  expect(candidates.filter((offset) => offset >= kernel.parameters[1].offset)).toHaveLength(expected);
});

test.each([
  ["(n << 2) + 1", 1],
  ["n", 7],
])("a shuffle of eight with the index %s has %i selects", (index, expected) => {
  const text = printPreparedIr(`*p = shuffle(vload8(0, q), (uint2)(${index})).x;`);
  expect(findLines(text, "select")).toHaveLength(expected);
});

test.each([
  ["rotate(n, 5) ^ i", false],
  ["n * i", true],
])("whether a constant moves out of a sum with %s", (term, expected) => {
  const [, lastSum] = findLines(printPreparedIr(`*p = (*q + 9) + (${term});`), "add");
  expect(lastSum.endsWith(", 9")).toBe(expected);
});

describe("folding", () => {
  test.each([
    ["arithmetic", "int a = 6, b = a * 7; *p = b;", 42],
    ["wrapping", "uint a = 0xffffffff; *p = a + 3;", 2],
    ["narrowing", "int a = 200; *p = (char)a;", -56],
    ["a known branch", "int a = 1; if (a > 2) *q = n; else *p = 5;", 5],
    ["identities", "*p = (n - n) + (n & 0) + n * 0;", 0],
    ["dead code", "int unused = q[i] * n; *p = 1;", 1],
  ])("%s", (_, statements, value) => {
    expect(printPreparedIr(statements)).toBe(formatSingleStore(value));
  });

  test("calls and constant tables", () => {
    const prelude = "constant int table[] = { 3, 4 }; int twice(int a) { return 2 * a; }";
    expect(printPreparedIr("*p = twice(table[1]);", { prelude })).toBe(formatSingleStore(8));
  });

  test("known arguments", () => {
    expect(printPreparedIr("*p = n * n;", { n: 9 })).toBe(formatSingleStore(81));
  });

  test("a test that the group size decides", () => {
    const source = "if (i < 64) p[i] = 1;";
    expect(printPreparedIr(source, { groupSize: [64, 1, 1] })).not.toContain("if ");
    expect(printPreparedIr(source, { groupSize: [65, 1, 1] })).toContain("if ");
  });

  test("a repeated expression is computed once", () => {
    expect(findLines(printPreparedIr("*p = n ^ i; *q = n ^ i;"), "xor")).toHaveLength(1);
  });

  test("a product with 0 stays, as the factor may be NaN", () => {
    expect(printPreparedIr("*p = as_int(x * 0.0f);")).toContain("fmul");
  });

  test("a load is repeated after a store that may alias it", () => {
    expect(findLines(printPreparedIr("int a = *q; p[i] = 1; p[n] = a + *q;"), "load @q")).toHaveLength(2);
  });
});

describe("unrolling", () => {
  const fill = "for (int j = 0; j < n; j++) p[j] = j;";

  test("a short loop with a known bound is fully unrolled", () => {
    const text = printPreparedIr(fill, { n: 3 });
    expect(text).not.toContain("loop");
    expect(findLines(text, "store")).toEqual(["store @p[0]:4, 0", "store @p[4]:4, 1", "store @p[8]:4, 2"]);
  });

  test("a loop with a trip count of 0 is removed", () => {
    expect(printPreparedIr(fill, { n: 0 })).toBe("procedure k() {\n}\n");
  });

  test.each([undefined, 100_000])("a loop with the bound %s stays", (n) => {
    expect(findLines(printPreparedIr(fill, { n }), "loop")).toHaveLength(1);
  });
});

describe("promotion", () => {
  const fill = "int a[4]; for (int j = 0; j < 4; j++) a[j] = j * j;";

  test.each([
    ["an array with known indices", `${fill} *p = a[2] + a[3];`, 13],
    ["a variable whose address is taken", "int a = 1, *b = &a; *b += 2; *p = a;", 3],
    ["a copied struct", "struct { int a, b; } s = { 1, 2 }, t = s; *p = t.b;", 2],
  ])("%s is promoted to registers", (_, statements, value) => {
    expect(printPreparedIr(statements)).toBe(formatSingleStore(value));
  });

  test("a large array with a run-time index stays in memory", () => {
    expect(printPreparedIr("int a[64]; for (int j = 0; j < n; j++) a[j] = q[j]; *p = a[i];")).toContain("load @a[");
  });
});

describe("pointer resolution", () => {
  test.each([
    ["moves in a loop", "for (global int *r = q; r < q + n; r++) *r = 1;", ["@q"]],
    ["is chosen at run time", "*(i & 1 ? p : q) = 1;", ["@p", "@q"]],
    ["is swapped in a loop", "while (n--) { *p = n; global int *t = p; p = q; q = t; }", ["@p", "@q"]],
    ["passes through an integer", "*(global int *)((size_t)q + 4 * i) = 1;", ["@q"]],
  ])("a pointer that %s becomes an object and an offset", (_, statements, targets) => {
    const text = printPreparedIr(statements);
    expect(text).not.toMatch(/: ptr|global\[/);
    for (const target of targets) expect(text).toContain(`store ${target}[`);
  });

  test("an object that a pointer can't reach is not tested for", () => {
    expect(printPreparedIr("for (global int *r = q; r < q + n; r++) *r = 1;")).not.toContain("@p");
  });
});
