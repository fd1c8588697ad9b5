/** Dispatches an operation to the selector for its opcode and type. */
import { at } from "@ndrange/compiler";
import type { Operation } from "../../../vector-ir/nodes.ts";
import { isComparison, isConversion, isCrossLane } from "../../../vector-ir/opcodes.ts";
import { isFloat, isScalar } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { selectVectorComparison } from "./comparisons.ts";
import { emitConditionalSelect, selectBool, selectFlagTest } from "./conditions.ts";
import { selectConversion } from "./conversions.ts";
import { type Context, emitBitSelect } from "./emit.ts";
import { selectFloat } from "./floats.ts";
import { selectLaneOperation } from "./lanes.ts";
import { selectScalarInteger } from "./scalar-integers.ts";
import { selectShuffle } from "./shuffles.ts";
import { selectVectorInteger } from "./vector-integers.ts";

export function selectOperation(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  if (opcode === "select") return selectChoice(context, operation);
  if (opcode === "shuffle") return selectShuffle(context, operation);
  if (opcode === "anyLane" || opcode === "allLanes") return selectBool(context, operation);
  if (isCrossLane(opcode)) return selectLaneOperation(context, operation);
  if (isConversion(opcode)) return selectConversion(context, operation);
  if (isComparison(opcode)) return (isScalar(type) ? selectBool : selectVectorComparison)(context, operation);
  if (isFloat(type)) return selectFloat(context, operation);
  return (isScalar(type) ? selectScalarInteger : selectVectorInteger)(context, operation);
}

function selectChoice(context: Context, { type, operands }: Operation): VirtualRegister {
  const [condition, whenTrue, whenFalse] = [at(operands, 0), at(operands, 1), at(operands, 2)];
  if (isScalar(type)) return emitConditionalSelect(context, selectFlagTest(context, condition), whenTrue, whenFalse);
  return emitBitSelect(
    context,
    context.getRegister(condition),
    context.getRegister(whenTrue),
    context.getRegister(whenFalse),
  );
}
