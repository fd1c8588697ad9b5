import type { Case } from "../../case.ts";
import { type Snippet, snippetCase } from "../../support/cases.ts";
import { createRange } from "../../support/lists.ts";

const prelude = `
  typedef struct { char c; int2 v; bool b; } mixed;
  typedef struct __attribute__((packed)) { char c; int i; short s; } tight;
  typedef struct { char c; short s __attribute__((aligned(16))); } spaced;
  typedef struct { int words[100]; } large;
  typedef struct { struct { short x, y; } corners[2]; long id; } box;
  typedef union { uint word; uchar bytes[4]; float real; struct { ushort low, high; } halves; } either;
  typedef struct node { int value; struct node *next; } node;
  enum color { RED = -1, GREEN, BLUE = GREEN + 5, ALPHA };
  constant int seven = 7, table[] = { 1, 2, 3 }, grid[2][3] = { { 1, 2, 3 }, [1][1] = 9 };
  constant int *constant pointers[] = { &seven, table + 1 };
  constant char *constant names[] = { "ab", "cd" };
  constant box boxes[] = { { { { 1, 2 }, { 3, 4 } }, 1L << 40 }, { .corners[1].y = -8 } };
  constant float4 weights = (float4)(0.5f, 1.5f, 2.5f, 3.5f);
  mixed changed(mixed m) { m.c++; m.v = m.v.yx; return m; }
  void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
  int *larger(int *a, int *b) { return *a > *b ? a : b; }
  int corner(int rows[][3], int row) { return rows[row][2]; }`;

const toChar = (x: number): number => (x << 24) >> 24;

const createSnippetGroups = (): Record<string, Record<string, Snippet>> => ({
  scalars: {
    "narrow integers wrap": ["char c = x; uchar u = c; c += 100; return c + u;", (x) => toChar(x + 100) + (x & 255)],
    "signed meets unsigned": ["return (-x < 1u) + 2 * (-x < (uchar)1) + 4 * ((long)-x < 1u);", (x) => (x ? 6 : 7)],
    "bool holds 0 or 1": ["bool a = x & 256, b = x * 0.001f; return a + 2 * b;", (x) => ((x >> 8) & 1) + (x ? 2 : 0)],
    "compound assignment converts": ["int n = x; n *= 1.5f; return n;", (x) => x * 1.5],
    "operands run once": ["int a[2] = { 1, 2 }, i = 0; a[i++] += x; return a[0] * 2 + i;", (x) => x * 2 + 3],
    "sizeof runs nothing": ["return sizeof(x++) + x;", (x) => x + 4],
    literals: ["return 010 + 0x1F + '\\n' + '\\xff' + (int)0x1.8p1f + sizeof(2147483648) + sizeof('a');", () => 63],
    enums: ["enum color c = x & 1 ? RED : ALPHA; return c + BLUE;", (x) => (x & 1 ? 4 : 11)],
    "names are shadowed": [
      "int n = x; { int x = n + 1; n = x; } typedef int x2; { int x2 = 3; n += x2; } return n;",
      (x) => x + 4,
    ],
    "bytes reinterpret": ["return as_int(as_char4(x).wzyx) >> 16;", (x) => (toChar(x) << 8) | (x >> 8)],
    "longs reinterpret": ["return as_short4((long)x << 32).z;", (x) => x],
  },
  "structs and unions": {
    "unions share bytes": ["either a = { x }, b; b = a; return b.bytes[1];", (x) => x >> 8],
    "a union's members overlap": [
      "either e; e.real = 1; e.halves.low = x; e.bytes[x & 1] = 0; return e.word;",
      (x) => 0x3f800000 | (x & 1 ? x & 255 : x & ~255),
    ],
    "by value": [
      "mixed m = { 1, (int2)(x, 5), x }, n = changed(m); return m.c + n.c * 10 + n.v.y * 100 + n.b;",
      (x) => 21 + x * 100 + (x ? 1 : 0),
    ],
    "a member of a call": ["return changed((mixed){ .v = (int2)(x, 2) }).v.y;", (x) => x],
    "chosen by ?:": ["box a = { .id = 1 }, b = { .id = x }; return (x & 1 ? a : b).id;", (x) => (x & 1 ? 1 : x)],
    packed: ["tight t[2] = { { 1, x }, { 2, -x } }; return t[x & 1].i + sizeof t;", (x) => (x & 1 ? -x : x) + 14],
    aligned: ["spaced s[2]; return (char *)&s[x & 1].s - (char *)s;", (x) => 16 + 32 * (x & 1)],
    "large ones are cleared and copied": [
      "large a = { { [74] = x } }, b = a; a.words[74] = 0; return b.words[x % 100];",
      (x) => (x % 100 === 74 ? x : 0),
    ],
  },
  initialisers: {
    "braces may be left out": ["box b = { 1, 2, 3, x, 5 }; return b.corners[1].y * 10 + b.id;", (x) => x * 10 + 5],
    "designators go on from their place": [
      "int a[] = { [2] = 5, x, [0] = 1 }; return a[x & 3] + sizeof a;",
      (x) => ([1, 0, 5][x & 3] ?? x) + 16,
    ],
    "nested designators": [
      "box b = { .corners[1] = { .y = x }, 7 }; return b.corners[x & 1].y + b.id;",
      (x) => (x & 1 ? x : 0) + 7,
    ],
    strings: ['char s[6] = "a" "b\\101"; return s[x % 6];', (x) => "abA\0\0\0".charCodeAt(x % 6)],
    "compound literals": [
      "int *p = (int[]){ x, 2, 3 }; p[1] += p[0]; return p[1] + ((node){ 4 }).value;",
      (x) => x + 6,
    ],
    "in each turn of a loop": [
      "int n = 0; for (int i = 0; i < 3; i++) { int a[4] = { 0 }; n += ++a[x & 3]; } return n;",
      () => 3,
    ],
  },
  "program-scope constants": {
    arrays: ["return grid[x & 1][x % 3];", (x) => (x & 1 ? (x % 3 === 1 ? 9 : 0) : 1 + (x % 3))],
    structs: ["box b = boxes[x & 1]; return b.corners[1].y + (b.id >> 38);", (x) => (x & 1 ? -8 : 8)],
    vectors: ["return 2 * ((constant float *)&weights)[x & 3] + weights.w;", (x) => 2 * (x & 3) + 4],
    pointers: ["return *pointers[x & 1] + names[x & 1][1];", (x) => (x & 1 ? 2 + 100 : 7 + 98)],
  },
  "private pointers": {
    "to variables": ["int a = x, b = 3; swap(&a, x & 1 ? &a : &b); return a;", (x) => (x & 1 ? x : 3)],
    returned: ["int a = x, b = 200; *larger(&a, &b) = 0; return a + b;", (x) => Math.min(x, 200)],
    "in structs": [
      `node c = { 100, 0 }, b = { 10, &c }, a = { 1, x & 1 ? &b : &c };
      int sum = 0;
      for (node *n = &a; n; n = n->next) sum += n->value;
      return sum;`,
      (x) => (x & 1 ? 111 : 101),
    ],
    "to pointers": [
      "int a = 1, b = 2, *p[] = { &a, &b }, **q = p + (x & 1); **q = 7; return a * 10 + b;",
      (x) => (x & 1 ? 17 : 72),
    ],
    "compared and subtracted": [
      "short a[8], *p = a + (x & 7), *q = &a[3]; return (p - q) * 100 + (p < q) * 10 + (p == q);",
      (x) => ((x & 7) - 3) * 100 + ((x & 7) < 3 ? 10 : 0) + Number((x & 7) === 3),
    ],
    "cast to bytes": [
      "int2 v = 0; ((uchar *)&v)[x & 7] = 1; return v.x + 2 * v.y;",
      (x) => (x & 4 ? 2 : 1) << (8 * (x & 3)),
    ],
    "through integers": ["int a[2] = { 5, 6 }; return *(int *)((uintptr_t)a + 4 * (x & 1));", (x) => 5 + (x & 1)],
    "to arrays": ["int a[2][3] = { 1, 2, 3, 4, 5, 6 }; return corner(a, x & 1) + (-1)[a[1]];", (x) => (x & 1 ? 9 : 6)],
  },
});

export function createDataCases(): Case[] {
  const inputs = createRange(32, (i) => i * 37);
  return Object.entries(createSnippetGroups()).map(([name, snippets]) =>
    snippetCase({ area: "basic", name, prelude, inputs, snippets }),
  );
}
