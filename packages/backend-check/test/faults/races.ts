import type { Fault } from "./fault.ts";

export const raceFaults: Fault[] = [
  {
    name: "local write, then read",
    kind: "data-race",
    variable: "l",
    items: [1, 2],
    body: `if (g == 1) l[0] = g; // here
      @{=> barrier(CLK_LOCAL_MEM_FENCE);}
      if (g == 2) b[g] = l[0]; // here`,
  },
  {
    name: "local read, then write",
    kind: "data-race",
    variable: "l",
    items: [1, 2],
    body: `l[i] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (g == 1) b[g] = l[0]; // here
      @{=> barrier(CLK_LOCAL_MEM_FENCE);}
      if (g == 2) l[0] = g; // here`,
  },
  {
    name: "two local writes",
    kind: "data-race",
    variable: "l",
    items: [3, 4],
    body: "if (g == 3 || g == 4) l[@{0 => i}] = g; // here",
  },
  {
    name: "local write with a global fence",
    kind: "data-race",
    variable: "l",
    items: [1, 2],
    body: `if (g == 1) l[0] = g; // here
      barrier(@{CLK_GLOBAL_MEM_FENCE => CLK_LOCAL_MEM_FENCE});
      if (g == 2) b[g] = l[0]; // here`,
  },
  {
    name: "mem_fence in place of a barrier",
    kind: "data-race",
    variable: "l",
    items: [1, 2],
    body: `if (g == 1) l[0] = g; // here
      @{mem_fence => barrier}(CLK_LOCAL_MEM_FENCE);
      if (g == 2) b[g] = l[0]; // here`,
  },
  {
    name: "reduction with no barrier in its loop",
    kind: "data-race",
    variable: "l",
    items: [0, 1, 2, 3, 8, 9, 10, 11],
    body: `l[i] = a[g];
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int step = 4; step > 0; step /= 2) {
        if (i < step) l[i] += l[i + step]; // here
        @{=> barrier(CLK_LOCAL_MEM_FENCE);}
      }
      if (i == 0) b[g] = l[0];`,
  },
  {
    name: "tile refilled while it is read",
    kind: "data-race",
    variable: "tile",
    body: `local int tile[8];
      for (int round = 0; round < 2; round++) {
        tile[i] = g + round; // here
        barrier(CLK_LOCAL_MEM_FENCE);
        b[g] += tile[7 - i]; // here
        @{=> barrier(CLK_LOCAL_MEM_FENCE);}
      }`,
  },
  {
    name: "local counter with no atomic",
    kind: "data-race",
    variable: "l",
    items: [5, 6],
    body: `l[i] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (g == 5 || g == 6) @{l[0] += g => atomic_add(l, g)}; // here`,
  },
  {
    name: "local atomic against a plain read",
    kind: "data-race",
    variable: "l",
    items: [1, 2],
    body: `l[i] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (g == 1) atomic_inc(l); // here
      @{=> barrier(CLK_LOCAL_MEM_FENCE);}
      if (g == 2) b[g] = l[0]; // here`,
  },
  {
    name: "global write, then read",
    kind: "data-race",
    variable: "a",
    items: [1, 2],
    body: `if (g == 1) a[0] = 7; // here
      @{=> barrier(CLK_GLOBAL_MEM_FENCE);}
      if (g == 2) b[g] = a[0]; // here`,
  },
  {
    name: "shift in place",
    kind: "data-race",
    variable: "a",
    items: [0, 1],
    body: "if (g < 2) @{a => b}[g] = a[g + 1]; // here",
  },
  {
    name: "two global writes",
    kind: "data-race",
    variable: "a",
    items: [3, 4],
    body: "if (g == 3 || g == 4) a[@{0 => g}] = g; // here",
  },
  {
    name: "global write with a local fence",
    kind: "data-race",
    variable: "a",
    items: [1, 2],
    body: `if (g == 1) a[0] = 7; // here
      barrier(@{CLK_LOCAL_MEM_FENCE => CLK_GLOBAL_MEM_FENCE});
      if (g == 2) b[g] = a[0]; // here`,
  },
  {
    name: "two groups write one element",
    kind: "data-race",
    variable: "a",
    items: [0, 8],
    body: "if (i == 0) a[@{0 => get_group_id(0)}] = g; // here",
  },
  {
    name: "a barrier does not order two groups",
    kind: "data-race",
    variable: "a",
    items: [1, 9],
    body: `if (g == 1) a[0] = 7; // here
      barrier(CLK_GLOBAL_MEM_FENCE);
      if (g == @{9 => 2}) b[g] = a[0]; // here`,
  },
  {
    name: "a later group writes what an earlier one read",
    kind: "data-race",
    variable: "a",
    items: [1, 9],
    body: `if (g == 1) b[g] = a[0]; // here
      barrier(CLK_GLOBAL_MEM_FENCE);
      if (g == @{9 => 2}) a[0] = 7; // here`,
  },
  {
    name: "global atomic against a plain write",
    kind: "data-race",
    variable: "a",
    items: [0, 9],
    body: `if (g == 0) @{a[0] = 5 => atomic_xchg(a, 5)}; // here
      if (g == 9) atomic_inc(a); // here`,
  },
  {
    name: "an unrelated counter orders nothing",
    kind: "data-race",
    variable: "a",
    items: [1, 9],
    body: `atomic_inc(b);
      if (i == 1) a[@{0 => g}] = g; // here
      atomic_inc(b + 1);`,
  },
  {
    name: "a byte inside another's word",
    kind: "data-race",
    variable: "a",
    items: [1, 2],
    body: `if (g == 1) a[0] = 7; // here
      if (g == 2) ((global char *)a)[@{3 => 4}] = 9; // here`,
  },
  {
    name: "overlapping vector stores",
    kind: "data-race",
    variable: "a",
    items: [0, 1],
    body: "if (g < 2) vstore4((int4)(g), 0, a + g * @{3 => 4}); // here",
  },
  {
    name: "async copy read before its wait",
    kind: "data-race",
    variable: "l",
    body: `l[i] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      event_t copy = async_work_group_copy(l, a, 8, 0); // here
      @{=> wait_group_events(1, &copy);}
      b[g] = l[7 - i]; // here
      @{wait_group_events(1, &copy); =>}`,
  },
  {
    name: "async copy of a tile that is still written",
    kind: "data-race",
    variable: "l",
    body: `l[i] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      l[7 - i] = g; // here
      @{=> barrier(CLK_LOCAL_MEM_FENCE);}
      event_t copy = async_work_group_copy(b + g - i, l, 8, 0); // here
      wait_group_events(1, &copy);`,
  },
];
