import { expect, test } from "vitest";
import { getDiagnosticMessages } from "./support.ts";

const sample = "struct S { uchar tag; ulong value; };";
const typedefs = `
  typedef uint __attribute__((aligned(1))) Low;
  typedef uint High __attribute__((aligned(16)));
  typedef High Lowered __attribute__((aligned(2)));
`;

/** The declarations of `struct S`, with its size and alignment under clang 19. */
const layouts = [
  [`#pragma pack(1)\n${sample}`, 9, 1],
  [`#pragma pack(2)\n${sample}`, 10, 2],
  [`#pragma pack(16)\n${sample}`, 16, 8],
  [`#pragma pack(1)\n#pragma pack()\n${sample}`, 16, 8],
  [`#pragma pack(1)\n#pragma pack(0)\n${sample}`, 16, 8],
  [`#define N 4\n#pragma pack(push, N)\n${sample}\n#pragma pack(pop)`, 12, 4],
  [`#pragma pack(2)\n#pragma pack(push)\n#pragma pack(1)\n#pragma pack(pop)\n${sample}`, 10, 2],
  [`#pragma pack(4)\n#pragma pack(push, N, 1)\n#pragma pack(push, 2)\n#pragma pack(pop, N)\n${sample}`, 12, 4],
  [`#pragma pack(push, 1)\n#pragma pack(pop, 2)\n${sample}`, 10, 2],
  [`#define PACKED(x) _Pragma("pack(push, 1)") x _Pragma("pack(pop)")\nPACKED(${sample})`, 9, 1],
  [`void f(void) {\n#pragma pack(1)\n}\n${sample}`, 9, 1],
  ["struct S { uchar tag;\n#pragma pack(1)\nstruct { uchar a; uint b; } inner; uint value; };", 12, 4],
  ["struct T { uchar a; uint b; };\n#pragma pack(1)\nstruct S { uchar tag; struct T inner; };", 9, 1],
  ["#pragma pack(2)\nstruct S { uchar tag; uint value __attribute__((aligned(8))); };", 6, 2],
  ["#pragma pack(1)\nstruct __attribute__((aligned(8))) S { uchar tag; uint value; };", 8, 8],
  ["#pragma pack(2)\nstruct S { union { uchar bytes[5]; uint word; }; };", 6, 2],
  ["struct S { uchar tag; Low value; };", 5, 1],
  ["struct S { uchar tag; const Low values[2][2]; };", 17, 1],
  ["struct S { uchar tag; High value; };", 32, 16],
  ["struct S { uchar tag; Lowered value; };", 6, 2],
  ["struct S { uchar tag; Low value __attribute__((aligned(2))); };", 6, 2],
  ["struct S { uchar tag; uint value __attribute__((aligned(1))); };", 8, 4],
  ["struct S { uchar tag; global Low *pointer; };", 8, 4],
  ["struct S { uchar tag; _Alignas(High) uchar value; };", 32, 16],
  ["struct __attribute__((packed)) S { uchar tag; High value; };", 5, 1],
  ["struct __attribute__((packed)) S { uchar tag; uint value __attribute__((aligned(2))); };", 6, 2],
  [`struct __attribute__((packed)) S;\n${sample}`, 9, 1],
  ["struct S { uchar tag; __attribute__((aligned(8))) struct { uchar a; }; };", 16, 8],
  ["Low *f(void); struct S { uchar tag; uchar bytes[4 * __alignof__(*f())]; };", 5, 1],
  [
    "struct T { uchar a; Low b; }; struct S { uchar bytes[__alignof__(((struct T *)0)->b) + _Alignof(Lowered)]; };",
    3,
    1,
  ],
  ["int __attribute__((vector_size(16))) f(void); struct S { __typeof__(f()) value; };", 16, 16],
];

test.each(layouts)("%s has size %i and alignment %i", (declarations, size, alignment) => {
  const assertions = `_Static_assert(sizeof(struct S) == ${size}, "size");
    _Static_assert(_Alignof(struct S) == ${alignment}, "alignment");`;
  expect(getDiagnosticMessages(`${typedefs}${declarations}\n${assertions}`)).toEqual([]);
});

test.each([
  ["#pragma pack(3)", "warning: expected #pragma pack parameter"],
  ["#pragma pack 1", "warning: expected (), (N)"],
  ["#pragma pack(pop)", "warning: #pragma pack(pop, ...) failed: stack empty"],
  ["#pragma pack(2)\n#pragma pack(show)", "warning: value of #pragma pack(show) == 2"],
  ['#pragma pop_macro("A")', "warning: pragma pop_macro could not pop 'A'"],
  ["#pragma push_macro(A)", "error: pragma push_macro requires a parenthesized string"],
  ["#pragma pakc(1)", "warning: unknown pragma 'pakc(1)' ignored"],
  ['#pragma message("a" "b")', "warning: ab"],
  ['#pragma GCC error "stop"', "error: stop"],
  ["#pragma options align=packed", "error: '#pragma options align=packed' is not supported"],
  ["#pragma OPENCL SELECT_ROUNDING_MODE rtz", "error: '#pragma OPENCL SELECT_ROUNDING_MODE rtz' is not supported"],
  ["typedef int Byte __attribute__((mode(QI)));", "error: 'mode' attribute is not supported"],
  ["void f(__attribute__((address_space(1))) int *p);", "error: 'address_space' attribute is not supported"],
  ["enum __attribute__((aligned(8))) E { A };", "error: 'aligned' attribute is not supported on an enum"],
  ["struct __attribute__((packd)) S { int a; };", "warning: unknown attribute 'packd' ignored; did you mean 'packed'?"],
  ["typedef struct { int a; } S __attribute__((packed));", "warning: 'packed' attribute ignored"],
  [`__attribute__((packed)) ${sample}`, "warning: 'packed' attribute ignored"],
  ["int f(char *p) { return *(int __attribute__((aligned(1))) *)p; }", "warning: 'aligned' attribute ignored"],
  [`#pragma pack(1)\n${sample} ulong *f(struct S *s) { return &s->value; }`, "warning: converting a 1-byte aligned"],
  [`${typedefs} void f(global Low *p) { atomic_inc(p); }`, "warning: converting a 1-byte aligned"],
])("%s is diagnosed", (source, expected) => {
  expect(getDiagnosticMessages(source)).toEqual([expect.stringContaining(expected)]);
});

test("hints and alignment-preserving conversions raise no diagnostic", () => {
  const source = `${typedefs}
    #pragma clang diagnostic ignored "-Wunused"
    #pragma OPENCL SELECT_ROUNDING_MODE rte
    #pragma STDC FP_CONTRACT OFF
    __attribute__((always_inline, __const__)) uint f(global Low *p, global uint *aligned) {
      global void *untyped = p;
      p = aligned;
      return vload2(0, p).x;
    }`;
  expect(getDiagnosticMessages(source)).toEqual([]);
});

test("-Werror accepts another vendor's pragmas and attributes", () => {
  const source = "#pragma HLS pipeline\n__attribute__((num_compute_units(2))) kernel void k(void) {}";
  expect(getDiagnosticMessages(source, { options: "-Werror" })).toEqual([
    "warning: unknown pragma 'HLS pipeline' ignored",
    "warning: unknown attribute 'num_compute_units' ignored",
  ]);
});

test("pop_macro restores a definition, its absence, or a predefined value", () => {
  const source = `#define A 1
    _Pragma("push_macro(\\"A\\")") _Pragma("push_macro(\\"B\\")") _Pragma("push_macro(\\"CHAR_BIT\\")")
    #undef A
    #undef CHAR_BIT
    #define B 2
    #pragma push_macro("A")
    #define A 3
    #pragma pop_macro("A")
    #ifdef A
    #error A is defined
    #endif
    #pragma pop_macro("B")
    #pragma pop_macro("A")
    #pragma pop_macro("CHAR_BIT")
    #if A != 1 || defined(B) || CHAR_BIT != 8
    #error not restored
    #endif`;
  expect(getDiagnosticMessages(source)).toEqual([]);
});
