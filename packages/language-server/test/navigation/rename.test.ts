import { expect, test } from "vitest";
import { findReferences, RenameVerifier } from "../../src/navigation/index.ts";
import { indexAtCursor, markSpans } from "./support.ts";

function computeRenameSpans(source, offset, newName) {
  const spans = findReferences(source, offset).map(({ span }) => span);
  const references = spans.map(({ file, start }) => ({ file: { identity: file.name }, offset: start }));
  const verifier = new RenameVerifier(source, offset, newName, references, (path) => path);
  verifier.verifyUnit(source);
  verifier.checkUnresolvedTokens();
  return spans;
}

test.each([
  "void f(int [^a]) { [a]++; { int a; a++; } } void g(int b) {}",
  "struct s { int [^a]; }; void f(struct s v, int b) { v.[a] = b; }",
  "#define TWICE(v) v + v + [a]\nvoid f(int [^a]) { TWICE([a]); }",
  "#define [^A] 1\n#define C [A]\n#if [A]\n#endif",
  "#define F([^a]) [a] + #[a]\nvoid f(int a) { F(a); }",
  "int [^g](); int [g]() { return 1; } void f() { [g](); unknown(); }",
  "void f(int [^a]) { [a]++; }\n#if 0\nvoid g(int a) {}\n#endif",
])("renames %j", (text) => {
  const [source, offset] = indexAtCursor(text.replace(/[[\]]/g, ""));
  expect(markSpans(source, computeRenameSpans(source, offset, "b"))).toBe(text.replace("^", ""));
});

const files = { "/a.h": "int shared();\n#if 0\nshared\n#endif" };

test.each([
  ["void f(int ^a, int b) {}", "b", "clash"],
  ["void f(int ^a) { { int b; a++; } }", "b", "clash"],
  ["void f(int b) { { int ^a; b++; } }", "b", "clash"],
  ["void f(float ^a) { sin(a); }", "sin", "clash"],
  ["struct s { int ^a, b; };", "b", "clash"],
  ["#define F(^a) a + b\n", "b", "clash"],
  ["void f(int ^a) {\n#if 0\nint b;\n#endif\n}", "b", "may clash with the 'b' on line 3"],
  ["void f(int ^a) {}", "M_PI", "a macro would expand differently"],
  ["#define SHOW(v) printf(#v, v)\nvoid f(int ^a) { SHOW(a); }", "b", "a macro would expand differently"],
  ["#define V(n) n##_x\nvoid f(int ^a_x) { V(a); }", "b", "'##'"],
  ["#define USE a\nvoid f(int ^a) { USE; } void g(int a) { USE; }", "b", "clash"],
  ["void f(int ^a) {\n#ifdef X\na++;\n#endif\n}", "b", "does not reach line 3"],
  ["#define USE a\nvoid f(int ^a) {\n#ifdef X\nUSE;\n#endif\n}", "b", "does not reach line 1"],
  ["#ifndef N\n#define ^N 1\n#endif", "b", "build options"],
  ['#include "a.h"\nvoid f() { ^shared(); }', "b", "line 3 of /a.h"],
  ["kernel void ^k() {}", "b", "host code"],
  ["void f() { ^sin(1.0f); }", "b", "does not declare"],
  ["void ^f() {}", "min", "built-in"],
  ["void ^f() {}", "float4", "reserved"],
  ["void ^f() {}", "a b", "not an identifier"],
])("refuses %j to %s", (text, name, reason) => {
  expect(() => computeRenameSpans(...indexAtCursor(text, { files }), name)).toThrow(reason);
});

test("renames in a header that is included twice", () => {
  const settings = { header: "/b.h", main: '#include "b.h"\n#include "b.h"' };
  const text = "#ifndef B_H\n#define B_H\nint g(int ^a) { return a; }\n#endif";
  expect(computeRenameSpans(...indexAtCursor(text, settings), "b")).toHaveLength(2);
});
