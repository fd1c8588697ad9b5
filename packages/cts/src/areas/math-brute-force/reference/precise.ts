/**
 * Multiple-precision references, accurate to well over 64 bits. Arguments must be finite and within the function's
 * domain.
 */
import { double } from "../format.ts";
import { isOdd, stirlingCoefficients } from "./float64.ts";
import { Real, toReal } from "./real.ts";

/** Enough to reduce the largest double by multiples of pi / 2. */
const constantBits = 1400;

let constants: { readonly fixedPi: bigint; readonly ln2: Real } | undefined;

/** Computes atan(1 / `n`) in fixed point if `sign` is -1, or atanh(1 / `n`) if it is 1. */
function computeArctanOfReciprocal(n: bigint, sign: bigint): bigint {
  let sum = 0n;
  for (let power = (1n << BigInt(constantBits)) / n, k = 1n; power !== 0n; power /= sign * n * n, k += 2n) {
    sum += power / k;
  }
  return sum;
}

function getConstants(): NonNullable<typeof constants> {
  constants ??= {
    fixedPi: 16n * computeArctanOfReciprocal(5n, -1n) - 4n * computeArctanOfReciprocal(239n, -1n),
    ln2: new Real(2n * computeArctanOfReciprocal(3n, 1n), -constantBits),
  };
  return constants;
}

export const getPi = (): Real => new Real(getConstants().fixedPi, -constantBits);
export const getLn2 = (): Real => getConstants().ln2;

/** Sums terms until they are negligible. */
function sumSeries(first: Real, getNextTerm: (term: Real, index: number) => Real): Real {
  let sum = first;
  for (let term = first, index = 1; term.significand !== 0n && term.order > sum.order - 160; index++) {
    term = getNextTerm(term, index);
    sum = sum.add(term);
  }
  return sum;
}

/** The sum of x * square^k / (2k + 1). */
function sumOddSeries(x: Real, square: Real): Real {
  return sumSeries(x, (term, k) => term.multiply(square.multiply(2 * k - 1)).divide(2 * k + 1));
}

export function sqrt(x: Real): Real {
  if (x.significand === 0n) return x;
  const half = x.order >> 1;
  let root = toReal(Math.sqrt(x.scaleByPowerOfTwo(-2 * half).roundTo(double))).scaleByPowerOfTwo(half);
  for (let step = 0; step < 2; step++) root = root.add(x.divide(root)).scaleByPowerOfTwo(-1);
  return root;
}

/** A result far outside the range of doubles is clamped to 2^4096 or 2^-4096. */
export function exp(x: Real): Real {
  const k = Math.round(x.divide(getLn2()).roundTo(double));
  if (Math.abs(k) > 4096) return toReal(1).scaleByPowerOfTwo(Math.sign(k) * 4096);
  const rest = x.subtract(getLn2().multiply(k));
  return sumSeries(toReal(1), (term, index) => term.multiply(rest).divide(index)).scaleByPowerOfTwo(k);
}

export function log(x: Real): Real {
  const k = x.multiply(Math.SQRT2).order;
  const reduced = x.scaleByPowerOfTwo(-k);
  const ratio = reduced.subtract(1).divide(reduced.add(1));
  return sumOddSeries(ratio, ratio.multiply(ratio)).scaleByPowerOfTwo(1).add(getLn2().multiply(k));
}

const isTiny = (x: Real): boolean => x.order < -75;
export const expm1 = (x: Real): Real => (isTiny(x) ? x : exp(x).subtract(1));
export const log1p = (x: Real): Real => (isTiny(x) ? x : log(x.add(1)));
export const hypot = (x: Real, y: Real): Real => sqrt(x.multiply(x).add(y.multiply(y)));

export const sinh = (x: Real): Real => expm1(x).subtract(expm1(x.negate())).scaleByPowerOfTwo(-1);
export const cosh = (x: Real): Real => exp(x).add(exp(x.negate())).scaleByPowerOfTwo(-1);

export function asinh(x: number): Real {
  const magnitude = toReal(Math.abs(x));
  return (isTiny(magnitude) ? magnitude : log(magnitude.add(hypot(magnitude, toReal(1))))).copySign(x);
}

/** Computes |`x`| to the power `exponent`, negated if `isNegated`. */
export function power(x: number, exponent: Real, isNegated: boolean): Real {
  return exp(log(toReal(Math.abs(x))).multiply(exponent)).copySign(isNegated ? -1 : 1);
}

/** The sine of `x` + `quarters` * pi / 2. */
export function sin(x: Real, quarters = 0): Real {
  const quarter = getConstants().fixedPi >> 1n;
  const fixed = x.significand << BigInt(x.exponent + constantBits);
  const nearest = (fixed + (fixed < 0n ? -quarter : quarter) / 2n) / quarter;
  const rest = new Real(fixed - nearest * quarter, -constantBits);
  const quadrant = Number((nearest + BigInt(quarters)) & 3n);
  const square = rest.multiply(rest).negate();
  const lowest = 1 - (quadrant & 1);
  const getNextTerm = (term: Real, k: number): Real =>
    term.multiply(square).divide((2 * k + lowest) * (2 * k + lowest - 1));
  const sum = sumSeries(lowest ? rest : toReal(1), getNextTerm);
  return quadrant & 2 ? sum.negate() : sum;
}

export const sinpi = (x: number, quarters = 0): Real => sin(getPi().multiply(x % 2), quarters);

export function atan2(y: Real, x: Real): Real {
  if (x.significand < 0n) return getPi().copySign(Number(y.significand)).subtract(atan2(y, x.negate()));
  // Each step halves the angle.
  let base = x;
  for (let step = 0; step < 4; step++) base = base.add(hypot(base, y));
  const tangent = y.divide(base);
  return sumOddSeries(tangent, tangent.multiply(tangent).negate()).scaleByPowerOfTwo(4);
}

const computeComplement = (x: number): Real => sqrt(toReal(1).subtract(toReal(x).multiply(x)));
export const asin = (x: number): Real => atan2(toReal(x), computeComplement(x));
export const acos = (x: number): Real => atan2(computeComplement(x), toReal(x));

const computeGaussian = (x: number): Real => exp(toReal(x).multiply(-x)).divide(sqrt(getPi()));

export function erf(x: number): Real {
  if (Math.abs(x) >= 5)
    return toReal(1)
      .subtract(erfc(Math.abs(x)))
      .copySign(x);
  const twiceSquare = toReal(x).multiply(2 * x);
  return sumSeries(toReal(2 * x), (term, k) => term.multiply(twiceSquare).divide(2 * k + 1)).multiply(
    computeGaussian(x),
  );
}

export function erfc(x: number): Real {
  if (x < 5) return toReal(1).subtract(erf(x));
  let fraction = toReal(x);
  for (let k = 50; k > 0; k--)
    fraction = toReal(k / 2)
      .divide(fraction)
      .add(x);
  return computeGaussian(x).divide(fraction);
}

/** Uses the recurrence to increase the argument, then Stirling's series. */
function computePositiveLgamma(x: Real): Real {
  let large = x;
  let product = toReal(1);
  for (; large.order < 6; large = large.add(1)) product = product.multiply(large);
  const square = large.multiply(large);
  const tail = stirlingCoefficients.reduceRight(
    (sum, [p, q]) => sum.divide(square).add(toReal(p).divide(q)),
    toReal(0),
  );
  const lead = large.subtract(0.5).multiply(log(large)).subtract(large);
  return lead.add(tail.divide(large)).add(log(sqrt(getPi().scaleByPowerOfTwo(1)).divide(product)));
}

export function lgamma(x: number): Real {
  if (x > 0) return computePositiveLgamma(toReal(x));
  return log(getPi().divide(sinpi(x).copySign(1))).subtract(computePositiveLgamma(toReal(1).subtract(x)));
}

export const tgamma = (x: number): Real => exp(lgamma(x)).copySign(x < 0 && isOdd(Math.floor(x)) ? -1 : 1);
