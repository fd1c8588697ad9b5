/** Constant folding of scalars, with device semantics. */
import { decodeHalf, encodeHalf } from "../ir/half.ts";
import type { ArithmeticOperator, ComparisonOperator, ScalarValue } from "./typed-tree.ts";
import type { ScalarType } from "./types.ts";

export function isNonZero(value: ScalarValue): boolean {
  return value !== 0 && value !== 0n;
}

export function convertValue(value: ScalarValue, type: ScalarType): ScalarValue {
  if (type.name === "bool") return isNonZero(value) ? 1n : 0n;
  if (!type.isFloat) return typeof value === "bigint" ? wrapInteger(value, type) : truncateFloat(value, type);
  if (type.size === 8) return Number(value);
  if (type.size === 2) return Number.isNaN(value) ? value : Math.f16round(Number(value));
  return Math.fround(typeof value === "bigint" ? roundToOdd(value) : value);
}

function wrapInteger(value: bigint, type: ScalarType): bigint {
  return type.isSigned ? BigInt.asIntN(type.size * 8, value) : BigInt.asUintN(type.size * 8, value);
}

/** An out-of-range conversion is undefined in C; here it saturates. */
function truncateFloat(value: number, type: ScalarType): bigint {
  if (Number.isNaN(value)) return 0n;
  const limit = 1n << BigInt(type.size * 8 - (type.isSigned ? 1 : 0));
  const minimum = type.isSigned ? -limit : 0n;
  if (value >= limit) return limit - 1n;
  return value <= minimum ? minimum : BigInt(Math.trunc(value));
}

/**
 * Returns a double that rounds to the same float as `value`. The nearest double may not, because of double rounding.
 */
function roundToOdd(value: bigint): number {
  const nearest = Number(value);
  if (Number.isSafeInteger(nearest) || (value & 0xfffn) === 0n) return nearest;
  return Number((value & ~0xfffn) | 0x1000n);
}

export function foldUnary(operator: "-" | "~", value: ScalarValue, type: ScalarType): ScalarValue {
  return convertValue(operator === "-" ? -value : ~value, type);
}

/** Undefined for an integer division by zero. */
export function foldBinary(
  operator: ArithmeticOperator,
  left: ScalarValue,
  right: ScalarValue,
  type: ScalarType,
): ScalarValue | undefined {
  if (type.isFloat) return convertValue(foldFloats(operator, Number(left), Number(right)), type);
  if (right === 0n && (operator === "/" || operator === "%")) return undefined;
  return wrapInteger(foldIntegers(operator, BigInt(left), BigInt(right), type.size * 8), type);
}

function foldFloats(operator: ArithmeticOperator, left: number, right: number): number {
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  return operator === "*" ? left * right : left / right;
}

function foldIntegers(operator: ArithmeticOperator, left: bigint, right: bigint, bits: number): bigint {
  switch (operator) {
    case "+":
      return left + right;
    case "-":
      return left - right;
    case "*":
      return left * right;
    case "/":
      return left / right;
    case "%":
      return left % right;
    case "&":
      return left & right;
    case "|":
      return left | right;
    case "^":
      return left ^ right;
    case "<<":
      return left << (right & BigInt(bits - 1));
    case ">>":
      return left >> (right & BigInt(bits - 1));
  }
}

export function foldComparison(operator: ComparisonOperator, left: ScalarValue, right: ScalarValue): boolean {
  switch (operator) {
    case "==":
      return left === right;
    case "!=":
      return left !== right;
    case "<":
      return left < right;
    case "<=":
      return left <= right;
    case ">":
      return left > right;
    case ">=":
      return left >= right;
  }
}

export function writeScalar(view: DataView, offset: number, value: ScalarValue, type: ScalarType): void {
  if (typeof value === "number") {
    if (type.size === 8) view.setFloat64(offset, value, true);
    else if (type.size === 2) view.setUint16(offset, encodeHalf(value), true);
    else view.setFloat32(offset, value, true);
  } else if (type.size === 8) view.setBigInt64(offset, value, true);
  else if (type.size === 4) view.setInt32(offset, Number(value), true);
  else if (type.size === 2) view.setInt16(offset, Number(value), true);
  else view.setInt8(offset, Number(value));
}

export function readScalar(view: DataView, offset: number, type: ScalarType): ScalarValue {
  if (type.name === "half") return decodeHalf(view.getUint16(offset, true));
  if (type.isFloat) return type.size === 8 ? view.getFloat64(offset, true) : view.getFloat32(offset, true);
  let value = 0n;
  for (let byte = type.size - 1; byte >= 0; byte--) value = (value << 8n) | BigInt(view.getUint8(offset + byte));
  return wrapInteger(value, type);
}
