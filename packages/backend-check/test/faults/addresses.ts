import type { Fault } from "./fault.ts";

export const addressFaults: Fault[] = [
  {
    name: "global write past the end",
    kind: "out-of-bounds",
    variable: "a",
    items: [15],
    body: "a[@{g + 1 => g}] = g; // here",
  },
  {
    name: "global write before the start",
    kind: "out-of-bounds",
    variable: "a",
    items: [0],
    body: "a[@{g - 1 => g}] = g; // here",
  },
  {
    name: "global read past the end",
    kind: "out-of-bounds",
    variable: "a",
    items: [15],
    body: "b[g] = a[@{g + 1 => min(g + 1, 15)}]; // here",
  },
  {
    name: "global read before the start",
    kind: "out-of-bounds",
    variable: "a",
    items: [0],
    body: "b[g] = a[@{g - 1 => max(g - 1, 0)}]; // here",
  },
  {
    name: "loop that runs once too often",
    kind: "out-of-bounds",
    variable: "a",
    items: [3],
    body: "if (g == 3) for (int j = 0; j @{<= => <} 16; j++) a[j] = j; // here",
  },
  {
    name: "index from another buffer",
    kind: "out-of-bounds",
    variable: "a",
    items: [8],
    body: "if (g < 9) a[b[g] @{* 2 =>}] = g; // here",
  },
  {
    name: "vload4 across the end",
    kind: "out-of-bounds",
    variable: "a",
    items: [13],
    body: "if (g < @{14 => 13}) b[g] = vload4(0, a + g).w; // here",
  },
  {
    name: "vstore4 past the end",
    kind: "out-of-bounds",
    variable: "a",
    items: [4],
    body: "if (g < @{5 => 4}) vstore4((int4)(g), g, a); // here",
  },
  {
    name: "struct field past the end",
    kind: "out-of-bounds",
    variable: "a",
    items: [5],
    prelude: "typedef struct { int x, y, z; } Point;",
    body: "if (g < @{6 => 5}) ((global Point *)a)[g].y = g; // here",
  },
  {
    name: "write in a called function",
    kind: "out-of-bounds",
    variable: "a",
    items: [15],
    prelude: "void put(global int *to, int at) { to[at] = at; } // here",
    body: "put(a, @{g + 1 => g});",
  },
  {
    name: "write through a chosen pointer",
    kind: "out-of-bounds",
    variable: "b",
    items: [15],
    body: `global int *p = g & 1 ? b : a;
      p[@{g + 1 => g}] = g; // here`,
  },
  {
    name: "global atomic past the end",
    kind: "out-of-bounds",
    variable: "a",
    items: [15],
    body: "atomic_inc(a + @{g + 1 => g}); // here",
  },
  {
    name: "constant read past the end",
    kind: "out-of-bounds",
    variable: "c",
    items: [15],
    body: "b[g] = c[@{g + 1 => g}]; // here",
  },
  {
    name: "constant table read past the end",
    kind: "out-of-bounds",
    variable: "primes",
    items: [4],
    prelude: "constant int primes[4] = {2, 3, 5, 7};",
    body: "if (g < @{5 => 4}) b[g] = primes[g]; // here",
  },
  {
    name: "local argument write past the end",
    kind: "out-of-bounds",
    variable: "l",
    items: [8],
    body: "if (g < 9) l[@{g => i}] = g; // here",
  },
  {
    name: "local array write past the end",
    kind: "out-of-bounds",
    variable: "tile",
    items: [7, 15],
    body: `local int tile[@{7 => 8}];
      tile[i] = g; // here
      barrier(CLK_LOCAL_MEM_FENCE);
      b[g] = tile[0];`,
  },
  {
    name: "local array read before the start",
    kind: "out-of-bounds",
    variable: "tile",
    items: [0, 8],
    body: `local int tile[8];
      tile[i] = g;
      barrier(CLK_LOCAL_MEM_FENCE);
      b[g] = tile[@{i - 1 => (i - 1) & 7}]; // here`,
  },
  {
    name: "local atomic past the end",
    kind: "out-of-bounds",
    variable: "l",
    items: [7, 15],
    body: `l[i] = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      atomic_inc(l + @{i + 1 => i}); // here`,
  },
  {
    name: "private write past the end",
    kind: "out-of-bounds",
    variable: "own",
    items: [4],
    body: `int own[4] = {0};
      if (g < @{5 => 4}) own[g] = 1; // here
      b[g] = own[g & 3];`,
  },
  {
    name: "private read past the end",
    kind: "out-of-bounds",
    variable: "own",
    items: [4],
    body: `int own[4] = {1, 2, 3, 4};
      if (g < @{5 => 4}) b[g] = own[g]; // here`,
  },
  {
    name: "write past a sub-buffer, inside its parent",
    kind: "out-of-bounds",
    variable: "a",
    items: [15],
    subBuffer: true,
    body: "a[@{g + 1 => g}] = g; // here",
  },
  {
    name: "read before a sub-buffer, inside its parent",
    kind: "out-of-bounds",
    variable: "a",
    items: [0],
    subBuffer: true,
    body: "b[g] = a[@{g - 1 => g}]; // here",
  },
  {
    name: "misaligned global write",
    kind: "misaligned",
    variable: "a",
    items: [1],
    body: "if (g == 1) *(global int *)((global char *)a + g * @{2 => 4}) = g; // here",
  },
  {
    name: "misaligned global vector read",
    kind: "misaligned",
    variable: "a",
    items: [1],
    body: "if (g == 1) b[g] = (*(global int4 *)(a + g * @{1 => 4})).y; // here",
  },
  {
    name: "misaligned constant read",
    kind: "misaligned",
    variable: "c",
    items: [1],
    body: "if (g == 1) b[g] = *(constant short *)((constant char *)c + g * @{1 => 2}); // here",
  },
  {
    name: "misaligned local write",
    kind: "misaligned",
    variable: "l",
    items: [1],
    body: "if (g == 1) *(local int *)((local char *)l + g * @{3 => 4}) = g; // here",
  },
  {
    name: "misaligned private read",
    kind: "misaligned",
    variable: "own",
    items: [1],
    body: `int own[4] = {1, 2, 3, 4};
      if (g == 1) b[g] = *(int *)((char *)own + g * @{2 => 4}); // here`,
  },
  {
    name: "misaligned atomic",
    kind: "misaligned",
    variable: "a",
    items: [1],
    body: "if (g == 1) atomic_inc((global int *)((global char *)a + g * @{2 => 4})); // here",
  },
  {
    name: "write to a read-only buffer",
    kind: "access-violation",
    variable: "a",
    items: [2],
    access: "read-only",
    body: "if (g == 2) @{a => b}[g] = a[0]; // here",
  },
  {
    name: "atomic on a read-only buffer",
    kind: "access-violation",
    variable: "a",
    items: [2],
    access: "read-only",
    body: "if (g == 2) atomic_inc(@{a => b}); // here",
  },
  {
    name: "read of a write-only buffer",
    kind: "access-violation",
    variable: "a",
    items: [2],
    access: "write-only",
    body: "if (g == 2) a[g] @{+= => =} 1; // here",
  },
  {
    name: "async copy from past the end",
    kind: "out-of-bounds",
    variable: "a",
    body: `event_t copy = async_work_group_copy(l, a + @{9 => 8}, 8, 0); // here
      wait_group_events(1, &copy);`,
  },
  {
    name: "async copy into too small an array",
    kind: "out-of-bounds",
    variable: "l",
    body: `event_t copy = async_work_group_copy(l, a, @{9 => 8}, 0); // here
      wait_group_events(1, &copy);`,
  },
  {
    name: "strided async copy from past the end",
    kind: "out-of-bounds",
    variable: "a",
    body: `event_t copy = async_work_group_strided_copy(l, a, 6, @{4 => 3}, 0); // here
      wait_group_events(1, &copy);`,
  },
];
