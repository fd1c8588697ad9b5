import { describe, expect, test } from "vitest";
import { BuildOptionsError } from "../../src/build-options.ts";
import { compileSource, getDiagnosticMessages, gpu, wrapInFunction } from "./support.ts";

const matchSingleMessage = (severity, text) => [
  expect.stringMatching(new RegExp(`^${severity}: .*${RegExp.escape(text)}`)),
];

describe("one mistake produces one error", () => {
  test.each([
    ["i = sqrt(missing.x + 1) * f;", "use of undeclared identifier 'missing'"],
    ["get_globl_id(0);", "did you mean 'get_global_id'?"],
    ["sub_group_rotate(i, 1);", "is part of cl_khr_subgroup_rotate, which ndrange does not support"],
    ["p.c;", "no member named 'c' in 'pair'"],
    ["p->a;", "is not a pointer"],
    ["f % 2;", "invalid operands to binary expression ('float' and 'int')"],
    ["f4 + i4;", "implicit conversions between vector types are not permitted"],
    ["i4 * f;", "scalar operand type has greater rank"],
    ["(float4)i4;", "use convert_float4"],
    ["f4 = (float4)(1, 2, 3);", "too few elements in vector initialization (expected 4 elements, have 3)"],
    ["f2.z;", "vector component access exceeds type 'float2'"],
    ["f4.xg;", "illegal vector component name"],
    ["f4.xx = f2;", "contains duplicate components"],
    ["&f4.x;", "address of vector element requested"],
    ["if (i4) {}", "statement requires expression of scalar type ('int4' invalid)"],
    ["c4 ? f4 : f4;", "do not have elements of the same size"],
    ["i = f4;", "assigning to 'int' from incompatible type 'float4'"],
    ["gi = li;", "changes address space of pointer"],
    ["(global int *)li;", "changes address space of pointer"],
    ["gi == li;", "non-overlapping address spaces"],
    ["gi = i;", "incompatible integer to pointer conversion"],
    ["k[0] = 1;", "read-only variable is not assignable"],
    ["const int n = 1; n++;", "cannot assign to variable 'n'"],
    ["i + 1 = 2;", "expression is not assignable"],
    ["half4 x = 1; x * f;", "scalar operand type has greater rank"],
    ["half4 x = f4;", "initializing 'half4' with an expression of incompatible type 'float4'"],
    ["pow(*h, f);", "call to 'pow' with (half, float) is ambiguous"],
    ["*h % 2;", "invalid operands to binary expression ('half' and 'int')"],
    ["int a[i]; a[0] = 1;", "variable length arrays are not supported"],
    ["int a[1L << 40];", "array is too large"],
    ["int a[2] = { [2] = 1 };", "exceeds array bounds"],
    ["local int x;", "non-kernel function variable cannot be declared in local address space"],
    ["static int x;", "static local variable must reside in constant address space"],
    ["constant int x = i;", "initializer element is not a compile-time constant"],
    ["int i;", "redefinition of 'i'"],
    ["dot(f4, f3);", "no matching function for call to 'dot'"],
    ["atomic_add(g, f);", "no matching function for call to 'atomic_add'"],
    ["atomic_inc(&i);", "needs a pointer to global or local memory"],
    ["vstore4(f4, 0, k);", "no matching function"],
    ["write_imagef(image, i2, f4);", "no matching function"],
    ["as_int(l);", "sizes of 'int' and 'long' must match"],
    ["pick(l);", "call to 'pick' is ambiguous"],
    ["i();", "called object type 'int' is not a function"],
    ["break;", "'break' statement not in loop or switch statement"],
    ["switch (i) { case 1: case 2 - 1: ; }", "duplicate case value '1'"],
    ["goto out;", "use of undeclared label 'out'"],
    ["return 1;", "void function 'test' should not return a value"],
  ])("%s", (statements, text) => {
    expect(getDiagnosticMessages(wrapInFunction(statements))).toEqual(matchSingleMessage("error", text));
  });

  test.each([
    ["kernel int k() { return 0; }", "kernel must have void return type"],
    ["kernel void k(float *p) {}", "must reside in 'global', 'constant', or 'local' address space"],
    ["kernel void k(bool b) {}", "'bool' cannot be used as the type of a kernel parameter"],
    ["kernel void k(size_t n) {}", "'size_t' cannot be used"],
    ["struct S { global int *p; }; kernel void k(struct S s) {}", "may not contain pointers"],
    ["kernel void k() { local int x = 0; }", "cannot have an initializer"],
    ["__attribute__((reqd_work_group_size(0, 1, 1))) kernel void k() {}", "must be greater than 0"],
    ["int x; kernel void k() { x = 1; }", "program scope variable must reside in constant address space"],
    ["constant int x;", "must be initialized"],
    ["extern constant int x; int f() { return x; }", "used but never defined"],
    ["void f(); kernel void k() { f(); f(); }", "function 'f' is called but never defined"],
    ["void f(); void g() { f(); } void f() { g(); }", "recursion is not supported in OpenCL (g -> f -> g)"],
    ["void f(int); void f(float x) {}", "conflicting types for 'f'"],
    ["void f(int x) {} void g() { f(); }", "too few arguments to function call, expected 1, have 0"],
    ["void f(int (*g)(int)) {}", "pointers to functions are not allowed"],
    ["struct S { int a : 1; };", "bit-fields are not supported"],
    ["struct S { struct S s; };", "field has incomplete type 'struct S'"],
    ["void f(flaot4 x) { x.y = 1; }", "unknown type name 'flaot4'; did you mean 'float4'?"],
  ])("%s", (source, text) => {
    expect(getDiagnosticMessages(source)).toEqual(matchSingleMessage("error", text));
  });
});

test.each([
  ["gi = g;", "incompatible pointer types"],
  ["const global int *r = gi; gi = r;", "discards qualifiers"],
  ["int a[1] = { 1, 2 };", "excess elements in array initializer"],
  ["i / 0;", "division by zero is undefined"],
  ["p.b[3] = 0;", "array index 3 is outside the bounds of 'float[2]'"],
])("%s only warns", (statements, text) => {
  expect(getDiagnosticMessages(wrapInFunction(statements))).toEqual(matchSingleMessage("warning", text));
});

describe.each(["p.b[3]", "i / 0"])("the warning for %s", (expression) => {
  const getWarnings = (statements) =>
    getDiagnosticMessages(wrapInFunction(statements.replace("@", `(i = ${expression})`)));

  test.each([
    "if (2 > 4) @;",
    "if (i && 2 > 4) { if (i) @; }",
    "if (!(i || 4)) @;",
    "if (i) {} else if (4) {} else @;",
    "if (4) return; @;",
    "i = 2 > 4 ? @ : 0;",
    "i = i && 0 && @;",
    "i = 4 || @;",
    "i = sizeof @;",
    "while (0) @;",
    "for (; 0; @) {}",
    "switch (2) { case 2: break; case 4: @; }",
    "switch (2) { case 2: break; default: @; }",
    "if (0) switch (i) { case 4: @; }",
  ])("is not reported in %s", (statements) => {
    expect(getWarnings(statements)).toEqual([]);
  });

  test.each([
    "if (4 > 2) @;",
    "if (i || 0) @;",
    "if (0) {} else @;",
    "if (0) return; @;",
    "if (i) return; else {} @;",
    "do @; while (0);",
    "while (i) break; @;",
    "goto in; if (0) { in: @; }",
    "switch (2) { case 2: case 4: @; }",
    "switch (2) { case 4: break; default: @; }",
    "switch (i) { case 2: return; case 4: @; }",
    "switch (2) { case 2: break; } @;",
    "return; } void next(pair p, int i) { @;",
  ])("is reported in %s", (statements) => {
    expect(getWarnings(statements)).toEqual(matchSingleMessage("warning", ""));
  });
});

test("a local variable in an inner scope of a kernel only warns", () => {
  expect(getDiagnosticMessages("kernel void k() { { local int x; } }")).toEqual(
    matchSingleMessage("warning", "outermost scope of a kernel"),
  );
});

test.each([
  ["_Generic(f, int: 1);", "'float' matches no generic association"],
  ["_Generic(u, uint: 1, unsigned: 2);", "'uint' matches more than one generic association"],
])("%s is an error", (statements, text) => {
  expect(getDiagnosticMessages(wrapInFunction(statements))).toEqual(matchSingleMessage("error", text));
});

test("a CPU-only feature is an error on the GPU, and the message names the CPU", () => {
  const hint = "which the webgpu device lacks; the cpu device has it";
  for (const source of [
    "void f(double x) {}",
    "void f() { convert_double(1); }",
    "void f(global long *p) { atom_inc(p); }",
  ]) {
    expect(getDiagnosticMessages(source)).toEqual([]);
    expect(getDiagnosticMessages(source, { target: gpu })).toEqual(matchSingleMessage("error", hint));
  }
});

test("a file reports all its errors, with fixes, and returns no kernels", () => {
  const source = "kernel void k(global int *total) { totl[0] = 1; total.x; }";
  const { diagnostics, kernels } = compileSource(source);
  expect(kernels).toBeUndefined();
  expect(diagnostics).toHaveLength(2);
  const { span, text } = diagnostics[0].fix;
  expect([source.slice(span.start, span.end), text]).toEqual(["totl", "total"]);
});

test("bad options are not source errors", () => {
  expect(() => compileSource("", { options: "-bogus" })).toThrow(BuildOptionsError);
});

const repeatLines = (count, createLine) => Array.from({ length: count }, (_, n) => createLine(n)).join("\n");

test.each([
  ["operators", `int f(int x) { return x${" + x".repeat(20_000)}; }`],
  ["comparisons", `int f(int x) { return x${" < x".repeat(1000)}; }`],
  ["else-ifs", `void f(int x) { ${"if (x) x++; else ".repeat(20_000)}; }`],
  ["typedefs", `typedef int t0; ${repeatLines(1000, (n) => `typedef t${n} t${n + 1}[1];`)}`],
  ["structs", `struct s0 { int x; }; ${repeatLines(1000, (n) => `struct s${n + 1} { struct s${n} x; };`)}`],
  ["calls", `void f0() {} ${repeatLines(1000, (n) => `void f${n + 1}() { f${n}(); }`)}`],
])("an excessively long chain of %s is rejected", (_, source) => {
  expect(getDiagnosticMessages(source)).toEqual(matchSingleMessage("error", "the maximum"));
});

test.each([
  ["local int x;", "program scope variable must reside in global or constant address space"],
  ["event_t e;", "program scope variable cannot have type 'event_t'"],
  ["int x = 1; int x = 2;", "redefinition of 'x'"],
  ["extern constant int x; int x;", "redefinition of 'x' with a different type"],
  ["int x = 1, y = x;", "initializer element is not a compile-time constant"],
  ["const int x = 1; void f() { x = 2; }", "const"],
  ["extern int x; int f() { return x; }", "variable 'x' is used but never defined"],
])("OpenCL C 2.0 rejects %s", (source, message) => {
  expect(getDiagnosticMessages(source, { options: "-cl-std=CL2.0" })).toEqual([expect.stringContaining(message)]);
});
