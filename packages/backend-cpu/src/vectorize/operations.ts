import { at } from "@ndrange/compiler";
import type { Opcode, Operation, Value as ScalarValue } from "@ndrange/compiler/ir";
import { isHalfConversion } from "@ndrange/compiler/passes";
import type { Value } from "../vector-ir/nodes.ts";
import { isDivision, isShift, type VectorOpcode } from "../vector-ir/opcodes.ts";
import { getIntegerType, i32Type, type VectorType } from "../vector-ir/types.ts";
import { buildDivision, buildLongDivision } from "./division.ts";
import type { Gang } from "./gang.ts";
import type { Narrow } from "./narrow-values.ts";

/** The first lane of an operation that has a shape, else all its lanes. */
export function vectorizeOperation(gang: Gang, operation: Operation): Value {
  const { opcode, type, operands } = operation;
  const narrow = gang.narrowValues.get(operation);
  if (narrow && at(operands, operands.length - 1).type !== "bool") return vectorizeNarrow(gang, operation, narrow);
  const hasShape = gang.shapes(operation) !== undefined;
  const resultType = gang.getVectorType(type, hasShape ? 1 : gang.lanes);
  if (!hasShape && isHalfConversion(operation)) return vectorizeHalfConversion(gang, operation, resultType);
  const product = hasShape ? undefined : vectorizeHighProduct(gang, operation);
  if (product) return product;
  const inputs = operands.map((operand, index) => {
    if (hasShape || index === 0 || !isShift(opcode as VectorOpcode) || !gang.isUniform(operand))
      return gang.getLike(operation, operand);
    return getShiftCount(gang, operand);
  });
  if (type === "i32" && isDivision(opcode as VectorOpcode)) return buildDivision(gang, operation, inputs);
  const divisor = type === "i64" && isDivision(opcode as VectorOpcode) ? at(operands, 1) : undefined;
  if (divisor?.kind === "constant" && BigInt(divisor.value) > 1n)
    return buildLongDivision(gang.builder, opcode, at(inputs, 0), BigInt(divisor.value));
  return buildOperation(gang, opcode, resultType, inputs);
}

/** The conversion instructions hold halves in 16-bit lanes. A user that needs those lanes folds the extension away. */
function vectorizeHalfConversion(gang: Gang, { opcode, operands }: Operation, type: VectorType): Value {
  const { builder, lanes } = gang;
  const operand = at(operands, 0);
  if (opcode === "htof") return builder.convert("htof", type, gang.getResized(operand, 2));
  return builder.convert("zext", type, builder.convert("ftoh", getIntegerType(2, lanes), gang.getVector(operand)));
}

function getShiftCount(gang: Gang, count: ScalarValue): Value {
  if (count.kind === "constant") return gang.builder.getConstant(i32Type, BigInt(count.value));
  const scalar = gang.getLane(count, 0);
  return count.type === "i64" ? gang.builder.convert("trunc", i32Type, scalar) : scalar;
}

/** Translates a scalar IR opcode. Scalars and vectors get the same opcode, so that all variants of a kernel agree. */
export function buildOperation(
  { builder, target }: Gang,
  opcode: Opcode,
  type: VectorType,
  inputs: readonly Value[],
): Value {
  const first = at(inputs, 0);
  switch (opcode) {
    case "fence":
      return first;
    case "mad":
    case "fma":
      if (target.fusedMultiplyAdd) return builder.build("fma", type, inputs);
      return builder.apply("fadd", builder.apply("fmul", first, at(inputs, 1)), at(inputs, 2));
    case "sext8":
    case "sext16": {
      const count = opcode === "sext8" ? 24 : 16;
      return builder.shift("sshr", builder.shift("shl", first, count), count);
    }
    case "ftos": {
      const isRelaxed = target.relaxedConversion && type.element === "i32" && first.type.element === "f32";
      return builder.build(isRelaxed ? "ftosRelaxed" : "ftos", type, inputs);
    }
    default:
      return builder.build(opcode as VectorOpcode, type, inputs);
  }
}

/** Matches the high word of a 64-bit product of two extended 32-bit values, as in `mul_hi`. */
function vectorizeHighProduct(gang: Gang, { opcode, operands: [shift] }: Operation): Value | undefined {
  if (opcode !== "trunc" || shift?.kind !== "operation" || !["ushr", "sshr"].includes(shift.opcode)) return undefined;
  const [product, count] = shift.operands;
  if (product?.kind !== "operation" || product.opcode !== "mul" || count?.kind !== "constant" || count.value !== 32n)
    return undefined;
  for (const [extension, highOpcode] of [
    ["zext", "umulhi"],
    ["sext", "smulhi"],
  ] as const) {
    const factors = product.operands.map((factor): ScalarValue | undefined => {
      if (factor.kind === "operation") return factor.opcode === extension ? factor.operands[0] : undefined;
      if (factor.kind !== "constant") return undefined;
      const wide = BigInt(factor.value);
      const fits = wide === (extension === "zext" ? BigInt.asUintN(32, wide) : BigInt.asIntN(32, wide));
      return fits ? { kind: "constant", type: "i32", value: Number(BigInt.asIntN(32, wide)) } : undefined;
    });
    const [a, b] = factors;
    if (a && b) return gang.builder.apply(highOpcode, gang.getVector(a), gang.getVector(b));
  }
  return undefined;
}

const unsignedOpcodes: Partial<Record<Opcode, VectorOpcode>> = {
  smin: "umin",
  smax: "umax",
  slt: "ult",
  sle: "ule",
  sshr: "ushr",
};

/** An operation that `findNarrowValues` has chosen, in lanes of 8 or 16 bits. */
function vectorizeNarrow(gang: Gang, { opcode, type, operands }: Operation, { bytes, signedOperands }: Narrow): Value {
  const { builder } = gang;
  const narrowType = getIntegerType(bytes, gang.lanes);
  const saturates = signedOperands && bytes === 2 && /^(eq|ne|sl[te])$/.test(opcode);
  const inputs = operands.map((operand, index) => {
    if (operand.type === "bool") return gang.getVector(operand);
    if (index === 1 && isShift(opcode as VectorOpcode)) return gang.getLane(operand, 0);
    if (!saturates || !gang.isUniform(operand)) return gang.getResized(operand, bytes);
    const clamped = builder.apply("smax", builder.apply("smin", gang.getLane(operand, 0), 2 ** 15 - 1), -(2 ** 15));
    return builder.convert("splat", narrowType, clamped);
  });
  if (opcode === "sext8" || opcode === "sext16") return at(inputs, 0);
  // Sign extension preserves the unsigned order too, so unsigned opcodes never change.
  const narrowOpcode = (signedOperands ? undefined : unsignedOpcodes[opcode]) ?? (opcode as VectorOpcode);
  return builder.build(narrowOpcode, type === "bool" ? gang.getVectorType("bool") : narrowType, inputs);
}
