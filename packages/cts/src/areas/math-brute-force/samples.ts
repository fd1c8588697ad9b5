/** Random generators for single arguments and for correlated sets of arguments. */
import type { RandomSource } from "../../support/random.ts";
import { computePowerOfTwo, type Format, getExponent, getSpacingAbove } from "./format.ts";
import type { Interval } from "./math-function.ts";

export const applyRandomSign = (random: RandomSource, x: number): number => (random.drawUint32() & 1 ? -x : x);

export function drawInInterval(random: RandomSource, [low, high]: Interval): number {
  return low + (high - low) * (random.drawFraction() + random.drawFraction() * 2 ** -32);
}

export function drawInBinade(random: RandomSource, exponent: number): number {
  return applyRandomSign(random, drawInInterval(random, [1, 2]) * computePowerOfTwo(exponent));
}

export function drawExponent(random: RandomSource, { maxExponent, precision }: Format): number {
  return maxExponent - random.drawBelow(2 * maxExponent + precision - 1);
}

export const drawFullRange = (random: RandomSource, format: Format): number =>
  drawInBinade(random, drawExponent(random, format));
export const drawModerate = (random: RandomSource): number => drawInBinade(random, random.drawBelow(64) - 32);

/** Values with few significant bits produce exact results and rounding ties. */
export function drawShortSignificand(random: RandomSource, format: Format): number {
  const bits = 1 + random.drawBelow(format.precision);
  return applyRandomSign(
    random,
    Math.floor(drawInInterval(random, [1, 2]) * computePowerOfTwo(bits - 1)) /
      computePowerOfTwo(random.drawBelow(bits + 2)),
  );
}

/** A value up to 2^`spread` ULPs from `x`, often 0 or 1 ULP. */
function drawNear(random: RandomSource, format: Format, x: number, spread: number = format.precision - 2): number {
  const steps = Math.floor(random.drawFraction() * computePowerOfTwo(random.drawBelow(spread + 1)));
  const center = format.round(x);
  return center + applyRandomSign(random, steps * getSpacingAbove(center, format));
}

export function drawNearOne(random: RandomSource, format: Format): number[] {
  return [applyRandomSign(random, drawNear(random, format, 1 - 2 ** -format.precision))];
}

export function drawNearHalves(random: RandomSource, format: Format): number[] {
  const halves = Math.floor(random.drawFraction() * computePowerOfTwo(random.drawBelow(format.precision + 2)));
  return [applyRandomSign(random, drawNear(random, format, halves / 2, 4))];
}

export function drawNearPoles(random: RandomSource, format: Format): number[] {
  return [drawNear(random, format, 3 - random.drawBelow(format.name === "double" ? 190 : 48))];
}

/** The number in each format that is closest to a multiple of pi / 2. */
const nearestToQuarterTurn = { half: 177.5, float: 16367173 * 2 ** 72, double: 6381956970095103 * 2 ** 797 };

export function drawNearQuarterTurns(random: RandomSource, format: Format): number[] {
  const closest = nearestToQuarterTurn[format.name] * computePowerOfTwo(random.drawBelow(4));
  const multiple =
    (Math.ceil(random.drawFraction() * computePowerOfTwo(random.drawBelow(format.precision + 8))) * Math.PI) / 2;
  return [applyRandomSign(random, random.drawBelow(16) === 0 ? closest : drawNear(random, format, multiple, 2))];
}

/** Draws near the points where an exponential of `base` overflows, becomes subnormal and underflows to zero. */
export function createLimitSampler(base: number): (random: RandomSource, format: Format) => number[] {
  return (random, format) => {
    const { maxExponent, precision } = format;
    const exponent = random.pick([maxExponent + 1, maxExponent + 2, 1 - maxExponent, 1 - maxExponent - precision]);
    const limit = exponent / Math.log2(base);
    return [random.drawUint32() & 1 ? drawNear(random, format, limit, 8) : drawInInterval(random, [-limit, limit])];
  };
}

/** Two numbers of similar magnitude, or one near a multiple of half the other. */
export function drawRelatedPair(random: RandomSource, format: Format): number[] {
  const y = format.round(
    random.drawUint32() & 1 ? drawFullRange(random, format) : drawShortSignificand(random, format),
  );
  const scaled = drawInBinade(random, getExponent(y) + random.drawBelow(64) - 28);
  return [
    random.drawUint32() & 1
      ? scaled
      : applyRandomSign(random, drawNear(random, format, (y * random.drawBelow(300)) / 2, 2)),
    y,
  ];
}

/** A base and an exponent whose power is anywhere in the range of `format`. */
export function drawPowerArguments(random: RandomSource, format: Format): number[] {
  const x = format.round(
    random.pick([drawFullRange(random, format), drawModerate(random), ...drawNearOne(random, format)]),
  );
  const y =
    drawInInterval(random, [-format.maxExponent - format.precision, format.maxExponent + 2]) / Math.log2(Math.abs(x));
  return [x, x < 0 ? Math.round(y) : y];
}

/** Two factors, and an addend that cancels their product or decides a rounding tie. */
export function drawCancelingArguments(random: RandomSource, format: Format): number[] {
  const scale = random.drawUint32() & 1 ? 1 : computePowerOfTwo(drawExponent(random, format));
  const x = format.round(drawShortSignificand(random, format) * scale);
  const y = random.drawUint32() & 1 ? drawShortSignificand(random, format) : format.round(drawModerate(random));
  const small =
    drawShortSignificand(random, format) *
    computePowerOfTwo(getExponent(x * y) - random.drawBelow(4 * format.precision));
  return [x, y, random.drawUint32() & 1 ? drawNear(random, format, -x * y, 3) : small];
}
