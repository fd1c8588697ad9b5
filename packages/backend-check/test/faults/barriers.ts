import type { Fault } from "./fault.ts";

export const barrierFaults: Fault[] = [
  {
    name: "barrier that one work-item skips",
    kind: "divergent-barrier",
    body: `if (@{g != 3 => g < 8}) barrier(CLK_LOCAL_MEM_FENCE); // here
      b[g] = g;`,
  },
  {
    name: "return ahead of a barrier",
    kind: "divergent-barrier",
    body: `if (g >= @{14 => 8}) return;
      barrier(CLK_LOCAL_MEM_FENCE); // here
      b[g] = g;`,
  },
  {
    name: "a barrier in each branch",
    kind: "divergent-barrier",
    body: `if (@{i < 4 => g < 8}) {
        barrier(CLK_LOCAL_MEM_FENCE); // here
        b[g] = 1;
      } else {
        b[g] = 2;
        barrier(CLK_LOCAL_MEM_FENCE); // here
      }`,
  },
  {
    name: "barrier in a loop of uneven length",
    kind: "divergent-barrier",
    body: `for (int j = @{i => 0}; j < 12; j += 8) barrier(CLK_LOCAL_MEM_FENCE); // here
      b[g] = g;`,
  },
  {
    name: "barrier behind a test of the data",
    kind: "divergent-barrier",
    body: `if (a[@{g => 0}] < 5) barrier(CLK_LOCAL_MEM_FENCE); // here
      b[g] = g;`,
  },
  {
    name: "barrier in a function that some call",
    kind: "divergent-barrier",
    prelude: "void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); } // here",
    body: `if (@{i => get_group_id(0)} & 1) meet();
      b[g] = g;`,
  },
  {
    name: "async copy by one work-item",
    kind: "divergent-barrier",
    body: `if (@{i == 0 => g < 8}) {
        event_t copy = async_work_group_copy(l, a, 8, 0);
        wait_group_events(1, &copy); // here
      }`,
  },
];
