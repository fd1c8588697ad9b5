import { expect, test } from "vitest";
import { describeCompletion, getCompletions } from "../../src/navigation/index.ts";
import { gpu, indexAtCursor, wrapInKernel } from "./support.ts";

const getItems = (text, settings, trigger) => getCompletions(...indexAtCursor(text, settings), trigger).items;
const getLabels = (text, settings, trigger) => getItems(text, settings, trigger).map(({ label }) => label);

test.each([
  "one.^",
  "one.co^",
  "items->^",
  "items[get_global_id(0)].^\n  int next = 1;",
  "(items + 1)->^\n  next(1);",
  "FIRST(items).^",
  "make(1, 2).^",
  "LARGER(one.^, 1);",
  "LARGER(1, one.^",
  "int x = min(1, (int)(2 * one.^",
  "if (one.^) {}",
  "for (int i = 0; i < items[i].^",
  "for (item each = one; each.^; ) {}",
  "item other = { .^ };",
  "item other = { .count = 1, .^",
  "unknown(1); int 2; one.^",
  "\n#if 0\none.^\n#endif",
])("fields in %j", (statements) => {
  const text = wrapInKernel(statements);
  const fields = ["count", "color", "bits", "real"];
  expect(getLabels(text)).toEqual(fields);
  expect(getLabels(text.slice(0, text.indexOf("^") + 1))).toEqual(fields);
});

test("swizzles depend on the vector width", () => {
  expect(getLabels(wrapInKernel("v2.^")).join(" ")).toBe("x y xy lo hi even odd s0 s1");
  expect(getLabels(wrapInKernel("one.color.xyz.^")).join(" ")).toBe("x y z xy xyz lo hi even odd s0 s1 s2");
  expect(getLabels(wrapInKernel("v8.^")).join(" ")).toBe("lo hi even odd s0 s1 s2 s3 s4 s5 s6 s7");
  const longer = getItems(wrapInKernel("v2.yx^")).filter(({ label }) => label.startsWith("yx"));
  expect(longer.map(({ label, detail }) => `${detail} ${label}`)).toEqual(["float2 yx", "float3 yxx", "float3 yxy"]);
});

test.each([
  ["void f(int a) { int b; { int c; } ^ int d; } int e();", "a b f", "c d e"],
  ["void f(int a); void g() { ^ }", "f g", "a"],
  ["void f() { for (int i = 0; i < ^; i++) {} }", "i", ""],
  ["void f() { for (int i = 0; ^", "i", ""],
  ["void f() { for (int i = 0; ; ) {} ^ }", "", "i"],
  ["void f(int a) { { int b; } \n ^", "a", "b"],
  ["void f() { int a = \n int b; ^ }", "a b", ""],
  ["#define A\n#define B\n#undef B\nvoid f() { ^ }\n#define C", "A", "B C"],
  ["#define EACH(i) for (int i = 0; ; )\nvoid f() { EACH(j) { ^ } }", "j", "i"],
  ["enum e { A }; struct s { int m; }; typedef int t; void f() { ^ }", "A t", "e s m"],
  ["enum e { A }; struct s { int m; }; struct ^", "s", "e A int"],
  ["void f() { goto ^; end: ; } void g() { other: ; }", "end", "other f"],
  ["void f() { ^ }", "float4 size_t while __global sin convert_int4_sat vload_half M_PI_F __LINE__", "atomic_int"],
  ["#^", "define include ifdef", "int"],
  ["#define A\nint f();\n#if defi^", "defined A cl_khr_fp64", "f"],
  ["#define A 1\nint f();\n#define B ^", "A f sin", ""],
  ["#ifdef A\n^", "kernel", "define"],
  ["#pragma OPENCL EXTENSION ^", "cl_khr_fp64", "int"],
  ["kernel __attribute__((^", "reqd_work_group_size", "int"],
])("names in %j", (text, present, absent) => {
  const offered = getLabels(text);
  expect(present.split(" ").filter((name) => name && !offered.includes(name))).toEqual([]);
  expect(absent.split(" ").filter((name) => offered.includes(name))).toEqual([]);
});

test("the nearest declaration hides the others, and comes first", () => {
  const offered = getItems("constant int step = 1, a = 2; void f(float2 step) { ^ }");
  expect(offered.filter(({ label }) => label === "step")).toMatchObject([{ detail: "float2" }]);
  const sorted = offered.toSorted((a, b) => (a.sortText < b.sortText ? -1 : 1));
  expect(sorted.slice(0, 3).map(({ label }) => label)).toEqual(["step", "a", "f"]);
});

test("the list follows the target and the options", () => {
  expect(getLabels("^", { target: gpu }).filter((label) => /double|DBL/.test(label))).toEqual([]);
  const softwareNames = ["double2", "DBL_MAX", "convert_double", "dot_acc_sat"];
  expect(getLabels("void f() { ^", { target: { ...gpu, softwareFloats: true } })).toEqual(
    expect.arrayContaining(softwareNames),
  );
  const expected = ["N", "atomic_int", "memory_order_relaxed", "double2"];
  expect(getLabels("^", { options: "-cl-std=CL3.0 -D N" })).toEqual(expect.arrayContaining(expected));
});

test("a header sees what precedes its #include", () => {
  const offered = getLabels("int own(); ^", { header: "/a.h", main: 'int before();\n#include "a.h"\nint after();' });
  expect(["own", "before", "after"].filter((name) => offered.includes(name))).toEqual(["own", "before"]);
});

test.each([
  ["// a^"],
  ["/* ^ */"],
  ["/* open ^"],
  ['printf("a^");'],
  ["float f = 1.^", "."],
  ["1 >^", ">"],
  ["items.^"],
])("nothing in %j", (statements, trigger) => expect(getLabels(wrapInKernel(statements), {}, trigger)).toEqual([]));

test("an item is described on demand", () => {
  expect(describeCompletion(...indexAtCursor(wrapInKernel("one.^")), "color")).toContain("Offset 16 in `item`");
  expect(describeCompletion(...indexAtCursor(wrapInKernel("^")), "rsqrt")).toContain("One over the square root.");
  expect(describeCompletion(...indexAtCursor(wrapInKernel("^")), "make")).toContain(
    "item make(int count, float scale)",
  );
});
