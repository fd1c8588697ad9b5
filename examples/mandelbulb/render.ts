// Renders a fractal and saves it: node render.ts [--device cpu|webgpu] [--width N] [--height N] [--out FILE.png]
import { readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { encode } from "fast-png";
import { createContext } from "ndrange";

const { values: flags } = parseArgs({
  options: {
    device: { type: "string" },
    width: { type: "string", default: "960" },
    height: { type: "string", default: "720" },
    out: { type: "string", default: "mandelbulb.png" },
  },
});
const width = Number(flags.width);
const height = Number(flags.height);
const source = await readFile(new URL("mandelbulb.cl", import.meta.url), "utf8");

const context = await createContext({ device: flags.device });
console.log(`Device: ${context.device.id} (${context.device.name})`);

const started = performance.now();
const program = await context.buildProgram(source, { name: "mandelbulb.cl" });
const kernel = program.kernel("render");
await kernel.compile();
const built = performance.now();

const image = context.createBuffer({ size: width * height * 4 });
const eye = [1.7, 1.5, 2.2];
context.queue.launch(kernel, { global: [width, height], args: [image, width, height, eye] });
const data = await context.queue.read(image, Uint8Array);
const rendered = performance.now();
context.release();

await writeFile(flags.out, encode({ width, height, data }));
console.log(`Built in ${(built - started).toFixed(0)} ms`);
console.log(`Rendered ${width} x ${height} pixels, 4 rays each, in ${(rendered - built).toFixed(0)} ms`);
console.log(`Wrote ${resolve(flags.out)}`);
