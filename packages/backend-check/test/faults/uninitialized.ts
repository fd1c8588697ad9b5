import type { Fault } from "./fault.ts";

export const uninitializedFaults: Fault[] = [
  {
    name: "private scalar set on one path",
    kind: "uninitialised",
    variable: "x",
    items: [5],
    body: `int x@{=> = 0};
      if (g != 5) x = g;
      b[g] = x; // here`,
  },
  {
    name: "sum without an initial value",
    kind: "uninitialised",
    variable: "sum",
    body: `int sum@{=> = 0};
      for (int j = 0; j < 4; j++) sum += a[j];
      b[g] = sum; // here`,
  },
  {
    name: "branch on an unset flag",
    kind: "uninitialised",
    variable: "flag",
    items: [5],
    body: `int flag@{=> = 0};
      if (g != 5) flag = a[g] & 1;
      if (flag) b[g] = 1; // here`,
  },
  {
    name: "unset index",
    kind: "uninitialised",
    variable: "at",
    items: [5],
    body: `int at@{=> = 0};
      if (g != 5) at = g;
      b[g] = a[at & 15]; // here`,
  },
  {
    name: "private array filled in part",
    kind: "uninitialised",
    variable: "own",
    items: [3],
    body: `int own[4];
      for (int j = 0; j < @{3 => 4}; j++) own[j] = j;
      if (g < 4) b[g] = own[g]; // here`,
  },
  {
    name: "struct field left out",
    kind: "uninitialised",
    variable: "pair",
    items: [6],
    body: `struct { int x, y; } pair;
      pair.x = g; @{=> pair.y = 1;}
      if (g == 6) b[g] = pair.x + pair.y; // here`,
  },
  {
    name: "field left out of a copied struct",
    kind: "uninitialised",
    variable: "first",
    items: [6],
    prelude: "typedef struct { int x, y; } Pair;",
    body: `Pair first, second;
      first.x = g; @{=> first.y = 1;}
      second = first;
      if (g == 6) b[g] = second.y; // here`,
  },
  {
    name: "vector component left out",
    kind: "uninitialised",
    variable: "v",
    items: [2],
    body: `int4 v;
      v.@{xyz => xyzw} = g;
      if (g == 2) vstore4(v, 0, b); // here`,
  },
  {
    name: "union set through its narrow member",
    kind: "uninitialised",
    variable: "both",
    items: [2],
    body: `union { char narrow; int wide; } both;
      both.@{narrow => wide} = g;
      if (g == 2) b[g] = both.wide; // here`,
  },
  {
    name: "result that a function does not always set",
    kind: "uninitialised",
    variable: "half_of_g",
    items: [1],
    prelude: "void halve(int n, int *result) { if (n % 2 == 0) *result = n / 2; }",
    body: `int half_of_g@{=> = 0};
      halve(g, &half_of_g);
      if (g < 3) b[g] = half_of_g; // here`,
  },
  {
    name: "local array filled in part",
    kind: "uninitialised",
    variable: "tile",
    items: [0, 8],
    body: `local int tile[8];
      if (i < @{7 => 8}) tile[i] = g;
      barrier(CLK_LOCAL_MEM_FENCE);
      b[g] = tile[7 - i]; // here`,
  },
  {
    name: "local argument filled by the first group alone",
    kind: "uninitialised",
    variable: "l",
    items: [8],
    body: `if (@{g => i} == 0) l[0] = 1;
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i == 0) b[g] = l[0]; // here`,
  },
  {
    name: "local counter that is never zeroed",
    kind: "uninitialised",
    variable: "count",
    items: [0, 8],
    body: `local int count;
      @{=> if (i == 0) count = 0;}
      barrier(CLK_LOCAL_MEM_FENCE);
      atomic_inc(&count);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i == 0) b[g] = count; // here`,
  },
];
