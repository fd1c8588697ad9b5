import { copysign, type Format, getExponent, isFiniteNonzero, nextafter } from "../format.ts";
import type { MathFunction } from "../math-function.ts";
import * as exact from "../reference/exact.ts";
import * as precise from "../reference/precise.ts";
import { toReal } from "../reference/real.ts";
import { drawCancelingArguments, drawExponent, drawFullRange, drawNearHalves, drawRelatedPair } from "../samples.ts";

/** Arithmetic, rounding functions, and functions that decompose floats. */
export function createExactFunctions(format: Format): MathFunction[] {
  const unary = { bound: 0, drawHardCase: drawNearHalves };
  const binary = { bound: 0, parameters: "xy", drawHardCase: drawRelatedPair } as const;
  // If both arguments are zero, the result may have either sign.
  const minMaxOptions = {
    ...binary,
    isUnspecified: (actual: number, x: number, y: number) => x === 0 && y === 0 && actual === 0,
  };
  const clampToInt = (x: number): number => (x < 2 ** 31 ? Math.max(x, -(2 ** 31)) : 2 ** 31 - 1);
  return [
    { name: "add", ...binary, expression: () => "x + y", reference: (x, y) => x + y },
    { name: "subtract", ...binary, expression: () => "x - y", reference: (x, y) => x - y },
    { name: "multiply", ...binary, expression: () => "x * y", reference: (x, y) => x * y },
    { name: "divide", ...binary, expression: () => "x / y", bound: 2.5, doubleBound: 0, reference: (x, y) => x / y },
    { name: "reciprocal", expression: () => "1 / x", bound: 2.5, doubleBound: 0, reference: (x) => 1 / x },
    { name: "fma", parameters: "xyz", bound: 0, reference: exact.fma, drawHardCase: drawCancelingArguments },
    {
      name: "sqrt",
      bound: 3,
      doubleBound: 0,
      reference: Math.sqrt,
      intervals: [[0, 4]],
    },
    {
      name: "rsqrt",
      bound: 2,
      reference: (x) => 1 / Math.sqrt(x),
      preciseReference: (x) => toReal(1).divide(precise.sqrt(toReal(x))),
      intervals: [[0, 4]],
    },
    {
      name: "hypot",
      ...binary,
      bound: 4,
      reference: (x, y) => Math.hypot(x, y),
      preciseReference: (x, y) => precise.hypot(toReal(x), toReal(y)),
    },

    { name: "ceil", ...unary, reference: Math.ceil },
    { name: "floor", ...unary, reference: Math.floor },
    { name: "trunc", ...unary, reference: Math.trunc },
    { name: "rint", ...unary, reference: exact.rint },
    { name: "round", ...unary, reference: exact.round },
    { name: "modf", ...unary, reference: exact.modf, stored: { reference: Math.trunc } },
    { name: "fract", ...unary, reference: (x) => exact.fract(x, format), stored: { reference: Math.floor } },

    {
      name: "nan",
      bound: 0,
      expression: (suffix) => `nan(as_${{ half: "ushort", float: "uint", double: "ulong" }[format.name]}${suffix}(x))`,
      reference: () => Number.NaN,
    },
    { name: "fabs", ...unary, reference: Math.abs },
    { name: "logb", ...unary, reference: exact.logb },
    { name: "ilogb", ...unary, isInteger: true, reference: (x) => clampToInt(exact.logb(x)) },
    {
      name: "frexp",
      ...unary,
      reference: exact.frexp,
      stored: { isInteger: true, reference: (x) => (isFiniteNonzero(x) ? getExponent(x) + 1 : 0) },
    },
    {
      name: "ldexp",
      parameters: "xn",
      bound: 0,
      reference: (x, n, _z, format) => exact.ldexp(x, n, format),
      drawHardCase: (random) => {
        const x = drawFullRange(random, format);
        return [x, drawExponent(random, format) - getExponent(x)];
      },
    },

    {
      name: "copysign",
      ...binary,
      reference: copysign,
      isUnspecified: (actual, x, y) => Number.isNaN(y) && Math.abs(actual) === Math.abs(x),
    },
    { name: "nextafter", ...binary, reference: (x, y, _z, format) => nextafter(x, y, format) },
    { name: "fdim", ...binary, reference: (x, y) => (x <= y ? 0 : x - y) },
    { name: "fmax", ...minMaxOptions, reference: exact.ignoreNan(Math.max) },
    { name: "fmin", ...minMaxOptions, reference: exact.ignoreNan(Math.min) },
    { name: "maxmag", ...minMaxOptions, reference: exact.chooseByMagnitude(Math.max) },
    { name: "minmag", ...minMaxOptions, reference: exact.chooseByMagnitude(Math.min) },
    { name: "fmod", ...binary, reference: (x, y) => x % y },
    { name: "remainder", ...binary, reference: exact.remainder },
    { name: "remquo", ...binary, reference: exact.remainder, stored: { isInteger: true, reference: exact.remquo } },
  ];
}
