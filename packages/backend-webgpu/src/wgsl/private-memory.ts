/** Decides which private arrays exceed WGSL's limit on a function's variables, and so move to a storage buffer. */
import { type Procedure, walk } from "@ndrange/compiler/ir";
import { type MemoryUsage, type SpilledArrays, selectSpilledArrays } from "@ndrange/gpu-common";

/** The combined size of one function's variables that every WGSL implementation must accept. */
export const maxFunctionVariableBytes = 8192;

/** The WGSL name of the index of a thread's first word in the buffer of spilled arrays. */
export const spilledBase = "spilled_base";

export function selectBufferArrays({ procedure, usage }: MemoryUsage): SpilledArrays {
  return selectSpilledArrays(usage.keys(), maxFunctionVariableBytes - 4 * countScalarVariables(procedure), 4);
}

/** An upper bound on the scalar `var` declarations that the emitter writes for `procedure`. */
function countScalarVariables({ body }: Procedure): number {
  let count = 0;
  walk(body.instructions, (instruction) => {
    if (instruction.kind === "if") count += instruction.results.length;
    else if (instruction.kind === "loop") count += instruction.carried.length + instruction.results.length + 1;
    else if (instruction.kind === "atomic") count++;
  });
  return count;
}
