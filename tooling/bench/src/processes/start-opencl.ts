/** The minimal program that gets a result from a native driver. */
import { createOpenclRuntime } from "../runtimes/opencl.ts";
import { createOutput } from "../workloads/arguments.ts";

const [device = "", source = "", name = "", items = ""] = process.argv.slice(2);
const count = Number(items);
const args = [createOutput(new Int32Array(count))];
const launch = createOpenclRuntime(device, source).prepare(name, { global: [count], local: [count], args });
await launch.run(1);
console.log((await launch.readOutputs()).join());
