import { expect, test } from "vitest";
import { compileSource } from "./support.ts";

function buildStaticData(source) {
  const { unit, diagnostics } = compileSource(source);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  return unit.variables.at(-1).data;
}

const readValues = (source, View) => [...new View(buildStaticData(source).bytes.buffer)];

test.each([
  ["-7 / 2", -3n],
  ["-7 % 2", -1n],
  ["1 << 33", 2n],
  ["-8 >> 1", -4n],
  ["-1 < 1u", 0n],
  ["-1 < 1L", 1n],
  ["INT_MAX + 1", -(2n ** 31n)],
  ["(char)200", -56n],
  ["(bool)0.5f", 1n],
  ["(int)-2.9f", -2n],
  ["'\\xff'", -1n],
  ["0 && 1", 0n],
  ["2 ? 3 : 4", 3n],
  ["NAN != NAN ? 5 : 6", 5n],
  ["ULONG_MAX / 2", 2n ** 63n - 1n],
  ["as_int(1.0f)", 0x3f800000n],
  ["as_int(FLT_MAX)", 0x7f7fffffn],
  ["as_int(M_PI_F)", 0x40490fdbn],
  ["as_long(M_2_SQRTPI)", 0x3ff20dd750429b6dn],
  ["16777216.0f + 1", 16777216n],
  ["(long)(float)0x1000001000000001L", 0x1000002000000000n],
  ["((int4)(1, 2, 3, 4) * 2).z", 6n],
  ["((int2)(1) > 0).x", -1n],
  ["((int2)true).y", -1n],
  ["vec_step(float3)", 4n],
  ["sizeof(float3)", 16n],
  ["sizeof(void *)", 4n],
  ['sizeof "é"', 3n],
  ["sizeof(struct { char c; float4 v; })", 32n],
  ["sizeof(union { char c[5]; int i; })", 8n],
  ["sizeof(struct __attribute__((packed)) { char c; int i; })", 5n],
  ["sizeof(struct { char c; int i __attribute__((aligned(16))); })", 32n],
  ["sizeof(struct { char c; } __attribute__((aligned(8))))", 8n],
  ["__builtin_offsetof(struct { char c; struct { short s[4]; }; }, s[2])", 6n],
  ["(size_t)&((struct { int a, b; } *)0)->b", 4n],
])("%s is %s", (expression, value) => {
  expect(readValues(`constant long x = ${expression};`, BigInt64Array)).toEqual([value]);
});

test.each([
  ["constant int x[] = { 1, [3] = 2, 3 };", [1, 0, 0, 2, 3]],
  ["constant int x[2][2] = { 1, 2, 3 };", [1, 2, 3, 0]],
  ["constant int x[][2] = { { 1 }, 2, 3, 4 };", [1, 0, 2, 3, 4, 0]],
  ["constant int x[2][2] = { 1, 2, [0] = { 3 } };", [3, 0, 0, 0]],
  ["constant int x[4] = { [1 ... 2] = 7, 8 };", [0, 7, 7, 8]],
  ["constant struct { int a, b[2], c; } x = { .b[1] = 1, 2, .a = 3 };", [3, 0, 1, 2]],
  ["constant struct { union { char c; int i; }; int z; } x = { .i = 256, 1 };", [256, 1]],
  ["constant struct { union { int i, j; } u; int z; } x = { 1, 2 };", [1, 2]],
  ["constant int3 x[] = { (int3)(1, (int2)(2, 3)), { 4, 5, 6 }, 7 };", [1, 2, 3, 0, 4, 5, 6, 0, 7, 7, 7, 0]],
  ['constant char x[][4] = { "ab", { "c" } };', [0x6261, 0x63]],
  ["typedef struct { int a, b; } S; constant S s = { 1, 2 }; constant S x[] = { s, (S){ 3 } };", [1, 2, 3, 0]],
  ["enum { A = -1, B, C = B + 5 }; constant int n = 3; constant int x[n] = { A, B, C };", [-1, 0, 5]],
  ["const sampler_t x = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;", [0x24]],
  ["typedef int pair __attribute__((ext_vector_type(2))); constant pair x = (pair)(1, 2).yx;", [2, 1]],
])("%s", (source, words) => {
  expect(readValues(source, Int32Array)).toEqual(words);
});

test("addresses in a constant become relocations", () => {
  const { relocations } = buildStaticData(
    "constant int a[4] = { 0 }; constant int *constant x[] = { &a[1], 0, a + 3 };",
  );
  expect(relocations.map(({ offset, target, addend }) => [offset, target.name, addend])).toEqual([
    [0, "a", 4],
    [8, "a", 12],
  ]);
});
