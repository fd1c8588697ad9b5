import { createRange, getElement } from "../lists.ts";
import { createRandomSource, type RandomSource } from "../random.ts";
import { castToType, float, getIntegerLimits, half, type ScalarType, type Value } from "../types.ts";
import type { OperationTable } from "./table.ts";

/**
 * The first rows contain every pair of edge values, ordered so that adjacent work-items and lanes differ in each
 * operand. The rest are random, and often close to a power of two.
 */
export function sampleRows({ operands, width = 1, draw }: OperationTable, count: number): Value[][][] {
  const random = createRandomSource(operands.length * 100 + width);
  const edges = operands.map(getEdgeValues);
  const pairCount = getElement(edges, 0).length ** Math.min(operands.length, 2);
  const sample = (type: ScalarType, operand: number, index: number): Value => {
    if (draw) return draw(random);
    const operandEdges = getElement(edges, operand);
    if (index >= pairCount) return type.kind === "float" ? drawFloat(random, type) : drawInteger(random, type);
    if (operand === 2) return random.pick(operandEdges);
    return getElement(
      operandEdges,
      (index + operand * (5 + Math.floor(index / operandEdges.length))) % operandEdges.length,
    );
  };
  return createRange(count, (row) =>
    operands.map((type, operand) =>
      createRange(width, (lane) => castToType(type, sample(type, operand, row * width + lane))),
    ),
  );
}

/** The maximum and a subnormal of each float type, by its size in bits. */
const extremeValues = {
  16: [65_504, 2 ** -20],
  32: [2 ** 128 - 2 ** 104, 2 ** -140],
  64: [Number.MAX_VALUE, 2 ** -1060],
} as const;

function getEdgeValues(type: ScalarType): Value[] {
  if (type.kind === "float") {
    const [maximum, subnormal] = extremeValues[type.bits as keyof typeof extremeValues];
    return [0, -0, 1, -1, 0.5, -2.5, maximum, -maximum, subnormal, Infinity, -Infinity, Number.NaN];
  }
  const { min, max } = getIntegerLimits(type);
  const middle = 1n << BigInt(type.bits / 2);
  return [0n, 1n, -1n, 2n, 7n, min, min + 1n, max, max / 2n + 1n, middle, middle - 1n, BigInt(type.bits)];
}

function drawInteger(random: RandomSource, { bits }: ScalarType): bigint {
  const length = BigInt(1 + random.drawBelow(bits));
  const randomBits = BigInt.asUintN(Number(length), (BigInt(random.drawUint32()) << 32n) | BigInt(random.drawUint32()));
  // Next to a power of two, or at a tie between two floats.
  const special = (1n << length) + random.pick([0n, 1n << (length - 24n), 1n << (length - 53n)]);
  const magnitude = random.drawBelow(3) === 0 ? special + BigInt(random.drawBelow(3) - 1) : randomBits;
  return random.drawBelow(2) === 0 ? magnitude : -magnitude;
}

function drawFloat(random: RandomSource, type: ScalarType): number {
  const power =
    2 ** random.pick(type === half ? [-14, -3, 0, 3, 7, 8, 11, 15] : [7, 8, 15, 16, 23, 24, 31, 32, 63, 64]);
  const magnitude = random.pick([
    random.drawBelow(600) / 2,
    power + random.pick([-1, -0.5, 0, 0.5, 1]),
    power * (1 - (type === float ? 2 ** -24 : 2 ** -53)),
    random.drawFraction() * power,
    (random.drawFraction() + random.drawFraction() * 2 ** -32) * 2 ** (random.drawBelow(60) - 30),
  ]);
  return random.drawBelow(2) === 0 ? magnitude : -magnitude;
}
