import { at } from "@ndrange/compiler";
import type { Axis, Instruction, Value } from "@ndrange/compiler/ir";
import { getConjuncts } from "@ndrange/compiler/passes";

/** A work-item whose local id on `axis` exceeds `bound` is inactive. */
export interface IdLimit {
  readonly axis: Axis;
  readonly bound: Value;
  readonly inclusive: boolean;
}

/** The limits of code that consists of one branch such as `if (id < step)` or `if (id == 0)`. */
export function findIdLimits(effects: readonly Instruction[]): IdLimit[] {
  const [branch] = effects;
  if (effects.length !== 1 || branch?.kind !== "if" || branch.results.length + branch.alternate.instructions.length > 0)
    return [];
  return getConjuncts(branch.condition).flatMap((test) => {
    if (test.kind !== "operation" || !["slt", "ult", "sle", "ule", "eq"].includes(test.opcode)) return [];
    const [id, bound] = [at(test.operands, 0), at(test.operands, 1)];
    const canLimit = id.kind === "id" && id.scope === "local" && (test.opcode[0] === "s" || bound.kind === "constant");
    const isNegative = bound.kind === "constant" && Number(bound.value) < 0;
    return canLimit && !isNegative ? [{ axis: id.axis, bound, inclusive: !test.opcode.endsWith("t") }] : [];
  });
}
