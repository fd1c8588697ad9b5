import type { Fault } from "./fault.ts";

/** Each group has two sub-groups. */
const prelude = "__attribute__((intel_reqd_sub_group_size(4)))";
const kind = "divergent-sub-group";

export const subGroupFaults: Fault[] = [
  {
    name: "reduction after an early return",
    kind,
    body: `if (g >= @{14 => 12}) return;
      b[g] = sub_group_reduce_add(g); // here`,
    items: [12, 14],
  },
  {
    name: "sub-group barrier in a loop of uneven length",
    kind,
    body: "for (int j = 0; j < @{i => i / 4}; j++) sub_group_barrier(CLK_LOCAL_MEM_FENCE); // here",
  },
  {
    name: "a vote that work-items reach in different iterations",
    kind,
    body: `for (int j = 0; j < 2; j++)
        if (j == @{i => get_sub_group_id()} % 2) b[g] = sub_group_any(g); // here`,
  },
  {
    name: "broadcast from a varying index",
    kind,
    body: "b[g] = sub_group_broadcast(g, @{i % 2 => i / 4}); // here",
  },
  {
    name: "block read through a varying pointer",
    kind,
    body: "b[g] = intel_sub_group_block_read((global uint *)a + @{i => i / 4}); // here",
  },
  {
    name: "shuffle from an inactive work-item",
    kind: "uninitialised",
    variable: "a shuffle from an inactive work-item",
    body: "if (i % 2) b[g] = sub_group_shuffle_xor(g, @{1 => 2}); // here",
  },
  {
    name: "shuffle of an uninitialized value",
    kind: "uninitialised",
    variable: "x",
    body: `int x;
      if (i % 4 == 1) x = g;
      b[g] = sub_group_broadcast(x, @{0 => 1}); // here`,
  },
  {
    name: "sub-group barrier before a read from another sub-group",
    kind: "data-race",
    variable: "l",
    body: `l[i] = g; // here
      sub_group_barrier(CLK_LOCAL_MEM_FENCE);
      b[g] = l[i ^ @{4 => 1}]; // here`,
  },
  {
    name: "sub-group barrier that fences the other address space",
    kind: "data-race",
    variable: "a",
    body: `a[g] = -1; // here
      sub_group_barrier(@{CLK_LOCAL_MEM_FENCE => CLK_GLOBAL_MEM_FENCE});
      b[g] = a[g ^ 1]; // here`,
  },
  {
    name: "a reduction does not order memory",
    kind: "data-race",
    variable: "l",
    body: `l[i] = g; // here
      @{b[g] = sub_group_reduce_add(g) => sub_group_barrier(CLK_LOCAL_MEM_FENCE)};
      b[g] = l[i ^ 1]; // here`,
  },
  {
    name: "another sub-group's read between two of the writer's sub-group",
    kind: "data-race",
    variable: "a",
    body: `for (int j = 0; j < 2; j++) {
        if (g == j || (@{g == 4 => false} && j == 0)) b[g] = a[0]; // here
        sub_group_any(g);
      }
      sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
      if (g == 2) a[0] = -1; // here`,
    items: [2, 4],
  },
  {
    name: "a release publishes what a sub-group barrier ordered before it",
    kind: "data-race",
    variable: "b",
    body: `if (g == 1) b[0] = -1; // here
      sub_group_barrier(@{0 => CLK_GLOBAL_MEM_FENCE});
      if (g == 0) atomic_xchg(a, -1);
      if (g == 8 && atomic_or(a, 0) == -1) b[8] = b[0]; // here`,
  },
].map((fault) => ({ ...fault, prelude }));
