import type { Fault } from "./fault.ts";

const barrier = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";
/** Each group copies to or from its own 8 elements. */
const setup = `a += g - i; b += g - i; l[i] = i; ${barrier}`;

/** The faults of one function. `stride` is the text of its extra argument. */
function createFaults(copy: string, stride: string): Fault[] {
  const copyIn = `event_t e = ${copy}(l, a, 8${stride}, 0);`;
  const copyOut = `event_t e = ${copy}(b, l, 8${stride}, 0);`;
  const wait = "wait_group_events(1, &e);";
  const createEarlyAccess = (name: string, variable: string, start: string, access: string): Fault => ({
    name,
    kind: "data-race",
    variable,
    isOneItem: true,
    body: `${start} // here
      @{=> ${wait}}
      ${access} // here
      @{${wait} =>}`,
  });
  const createDivergence = (name: string, operands: string): Fault => ({
    name,
    kind: "async-copy",
    body: `event_t e = ${copy}(${operands}, 0); // here
      ${wait}`,
  });
  const faults: Fault[] = [
    { name: "no wait", kind: "async-copy", isOneItem: true, body: `${copyIn} // here\n@{=> ${wait}}` },
    {
      name: "a barrier instead of the wait",
      kind: "async-copy",
      isOneItem: true,
      body: `${copyOut} // here\n@{${barrier} => ${wait}}`,
    },
    {
      name: "one of two events is not waited for",
      kind: "async-copy",
      isOneItem: true,
      body: `event_t e[2] = { ${copy}(l, a, 4${stride}, 0) };
        e[1] = ${copy}(l + 4, a, 4${stride}, 0); // here
        wait_group_events(@{1 => 2}, e);`,
    },
    {
      name: "an event is overwritten instead of shared",
      kind: "async-copy",
      isOneItem: true,
      body: `event_t e = 0;
        for (int j = 0; j < 2; j++) e = ${copy}(l + 4 * j, a, 4${stride}, @{0 => e}); // here
        ${wait}`,
    },
    createEarlyAccess("destination read before the wait", "l", copyIn, "b[i] = l[i];"),
    createEarlyAccess("destination read after a barrier", "l", copyIn, `${barrier} b[i] = l[i];`),
    createEarlyAccess("destination written with its own value", "l", copyIn, "l[i] = a[i];"),
    createEarlyAccess("destination updated atomically", "l", copyIn, "atomic_inc(l + i);"),
    createEarlyAccess("global source written before the wait", "a", copyIn, "a[i] = -1;"),
    createEarlyAccess("local source written before the wait", "l", copyOut, "l[i] = -1;"),
    createEarlyAccess("global destination read before the wait", "b", copyOut, "a[i] = b[i];"),
    createEarlyAccess(
      "source written after other reads and a barrier",
      "l",
      `a[i] = l[7 - i]; ${copyOut}`,
      `a[i] = l[i ^ 1] + l[i ^ 2]; ${barrier} l[i] = -1;`,
    ),
    createEarlyAccess(
      "destination copied again before the wait",
      "l",
      copyIn,
      `event_t f = ${copy}(b, l, 8${stride}, 0); wait_group_events(1, &f);`,
    ),
    ...[
      ["local source stored with no barrier", "l", "l[i] = g;", copyOut],
      ["global source stored with no barrier", "a", "a[i] = -g;", copyIn],
      ["destination read with no barrier", "l", "b[i] = l[i];", copyIn],
    ].map(([name, variable, access, start]) => ({
      name,
      kind: "data-race",
      variable,
      isOneItem: true,
      body: `${access} // here\n@{=> ${barrier}}\n${start} // here\n${wait}`,
    })),
    createDivergence("destinations differ", `l + @{(i == 7) => 1}, a, 4${stride}`),
    createDivergence("sources differ", `l, @{i & 1 ? a : b => a}, 4${stride}`),
    createDivergence("counts differ", `l, a, @{i + 1 => 8}${stride}`),
    {
      name: "only some work-items copy, and all wait",
      kind: "async-copy",
      body: `event_t e = 0;
        if (@{i == 0 => g < 8}) e = ${copy}(l, a, 8${stride}, 0); // here
        ${wait}`,
    },
    {
      name: "work-items wait for different events",
      kind: "async-copy",
      body: `event_t e[2] = { ${copy}(l, a, 4${stride}, 0), ${copy}(l + 4, a, 4${stride}, 0) };
        wait_group_events(@{1 + (i & 1) => 2}, e); // here`,
    },
    {
      name: "the shared event is uninitialized",
      kind: "uninitialised",
      variable: "e",
      body: `event_t e@{=> = 0};
        e = ${copy}(l, a, 8${stride}, e); // here
        ${wait}`,
    },
    {
      name: "the wait list is too short",
      kind: "out-of-bounds",
      variable: "e",
      body: `${copyIn}\nwait_group_events(@{2 => 1}, &e); // here`,
    },
  ];
  if (stride) faults.push(createDivergence("strides differ", "l, a, 4, @{1 + (i & 1) => 2}"));
  return faults.map((fault) => ({ ...fault, name: `${copy}: ${fault.name}`, body: `${setup}\n${fault.body}` }));
}

export const asyncCopyFaults: Fault[] = [
  ...createFaults("async_work_group_copy", ""),
  ...createFaults("async_work_group_strided_copy", ", 1"),
];
