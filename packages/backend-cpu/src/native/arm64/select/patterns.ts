/** Matchers over the vector IR that several selectors share. */
import { at } from "@ndrange/compiler";
import { getSplatConstant } from "../../../vector-ir/constants.ts";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import type { VectorOpcode } from "../../../vector-ir/opcodes.ts";
import { getElementSize, isFloat, type VectorType } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import type { Context } from "./emit.ts";

export const getBitCount = (type: VectorType): number => 8 * getElementSize(type);

export const getFirstOperand = ({ operands }: Operation): Value => at(operands, 0);

export const getOperandPair = ({ operands }: Operation): [Value, Value] => [at(operands, 0), at(operands, 1)];

export const getOperandRegisters = (context: Context, { operands }: Operation): VirtualRegister[] =>
  operands.map((operand) => context.getRegister(operand));

/** The operands in both orders if `isCommutative`, else in their own. */
export function getOperandOrders(operation: Operation, isCommutative: boolean): [Value, Value][] {
  const [a, b] = getOperandPair(operation);
  return isCommutative
    ? [
        [a, b],
        [b, a],
      ]
    : [[a, b]];
}

/** `value`, if it is an operation with `opcode` that is worth absorbing into its user. */
export function matchAbsorbable(context: Context, value: Value, opcode: VectorOpcode): Operation | undefined {
  return isOperation(value, opcode) && context.canAbsorb(value) ? value : undefined;
}

/** The signed value of an integer constant, or of every lane of one. */
export function getIntegerConstant(value: Value): bigint | undefined {
  const constant = getSplatConstant(value);
  return constant === undefined ? undefined : BigInt(constant);
}

/** The count of a shift or rotation modulo the element's width, if it is one constant. */
export function getShiftCount({ type, operands }: Operation): number | undefined {
  const count = getIntegerConstant(at(operands, 1));
  return count === undefined ? undefined : Number(count & BigInt(getBitCount(type) - 1));
}

/** Where the bytes of a value are: `offset` bytes into those of `vector`. */
export interface ByteSource {
  readonly vector: Value;
  readonly offset: number;
}

/** Looks through a slice, a lane extraction, and the padding that legalization adds to a short vector. */
export function findByteSource(value: Value): ByteSource {
  if (isOperation(value, "concat") && at(value.operands, 1).kind === "undefined")
    return findByteSource(getFirstOperand(value));
  if (value.kind !== "operation" || (value.opcode !== "slice" && value.opcode !== "extractLane"))
    return { vector: value, offset: 0 };
  const operand = getFirstOperand(value);
  const { vector, offset } = findByteSource(operand);
  return { vector, offset: offset + (value.indices?.[0] ?? 0) * getElementSize(operand.type) };
}

/** Where the low `size` bytes of `scalar` are in a vector register, if it is a float or an extracted lane. */
export function findLaneSource(scalar: Value, size: number): ByteSource | undefined {
  const isLane = isOperation(scalar, "extractLane") && getElementSize(getFirstOperand(scalar).type) >= size;
  return isLane || isFloat(scalar.type) ? findByteSource(scalar) : undefined;
}
