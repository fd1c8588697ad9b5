import { describe, expect, test } from "vitest";
import { compileSource, cpu, getDiagnosticMessages, gpu, wrapInFunction } from "./support.ts";

describe("printf's format", () => {
  test.each([
    ['"%d", f', "warning: format specifies type 'int' but the argument has type 'float'"],
    ['"%x", l', "warning: format specifies type 'uint' but the argument has type 'long'"],
    ['"%s", i', "warning: format specifies type 'char *' but the argument has type 'int'"],
    ['"%v4hlf", f2', "warning: format specifies type 'float4' but the argument has type 'float2'"],
    ['"%v4hd", i4', "warning: format specifies type 'short4' but the argument has type 'int4'"],
    ['"%*d", f, i', "warning: format specifies type 'int' but the argument has type 'float'"],
    ['"%d %d", i', "warning: more '%' conversions than data arguments"],
    ['"%%", i', "warning: data argument not used by format string"],
    ['"%n", gi', "warning: invalid conversion specifier 'n'"],
    ['"50%"', "warning: incomplete format specifier"],
    ['"%4096d", i', "error: width or precision of '%4096d' exceeds the maximum of 4095"],
  ])("%s", (args, message) => {
    expect(getDiagnosticMessages(wrapInFunction(`printf(${args});`))).toEqual([message]);
  });
});

describe("the memory model", () => {
  const getMessagesOnTarget = (target, statement) =>
    getDiagnosticMessages(
      `void f(global atomic_int *a, global atomic_long *wide, memory_order order) { ${statement}; }`,
      {
        target,
        options: "-cl-std=CL3.0",
      },
    );

  test.each([
    ["atomic_fetch_add(a, 1)", "atomic_order_seq_cst"],
    ["atomic_load_explicit(a, order)", "atomic_order_seq_cst"],
    ["atomic_store_explicit(a, 1, memory_order_release)", "atomic_order_acq_rel"],
    ["atomic_load_explicit(wide, memory_order_relaxed)", "cl_khr_int64_base_atomics"],
    ["atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device)", "atomic_order_acq_rel"],
    ["work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device)", "atomic_order_acq_rel"],
  ])("%s needs %s", (statement, feature) => {
    expect(getMessagesOnTarget(gpu, statement)).toEqual([
      expect.stringMatching(`^error: .*${feature}.*the cpu device has it`),
    ]);
    expect(getMessagesOnTarget({ ...cpu, features: [`__opencl_c_${feature}`] }, statement)).toEqual([]);
  });

  test("local memory needs no scope beyond the group", () => {
    expect(getMessagesOnTarget(gpu, "work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_device)")).toEqual([]);
  });
});

test("only a kernel that reaches printf has a slot for its buffer", () => {
  const { kernels } = compileSource(
    'void say() { printf("x"); } kernel void a(int n) { say(); } kernel void b(int n) {}',
  );
  expect(kernels.map(({ printSites, parameters }) => [printSites, parameters[0].offset])).toEqual([
    [[[{ kind: "literal", text: "x" }]], 76],
    [undefined, 64],
  ]);
});
