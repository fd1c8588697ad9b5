/** The minimal program that gets a result from ndrange. */
import { createContext } from "ndrange";

const [device = "", source = "", name = "", items = ""] = process.argv.slice(2);
const count = Number(items);
const context = await createContext({ device });
const program = await context.buildProgram(source);
const out = context.createBuffer({ data: new Int32Array(count) });
context.queue.launch(program.kernel(name), { global: [count], local: [count], args: [out] });
console.log((await context.queue.read(out, Int32Array)).join());
