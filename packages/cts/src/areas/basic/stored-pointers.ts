/** A pointer that one launch stores is valid in a later launch that is given its buffer, and fails any other. */
import type { Context, KernelArgument } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { expectEqual, expectTrue } from "../../support/expect.ts";
import { createRange } from "../../support/lists.ts";

const nodeCount = 64;
const prelude = `typedef struct Node { global struct Node *next; global int *data; int value; uint bits; } Node;
typedef struct { constant int *prime; } Entry;
constant int primes[] = { 2, 3, 5, 7 }, squares[] = { 0, 1, 4, 9 };
kernel void link(global Node *nodes, global int *values, global Entry *table) {
  int i = get_global_id(0);
  nodes[i] = (Node){ &nodes[(i + 1) % ${nodeCount}], &values[i], 10 * i, (uint)&values[i] };
  table[i].prime = &primes[i & 3];
}`;
const statementLine = prelude.split("\n").length + 2;

type BufferName = "nodes" | "values" | "table" | "other" | "out" | "firstHalf";

const parameterTypes: Readonly<Record<BufferName, string>> = {
  nodes: "Node",
  table: "Entry",
  values: "int",
  other: "int",
  out: "int",
  firstHalf: "int",
};

/** Links the nodes, then runs `statement` in a second kernel with the buffers in `names`. */
async function runAfterLink(
  context: Context,
  names: readonly BufferName[],
  statement: string,
): Promise<{ readonly error: string; read(name: BufferName): Promise<Int32Array> }> {
  const parameters = names.map((name) => `global ${parameterTypes[name]} *${name}`).join(", ");
  const source = `${prelude}\nkernel void follow(${parameters}) { int i = get_global_id(0);\n${statement}\n}`;
  const program = await context.buildProgram(source, { name: "stored.cl" });
  const values = context.createBuffer({ data: Int32Array.from(createRange(nodeCount, (i) => 100 + i)) });
  const buffers = {
    values,
    firstHalf: values.subBuffer({ offset: 0, size: 2 * nodeCount }),
    nodes: context.createBuffer({ size: 16 * nodeCount }),
    table: context.createBuffer({ size: 4 * nodeCount }),
    other: context.createBuffer({ size: 4 * nodeCount }),
    out: context.createBuffer({ size: 4 * nodeCount }),
  };
  const launch = (kernel: string, args: KernelArgument[]): Promise<void> =>
    context.queue.launch(program.kernel(kernel), { global: [nodeCount], args }).wait();
  await launch("link", [buffers.nodes, values, buffers.table]);
  const args = names.map((name) => buffers[name]);
  const error = await launch("follow", args).then(() => "", String);
  return { error, read: (name) => context.queue.read(buffers[name], Int32Array) };
}

function createValueCase(
  name: string,
  names: readonly BufferName[],
  statement: string,
  computeExpected: (index: number) => number,
  output: BufferName = "out",
): Case {
  return {
    area: "basic",
    name: `stored pointer: ${name}`,
    async run({ context }): Promise<void> {
      const { error, read } = await runAfterLink(context, names, statement);
      expectTrue(error === "", error);
      expectEqual(await read(output), createRange(nodeCount, computeExpected));
    },
  };
}

function createFailureCase(name: string, names: readonly BufferName[], statement: string): Case {
  return {
    area: "basic",
    name: `stored pointer: ${name} fails with its line`,
    async run({ context }): Promise<void> {
      const { error } = await runAfterLink(context, names, statement);
      const location = `stored.cl:${statementLine}:`;
      expectTrue(error.includes(location), `expected an error at ${location}, but got '${error}'`);
    },
  };
}

export function createStoredPointerCases(): Case[] {
  const reordered: BufferName[] = ["out", "other", "values", "nodes"];
  const withoutValues: BufferName[] = ["nodes", "other", "out"];
  const getNextValue = (i: number): number => 10 * ((i + 1) % nodeCount);
  const getData = (i: number): number => 100 + i;
  return [
    createValueCase("into its own buffer", ["nodes", "out"], "out[i] = nodes[i].next->value;", getNextValue),
    createValueCase("with the arguments reordered", reordered, "out[i] = *nodes[i].data;", getData),
    createValueCase("in a copied struct", reordered, "Node n = nodes[i]; out[i] = n.next->value;", getNextValue),
    createValueCase("as an integer", reordered, "out[i] = *(global int *)(size_t)nodes[i].bits;", getData),
    createValueCase(
      "through a union",
      reordered,
      "union { uint bits; global int *p; } u; u.bits = nodes[i].bits; out[i] = *u.p;",
      getData,
    ),
    createValueCase(
      "compared",
      reordered,
      "out[i] = nodes[i].data - values + (nodes[i].data == values + i);",
      (i) => i + 1,
    ),
    createValueCase(
      "followed around a list",
      reordered,
      "int n = 1; for (global Node *p = nodes[i].next; p != nodes + i && n < 99; p = p->next) n++; out[i] = n;",
      () => nodeCount,
    ),
    createValueCase("stored through", reordered, "*nodes[i].data = -i - 1;", (i) => -i - 1, "values"),
    createValueCase("updated atomically", reordered, "atomic_inc(nodes[i].data);", (i) => 101 + i, "values"),
    createValueCase(
      "into a program-scope constant",
      ["out", "table"],
      "out[i] = squares[i & 3] + *table[i].prime - primes[i & 3];",
      (i) => (i & 3) ** 2,
    ),
    createFailureCase("a load from an absent buffer", withoutValues, "out[i] = *nodes[i].data;"),
    createFailureCase("a store to an absent buffer", withoutValues, "*nodes[i].data = 1;"),
    createFailureCase("a vector load from an absent buffer", withoutValues, "out[i] = vload2(0, nodes[0].data).x;"),
    createFailureCase("a load just past a sub-buffer", ["nodes", "firstHalf", "out"], "out[i] = *nodes[32].data;"),
    createFailureCase("a load from an absent constant", ["table", "out"], "out[i] = squares[i & 3] + *table[i].prime;"),
    createFailureCase("a null pointer", ["out", "other"], "out[i] = ((global Node *)other)->next->value;"),
  ];
}
