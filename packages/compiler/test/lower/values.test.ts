import { expect, test } from "vitest";
import { compileKernel, findInstructions, lowerKernelBody } from "./support.ts";

const prelude = `
  typedef struct { char c; float4 v; global int *p; bool b; } mixed;
  typedef struct __attribute__((packed)) { char c; int i; } tight;
  typedef struct { int words[100]; } large;
  typedef union { float f; uchar bytes[4]; } either;
  constant int one = 1, table[] = { 1, 2, 3 };
  constant int *constant pointers[] = { &one, table + 1 };
  mixed changed(mixed m) { m.c++; return m; }
  float3 halved(float3 v) { return v / 2; }
`;

test.each([
  ["vectors", "float4 v = x; v.hi = v.lo.yx; v[n] = v[n + 1]; q[0] = halved(v.xyz).hi.x;", "select"],
  ["narrow vectors", "char4 c = (char4)(n) << (char4)(1, 2, 3, 9); p[0] = as_int(c < 0 ? -c : ~c);", "sext8"],
  ["64-bit values", "long l = (long)n * p[1]; double d = l; p[0] = as_int2(d).y + (l >> 40);", "trunc"],
  ["structs by value", "mixed m = { .p = p }; *changed(n ? m : changed(m)).p = 1;", "call"],
  ["large copies", "large a = { 1 }, b = a; p[0] = b.words[n];", "loop"],
  ["unions", "either a = { x }, b; b = a; p[0] = b.bytes[n];", "declare"],
  ["pointers", "global int *r = n ? p + n : NULL; p[0] = r ? r - p : (size_t)q;", "ptrtoint"],
  ["pointers in constants", "p[0] = *pointers[n];", "load"],
  ["compound literals", "p[0] = (int[]){ 1, n }[n];", "declare"],
  ["Duff's device", "switch (n & 1) { case 0: do { *p++ = 0; case 1: *p++ = 1; } while (--n > 0); }", "loop"],
  ["a jump into a loop", "if (n) goto inside; while (n < 9) { n++; inside: p[n]++; }", "loop"],
])("%s lower to valid IR", (_, statements, expected) => {
  expect(findInstructions(lowerKernelBody(statements, prelude), expected)).not.toEqual([]);
});

test.each([
  ["q[0] = x * x + q[1];", "", 1],
  ["q[0] -= x * x;", "", 1],
  ["q[0] = x * x - x * q[1] + x * q[2];", "", 2],
  ["float square = x * x; q[0] = square + 1;", "", 0],
  ["p[0] = n * n + 1;", "", 0],
  ["q[0] = x * x + 1;", "#pragma OPENCL FP_CONTRACT OFF", 0],
])("%s %s is contracted %i times", (statements, pragma, count) => {
  expect(findInstructions(lowerKernelBody(statements, pragma), "mad")).toHaveLength(count);
});

test.each([
  ["*(global float4 *)q = x;", [16, 4, 8, 4]],
  ["vstore4((float4)x, n, q);", [4, 4, 4, 4]],
  ["((global tight *)p)[n].i = n;", [1]],
  ["(*(global float3 *)q).hi = x;", [8]],
])("%s promises the alignments %j", (statement, alignments) => {
  expect(findInstructions(lowerKernelBody(statement, prelude), "store").map(({ access }) => access.align)).toEqual(
    alignments,
  );
});

test("an uninitialized variable records its declaration location", () => {
  const { value } = findInstructions(lowerKernelBody("int unset; p[0] = unset;"), "set").at(-1);
  expect(value).toMatchObject({ kind: "undefined", origin: { name: "unset", location: { line: 2 } } });
});

test.each([
  ["CLK_LOCAL_MEM_FENCE", { local: true, global: false }],
  ["CLK_GLOBAL_MEM_FENCE", { local: false, global: true }],
  ["n", { local: true, global: true }],
])("barrier(%s) fences %j", (flags, fences) => {
  expect(findInstructions(lowerKernelBody(`barrier(${flags});`), "barrier")).toMatchObject([
    { fences, location: { line: 2 } },
  ]);
});

test("a kernel describes its argument buffer and the local memory of its callees", () => {
  const kernel = compileKernel(`
    kernel void inner(global int *p) { local int theirs[3]; theirs[0] = *p; }
    kernel void k(char c, global const int *p, float4 v, local float *l) { local float own; inner((global int *)p); }`);
  expect(kernel.parameters.map(({ offset }) => offset)).toEqual([64, 68, 80, 96]);
  expect(kernel.parameters[1]).toMatchObject({ space: "global", isConst: true, object: { slot: 68 } });
  expect(kernel.argumentBufferSize).toBe(112);
  expect(kernel.localVariables.map(({ name, size }) => [name, size])).toEqual([
    ["own", 4],
    ["theirs", 12],
  ]);
});
