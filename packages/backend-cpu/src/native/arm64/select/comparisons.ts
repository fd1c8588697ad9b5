/** Vector comparisons, whose result lanes are 0 or -1. */
import type { Operation } from "../../../vector-ir/nodes.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getShape } from "../shapes.ts";
import { type Context, emitVector } from "./emit.ts";
import { getOperandPair, getOperandRegisters, matchAbsorbable } from "./patterns.ts";

/** The instruction for each comparison with its operands swapped, since the processor has only "greater" forms. */
const swappedOpcodes: Readonly<Record<string, string>> = {
  eq: "cmeq",
  slt: "cmgt",
  sle: "cmge",
  ult: "cmhi",
  ule: "cmhs",
  feq: "fcmeq",
  fne: "fcmeq",
  flt: "fcmgt",
  fle: "fcmge",
};

export function selectVectorComparison(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  if (opcode === "ne") {
    // The target supports only `ne` with zero.
    const [value] = getOperandPair(operation);
    const conjunction = matchAbsorbable(context, value, "and");
    const inputs = conjunction ? getOperandPair(conjunction) : [value, value];
    return emitVector(context, "cmtst", getShape(type), ...inputs.map((input) => context.getRegister(input)));
  }
  const registers = getOperandRegisters(context, operation).reverse();
  const mask = emitVector(context, swappedOpcodes[opcode] as string, getShape(type), ...registers);
  return opcode === "fne" ? emitVector(context, "mvn", "16b", mask) : mask;
}
