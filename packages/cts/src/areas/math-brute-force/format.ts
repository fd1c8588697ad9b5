import { Skip } from "../../case.ts";

export interface Format {
  readonly name: "half" | "float" | "double";
  readonly array: new (length: number) => Float16Array | Float32Array | Float64Array;
  /** The number of significand bits, including the implicit bit. */
  readonly precision: number;
  readonly maxExponent: number;
  readonly minNormal: number;
  readonly minSubnormal: number;
  readonly maxFinite: number;
  round(value: number): number;
}

export const half: Format = {
  name: "half",
  get array() {
    if (typeof Float16Array === "undefined") throw new Skip("this JavaScript engine has no Float16Array");
    return Float16Array;
  },
  precision: 11,
  maxExponent: 15,
  minNormal: 2 ** -14,
  minSubnormal: 2 ** -24,
  maxFinite: 65_504,
  round: (value) => Math.f16round(value),
};

export const float: Format = {
  name: "float",
  array: Float32Array,
  precision: 24,
  maxExponent: 127,
  minNormal: 2 ** -126,
  minSubnormal: 2 ** -149,
  maxFinite: 2 ** 128 - 2 ** 104,
  round: Math.fround,
};

export const double: Format = {
  name: "double",
  array: Float64Array,
  precision: 53,
  maxExponent: 1023,
  minNormal: 2.2250738585072014e-308,
  minSubnormal: Number.MIN_VALUE,
  maxFinite: Number.MAX_VALUE,
  round: (value) => value,
};

const scratch = new DataView(new ArrayBuffer(8));

export const isNegative = (x: number): boolean => x < 0 || Object.is(x, -0);
export const isFiniteNonzero = (x: number): boolean => x !== 0 && Number.isFinite(x);
export const copysign = (x: number, sign: number): number => (isNegative(sign) ? -Math.abs(x) : Math.abs(x));

/** The unbiased exponent of the leading bit of a finite, nonzero `x`. */
export function getExponent(x: number): number {
  scratch.setFloat64(0, x);
  const biased = (scratch.getUint16(0) >> 4) & 0x7ff;
  return biased === 0 && x !== 0 ? getExponent(x * 2 ** 64) - 64 : biased - 1023;
}

/** Exact, whereas `2 ** exponent` is not guaranteed to be. */
export function computePowerOfTwo(exponent: number): number {
  if (exponent < -1022) return exponent < -1074 ? 0 : computePowerOfTwo(exponent + 64) / 2 ** 64;
  scratch.setUint32(0, Math.min(exponent + 1023, 2047) << 20);
  scratch.setUint32(4, 0);
  return scratch.getFloat64(0);
}

/** The distance from `x` to the next number away from zero. */
export function getSpacingAbove(x: number, format: Format): number {
  const exponent = Math.min(getExponent(x), format.maxExponent) - (format.precision - 1);
  return Math.abs(x) < format.minNormal ? format.minSubnormal : computePowerOfTwo(exponent);
}

/** The distance between the representable numbers around `x`. At a power of two, the smaller spacing. */
export function computeUlp(x: number, format: Format): number {
  return getSpacingAbove(x * (1 - 2 ** -53), format);
}

export function nextafter(x: number, y: number, format: Format): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return Number.NaN;
  if (x === y) return y;
  if (x === 0) return copysign(format.minSubnormal, y);
  if (!Number.isFinite(x)) return copysign(format.maxFinite, x);
  const step = y > x === x > 0 ? getSpacingAbove(x, format) : -computeUlp(x, format);
  return copysign(format.round(Math.abs(x) + step), x);
}
