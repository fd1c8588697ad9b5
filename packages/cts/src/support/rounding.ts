export type Rounding = "rte" | "rtz" | "rtp" | "rtn";

export const roundings: readonly Rounding[] = ["rte", "rtz", "rtp", "rtn"];

export interface FloatFormat {
  /** The number of significand bits, including the implicit bit. */
  readonly precision: number;
  readonly maxExponent: number;
}

export const formats: Readonly<Record<"half" | "float" | "double", FloatFormat>> = {
  half: { precision: 11, maxExponent: 15 },
  float: { precision: 24, maxExponent: 127 },
  double: { precision: 53, maxExponent: 1023 },
};

/** `integer * 2 ** exponent`, with no rounding. */
export interface ExactValue {
  readonly integer: bigint;
  readonly exponent: number;
}

/** `value` must be finite. */
export function toExact(value: bigint | number): ExactValue {
  if (typeof value === "bigint") return { integer: value, exponent: 0 };
  let [scaled, exponent] = [value, 0];
  for (; !Number.isInteger(scaled); exponent--) scaled *= 2;
  return { integer: BigInt(scaled), exponent };
}

/** Rounds to an integer multiple of `2 ** unit`, and returns the multiplier. */
export function roundToUnits({ integer, exponent }: ExactValue, unit: number, rounding: Rounding): bigint {
  const shift = BigInt(unit - exponent);
  const floor = integer >> shift;
  const remainder = integer - (floor << shift);
  if (remainder === 0n) return floor;
  const half = 1n << (shift - 1n);
  const roundsUp = {
    rtn: false,
    rtp: true,
    rtz: integer < 0n,
    rte: remainder > half || (remainder === half && floor % 2n !== 0n),
  };
  return roundsUp[rounding] ? floor + 1n : floor;
}

function roundExact(exact: ExactValue, { precision, maxExponent }: FloatFormat, rounding: Rounding): number {
  const sign = exact.integer < 0n ? -1 : 1;
  const leading = (exact.integer * BigInt(sign)).toString(2).length - 1 + exact.exponent;
  const unit = Math.max(leading, 1 - maxExponent) - precision + 1;
  const magnitude = Math.abs(Number(roundToUnits(exact, unit, rounding))) * 2 ** unit;
  const maximum = (2 - 2 ** (1 - precision)) * 2 ** maxExponent;
  if (magnitude <= maximum) return sign * magnitude;
  const overflows = rounding === "rte" || rounding === (sign > 0 ? "rtp" : "rtn");
  return sign * (overflows ? Infinity : maximum);
}

export function roundToFormat(value: bigint | number, format: FloatFormat, rounding: Rounding): number {
  if (typeof value === "number" && (value === 0 || !Number.isFinite(value))) return value;
  return roundExact(toExact(value), format, rounding);
}
