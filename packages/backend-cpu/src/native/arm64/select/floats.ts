/** Floating-point arithmetic, on scalars and vectors. */
import { at } from "@ndrange/compiler";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { boolType, getElementSize, isScalar } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getShape } from "../shapes.ts";
import { emitConditionalSelect, selectFlagTest } from "./conditions.ts";
import { type Argument, type Context, emitUpdate, emitValue, emitVector } from "./emit.ts";
import { findByteSource, getFirstOperand, getOperandOrders, getOperandPair, getOperandRegisters } from "./patterns.ts";

const renamedOpcodes: Readonly<Record<string, string>> = {
  sqrt: "fsqrt",
  floor: "frintm",
  ceil: "frintp",
  ftrunc: "frintz",
  rint: "frintn",
};

export function selectFloat(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  if (opcode === "fma") return selectMultiplyAdd(context, operation);
  if (opcode === "fmin" || opcode === "fmax") return selectScalarExtremum(context, operation);
  const byElement = opcode === "fmul" && matchElementFactor(context, getOperandOrders(operation, true));
  if (byElement) return emitVector(context, "fmulElement", getShape(type), ...byElement);
  const registers = getOperandRegisters(context, operation);
  return emitValue(
    context,
    context.getRegisterType(type),
    renamedOpcodes[opcode] ?? opcode,
    getShape(type),
    ...registers,
  );
}

/** The processor's `fmin` and `fmax` treat NaN and zeros differently from the IR's, so this compares and selects. */
function selectScalarExtremum(context: Context, operation: Operation): VirtualRegister {
  const [a, b] = getOperandPair(operation);
  const operands = operation.opcode === "fmin" ? [b, a] : [a, b];
  const test = selectFlagTest(context, { kind: "operation", opcode: "flt", type: boolType, operands });
  return emitConditionalSelect(context, test, b, a);
}

/** The fields of a by-element multiplication, if the second factor of one of `orders` is a splat. */
function matchElementFactor(context: Context, orders: readonly [Value, Value][]): Argument[] | undefined {
  for (const [vector, splat] of orders) {
    if (splat.kind !== "operation" || splat.opcode !== "splat") continue;
    const source = findByteSource(getFirstOperand(splat));
    const lane = source.offset / getElementSize(splat.type);
    return [context.getRegister(vector), context.getRegister(source.vector), lane];
  }
  return undefined;
}

function selectMultiplyAdd(context: Context, operation: Operation): VirtualRegister {
  const { type, operands } = operation;
  let isNegated = false;
  const removeNegation = (factor: Value): Value => {
    if (factor.kind !== "operation" || factor.opcode !== "fneg") return factor;
    isNegated = !isNegated;
    return getFirstOperand(factor);
  };
  const [a, b] = [removeNegation(at(operands, 0)), removeNegation(at(operands, 1))];
  const [shape, addend] = [getShape(type), context.getRegister(at(operands, 2))];
  const getFactors = (): Argument[] => [context.getRegister(a), context.getRegister(b)];
  if (isScalar(type))
    return emitValue(
      context,
      context.getRegisterType(type),
      isNegated ? "fmsub" : "fmadd",
      shape,
      ...getFactors(),
      addend,
    );
  const opcode = isNegated ? "fmls" : "fmla";
  const byElement = matchElementFactor(context, [
    [a, b],
    [b, a],
  ]);
  return emitUpdate(context, byElement ? `${opcode}Element` : opcode, shape, addend, ...(byElement ?? getFactors()));
}
