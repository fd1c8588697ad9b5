/** Lanewise arithmetic in vector registers, and `select`, which AVX-512 turns into masking. */
import { at } from "@ndrange/compiler";
import { getSplatConstant } from "../../../vector-ir/constants.ts";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { isConversion, isCrossLane } from "../../../vector-ir/opcodes.ts";
import { getElementSize, getType, isFloat, isMask, isScalar } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import {
  type DestructiveInstruction,
  getFloatSuffix,
  getIntegerSuffix,
  getVectorLength,
  type Masking,
  type SimpleInstruction,
  type X64Builder,
} from "./builder.ts";
import { isZero } from "./conditions.ts";
import { describeFloat } from "./floats.ts";
import { emitComparison, emitMaskedBlend, matchComparison } from "./masks.ts";
import { emitTransfer } from "./scalar-conversions.ts";
import { describeConversion } from "./vector-conversions.ts";
import { describeInteger, selectHighProduct, selectWordProduct } from "./vector-integers.ts";

type Instruction = SimpleInstruction | DestructiveInstruction;

const describeArithmetic = (builder: X64Builder, operation: Operation): Instruction =>
  isFloat(operation.type) ? describeFloat(builder, operation) : describeInteger(builder, operation);

const emitInstruction = (builder: X64Builder, instruction: Instruction, masking?: Masking): VirtualRegister =>
  "name" in instruction ? builder.emitSimple(instruction, masking) : builder.emitDestructive(instruction, masking);

const isHighProduct = ({ opcode }: Operation): boolean => opcode === "smulhi" || opcode === "umulhi";

export function selectLanewise(builder: X64Builder, operation: Operation): VirtualRegister {
  if (operation.opcode === "select") return selectBlend(builder, operation);
  if (isHighProduct(operation)) return selectHighProduct(builder, operation);
  return (
    selectConditionalSum(builder, operation) ??
    selectWordProduct(builder, operation) ??
    emitInstruction(builder, describeArithmetic(builder, operation))
  );
}

/** Matches a sum or difference whose second term is zero outside a mask, as when lanes are counted. */
function selectConditionalSum(builder: X64Builder, { opcode, type, operands }: Operation): VirtualRegister | undefined {
  if (!builder.hasAvx512 || (opcode !== "add" && opcode !== "sub")) return undefined;
  const [a, b] = operands as [Value, Value];
  const [mask, whenSet, whenClear] = (isOperation(b, "sext") ? b : builder.match(b, "select"))?.operands ?? [];
  if (!mask || !isMask(mask.type) || (whenClear && !isZero(whenClear))) return undefined;
  const fallback = builder.getRegister(a);
  const sources = [fallback, whenSet ?? builder.getConstant(type, -1)];
  return builder.emitSimple(
    {
      name: `vp${opcode}${getIntegerSuffix(type)}`,
      size: getVectorLength(type),
      type: builder.context.getRegisterType(type),
      sources,
    },
    { mask: builder.getRegister(mask), fallback },
  );
}

/** The condition of a `select`, as a mask for its first lane if it is a scalar. */
function getBlendMask(builder: X64Builder, { type, operands }: Operation): VirtualRegister {
  const condition = at(operands, 0);
  if (!isScalar(type)) return builder.getRegister(condition);
  const comparison = matchComparison(builder, condition);
  if (comparison?.operation.operands[0]?.type === type) return emitComparison(builder, comparison);
  if (builder.hasAvx512) return builder.emit("kmovdFromGeneral", 16, getType("bool", 2), condition);
  const size = getElementSize(type);
  return emitTransfer(
    builder,
    type,
    builder.emitTied("neg", size, getType(size === 8 ? "i64" : "i32"), condition),
    size,
  );
}

function selectBlend(builder: X64Builder, operation: Operation): VirtualRegister {
  const { type, operands } = operation;
  const [condition, whenSet, whenClear] = operands as [Value, Value, Value];
  const [left, right] = isOperation(condition, "flt") ? condition.operands : [];
  if ((whenSet === left && whenClear === right) || (whenSet === right && whenClear === left))
    return builder.apply(`v${whenSet === left ? "min" : "max"}${getFloatSuffix(type)}`, type, whenSet, whenClear);
  if (!builder.hasAvx512) {
    // A blend of floats reads only the sign bits of its mask.
    const [signed, bound] = (!isScalar(type) && builder.match(condition, "slt")?.operands) || [];
    if (signed && isZero(bound) && getElementSize(type) >= 4)
      return builder.apply(`vblendvp${getElementSize(type) === 8 ? "d" : "s"}`, type, whenClear, whenSet, signed);
    const mask = getBlendMask(builder, operation);
    if (isZero(whenClear)) return builder.apply("vpandd", type, mask, whenSet);
    if (isZero(whenSet)) return builder.apply("vpandnd", type, mask, whenClear);
    const update = isScalar(type)
      ? undefined
      : (emitConditionalUpdate(builder, mask, whenSet, whenClear, false) ??
        emitConditionalUpdate(builder, mask, whenClear, whenSet, true));
    if (update) return update;
    return builder.apply(
      isFloat(type) ? `vblendv${getFloatSuffix(type, true)}` : "vpblendvb",
      type,
      whenClear,
      whenSet,
      mask,
    );
  }
  const mask = getBlendMask(builder, operation);
  const masked = isScalar(type) ? undefined : emitMaskedArithmetic(builder, whenSet, mask, whenClear);
  if (masked) return masked;
  const comparison = isScalar(type) || whenClear.kind !== "operation" ? undefined : matchComparison(builder, condition);
  const inverse = comparison && emitComparison(builder, { ...comparison, isNegated: !comparison.isNegated });
  return (
    (inverse && emitMaskedArithmetic(builder, whenClear, inverse, whenSet)) ??
    emitMaskedBlend(builder, operation.type, mask, whenSet, whenClear)
  );
}

/**
 * Matches a blend of `original` with its sum or difference `updated`, and masks the other term instead. A variable
 * blend takes two or three micro-operations on Intel's processors. `isInverted` means that `mask` keeps `original`.
 */
function emitConditionalUpdate(
  builder: X64Builder,
  mask: VirtualRegister,
  updated: Value,
  original: Value,
  isInverted: boolean,
): VirtualRegister | undefined {
  const { opcode, operands = [] } = builder.match(updated, "add") ?? builder.match(updated, "sub") ?? {};
  const position = operands.indexOf(original);
  if (position < 0 || (opcode === "sub" && position > 0)) return undefined;
  const { type } = original;
  const [term, suffix] = [at(operands, 1 - position), getIntegerSuffix(type)];
  // The lanes of the mask are -1.
  if (opcode === "add" && !isInverted && Number(getSplatConstant(term)) === 1)
    return builder.apply(`vpsub${suffix}`, type, original, mask);
  const maskedTerm = builder.apply(isInverted ? "vpandnd" : "vpandd", type, mask, term);
  return builder.apply(`vp${opcode}${suffix}`, type, original, maskedTerm);
}

/** Computes `value` in the lanes of `mask` only, if one masked instruction can finish it. */
function emitMaskedArithmetic(
  builder: X64Builder,
  value: Value,
  mask: VirtualRegister,
  whenClear: Value,
): VirtualRegister | undefined {
  if (value.kind !== "operation" || !builder.context.canAbsorb(value)) return undefined;
  const { opcode, type } = value;
  if (opcode === "select" || isCrossLane(opcode) || isHighProduct(value)) return undefined;
  // Logic instructions have no forms that mask narrow lanes.
  if (getElementSize(type) < 4 && opcode !== "add" && opcode !== "sub") return undefined;
  const instruction = isConversion(opcode) ? describeConversion(builder, value) : describeArithmetic(builder, value);
  if (!instruction || ("name" in instruction && instruction.isUnmaskable)) return undefined;
  const fallback = isZero(whenClear) ? undefined : builder.getRegister(whenClear);
  if (fallback && "inputs" in instruction) {
    const inputs = instruction.inputs.map((input) => (builder.getRegister(input) === fallback ? fallback : input));
    return inputs.includes(fallback)
      ? builder.emitDestructive({ ...instruction, inputs }, { mask, fallback })
      : undefined;
  }
  return emitInstruction(builder, instruction, { mask, fallback });
}
