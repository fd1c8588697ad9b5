/** Correct kernels that synchronize through atomics or asynchronous copies must have no bug reported. */
import { createContext, registerAdapter } from "@ndrange/core";
import { expect, test } from "vitest";
import { checkAdapter } from "../src/index.ts";

registerAdapter(checkAdapter);

const itemCount = 256;

/** `a` holds the result, `sync` the atomic words and `data` all other values. All are zero-initialized. */
async function runKernel(body, prelude = "") {
  const context = await createContext({ device: "check" });
  const source = `${prelude}
    #define FENCE mem_fence(CLK_GLOBAL_MEM_FENCE)
    #define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
    kernel void k(global int *a, global int *sync, global int *data) {
      int g = get_global_id(0), l = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0);
      global float *f = (global float *)a;
      global atomic_int *word = (global atomic_int *)sync;
      local int t[16];
      ${body}
    }`;
  const program = await context.buildProgram(source, { options: "-cl-std=CL3.0" });
  const args = [0, 1, 2].map(() => context.createBuffer({ size: 4 * itemCount }));
  await context.queue.launch(program.kernel("k"), { global: [itemCount], local: [8], args }).wait();
  const output = await context.queue.read(args[0], Int32Array);
  context.release();
  return output;
}

const sumGroups = "for (int j = 0; j < groups; j++) a[0] += data[j];";

test.for([
  ["a compare-and-swap lock", "while (atomic_cmpxchg(sync, 0, 1)); a[0]++; atomic_xchg(sync, 0);"],
  ["a test-and-set lock", "while (atomic_or(sync, 1) & 1); a[0]++; atomic_and(sync, ~1);"],
  [
    "a lock that is tried in a loop",
    "for (bool done = false; !done; ) if (atomic_xchg(sync, 1) == 0) { a[0]++; atomic_xchg(sync, 0); done = true; }",
  ],
  [
    "a lock bit beside other bits",
    "int old; do old = atomic_load(word) & ~1; while (atomic_cmpxchg(sync, old, old | 1) != old); a[0]++; atomic_inc(sync);",
  ],
  ["a ticket lock", "int n = atomic_inc(sync); while (atomic_add(sync + 1, 0) != n); a[0]++; atomic_inc(sync + 1);"],
  ["a C11 lock", "int e = 0; while (!atomic_compare_exchange_weak(word, &e, 1)) e = 0; a[0]++; atomic_store(word, 0);"],
  [
    "an atomic_flag",
    "global atomic_flag *p = (global atomic_flag *)sync; while (atomic_flag_test_and_set(p)); a[0]++; atomic_flag_clear(p);",
  ],
  [
    "a lock that one work-item takes for its group",
    "if (!l) while (atomic_xchg(sync, 1)); BARRIER; if (l == 3) a[0] += 8; BARRIER; if (l == 5) atomic_xchg(sync, 0);",
  ],
  [
    "a local lock",
    "t[l] = 0; BARRIER; while (atomic_xchg(t, 1)); t[1]++; atomic_xchg(t, 0); BARRIER; if (!l) atomic_add(a, t[1]);",
  ],
  [
    "a chain of flags, with a read of the first link's data",
    "if (g) while (!atomic_load(word + g - 1)); else data[0] = 1; a[0] += data[0]; atomic_store(word + g, 1);",
  ],
  [
    "a flag that is tested by the branch not taken",
    `if (g == 0) { data[0] = 256; atomic_store(word, 1); }
     bool isReady = true; if (!atomic_load(word)) isReady = false; if (g == 200 && isReady) a[0] = data[0];`,
  ],
  [
    "a sum of flags",
    `if (!l) { data[group] = 8; atomic_store(word + group, 1); }
     if (g == 255) { int n = 0; for (int j = 0; j < groups; j++) n += atomic_load(word + j); if (n == groups) ${sumGroups} }`,
  ],
  [
    "a wait for a word to change",
    `int first = atomic_load(word + group); BARRIER;
     if (l == 7) { data[group] = 8; atomic_inc(sync + group); }
     if (l == 0) { while (atomic_cmpxchg(sync + group, first, first) == first); atomic_add(a, data[group]); }`,
  ],
  [
    "the last group, through a local flag",
    `local bool isLast; if (!l) { data[group] = 8; FENCE; isLast = atomic_inc(sync) == groups - 1; }
     barrier(CLK_LOCAL_MEM_FENCE); if (isLast && l == 2) { ${sumGroups} *sync = 0; }`,
  ],
  [
    "the last group, through a global flag",
    `if (!l) { data[group] = 8; FENCE; if (atomic_inc(sync) == groups - 1) data[64 + group] = 1; }
     BARRIER; if (l == 2 && data[64 + group]) ${sumGroups}`,
  ],
  [
    "the last group, through a broadcast",
    `if (l == 4) data[group] = 8; BARRIER; int n = 0; if (!l) n = atomic_fetch_add(word, 1);
     if (work_group_broadcast(n, 0) != groups - 1) return; if (l == 1) ${sumGroups}`,
  ],
  [
    "the last work-item, with acquire and release",
    `data[g] = 1;
     if (atomic_fetch_add_explicit(word, 1, memory_order_acq_rel) == 255) for (int j = 0; j < 256; j++) a[0] += data[j];`,
  ],
  [
    "an index that is published through a word",
    "data[g] = 1; int previous = atomic_xchg(sync, g + 1); atomic_add(a, data[max(previous - 1, 0)]);",
  ],
  [
    "double buffering",
    `data[g] = 1; BARRIER; int sum = 0; event_t e = async_work_group_copy(t, data + g - l, 8, 0);
     for (int j = 0; j < 4; j++) {
       wait_group_events(1, &e); BARRIER;
       if (j < 3) e = async_work_group_copy(t + (~j & 1) * 8, data + g - l, 8, 0);
       sum += t[(j & 1) * 8 + 7 - l];
     }
     atomic_add(a, sum / 4);`,
  ],
  [
    "a source that is read during its copy",
    `t[l] = 1; BARRIER; event_t e = async_work_group_copy(data + g - l, t, 8, 0);
     atomic_add(a, t[7 - l]); wait_group_events(1, &e);`,
  ],
  [
    "groups that copy equal values to one destination",
    "t[l] = 1; BARRIER; event_t e = async_work_group_copy(data, t, 8, 0); wait_group_events(1, &e); atomic_inc(a);",
  ],
])("%s orders its accesses", async ([, body]) => {
  expect((await runKernel(body))[0]).toBe(itemCount);
});

test("a relaxed counter with no fence orders nothing", async () => {
  const body = "data[g] = 1; if (atomic_fetch_add_explicit(word, 1, memory_order_relaxed) == 255) a[0] = data[0];";
  await expect(runKernel(body)).rejects.toThrow("[data-race]");
});

const unionAdd = `float add(volatile SPACE float *p, float x) {
  union { uint u; float f; } next, expected, current;
  current.f = *p;
  do {
    expected.f = current.f;
    next.f = expected.f + x;
    current.u = atomic_cmpxchg((volatile SPACE uint *)p, expected.u, next.u);
  } while (current.u != expected.u);
  return current.f;
}`;

test.for([
  ["unions", "data[g] = add(f, 1);", unionAdd.replaceAll("SPACE", "global")],
  [
    "local memory",
    "t[l] = 0; BARRIER; add((local float *)t, 32); BARRIER; if (!g) a[0] = t[0];",
    unionAdd.replaceAll("SPACE", "local"),
  ],
  [
    "a load in the loop",
    `union { int i; float f; } old, next;
     do { old.f = *(volatile global float *)f; next.f = old.f + 1; } while (atomic_cmpxchg(a, old.i, next.i) != old.i);
     data[g] = old.i;`,
  ],
  ["as_int", "float old; do old = *f; while (atomic_cmpxchg(a, as_int(old), as_int(old + 1)) != as_int(old));"],
  [
    "pointer casts",
    "float old, next; do { old = *f; next = old + 1; } while (atom_cmpxchg(a, *(int *)&old, *(int *)&next) != *(int *)&old);",
  ],
  [
    "a break",
    `int old = *a;
     for (;;) { int seen = atomic_cmpxchg(a, old, as_int(as_float(old) + 1)); if (seen == old) break; old = seen; }
     data[g] = old;`,
  ],
  [
    "helpers",
    "float old; do old = load(f); while (!tryAdd(f, old));",
    `float load(global float *p) { return *p; }
     float step1(float x) { if (x < 0) return 0; return fmax(x, 0.0f) + 1; }
     bool tryAdd(global float *p, float old) {
       return as_float(atomic_cmpxchg((global int *)p, as_int(old), as_int(step1(old)))) == old;
     }`,
  ],
  [
    "a maximum that may skip the swap",
    `float old = *f, x = 256 - (g ^ 5);
     while (old < x) { int seen = atomic_cmpxchg(a, as_int(old), as_int(x)); if (seen == as_int(old)) break; old = as_float(seen); }`,
  ],
  [
    "C11",
    "float old = *f; while (!atomic_compare_exchange_weak((global atomic_float *)f, &old, old + 1)); data[g] = old;",
  ],
  [
    "64 bits",
    `global double *d = (global double *)data; double old;
     do old = *d; while (atom_cmpxchg((global long *)d, as_long(old), as_long(old + 1)) != as_long(old));
     if (old == 255) *f = old + 1;`,
  ],
  [
    "a float2 in 64 bits",
    `union { ulong u; float2 v; } old, next;
     do { old.v = *(global float2 *)f; next.v = old.v + 1; } while (atom_cmpxchg((global ulong *)f, old.u, next.u) != old.u);`,
  ],
  [
    "a swap that fails, after another work-item's turn",
    `int old = *a, seen; while (atomic_or(sync + g, 0) + ++data[g] < 99);
     while ((seen = atomic_cmpxchg(a, old, as_int(as_float(old) + 1))) != old) old = seen;
     data[g] = old;`,
  ],
])("a retry loop passes with %s", async ([, body, prelude]) => {
  expect(new Float32Array((await runKernel(body, prelude)).buffer)[0]).toBe(itemCount);
});
