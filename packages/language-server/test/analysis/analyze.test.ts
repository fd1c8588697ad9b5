import { buildSource, workGroupInfoOf } from "@ndrange/core";
import { expect, test } from "vitest";
import { analyse, localMemoryReport, renderLocalMemory, resolveTarget } from "../../src/analysis/index.ts";
import { targetChoices } from "../../src/protocol.ts";

const getMessages = async (source, name = "portable", options = "") =>
  analyse(source, { target: await resolveTarget(name), options }).diagnostics.map(({ message }) => message);
const wrapInArrayKernel = (body) => `typedef struct { int a[2], rest[1]; } S;
  kernel void k(global int *p, global S *s) { int a[4], b[2][3]; int2 v; ${body} }`;

test.each([
  ["a[4] = 1;", "array index 4 is past the end of 'int[4]'"],
  ["p[0] = b[1][3];", "array index 3 is past the end of 'int[3]'"],
  ["p[0] = *&b[2][0];", "array index 2 is past the end of 'int[2][3]'"],
  ["s->a[2]++;", "array index 2 is past the end of 'int[2]'"],
  ["v[2] = 1;", "array index 2 is past the end of 'int2'"],
  ["a[5] = 1;", "array index 5 is outside the bounds of 'int[4]'"],
  ["a[-1] = 1;", "array index -1 is outside the bounds of 'int[4]'"],
])("warns once of %s", async (body, message) => {
  expect(await getMessages(wrapInArrayKernel(body))).toEqual([message]);
});

test("an index at the end is fine where nothing is accessed", async () => {
  const body = "int *end = &a[4]; p[0] = sizeof a[4] + s->rest[1]; if (4 > 4) a[4] = 1; p[1] = 4 < 4 ? a[4] : a[3];";
  expect(await getMessages(wrapInArrayKernel(body))).toEqual([]);
});

test("no index is warned of in code that a constant turns off", async () => {
  const body = "if (p[0] && 4 > 4) a[4] = a[5]; while (0) a[4]++; if (4 <= 4) return; a[4] = a[5];";
  expect(await getMessages(wrapInArrayKernel(body))).toEqual([]);
});

test("double and its limits need no extension on webgpu", async () => {
  const source = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\nkernel void k(global double *p) { *p = DBL_MAX; }";
  expect(await getMessages(source, "webgpu-minimum")).toEqual([]);
  expect(await getMessages("kernel void k(global float *p) { *p = DBL_EPSILON; }", "webgpu-minimum")).toEqual([]);
});

test("a 64-bit atomic is an error only for a target that lacks it", async () => {
  const source = "kernel void k(global long *p) { atom_inc(p); }";
  expect(await getMessages(source)).toEqual([]);
  expect(await getMessages(source, "webgpu-minimum")).toEqual([
    expect.stringContaining("requires cl_khr_int64_base_atomics"),
  ]);
});

test("a required group size is checked against the target's limits", async () => {
  const source = (sizes) => `__attribute__((reqd_work_group_size(${sizes}))) kernel void k(void) {}`;
  expect(await getMessages(source("16, 16, 1"), "webgpu")).toEqual([]);
  expect(await getMessages(source("16, 16, 1"), "webgpu-compatibility")).toEqual([
    "kernel 'k' requires groups of 256 work-items, but the WebGPU compatibility target allows 128",
  ]);
  expect(await getMessages(source("1, 1, 128"), "webgpu")).toEqual([
    "kernel 'k' requires 128 work-items along axis 2, but the WebGPU target allows 64",
  ]);
});

test("-w hides these warnings, and -Werror leaves them warnings, as the build would succeed", async () => {
  const source = "kernel void k(void) { local int a[5000]; a[5000] = 1; }";
  expect(await getMessages(source, "webgpu", "-w")).toEqual([]);
  const { diagnostics } = analyse(source, { target: await resolveTarget("webgpu"), options: "-Werror" });
  expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning", "warning"]);
});

const kernels = `kernel void none(global int *p) { p[0] = 1; }
kernel void padded(local int *scratch) { local char bytes[5]; barrier(1); }
kernel void votes(global int *p) { local float4 tile[100]; if (p[0]) barrier(1); }
kernel void caller(global int *p) { local int own; votes(p); }
kernel void shuffles(global int *p) { p[0] = sub_group_shuffle(p[1], 0); if (p[0]) barrier(1); }
kernel void copies(global int *p) { local int a[4]; event_t e = async_work_group_copy(a, p, 4, 0); wait_group_events(1, &e); }
#if __OPENCL_C_VERSION__ >= 200
kernel void sums(global int *p) { p[0] = work_group_reduce_add(p[1]); }
#endif`;

test.each(targetChoices)("local memory sizes for $name match the runtime's", async ({ name }) => {
  const target = await resolveTarget(name);
  for (const options of ["", "-cl-std=CL2.0"]) {
    const build = buildSource(kernels, target.target, { options });
    const expected = build.kernels.map((kernel) => workGroupInfoOf(kernel, { ...target, ...build }));
    const report = localMemoryReport(analyse(kernels, { target, options }));
    expect(report.map(({ size }) => size)).toEqual(expected.map(({ localMemorySize }) => localMemorySize));
    for (const [index, { uses }] of report.entries())
      expect(new Set(uses)).toEqual(new Set(expected[index].localMemory));
  }
});

test("the report as text", async () => {
  const report = localMemoryReport(analyse(kernels, { target: await resolveTarget("webgpu"), name: "a.cl" }));
  expect(renderLocalMemory(report.slice(0, 3))).toBe(`a.cl:1:13: none: local 0 B / 16 KiB (0%)
a.cl:2:13: padded: local 8 B + scratch / 16 KiB (1%)
  bytes                5 bytes  variable
  scratch    set by the launch  argument
  (padding)            3 bytes  added by the compiler
  2048 groups fit in the 16,384 bytes of the WebGPU target, before the arguments, which may take 16,376 bytes.
a.cl:3:13: votes: local 1.6 KiB / 16 KiB (10%)
  tile                  1,600 bytes  variable
  (divergent barriers)     16 bytes  added by the compiler
  10 groups fit in the 16,384 bytes of the WebGPU target.
`);
});

test("warns of a kernel that is too large once its built-ins are inlined", async () => {
  const levels = Array.from({ length: 14 }, (_, i) => `float16 f${i + 1}(float16 v) { return f${i}(f${i}(v)); }`);
  const source = (level) => `float16 f0(float16 v) { return pow(v, v); } ${levels.join(" ")}
    kernel void k(global float16 *p) { *p = f${level}(*p); }`;
  expect(await getMessages(source(1))).toEqual([]);
  expect(await getMessages(source(14))).toEqual([
    expect.stringContaining("kernel 'k' exceeds the limit of 4000000 instructions"),
  ]);
});
