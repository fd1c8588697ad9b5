/** A 200-bit binary floating-point number with an unbounded exponent, used as the reference for doubles. */
import { computePowerOfTwo, type Format, getExponent } from "../format.ts";

const realPrecision = 200;

export class Real {
  /** Zero, or of exactly `realPrecision` bits. */
  readonly significand: bigint;
  readonly exponent: number;

  /** `integer * 2^exponent`, truncated. */
  constructor(integer: bigint, exponent = 0) {
    const magnitude = integer < 0n ? -integer : integer;
    const excess = getBitLength(magnitude) - realPrecision;
    const kept = magnitude >> BigInt(excess);
    this.significand = integer < 0n ? -kept : kept;
    this.exponent = integer === 0n ? -1e6 : exponent + excess;
  }

  /** The exponent of the leading bit. */
  get order(): number {
    return this.exponent + realPrecision - 1;
  }

  add(operand: Real | number): Real {
    const other = toReal(operand);
    const [large, small] = this.exponent >= other.exponent ? [this, other] : [other, this];
    // A negligible term can still break a rounding tie, so the shift is limited to keep it as a sticky bit.
    const gap = Math.min(large.exponent - small.exponent, realPrecision + 2);
    const alignedSignificand =
      gap > realPrecision - 2 ? small.significand << BigInt(gap - realPrecision + 2) : small.significand;
    return new Real((large.significand << BigInt(gap)) + alignedSignificand, large.exponent - gap);
  }

  subtract(operand: Real | number): Real {
    return this.add(toReal(operand).negate());
  }

  multiply(operand: Real | number): Real {
    const other = toReal(operand);
    return new Real(this.significand * other.significand, this.exponent + other.exponent);
  }

  divide(operand: Real | number): Real {
    const other = toReal(operand);
    const quotient = (this.significand << BigInt(realPrecision)) / other.significand;
    return new Real(quotient, this.exponent - other.exponent - realPrecision);
  }

  negate(): Real {
    return new Real(-this.significand, this.exponent);
  }

  copySign(sign: number): Real {
    return this.significand < 0n === sign < 0 ? this : this.negate();
  }

  scaleByPowerOfTwo(exponent: number): Real {
    return new Real(this.significand, this.exponent + exponent);
  }

  /** Rounds to nearest, ties to even. */
  roundTo(format: Format): number {
    const sign = this.significand < 0n ? -1 : 1;
    const unit = Math.max(this.order, 1 - format.maxExponent) - (format.precision - 1);
    if (unit > this.order + 1) return sign * 0;
    const dropped = BigInt(unit - this.exponent);
    const magnitude = this.significand * BigInt(sign);
    const units = (magnitude + (1n << (dropped - 1n)) - 1n + ((magnitude >> dropped) & 1n)) >> dropped;
    return sign * format.round(Number(units) * computePowerOfTwo(unit));
  }
}

/** Converts a finite number exactly. */
export function toReal(value: Real | number): Real {
  if (typeof value !== "number") return value;
  if (Number.isInteger(value)) return new Real(BigInt(value));
  const exponent = getExponent(value);
  return new Real(BigInt((value / computePowerOfTwo(exponent)) * 2 ** 52), exponent - 52);
}

function getBitLength(magnitude: bigint): number {
  const nearest = Number(magnitude);
  if (nearest === Number.POSITIVE_INFINITY) return 1000 + getBitLength(magnitude >> 1000n);
  if (nearest === 0) return 0;
  // The conversion may have rounded up to a power of two.
  const top = getExponent(nearest);
  return nearest === computePowerOfTwo(top) && magnitude >> BigInt(top) === 0n ? top : top + 1;
}
