/** Changes of the element type, on scalars and vectors. */
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, isScalar } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getLaneShape, getLowShape, getShape, isGeneral } from "../shapes.ts";
import { type Argument, type Context, emitGeneral, emitValue, emitVector, getByteVector } from "./emit.ts";
import { findByteSource, getBitCount, getFirstOperand, getOperandRegisters } from "./patterns.ts";

/** `fcvtzs` and `fcvtzu` saturate and turn NaN into 0, as the IR requires. */
const floatOpcodes: Readonly<Record<string, string>> = {
  stof: "scvtf",
  utof: "ucvtf",
  ftos: "fcvtzs",
  ftosRelaxed: "fcvtzs",
  ftou: "fcvtzu",
};

export function selectConversion(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const input = getFirstOperand(operation);
  if (opcode === "bitcast") {
    const [register, shape] = [context.getRegister(input), getLowShape(getByteSize(type))];
    if (isGeneral(type) === isGeneral(input.type)) return register;
    const name = isGeneral(type) ? "fmovToGeneral" : "fmovFromGeneral";
    return emitValue(context, context.getRegisterType(type), name, shape, register);
  }
  return isScalar(type) ? selectScalarConversion(context, operation) : selectVectorConversion(context, operation);
}

function selectScalarConversion(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const input = getFirstOperand(operation);
  const register = context.getRegister(input);
  if (opcode === "zext") return register;
  if (opcode === "sext")
    return emitGeneral(context, "sbfm", getShape(type), register, 0, input.type.element === "bool" ? 0 : 31);
  if (opcode === "trunc" || opcode === "narrow") return emitGeneral(context, "mov", "w", register);
  if (opcode === "htof") {
    const halves = emitValue(context, context.getRegisterType(type), "fmovFromGeneral", "s", register);
    return emitValue(context, context.getRegisterType(type), "fcvtFromHalf", "s", halves);
  }
  if (opcode === "ftoh") {
    // A scalar instruction clears the rest of its register.
    const halves = emitValue(context, context.getRegisterType(input.type), "fcvtToHalf", "s", register);
    return emitGeneral(context, "fmovToGeneral", "s", halves);
  }
  const [integerType, floatType] = isGeneral(type) ? [type, input.type] : [input.type, type];
  const name = opcode === "fconvert" ? "fcvt" : `${floatOpcodes[opcode]}${getShape(integerType).toUpperCase()}`;
  return emitValue(context, context.getRegisterType(type), name, getShape(floatType), register);
}

function selectVectorConversion(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const input = getFirstOperand(operation);
  const [inputSize, resultSize, shape] = [getElementSize(input.type), getElementSize(type), getShape(type)];
  const getRegisters = (): VirtualRegister[] => getOperandRegisters(context, operation);
  switch (opcode) {
    case "sext":
    case "zext":
      return extendLanes(context, operation);
    case "trunc":
    case "narrow":
      return emitVector(context, operation.operands.length === 2 ? "uzp1" : "xtn", shape, ...getRegisters());
    case "fconvert":
    case "htof":
    case "ftoh":
      return resultSize > inputSize
        ? widenLanes(context, "fcvtl", input)
        : emitVector(context, "fcvtn", shape, ...getRegisters());
  }
  const name = floatOpcodes[opcode] as string;
  if (inputSize === resultSize) return emitVector(context, name, shape, ...getRegisters());
  if (inputSize > resultSize) {
    const wide = emitVector(context, name, "2d", ...getRegisters());
    return emitVector(context, opcode === "ftou" ? "uqxtn" : "sqxtn", shape, wide);
  }
  const wide =
    input.type.element === "f32"
      ? widenLanes(context, "fcvtl", input)
      : widenLanes(context, opcode === "stof" ? "sshll" : "ushll", input, 0);
  return emitVector(context, name, shape, wide);
}

/** Doubles the width of each lane with `opcode`, or with its form for the upper half of a register. */
function widenLanes(context: Context, opcode: string, input: Value, ...immediates: Argument[]): VirtualRegister {
  const { vector, offset } = findByteSource(input);
  const [name, source] = offset === 8 ? [`${opcode}2`, vector] : [opcode, input];
  return emitVector(
    context,
    name,
    getLaneShape(getElementSize(input.type)),
    context.getRegister(source),
    ...immediates,
  );
}

function extendLanes(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const input = getFirstOperand(operation);
  const [inputSize, resultSize, isSigned] = [getElementSize(input.type), getElementSize(type), opcode === "sext"];
  if (resultSize === 2 * inputSize) return widenLanes(context, isSigned ? "sshll" : "ushll", input, 0);
  // One table lookup replaces a slice and several doublings. An index out of range gives a zero byte.
  const { vector, offset } = findByteSource(input);
  const indices = getByteVector(context, (index) => {
    const byte = (index % resultSize) - (isSigned ? resultSize - inputSize : 0);
    return byte >= 0 && byte < inputSize ? offset + Math.floor(index / resultSize) * inputSize + byte : 255;
  });
  const spread = emitVector(context, "tbl", "16b", context.getRegister(vector), indices);
  if (!isSigned) return spread;
  return emitVector(context, "sshr", getShape(type), spread, getBitCount(type) - getBitCount(input.type));
}
