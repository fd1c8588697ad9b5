import { expect, test } from "vitest";
import { getDiagnosticMessages, wrapInFunction } from "./support.ts";

const options = "-cl-std=CL2.0";

test.each([
  "__has_builtin(__builtin_popcountll) && __has_builtin(__builtin_choose_expr) && !__has_builtin(__builtin_alloca)",
  "__has_attribute(__packed__) && __has_attribute(noinline) && !__has_attribute(cleanup) && !__has_attribute(none)",
  '__has_extension(c_static_assert) && !__has_feature(cxx_lambdas) && !__has_c_attribute(gnu::cold) && !__has_warning("-W")',
  "__is_identifier(name) && !__is_identifier(__auto_type) && !__has_include_next(<none.h>)",
  "__BYTE_ORDER__ != __ORDER_BIG_ENDIAN__ && __INT_MAX__ == INT_MAX && __UINT64_MAX__ == ULONG_MAX",
])("#if %s", (condition) => {
  expect(getDiagnosticMessages(`#if !(${condition})\n#error false\n#endif`)).toEqual([]);
});

test.each([
  ["kernel void k(read_only pipe int p) { int x; read_pipe(p, &x); }", "pipes"],
  ["kernel void k(pipe uint4 p) {}", "pipes"],
  ["void f() { queue_t q = get_default_queue(); clk_event_t e; }", "device-side enqueue"],
  ["void f() { int (^b)(void) = ^{ return 1; }; b(); }", "blocks"],
  ["void f() { _Complex float z = 1; float r = __real__ z; }", "complex types"],
  ["void f() { _BitInt(7) n = 1; n++; }", "integer types"],
  ["void f() { _Atomic(int) n; }", "'_Atomic'"],
  ["void f(global atomic_half *p) {}", "half atomics"],
  ["void f() { __bf16 x = 1; }", "bfloat16"],
  ["void f() { void *p = &&end; goto *p; end:; }", "computed goto"],
  ["void f() { [[maybe_unused]] int x; x = 1; }", "'[[...]]'"],
  ["typedef int F(int); F f; int f(int x) { return x; }", "typedef of a function type"],
  ["union U { int i; } f(int i) { return (union U)i; }", "cast to a union type"],
  ["float4 f(image2d_t i, sampler_t s) { return read_imagef(i, s, (float2)0, 1.0f); }", "cl_khr_mipmap_image"],
  ["constant int c = L'a';", "wide and Unicode literals"],
  ["int f(a, b) int a, b; { return a + b; }", "K&R"],
  ['void f(void) __asm__("g");', "'asm'"],
  ["void f(global int *p) { __sync_fetch_and_add(p, 1); __atomic_load_n(p, __ATOMIC_RELAXED); }", "atomic built-ins"],
  ["int f(int x) { return bit_reverse(x); }", "cl_khr_extended_bit_ops"],
  ["float f(float x) { return __builtin_fmaxl(x, x); }", "built-in '__builtin_fmaxl' is not supported"],
  ['float f() { return __builtin_nanf("1"); }', "payload"],
  ['constant char s[] = {\n#embed "a"\n};', "'#embed'"],
])("%s gets one error that names %s", (source, feature) => {
  expect(getDiagnosticMessages(source, { options })).toEqual([expect.stringContaining(feature)]);
});

test("a name of OpenCL C 2.0 asks for that version", () => {
  expect(getDiagnosticMessages("int f() { return memory_order_relaxed + memory_scope_device; }")).toEqual([
    expect.stringContaining("requires -cl-std=CL2.0"),
  ]);
});

test.each([
  ["goto in; i = ({ in:; 1; });", "cannot jump into a statement expression"],
  ["i = ({ in:; 1; }) + ({ goto in; 1; });", "cannot jump into a statement expression"],
  ["for (;;) while (({ break; 1; }));", "'break' in the condition or step of a loop"],
  ["{ __label__ out; goto out; } out:;", "use of undeclared label 'out'"],
  ["__auto_type x;", "'__auto_type' is allowed only for a variable with an initializer"],
  ["__auto_type *x = i;", "cannot deduce '__auto_type'"],
  ["enum E : uchar { A = 256 };", "enumerator value 256 is not representable in 'uchar'"],
  ["__builtin_clz(1, 2);", "no matching function for call to '__builtin_clz'"],
  ["__builtin_add_overflow(f, 1, &i);", "must be an integer"],
  ["__builtin_add_overflow(i, 1, &f);", "must be a pointer to a writable integer"],
  ["__builtin_shufflevector(i2, i2, 0, 4);", "must be a constant from -1 to 3"],
  ["__builtin_astype(l, int);", "requires types of the same size"],
  ["__builtin_choose_expr(i, 1, 2);", "requires a constant condition"],
])("rejects %s", (statements, message) => {
  expect(getDiagnosticMessages(wrapInFunction(statements))).toEqual([expect.stringContaining(message)]);
});
