/** The forms of float functions that trade accuracy for speed. */
import { isFiniteNonzero } from "../format.ts";
import type { Interval, MathFunction } from "../math-function.ts";

type Relaxation = Pick<MathFunction, "bound" | "intervals" | "unit">;

const prefixedNames = "cos divide exp exp2 exp10 log log2 log10 powr reciprocal rsqrt sin sqrt tan".split(" ");

function createPrefixedVariants(prefix: string, mathFunctions: readonly MathFunction[]): MathFunction[] {
  return mathFunctions
    .filter(({ name }) => prefixedNames.includes(name))
    .map((mathFunction) => ({
      ...mathFunction,
      name: prefix + mathFunction.name.replace("reciprocal", "recip"),
      expression: undefined,
    }));
}

export function createHalfFunctions(fullPrecision: readonly MathFunction[]): MathFunction[] {
  return createPrefixedVariants("half_", fullPrecision).map((mathFunction) => ({
    ...mathFunction,
    bound: 8192,
    mayFlush: true,
    domain: /sin|cos|tan/.test(mathFunction.name) ? (x) => Math.abs(x) <= 2 ** 16 : undefined,
  }));
}

/** The standard leaves their accuracy implementation-defined. They are tested against twice the relaxed bounds. */
export function createNativeFunctions(fullPrecision: readonly MathFunction[]): MathFunction[] {
  return createPrefixedVariants("native_", createApproximations(fullPrecision)).map((mathFunction) => ({
    ...mathFunction,
    bound: 2 * mathFunction.bound,
  }));
}

export function createRelaxedFunctions(fullPrecision: readonly MathFunction[]): MathFunction[] {
  return createApproximations(fullPrecision).map((mathFunction) => ({
    ...mathFunction,
    options: "-cl-fast-relaxed-math",
  }));
}

function createApproximations(fullPrecision: readonly MathFunction[]): MathFunction[] {
  const table = createRelaxedTable();
  return fullPrecision.flatMap((mathFunction) => {
    const relaxation = table.find(([names]) => names.split(" ").includes(mathFunction.name))?.[1];
    if (!relaxation) return [];
    const isInDomain: MathFunction["domain"] = (x, y) =>
      isFiniteNonzero(x) && !(mathFunction.name === "rootn" && y === 0);
    return [{ ...mathFunction, ...relaxation, domain: isInDomain, isApproximate: true, mayFlush: true }];
  });
}

/**
 * The bounds under -cl-fast-relaxed-math. Where the standard allows a derived formula, `unit` allows for its
 * cancellation error.
 */
function createRelaxedTable(): [string, Relaxation][] {
  const createRelaxation = (bound: number, ...intervals: Interval[]): Relaxation => ({ bound, intervals });
  const createMinimumUnit = (minimum: number) => (ulp: number) => Math.max(ulp, minimum);
  const formulaUnit = createMinimumUnit(2 ** -24);
  return [
    ["divide reciprocal", createRelaxation(2.5, [-4, 4], [-1e18, 1e18])],
    ["sqrt", createRelaxation(3, [0, 4], [0, 1e30])],
    ["rsqrt", createRelaxation(2, [0, 4], [0, 1e30])],
    // An absolute error of 2^-11.
    ["sin cos sincos", { ...createRelaxation(4096, [-Math.PI, Math.PI]), unit: () => 2 ** -23 }],
    ["sinpi cospi", { ...createRelaxation(4096, [-1, 1]), unit: () => 2 ** -23 }],
    ["tan", { ...createRelaxation(8192, [-1.2, 1.2]), unit: createMinimumUnit(2 ** -21) }],
    ["tanpi", { ...createRelaxation(8192, [-0.38, 0.38]), unit: createMinimumUnit(2 ** -21) }],
    ["asin acos", createRelaxation(4096, [-1, 1])],
    ["asinpi acospi", createRelaxation(8192, [-1, 1])],
    ["atan", createRelaxation(4096, [-2, 2], [-1e4, 1e4])],
    ["atanpi atan2 atan2pi cbrt", createRelaxation(8192, [-2, 2], [-1e4, 1e4])],
    [
      "exp exp2",
      { ...createRelaxation(3, [-2, 2], [-80, 80]), unit: (ulp, x) => (ulp * (3 + Math.floor(Math.abs(2 * x)))) / 3 },
    ],
    ["exp10 cosh", createRelaxation(8192, [-2, 2], [-35, 35])],
    // Near 1, an absolute error of 2^-21.
    [
      "log log2 log10",
      {
        ...createRelaxation(3, [0.5, 2], [0, 100], [0, 1e30]),
        unit: (ulp, x) => (x >= 0.5 && x <= 2 ? 2 ** -21 / 3 : ulp),
      },
    ],
    ["expm1 sinh tanh asinh", { ...createRelaxation(8192, [-1, 1], [-10, 10]), unit: formulaUnit }],
    ["acosh", { ...createRelaxation(8192, [1, 2], [1, 1e4]), unit: formulaUnit }],
    ["atanh log1p", { ...createRelaxation(8192, [-0.99, 0.99]), unit: formulaUnit }],
    ["pow powr pown rootn", createRelaxation(8192, [0.1, 2], [0.1, 50])],
  ];
}
