import { createContext } from "@ndrange/core";
import { expect, test } from "vitest";
import { avx2Target, avx512Target } from "../src/native/x64/target.ts";
import { instructionSets } from "./instruction-sets.ts";
import { buildVariant } from "./variants.ts";

/** A matrix product in which each work-item has `columns` adjacent columns, `pitch` from the next one's, of `rows`. */
const createProduct = (columns, rows, pitch = columns, extra = "") => `float sums[${rows}][${columns}];
  for (int r = 0; r < ${rows}; r++) for (int c = 0; c < ${columns}; c++) sums[r][c] = i * r - c;
  for (int k = 0; k < indices[0]; k++)
    for (int r = 0; r < ${rows}; r++) for (int c = 0; c < ${columns}; c++)
      sums[r][c] += in[k * 300 + i * ${pitch} + c] * in[k + r] ${extra};
  for (int r = 0; r < ${rows}; r++) for (int c = 0; c < ${columns}; c++) out[(i * ${rows} + r) * ${columns} + c] = sums[r][c]`;

const hasOpcode = ({ tail }, name) => tail.instructions.some(({ opcode }) => opcode === name);

test.each([
  ["whole structs need no shuffle", createProduct(4, 4), avx512Target, [false]],
  ["parts of structs are transposed", createProduct(4, 4, 8), avx512Target, [true]],
  ["a tile that exceeds the registers is distributed", createProduct(4, 4), avx2Target, [false, false]],
  ["a loop that does more stays whole", createProduct(4, 4, 4, "+ sums[0][0]"), avx2Target, [true]],
])("%s", (_, body, target, expected) => {
  const loops = buildVariant(body, target).instructions.filter(
    (each) => each.kind === "loop" && hasOpcode(each, "fma"),
  );
  expect(loops.map((loop) => hasOpcode(loop, "shuffle"))).toEqual(expected);
});

const launches = [
  [2, 9, 32],
  [4, 5, 8],
  [8, 3, 16],
];

test.each(instructionSets)("products and recurrences along rows are exact on %s", async (instructionSet) => {
  using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
  const data = Float32Array.from({ length: 2048 }, (_, index) => (index * index) % 23);
  const depth = 6;
  async function run(body, groupSize, length) {
    const program = await context.buildProgram(
      `kernel void k(global const float *in, global const int *indices, global float *out) { int i = get_local_id(0); ${body}; }`,
    );
    const output = context.createBuffer({ size: 4 * length });
    const args = [context.createBuffer({ data }), context.createBuffer({ data: Int32Array.of(depth) }), output];
    context.queue.launch(program.kernel("k"), { global: [groupSize], local: [groupSize], args });
    return context.queue.read(output, Float32Array);
  }
  for (const [columns, rows, groupSize] of launches) {
    const expected = Float32Array.from({ length: groupSize * rows * columns }, (_, index) => {
      const [i, r, c] = [Math.floor(index / columns / rows), Math.floor(index / columns) % rows, index % columns];
      let sum = i * r - c;
      for (let k = 0; k < depth; k++) sum += data[k * 300 + i * columns + c] * data[k + r];
      return sum;
    });
    expect(await run(createProduct(columns, rows), groupSize, expected.length)).toEqual(expected);
  }
  const sums = new Float32Array(16 * 20);
  for (const index of sums.keys())
    if (index % 20 > 0 && index % 20 < 3 * depth) sums[index] = sums[index - 1] + 3 * data[index];
  const scan =
    "int n = 3 * indices[0]; for (int k = 1; k < n; k++) out[20 * i + k] = out[20 * i + k - 1] + 3 * in[20 * i + k]";
  expect(await run(scan, 16, sums.length)).toEqual(sums);
});
