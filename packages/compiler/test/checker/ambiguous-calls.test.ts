import { expect, test } from "vitest";
import { renderDiagnostics } from "../../src/source/render.ts";
import { compileSource, cpu, getDiagnosticMessages, gpu, wrapInFunction } from "./support.ts";

const createSource = (call) => `#define LIMIT 1\n#define SAME(x) x\n${wrapInFunction(`${call};`)}`;
const applyFix = (source, { span, text }) => source.slice(0, span.start) + text + source.slice(span.end);

test.each([
  ["clamp(0.6f, 0, 1)", "clamp(0.6f, 0.0f, 1.0f)"],
  ["clamp(f, -1, /* upper */ i + 1)", "clamp(f, -1.0f, /* upper */ (float)(i + 1))"],
  ["clamp(i, f, (i) * (i))", "clamp((float)i, f, (float)((i) * (i)))"],
  ["max(f, LIMIT)", "max(f, (float)LIMIT)"],
  ["SAME(max(0x10, f))", "SAME(max((float)0x10, f))"],
  ["min(p.a, p.b[0])", "min((float)p.a, p.b[0])"],
  ["abs(-300.5f)", "fabs(-300.5f)"],
  ["abs(f4)", "fabs(f4)"],
  ["min(i, u)", "min((uint)i, u)"],
  ["max(u, -1)", "max(u, (uint)-1)"],
  ["min(uc, 256)", "min((int)uc, 256)"],
  ["min(i, 0x80000000)", "min((uint)i, 0x80000000)"],
  ["clamp(u, 0, i)", "clamp(u, 0u, (uint)i)"],
  ["select(0, f, i)", "select(0.0f, f, i)"],
])("%s is rejected, and its fix is %s", (call, expected) => {
  for (const target of [cpu, gpu]) {
    const source = createSource(call);
    const { diagnostics } = compileSource(source, { target });
    expect(diagnostics.map(({ severity }) => severity)).toEqual(["error"]);
    const fixedSource = applyFix(source, diagnostics[0].fix);
    expect(fixedSource).toBe(createSource(expected));
    expect(getDiagnosticMessages(fixedSource, { target })).toEqual([]);
  }
});

test.each([
  ["min(get_global_id(0), 5)", "min(get_global_id(0), 5u)", "uint"],
  ["max(LIMIT + 1, u)", "max((uint)(LIMIT + 1), u)", "uint"],
  ["min(sizeof(int), 2)", "min(sizeof(int), 2u)", "uint"],
  ["max(l, -1)", "max(l, -1L)", "long"],
  ["clamp(l, 0, 255)", "clamp(l, 0L, 255L)", "long"],
  ["clamp(u, 0, 255)", "clamp(u, 0u, 255u)", "uint"],
  ["clamp(i, 0, 5u)", "clamp(i, 0, (int)5u)", "int"],
  ["min(uc, 255)", "min((int)uc, 255)", "int"],
])("%s only warns, even under -Werror, and means %s", (call, expected, resultType) => {
  const createTypedSource = (text) => createSource(`_Generic(${text}, ${resultType}: 0)`);
  for (const target of [cpu, gpu]) {
    const source = createTypedSource(call);
    const { diagnostics } = compileSource(source, { target, options: "-Werror" });
    expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining("is ambiguous") }]);
    const fixedSource = applyFix(source, diagnostics[0].fix);
    expect(fixedSource).toBe(createTypedSource(expected));
    expect(getDiagnosticMessages(fixedSource, { target })).toEqual([]);
  }
});

test.each(["popcount(f)", "clz(1.5f)", "abs_diff(f, f)", "mul24(f, f)", "any(f)", "\n#define M max(f, 0)\nM"])(
  "%j is rejected without a fix",
  (call) => {
    const { diagnostics } = compileSource(createSource(call));
    expect(diagnostics).toMatchObject([{ severity: "error", message: expect.stringContaining("is ambiguous") }]);
    expect(diagnostics[0].fix).toBeUndefined();
  },
);

test.each([
  "fmax(f, 0)",
  "clamp(f4, 0, 1)",
  "pown(f, 2.0f)",
  "atomic_add(gi, 1u)",
  "min(get_global_id(0), 8UL)",
  "mad24(get_global_id(0), i, i)",
  "sqrt(2)",
  "pow(f, 2.0)",
])("%s, which clang accepts for some device, builds", (call) => {
  for (const target of [cpu, gpu]) expect(getDiagnosticMessages(createSource(call), { target })).toEqual([]);
});

test("a truncation that clang accepts is a warning, even under -Werror", () => {
  expect(getDiagnosticMessages(createSource("mul24(f, 2)"), { options: "-Werror" })).toEqual([
    "warning: argument 1 of 'mul24' is truncated from 'float' to 'int'",
  ]);
});

test("the program's own function resolves a call that is ambiguous among the built-ins", () => {
  const source = "float clamp(float x, float a, float b) { return x; } float f(float x) { return clamp(x, 0, 1); }";
  expect(getDiagnosticMessages(source)).toEqual([]);
});

test("the build log shows the fix", () => {
  const log = renderDiagnostics(compileSource("float f(float x) { return clamp(x, 0, 1); }").diagnostics);
  expect(log).toContain(
    "call to 'clamp' with (float, int, int) is ambiguous; convert the arguments to (float, float, float)",
  );
  expect(log).toMatch(/\| +0\.0f, 1\.0f\n/);
});
