/** The extensions of C that clang accepts in OpenCL C. */

import type { Case } from "../../case.ts";
import { type Snippet, snippetCase } from "../../support/cases.ts";
import { expectTrue } from "../../support/expect.ts";
import { launch } from "../../support/kernel.ts";

const area = "compiler";

const syntax: Record<string, Snippet> = {
  "?: evaluates its condition once": [
    "int n = x % 3; int r = n++ ?: 7; return r * 10 + n;",
    (x) => (x % 3 || 7) * 10 + (x % 3) + 1,
  ],
  "?: on pointers": ["int a = 1, b = 2, *p = x & 1 ? &a : 0; return *(p ?: &b) + (0 ?: 4);", (x) => (x & 1 ? 5 : 6)],
  __auto_type: [
    "int a[2] = {x, 3}; __auto_type *p = a; const __auto_type f = 0.5f; return MAXIMUM(MAXIMUM(*p++, 9), *p) * f;",
    (x) => Math.max(x, 9) / 2,
  ],
  __VA_OPT__: ["return SUM(x) + SUM(x, 100);", (x) => 2 * x + 100],
  "an empty asm": [
    'int y; __asm__ volatile("" : "+r"(x) :: "memory"); asm("" : "=r"(y) : "0"(x + 1)); __asm__(""); return y;',
    (x) => x + 1,
  ],
  "older designators": [
    "Pair p = {second: x, first: 1}; int a[] = {[1] 5}; return p.first + p.second + a[1];",
    (x) => x + 6,
  ],
  "a range designator evaluates its value once": [
    `int n = x, a[] = {[0 ... 2] = n++, [0] = 7};
     Pair p[] = {[0 ... 2] = {n++, 1}, [0] = {0}}, q[] = {[0 ... 1] = p[n++ - x]};
     return a[0] + a[2] + p[0].first + p[2].first + q[1].first + n;`,
    (x) => 4 * x + 12,
  ],
  "a range designator without braces": [
    "Pair p[2] = {[0 ... 1] = x}; return p[0].first + p[1].first + 9 * p[0].second;",
    (x) => 2 * x,
  ],
  __fp16: [
    "__fp16 h = x; return h + sizeof h + 100 * __builtin_isnormal(h * 0x1p-16h);",
    (x) => x + 2 + (x < 4 ? 0 : 100),
  ],
  "an enum's underlying type": [
    "enum E : uchar { A = 200 } e = x + 250; return e + sizeof e;",
    (x) => ((x + 250) & 255) + 1,
  ],
  __builtin_choose_expr: [
    `return __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(x), const int), x, missing) +
       __builtin_constant_p(x) + __builtin_constant_p(2 * 3);`,
    (x) => x + 1,
  ],
};

const jumps: Record<string, Snippet> = {
  "return skips the rest of the expression": ["int n = 0; divide(x, &n); return n;", (x) => (x % 2 ? 1 : 1 + x + 10)],
  "break and continue": [
    "int s = 0; for (int i = 0; i < 9; i++) s += i + ({ if (i == x) break; if (i & 1) continue; 100; }); return s;",
    (x) => [0, 2, 4, 6, 8].filter((i) => i < x).reduce((sum, i) => sum + i + 100, 0),
  ],
  "goto from a condition": [
    "if (x < 4) return 1; else if (x & 1 && ({ if (x > 20) goto out; x > 9; })) return 2; return 3; out: return 4;",
    (x) => (x < 4 ? 1 : x & 1 && x > 20 ? 4 : x & 1 && x > 9 ? 2 : 3),
  ],
  "return from a loop's condition and step": [
    "int i = 0; for (; ({ if (i == x) return -i; i < 20; }); i += ({ if (i > 14) return 99; 2; })); return i;",
    (x) => (x % 2 === 0 && x <= 16 ? -x : 99),
  ],
  "break from a selector leaves the loop": [
    "int i = 0; for (; i < 5; i++) switch (({ if (i == x) break; i; })) { default: break; } return i;",
    (x) => Math.min(x, 5),
  ],
  "nested, in a struct's ?:": [
    `Pair a = {1, 2}, b = {3, 4};
     return (x & 1 ? ({ int y = ({ if (x > 9) return 7; x; }); a.first = y; a; }) : b).first;`,
    (x) => (x & 1 ? (x > 9 ? 7 : x) : 3),
  ],
  "a jump within the outer expression": [
    "return 1 + ({ int i = 0; for (;; i++) i += ({ if (i >= x) break; if (x == 7) return -1; 0; }); i; });",
    (x) => (x === 7 ? -1 : x + 1),
  ],
  "local labels": ["return FIND(x, 3) * 100 + FIND(x, 5);", (x) => Math.ceil(x / 3) * 100 + Math.ceil(x / 5)],
};

const prelude = `
  #if defined(__has_builtin) && __has_builtin(__builtin_clz) && !__has_builtin(__builtin_none)
  typedef struct { int first, second; } Pair;
  #endif
  #define MAXIMUM(a, b) ({ __auto_type a_ = (a); __auto_type b_ = (b); a_ > b_ ? a_ : b_; })
  #define SUM(a, ...) (a __VA_OPT__(+ __VA_ARGS__))
  #define FIND(x, step) ({ __label__ again; int i = 0; again: if (i * step < x) { i++; goto again; } i; })
  void divide(int x, int *n) { ++*n, *n += ({ if (x % 2) return; x; }), *n += 10; }`;

const toBits = (value: number): string => (value >>> 0).toString(2).padStart(32, "0");
const countOnes = (value: number): number => toBits(value).replaceAll("0", "").length;
const countTrailingZeros = (value: number): number => 31 - Math.clz32(value & -value);
const swapBytes = (value: number): number => new DataView(Int32Array.of(value).buffer).getInt32(0);

/** The expression of `x` is checked both at run time and, for one input, as a constant expression. */
function createBitSnippet(expression: string, reference: (x: number) => number): Snippet {
  const constant = 0x12345670;
  return [
    `enum { folded = (int)(${expression.replace(/\bx\b/g, String(constant))}) }; ` +
      `return (int)(${expression}) ^ folded >> 1;`,
    (x) => reference(x) ^ (reference(constant) >> 1),
  ];
}

/** `operator` on `a` and `b`, stored in a `type`. Returns the wrapped result, with the overflow in bit 0. */
function createOverflowSnippet(
  call: string,
  [type, bits]: readonly [string, number],
  computeExact: (x: bigint) => bigint,
): Snippet {
  const wrap = type.startsWith("u") ? BigInt.asUintN : BigInt.asIntN;
  return [
    `${type} r; bool overflows = __builtin_${call}; return (uint)r << 1 | overflows;`,
    (x) => {
      const exact = computeExact(BigInt(x));
      return (Number(BigInt.asIntN(31, wrap(bits, exact))) << 1) | Number(wrap(bits, exact) !== exact);
    },
  ];
}

const builtins: Record<string, Snippet> = {
  clz: createBitSnippet(
    "__builtin_clz(x | 1) + 64 * __builtin_clzl((uint)x | 1)",
    (x) => 65 * Math.clz32(x | 1) + 2048,
  ),
  ctz: createBitSnippet("__builtin_ctz(x | 1 << 30)", (x) => countTrailingZeros(x | (1 << 30))),
  popcount: createBitSnippet("__builtin_popcountll(x)", (x) => countOnes(x) + (x < 0 ? 32 : 0)),
  parity: createBitSnippet("__builtin_parity(x)", (x) => countOnes(x) % 2),
  ffs: createBitSnippet("__builtin_ffs(x)", (x) => countTrailingZeros(x) + 1),
  clrsb: createBitSnippet("__builtin_clrsb(x)", (x) => Math.clz32(x ^ (x >> 31)) - 1),
  bswap: createBitSnippet("__builtin_bswap32(x) + __builtin_bswap16(x)", (x) => swapBytes(x) + (swapBytes(x) >>> 16)),
  bswap64: createBitSnippet("__builtin_bswap64(x) >> 32", swapBytes),
  bitreverse: createBitSnippet("__builtin_bitreverse32(x)", (x) =>
    Number.parseInt([...toBits(x)].reverse().join(""), 2),
  ),
  rotate: createBitSnippet(
    "__builtin_rotateright32(x, 37) + __builtin_rotateleft8(x, 1)",
    (x) => ((x >>> 5) | (x << 27)) + (((x << 1) | ((x >> 7) & 1)) & 255),
  ),
  abs: createBitSnippet("__builtin_abs(x / 2) - 9 < 0", (x) => Number(Math.abs(Math.trunc(x / 2)) < 9)),
  sadd_overflow: createOverflowSnippet("sadd_overflow(x, 0x70000000, &r)", ["int", 32], (x) => x + 0x70000000n),
  "sub_overflow of mixed types": createOverflowSnippet("sub_overflow(x, 2u, &r)", ["uchar", 8], (x) => x - 2n),
  "mul_overflow of mixed types": createOverflowSnippet(
    "mul_overflow(x, ULONG_MAX / 3, &r)",
    ["long", 64],
    (x) => x * 0x5555_5555_5555_5555n,
  ),
  math: [
    "float f = x % 100; int e; __builtin_frexpf(8, &e); " +
      "return __builtin_fmaxf(f, -5) + __builtin_fabs(f) + __builtin_lroundf(2.5f) + e;",
    (x) => Math.max(x % 100, -5) + Math.abs(x % 100) + 7,
  ],
  "infinity and NaN": [
    'return __builtin_isinf(x & 1 ? __builtin_inff() : 1) + 2 * __builtin_isnan(__builtin_nanf(""));',
    (x) => (x & 1) + 2,
  ],
  hints: [
    "int n = 0; __builtin_assume(n == 0); __builtin_prefetch(&x); if (n) __builtin_unreachable(); " +
      "return __builtin_expect(x, n++) ^ n;",
    (x) => x ^ 1,
  ],
  casts: [
    "return __builtin_bit_cast(int, __builtin_astype(x & 255 | 1 << 30, float)) + " +
      "__builtin_convertvector((float2)(1.5f, 2.5f), int2).y;",
    (x) => (x & 255) + 2 ** 30 + 2,
  ],
  shufflevector: [
    "int3 v = __builtin_shufflevector((int2)(x, 1), (int2)(2, 3), 3, -1, 0); return v.x ^ v.z;",
    (x) => x ^ 3,
  ],
  memcpy: [
    "struct { char c; int i; } a, b; a.c = 1; a.i = x; __builtin_memcpy(&b, &a, sizeof a); return b.i ^ b.c;",
    (x) => x ^ 1,
  ],
  memset: [
    "int a[2] = {0}; __builtin_memset(a, x, 4); __builtin_memset(a + 1, 1, x & 3); return a[0] ^ a[1];",
    (x) => Math.imul(x & 255, 0x01010101) ^ (0x010101 >> (24 - 8 * (x & 3))),
  ],
  "memmove in both directions": [
    "char s[4] = {1, 2, 3, 4}; __builtin_memmove(s + (x & 1), s + (~x & 1), 3); return as_int(vload4(0, s));",
    (x) => (x & 1 ? 0x03020101 : 0x04040302),
  ],
};

const trapCase: Case = {
  area,
  name: "__builtin_trap fails the launch with its line",
  async run({ context }): Promise<void> {
    const program = await context.buildProgram(`kernel void test(global int *p, int limit) {
      if (get_global_id(0) >= limit) __builtin_trap();
      p[get_global_id(0)] = 1; }`);
    const run = (limit: number): Promise<void> => launch(program, { global: [40], args: [new Int32Array(40), limit] });
    await run(40);
    const outcome = String(await run(39).catch((error) => error));
    expectTrue(/program\.cl:2:.*__builtin_trap/.test(outcome), `the launch that traps gave ${outcome}`);
  },
};

export function createDialectCases(): Case[] {
  const inputs = [0, 1, 2, 3, -1, -2, 200, 258, 0x1000_0000, 0x7fff_ffff, -0x8000_0000, -0x1234_5678];
  return [
    snippetCase({ area, name: "clang's syntax", prelude, snippets: syntax }),
    snippetCase({ area, name: "jumps out of statement expressions", prelude, snippets: jumps }),
    snippetCase({ area, name: "clang's built-ins", inputs, snippets: builtins }),
    trapCase,
  ];
}
