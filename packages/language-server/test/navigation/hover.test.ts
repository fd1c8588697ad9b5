import { getBuiltinOverloads, listStandardFunctionNames } from "@ndrange/compiler/editor";
import { expect, test } from "vitest";
import { getBuiltinNote } from "../../src/navigation/describe/builtin-notes.ts";
import { getDescriptionAt } from "../../src/navigation/index.ts";
import { gpu, indexAtCursor, wrapInKernel } from "./support.ts";

const getMarkdown = (text, settings) => getDescriptionAt(...indexAtCursor(text, settings))?.markdown;
const getHover = (text, settings) =>
  getMarkdown(text, settings)
    ?.replace(/```opencl\n|\n```$/gm, "")
    .split("\n\n");

test.each([
  ["void f(const __global float *restrict p) { ^p; }", ["const __global float *restrict p"]],
  ["void f(float x) { __auto_type y = x * 2; ^y; }", ["__auto_type y", "Type: `float`"]],
  ["void f(int x) { ^__builtin_clzl(x); }", ["int __builtin_clzl(ulong x)", expect.stringContaining("leading")]],
  ["void f() { ^__builtin_sqrtf(2); }", ["float __builtin_sqrtf(float x)", "The square root."]],
  ["void f(size_t n) { n^; }", ["size_t n", "Type: `uint`"]],
  ["void f(int x) { { float x; ^x; } }", ["float x"]],
  ["void f() { int a, *^b[2]; }", ["int *b[2]", "8 bytes, aligned to 4, in private memory"]],
  [
    "#define N 4\nkernel void k() { local float3 t[N][2]; ^t; }",
    ["local float3 t[N][2]", "Type: `float3[4][2]`", "128 bytes, aligned to 16, in local memory"],
  ],
  ["#define PTR(T) global T *\nvoid f(PTR(int) ^p) {}", ["global int *p"]],
  ["constant float ^c = 1 / 10.0f;", ["constant float c", "Value: `0.1`"]],
  ["void f() { const int2 ^c = (int2)(1, -2); }", ["const int2 c", "Value: `(1, -2)`"]],
  ["enum { A = 254, ^B };", ["int B", "Value: `255` (0xff)"]],
  ["enum ^e { A = -1 };", ["enum e", "Type: `int`", "4 bytes, aligned to 4"]],
  ["struct s { char ^c; long l; };", ["char c", "Offset 0 in `struct s`, 1 byte, then 7 bytes of padding"]],
  [wrapInKernel("items->^real;"), ["float real", "Offset 32 in `item`, 4 bytes"]],
  [wrapInKernel("v8.^hi;"), ["float4 hi", "Components 4, 5, 6, 7 of `float8`"]],
  ["void f(^short3 v);", ["short3", "A vector of 3 `short`, with the size of 4", "8 bytes, aligned to 8"]],
  ["#define A 2\n#define B(x, ...) (x*A)\nint f() { return ^B(3); }", ["#define B(x, ...) (x*A)", "Expands to\n(3*2)"]],
  ["#define A 1\n#undef A\n#define A 2\nint f() { return ^A; }", ["#define A 2"]],
  ["#define F(x) ^x", ["x", "A parameter of the macro `F`"]],
  ["#ifdef ^INT_MAX\n#endif", ["#define INT_MAX 2147483647", "Predefined"]],
  ["#ifdef ^NO\n#endif", ["NO", "Not defined here"]],
  ["void f(int x) {\n#if 0\n^x++;\n#endif\n}", ["int x"]],
])("%s", (text, expected) => expect(getHover(text)).toEqual(expected));

test("a struct shows its offsets and padding", () => {
  expect(getHover("typedef struct { char a; float3 b; union { int i; short s[3]; }; } ^t;")).toEqual([
    `typedef struct {
  char a;        // offset 0, 1 byte
                 // 15 bytes of padding
  float3 b;      // offset 16, 16 bytes
  union {        // offset 32, 8 bytes
    int i;       // offset 32, 4 bytes
    short s[3];  // offset 32, 6 bytes
                 // 2 bytes of padding
  };
                 // 8 bytes of padding
} t`,
    "48 bytes, aligned to 16",
  ]);
});

test.each([
  ["^clamp(v3, 0.0f, 1.0f);", "float3 clamp(float3 x, float low, float high)"],
  ["^read_imagef(image, (int2)0);", "float4 read_imagef(read_only image2d_t image, int2 position)"],
  ["^atomic_inc(&items->count);", "int atomic_inc(global volatile int *p)"],
  ["^as_int2(v2);", "int2 as_int2(float2 x)"],
  ["^as_float2(sin(v2));", "float2 as_float2(float2 x)"],
  ['^printf("%d", 1);', "int printf(constant const char *format, ...)"],
  ["^cross(1);", "float3 cross(float3 a, float3 b)\n// and 5 more"],
])("%s shows the chosen overload", (call, signature) => expect(getHover(wrapInKernel(call))[0]).toBe(signature));

test("every built-in has a description and a name for each parameter", () => {
  const { language } = indexAtCursor("", { options: "-cl-std=CL3.0" })[0].index;
  const names = listStandardFunctionNames(language);
  expect(names).toEqual(
    expect.arrayContaining(["sin", "convert_uchar4_sat_rte", "vstorea_half3_rtz", "as_long2", "__builtin_clz"]),
  );
  const lacking = names.filter((name) => {
    const maximum = Math.max(...getBuiltinOverloads(name, language).map(({ parameterTypes }) => parameterTypes.length));
    return !(maximum >= 0 && getBuiltinNote(name)?.parameters[0].length >= maximum);
  });
  expect(lacking).toEqual([]);
});

test.each([
  ["/** One.\r\n * Two. */\r\nkernel\r\nvoid ^f() {}", "One.  \nTwo."],
  ["// Far.\n\n// Near.\nint ^f();", "Near."],
  ["// On the prototype.\nint f();\nint ^f() { return 0; }", "On the prototype."],
  ["struct s {\n  int a; // Of a.\n  int ^b; ///< Of b.\n};", "Of b."],
  ["struct s {\n  int a; // Of a.\n  int ^b;\n};", "Offset 4 in `struct s`, 4 bytes"],
  ["// Of f.\nvoid f(int ^a);", "int a"],
  ["//-----\n// Größe.\n#define ^N 1", "Größe."],
  ["// ![x](y) <img> `z`\nint ^f();", "\\!\\[x\\](y) \\<img\\> \\`z\\`"],
])("the comment in %j", (text, last) => expect(getHover(text).at(-1)).toBe(last));

test("backticks in a macro can't end its code block", () => {
  expect(getMarkdown('#define ^A "```"')).toBe('````opencl\n#define A "```"\n````');
});

test("headers and build options are described", () => {
  const files = { "/a.h": "// Doubles.\nint twice(int x);" };
  expect(getHover('#include "a.h"\nint f() { return ^twice(1); }', { files })).toEqual([
    "int twice(int x)",
    "Doubles.",
  ]);
  expect(getHover('#include "^a.h"', { files })).toEqual(["`/a.h`"]);
  expect(getHover("int a[^N];", { options: "-D N=3" })).toEqual(["#define N 3", "Defined by the build options"]);
});

test.each([
  ["a missing header", '#include "missing.h"\n'],
  ["an unfinished #include", "#include\n"],
  ["more errors than a build reports", "int 1;\n".repeat(200)],
  ["a macro's use without its parenthesis", "#define M(a) a\nvoid g() { M(1; }\n"],
  ["a block without its brace", "void g() { if (1) { \n}\n"],
])("a name is known after %s", (_, invalidCode) => {
  expect(getHover(`${invalidCode}kernel void k(float2 v) { v.^x; }`)).toEqual(["float x", "Component 0 of `float2`"]);
});

test("a name is known before a comment that is never closed", () => {
  expect(getHover("void f(int a) { ^a; /* open")).toEqual(["int a"]);
});

test.each(["// ^sin", 'constant char s[] = "^sin";', "#error ^sin", "void f() { ^unknown; }"])(
  "nothing for %s",
  (text) => {
    expect(getHover(text)).toBeUndefined();
  },
);

test("double says where it is computed in software", () => {
  const text = "void f(^double2 x);";
  expect(getMarkdown(text, { target: { ...gpu, softwareFloats: true } })).toContain("in software");
  expect(getMarkdown(text)).not.toContain("in software");
});
