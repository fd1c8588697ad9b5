import { expect, test } from "vitest";
import { getSignatureHelp } from "../../src/navigation/index.ts";
import { indexAtCursor, wrapInKernel } from "./support.ts";

const getHelp = (statements) => getSignatureHelp(...indexAtCursor(wrapInKernel(statements)));

function formatActiveSignature(statements) {
  const { signatures, activeSignature, activeParameter } = getHelp(statements);
  const { label, parameters } = signatures[activeSignature];
  const [start, end] = parameters[activeParameter].label;
  return `${label.slice(0, start)}[${label.slice(start, end)}]${label.slice(end)}`;
}

test.each([
  ["make(^", "item make([int count], float scale)"],
  ["make(min(1, 2), ^)", "item make(int count, [float scale])"],
  ["make(1, ((float2)(1, ^", "item make(int count, [float scale])"],
  ["make(/* , */ ',' + (int[]){ 1, 2 }[0]^", "item make([int count], float scale)"],
  ["make(1, length(v2^", "float length([float2 v])"],
  ["LARGER(1, ^", "LARGER(a, [b])"],
  ["LARGER(make(1, ^), 2);", "item make(int count, [float scale])"],
  ["\n#define LOG(f, ...) f\nLOG(1, 2, 3^", "LOG(f, [...])"],
  ["\n#define build make\nbuild(1, ^", "item make(int count, [float scale])"],
  ["mix(v3, v3, 0.5f^)", "float3 mix(float3 x, float3 y, [float weight])"],
  ["vload4(0, &items->real^", "float4 vload4(uint offset, [global const float *p])"],
  ["read_imagef(image, 0, v2^", "float4 read_imagef(read_only image2d_t image, sampler_t sampler, [float2 position])"],
  ['printf("%d %d", 1, ^', "int printf(constant const char *format, [...])"],
  ["\n#if 0\nmake(1, ^\n#endif", "item make(int count, [float scale])"],
])("%j", (statements, expected) => expect(formatActiveSignature(statements)).toBe(expected));

test("the overloads narrow as arguments are written", () => {
  expect(getHelp("clamp(v3, ^").signatures.map(({ label }) => label)).toEqual([
    "float3 clamp(float3 x, float3 low, float3 high)",
    "float3 clamp(float3 x, float low, float high)",
  ]);
  expect(getHelp("clamp(v3^").signatures).toHaveLength(121);
});

test("a program's own overloads are listed", () => {
  const declareOverload = (type) => `${type} __attribute__((overloadable)) pick(${type} x);`;
  const { signatures, activeSignature } = getSignatureHelp(
    ...indexAtCursor(`${declareOverload("int")} ${declareOverload("float")} void f() { pick(1.0f^); }`),
  );
  expect([signatures.length, activeSignature]).toEqual([2, 1]);
});

test.each(["make(1, 2)^", "if (^", "make(1; ^", "unknown(^", "void g(int a, ^int b);"])(
  "nothing in %j",
  (statements) => {
    expect(getHelp(statements)).toBeUndefined();
  },
);
