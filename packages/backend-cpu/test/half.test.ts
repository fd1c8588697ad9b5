import { convertFloatToHalfBits, convertHalfToFloatBits } from "@ndrange/compiler/ir";
import { createContext } from "@ndrange/core";
import { expect, test } from "vitest";
import { instructionSets } from "./instruction-sets.ts";

const count = 2 ** 16;
const source = `
  void convert(size_t i, global const uint *in, global uint *out) {
    half rounded = as_float(in[i]);
    out[i] = as_uint((float)as_half((ushort)i));
    out[${count} + i] = as_ushort(rounded);
    out[${2 * count} + i] = as_uint((float)rounded);
  }
  kernel void varying(global const uint *in, global uint *out) { convert(get_global_id(0), in, out); }
  kernel void scalar(global const uint *in, global uint *out) { for (int i = 0; i < ${count}; i++) convert(i, in, out); }`;

// Every sign, exponent and leading fraction, with low bits that are at or next to a tie, or arbitrary.
const floats = Int32Array.from(
  { length: count },
  (_, i) => (i << 16) | [0, 0x1000, 0x3000, 0x1001, 0xefff, 0xf000, (i * 40503) & 0xffff][i % 7],
);
const halves = Array.from(floats, convertFloatToHalfBits);
const expected = [...floats.keys().map(convertHalfToFloatBits), ...halves, ...halves.map(convertHalfToFloatBits)];

// A launch may switch tiers between chunks, so the instructions and the expansion must agree even on NaNs.
test.for(instructionSets)("%s converts halves to the same bits as the host", async (instructionSet) => {
  using context = await createContext({ device: "cpu", instructionSet });
  const program = await context.buildProgram(source);
  for (const [name, size] of Object.entries({ varying: count, scalar: 1 })) {
    const out = context.createBuffer({ size: 4 * expected.length });
    context.queue.launch(program.kernel(name), { global: [size], args: [context.createBuffer({ data: floats }), out] });
    const actual = await context.queue.read(out, Int32Array);
    expect(
      actual.findIndex((bits, index) => bits !== expected[index]),
      name,
    ).toBe(-1);
  }
});
