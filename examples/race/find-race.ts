// Finds the missing barrier in matmul.cl, then runs the fixed kernel: node find-race.ts
import { readFile } from "node:fs/promises";
import { createContext, NDRangeError } from "ndrange";

using context = await createContext({ device: "check" });
const source = await readFile(new URL("matmul.cl", import.meta.url), "utf8");
const n = 8;
const a = context.createBuffer({ data: Float32Array.from({ length: n * n }, (_, index) => index) });
const c = context.createBuffer({ size: a.size });

async function runMatmul(options: string): Promise<void> {
  const program = await context.buildProgram(source, { name: "matmul.cl", options });
  context.queue.launch(program.kernel("matmul"), { global: [n, n], local: [4, 4], args: [a, a, c, n] });
  try {
    const product = await context.queue.read(c, Float32Array);
    console.log(`No bugs. The first row is ${product.subarray(0, n).join(" ")}`);
  } catch (error) {
    if (!(error instanceof NDRangeError && error.findings)) throw error;
    for (const { kind, variable, location, otherLocation } of error.findings) {
      console.log(`${kind} on '${variable}', between lines ${otherLocation?.line} and ${location?.line}`);
    }
  }
}

await runMatmul("");
await runMatmul("-D FIXED");
