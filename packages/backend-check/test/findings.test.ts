import { createContext, registerAdapter } from "@ndrange/core";
import { expect, test } from "vitest";
import { checkAdapter } from "../src/index.ts";

registerAdapter(checkAdapter);

/** Runs `body` as line 2 of a kernel, by default on 64 work-items in groups of 32. */
async function runKernel(body, { access, data = new Int32Array(4096), ...options } = {}) {
  const context = await createContext({ device: "check" });
  const head = "kernel void k(global int *a) { int g = get_global_id(0), l = get_local_id(0);";
  const program = await context.buildProgram(`${head}\n${body}\n}`, { name: "k.cl" });
  const buffer = context.createBuffer({ data, access });
  const event = context.queue.launch(program.kernel("k"), {
    global: [64],
    local: [32],
    args: [buffer],
    ...options,
  });
  const error = await event.wait().catch((thrown) => thrown);
  // A read would reject after a fault, but this mapping is a view of the device's own bytes.
  const output = (await context.queue.map(buffer, Int32Array, { mode: "write-invalidate" })).data.slice();
  context.release();
  return { error, output, findings: event.findings, kinds: event.findings.map(({ kind }) => kind) };
}

test.for([
  ["a[g - 1] = 1;", "out-of-bounds"],
  ["int p[2] = {0}; a[g] = p[l];", "out-of-bounds"],
  ["*(global int *)((global char *)(a + 2 * g) + 1) = 1;", "misaligned"],
  ["global int *p = 0; a[g] = *p;", "null-dereference"],
  ["a[l] = g;", "data-race"],
  ["local int t[32]; t[l] = l; barrier(CLK_GLOBAL_MEM_FENCE); a[g] = t[31 - l];", "data-race"],
  ["atomic_inc(a); if (g == 63) a[1] = a[0];", "data-race"],
  ["local int n; if (l == 0) n = 0; atomic_inc(&n);", "data-race"],
  ["int x; if (l) x = 1; a[g] = x + 1;", "uninitialised"],
  ["float x; a[g] = sin(x);", "uninitialised"],
  ["local int t[32]; if (g < 32) t[l] = 0; if (t[l]) a[g] = 1;", "uninitialised"],
  ["if (l < 3) barrier(CLK_LOCAL_MEM_FENCE);", "divergent-barrier"],
  ["local int t[64]; t[2 * l] = 1;", "bank-conflict"],
  ["a[32 * g] = 1;", "uncoalesced"],
])("%s is found as %s", async ([body, kind]) => {
  const { error, kinds, findings } = await runKernel(body);
  expect(kinds).toEqual([kind]);
  expect(findings[0].location.line).toBe(2);
  expect(error?.code).toBe(findings[0].isBug ? "KERNEL_FAULT" : undefined);
});

test.for([
  "a[0] = 7;",
  "((global char *)a)[g] = g;",
  "((global int4 *)a)[g] = g;",
  "int x; int y = x + 1; a[g] = l < 32 ? 1 : y;",
  "float4 v; v.x = g; a[g] = sin(v).x;",
  "char4 v; v.x = g; a[g] = as_int(v) & 0xff;",
  "typedef union { char c; int i; } U; U u; u.c = 1; ((global U *)a)[g] = u;",
  "local int3 t[32]; t[l] = l; barrier(CLK_LOCAL_MEM_FENCE); " +
    "event_t e = async_work_group_copy((global int3 *)a + g - l, t, 32, 0); wait_group_events(1, &e);",
])("%s has no finding", async (body) => {
  expect((await runKernel(body)).findings).toEqual([]);
});

test("a race names both lines and both work-items, and its repeats are merged", async () => {
  const { error, findings } = await runKernel("a[g] = 1;\nif (g >= 32) a[g] = a[g - 32];");
  expect(error.message).toMatch(/^k\.cl:3:\d+: error: work-item 32 reads global 'a' .* work-item 0 writes at k\.cl:2:/);
  expect(error.findings).toEqual(findings);
  expect(findings).toMatchObject([
    { variable: "a", count: 32, workItems: [{ group: [1, 0, 0] }, { group: [0, 0, 0] }] },
  ]);
});

test("a store to a read-only buffer is skipped", async () => {
  const { kinds, output } = await runKernel("a[g] = 1;", { access: "read-only" });
  expect([kinds, output[0]]).toEqual([["access-violation"], 0]);
});

test("a signaling NaN keeps its bits", async () => {
  const data = new Int32Array(128).fill(0x7f80_0001, 0, 64);
  const { output } = await runKernel("float f[1] = { as_float(a[g]) }; a[64 + g] = as_int(f[0]);", { data });
  expect(output[127]).toBe(0x7f80_0001);
});

test("work-items that wait for later ones make progress, and the flag orders their accesses", async () => {
  const body = "while (atomic_or(a, 0) != 31 - l); a[1] = a[1] + l; atomic_inc(a);";
  const { findings, output } = await runKernel(body, { global: [32] });
  expect([findings, output[1]]).toEqual([[], 496]);
});

test("a signal stops a kernel in an infinite loop", async () => {
  const { error } = await runKernel("for (;;);", { signal: AbortSignal.timeout(50) });
  expect(error.code).toBe("ABORTED");
});

test("an infinite loop caused by a fault is stopped", async () => {
  const { error } = await runKernel("while (a[-1] == 0);");
  expect(error.message).toContain("stopped early");
});

test("the on-chip pool has the chosen size, and reclaims freed memory", async () => {
  const backend = await (await checkAdapter.discover()).open({ onChipSize: 100 });
  const memory = backend.allocate(60, undefined, { onChip: true, location: 0 });
  expect(backend.onChipObstacle(41)).toContain("40 left");
  memory.free();
  expect(backend.onChipObstacle(100)).toBeUndefined();
});

test("onChipSize is a number of bytes", async () => {
  await expect(createContext({ device: "check", onChipSize: -1 })).rejects.toThrow("onChipSize");
});
