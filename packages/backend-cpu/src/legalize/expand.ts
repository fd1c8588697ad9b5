/** Builds one register-sized lanewise operation, from other operations if the target lacks it. */
import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import { getConstantCount, getSplatConstant } from "../vector-ir/constants.ts";
import type { LaneValue, Operation, Value } from "../vector-ir/nodes.ts";
import { isComparison, isDivision, type VectorOpcode } from "../vector-ir/opcodes.ts";
import { getByteSize, getElementSize, getType, isFloat, isScalar, type VectorType } from "../vector-ir/types.ts";
import { chunkSize, getMaskType, type LegalizeContext } from "./context.ts";
import { buildFromLanes, extractLane } from "./parts.ts";

const logicOpcodes = new Set<VectorOpcode>(["and", "or", "xor", "not", "select", "add", "sub", "eq", "slt"]);

export function buildLegal(
  context: LegalizeContext,
  opcode: VectorOpcode,
  type: VectorType,
  operands: readonly Value[],
): Value {
  const { builder, target } = context;
  const operation: Operation = { kind: "operation", opcode, type, operands };
  if (isScalar(type)) return buildScalar(context, operation);
  if (logicOpcodes.has(opcode) || (!isDivision(opcode) && target.supportsOperation(operation)))
    return builder.build(opcode, type, operands);
  return expandOperation(context, operation) ?? scalarizeOperation(context, operation);
}

function buildScalar({ builder }: LegalizeContext, { opcode, type, operands }: Operation): Value {
  const [a, b = a] = operands as [Value, Value?];
  if (opcode === "smulhi" || opcode === "umulhi") {
    const extend = (value: Value): Value =>
      builder.convert(opcode === "smulhi" ? "sext" : "zext", getType("i64"), value);
    return builder.convert("trunc", type, builder.shift("ushr", builder.apply("mul", extend(a), extend(b)), 32));
  }
  if (!isDivision(opcode) || Number(getSplatConstant(b)) > 0) return builder.build(opcode, type, operands);
  // Processors fault on `x / 0` and `MIN / -1`. The IR defines both as division by 1.
  let faults = builder.compare("eq", b, 0);
  if (opcode[0] === "s") {
    const minimum = -(2n ** BigInt(8 * getElementSize(type) - 1));
    const overflows = builder.apply("and", builder.compare("eq", a, minimum), builder.compare("eq", b, -1));
    faults = builder.apply("or", faults, overflows);
  }
  return builder.apply(opcode, a, builder.select(faults, builder.getConstant(type, 1), b));
}

function expandOperation(context: LegalizeContext, operation: Operation): Value | undefined {
  const { builder, target } = context;
  const { opcode, type, operands } = operation;
  const [a, b = a] = operands as [Value, Value?];
  const apply = (name: VectorOpcode, x: Value, y: Value | LaneValue): Value =>
    buildLegal(context, name, x.type, [x, typeof y === "object" ? y : builder.getConstant(x.type, y)]);
  const shift = (name: VectorOpcode, x: Value, count: number): Value => apply(name, x, builder.getInt32(count));
  const compare = (name: VectorOpcode, x: Value, y: Value): Value =>
    buildLegal(context, name, getMaskType(target, x.type), [x, y]);
  const bitCount = 8 * getElementSize(a.type);
  const signBit = 1n << BigInt(bitCount - 1);

  switch (opcode) {
    case "ne":
      return builder.apply("not", compare("eq", a, b));
    case "sle": {
      const [low, high] = [getSplatConstant(a), getSplatConstant(b)];
      if (low !== undefined && low > -signBit) return compare("slt", builder.getConstant(a.type, BigInt(low) - 1n), b);
      if (high !== undefined && high < signBit - 1n)
        return compare("slt", a, builder.getConstant(a.type, BigInt(high) + 1n));
      return builder.apply("not", compare("slt", b, a));
    }
    case "ult":
    case "ule":
      return compare(opcode === "ult" ? "slt" : "sle", apply("xor", a, signBit), apply("xor", b, signBit));
    case "smin":
    case "umin":
      return builder.select(compare(opcode === "smin" ? "slt" : "ult", a, b), a, b);
    case "smax":
    case "umax":
      return builder.select(compare(opcode === "smax" ? "slt" : "ult", a, b), b, a);
    case "fmin":
      return builder.select(compare("flt", b, a), b, a);
    case "fmax":
      return builder.select(compare("flt", a, b), b, a);
    case "rotl": {
      const count = getConstantCount(a, b);
      if (count !== undefined && count % 8 === 0 && getByteSize(type) === chunkSize)
        return rotateBytes(context, a, count / 8);
      if (!isScalar(b.type) && !target.supportsOperation({ ...operation, opcode: "shl" })) return undefined;
      const opposite =
        count === undefined
          ? apply("sub", builder.getConstant(b.type, 0), b)
          : builder.getInt32(-count & (bitCount - 1));
      return apply("or", apply("shl", a, b), apply("ushr", a, opposite));
    }
    case "sshr": {
      if (!isScalar(b.type)) return undefined;
      const sign = apply("ushr", builder.getConstant(type, signBit), b);
      return apply("sub", apply("xor", apply("ushr", a, b), sign), sign);
    }
    case "smulhi": {
      const correct = (x: Value, y: Value): Value => apply("and", shift("sshr", x, 31), y);
      return apply("sub", apply("umulhi", a, b), apply("add", correct(a, b), correct(b, a)));
    }
    case "popcount": {
      if (type.element !== "i32") return undefined;
      const pairs = apply("sub", a, apply("and", shift("ushr", a, 1), 0x55555555));
      const nibbles = apply("add", apply("and", pairs, 0x33333333), apply("and", shift("ushr", pairs, 2), 0x33333333));
      const bytes = apply("and", apply("add", nibbles, shift("ushr", nibbles, 4)), 0x0f0f0f0f);
      return shift("ushr", apply("mul", bytes, 0x01010101), 24);
    }
    case "stof":
    case "utof": {
      if (a.type.element === "i64" && type.element === "f64") {
        // Each half becomes the low bits of a double. Removing their offsets is exact, so only the sum rounds.
        const bias = opcode === "stof" ? 2n ** 31n : 0n;
        const high = builder.convert("bitcast", type, apply("xor", shift("ushr", a, 32), (0x453n << 52n) | bias));
        const low = builder.convert("bitcast", type, apply("or", apply("and", a, 0xffff_ffff), 0x433n << 52n));
        return apply("fadd", apply("fsub", high, 2 ** 84 + Number(bias << 32n) + 2 ** 52), low);
      }
      if (opcode === "stof" || a.type.element !== "i32") return undefined;
      const convert = (x: Value): Value => buildLegal(context, "stof", type, [x]);
      if (type.element === "f64") return apply("fadd", convert(apply("xor", a, signBit)), 2 ** 31);
      // Both halves and the product are exact, so only the sum rounds.
      const [high, low] = [convert(shift("ushr", a, 16)), convert(apply("and", a, 0xffff))];
      if (target.fusedMultiplyAdd) return builder.apply("fma", high, 2 ** 16, low);
      return apply("fadd", apply("fmul", high, 2 ** 16), low);
    }
    default:
      return undefined;
  }
}

function rotateBytes({ builder }: LegalizeContext, vector: Value, byteCount: number): Value {
  const size = getElementSize(vector.type);
  const bytes = builder.convert("bitcast", getType("i8", chunkSize), vector);
  const indices = createArray(chunkSize, (byte) => byte - (byte % size) + ((byte + size - byteCount) % size));
  return builder.convert("bitcast", vector.type, builder.shuffle(bytes, bytes, indices));
}

function scalarizeOperation(context: LegalizeContext, { opcode, type, operands }: Operation): Value {
  const { builder } = context;
  const source = at(operands, 0).type;
  if (isComparison(opcode) || (getElementSize(source) < 4 && !isFloat(source)))
    throw new Error(`Internal error: ${context.target.name} cannot ${opcode} lanes of ${source.element}`);
  const getOperand = (operand: Value, lane: number): Value => {
    if (!isScalar(operand.type)) return extractLane(context, [operand], lane);
    // A uniform shift count is an `i32`, whatever the element.
    return source.element === "i64" ? builder.convert("zext", getType("i64"), operand) : operand;
  };
  return buildFromLanes(context, type, (lane) => {
    const scalars = operands.map((operand) => getOperand(operand, lane));
    return buildLegal(context, opcode, getType(type.element), scalars);
  });
}
