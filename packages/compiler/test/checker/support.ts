import { compile } from "../../src/compile.ts";

const mathCapabilities = { fusedMultiplyAdd: false, hardwareMath: false, ieeeFloats: true };
export const cpu = { ...mathCapabilities, name: "cpu", extensions: ["cl_khr_fp64", "cl_khr_int64_base_atomics"] };
export const gpu = { ...mathCapabilities, name: "webgpu", extensions: [] };

export function compileSource(source, settings = {}) {
  return compile(source, { target: cpu, ...settings });
}

export function getDiagnosticMessages(source, settings = {}) {
  return compileSource(source, settings).diagnostics.map(({ severity, message }) => `${severity}: ${message}`);
}

const prelude = `
  typedef struct { int a; float b[2]; } pair;
  constant int table[2] = { 1, 2 };
  int __attribute__((overloadable)) pick(int x) { return x; }
  float __attribute__((overloadable)) pick(float x) { return x; }
  float4 __attribute__((overloadable)) pick(float4 x) { return x; }
`;

/** Wraps `statements` in a function that has a parameter of each common type, and that no kernel calls. */
export function wrapInFunction(statements) {
  return `${prelude}
    void test(bool b, char c, uchar uc, short s, int i, uint u, long l, ulong ul, float f, pair p,
              char4 c4, int2 i2, int4 i4, uint4 u4, long4 l4, float2 f2, float3 f3, float4 f4, float16 f16,
              global float *g, global int *gi, local int *li, constant float *k, global half *h,
              read_only image2d_t image, write_only image3d_t volume, sampler_t sampler) { ${statements} }`;
}
