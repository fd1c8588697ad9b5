import { at } from "@ndrange/compiler";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize, getIntegerType, getType, isFloat, type VectorType } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import type { ConditionCode } from "../encoding/general-table.ts";
import { getUpperBound } from "./bounds.ts";
import { getFloatSuffix, type Input, type X64Builder } from "./builder.ts";
import { emitConditionalMove, type FlagTest } from "./conditions.ts";
import { emitCommutative } from "./scalar-integers.ts";
import { roundToNearestEven } from "./vector-conversions.ts";

const i64Type = getType("i64");
const halvesType = getType("i16", 4);

export function selectScalarConversion(builder: X64Builder, { opcode, type, operands }: Operation): VirtualRegister {
  const value = at(operands, 0);
  switch (opcode) {
    case "zext":
      return builder.getRegister(value);
    case "sext":
      return builder.emit("movsxd", 8, type, value);
    case "trunc":
    case "narrow":
      return getUpperBound(value) < 2 ** 32 ? builder.getRegister(value) : builder.emit("mov", 4, type, value);
    case "stof":
      return emitToFloat(builder, type, value, getElementSize(value.type));
    case "utof":
      return value.type.element === "i32"
        ? emitToFloat(builder, type, value, 8)
        : convertUnsigned64(builder, type, builder.getRegister(value));
    case "ftosRelaxed":
      return builder.emit("vcvttss2si", 4, type, value);
    case "ftos":
      return convertToSigned(builder, type, value);
    case "ftou":
      return convertToUnsigned(builder, type, value);
    case "htof": {
      // A float that was just rounded to a half stays in its vector register.
      const rounded = builder.match(value, "ftoh")?.operands[0];
      const halves = rounded ? emitRoundToHalf(builder, rounded) : emitTransfer(builder, halvesType, value, 4);
      return builder.apply("vcvtph2ps", type, halves);
    }
    case "ftoh":
      return builder.emit("vpextrw", 16, type, emitRoundToHalf(builder, value), 0);
    case "fconvert": {
      const register = builder.getRegister(value);
      if (type === value.type) return register;
      return builder.apply(`vcvt${getFloatSuffix(value.type)}2${getFloatSuffix(type)}`, type, register, register);
    }
    default:
      throw new Error(`Internal error: x64 cannot select ${opcode} on a scalar ${value.type.element}`);
  }
}

/** Copies the bits of `input` between a general and a vector register, into a scalar or a small vector of `type`. */
export function emitTransfer(builder: X64Builder, type: VectorType, input: Input, size: number): VirtualRegister {
  const isToVector = isFloat(type) || type.lanes > 1;
  return builder.emit(`vmov${size === 8 ? "q" : "d"}${isToVector ? "" : "Store"}`, 16, type, input);
}

/** Only the first lane of the result is specified. */
function emitRoundToHalf(builder: X64Builder, value: Value): VirtualRegister {
  return builder.apply("vcvtps2ph", halvesType, value, roundToNearestEven);
}

function emitToFloat(builder: X64Builder, type: VectorType, input: Input, size: number): VirtualRegister {
  // The instruction merges into its first source. A zero there avoids a false dependency.
  return builder.emit(`vcvtsi2${getFloatSuffix(type)}`, size, type, builder.getConstant(type, 0), input);
}

/** A value of 2^63 or more is halved, with its low bit kept for rounding, converted as signed, and doubled. */
function convertUnsigned64(builder: X64Builder, type: VectorType, value: VirtualRegister): VirtualRegister {
  const lowBit = builder.emitTied("andImm8", 4, i64Type, value, 1);
  const half = emitCommutative(builder, "or", i64Type, builder.emitTied("shr", 8, i64Type, value, 1), lowBit);
  const createTest = (): FlagTest => ({ steps: [builder.createStep("cmpImm8", 8, value, 0)], condition: "l" });
  const converted = emitToFloat(builder, type, emitConditionalMove(builder, createTest(), i64Type, half, value), 8);
  const size = getElementSize(type);
  const bitsType = getIntegerType(size, 1);
  const [two, one] = size === 8 ? [0x4000n << 48n, 0x3ff0n << 48n] : [0x4000_0000, 0x3f80_0000];
  const [whenLarge, whenSmall] = [builder.getConstant(bitsType, two), builder.getConstant(bitsType, one)];
  const factor = emitConditionalMove(builder, createTest(), bitsType, whenLarge, whenSmall);
  return builder.apply(`vmul${getFloatSuffix(type)}`, type, converted, emitTransfer(builder, type, factor, size));
}

function compareWithLimit(
  builder: X64Builder,
  type: VectorType,
  value: VirtualRegister,
  limit: number,
  condition: ConditionCode,
): FlagTest {
  const step = builder.createStep(`vucomi${getFloatSuffix(type)}`, 16, value, builder.getConstant(type, limit));
  return { steps: [step], condition };
}

/** The processor gives the minimum for NaN and for every value out of range. */
function convertToSigned(builder: X64Builder, type: VectorType, value: Value): VirtualRegister {
  const size = getElementSize(type);
  const register = builder.getRegister(value);
  const limit = 2n ** BigInt(8 * size - 1);
  const replaceIf = (condition: ConditionCode, replacement: bigint, result: VirtualRegister): VirtualRegister => {
    const test = compareWithLimit(builder, value.type, register, Number(limit), condition);
    return emitConditionalMove(builder, test, type, builder.getConstant(type, replacement), result);
  };
  const converted = builder.emit(`vcvtt${getFloatSuffix(value.type)}2si`, size, type, register);
  return replaceIf("p", 0n, replaceIf("ae", limit - 1n, converted));
}

function convertToUnsigned(builder: X64Builder, type: VectorType, value: Value): VirtualRegister {
  const source = value.type;
  const suffix = getFloatSuffix(source);
  const convert = (input: Input): VirtualRegister => builder.emit(`vcvtt${suffix}2si`, 8, i64Type, input);
  // For a NaN, the maximum is its second operand.
  const positive = builder.apply(`vmax${suffix}`, source, value, builder.getConstant(source, 0));
  const selectFrom = (limit: number, whenLarge: Input, whenSmall: Input): VirtualRegister =>
    emitConditionalMove(builder, compareWithLimit(builder, source, positive, limit, "ae"), type, whenLarge, whenSmall);
  const maximum = builder.getConstant(type, -1);
  if (type.element === "i32") return selectFrom(2 ** 32, maximum, convert(positive));
  // From 2^63 on, subtracting 2^64 is exact, and gives the signed integer with the same bits.
  const wrapped = convert(builder.apply(`vsub${suffix}`, source, positive, builder.getConstant(source, 2 ** 64)));
  return selectFrom(2 ** 64, maximum, selectFrom(2 ** 63, wrapped, convert(positive)));
}
