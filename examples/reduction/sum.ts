// Adds up an array in passes that stay on the device: node sum.ts [--device cpu|webgpu|check]
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { createContext, local } from "ndrange";

const { values: flags } = parseArgs({ options: { device: { type: "string" } } });
using context = await createContext({ device: flags.device });
const source = await readFile(new URL("sum.cl", import.meta.url), "utf8");
const kernel = (await context.buildProgram(source, { name: "sum.cl" })).kernel("sum");

const groupSize = 128;
const terms = local(groupSize * Int32Array.BYTES_PER_ELEMENT);
let count = 50_000;
let values = context.createBuffer({ data: Int32Array.from({ length: count }, (_, index) => index + 1) });

while (count > 1) {
  const groups = Math.ceil(count / groupSize);
  const sums = context.createBuffer({ size: groups * Int32Array.BYTES_PER_ELEMENT });
  const args = [values, count, sums, terms];
  context.queue.launch(kernel, { global: [groups * groupSize], local: [groupSize], args });
  console.log(`${count} -> ${groups}, with ${kernel.workGroupInfo(args).localMemorySize} bytes of local memory`);
  values.release(); // It is freed once the launch has ended.
  values = sums;
  count = groups;
}
const [total] = await context.queue.read(values, Int32Array);
console.log(`Sum: ${total}`);
