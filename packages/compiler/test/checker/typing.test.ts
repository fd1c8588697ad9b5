import { describe, expect, test } from "vitest";
import { getBuiltinSignatures, listBuiltinNames } from "../../src/checker/builtins/signatures.ts";
import { formatTypeName } from "../../src/checker/types.ts";
import { compileSource, gpu, wrapInFunction } from "./support.ts";

function checkExpression(expression, settings = {}) {
  const { unit, diagnostics } = compileSource(wrapInFunction(`${expression};`), settings);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  return unit.functions.at(-1).body.statements.at(-1).expression;
}

describe("the type of an expression", () => {
  test.each([
    ["2147483647", "int"],
    ["2147483648", "long"],
    ["0x80000000", "uint"],
    ["1ul", "ulong"],
    ["1.0", "double"],
    ["+({ float2 v = f2; v; })", "float2"],
    ["_Generic(f4, int: c, float4: ul, default: f)", "ulong"],
    ["_Generic(c + c, char: c, const int: ul, default: f)", "float"],
    ["_Generic(table, constant int *: u) = 1", "uint"],
    ["_Generic(f, int: abs, float: fabs)(f)", "float"],
    ["c + uc", "int"],
    ["i + u", "uint"],
    ["u + l", "long"],
    ["l + ul", "ulong"],
    ["ul * f", "float"],
    ["c << l", "int"],
    ["c4 << i", "char4"],
    ["c4 + c4", "char4"],
    ["c4 + 1", "char4"],
    ["f4 * 0.5", "float4"],
    ["f < i", "int"],
    ["f4 < 1", "int4"],
    ["l4 == l4", "long4"],
    ["!f3", "int3"],
    ["f4 && f4", "int4"],
    ["-uc", "int"],
    ["b ? c : f", "float"],
    ["i4 ? f : 0", "float4"],
    ["c4 ? c : c", "char4"],
    ["b ? g : 0", "global float *"],
    ["f4.wzy", "float3"],
    ["f3.hi", "float2"],
    ["f16.sFa.x", "float"],
    ["(f4 + 1).odd", "float2"],
    ["f4[i]", "float"],
    ["(float4)(f2, 1, c)", "float4"],
    ["c += 1.5f", "char"],
    ["g++", "global float *"],
    ["g - g", "int"],
    ["p.b", "float *"],
    ["&p.b", "float (*)[2]"],
    ["1[g]", "float"],
    ["table", "constant int *"],
    ['"text"', "constant const char *"],
    ["sizeof p", "uint"],
    ["(pair){ 1 }.a", "int"],
    ["pick(c)", "int"],
    ["pick(f)", "float"],
    ["pick(f4)", "float4"],
    ["as_float4(i4)", "float4"],
  ])("%s is %s", (expression, type) => {
    expect(formatTypeName(checkExpression(expression).type)).toBe(type);
  });

  test("a literal is a float without double, or with -cl-single-precision-constant", () => {
    expect(formatTypeName(checkExpression("M_PI * 2.0", { target: gpu }).type)).toBe("float");
    expect(formatTypeName(checkExpression("2.0", { options: "-cl-single-precision-constant" }).type)).toBe("float");
  });

  test("an unqualified pointer is generic from OpenCL C 2.0 on", () => {
    const options = "-cl-std=CL3.0";
    expect(formatTypeName(checkExpression("float *any = g; any", { options }).type)).toBe("generic float *");
    expect(formatTypeName(checkExpression("float *any = g; to_global(any)", { options }).type)).toBe("global float *");
  });
});

describe("a call to a built-in", () => {
  test.each([
    ["sqrt(i)", "float(float)"],
    ["pow(f, 2)", "float(float, float)"],
    ["pow(f, 2.0)", "double(double, double)"],
    ["min(u, ul)", "ulong(ulong, ulong)"],
    ["max(i, l)", "long(long, long)"],
    ["min(c, c)", "char(char, char)"],
    ["abs(c4)", "uchar4(char4)"],
    ["clamp(f4, 0, 1)", "float4(float4, float, float)"],
    ["pow(f4, 2)", "float4(float4, float4)"],
    ["step(f, f4)", "float4(float, float4)"],
    ["dot(f3, f3)", "float(float3, float3)"],
    ["isnan(f)", "int(float)"],
    ["isnan(1.0)", "int(double)"],
    ["upsample(c, uc)", "short(char, uchar)"],
    ["select(f, f, b)", "float(float, float, int)"],
    ["shuffle(f2, u4)", "float4(float2, uint4)"],
    ["frexp(f, li)", "float(float, local int *)"],
    ["convert_uchar4_sat_rte(f4)", "uchar4(float4)"],
    ["vload3(i, k)", "float3(uint, constant const float *)"],
    ["sqrt(*h)", "half(half)"],
    ["fmax(*h, 0)", "half(half, half)"],
    ["sqrt(2)", "float(float)"],
    ["nan((ushort)1)", "half(ushort)"],
    ["vstore_half(*h, 0, h)", "void(float, uint, global half *)"],
    ["read_imageh(image, sampler, f2)", "half4(read_only image2d_t, sampler_t, float2)"],
    ["vload_half(0, h)", "float(uint, global const half *)"],
    ["vstorea_half4_rtz(f4, 0, h)", "void(float4, uint, global half *)"],
    ["atomic_add(li, u)", "int(local volatile int *, int)"],
    ["work_group_reduce_max(l)", "long(long)"],
    ["async_work_group_copy(li, gi, 4, 0)", "event_t(local int *, global const int *, uint, event_t)"],
    ["read_imagef(image, sampler, f2)", "float4(read_only image2d_t, sampler_t, float2)"],
    ["write_imagei(volume, i4, i4)", "void(write_only image3d_t, int4, int4)"],
    ['printf("%d %f %v4hhd", c, f, c4)', "int(constant const char *, int, float, char4)"],
  ])("%s resolves to %s", (expression, signature) => {
    const { type, parameterTypes } = checkExpression(expression);
    expect(`${formatTypeName(type)}(${parameterTypes.map(formatTypeName).join(", ")})`).toBe(signature);
  });

  test("every name in the tables expands", () => {
    expect(listBuiltinNames().filter((name) => !getBuiltinSignatures(name)?.length)).toEqual([]);
  });

  test.each([
    ["float mix(float a, float b, float t) { return a; }", "mix(f, f, f)", "call"],
    ["float mix(float a, float b, float t) { return a; }", "mix(f4, f4, f)", "builtin"],
    ["float clamp(float x) { return clamp(x, 0.0f, 1.0f); }", "clamp(f)", "call"],
    ["float sin(float x);", "sin(f)", "builtin"],
  ])("after %s, %s is a %s", (declaration, expression, kind) => {
    const { unit, diagnostics } = compileSource(`${declaration} void test(float f, float4 f4) { ${expression}; }`);
    expect(diagnostics).toEqual([]);
    expect(unit.functions.at(-1).body.statements[0].expression.kind).toBe(kind);
  });
});

test("only & and array decay take a variable's address", () => {
  const { unit } = compileSource("void test(int i) { int a[2], b[2], c, d; a[i] = c; int *p = b; p = &d; }");
  const declared = unit.functions[0].body.statements.filter(({ kind }) => kind === "declare");
  expect(declared.filter(({ symbol }) => symbol.addressTaken).map(({ symbol }) => symbol.name)).toEqual(["b", "d"]);
});

test("FP_CONTRACT holds to the end of its function or file", () => {
  const off = "\n#pragma OPENCL FP_CONTRACT OFF\n";
  const { unit } = compileSource(`void a() {} void b() {${off}} void c() {} ${off} void d() {}`);
  expect(unit.functions.map(({ contractsFloats }) => contractsFloats)).toEqual([true, false, true, false]);
});
