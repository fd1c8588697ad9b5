/** Integer vector multiplication. */
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getLaneShape, getShape } from "../shapes.ts";
import { type Context, emitUpdate, emitVector, getByteVector } from "./emit.ts";
import {
  findByteSource,
  getBitCount,
  getFirstOperand,
  getIntegerConstant,
  getOperandOrders,
  getOperandPair,
  getOperandRegisters,
} from "./patterns.ts";

export function selectProduct(context: Context, operation: Operation): VirtualRegister {
  for (const [a, b] of getOperandOrders(operation, true)) {
    const product = selectWideningProduct(context, a, b);
    if (product) return product;
  }
  const { type } = operation;
  if (type.element !== "i64")
    return emitVector(context, "mul", getShape(type), ...getOperandRegisters(context, operation));
  // There is no 64-bit multiplication: add the product of the low words to the shifted sum of the cross products.
  const [a, b] = getOperandPair(operation).map((factor) => context.getRegister(factor)) as [
    VirtualRegister,
    VirtualRegister,
  ];
  const crossProducts = emitVector(context, "mul", "4s", a, emitVector(context, "rev64", "4s", b));
  const highWords = emitVector(context, "shl", "2d", emitVector(context, "uaddlp", "4s", crossProducts), 32);
  const lowWords = [a, b].map((factor) => emitVector(context, "xtn", "4s", factor));
  return emitUpdate(context, "umlal", "4s", highWords, ...lowWords);
}

/** The operand of `value`, if `value` applies `opcode` to lanes of half its width. */
function matchExtension(value: Value, opcode: string): Value | undefined {
  if (value.kind !== "operation" || value.opcode !== opcode) return undefined;
  const narrow = getFirstOperand(value);
  return 2 * getElementSize(narrow.type) === getElementSize(value.type) ? narrow : undefined;
}

/** Matches an extension `a` times a like extension or a constant `b` that fits the narrow lanes. */
function selectWideningProduct(context: Context, a: Value, b: Value): VirtualRegister | undefined {
  const isSigned = a.kind === "operation" && a.opcode === "sext";
  const [narrowA, narrowB] = [a, b].map((factor) => matchExtension(factor, isSigned ? "sext" : "zext"));
  if (!narrowA) return undefined;
  const [size, bitCount, constant] = [getElementSize(narrowA.type), getBitCount(narrowA.type), getIntegerConstant(b)];
  let constantRegister: VirtualRegister | undefined;
  if (!narrowB) {
    if (constant === undefined || constant !== (isSigned ? BigInt.asIntN : BigInt.asUintN)(bitCount, constant))
      return undefined;
    constantRegister = getByteVector(context, (index) => Number((constant >> BigInt(8 * (index % size))) & 255n));
  }
  const factors = narrowB ? [narrowA, narrowB] : [narrowA];
  const isUpperHalf = factors.every((factor) => findByteSource(factor).offset === 8);
  const registers = factors.map((factor) => context.getRegister(isUpperHalf ? findByteSource(factor).vector : factor));
  if (constantRegister) registers.push(constantRegister);
  return emitVector(context, `${isSigned ? "s" : "u"}mull${isUpperHalf ? "2" : ""}`, getLaneShape(size), ...registers);
}

export function selectHighProduct(context: Context, operation: Operation): VirtualRegister {
  const opcode = operation.opcode === "smulhi" ? "smull" : "umull";
  const factors = getOperandRegisters(context, operation);
  const products = [opcode, `${opcode}2`].map((half) => emitVector(context, half, "4s", ...factors));
  return emitVector(context, "uzp2", "4s", ...products);
}
