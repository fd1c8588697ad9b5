import { getElement } from "../../support/lists.ts";
import { createRandomSource, type RandomSource } from "../../support/random.ts";
import { computePowerOfTwo, type Format, nextafter } from "./format.ts";
import type { Interval, MathFunction } from "./math-function.ts";
import {
  applyRandomSign,
  drawExponent,
  drawFullRange,
  drawInBinade,
  drawInInterval,
  drawModerate,
  drawShortSignificand,
} from "./samples.ts";

export type Column = Float16Array | Float32Array | Float64Array | Int32Array;

/** A multiple of every vector width. */
export const countMultiple = 48;

const defaultIntervals: readonly Interval[] = [
  [-2, 2],
  [-100, 100],
];

/** Returns one column per parameter, with the fixed inputs and at least `randomCount` random ones. */
export function generateInputs(mathFunction: MathFunction, format: Format, randomCount: number): Column[] {
  const random = createRandomSource(1);
  const { parameters = "x", intervals = defaultIntervals, isApproximate, drawHardCase } = mathFunction;
  const fixed = isApproximate ? [] : createFixedInputs(parameters, format, randomCount, random);
  const count = Math.ceil((fixed.length + randomCount) / countMultiple) * countMultiple;
  const columns = Array.from(parameters, (letter) => new (letter === "n" ? Int32Array : format.array)(count));

  const drawDense = (column: number): number => {
    if (parameters[column] === "n") return random.drawBelow(41) - 20;
    return drawInInterval(random, column === 0 ? random.pick(intervals) : [-8, 8]);
  };
  const drawScattered = (column: number): number => {
    if (parameters[column] === "n")
      return random.drawUint32() & 1 ? drawExponent(random, format) : random.drawUint32() >> 8;
    const kind = random.drawBelow(8);
    if (kind < 3) return drawFullRange(random, format);
    return kind < 5 ? drawModerate(random) : kind < 6 ? drawShortSignificand(random, format) : drawDense(column);
  };

  // Most rows mix all magnitudes, so that SIMD lanes diverge. The last rows come from the dense intervals, so that the
  // non-divergent path is also tested.
  const mixedRowCount = isApproximate ? 0 : count - Math.floor(randomCount / 4);
  for (let row = 0; row < count; row++) {
    const isHard = row < mixedRowCount && random.drawBelow(3) === 0;
    const point = row < fixed.length ? fixed[row] : isHard ? drawHardCase?.(random, format) : undefined;
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      if (column) column[row] = point?.[index] ?? (row < mixedRowCount ? drawScattered(index) : drawDense(index));
    }
  }
  // The random rows are already unordered, so only the fixed rows need shuffling.
  for (let row = 0; row < fixed.length; row++) {
    const other = row + random.drawBelow(mixedRowCount - row);
    for (const column of columns) [column[row], column[other]] = [getElement(column, other), getElement(column, row)];
  }
  return columns;
}

/** All combinations of special values, then a first argument in each binade, thinned to about `randomCount` binades. */
function createFixedInputs(parameters: string, format: Format, randomCount: number, random: RandomSource): number[][] {
  const values = listSpecialValues(format, parameters.length);
  const points = Array.from(parameters).reduce<number[][]>(
    (rows, letter) =>
      rows.flatMap((row) => (letter === "n" ? listSpecialIntegers(format) : values).map((x) => [...row, x])),
    [[]],
  );
  const binadeCount = 2 * format.maxExponent + format.precision - 1;
  for (let binadeIndex = 0; binadeIndex < binadeCount; binadeIndex += Math.ceil(binadeCount / randomCount)) {
    const exponent = format.maxExponent - binadeIndex;
    points.push([drawInBinade(random, exponent)]);
    if (randomCount > binadeCount) points.push([applyRandomSign(random, computePowerOfTwo(exponent))]);
  }
  return points;
}

/** Returns fewer values for a higher `arity`, to limit the number of combinations. */
function listSpecialValues(format: Format, arity: number): number[] {
  const { minSubnormal, minNormal, maxFinite, precision } = format;
  const addNeighbors = (x: number): number[] => [nextafter(x, 0, format), x, nextafter(x, maxFinite, format)];
  const magnitudes = [0, minSubnormal, minNormal, 1, maxFinite, Number.POSITIVE_INFINITY];
  if (arity < 3) magnitudes.push(0.5, 2, 3, 2 ** precision - 1, nextafter(1, 0, format));
  if (arity < 2) {
    const largeIntegers = [precision - 2, precision - 1, precision, 31, 32, 63, 64].map(computePowerOfTwo);
    const notableValues = [minNormal, 0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 10, Math.SQRT1_2, Math.SQRT2, Math.E, Math.PI];
    magnitudes.push(...[...notableValues, ...largeIntegers].map(format.round).flatMap(addNeighbors));
  }
  return [Number.NaN, ...magnitudes.flatMap((x) => [x, -x])];
}

function listSpecialIntegers({ maxExponent }: Format): number[] {
  const magnitudes = [1, 2, 3, maxExponent - 1, maxExponent, maxExponent + 1, 2 ** 24 + 1, 2 ** 31 - 1];
  return [0, -(2 ** 31), ...magnitudes.flatMap((n) => [n, -n])];
}
