import type { Procedure } from "../../ir/nodes.ts";
import { removeDeadCode } from "../dead-code.ts";
import { promotePrivateMemory } from "../promote.ts";
import { Simplifier, type SimplifyOptions } from "./simplifier.ts";

const maximumSweeps = 8;

/** Runs the simplifier to a fixed point. The result is in SSA form, with no variables and only outlined calls. */
export function simplify(procedure: Procedure, options: SimplifyOptions = {}): Procedure {
  let current = procedure;
  for (let sweep = 1; ; sweep++) {
    const simplifier = new Simplifier(procedure, options);
    current = removeDeadCode(simplifier.run(current, options.operands));
    if (sweep === maximumSweeps) return current;
    const promoted = promotePrivateMemory(current);
    if (!promoted && !simplifier.restructured) return current;
    current = promoted ?? current;
  }
}
