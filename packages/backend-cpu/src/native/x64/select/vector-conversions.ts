import { at } from "@ndrange/compiler";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, getType, isFloat, isMask, type VectorType } from "../../../vector-ir/types.ts";
import { maskType, type VirtualRegister } from "../../machine/operands.ts";
import { getUpperBound } from "./bounds.ts";
import {
  getFloatSuffix,
  getIntegerSuffix,
  getVectorLength,
  type Input,
  type SimpleInstruction,
  type X64Builder,
} from "./builder.ts";
import { emitMaskedBlend } from "./masks.ts";
import { emitWordShuffle } from "./shuffles.ts";

/** The predicates of `vcmpps` for "neither is NaN" and "greater or equal". */
const [isOrdered, isAtLeast] = [7, 13];

/** The immediate of `vcvtps2ph`. */
export const roundToNearestEven = 0;

/** The vector length of a conversion is that of its wider side. */
const getConversionLength = (a: VectorType, b: VectorType): number => Math.max(getVectorLength(a), getVectorLength(b));

/** How the mnemonic of a conversion names `type`. */
const getFormatName = (type: VectorType, isUnsigned = false): string =>
  isFloat(type) ? getFloatSuffix(type) : `${isUnsigned ? "u" : ""}${getIntegerSuffix(type)}q`;

/** The instruction for a conversion that needs only one. */
export function describeConversion(
  builder: X64Builder,
  { opcode, type, operands }: Operation,
): SimpleInstruction | undefined {
  const source = at(operands, 0).type;
  const describe = (name: string): SimpleInstruction => ({
    name,
    size: getConversionLength(type, source),
    type: builder.context.getRegisterType(type),
    sources: operands,
  });
  if (isMask(source) || source === type) return undefined;
  switch (opcode) {
    case "sext":
    case "zext":
      return describe(`vpmov${opcode[0]}x${getIntegerSuffix(source)}${getIntegerSuffix(type)}`);
    case "stof":
    case "utof":
    case "fconvert":
      return describe(`vcvt${getFormatName(source, opcode === "utof")}2${getFormatName(type)}`);
    case "htof":
      return describe("vcvtph2ps");
    case "ftoh":
      return { ...describe("vcvtps2ph"), sources: [...operands, roundToNearestEven] };
    case "ftosRelaxed":
      return describe("vcvttps2dq");
    default:
      return undefined;
  }
}

export function selectVectorConversion(builder: X64Builder, operation: Operation): VirtualRegister {
  const { opcode, type, operands } = operation;
  const value = at(operands, 0);
  if (isMask(value.type)) return builder.apply(`vpmovm2${getIntegerSuffix(type)}`, type, value);
  if (value.type === type) return builder.getRegister(value);
  const instruction = describeConversion(builder, operation);
  if (instruction) return builder.emitSimple(instruction);
  if (opcode === "ftos") return convertToSigned(builder, type, value);
  return opcode === "ftou" ? convertToUnsigned(builder, type, value) : selectTruncation(builder, operation);
}

function selectTruncation(builder: X64Builder, { opcode, type, operands }: Operation): VirtualRegister {
  const [low, high] = operands as [Value, Value?];
  const source = low.type;
  const length = getVectorLength(source);
  const wordCount = length / 4;
  const wordsType = getType("i32", wordCount);
  if (source.element === "i64") {
    const indices = Array.from({ length: wordCount }, (_, lane) => (2 * lane) % (high ? Infinity : wordCount));
    return emitWordShuffle(builder, wordsType, low, high ?? low, indices);
  }
  const suffix = getIntegerSuffix(source);
  const inner = operands.map((operand) => builder.match(operand, opcode)?.operands ?? []);
  if (builder.hasAvx512 && !high) {
    const words = suffix === "w" && inner[0]?.length === 1 ? inner[0][0] : undefined;
    if (words) return builder.emit("vpmovdb", getVectorLength(words.type), type, words);
    return builder.emit(`vpmov${suffix}${getIntegerSuffix(type)}`, length, type, low);
  }
  // The packing instructions saturate, and interleave their operands by 16-byte chunks.
  const isDouble = suffix === "w" && inner.flat().length === 4;
  const inputs = isDouble ? inner.flat() : operands;
  const maximum = 2 ** (8 * getElementSize(type)) - 1;
  const [first, second = first, ...rest] = inputs.map((value) =>
    opcode === "narrow" || getUpperBound(value) <= maximum
      ? builder.getRegister(value)
      : builder.apply("vpandd", value.type, value, builder.getConstant(value.type, maximum)),
  ) as [VirtualRegister, VirtualRegister?, ...VirtualRegister[]];
  const pack = (sizes: string, ...sources: Input[]): VirtualRegister =>
    builder.apply(`vpack${opcode === "narrow" ? "s" : "u"}s${sizes}`, wordsType, ...sources);
  const packed = isDouble
    ? pack("wb", pack("dw", first, second), pack("dw", ...rest))
    : pack(`${suffix}${getIntegerSuffix(type)}`, first, second);
  if (length === 16) return packed;
  // One permutation collects each input's words from all chunks.
  const wordsPerChunk = isDouble ? 1 : 2;
  const wordsPerInput = (wordsPerChunk * wordCount) / 4;
  const indices = Array.from({ length: wordCount }, (_, lane) => {
    const [input, chunk] = [Math.floor(lane / wordsPerInput), Math.floor((lane % wordsPerInput) / wordsPerChunk)];
    return 4 * chunk + wordsPerChunk * input + (lane % wordsPerChunk);
  });
  return emitWordShuffle(builder, wordsType, packed, packed, indices);
}

function emitFloatComparison(
  builder: X64Builder,
  type: VectorType,
  a: Input,
  b: Input,
  predicate: number,
): VirtualRegister {
  const name = `vcmp${getFloatSuffix(type)}`;
  if (!builder.hasAvx512) return builder.apply(`${name}Vex`, type, a, b, predicate);
  return builder.emitSimple({ name, size: getVectorLength(type), type: maskType, sources: [a, b, predicate] });
}

/** The processor gives the minimum for NaN and for every value out of range. */
function convertToSigned(builder: X64Builder, type: VectorType, value: Value): VirtualRegister {
  const source = value.type;
  const register = builder.getRegister(value);
  const name = `vcvtt${getFormatName(source)}2${getFormatName(type)}`;
  const size = getConversionLength(type, source);
  const limit = 2n ** BigInt(8 * getElementSize(type) - 1);
  const isNumber = emitFloatComparison(builder, source, register, register, isOrdered);
  const compareWithLimit = (): VirtualRegister =>
    emitFloatComparison(builder, source, register, builder.getConstant(source, Number(limit)), isAtLeast);
  if (builder.hasAvx512) {
    const instruction = { name, size, type: builder.context.getRegisterType(type), sources: [register] };
    const converted = builder.emitSimple(instruction, { mask: isNumber });
    return emitMaskedBlend(builder, type, compareWithLimit(), builder.getConstant(type, limit - 1n), converted);
  }
  const number = builder.apply("vandps", source, isNumber, register);
  if (getByteSize(source) === getByteSize(type))
    return builder.apply("vpxord", type, builder.apply(name, type, number), compareWithLimit());
  const maximum = builder.getConstant(source, Number(limit - 1n));
  return builder.emit(name, size, type, builder.apply("vminpd", source, number, maximum));
}

function convertToUnsigned(builder: X64Builder, type: VectorType, value: Value): VirtualRegister {
  const source = value.type;
  // For a NaN, the maximum is its second operand.
  const positive = builder.apply(`vmax${getFormatName(source)}`, source, value, builder.getConstant(source, 0));
  const name = `vcvtt${getFormatName(source)}2${getFormatName(type, true)}`;
  // The unsigned conversions give the maximum for a value out of range.
  if (builder.hasAvx512) return builder.emit(name, getConversionLength(type, source), type, positive);
  // From 2^31 on, the direct conversion is just the sign bit, and the other bits come from the excess.
  const direct = builder.apply("vcvttps2dq", type, positive);
  const excess = builder.apply("vsubps", source, positive, builder.getConstant(source, 2 ** 31));
  const isLarge = builder.apply("vpsradImm", type, direct, 31);
  const lowBits = builder.apply("vpandd", type, builder.apply("vcvttps2dq", type, excess), isLarge);
  const overflows = emitFloatComparison(builder, source, positive, builder.getConstant(source, 2 ** 32), isAtLeast);
  return builder.apply("vpord", type, builder.apply("vpord", type, direct, lowBits), overflows);
}
