import { at } from "../arrays.ts";
import { decodeHalf, encodeHalf } from "./half.ts";
import type { Constant, Literal, Type } from "./nodes.ts";
import type { Opcode } from "./opcodes.ts";
import { createConstant } from "./values.ts";

const scratch = new DataView(new ArrayBuffer(8));

/** Constant-folds an operation. Returns undefined where only the device can compute the exact bits. */
export function evaluate(opcode: Opcode, type: Type, operands: readonly Constant[]): Constant | undefined {
  const literal = evaluateLiteral(opcode, type, operands);
  // A JavaScript number can't be trusted to keep a NaN's sign and payload.
  return literal === undefined || Number.isNaN(literal) ? undefined : createConstant(type, literal);
}

function evaluateLiteral(opcode: Opcode, type: Type, operands: readonly Constant[]): Literal | undefined {
  const first = at(operands, 0);
  const a = first.value;
  const b = operands[1]?.value ?? a;
  if (opcode === "select") return at(operands, a ? 1 : 2).value;
  if (opcode === "bitcast") return reinterpret(first, type);
  if (opcode === "htof") return decodeHalf(Number(a));
  if (opcode === "ftoh") return encodeHalf(Number(a));
  switch (first.type) {
    case "bool":
      return opcode === "and" ? a && b : opcode === "or" ? a || b : opcode === "xor" ? a !== b : !a;
    case "i32":
      return evaluateInteger(opcode, type, BigInt(a), BigInt(b), 32);
    case "i64":
      return evaluateInteger(opcode, type, BigInt(a), BigInt(b), 64);
    default:
      return evaluateFloat(opcode, type, Number(a), Number(b));
  }
}

function evaluateInteger(opcode: Opcode, type: Type, a: bigint, b: bigint, width: number): Literal | undefined {
  const ua = BigInt.asUintN(width, a);
  const ub = BigInt.asUintN(width, b);
  const count = ub % BigInt(width);
  switch (opcode) {
    case "add":
      return a + b;
    case "sub":
      return a - b;
    case "mul":
      return a * b;
    case "sdiv":
      return b === 0n ? a : a / b;
    case "udiv":
      return b === 0n ? a : ua / ub;
    case "srem":
      return b === 0n ? 0n : a % b;
    case "urem":
      return b === 0n ? 0n : ua % ub;
    case "shl":
      return a << count;
    case "sshr":
      return a >> count;
    case "ushr":
      return ua >> count;
    case "rotl":
      return (ua << count) | (ua >> (BigInt(width) - count));
    case "smin":
      return a < b ? a : b;
    case "smax":
      return a > b ? a : b;
    case "umin":
      return ua < ub ? a : b;
    case "umax":
      return ua > ub ? a : b;
    case "clz":
      return a === 0n ? width : width - ua.toString(2).length;
    case "ctz":
      return a === 0n ? width : (ua & -ua).toString(2).length - 1;
    case "popcount":
      return ua.toString(2).replaceAll("0", "").length;
    case "and":
      return a & b;
    case "or":
      return a | b;
    case "xor":
      return a ^ b;
    case "not":
      return ~a;
    case "eq":
      return a === b;
    case "ne":
      return a !== b;
    case "slt":
      return a < b;
    case "sle":
      return a <= b;
    case "ult":
      return ua < ub;
    case "ule":
      return ua <= ub;
    case "sext8":
      return BigInt.asIntN(8, a);
    case "sext16":
      return BigInt.asIntN(16, a);
    case "sext":
    case "trunc":
      return a;
    case "zext":
      return ua;
    case "stof":
      return toFloat(a, type);
    case "utof":
      return toFloat(ua, type);
    default:
      return undefined;
  }
}

/** Going through an inexact double on the way to a float would round twice. */
function toFloat(integer: bigint, type: Type): number | undefined {
  const double = Number(integer);
  return type === "f64" || BigInt(double) === integer ? double : undefined;
}

function evaluateFloat(opcode: Opcode, type: Type, a: number, b: number): Literal | undefined {
  switch (opcode) {
    case "fadd":
      return a + b;
    case "fsub":
      return a - b;
    case "fmul":
      return a * b;
    case "fdiv":
      return a / b;
    case "fmin":
    case "fmax":
      return (opcode === "fmin" ? b < a : a < b) ? b : a;
    case "fneg":
      return -a;
    case "fabs":
      return Math.abs(a);
    case "sqrt":
      return Math.sqrt(a);
    case "floor":
      return Math.floor(a);
    case "ceil":
      return Math.ceil(a);
    case "ftrunc":
      return Math.trunc(a);
    case "feq":
      return a === b;
    case "fne":
      return a !== b;
    case "flt":
      return a < b;
    case "fle":
      return a <= b;
    case "fconvert":
      return a;
    case "ftos":
    case "ftou": {
      const range = type === "i32" ? 2 ** 32 : 2 ** 64;
      const lowest = opcode === "ftos" ? -range / 2 : 0;
      return a >= lowest && a < lowest + range ? BigInt(Math.trunc(a)) : undefined;
    }
    default:
      return undefined;
  }
}

function reinterpret({ type: from, value }: Constant, to: Type): Literal {
  if (from === "i32") scratch.setInt32(0, Number(value), true);
  else if (from === "i64") scratch.setBigInt64(0, BigInt(value), true);
  else if (from === "f32") scratch.setFloat32(0, Number(value), true);
  else scratch.setFloat64(0, Number(value), true);
  if (to === "i32") return scratch.getInt32(0, true);
  if (to === "i64") return scratch.getBigInt64(0, true);
  return to === "f32" ? scratch.getFloat32(0, true) : scratch.getFloat64(0, true);
}
