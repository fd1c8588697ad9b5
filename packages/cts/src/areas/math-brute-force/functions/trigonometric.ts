import type { MathFunction, Output } from "../math-function.ts";
import * as float64 from "../reference/float64.ts";
import * as precise from "../reference/precise.ts";
import { type Real, toReal } from "../reference/real.ts";
import { drawNearHalves, drawNearOne, drawNearQuarterTurns, drawRelatedPair } from "../samples.ts";

export function createTrigonometricFunctions(): MathFunction[] {
  const radians = {
    drawHardCase: drawNearQuarterTurns,
    intervals: [
      [-Math.PI, Math.PI],
      [-100, 100],
      [-1e5, 1e5],
    ],
  } as const;
  const halfTurns = { drawHardCase: drawNearHalves };
  const sine: Output = { reference: Math.sin, preciseReference: (x) => precise.sin(toReal(x)) };
  const cosine: Output = { reference: Math.cos, preciseReference: (x) => precise.sin(toReal(x), 1) };
  const ratio = { drawHardCase: drawNearOne, intervals: [[-1, 1]] } as const;
  return [
    { name: "sin", bound: 4, ...radians, ...sine },
    { name: "cos", bound: 4, ...radians, ...cosine },
    { name: "sincos", bound: 4, ...radians, ...sine, stored: cosine },
    {
      name: "tan",
      bound: 5,
      ...radians,
      reference: Math.tan,
      preciseReference: (x) => precise.sin(toReal(x)).divide(precise.sin(toReal(x), 1)),
    },
    {
      name: "sinpi",
      bound: 4,
      ...halfTurns,
      reference: float64.sinpi,
      preciseReference: (x) => precise.sinpi(x),
      isPrescribed: Number.isInteger,
    },
    {
      name: "cospi",
      bound: 4,
      ...halfTurns,
      reference: float64.cospi,
      preciseReference: (x) => precise.sinpi(x, 1),
      isPrescribed: (x) => float64.isOdd(2 * x),
    },
    {
      name: "tanpi",
      bound: 6,
      ...halfTurns,
      reference: float64.tanpi,
      preciseReference: (x) => precise.sinpi(x).divide(precise.sinpi(x, 1)),
      isPrescribed: (x) => x % 0.5 === 0,
    },
    ...addPiVariant({ name: "asin", bound: 4, ...ratio, reference: Math.asin, preciseReference: precise.asin }, 5),
    ...addPiVariant(
      {
        name: "acos",
        bound: 4,
        ...ratio,
        reference: Math.acos,
        preciseReference: precise.acos,
        isPrescribed: (x) => x === 1,
      },
      5,
    ),
    ...addPiVariant(
      { name: "atan", bound: 5, reference: Math.atan, preciseReference: (x) => precise.atan2(toReal(x), toReal(1)) },
      5,
    ),
    ...addPiVariant(
      {
        name: "atan2",
        parameters: "xy",
        bound: 6,
        drawHardCase: drawRelatedPair,
        reference: Math.atan2,
        preciseReference: (y, x) => precise.atan2(toReal(y), toReal(x)),
      },
      6,
    ),
  ];
}

/** Returns the inverse function `radians` and its `pi` variant, whose result is divided by pi. */
function addPiVariant(
  radians: MathFunction & { preciseReference: (x: number, y: number) => Real },
  bound: number,
): MathFunction[] {
  const halfTurns: MathFunction = {
    ...radians,
    name: `${radians.name}pi`,
    bound,
    reference: (x, y, z, format) => radians.reference(x, y, z, format) / Math.PI,
    preciseReference: (x, y) => radians.preciseReference(x, y).divide(precise.getPi()),
  };
  return [radians, halfTurns];
}
