import { expect, test } from "vitest";
import { expandSource } from "./support.ts";

test.each([
  ['\ufeffa\\\r\nb +\\\n= 1.e+5f // é\r\n"é"', 'ab += 1.e+5f "é"'],
  ["%:define A <: :> <% %>\nA", "[ ] { }"],
  ["#define A A B\n#define B A\nA", "A A"],
  ["#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"],
  ["#define f(x) x\n#define g f(g\ng)", "g"],
  ["#define f(x) [x]\nf f\n(f(1)) f", "f [ [ 1 ] ] f"],
  ['#define S(x) #x\n#define X(x) S(x)\n#define D a/b\nS( p  "\\n" ) X(D/c.h) S()', '"p \\"\\\\n\\"" "a/b/c.h" ""'],
  ["#define J(a,b,c) x a##b##c\nJ(1,2,3) J(,,) J(p,,q) J(,<,<)", "x 123 x x pq x <<"],
  ["#define P(f,...) p(f, ## __VA_ARGS__)\nP(a) P(a,b,c)", "p ( a ) p ( a , b , c )"],
  [
    "#define E\n#define P(a,...) p(a __VA_OPT__(, (__VA_ARGS__)))\nP(a) P(a,E) P(a,b)",
    "p ( a ) p ( a ) p ( a , ( b ) )",
  ],
  ["#define P(a,...) a ## __VA_OPT__(b c) ## d #__VA_OPT__(a)\nP(x) P(x,1)", 'xd "" xb cd "x"'],
  ["#define B\n#ifdef A\na\n#elifndef B\nb\n#elifdef B\nc\n#else\nd\n#endif", "c"],
  ['#line 1 "src/x.cl"\n__FILE_NAME__ __BASE_FILE__', '"x.cl" "k.cl"'],
  ["#define P(rest...) rest\nP(a,(b,c))", "a , ( b , c )"],
  ["#if 0\ndon't @\n#if 1\n#else\n#endif\n/*\n#endif */\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif", "a"],
  ['#define L __LINE__\nL\n#line 40 "x.cl"\nL __FILE__ __COUNTER__ __COUNTER__', '2 40 "x.cl" 0 1'],
  ['#pragma ivdep\n_Pragma("unroll 2") a', "unroll a"],
])("expands %j", (source, text) => {
  expect(expandSource(source)).toMatchObject({ text, messages: [] });
});

test.each([
  "-1 > 0u",
  "(0, 1)",
  "(1 << 40) / 3 == 366503875925",
  "0x7fffffffffffffff + 1 < 0",
  "1 || 1 / 0",
  "-7 % 2 == -1",
  "'\\377' < 0",
  "defined A && defined(A) && !defined B && !B",
  "(0 ? 1u : -1) > 0",
  "010 == 8",
  '__has_include("a.h") && !__has_include(<b.h>)',
  "SQ(V) == 9",
])("#if %s holds", (condition) => {
  const options = {
    files: { "a.h": "" },
    defines: [{ name: "SQ(x)", value: "x*x" }],
    predefined: (name) => (name === "V" ? "3" : undefined),
  };
  expect(expandSource(`#define A\n#if ${condition}\nyes\n#endif`, options)).toMatchObject({
    text: "yes",
    messages: [],
  });
});

test("finds headers beside their includer, then in -I directories, and records inactive text", () => {
  const disk = { "my lib/a.h": '#pragma once\n#include "../b.h"\na', "b.h": "b" };
  const source = '#define H <a.h>\n#include H\n#include "a.h"\n#if 0\noff\n#endif';
  const { text, inactive } = expandSource(source, { includePaths: ["my lib"], readFile: (path) => disk[path] });
  expect(text).toBe("b a");
  expect(inactive.map(({ start, end }) => source.slice(start, end))).toEqual(["\noff\n"]);
});

const doubling = Array.from({ length: 40 }, (_, i) => `#define M${i} M${i + 1} M${i + 1}\n`).join("");

test.each(
  [
    ["#if 1", "1:2 unterminated conditional directive"],
    ["#endif", "1:2 #endif without #if"],
    ["#if 1 +\n#endif", "1:8 expected value"],
    ["#if 1/0\n#endif", "1:6 division by zero"],
    ["#error don't", "1:2 don't"],
    ['#include "no.h"', "1:10 'no.h' file not found"],
    ["#define f(a) #b", "1:14 '#' is not followed"],
    ["#define f(a,b)\nf(1)", "2:1 too few arguments"],
    ["#define f(a)\nf(1", "2:1 unterminated function-like"],
    ["#define f(a) a##+\nf(x)", "pasting formed 'x+'"],
    ["a\\\n /*", "2:2 unterminated /* comment"],
    ['#include "self.h"', "nested more than 200 deep"],
    [`${doubling}M0`, "41:1 macro expansion exceeds the limit"],
    [`#define f(a) a\n${"f(".repeat(400)}${")".repeat(400)}`, "macros nested more than"],
    [`#define c(a) a##a\n#define d(a) c(a)\n${"d(".repeat(40)}x${")".repeat(40)}`, "token of more than"],
    [`#if ${"(".repeat(9999)}`, "nesting exceeds"],
  ].map(([source, message]) => [message, source]),
)("reports %s", (message, source) => {
  expect(expandSource(source, { files: { "self.h": '#include "self.h"' } }).messages).toEqual([
    expect.stringContaining(message),
  ]);
});

test("#include_next resumes the search after the directory of its file", () => {
  const files = { "a/x.h": "a\n#include_next <x.h>", "b/x.h": 'b\n#include_next "x.h"', "d/x.h": "d" };
  const expandWithIncludePaths = (includePaths) => expandSource("#include <x.h>", { files, includePaths });
  expect(expandWithIncludePaths(["a", "b", "c", "d"]).text).toBe("a b d");
  expect(expandWithIncludePaths(["d", "a"]).text).toBe("d");
  expect(expandWithIncludePaths(["a", "b"]).messages).toEqual(["2:15 'x.h' file not found"]);
});
