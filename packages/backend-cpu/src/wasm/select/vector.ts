/** Lanewise operations on vectors. */
import { at } from "@ndrange/compiler";
import { getSplatConstant } from "../../vector-ir/constants.ts";
import type { Operation, Value } from "../../vector-ir/nodes.ts";
import { getElementSize } from "../../vector-ir/types.ts";
import { isOperation } from "../../vector-ir/walk.ts";
import { type Code, op, shuffle } from "../code.ts";
import { getShapeName, readConstant, type SelectionContext } from "./context.ts";
import { directNames, getSignSuffix } from "./names.ts";
import { selectExtension, selectTruncation } from "./resize.ts";
import { locateBytes } from "./shuffles.ts";

export function selectVectorOperation(context: SelectionContext, operation: Operation): Code {
  return matchPattern(context, operation) ?? selectInstruction(context, operation);
}

function matchPattern(context: SelectionContext, operation: Operation): Code | undefined {
  switch (operation.opcode) {
    case "and":
      return matchAndNot(context, operation);
    case "select":
      return matchSelectWithZero(context, operation);
    case "mul":
      return operation.type.element === "i64" ? matchWideningProduct(context, operation) : undefined;
    case "sext":
    case "zext":
      return selectExtension(context, operation);
    case "trunc":
    case "narrow":
      return selectTruncation(context, operation);
    default:
      return undefined;
  }
}

function selectInstruction(context: SelectionContext, { opcode, type, operands }: Operation): Code {
  const source = at(operands, 0).type;
  const shape = getShapeName(source);
  const inputs = operands.map((operand) => context.read(operand));
  const sign = getSignSuffix(opcode);
  switch (opcode) {
    case "and":
    case "or":
    case "xor":
    case "not":
      return op(`v128.${opcode}`, inputs);
    case "select": {
      const laneSelect = getElementSize(type) < 4 ? "i8x16.relaxed_laneselect" : "i32x4.relaxed_laneselect";
      return op(context.relaxedSimd ? laneSelect : "v128.bitselect", inputs.slice(1), at(inputs, 0));
    }
    case "smin":
    case "smax":
    case "umin":
    case "umax":
      return op(`${shape}.${opcode.slice(1)}_${sign}`, inputs);
    case "fmin":
    case "fmax":
      return op(`${shape}.p${opcode.slice(1)}`, inputs);
    case "fma":
      return op(`${shape}.relaxed_madd`, inputs);
    case "smulhi":
    case "umulhi": {
      const multiply = (half: string): Code => op(`i64x2.extmul_${half}_i32x4_${sign}`, inputs);
      return shuffle(4, [1, 3, 5, 7], multiply("low"), multiply("high"));
    }
    case "popcount":
      return op("i32x4.extadd_pairwise_i16x8_u", op("i16x8.extadd_pairwise_i8x16_u", op("i8x16.popcnt", inputs)));
    case "stof":
    case "utof":
      return op(`${type.element === "f64" ? "f64x2.convert_low" : "f32x4.convert"}_i32x4_${sign}`, inputs);
    case "ftos":
    case "ftou":
      return op(`i32x4.trunc_sat_${shape}_${sign}${source.element === "f64" ? "_zero" : ""}`, inputs);
    case "ftosRelaxed":
      return op("i32x4.relaxed_trunc_f32x4_s", inputs);
    case "fconvert":
      return op(type.element === "f64" ? "f64x2.promote_low_f32x4" : "f32x4.demote_f64x2_zero", inputs);
    default:
      return op(`${shape}.${directNames[opcode] ?? opcode}`, inputs);
  }
}

function matchAndNot(context: SelectionContext, { operands }: Operation): Code | undefined {
  const index = operands.findIndex((operand) => isOperation(operand, "not") && context.canFold(operand));
  if (index < 0) return undefined;
  const inverted = at((operands[index] as Operation).operands, 0);
  return op("v128.andnot", context.read(at(operands, 1 - index)), context.read(inverted));
}

function matchSelectWithZero(context: SelectionContext, { operands }: Operation): Code | undefined {
  const [mask, whenSet, whenClear] = operands as [Value, Value, Value];
  const isZero = (value: Value): boolean => Object.is(Number(getSplatConstant(value)), 0);
  if (isZero(whenClear)) return op("v128.and", context.read(whenSet), context.read(mask));
  return isZero(whenSet) ? op("v128.andnot", context.read(whenClear), context.read(mask)) : undefined;
}

/** Matches an `i64` product whose factors are constants or extensions from the same half of `i32` vectors. */
function matchWideningProduct(context: SelectionContext, { operands }: Operation): Code | undefined {
  const extension = operands.find((operand) => isOperation(operand, "zext") || isOperation(operand, "sext"));
  if (!extension) return undefined;
  const { opcode } = extension;
  const { offset } = locateBytes(at(extension.operands, 0));
  const readers = operands.map((factor): (() => Code) | undefined => {
    if (isOperation(factor, opcode)) {
      const narrow = at(factor.operands, 0);
      const location = locateBytes(narrow);
      return narrow.type.element === "i32" && location.offset === offset
        ? () => context.read(location.source)
        : undefined;
    }
    const value = getSplatConstant(factor);
    if (typeof value !== "bigint" || value !== BigInt[opcode === "zext" ? "asUintN" : "asIntN"](32, value))
      return undefined;
    return () => readConstant(context, "i32", new Array(4).fill(Number(BigInt.asIntN(32, value))));
  });
  const [readFirst, readSecond] = readers;
  if (!readFirst || !readSecond) return undefined;
  return op(`i64x2.extmul_${offset === 0 ? "low" : "high"}_i32x4_${getSignSuffix(opcode)}`, readFirst(), readSecond());
}
