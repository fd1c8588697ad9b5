import { geometryOffsets } from "@ndrange/compiler";
import { buildSource } from "@ndrange/core";
import { VariantCache } from "@ndrange/core/variants";
import { buildGangProgram } from "../src/pipeline/gang-program.ts";
import { buildLegalFunction } from "../src/pipeline/vector-passes.ts";
import { cpuTarget } from "../src/target.ts";
import { walk } from "../src/vector-ir/walk.ts";

/** The gang program and the legal instructions of a kernel with this body, for groups of `size`. */
export function buildVariant(body, target, size = [64, 1, 1]) {
  const source = `kernel void k(global const float *in, global const int *indices, global float *out, int j) {
    int i = get_local_id(0);
    ${body};
  }`;
  const [kernel] = buildSource(source, cpuTarget).kernels;
  const argumentBuffer = new Int32Array(kernel.argumentBufferSize / 4);
  argumentBuffer.set(size, geometryOffsets.localSize / 4);
  const program = new VariantCache(kernel).get({
    argumentBuffer,
    specialize: false,
    build: (facts) => buildGangProgram(kernel, facts, { size, remainderAxes: [], laneAxis: 0 }, target),
  });
  const instructions = [];
  walk(buildLegalFunction(program, target).body, (instruction) => instructions.push(instruction));
  return { ...program, instructions };
}
