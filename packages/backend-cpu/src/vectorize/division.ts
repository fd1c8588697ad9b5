/** Integer division without a divide instruction, which no target has for vectors. */
import { at } from "@ndrange/compiler";
import { getInt32Constant, type Opcode, type Operation } from "@ndrange/compiler/ir";
import type { Range } from "@ndrange/compiler/passes";
import type { VectorBuilder } from "../vector-ir/builder.ts";
import type { Value } from "../vector-ir/nodes.ts";
import type { VectorOpcode } from "../vector-ir/opcodes.ts";
import { getElementSize, getType, isScalar } from "../vector-ir/types.ts";
import type { Gang } from "./gang.ts";
import { computeReciprocal } from "./reciprocal.ts";

/** The rounding error of a float quotient of so small a dividend cannot reach the next integer. */
const maximumFloatDividend = 2 ** 22;

export function buildDivision(gang: Gang, { opcode, operands }: Operation, inputs: readonly Value[]): Value {
  const { builder } = gang;
  const [dividend, rawDivisor] = [at(inputs, 0), at(inputs, 1)];
  const isSigned = opcode[0] === "s";
  const literal = getInt32Constant(at(operands, 1)) ?? 0;
  if (literal <= 1 && isScalar(dividend.type)) return builder.apply(opcode as VectorOpcode, dividend, rawDivisor);
  const replaceZero = (value: Value): Value =>
    builder.select(builder.compare("eq", value, 0), builder.getConstant(value.type, 1), value);
  const divisor = literal > 0 ? rawDivisor : replaceZero(rawDivisor);
  const getDivisorForDoubles = (): Value =>
    gang.isUniform(at(operands, 1)) ? replaceZero(gang.getLane(at(operands, 1), 0)) : divisor;
  const range = gang.getRange(at(operands, 0));
  const isDivisorSigned = isSigned || gang.getRange(at(operands, 1)).min >= 0;
  const fitsFloat =
    isDivisorSigned && range.min >= (isSigned ? -maximumFloatDividend : 0) && range.max <= maximumFloatDividend;
  const quotient =
    literal > 1
      ? divideByConstant(builder, dividend, literal, isSigned, range)
      : fitsFloat
        ? divideAsFloats(builder, dividend, divisor)
        : divideAsDoubles(builder, dividend, getDivisorForDoubles(), isSigned);
  return opcode.endsWith("div") ? quotient : builder.apply("sub", dividend, builder.apply("mul", quotient, divisor));
}

/** `divisor` is above 1. */
export function buildLongDivision(builder: VectorBuilder, opcode: Opcode, dividend: Value, divisor: bigint): Value {
  const quotient =
    opcode[0] === "s"
      ? divideSigned(builder, dividend, (magnitude) => divideUnsigned(builder, magnitude, divisor, 2n ** 63n))
      : divideUnsigned(builder, dividend, divisor, 2n ** 64n - 1n);
  return opcode.endsWith("div") ? quotient : builder.apply("sub", dividend, builder.apply("mul", quotient, divisor));
}

function divideByConstant(
  builder: VectorBuilder,
  dividend: Value,
  divisor: number,
  isSigned: boolean,
  { min, max }: Range,
): Value {
  const divide = (magnitude: Value, maximum: number): Value =>
    divideUnsigned(builder, magnitude, BigInt(divisor), BigInt(maximum));
  if (min >= 0 || !isSigned) return divide(dividend, min >= 0 ? max : 2 ** 32 - 1);
  return divideSigned(builder, dividend, (magnitude) => divide(magnitude, Math.max(-min, max)));
}

function divideSigned(builder: VectorBuilder, dividend: Value, divideMagnitude: (magnitude: Value) => Value): Value {
  const sign = builder.shift("sshr", dividend, 8 * getElementSize(dividend.type) - 1);
  const applySign = (value: Value): Value => builder.apply("sub", builder.apply("xor", value, sign), sign);
  return applySign(divideMagnitude(applySign(dividend)));
}

function divideUnsigned(builder: VectorBuilder, dividend: Value, divisor: bigint, maximum: bigint): Value {
  const bitCount = 8 * getElementSize(dividend.type);
  const limit = 2n ** BigInt(bitCount);
  const small = computeReciprocal(divisor, maximum);
  if (small.multiplier * maximum < limit && small.shift < bitCount)
    return builder.shift("ushr", builder.apply("mul", dividend, small.multiplier), small.shift);
  const { multiplier, shift } = computeReciprocal(divisor, maximum, bitCount);
  const high =
    bitCount === 32
      ? builder.apply("umulhi", dividend, multiplier)
      : buildLongHighProduct(builder, dividend, multiplier);
  if (multiplier < limit) return builder.shift("ushr", high, shift - bitCount);
  // The multiplier's extra top bit adds the dividend once more. Halving first keeps the sum from overflowing.
  const halfDifference = builder.shift("ushr", builder.apply("sub", dividend, high), 1);
  return builder.shift("ushr", builder.apply("add", halfDifference, high), shift - bitCount - 1);
}

/** The high 64 bits of `value` times the low 64 bits of `factor`, from products of 32-bit halves. */
function buildLongHighProduct(builder: VectorBuilder, value: Value, factor: bigint): Value {
  const halfMask = 2n ** 32n - 1n;
  const getHigh = (wide: Value): Value => builder.shift("ushr", wide, 32);
  const getLow = (wide: Value): Value => builder.apply("and", wide, halfMask);
  const multiplyAdd = (half: Value, constant: bigint, addend: Value): Value =>
    builder.apply("add", builder.apply("mul", half, constant & halfMask), addend);
  const first = multiplyAdd(getHigh(value), factor, getHigh(builder.apply("mul", getLow(value), factor & halfMask)));
  const second = multiplyAdd(getLow(value), factor >> 32n, getLow(first));
  return builder.apply("add", multiplyAdd(getHigh(value), factor >> 32n, getHigh(first)), getHigh(second));
}

function divideAsFloats(builder: VectorBuilder, dividend: Value, divisor: Value): Value {
  const toFloat = (value: Value): Value => builder.convert("stof", getType("f32", dividend.type.lanes), value);
  return builder.convert("ftos", dividend.type, builder.apply("fdiv", toFloat(dividend), toFloat(divisor)));
}

/** It lifts an exact quotient above its rounding errors. Any other is at least 2^-32 of itself below the next integer. */
const reciprocalBias = 1 + 2 ** -40;

/** A double holds the quotient of two 32-bit integers closely enough to truncate it exactly. `divisor` may be a scalar. */
function divideAsDoubles(builder: VectorBuilder, dividend: Value, divisor: Value, isSigned: boolean): Value {
  const { lanes } = dividend.type;
  const toDouble = (value: Value): Value =>
    builder.convert(isSigned ? "stof" : "utof", getType("f64", value.type.lanes), value);
  const buildReciprocal = (): Value =>
    builder.apply("fdiv", builder.getConstant(getType("f64"), reciprocalBias), toDouble(divisor));
  const ratio = isScalar(divisor.type)
    ? builder.apply("fmul", toDouble(dividend), builder.splat(buildReciprocal(), lanes))
    : builder.apply("fdiv", toDouble(dividend), toDouble(divisor));
  const quotient = builder.apply("ftrunc", ratio);
  // Adding 1.5 * 2^52 leaves the integer in the low word, modulo 2^32 as the IR requires.
  const bits = builder.convert("bitcast", getType("i64", lanes), builder.apply("fadd", quotient, 1.5 * 2 ** 52));
  return builder.convert("trunc", dividend.type, bits);
}
