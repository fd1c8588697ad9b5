/** Moves between scalars, lanes and parts of vectors. */
import { at } from "@ndrange/compiler";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import {
  formatType,
  getByteSize,
  getElementSize,
  getType,
  isFloat,
  isScalar,
  type VectorType,
} from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getEncoding } from "../encoding/table.ts";
import { getFloatSuffix, getIntegerSuffix, getVectorLength, type Input, type X64Builder } from "./builder.ts";
import { emitTransfer } from "./scalar-conversions.ts";

const chunkType = getType("i32", 4);

const isInVectorRegister = (type: VectorType): boolean => isFloat(type) || !isScalar(type);

export function selectBitcast(builder: X64Builder, { type, operands }: Operation): VirtualRegister {
  const value = at(operands, 0);
  if (isInVectorRegister(type) === isInVectorRegister(value.type)) return builder.getRegister(value);
  return emitTransfer(builder, type, value, getByteSize(type));
}

export function selectSplat(builder: X64Builder, { type, operands }: Operation): VirtualRegister {
  const scalar = at(operands, 0);
  // When several loads are scaled by one factor, broadcasting them as they load saves a shuffle for each.
  const factors = builder.hasAvx512 ? (builder.match(scalar, "fmul")?.operands ?? []) : [];
  const load = factors.map((factor) => builder.findFoldableLoad(factor)).findLast(Boolean);
  if (!load || !factors.includes(load)) return emitSplat(builder, type, scalar);
  const scale = builder.getRegister(factors.find((factor) => factor !== load) as Value);
  const scales = builder.context.share(`splat ${scale.id} ${formatType(type)}`, () => emitSplat(builder, type, scale));
  return builder.apply(`vmul${getFloatSuffix(type)}`, type, scales, {
    ...builder.getAddress(load.address),
    isBroadcast: true,
  });
}

export function emitSplat(builder: X64Builder, type: VectorType, scalar: Input): VirtualRegister {
  const name = `vpbroadcast${getIntegerSuffix(type)}`;
  const address = builder.foldLoad(scalar, getEncoding(name), getVectorLength(type));
  if (address || isFloat(type)) return builder.apply(name, type, address ?? scalar);
  if (builder.hasAvx512) return builder.apply(`${name}General`, type, scalar);
  return builder.apply(name, type, emitTransfer(builder, chunkType, scalar, getElementSize(type)));
}

export function selectExtractLane(builder: X64Builder, { type, operands, indices = [] }: Operation): VirtualRegister {
  const [vector, lane] = [at(operands, 0), at(indices, 0)];
  const size = getElementSize(vector.type);
  if (isFloat(type)) return emitBytesFrom(builder, type, vector, lane * size);
  if (lane === 0 && size >= 4) return emitTransfer(builder, type, vector, size);
  return builder.emit(`vpextr${getIntegerSuffix(vector.type)}`, 16, type, vector, lane);
}

export function selectInsertLane(builder: X64Builder, { type, operands, indices = [] }: Operation): VirtualRegister {
  const [vector, scalar, lane] = [at(operands, 0), at(operands, 1), at(indices, 0)];
  const size = getElementSize(type);
  const isFirst = lane === 0 && vector.kind === "undefined";
  const isLoaded = builder.findFoldableLoad(scalar)?.bytes === size;
  if (!isFloat(type) || isLoaded) {
    if (isFirst) return emitTransfer(builder, type, scalar, size);
    return builder.apply(`vpinsr${getIntegerSuffix(type)}`, type, vector, scalar, lane);
  }
  const register = builder.getRegister(scalar);
  if (isFirst) return builder.apply("vmovups", type, register);
  if (size === 4) return builder.apply("vinsertps", type, vector, register, lane << 4);
  return lane === 0
    ? builder.apply("vshufps", type, register, vector, 0xe4)
    : builder.apply("vpunpcklqdq", type, vector, register);
}

export function selectSlice(builder: X64Builder, { type, operands, indices = [] }: Operation): VirtualRegister {
  return emitBytesFrom(builder, type, at(operands, 0), at(indices, 0) * getElementSize(type));
}

/** The instruction that extracts an aligned part of 16 or 32 bytes. */
export const getExtractName = (size: number): string => (size === 32 ? "vextracti64x4" : "vextracti32x4");

/** The `type` that starts `offset` bytes into `vector`. */
function emitBytesFrom(builder: X64Builder, type: VectorType, vector: Value, offset: number): VirtualRegister {
  const length = getVectorLength(type);
  let part = builder.getRegister(vector);
  if (offset >= length) {
    const partType = getType("i8", length);
    part = builder.emit(getExtractName(length), getByteSize(vector.type), partType, part, Math.floor(offset / length));
  }
  return offset % length === 0 ? part : builder.apply("vpsrldq", type, part, offset % length);
}

const unpackNames: Readonly<Record<number, string>> = { 2: "vpunpcklwd", 4: "vpunpckldq", 8: "vpunpcklqdq" };

export function selectConcat(builder: X64Builder, { type, operands }: Operation): VirtualRegister {
  const [low, high] = operands as [Value, Value];
  const size = getByteSize(low.type);
  if (high.kind === "undefined") return builder.emit("vmovups", getVectorLength(low.type), type, low);
  if (size < 16) return builder.apply(unpackNames[size] as string, type, low, high);
  if (size === 16) return builder.apply("vinserti32x4", type, low, high, 1);
  const [third, fourth] = builder.match(high, "concat")?.operands ?? [];
  if (!third || !fourth) return builder.apply("vinserti64x4", type, low, high, 1);
  // An insertion from memory needs no shuffle port.
  return builder.apply("vinserti32x4", type, builder.apply("vinserti32x4", type, low, third, 2), fourth, 3);
}
