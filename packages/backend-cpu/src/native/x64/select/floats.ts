/** Float arithmetic, on scalars and vectors. */
import { at } from "@ndrange/compiler";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, getIntegerType, isScalar } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import {
  type DestructiveInstruction,
  getFloatSuffix,
  getVectorLength,
  type Input,
  type SimpleInstruction,
  type Source,
  type X64Builder,
} from "./builder.ts";

/** The rounding mode, with the bit that suppresses the inexact exception. */
const roundingModes = { rint: 8, floor: 9, ceil: 10, ftrunc: 11 } as const;

export function describeFloat(builder: X64Builder, operation: Operation): SimpleInstruction | DestructiveInstruction {
  const { opcode, type, operands } = operation;
  const [a, b = a] = operands as [Value, Value?];
  const describe = (name: string, sources: Source[], isCommutative = false, suffix = getFloatSuffix(type)) => ({
    name: `${name}${suffix}`,
    size: getVectorLength(type),
    type: builder.context.getRegisterType(type),
    sources,
    isCommutative,
  });
  // The scalar forms merge into a first source, which is no false dependency if it is the operand itself.
  const getUnarySources = (): Source[] => (isScalar(type) ? [builder.getRegister(a), builder.getRegister(a)] : [a]);
  switch (opcode) {
    case "fadd":
    case "fmul":
    case "fsub":
    case "fdiv":
      return describe(`v${opcode.slice(1)}`, [a, b], opcode === "fadd" || opcode === "fmul");
    case "fmin":
    case "fmax":
      // The processor yields its second source for a NaN and for equal operands.
      return describe(`v${opcode.slice(1)}`, [b, a]);
    case "sqrt":
      return describe("vsqrt", getUnarySources());
    case "rint":
    case "floor":
    case "ceil":
    case "ftrunc":
      return describe("vrndscale", [...getUnarySources(), roundingModes[opcode]]);
    case "fneg":
    case "fabs": {
      const elementSize = getElementSize(type);
      const signBit = 1n << BigInt(8 * elementSize - 1);
      const bitsType = getIntegerType(elementSize, Math.max(getByteSize(type), 16) / elementSize);
      const bits = builder.getConstant(bitsType, opcode === "fneg" ? signBit : signBit - 1n);
      return describe(opcode === "fneg" ? "vxor" : "vand", [a, bits], true, getFloatSuffix(type, true));
    }
    case "fma":
      return describeMultiplyAdd(builder, operation);
    default:
      throw new Error(`Internal error: x64 cannot select ${opcode} on ${type.element}`);
  }
}

function describeMultiplyAdd(builder: X64Builder, { type, operands }: Operation): DestructiveInstruction {
  const [a, b, addend] = operands.map((operand): { input: Input; isNegated: boolean } => {
    if (!isOperation(operand, "fneg")) return { input: operand, isNegated: false };
    const inner = at(operand.operands, 0);
    return { input: builder.context.canAbsorb(operand) ? inner : builder.getRegister(inner), isNegated: true };
  });
  if (!a || !b || !addend) throw new Error(`Internal error: fma has ${operands.length} operands`);
  const stem = `vf${a.isNegated === b.isNegated ? "" : "n"}m${addend.isNegated ? "sub" : "add"}`;
  return {
    type: builder.context.getRegisterType(type),
    size: getVectorLength(type),
    inputs: [addend.input, a.input, b.input],
    // The last digit of the form is the position of the addend.
    getForm: (order) => ({ name: `${stem}${["231", "132", "213"][order.indexOf(0)]}${getFloatSuffix(type)}` }),
  };
}
