/**
 * C's scalars in the IR. An 8- or 16-bit integer is an `i32`, always sign- or zero-extended according to its C type.
 */
import type { ArithmeticOperator, ComparisonOperator } from "../checker/typed-tree.ts";
import { type CType, isStructOrUnion, type ScalarType, scalars } from "../checker/types.ts";
import type { Builder } from "../ir/builder.ts";
import { encodeHalf } from "../ir/half.ts";
import type { Literal, Type, Value } from "../ir/nodes.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { createConstant, i32 } from "../ir/values.ts";
import { isHalf, narrowToHalf, widenHalf } from "./half.ts";
import { imageLaneCount, imageLanes } from "./images.ts";

/** Aggregates are stored in memory. Every other value is a list of IR scalars, its lanes. */
export const isAggregate = (type: CType): boolean => type.kind === "array" || isStructOrUnion(type);

/** The scalar type that stores a lane of `type`. Samplers and events are one word. */
export function getLaneScalar(type: CType): ScalarType {
  const lane = type.kind === "vector" ? type.element : type.kind === "atomic" ? type.value : type;
  return lane.kind === "scalar" ? lane : scalars.uint;
}

export function getLaneType(type: CType, index = 0): Type {
  if (type.kind === "pointer" || (type.kind === "image" && index === imageLanes.pixels)) return "ptr";
  const lane = getLaneScalar(type);
  if (lane === scalars.bool) return "bool";
  if (lane.isFloat && lane !== scalars.half) return lane.size === 8 ? "f64" : "f32";
  return lane.size === 8 ? "i64" : "i32";
}

export function getLaneCount(type: CType): number {
  if (type.kind === "void") return 0;
  if (type.kind === "image") return imageLaneCount;
  return type.kind === "vector" ? type.width : 1;
}

export function mapLanes<T>(type: CType, createLane: (lane: number) => T): T[] {
  const lanes: T[] = [];
  for (let lane = 0; lane < getLaneCount(type); lane++) lanes.push(createLane(lane));
  return lanes;
}

export function createLaneConstant(type: CType, value: Literal): Value {
  return createConstant(getLaneType(type), isHalf(type) ? encodeHalf(Number(value)) : value);
}

export function emitZeroLane(builder: Builder, type: CType): Value {
  return type.kind === "pointer" ? builder.op("inttoptr", i32(0)) : createConstant(getLaneType(type), 0);
}

export function getIntegerRange({ size, isSigned }: ScalarType): { min: bigint; max: bigint } {
  const count = 1n << BigInt(size * 8);
  return isSigned ? { min: -count / 2n, max: count / 2n - 1n } : { min: 0n, max: count - 1n };
}

/** Truncates `value` to `size` bytes, then sign- or zero-extends it. */
export function wrapToType(builder: Builder, value: Value, { size, isSigned }: ScalarType): Value {
  if (size >= 4) return value;
  if (isSigned) return builder.op(size === 1 ? "sext8" : "sext16", value);
  return builder.op("and", value, i32(size === 1 ? 0xff : 0xffff));
}

/** Converts `value` as a C cast does. `to` must not be `bool`. */
export function convertScalar(builder: Builder, value: Value, from: ScalarType, to: ScalarType): Value {
  if (from === to) return value;
  const type = getLaneType(to);
  if (from === scalars.bool) return builder.op("select", value, createLaneConstant(to, 1), createLaneConstant(to, 0));
  if (from === scalars.half) return convertScalar(builder, widenHalf(builder, value, from), scalars.float, to);
  // An integer that is inexact as a float overflows a half.
  if (to === scalars.half)
    return narrowToHalf(builder, from.isFloat ? value : convertScalar(builder, value, from, scalars.float), to);
  // Signed conversions are cheaper, and narrow unsigned values fit in their range.
  if (to.isFloat) {
    const fromInteger = from.isSigned || from.size < 4 ? "stof" : "utof";
    return builder.buildOperation(from.isFloat ? "fconvert" : fromInteger, type, [value]);
  }
  if (from.isFloat) {
    return wrapToType(builder, builder.buildOperation(to.isSigned || to.size < 4 ? "ftos" : "ftou", type, [value]), to);
  }
  if (to.size === 8) return from.size === 8 ? value : builder.op(from.isSigned ? "sext" : "zext", value);
  const fits = from.size < to.size && (to.isSigned || !from.isSigned);
  return fits ? value : wrapToType(builder, from.size === 8 ? builder.op("trunc", value) : value, to);
}

type OpcodesByTypeClass = readonly [signed: Opcode, unsigned: Opcode, float?: Opcode];

const arithmeticOpcodes: Readonly<Record<ArithmeticOperator, OpcodesByTypeClass>> = {
  "+": ["add", "add", "fadd"],
  "-": ["sub", "sub", "fsub"],
  "*": ["mul", "mul", "fmul"],
  "/": ["sdiv", "udiv", "fdiv"],
  "%": ["srem", "urem"],
  "&": ["and", "and"],
  "|": ["or", "or"],
  "^": ["xor", "xor"],
  "<<": ["shl", "shl"],
  ">>": ["sshr", "ushr"],
};

const comparisonOpcodes: Readonly<Record<ComparisonOperator, OpcodesByTypeClass>> = {
  "==": ["eq", "eq", "feq"],
  "!=": ["ne", "ne", "fne"],
  "<": ["slt", "ult", "flt"],
  ">": ["slt", "ult", "flt"],
  "<=": ["sle", "ule", "fle"],
  ">=": ["sle", "ule", "fle"],
};

function selectOpcode([signed, unsigned, float]: OpcodesByTypeClass, type: ScalarType): Opcode {
  if (type.isFloat && float) return float;
  return type.isSigned ? signed : unsigned;
}

export function emitArithmetic(
  builder: Builder,
  operator: ArithmeticOperator,
  type: ScalarType,
  a: Value,
  b: Value,
): Value {
  if (type === scalars.half) {
    const [left, right] = [widenHalf(builder, a, type), widenHalf(builder, b, type)];
    return narrowToHalf(builder, emitArithmetic(builder, operator, scalars.float, left, right), type);
  }
  const isNarrowShift = type.size < 4 && (operator === "<<" || operator === ">>");
  const right = isNarrowShift ? builder.op("and", b, i32(type.size * 8 - 1)) : b;
  return wrapToType(builder, builder.op(selectOpcode(arithmeticOpcodes[operator], type), a, right), type);
}

export function emitFloatNegation(builder: Builder, value: Value, type: CType): Value {
  return isHalf(type) ? builder.op("xor", value, i32(0x8000)) : builder.op("fneg", value);
}

export function emitComparison(builder: Builder, operator: ComparisonOperator, type: CType, a: Value, b: Value): Value {
  const toNumeric = (value: Value): Value => {
    if (value.type === "bool") return convertScalar(builder, value, scalars.bool, scalars.uint);
    return value.type === "ptr" ? builder.op("ptrtoint", value) : widenHalf(builder, value, type);
  };
  const operands = operator.startsWith(">") ? [b, a] : [a, b];
  return builder.op(selectOpcode(comparisonOpcodes[operator], getLaneScalar(type)), ...operands.map(toNumeric));
}

/** Tests the most significant bit of `value`, which is the truth value of a vector lane. */
export function emitSignBitTest(builder: Builder, value: Value, type: ScalarType): Value {
  if (type.isSigned || type.size >= 4) return builder.op("slt", value, createConstant(value.type, 0));
  return builder.op("ule", i32(1 << (type.size * 8 - 1)), value);
}

/** All bits set if `condition` is true, else 0: the result of a vector comparison. */
export function emitLaneMask(builder: Builder, condition: Value, type: CType): Value {
  return builder.op("select", condition, createConstant(getLaneType(type), -1), createConstant(getLaneType(type), 0));
}

/** The element of `lanes` at the run-time `index`, or an unspecified one if `index` is out of range. */
export function emitDynamicExtract(builder: Builder, lanes: readonly Value[], index: Value): Value {
  return lanes.reduce((other, lane, position) =>
    builder.op("select", builder.op("eq", index, createConstant(index.type, position)), lane, other),
  );
}
