/** Vector comparisons, and operations on the masks that they produce. */
import { at } from "@ndrange/compiler";
import { getSplatConstant } from "../../../vector-ir/constants.ts";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { isComparison } from "../../../vector-ir/opcodes.ts";
import {
  getByteSize,
  getElementSize,
  getType,
  i32Type,
  isFloat,
  isMask,
  type VectorType,
} from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import { defineRegister, getVectorType, maskType, type VirtualRegister } from "../../machine/operands.ts";
import { getFloatSuffix, getIntegerSuffix, getVectorLength, type Input, type X64Builder } from "./builder.ts";

/** A comparison, or its negation. */
export interface Comparison {
  readonly operation: Operation;
  readonly isNegated: boolean;
}

/** The last letter of a mask instruction's mnemonic. The bits of a mask beyond its lanes are unspecified. */
export const getMaskSuffix = ({ lanes }: VectorType): string =>
  lanes <= 8 ? "b" : lanes === 16 ? "w" : lanes === 32 ? "d" : "q";

/** The predicate of `cmp a, b`, and that of `cmp b, a`. Flipping bit 2 negates one. */
const predicates: Readonly<Record<string, readonly [number, number]>> = {
  eq: [0, 0],
  ne: [4, 4],
  slt: [1, 6],
  sle: [2, 5],
  ult: [1, 6],
  ule: [2, 5],
  feq: [0, 0],
  fne: [4, 4],
  flt: [1, 14],
  fle: [2, 13],
};

export function matchComparison(builder: X64Builder, value: Value): Comparison | undefined {
  const negation = builder.match(value, "not");
  const operation = negation?.operands[0] ?? value;
  const isAbsorbed =
    operation.kind === "operation" && isComparison(operation.opcode) && builder.context.canAbsorb(operation);
  return isAbsorbed ? { operation, isNegated: negation !== undefined } : undefined;
}

/** Compares into a mask register under AVX-512, within `mask` if there is one. AVX2 compares only floats here. */
export function emitComparison(
  builder: X64Builder,
  { operation: { opcode, operands }, isNegated }: Comparison,
  mask?: VirtualRegister,
): VirtualRegister {
  const first = at(operands, 0);
  const { type } = first;
  const size = getVectorLength(type);
  const isSwapped = first.kind === "constant" || builder.findFoldableLoad(first) !== undefined;
  const [a, b] = (isSwapped ? operands.toReversed() : operands) as [Value, Value];
  const predicate = at(predicates[opcode] ?? [], Number(isSwapped)) ^ (isNegated ? 4 : 0);
  const sources = [a, b, predicate];
  if (!builder.hasAvx512)
    return builder.emitSimple({
      name: `vcmp${getFloatSuffix(type, true)}Vex`,
      size,
      type: getVectorType(getByteSize(type)),
      sources,
    });
  const masking = mask && { mask };
  if (isFloat(type))
    return builder.emitSimple({ name: `vcmp${getFloatSuffix(type, true)}`, size, type: maskType, sources }, masking);
  const suffix = getIntegerSuffix(type);
  const conjunction = predicate % 4 === 0 && Number(getSplatConstant(b)) === 0 && builder.match(a, "and");
  const instruction = conjunction
    ? { name: `vptest${predicate === 0 ? "n" : ""}m${suffix}`, sources: conjunction.operands, isCommutative: true }
    : { name: `vpcmp${opcode[0] === "u" ? "u" : ""}${suffix}`, sources };
  return builder.emitSimple({ ...instruction, size, type: maskType }, masking);
}

export function selectVectorComparison(builder: X64Builder, operation: Operation): VirtualRegister {
  const { opcode, type, operands } = operation;
  const [a, b] = operands as [Value, Value];
  if (builder.hasAvx512 || isFloat(a.type)) return emitComparison(builder, { operation, isNegated: false });
  const suffix = getIntegerSuffix(type);
  const compareEqual = (...sources: Input[]): VirtualRegister =>
    builder.emitSimple({
      name: `vpcmpeq${suffix}`,
      size: getVectorLength(type),
      type: builder.context.getRegisterType(type),
      sources,
      isCommutative: true,
    });
  if (opcode === "eq") return compareEqual(a, b);
  if (opcode === "slt") return builder.apply(`vpcmpgt${suffix}`, type, b, a);
  // `a <= b` if `b` is the maximum, or `a` the minimum. The operand that is read twice had better not be a constant.
  const [repeated, other] = b.kind === "constant" ? [builder.getRegister(a), b] : [builder.getRegister(b), a];
  return compareEqual(builder.apply(`vp${other === b ? "min" : "max"}u${suffix}`, type, repeated, other), repeated);
}

/** An operation whose operands and result are in mask registers, or `bitsToMask`. */
export function selectMaskOperation(builder: X64Builder, operation: Operation): VirtualRegister {
  const { opcode, type, operands, indices = [] } = operation;
  const [a, b = a, c = a] = operands as [Value, Value?, Value?];
  const suffix = getMaskSuffix(type);
  const apply = (name: string, ...sources: (Input | number)[]): VirtualRegister =>
    builder.emit(name, 16, type, ...sources);
  switch (opcode) {
    case "not": {
      const comparison = matchComparison(builder, a);
      if (comparison) return emitComparison(builder, { ...comparison, isNegated: !comparison.isNegated });
      return apply(`knot${suffix}`, a);
    }
    case "and": {
      const right = matchComparison(builder, b);
      const comparison = right ?? matchComparison(builder, a);
      if (comparison) return emitComparison(builder, comparison, builder.getRegister(right ? a : b));
      if (isOperation(a, "not")) return apply(`kandn${suffix}`, at(a.operands, 0), b);
      return isOperation(b, "not") ? apply(`kandn${suffix}`, at(b.operands, 0), a) : apply(`kand${suffix}`, a, b);
    }
    case "or":
    case "xor":
      return apply(`k${opcode}${suffix}`, a, b);
    case "select":
      return apply(`kor${suffix}`, apply(`kand${suffix}`, a, b), apply(`kandn${suffix}`, a, c));
    case "bitsToMask":
      return apply("kmovdFromGeneral", a);
    case "slice":
      return indices[0] === 0 ? builder.getRegister(a) : apply(`kshiftr${getMaskSuffix(a.type)}`, a, at(indices, 0));
    case "concat": {
      const { lanes } = a.type;
      if (lanes >= 8) return apply(`kunpck${getMaskSuffix(a.type)}${suffix}`, b, a);
      const low = apply("kshiftrb", apply("kshiftlb", a, 8 - lanes), 8 - lanes);
      return apply("korb", low, apply("kshiftlb", b, lanes));
    }
    default:
      throw new Error(`Internal error: x64 cannot select ${opcode} on a mask`);
  }
}

export function selectMaskToBits(builder: X64Builder, mask: Value): VirtualRegister {
  const { type } = mask;
  const length = getVectorLength(type);
  const elementSize = getElementSize(type);
  let bits: VirtualRegister;
  let bitCount = length / elementSize;
  if (isMask(type)) {
    bits = builder.emit(`kmov${getMaskSuffix(type)}ToGeneral`, 16, i32Type, mask);
    bitCount = 8;
  } else if (elementSize === 2) {
    const [low, bytesType] = [builder.getRegister(mask), getType("i8", 16)];
    const high = length === 32 ? builder.emit("vextracti32x4", 32, bytesType, low, 1) : low;
    bits = builder.emit("vpmovmskb", 16, i32Type, builder.apply("vpacksswb", bytesType, low, high));
    bitCount = 16;
  } else bits = builder.emit({ 1: "vpmovmskb", 4: "vmovmskps", 8: "vmovmskpd" }[elementSize], length, i32Type, mask);
  return bitCount > type.lanes ? builder.emitTied("andImm32", 4, i32Type, bits, 2 ** type.lanes - 1) : bits;
}

export function emitMaskedBlend(
  builder: X64Builder,
  type: VectorType,
  mask: VirtualRegister,
  whenSet: Input,
  whenClear: Input,
): VirtualRegister {
  const result = builder.createRegister(type);
  const step = builder.createStep(
    `vpblendm${getIntegerSuffix(type)}`,
    getVectorLength(type),
    defineRegister(result),
    whenClear,
    whenSet,
  );
  builder.emitSteps([{ ...step, mask: builder.use(mask) }]);
  return result;
}
