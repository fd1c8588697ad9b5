/** Integer arithmetic on vectors. Each function emits all but the last instruction, so that a mask can apply to it. */
import { at } from "@ndrange/compiler";
import { encodeConstant, getConstantCount, getSplatConstant } from "../../../vector-ir/constants.ts";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize, getType, i32Type, isScalar, type VectorType } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getUpperBound } from "./bounds.ts";
import {
  type DestructiveInstruction,
  getIntegerSuffix,
  getVectorLength,
  type Input,
  type SimpleInstruction,
  type Source,
  type X64Builder,
} from "./builder.ts";
import { isZero } from "./conditions.ts";
import { emitSplat } from "./cross-lane.ts";
import { describeLogic, matchRotation } from "./logic.ts";
import { emitTransfer } from "./scalar-conversions.ts";

const shiftStems = { shl: "vpsll", sshr: "vpsra", ushr: "vpsrl", rotl: "vprol" } as const;
const extremumStems = { smin: "vpmins", smax: "vpmaxs", umin: "vpminu", umax: "vpmaxu" } as const;

function describe(builder: X64Builder, name: string, type: VectorType, ...sources: Source[]): SimpleInstruction {
  const isCommutative = /^vp(add|mul|madd[w]|min|max)/.test(name);
  return { name, size: getVectorLength(type), type: builder.context.getRegisterType(type), sources, isCommutative };
}

const getBytesType = (type: VectorType): VectorType => getType("i8", getVectorLength(type));

export function describeInteger(builder: X64Builder, operation: Operation): SimpleInstruction | DestructiveInstruction {
  const { opcode, type, operands } = operation;
  const [a, b = a] = operands as [Value, Value?];
  const suffix = getIntegerSuffix(type);
  const rotation = matchRotation(operation);
  if (rotation && (builder.hasAvx512 || rotation.count % 8 === 0))
    return describeRotation(builder, type, builder.getRegister(rotation.value), rotation.count);
  switch (opcode) {
    case "add":
    case "sub":
      return describe(builder, `vp${opcode}${suffix}`, type, a, b);
    case "smin":
    case "smax":
    case "umin":
    case "umax": {
      const [minuend, subtrahend] = (opcode === "smax" && builder.match(b, "sub")?.operands) || [];
      if (isZero(minuend) && subtrahend === a) return describe(builder, `vpabs${suffix}`, type, a);
      return describe(builder, `${extremumStems[opcode]}${suffix}`, type, a, b);
    }
    case "and":
      return describeByteField(builder, a, b) ?? describeLogic(builder, operation);
    case "or":
    case "xor":
    case "not":
      return describeLogic(builder, operation);
    case "mul":
      if (suffix === "w") return describe(builder, "vpmullw", type, a, b);
      return suffix === "d" ? describeProduct32(builder, a, b) : describeProduct64(builder, a, b);
    case "shl":
    case "sshr":
    case "ushr":
    case "rotl":
      return describeShift(builder, opcode, a, b);
    case "clz":
      return builder.hasAvx512 ? describe(builder, `vplzcnt${suffix}`, type, a) : describeLeadingZeros(builder, a);
    case "ctz":
      return describeTrailingZeros(builder, a);
    case "popcount":
      return describePopulationCount(builder, type, builder.getRegister(a));
    default:
      throw new Error(`Internal error: x64 cannot select ${opcode} on lanes of ${type.element}`);
  }
}

function describeRotation(builder: X64Builder, type: VectorType, value: Input, count: number): SimpleInstruction {
  if (builder.hasAvx512) return describe(builder, `vprol${getIntegerSuffix(type)}Imm`, type, value, count);
  const size = getElementSize(type);
  const getSourceByte = (byte: number): number => (byte % 16) - (byte % size) + ((byte + size - count / 8) % size);
  return describe(builder, "vpshufb", type, value, builder.getConstant(getBytesType(type), getSourceByte));
}

/** A shift by whole bytes under a mask of whole bytes is one shuffle. */
function describeByteField(builder: X64Builder, value: Value, mask: Value): SimpleInstruction | undefined {
  const shift = builder.match(value, "ushr") ?? builder.match(value, "shl");
  const count = shift && getConstantCount(value, shift.operands[1]);
  if (!shift || count === undefined || count % 8 !== 0 || mask.kind !== "constant") return undefined;
  const maskBytes = new Int8Array(encodeConstant(mask).buffer);
  if (maskBytes.some((byte) => byte !== 0 && byte !== -1)) return undefined;
  const { type } = value;
  const size = getElementSize(type);
  const distance = (shift.opcode === "shl" ? -count : count) / 8;
  // An index with its top bit set yields zero.
  const getSourceByte = (byte: number): number =>
    maskBytes[byte] && Math.floor((byte + distance) / size) === Math.floor(byte / size) ? (byte + distance) % 16 : -1;
  const indices = builder.getConstant(getBytesType(type), getSourceByte);
  return { ...describe(builder, "vpshufb", type, at(shift.operands, 0), indices), isUnmaskable: true };
}

/** The processor's vector shifts saturate, so a variable count is masked. Its rotations wrap. */
function describeShift(
  builder: X64Builder,
  opcode: keyof typeof shiftStems,
  value: Value,
  count: Value,
): SimpleInstruction {
  const { type } = value;
  const [stem, suffix] = [shiftStems[opcode], getIntegerSuffix(type)];
  const constant = getConstantCount(value, count);
  if (constant !== undefined) {
    if (opcode === "rotl") return describeRotation(builder, type, value, constant);
    const register = builder.getRegister(value);
    // More execution ports can add than shift.
    if (opcode === "shl" && constant === 1) return describe(builder, `vpadd${suffix}`, type, register, register);
    return describe(builder, `${stem}${suffix}Imm`, type, register, constant);
  }
  if (opcode === "rotl") {
    const counts = isScalar(count.type) ? emitSplat(builder, type, builder.getRegister(count)) : count;
    return describe(builder, `vprolv${suffix}`, type, value, counts);
  }
  const maximum = 8 * getElementSize(type) - 1;
  const isInRange = getUpperBound(count) <= maximum;
  if (isScalar(count.type)) {
    const masked = isInRange ? count : builder.emitTied("andImm8", 4, i32Type, count, maximum);
    return describe(builder, `${stem}${suffix}`, type, value, emitTransfer(builder, getType("i32", 4), masked, 4));
  }
  const counts = isInRange ? count : builder.apply(`vpand${suffix}`, type, count, builder.getConstant(type, maximum));
  return describe(builder, `${stem}v${suffix}`, type, value, counts);
}

/** `vpmulld` is two micro-operations with a latency of 10 on Intel's processors. */
function describeProduct32(builder: X64Builder, a: Value, b: Value): SimpleInstruction {
  const { type } = a;
  if (getUpperBound(a) < 2 ** 15 && getUpperBound(b) < 2 ** 15) return describe(builder, "vpmaddwd", type, a, b);
  return describeShiftedSum(builder, a, b) ?? describe(builder, "vpmulld", type, a, b);
}

/** A product with a constant next to a power of two is a shift and a sum. */
function describeShiftedSum(builder: X64Builder, a: Value, b: Value): SimpleInstruction | undefined {
  const { type } = a;
  const suffix = getIntegerSuffix(type);
  const factor = BigInt(getSplatConstant(b) ?? 0);
  for (const [stem, power] of [
    ["vpadd", factor - 1n],
    ["vpsub", factor + 1n],
  ] as const) {
    if (power <= 1n || (power & (power - 1n)) !== 0n) continue;
    const register = builder.getRegister(a);
    const shifted = builder.apply(`vpsll${suffix}Imm`, type, register, power.toString(2).length - 1);
    return describe(builder, `${stem}${suffix}`, type, shifted, register);
  }
  return undefined;
}

function isSignExtended(value: Value): boolean {
  if (value.kind === "constant") return value.values.every((lane) => lane >= -(2 ** 31) && lane < 2 ** 31);
  return isOperation(value, "splat") ? isSignExtended(at(value.operands, 0)) : isOperation(value, "sext");
}

/** The odd 32-bit lanes of `value`, in the even lanes, where the widening multiplications read them. */
function emitOddWords(builder: X64Builder, value: Value): VirtualRegister {
  const { type } = value;
  const constant = getSplatConstant(value);
  if (typeof constant === "bigint") return builder.getConstant(type, constant >> 32n);
  const register = builder.getRegister(value);
  const isUniform = type.element === "i32" && (constant !== undefined || isOperation(value, "splat"));
  return isUniform ? register : builder.apply("vpshufd", type, register, 0xf5);
}

/** The low or high word of each 64-bit lane of `value`. */
interface Word {
  readonly value: Value;
  readonly isHigh: boolean;
}

/** A widening multiplication reads only the low word of a lane, so it needs no mask, and a shuffle serves as a shift. */
function matchLowWord(builder: X64Builder, value: Value): Word {
  const [operand, other] = value.kind === "operation" && builder.context.isInCurrentLoop(value) ? value.operands : [];
  if (operand && isOperation(value, "and") && getSplatConstant(other) === 0xffff_ffffn)
    return { value: operand, isHigh: false };
  if (operand && isOperation(value, "ushr") && getConstantCount(operand, other) === 32)
    return { value: operand, isHigh: true };
  return { value, isHigh: false };
}

function emitWord(builder: X64Builder, { value, isHigh }: Word): VirtualRegister {
  const constant = getSplatConstant(value);
  if (typeof constant === "bigint")
    return builder.getConstant(value.type, BigInt.asUintN(32, isHigh ? constant >> 32n : constant));
  const register = builder.getRegister(value);
  if (!isHigh) return register;
  return builder.context.share(`high ${value.type.lanes} ${register.id}`, () => emitOddWords(builder, value));
}

/** The low and high halves of a 128-bit product share these partial products. */
function emitWordProduct(builder: X64Builder, a: Word, b: Word): VirtualRegister {
  const factors = [emitWord(builder, a), emitWord(builder, b)];
  const key = `product ${a.value.type.lanes} ${factors.map(({ id }) => id).sort()}`;
  return builder.context.share(key, () => builder.emitSimple(describe(builder, "vpmuludq", a.value.type, ...factors)));
}

const isWide = (value: Value): boolean => getUpperBound(value) >= 2 ** 32;

/** Matches a 64-bit product of two words. */
export function selectWordProduct(builder: X64Builder, operation: Operation): VirtualRegister | undefined {
  if (operation.opcode !== "mul" || operation.type.element !== "i64" || operation.operands.some(isWide))
    return undefined;
  const [a, b] = operation.operands.map((operand) => matchLowWord(builder, operand)) as [Word, Word];
  return emitWordProduct(builder, a, b);
}

function describeProduct64(builder: X64Builder, a: Value, b: Value): SimpleInstruction {
  const { type } = a;
  if (!isWide(a) && !isWide(b)) return describe(builder, "vpmuludq", type, a, b);
  if (isSignExtended(a) && isSignExtended(b)) return describe(builder, "vpmuldq", type, a, b);
  const sum = describeShiftedSum(builder, a, b);
  if (sum) return sum;
  if (builder.hasAvx512) return describe(builder, "vpmullq", type, a, b);
  const [lowA, lowB] = [matchLowWord(builder, a), matchLowWord(builder, b)];
  const crossTerms = [
    ...(isWide(a) ? [emitWordProduct(builder, { value: a, isHigh: true }, lowB)] : []),
    ...(isWide(b) ? [emitWordProduct(builder, lowA, { value: b, isHigh: true })] : []),
  ];
  const high = crossTerms.reduce((sum, term) => builder.apply("vpaddq", type, sum, term));
  const low = emitWordProduct(builder, lowA, lowB);
  return describe(builder, "vpaddq", type, low, builder.apply("vpsllqImm", type, high, 32));
}

/** `smulhi` and `umulhi`. */
export function selectHighProduct(builder: X64Builder, { opcode, type, operands }: Operation): VirtualRegister {
  const [a, b] = operands as [Value, Value];
  const multiply = (x: VirtualRegister, y: VirtualRegister): VirtualRegister =>
    builder.emitSimple(describe(builder, opcode === "smulhi" ? "vpmuldq" : "vpmuludq", type, x, y));
  const even = multiply(builder.getRegister(a), builder.getRegister(b));
  const odd = multiply(emitOddWords(builder, a), emitOddWords(builder, b));
  if (!builder.hasAvx512) return builder.apply("vpblendd", type, builder.apply("vpshufd", type, even, 0xf5), odd, 0xaa);
  const size = getVectorLength(type);
  const indices = builder.getConstant(type, (lane) => (lane % 2 === 0 ? lane + 1 : size / 4 + lane));
  return builder.emitTied("vpermt2d", size, type, even, indices, odd);
}

/** Reads the count off the exponent of the value as a float. Clearing bits first keeps that from rounding up. */
function describeLeadingZeros(builder: X64Builder, value: Value): SimpleInstruction {
  const { type } = value;
  const register = builder.getRegister(value);
  const sparse = builder.apply("vpandnd", type, builder.apply("vpsrldImm", type, register, 8), register);
  const exponent = builder.apply("vpsrldImm", type, builder.apply("vcvtdq2ps", type, sparse), 23);
  // A negative value leaves its sign above the exponent, so the difference saturates to 0.
  const count = builder.apply("vpsubusw", type, builder.getConstant(type, 127 + 31), exponent);
  return describe(builder, "vpminud", type, count, builder.getConstant(type, 32));
}

function describeTrailingZeros(builder: X64Builder, value: Value): SimpleInstruction {
  const { type } = value;
  const suffix = getIntegerSuffix(type);
  const register = builder.getRegister(value);
  const predecessor = builder.apply(`vpadd${suffix}`, type, register, builder.getConstant(type, -1));
  const trailingBits = builder.apply(`vpandn${suffix}`, type, register, predecessor);
  if (!builder.hasAvx512) return describePopulationCount(builder, type, trailingBits);
  const bitCount = builder.getConstant(type, 8 * getElementSize(type));
  return describe(builder, `vpsub${suffix}`, type, bitCount, builder.apply(`vplzcnt${suffix}`, type, trailingBits));
}

const nibbleBitCounts = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

function describePopulationCount(builder: X64Builder, type: VectorType, value: VirtualRegister): SimpleInstruction {
  const bytesType = getBytesType(type);
  const table = builder.getConstant(bytesType, (byte) => at(nibbleBitCounts, byte % 16));
  const countLowNibbles = (bytes: VirtualRegister): VirtualRegister =>
    builder.apply("vpshufb", type, table, builder.apply("vpandd", type, bytes, builder.getConstant(bytesType, 15)));
  const highCounts = countLowNibbles(builder.apply("vpsrlwImm", type, value, 4));
  const byteCounts = builder.apply("vpaddb", type, countLowNibbles(value), highCounts);
  if (type.element === "i64")
    return { ...describe(builder, "vpsadbw", type, byteCounts, builder.getConstant(type, 0)), isUnmaskable: true };
  const pairCounts = builder.apply("vpmaddubsw", type, byteCounts, builder.getConstant(bytesType, 1));
  return describe(builder, "vpmaddwd", type, pairCounts, builder.getConstant(type, 0x0001_0001));
}
