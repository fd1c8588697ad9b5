import { expect, test } from "vitest";
import { parseSource } from "./support.ts";

const parseInBody = (text) => parseSource(`typedef float4 vec; void f(int a, int b) {\n${text}\n}`);

function parseStatements(text) {
  const { declarations, messages } = parseInBody(text);
  expect(messages).toEqual([]);
  return declarations[1].body.statements;
}

function formatTree(node) {
  if (node.kind === "type-name") return "T";
  if (node.kind === "identifier" || node.kind === "integer") return String(node.name ?? node.value);
  const children = Object.values(node)
    .flat()
    .filter((child) => child?.kind && !("flags" in child));
  return `(${[node.operator ?? node.kind, ...children.map(formatTree)].join(" ")})`;
}

test.each([
  ["a - b - 1 * 2 << 3", "(<< (- (- a b) (* 1 2)) 3)"],
  ["a = b += a ? 1 : b ? 2 : 3", "(assignment a (+ b (conditional a 1 (conditional b 2 3))))"],
  ["-(uint)*a++", "(- (cast T (* (++ a))))"],
  ["(float4)(1).x", "(member (vector-literal T 1))"],
  ["(vec)((float2)(1, 2), a, b)", "(vector-literal T (vector-literal T 1 2) a b)"],
  ["(float4)(float)a", "(cast T (cast T a))"],
  ["(int)(a, b)", "(cast T (, a b))"],
  ["(int[]){1}[0]", "(index (compound-literal T (initializer-list)) 0)"],
  ["sizeof(int) * sizeof a + vec_step(int4)", "(+ (* (sizeof T) (sizeof a)) (vec_step T))"],
])("parses %s", (text, tree) => {
  expect(formatTree(parseStatements(`${text};`)[0].expression)).toBe(tree);
});

test.each([
  ["0xffUL", { value: 255n, decimal: false, unsigned: true, long: true }],
  ["0x1.8p-1f", { value: 0.75, suffix: "f" }],
  ["0x1p-1074", { value: 5e-324 }],
  [".5e1h", { value: 5, suffix: "h" }],
  ["'\\xff'", { value: -1 }],
  ['"é" "\\n\\101"', { bytes: Uint8Array.of(0xc3, 0xa9, 10, 65) }],
])("reads %s", (text, literal) => {
  expect(parseStatements(`${text};`)[0].expression).toMatchObject(literal);
});

test("rounds a float literal once", () => {
  expect(Math.fround(parseStatements("1.00000005960464477539062500001f;")[0].expression.value)).toBe(1 + 2 ** -23);
});

test.each([
  ["int *x[3]", "pointer array"],
  ["__global int (*__restrict x)[3]", "array pointer"],
  ["unsigned long int *x(int (*)[2], ...)", "pointer function"],
  [
    "struct __attribute__((packed)) { union { int i; }; int j : 2; } x[2] __attribute__((aligned(8))) = { [1].i = 1, }",
    "array",
  ],
])("derives %s", (text, kinds) => {
  expect(
    parseStatements(`${text};`)[0]
      .declarators[0].declarator.derivations.map(({ kind }) => kind)
      .join(" "),
  ).toBe(kinds);
});

test("a variable hides a typedef until its scope ends", () => {
  const [block, after] = parseStatements("{ int vec; vec * a; } vec * a;");
  expect([block.statements[1].kind, after.kind]).toEqual(["expression", "declaration"]);
});

test("pragmas and hints attach to their statements", () => {
  expect(
    parseStatements(
      "#define N 4\n#pragma OPENCL FP_CONTRACT OFF\n#pragma unroll N\nfor (;;);\n__attribute__((opencl_unroll_hint(2))) while (a);",
    ),
  ).toMatchObject([{ state: "off" }, { unroll: { count: { value: 4n } } }, { unroll: { count: { value: 2n } } }]);
});

test("long chains are not nesting", () => {
  expect(
    parseStatements(`a${" + a".repeat(20000)}; ${"if (a) b++; else ".repeat(20000)}; ${"case 1: ".repeat(2000)};`),
  ).toHaveLength(2003);
});

test.each([
  ["a = 1\nb = ;", ["2:6 expected ';' after expression", "3:5 expected expression"]],
  ["flaot x = 1; x++;", []],
  ["a = (flaot)b;", []],
  ["if (a +) { b++; } else b--;", ["2:8 expected expression"]],
  ["if (a { b++; }", ["2:7 expected ')'"]],
  ["for (int i = 0, i < 2; i++) { b++; }", ["2:19 expected ';' in 'for' statement specifier"]],
  ["int x[2] = {1 2}, y;", ["2:15 expected '}'"]],
  ["struct S { int i; }\nint x;", ["2:20 expected ';' after struct"]],
  ["a = 1f + 08;", ["2:5 invalid suffix 'f' on integer constant", "2:10 invalid digit '8' in octal constant"]],
  ['f("a);\nb++;', ['2:3 missing terminating " character']],
  ["a = b − 1;", ["2:7 unexpected character '−' <U+2212>"]],
  ['__asm__ volatile("nop");', ["2:1 inline assembly is not supported"]],
  ["{ {", ["2:1 this '{' is never closed"]],
  ["if (a) return\nint x;", ["2:14 expected ';' after return statement"]],
  ["return\nif (a) b++;", ["2:7 expected ';' after return statement"]],
  ["fro (int i = 0; i < 2; i++) b++;", ["2:1 unknown keyword 'fro'; did you mean 'for'?"]],
  ["whiel (a) { b++; }", ["2:1 unknown keyword 'whiel'; did you mean 'while'?"]],
  ["if (a) { b++; } esle { b--; }", ["2:17 unknown keyword 'esle'; did you mean 'else'?"]],
  ["foo(a)\nb++;", ["2:7 expected ';' after expression"]],
  ["fro(a); whiel(({ a; })); iff(a);", []],
])("recovers from %j", (text, messages) => {
  expect(parseInBody(text).messages).toEqual(messages);
});

test.each([
  "void f(int a) ^{\n  if (a) {\n    a++;\n  }\n",
  "void f(int a) {\n  if (a) ^{\n    a++;\n  a--;\n}\n",
  "void f(int a) {\n  if (a &&\n      a) {\n  }\n  for (;;) {\n\tif (a)\n\t^{\n  }\n}\n",
  "void f(int a) {\n  if (a) ^{\n    a++;\n  else {\n    a--;\n  }\n}\n",
  "void e() {\n  {\nint b;\n}\n}\nvoid f(int a) ^{\n  a++;\ntypedef int t;\nt h(t a) { return a; }\n",
  "void f(int a) ^{\nif (a) {\nint b;\n}\n",
  "struct s ^{\n  int a;\n",
])("a missing '}' is one error, at its '{': %j", (text) => {
  const lines = text.slice(0, text.indexOf("^")).split("\n");
  const expected = [`${lines.length}:${lines.at(-1).length + 1} this '{' is never closed`];
  for (const rest of ["", "void g() {}\nkernel void k() {}"])
    expect(parseSource(text.replace("^", "") + rest).messages).toEqual(expected);
});

test("a faulty parameter leaves its function defined", () => {
  expect(parseSource("void f(int a[+], int b) {}")).toMatchObject({
    declarations: [{ kind: "function" }],
    messages: ["1:15 expected expression"],
  });
});

test.each([
  "(",
  "{",
  "-",
  "a=",
  "a?",
  "a[",
  "f(",
  "(int)",
  "sizeof ",
  "if(a)",
  "struct{",
  "typeof(",
  "a.",
  "_Alignas(",
])("rejects %s nested too deep", (text) => {
  expect(parseInBody(text.repeat(5000)).messages).toEqual([expect.stringContaining("nesting exceeds the limit")]);
});
