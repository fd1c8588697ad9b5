import type { Case } from "../case.ts";
import { casesByType } from "../support/cases.ts";
import { createRange, getElement } from "../support/lists.ts";
import {
  approximate,
  computeUlp,
  type Expected,
  type Operation,
  type OperationTable,
} from "../support/operations/index.ts";
import { float, floatTypes, type ScalarType } from "../support/types.ts";

const area = "geometrics";

type GeometricReference = (a: number[], b: number[]) => Expected[];

export function createGeometricCases(): Case[] {
  return [
    ...casesByType({ area, name: "products" }, floatTypes, [1, 3, 4], createProductTable),
    ...casesByType({ area, name: "lengths" }, floatTypes, [1, 3], (type, width) => createLengthTable(type, width, "")),
    ...casesByType({ area, name: "fast lengths" }, [float], [2], (type, width) =>
      createLengthTable(type, width, "fast_"),
    ),
  ];
}

function createOperation(
  code: string,
  result: ScalarType,
  resultWidth: number,
  reference: GeometricReference,
): Operation {
  return { code, result, resultWidth, expected: (a, b) => reference(a.map(Number), b.map(Number)) };
}

function createProductTable(type: ScalarType, width: number): OperationTable | undefined {
  if (width > 4) return undefined;
  const getErrorUnit = (a: number[], b: number[]): number =>
    Math.max(...[...a, ...b].map(Math.abs)) ** 2 * computeUlp(type, 1);
  const computeDot: GeometricReference = (a, b) => {
    const sum = a.reduce((total, x, i) => total + x * getElement(b, i), 0);
    return [approximate(sum, (2 * width - 1) * getErrorUnit(a, b))];
  };
  const computeCross: GeometricReference = (a, b) =>
    createRange(width, (i) => {
      const [j, k] = [(i + 1) % 3, (i + 2) % 3];
      return i === 3
        ? 0
        : approximate(
            getElement(a, j) * getElement(b, k) - getElement(a, k) * getElement(b, j),
            3 * getErrorUnit(a, b),
          );
    });
  const operations = [createOperation("dot(a, b)", type, 1, computeDot)];
  if (width >= 3) operations.push(createOperation("cross(a, b)", type, width, computeCross));
  return {
    operands: [type, type],
    operations,
    draw: (random) => (random.drawFraction() - 0.5) * 2 ** random.drawBelow(8),
  };
}

/** Only the `fast_` forms may overflow or underflow in intermediate squares. */
function createLengthTable(type: ScalarType, width: number, prefix: "" | "fast_"): OperationTable | undefined {
  if (width > 4) return undefined;
  // Double precision is allowed twice the error.
  const allowUlps = (value: number, ulps: number): Expected =>
    approximate(value, (prefix ? 8191.5 + width : (ulps * type.bits) / 32) * computeUlp(type, value));
  const exponents = prefix ? [-8, 0, 8] : [-80, -80, 0, 80].map((exponent) => exponent * (type === float ? 1 : 8));
  return {
    operands: [type, type],
    draw: (random) => (random.drawBelow(8) === 0 ? 0 : (random.drawFraction() - 0.5) * 2 ** random.pick(exponents)),
    operations: [
      createOperation(`${prefix}length(a)`, type, 1, (a) => [allowUlps(Math.hypot(...a), 2.75 + width / 2)]),
      createOperation(`${prefix}distance(a, b)`, type, 1, (a, b) => [
        allowUlps(Math.hypot(...a.map((x, i) => x - getElement(b, i))), 2.5 + 2 * width),
      ]),
      createOperation(`${prefix}normalize(a)`, type, width, (a) =>
        a.map((x) => allowUlps(x && x / Math.hypot(...a), 2 + width)),
      ),
    ],
  };
}
