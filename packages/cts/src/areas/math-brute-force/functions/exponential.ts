import type { MathFunction } from "../math-function.ts";
import * as float64 from "../reference/float64.ts";
import * as precise from "../reference/precise.ts";
import { toReal } from "../reference/real.ts";
import { createLimitSampler, drawNearOne, drawPowerArguments } from "../samples.ts";

/** Exponential, logarithmic, power and hyperbolic functions. */
export function createExponentialFunctions(): MathFunction[] {
  const { exp, expm1, log, log1p, sinh, cosh, power } = precise;
  const natural = { drawHardCase: createLimitSampler(Math.E) };
  const logarithm = {
    bound: 3,
    drawHardCase: drawNearOne,
    intervals: [
      [0.5, 2],
      [0, 100],
    ],
    isPrescribed: (x: number) => x === 1,
  } as const;
  const powers = {
    bound: 16,
    drawHardCase: drawPowerArguments,
    intervals: [
      [0, 2],
      [0, 100],
      [-4, 4],
    ],
  } as const;
  const computePower = (x: number, y: number) => power(x, toReal(y), x < 0 && float64.isOdd(y));
  const computeRoot = (x: number, n: number) => power(x, toReal(1).divide(n), x < 0);
  return [
    { name: "exp", bound: 3, ...natural, reference: Math.exp, preciseReference: (x) => exp(toReal(x)) },
    {
      name: "exp2",
      bound: 3,
      drawHardCase: createLimitSampler(2),
      reference: (x) => 2 ** x,
      preciseReference: (x) => computePower(2, x),
    },
    {
      name: "exp10",
      bound: 3,
      drawHardCase: createLimitSampler(10),
      reference: (x) => 10 ** x,
      preciseReference: (x) => computePower(10, x),
    },
    { name: "expm1", bound: 3, ...natural, reference: Math.expm1, preciseReference: (x) => expm1(toReal(x)) },

    { name: "log", ...logarithm, reference: Math.log, preciseReference: (x) => log(toReal(x)) },
    {
      name: "log2",
      ...logarithm,
      reference: Math.log2,
      preciseReference: (x) => log(toReal(x)).divide(precise.getLn2()),
    },
    {
      name: "log10",
      ...logarithm,
      reference: Math.log10,
      preciseReference: (x) => log(toReal(x)).divide(log(toReal(10))),
    },
    {
      name: "log1p",
      bound: 2,
      drawHardCase: drawNearOne,
      intervals: [[-1, 2]],
      reference: Math.log1p,
      preciseReference: (x) => log1p(toReal(x)),
      isPrescribed: (x) => x === -1,
    },

    {
      name: "pow",
      ...powers,
      parameters: "xy",
      reference: float64.pow,
      preciseReference: computePower,
      isPrescribed: (x) => x === 1,
    },
    {
      name: "powr",
      ...powers,
      parameters: "xy",
      reference: float64.powr,
      preciseReference: computePower,
      isPrescribed: (x) => x === 1,
    },
    { name: "pown", ...powers, parameters: "xn", reference: float64.pow, preciseReference: computePower },
    { name: "rootn", bound: 16, parameters: "xn", reference: float64.rootn, preciseReference: computeRoot },
    { name: "cbrt", bound: 2, reference: Math.cbrt, preciseReference: (x) => computeRoot(x, 3) },

    { name: "sinh", bound: 4, ...natural, reference: Math.sinh, preciseReference: (x) => sinh(toReal(x)) },
    { name: "cosh", bound: 4, ...natural, reference: Math.cosh, preciseReference: (x) => cosh(toReal(x)) },
    {
      name: "tanh",
      bound: 5,
      intervals: [
        [-1, 1],
        [-20, 20],
      ],
      reference: Math.tanh,
      preciseReference: (x) => sinh(toReal(x)).divide(cosh(toReal(x))),
    },
    { name: "asinh", bound: 4, reference: Math.asinh, preciseReference: precise.asinh },
    {
      name: "acosh",
      ...logarithm,
      bound: 4,
      intervals: [
        [1, 2],
        [1, 100],
      ],
      reference: Math.acosh,
      preciseReference: (x) => log(precise.sqrt(toReal(x).multiply(x).subtract(1)).add(x)),
    },
    {
      name: "atanh",
      bound: 5,
      drawHardCase: drawNearOne,
      intervals: [[-1, 1]],
      reference: Math.atanh,
      preciseReference: (x) =>
        log1p(toReal(x))
          .subtract(log1p(toReal(-x)))
          .scaleByPowerOfTwo(-1),
      isPrescribed: (x) => Math.abs(x) === 1,
    },
  ];
}
