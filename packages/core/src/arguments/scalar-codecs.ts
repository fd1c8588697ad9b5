import type { ScalarName } from "@ndrange/compiler";
import type { ValueCodec } from "./codec.ts";

type Store<T> = (view: DataView, offset: number, value: T) => void;
type Load = ValueCodec["decode"];

const store8: Store<number> = (view, offset, value) => view.setInt8(offset, value);
const store16: Store<number> = (view, offset, value) => view.setInt16(offset, value, true);
const store32: Store<number> = (view, offset, value) => view.setInt32(offset, value, true);

function createIntegerCodec(min: number, max: number, store: Store<number>, decode: Load): ValueCodec {
  const isInRange = (value: unknown): boolean => {
    const number = typeof value === "bigint" ? Number(value) : value;
    return typeof number === "number" && Number.isInteger(number) && number >= min && number <= max;
  };
  return {
    check: (value) => (isInRange(value) ? undefined : { value, expected: `an integer from ${min} to ${max}` }),
    encode: (view, offset, value) => store(view, offset, Number(value)),
    decode,
  };
}

/** A number above 2^53 is rejected, since it has probably lost precision already. */
function createLongCodec(min: bigint, max: bigint, decode: Load): ValueCodec {
  const isInRange = (value: unknown): boolean =>
    (typeof value === "bigint" || (typeof value === "number" && Number.isSafeInteger(value))) &&
    value >= min &&
    value <= max;
  return {
    check: (value) =>
      isInRange(value) ? undefined : { value, expected: `an integer from ${min} to ${max}, as a bigint past 2^53` },
    encode: (view, offset, value) => view.setBigInt64(offset, BigInt(value as number | bigint), true),
    decode,
  };
}

/** A number is rounded to nearest, but must not overflow to infinity. */
function createFloatCheck(name: string, round: (value: number) => number): ValueCodec["check"] {
  return (value) => {
    if (typeof value !== "number") return { value, expected: "a number" };
    const overflows = Number.isFinite(value) && !Number.isFinite(round(value));
    return overflows ? { value, expected: `a number within a ${name}'s range` } : undefined;
  };
}

const half: ValueCodec = {
  check: createFloatCheck("half", Math.f16round),
  encode: (view, offset, value) => view.setFloat16(offset, value as number, true),
  decode: (view, offset) => view.getFloat16(offset, true),
};

const float: ValueCodec = {
  check: createFloatCheck("float", Math.fround),
  encode: (view, offset, value) => view.setFloat32(offset, value as number, true),
  decode: (view, offset) => view.getFloat32(offset, true),
};

const double: ValueCodec = {
  check: (value) => (typeof value === "number" ? undefined : { value, expected: "a number" }),
  encode: (view, offset, value) => view.setFloat64(offset, value as number, true),
  decode: (view, offset) => view.getFloat64(offset, true),
};

const bool: ValueCodec = {
  check: (value) =>
    typeof value === "boolean" || value === 0 || value === 1 ? undefined : { value, expected: "a boolean" },
  encode: (view, offset, value) => store8(view, offset, Number(value)),
  decode: (view, offset) => view.getUint8(offset) !== 0,
};

export function getScalarCodec(scalar: ScalarName): ValueCodec {
  switch (scalar) {
    case "bool":
      return bool;
    case "char":
      return createIntegerCodec(-0x80, 0x7f, store8, (view, offset) => view.getInt8(offset));
    case "uchar":
      return createIntegerCodec(0, 0xff, store8, (view, offset) => view.getUint8(offset));
    case "short":
      return createIntegerCodec(-0x8000, 0x7fff, store16, (view, offset) => view.getInt16(offset, true));
    case "ushort":
      return createIntegerCodec(0, 0xffff, store16, (view, offset) => view.getUint16(offset, true));
    case "int":
      return createIntegerCodec(-0x8000_0000, 0x7fff_ffff, store32, (view, offset) => view.getInt32(offset, true));
    case "uint":
      return createIntegerCodec(0, 0xffff_ffff, store32, (view, offset) => view.getUint32(offset, true));
    case "long":
      return createLongCodec(-(2n ** 63n), 2n ** 63n - 1n, (view, offset) => view.getBigInt64(offset, true));
    case "ulong":
      return createLongCodec(0n, 2n ** 64n - 1n, (view, offset) => view.getBigUint64(offset, true));
    case "float":
      return float;
    case "double":
      return double;
    case "half":
      return half;
  }
}
