import { expect, test } from "vitest";
import { findDefinitions, findReferences, findTypeDefinitions } from "../../src/navigation/index.ts";
import { indexAtCursor, markSpans } from "./support.ts";

/** In each case, `^` marks the cursor and brackets mark the expected spans. */
function expectSpans(find, text) {
  const [source, offset] = indexAtCursor(text.replace(/[[\]]/g, ""));
  expect(markSpans(source, find(source, offset))).toBe(text.replace("^", ""));
}

test.each([
  "void f(int x) { { int [x]; ^x; } }",
  "int g(); void f() { ^g(); } int [g]() { return 1; }",
  "int [g](); int ^g() { return 1; }",
  "struct s; struct ^s *f(); struct [s] { int s; };",
  "struct a { int x; }; struct b { int [x]; }; void f(struct b v) { v.^x; }",
  "extern constant int c; int f() { return ^c; } constant int [c] = 1;",
  "void f() { goto ^end; [end]: ; } void g() { end: ; }",
  "#define A 1\n#undef A\n#define [A] 2\n#if ^A\n#endif",
  "#define ID(v) v\nvoid f(int [x]) { ID(ID(^x)); }",
  "#define USE ^x\nvoid f(int [x]) { USE; } void g(int [x]) { USE; }",
  "#define B ^A\n#define [A] 1",
  "#define MAKE(n) int get_##n();\n[MAKE(x)]\nvoid f() { ^get_x(); }",
  "int __attribute__((overloadable)) p(int); int __attribute__((overloadable)) [p](float); void f() { ^p(1.f); }",
  "void f(int [x]) { unknown(1, ^x +); }",
  "void f() { ^sin(M_PI); }",
  "void f() { sin(^M_PI); }",
])("definition in %j", (text) => expectSpans(findDefinitions, text));

test.each([
  "void f(int [x]) { [^x]++; { int x = 1; x++; } /* x */ [x]--; }",
  "typedef int [t]; [^t] f([t] a) { return ([t])sizeof([t]); }",
  "typedef struct { int [m]; } s; void f(s *p, int m) { s v = { .[m] = m }; p->[^m]; __builtin_offsetof(s, [m]); }",
  "#ifndef [N]\n#define [^N] 1\n#endif\n#define M [N]\n#define F(N) N\n#if defined([N])\n#undef [N]\n#endif",
  "#define SQ([x]) [^x] * [x]\n#define ID(x) x",
  "#define SQ(v) v * v + [x]\nvoid f(int [^x]) { SQ([x]); SQ(1); }",
  "void f() { [^min](1, 2); [min](1.0f, 2.0f); }",
])("references in %j", (text) => expectSpans((...cursor) => findReferences(...cursor).map(({ span }) => span), text));

test("type definition", () => {
  expectSpans(findTypeDefinitions, "typedef struct { int m; } [s]; void f(global s *p) { ^p; }");
  expectSpans(findTypeDefinitions, "struct s; typedef struct s t; struct [s] { int m; }; void f(t v) { ^v; }");
});

test("writes are distinguished from reads", () => {
  const getRoles = (text) =>
    findReferences(...indexAtCursor(text))
      .map(({ role }) => role)
      .join(" ");
  expect(getRoles("void f(int2 ^v) { v = v; v.x++; }")).toBe("definition write read write");
  expect(getRoles("void f(int *^p) { *p = 1; p[0] = 2; p += 1; }")).toBe("definition read read write");
  expect(getRoles("struct s { int ^m; }; void f(struct s v) { v.m = v.m; }")).toBe("definition write read");
});

test("headers are followed, from both sides", () => {
  const formatLocations = (spans) => spans.map(({ file, start }) => `${file.name}:${start}`);
  const files = { "/a.h": "int g();" };
  const main = '#include "a.h"\nint f() { return g(); }';
  expect(formatLocations(findDefinitions(...indexAtCursor(main.replace("g(", "^g("), { files })))).toEqual(["/a.h:4"]);
  expect(formatLocations(findDefinitions(...indexAtCursor(main.replace("a.h", "a^.h"), { files })))).toEqual([
    "/a.h:0",
  ]);
  const references = findReferences(...indexAtCursor("int ^g();", { header: "/a.h", main }));
  expect(formatLocations(references.map(({ span }) => span))).toEqual(["/a.cl:32", "/a.h:4"]);
});
