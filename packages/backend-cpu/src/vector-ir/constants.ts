import type { Constant, LaneValue, Value } from "./nodes.ts";
import { getByteSize, getElementSize, type VectorType } from "./types.ts";

/** Wraps or rounds `value` to the representation that `LaneValue` describes. */
export function normalizeLane({ element }: VectorType, value: LaneValue): LaneValue {
  if (element === "i64") return BigInt.asIntN(64, BigInt(value));
  if (element === "f64") return Number(value);
  if (element === "f32") return Math.fround(Number(value));
  if (element === "f16") return Math.f16round(Number(value));
  if (element === "bool") return value ? 1 : 0;
  const unusedBits = element === "i8" ? 24 : element === "i16" ? 16 : 0;
  const word = typeof value === "bigint" ? Number(BigInt.asIntN(32, value)) : value;
  return (word << unusedBits) >> unusedBits;
}

/** The value of every lane, if `value` is a scalar constant or a vector of one constant. */
export function getSplatConstant(value: Value | undefined): LaneValue | undefined {
  if (value?.kind !== "constant") return undefined;
  const [first] = value.values;
  return value.values.every((lane) => Object.is(lane, first)) ? first : undefined;
}

/** The count of a shift of `value` by `count`, if it is the same constant in every lane. */
export function getConstantCount(value: Value, count: Value | undefined): number | undefined {
  const constant = getSplatConstant(count);
  return constant === undefined ? undefined : Number(BigInt(constant) & BigInt(8 * getElementSize(value.type) - 1));
}

/** The little-endian bytes of a constant that is not a mask. */
export function encodeConstant({ type, values }: Constant): Uint8Array {
  const view = new DataView(new ArrayBuffer(getByteSize(type)));
  const size = getElementSize(type);
  for (const [lane, value] of values.entries()) {
    const offset = lane * size;
    if (typeof value === "bigint") view.setBigInt64(offset, value, true);
    else if (type.element === "f64") view.setFloat64(offset, value, true);
    else if (type.element === "f32") view.setFloat32(offset, value, true);
    else if (type.element === "f16") view.setFloat16(offset, value, true);
    else if (size === 4) view.setInt32(offset, value, true);
    else if (size === 2) view.setInt16(offset, value, true);
    else view.setInt8(offset, value);
  }
  return new Uint8Array(view.buffer);
}
