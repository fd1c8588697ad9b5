// Evaluates a polynomial with three extensions: node polynomial.ts [--device cpu|webgpu|check]
import { parseArgs } from "node:util";
import { createCommandBuffer, createContext, memoryChannel, NDRangeError, onChipMemory, rawArg } from "ndrange";

const { values: flags } = parseArgs({ options: { device: { type: "string" } } });
using context = await createContext({ device: flags.device });
const program = await context.buildProgram(`
  typedef struct { int first, step; } Points;

  kernel void evaluate(global int *y, global const int *coefficients, int count, Points points) {
    int i = get_global_id(0), x = points.first + i * points.step, sum = 0;
    for (int k = 0; k < count; k++) sum = sum * x + coefficients[k];
    y[i] = sum;
  }`);

// Buffer properties. Where there is no on-chip memory, "require" throws and "prefer" takes ordinary memory.
const table = { data: Int32Array.of(1, -7, 5, 11), access: "read-only" } as const;
try {
  context.createBuffer({ ...table, properties: [onChipMemory("require")] }).release();
  console.log("require: granted");
} catch (error) {
  if (!(error instanceof NDRangeError && error.code === "INVALID_PROPERTY")) throw error;
  console.log(`require: refused. ${error.message}`);
}
const coefficients = context.createBuffer({ ...table, properties: [onChipMemory("prefer")] });
console.log(`prefer: ${coefficients.placement.onChip ? "on-chip" : "ordinary"} memory`);
const y = context.createBuffer({ size: 16, properties: [memoryChannel(1)] });

// A raw argument gives a struct as its bytes. A command buffer checks and encodes the launch once.
const points = rawArg(Int32Array.of(0, 1));
using commands = createCommandBuffer(context);
const launch = commands.launch(program.kernel("evaluate"), {
  global: [4],
  args: [y, coefficients, table.data.length, points],
});
commands.finalize();

commands.replay();
console.log(`At 0, 1, 2, 3: ${(await context.queue.read(y, Int32Array)).join(", ")}`);
launch.update({ points: { first: 10, step: 10 } });
commands.replay();
console.log(`At 10, 20, 30, 40: ${(await context.queue.read(y, Int32Array)).join(", ")}`);
