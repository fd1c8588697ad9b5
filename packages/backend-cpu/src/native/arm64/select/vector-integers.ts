/** Lanewise arithmetic and logic on integer vectors. */
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize, isScalar } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getLaneShape, getShape } from "../shapes.ts";
import { type Context, emitGeneral, emitUpdate, emitVector, getByteVector } from "./emit.ts";
import {
  getBitCount,
  getFirstOperand,
  getIntegerConstant,
  getOperandOrders,
  getOperandPair,
  getOperandRegisters,
  getShiftCount,
  matchAbsorbable,
} from "./patterns.ts";
import { selectHighProduct, selectProduct } from "./products.ts";

export function selectVectorInteger(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const getRegisters = (): VirtualRegister[] => getOperandRegisters(context, operation);
  switch (opcode) {
    case "add":
    case "sub":
      return selectSum(context, operation);
    case "mul":
      return selectProduct(context, operation);
    case "smulhi":
    case "umulhi":
      return selectHighProduct(context, operation);
    case "and":
      return selectLogic(context, operation, "and", "bic");
    case "or":
      return selectLogic(context, operation, "orr", "orn");
    case "xor":
      return emitVector(context, "eor", "16b", ...getRegisters());
    case "not":
      return emitVector(context, "mvn", "16b", ...getRegisters());
    case "shl":
    case "sshr":
    case "ushr":
    case "rotl":
      return selectShift(context, operation);
    case "ctz": {
      const reversedBytes = emitVector(context, "rev32", "16b", ...getRegisters());
      return emitVector(context, "clz", "4s", emitVector(context, "rbit", "16b", reversedBytes));
    }
    case "popcount": {
      let counts = emitVector(context, "cnt", "16b", ...getRegisters());
      for (let size = 1; size < getElementSize(type); size *= 2)
        counts = emitVector(context, "uaddlp", getLaneShape(size), counts);
      return counts;
    }
    default:
      // The minima, the maxima and `clz` have the names of their instructions.
      return emitVector(context, opcode, getShape(type), ...getRegisters());
  }
}

function selectSum(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const [shape, isAddition] = [getShape(type), opcode === "add"];
  for (const [a, b] of getOperandOrders(operation, isAddition)) {
    if (!isAddition && getIntegerConstant(a) === 0n) return emitVector(context, "neg", shape, context.getRegister(b));
    if (b.kind !== "operation" || !context.canAbsorb(b)) continue;
    const accumulator = context.getRegister(a);
    if (b.opcode === "mul" && type.element !== "i64")
      return emitUpdate(context, isAddition ? "mla" : "mls", shape, accumulator, ...getOperandRegisters(context, b));
    const count = isAddition && (b.opcode === "sshr" || b.opcode === "ushr") && getShiftCount(b);
    if (count) {
      const shifted = context.getRegister(getFirstOperand(b));
      return emitUpdate(context, b.opcode === "sshr" ? "ssra" : "usra", shape, accumulator, shifted, count);
    }
  }
  return emitVector(context, opcode, shape, ...getOperandRegisters(context, operation));
}

/** `invertingOpcode` complements its second operand first. */
function selectLogic(context: Context, operation: Operation, opcode: string, invertingOpcode: string): VirtualRegister {
  for (const [a, b] of getOperandOrders(operation, true)) {
    const complement = matchAbsorbable(context, b, "not");
    if (complement)
      return emitVector(
        context,
        invertingOpcode,
        "16b",
        context.getRegister(a),
        ...getOperandRegisters(context, complement),
      );
  }
  return emitVector(context, opcode, "16b", ...getOperandRegisters(context, operation));
}

function selectShift(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const [value, countValue] = getOperandPair(operation);
  const [register, shape, count] = [context.getRegister(value), getShape(type), getShiftCount(operation)];
  if (count === undefined) {
    const counts = getSignedCounts(context, countValue, getBitCount(type), opcode !== "shl");
    return emitVector(context, opcode === "sshr" ? "sshl" : "ushl", shape, register, counts);
  }
  if (count === 0) return register;
  if (opcode !== "rotl") return emitVector(context, opcode, shape, register, count);
  const shifted = emitVector(context, "shl", shape, register, count);
  return emitUpdate(context, "sri", shape, shifted, register, getBitCount(type) - count);
}

/** `sshl` and `ushl` read a signed count from the low byte of each lane, and shift right if it is negative. */
function getSignedCounts(context: Context, count: Value, bitCount: number, isRightShift: boolean): VirtualRegister {
  const register = context.getRegister(count);
  return context.share(`shift counts ${register.id} ${bitCount} ${isRightShift}`, () => {
    if (isScalar(count.type)) {
      const wrapped = emitGeneral(context, "andImmediate", "w", register, BigInt(bitCount - 1));
      return emitVector(
        context,
        "dupGeneral",
        "16b",
        isRightShift ? emitGeneral(context, "neg", "w", wrapped) : wrapped,
      );
    }
    const wrapped = emitVector(
      context,
      "and",
      "16b",
      register,
      getByteVector(context, () => bitCount - 1),
    );
    return isRightShift ? emitVector(context, "neg", "16b", wrapped) : wrapped;
  });
}
