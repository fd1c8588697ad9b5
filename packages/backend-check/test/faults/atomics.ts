import type { Fault } from "./fault.ts";

const barrier = "barrier(CLK_LOCAL_MEM_FENCE);";
const fence = "mem_fence(CLK_GLOBAL_MEM_FENCE);";

/** `a[0]` is 0 and `a[1]` is 1, so each lock is free when it holds its own index. */
const locks = `void lock(volatile global int *a, int k) { while (atomic_cmpxchg(a + k, k, -1) != k); }
  void unlock(volatile global int *a, int k) { atomic_xchg(a + k, k); }`;

const addLoop = "for (int seen; (seen = atomic_cmpxchg(a, old, old + 1)) != old; ) old = seen;";

const unrelatedAtomics = [
  "atomic_xchg(a, g);",
  "atomic_cmpxchg(a, g, g + 1);",
  "atomic_xchg(a, g); atomic_or(a, 0);",
  `${fence} atomic_inc(a); ${fence}`,
  "a[8 + i] = atomic_xchg(a, g) & 0;",
  "if (atomic_cmpxchg(a, 0, 1) == 0) a[1] = g;",
  "int won = 0; if (atomic_xchg(a, g + 1) == 0) won = 1; a[8 + i] = won & 0;",
  "if (atomic_inc(a) > 99) return;",
  `int old = atomic_or(a, 0); ${addLoop}`,
  `int old = *a; ${addLoop}`,
  "while (atomic_or(a + 1, 0) != 1);",
  "atomic_xchg(a, g); while (atomic_or(a + 1, 0) != 1);",
];

const otherUses = [
  "b[g] = old;",
  "b[g] = 2 * old + 1;",
  "if (old == 3) b[g] = 0;",
  "b[g] = c[old & 7];",
  "atomic_add(b, old);",
  "atomic_cmpxchg(b, old, 0);",
  "l[i] = max(old, 2);",
];

export const atomicFaults: Fault[] = [
  ...unrelatedAtomics.map((atomics) => ({
    name: `${atomics} orders no other access`,
    kind: "data-race",
    variable: "l",
    body: `l[i] = g; // here
      ${atomics} @{=> ${barrier}}
      b[g] = l[i ? i - 1 : 0]; // here`,
  })),
  {
    name: "two locks guard one element",
    kind: "data-race",
    variable: "b",
    prelude: locks,
    body: `int k = @{g & 1 => 1}; lock(a, k);
      b[0] += g + 1; // here
      unlock(a, k);`,
  },
  {
    name: "a write follows the unlock",
    kind: "data-race",
    variable: "b",
    prelude: locks,
    body: `lock(a, 0); @{unlock(a, 0); =>}
      b[0] += g + 1; // here
      @{=> unlock(a, 0);}`,
  },
  {
    name: "the consumer waits for another flag",
    kind: "data-race",
    variable: "b",
    items: [1, 9],
    body: `if (g == 1) { b[0] = 7; atomic_xchg(a, -1); } // here
      if (g == 2) atomic_xchg(a + 1, -1);
      if (g == 9) { while (atomic_or(a + @{1 => 0}, 0) != -1); b[1] = b[0]; } // here`,
  },
  {
    name: "a chain of flags has a gap",
    kind: "data-race",
    variable: "b",
    items: [1, 9],
    body: `if (g == 1) { b[0] = 7; atomic_xchg(a, -1); } // here
      if (g == 2) { @{=> while (atomic_or(a, 0) != -1);} atomic_xchg(a + 1, -1); }
      if (g == 9) { while (atomic_or(a + 1, 0) != -1); b[1] = b[0]; } // here`,
  },
  {
    name: "a local flag does not order two groups",
    kind: "data-race",
    variable: "b",
    items: [1, 10],
    body: `l[i] = 0; ${barrier}
      if (i == 1) { if (g == 1) b[0] = 7; atomic_xchg(l, 1); } // here
      if (g == @{10 => 2}) { while (!atomic_or(l, 0)); b[1] = b[0]; } // here`,
  },
  {
    name: "the last group reads results that were written after the count",
    kind: "data-race",
    variable: "b",
    body: `@{=> if (i == 0) b[g] = -1;} ${fence}
      if (i == 0) l[0] = atomic_inc(a) == 1;
      @{if (i == 0) b[g] = -1; =>} // here
      ${barrier}
      if (l[0]) a[8 + i] = b[0]; // here`,
  },
  ...otherUses.map((use) => ({
    name: `a retry loop's first load is also used in ${use}`,
    kind: "data-race",
    variable: "a",
    body: `int old = @{*a => atomic_or(a, 0)}; // here
      ${use}
      ${addLoop} // here`,
  })),
  {
    name: "a copy of the first load is used after the retry loop",
    kind: "data-race",
    variable: "a",
    body: `int first = *a, old = first; // here
      ${addLoop} // here
      b[g] = @{first => old};`,
  },
  {
    name: "the new value comes from a second load",
    kind: "data-race",
    variable: "a",
    body: `int old, next;
      do { old = *a; next = @{*a => old} + 1; } // here
      while (atomic_cmpxchg(a, old, next) != old); // here`,
  },
  {
    name: "a retry loop against a plain write",
    kind: "data-race",
    variable: "a",
    body: `if (g == 0) @{*a = 5 => atomic_xchg(a, 5)}; // here
      if (g == 9) { int old = *a; ${addLoop} } // here`,
  },
];
