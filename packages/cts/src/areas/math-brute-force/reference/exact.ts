/** References for functions that have exactly one correct result. */
import { computePowerOfTwo, copysign, type Format, getExponent, isFiniteNonzero } from "../format.ts";
import { isOdd } from "./float64.ts";
import { toReal } from "./real.ts";

export const round = (x: number): number => copysign(Math.round(Math.abs(x)), x);
export const rint = (x: number): number => (Math.abs(x % 1) === 0.5 ? 2 * round(x / 2) : round(x));

export function fma(x: number, y: number, z: number, format: Format): number {
  if (!isFiniteNonzero(x) || !isFiniteNonzero(y)) return x * y + z;
  if (!Number.isFinite(z)) return z;
  return toReal(x).multiply(y).add(z).roundTo(format);
}

export function ldexp(x: number, n: number, format: Format): number {
  if (!isFiniteNonzero(x)) return x;
  return toReal(x).scaleByPowerOfTwo(Math.min(n, 4096)).roundTo(format);
}

export const frexp = (x: number): number => (isFiniteNonzero(x) ? x / computePowerOfTwo(getExponent(x)) / 2 : x);
export const logb = (x: number): number => (isFiniteNonzero(x) ? getExponent(x) : Math.log(Math.abs(x)));
export const modf = (x: number): number => copysign(Number.isNaN(x) || Number.isFinite(x) ? x % 1 : 0, x);

export function fract(x: number, format: Format): number {
  return isFiniteNonzero(x) ? Math.min(format.round(x - Math.floor(x)), 1 - 2 ** -format.precision) : modf(x);
}

/** The low bits of the quotient's magnitude, rounded to nearest even, and whether that rounded up. */
function divide(x: number, y: number): { quotient: number; isRoundedUp: boolean } {
  const divisor = Math.abs(y);
  const low = Math.abs(x) % (128 * divisor);
  const rest = low % divisor;
  const quotient = Math.round((low - rest) / divisor);
  const isRoundedUp = 2 * rest > divisor || (2 * rest === divisor && isOdd(quotient));
  return { quotient: quotient + Number(isRoundedUp), isRoundedUp };
}

export function remainder(x: number, y: number): number {
  return divide(x, y).isRoundedUp ? (x % y) - copysign(y, x) : x % y;
}

export function remquo(x: number, y: number): number {
  return ((divide(x, y).quotient & 127) * Math.sign(x) * Math.sign(y)) | 0;
}

/** Wraps `choose` to return the other argument when one is NaN. */
export function ignoreNan(choose: (x: number, y: number) => number): (x: number, y: number) => number {
  return (x, y) => (Number.isNaN(x) ? y : Number.isNaN(y) ? x : choose(x, y));
}

export function chooseByMagnitude(choose: (x: number, y: number) => number): (x: number, y: number) => number {
  return ignoreNan((x, y) => {
    if (Math.abs(x) === Math.abs(y)) return choose(x, y);
    return choose(Math.abs(x), Math.abs(y)) === Math.abs(x) ? x : y;
  });
}
