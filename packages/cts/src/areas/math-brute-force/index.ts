import type { Case, Mode } from "../../case.ts";
import { getElement } from "../../support/lists.ts";
import { double, type Format, float, half } from "./format.ts";
import { createExactFunctions } from "./functions/exact.ts";
import { createExponentialFunctions } from "./functions/exponential.ts";
import { createHalfFunctions, createNativeFunctions, createRelaxedFunctions } from "./functions/reduced.ts";
import { createSpecialFunctions } from "./functions/special.ts";
import { createTrigonometricFunctions } from "./functions/trigonometric.ts";
import { createHalfMathCases } from "./half.ts";
import type { MathFunction } from "./math-function.ts";
import { sweepFunction } from "./sweep.ts";

/** Each lane compiles another copy of the function, so the widths are assigned to functions round-robin. */
const vectorWidths: Readonly<Record<Mode, readonly number[]>> = { quick: [2, 3], full: [2, 3, 4, 8, 16] };

export function createMathBruteForceCases(): Case[] {
  const floats = createFullProfile(float);
  return [
    ...createGroupCases("float", float, floats, true),
    ...createGroupCases("float", float, [...createHalfFunctions(floats), ...createNativeFunctions(floats)], false),
    ...createGroupCases("correctly rounded", float, getCorrectlyRoundedFunctions(floats), true),
    ...createGroupCases("relaxed", float, createRelaxedFunctions(floats), false),
    ...createGroupCases("double", double, createFullProfile(double), true),
    ...createHalfMathCases(createFullProfile(half)),
  ];
}

export function createFullProfile(format: Format): MathFunction[] {
  return [
    ...createExactFunctions(format),
    ...createExponentialFunctions(),
    ...createTrigonometricFunctions(),
    ...createSpecialFunctions(format),
  ];
}

function getCorrectlyRoundedFunctions(floats: readonly MathFunction[]): MathFunction[] {
  const inverseRoot: MathFunction = {
    name: "reciprocal of sqrt",
    expression: () => "1 / sqrt(x)",
    bound: 0,
    reference: (x) => 1 / Math.fround(Math.sqrt(x)),
    intervals: [[0, 4]],
  };
  return [...floats.filter(({ name }) => ["divide", "reciprocal", "sqrt"].includes(name)), inverseRoot].map(
    (mathFunction) => ({ ...mathFunction, bound: 0, options: "-cl-fp32-correctly-rounded-divide-sqrt" }),
  );
}

function createGroupCases(
  group: string,
  format: Format,
  mathFunctions: readonly MathFunction[],
  hasQuickVectors: boolean,
): Case[] {
  return mathFunctions.map((mathFunction, index) => ({
    area: "math_brute_force",
    name: `${group}/${mathFunction.name}`,
    requires: format === double ? ["cl_khr_fp64"] : [],
    run: (environment) => {
      const widths = vectorWidths[environment.mode];
      const hasVectors = hasQuickVectors || environment.mode === "full";
      return sweepFunction(
        environment,
        mathFunction,
        format,
        hasVectors ? [1, getElement(widths, index % widths.length)] : [1],
      );
    },
  }));
}
