import type { Procedure } from "@ndrange/compiler/ir";
import { type Pass, type PassTable, runPasses } from "@ndrange/compiler/passes";
import { legalize } from "../legalize/index.ts";
import type { SimdTarget } from "../simd-target.ts";
import { removeDeadValues } from "../vector-ir/dead-code.ts";
import type { VectorFunction } from "../vector-ir/nodes.ts";
import { printVectorFunction } from "../vector-ir/print.ts";
import { verifyVectorFunction } from "../vector-ir/verify.ts";
import { vectorize } from "../vectorize/index.ts";
import type { GangProgram } from "./gang-program.ts";

export interface VectorContext {
  readonly target: SimdTarget;
  readonly lanes: number;
}

const cleanup: Pass<VectorContext, VectorFunction>[] = [{ name: "remove-dead-values", run: removeDeadValues }];

export const vectorPasses: PassTable<VectorContext, VectorFunction, Procedure> = {
  name: "cpu-vector",
  format: { print: printVectorFunction, verify: verifyVectorFunction },
  passes: [
    { name: "vectorize", run: (procedure, { target, lanes }) => vectorize(procedure, target, lanes), cleanup },
    { name: "legalize", run: (input, { target }) => legalize(input, target), cleanup },
  ],
};

/** The vector IR of a gang, legal on `target`. */
export function buildLegalFunction(
  { procedure, lanes }: Pick<GangProgram, "procedure" | "lanes">,
  target: SimdTarget,
): VectorFunction {
  return runPasses(vectorPasses, procedure, { target, lanes });
}
