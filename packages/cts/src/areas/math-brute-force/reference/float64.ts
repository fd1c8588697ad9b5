/**
 * Double-precision references for functions that `Math` lacks. They are exact at special values, and far more precise
 * than a float elsewhere.
 */
import { copysign, isNegative } from "../format.ts";

export const isOdd = (x: number): boolean => Math.abs(x % 2) === 1;

export function sinpi(x: number): number {
  const turn = Math.abs(x % 2);
  const half = turn % 1;
  if (half === 0) return copysign(0, x);
  return Math.sin(Math.PI * Math.min(half, 1 - half)) * Math.sign(x) * (turn > 1 ? -1 : 1);
}

export function cospi(x: number): number {
  const turn = Math.abs(x % 2);
  return Math.sin(Math.PI * (0.5 - Math.min(turn, 2 - turn)));
}

export const tanpi = (x: number): number => sinpi(x) / cospi(x);

/** Unlike `Math.pow`, C returns 1 for a base of 1, and for -1 to an infinite power. */
export function pow(x: number, y: number): number {
  return x === 1 || (x === -1 && Math.abs(y) === Number.POSITIVE_INFINITY) ? 1 : x ** y;
}

export function powr(x: number, y: number): number {
  const isUndefined = x < 0 || Number.isNaN(y * Math.log(Math.abs(x)));
  return isUndefined ? Number.NaN : Math.abs(x) ** y;
}

export function rootn(x: number, n: number): number {
  if (n === 0 || (x < 0 && !isOdd(n))) return Number.NaN;
  return copysign(Math.abs(x) ** (1 / n), isOdd(n) ? x : 1);
}

const computeGaussian = (x: number): number => Math.exp(-x * x) / Math.sqrt(Math.PI);

export function erf(x: number): number {
  if (Math.abs(x) >= 2.5) return copysign(1 - erfc(Math.abs(x)), x);
  let sum = 2 * x;
  for (let term = sum, k = 1; Math.abs(term) > 1e-17 * Math.abs(sum); k++) {
    term *= (2 * x * x) / (2 * k + 1);
    sum += term;
  }
  return sum * computeGaussian(x);
}

export function erfc(x: number): number {
  if (x < 2.5) return 1 - erf(x);
  let fraction = x;
  for (let k = 30; k > 0; k--) fraction = x + k / 2 / fraction;
  return computeGaussian(x) / fraction;
}

/** The fractions B(2k) / (2k (2k - 1)), of the Bernoulli numbers. */
export const stirlingCoefficients: readonly (readonly [number, number])[] = [
  [1, 12],
  [-1, 360],
  [1, 1260],
  [-1, 1680],
  [1, 1188],
  [-691, 360360],
  [1, 156],
];

const isPole = (x: number): boolean => x <= 0 && Number.isInteger(x);

export function lgamma(x: number): number {
  if (isPole(x) || Math.abs(x) === Number.POSITIVE_INFINITY) return Number.POSITIVE_INFINITY;
  if (x === 1 || x === 2) return 0;
  if (x < 0) return Math.log(Math.PI) - Math.log(Math.abs(sinpi(x))) - lgamma(1 - x);
  let large = x;
  let product = 1;
  for (; large < 10; large++) product *= large;
  const tail = stirlingCoefficients.reduceRight((sum, [p, q]) => sum / (large * large) + p / q, 0) / large;
  return (large - 0.5) * Math.log(large) - large + tail + Math.log(2 * Math.PI) / 2 - Math.log(product);
}

export function getGammaSign(x: number): number {
  if (isPole(x)) return 0;
  return isNegative(x) && isOdd(Math.floor(x)) ? -1 : 1;
}

export function tgamma(x: number): number {
  if (x === 0) return 1 / x;
  return isPole(x) || x === Number.NEGATIVE_INFINITY ? Number.NaN : getGammaSign(x) * Math.exp(lgamma(x));
}
