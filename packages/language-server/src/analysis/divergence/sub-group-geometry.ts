/** Determines which values vary within a sub-group. Its work-items are assumed to be adjacent on axis 0. */
import { getSubGroupSize, type typed } from "@ndrange/compiler";
import { createVaryingFacts, type Facts, uniform } from "./facts.ts";
import { type Geometry, getConstantAxis, isAlwaysVarying, isSubGroupUniform } from "./group-geometry.ts";

export class SubGroupGeometry implements Geometry {
  readonly #size: number;

  constructor(root: typed.FunctionDefinition) {
    this.#size = getSubGroupSize(root.symbol);
  }

  getBuiltinFacts(call: typed.BuiltinExpression): Facts | undefined {
    const { name } = call;
    const isId = name === "get_local_id" || name === "get_global_id";
    if (isAlwaysVarying(name) || (isId && getConstantAxis(call) === 0)) return createVaryingFacts(call);
    return name.startsWith("work_group_") || isSubGroupUniform(name) ? uniform : undefined;
  }

  /** An operation that discards the low bits of an id may compute a sub-group's index, so it is assumed uniform. */
  hasUniformResult({ operator, right }: typed.BinaryExpression | typed.CompareExpression): boolean {
    if (right.kind !== "constant") return operator === "/" || operator === ">>" || operator === "-";
    const constant = Number(right.value);
    if (operator === ">>") return 2 ** constant % this.#size === 0;
    if (operator === ">" || operator === "<=") return (constant + 1) % this.#size === 0;
    return ["/", "&", "<", ">="].includes(operator) && constant % this.#size === 0;
  }
}
