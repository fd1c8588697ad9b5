import { createContext, registerAdapter } from "@ndrange/core";
import { expect, test } from "vitest";
import { cpuAdapter } from "../src/index.ts";

registerAdapter(cpuAdapter);

test("a map is a view of the context's memory", async () => {
  using context = await createContext({ device: "cpu" });
  using mapping = await context.queue.map(context.createBuffer({ size: 16 }), Float32Array);
  expect(mapping.copied).toBe(false);
  expect(mapping.data.buffer).toBeInstanceOf(SharedArrayBuffer);
});

test("buffers of 1 GiB work above 2 GiB, until the memory runs out", async () => {
  using context = await createContext({ device: "cpu" });
  const size = 2 ** 30;
  const [first, second, last] = [0, 1, 2].map(() => context.createBuffer({ size }));
  const items = 2 ** 20;
  // The loop has no known bound, so the workers run it.
  const program = await context.buildProgram(`kernel void k(global uint *x) {
    global uint *p = x + ${size / 4 - items} + get_global_id(0);
    do *p += get_global_id(0) + 1; while (*p < 3);
  }`);
  context.queue.launch(program.kernel("k"), { global: [items], args: [last] });
  using mapping = await context.queue.map(last, Uint32Array, { offset: size - 8 });
  expect(mapping.data.byteOffset).toBeGreaterThan(3 * size);
  expect([...mapping.data]).toEqual([items - 1, items]);

  expect(() => context.createBuffer({ size })).toThrow(/holds at most 4 GiB/);
  first.release();
  // This reference keeps the garbage collector from freeing it before the allocation that must fail.
  second.release();
  expect(context.createBuffer({ size: 16 }).size).toBe(16);
});

const printingKernel = `kernel void k(global int *x) { printf("%d", x[0] = 1); }`;
const tableKernel = `constant int table[4] = {5, 6, 7, 8};
  kernel void k(global int *x) { x[get_global_id(0)] = table[x[get_global_id(0)]]; }`;
/** Its scratch memory, 16 MiB for each thread, is larger than the arena. */
const scratchKernel = `kernel void k(global int *x) {
  int own[8192];
  own[x[get_global_id(0)]] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = own[x[get_global_id(0)]];
}`;

test.each([
  ["code and constants", tableKernel, 5],
  ["printf buffer", printingKernel, 1],
  ["scratch memory", scratchKernel, 1],
])("the %s of a kernel won't split the range of the buffers", async (_, source, expected) => {
  using context = await createContext({ device: "cpu", onPrint() {} });
  const kernel = (await context.buildProgram(source)).kernel("k");
  const global = [source === scratchKernel ? 512 : 1];
  const addresses = new Set();
  for (const size of [2 ** 16, 2 ** 25, 2 ** 26]) {
    using buffer = context.createBuffer({ size });
    context.queue.launch(kernel, { global, local: global, args: [buffer] });
    using mapping = await context.queue.map(buffer, Int32Array, { size: 4 });
    expect([...mapping.data]).toEqual([expected]);
    addresses.add(mapping.data.byteOffset);
  }
  expect(addresses.size).toBe(1);
});

test("after a used buffer is released, the largest buffer fits and a kernel still runs", async () => {
  using context = await createContext({ device: "cpu" });
  const kernel = (await context.buildProgram(tableKernel)).kernel("k");
  for (const size of [2 ** 25, context.device.limits.maxBufferSize]) {
    using buffer = context.createBuffer({ size });
    context.queue.launch(kernel, { global: [1], args: [buffer] });
    expect([...(await context.queue.read(buffer, Int32Array, { size: 4 }))]).toEqual([5]);
  }
});
