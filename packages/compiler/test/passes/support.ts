import { printProcedure, validate } from "../../src/entries/ir.ts";
import { specializeKernel } from "../../src/entries/passes.ts";
import { compileKernel } from "../lower/support.ts";

export const compileStatements = (statements, prelude = "") =>
  compileKernel(`${prelude}
    kernel void k(global int *p, global int *q, int n, float x) { int i = get_local_id(0); ${statements} }`);

/** `n` and `groupSize` are the launch facts to specialize on. */
export function prepareStatements(statements, { prelude = "", n = undefined, groupSize = undefined } = {}) {
  const kernel = compileStatements(statements, prelude);
  const specializationConstants = new Map(n === undefined ? [] : [[kernel.parameters[2].offset, n]]);
  const procedure = specializeKernel(kernel, { specializationConstants, groupSize });
  validate(procedure);
  return procedure;
}

export const printPreparedIr = (statements, settings = {}) => printProcedure(prepareStatements(statements, settings));

export const findLines = (text, word) =>
  text
    .split("\n")
    .filter((line) => line.includes(word))
    .map((line) => line.trim());
