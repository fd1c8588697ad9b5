import type { If, Value } from "@ndrange/compiler/ir";

const maximumDepth = 6;

/** Whether `value` is computed from the bits of floats and from constants alone. */
function dependsOnlyOnFloatBits(value: Value, depth: number): boolean {
  if (value.kind !== "operation" || depth > maximumDepth || value.opcode === "eq" || value.opcode === "ne")
    return false;
  if (value.opcode === "bitcast") return value.type[0] === "i";
  return value.operands.every((operand) => operand.kind === "constant" || dependsOnlyOnFloatBits(operand, depth + 1));
}

/**
 * Static branch prediction. A range test on the bits of a float that guards a correction, with nothing on its other side,
 * handles special values, such as the subnormals, infinities and huge arguments of a math function.
 */
export function predictColdSide({ condition, consequent, alternate }: If): "consequent" | "alternate" | undefined {
  const [guarded, other] = consequent.instructions.length > 0 ? [consequent, alternate] : [alternate, consequent];
  const isCorrection =
    other.instructions.length === 0 && guarded.instructions.every(({ kind }) => kind === "operation");
  if (!isCorrection || !dependsOnlyOnFloatBits(condition, 0)) return undefined;
  return guarded === consequent ? "consequent" : "alternate";
}
