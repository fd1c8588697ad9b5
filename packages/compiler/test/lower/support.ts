import { compile } from "../../src/compile.ts";
import { validate } from "../../src/ir/validate.ts";
import { getRegions, walk } from "../../src/ir/walk.ts";

export const cpu = {
  name: "cpu",
  extensions: ["cl_khr_fp64", "cl_khr_int64_base_atomics"],
  fusedMultiplyAdd: false,
  hardwareMath: false,
  ieeeFloats: true,
};
export const gpu = { name: "webgpu", extensions: [], fusedMultiplyAdd: false, hardwareMath: true, ieeeFloats: false };

export function compileKernel(source, settings = {}) {
  const { kernels, diagnostics } = compile(source, { target: cpu, ...settings });
  if (!kernels) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return kernels.at(-1);
}

export function validateWithCallees(procedure) {
  validate(procedure);
  walk(
    procedure.body.instructions,
    (instruction) => instruction.kind === "call" && validateWithCallees(instruction.callee),
  );
}

/** Returns the validated IR of a kernel whose body is `statements`. */
export function lowerKernelBody(statements, prelude = "") {
  const entry = compileKernel(`${prelude}
    kernel void k(global int *p, global float *q, int n, float x) { ${statements} }`).getEntry();
  validateWithCallees(entry);
  return entry.body.instructions.at(-1).callee.body.instructions;
}

export function findInstructions(instructions, kind) {
  const found = [];
  walk(
    instructions,
    (instruction) =>
      (instruction.kind === kind || (instruction.kind === "operation" && instruction.opcode === kind)) &&
      found.push(instruction),
  );
  return found;
}

export function getNestingDepth(instructions) {
  const inner = instructions.flatMap(getRegions).map((region) => 1 + getNestingDepth(region.instructions));
  return Math.max(0, ...inner);
}

export const repeatText = (count, createText, separator = " ") =>
  Array.from({ length: count }, (_, i) => createText(i)).join(separator);
