import { getKernelTraits } from "@ndrange/compiler/passes";
import { buildSource, createContext } from "@ndrange/core";
import { expect, test } from "vitest";
import { chooseTile } from "../src/pipeline/tiles.ts";
import { cpuTarget } from "../src/target.ts";
import { instructionSets } from "./instruction-sets.ts";

const createSource = (statement) => `kernel void k(global const int *in, global int *out, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  ${statement};
}`;
const transposition = "out[x * height + y] = in[y * width + x]";

test.each([
  [transposition, [32, 32, 1]],
  ["out[y * width + x] = in[x * height + y]", [32, 32, 1]],
  ["out[y * width + x] = in[y * width + x]", [256, 1, 1]],
  ["out[y * width + x] = in[in[x]]", [256, 1, 1]],
])("the tile of %s", (statement, expected) => {
  const [kernel] = buildSource(createSource(statement), cpuTarget).kernels;
  const isTransposing = () => getKernelTraits(kernel).hasTransposedAccess(0, 1);
  expect(chooseTile([1000, 1000, 1], false, 16, isTransposing)).toEqual(expected);
});

test.each(instructionSets)("a transposition with remainders on both axes is correct on %s", async (instructionSet) => {
  using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
  const [width, height] = [301, 267];
  const data = Int32Array.from({ length: width * height }, (_, index) => index);
  const [input, output] = [context.createBuffer({ data }), context.createBuffer({ size: data.byteLength })];
  const kernel = (await context.buildProgram(createSource(transposition))).kernel("k");
  context.queue.launch(kernel, { global: [width, height], args: [input, output, width, height] });
  const actual = await context.queue.read(output, Int32Array);
  expect(actual.findIndex((value, index) => value !== (index % height) * width + Math.floor(index / height))).toBe(-1);
});

test.each([
  [8, true, 16, 1],
  [64, true, 16, 4],
  [64, false, 16, 16],
  [2048, true, 16, 64],
])("%i work-items, with loops: %s, on %i threads get tiles of %i", (size, hasLoops, threadCount, expected) => {
  expect(chooseTile([size, 1, 1], hasLoops, 32, () => false, { isSpecialized: true, threadCount })).toEqual([
    expected,
    1,
    1,
  ]);
});
