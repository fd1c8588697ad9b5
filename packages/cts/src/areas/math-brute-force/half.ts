/** The math library on `half`, with the bounds of cl_khr_fp16. */
import type { Case } from "../../case.ts";
import { half } from "./format.ts";
import type { MathFunction } from "./math-function.ts";
import { sweepFunction } from "./sweep.ts";

/** Quick mode tests these: the functions that rounding a `float` result could get wrong. */
const quickNames = new Set("fma fract modf sincos nextafter nan copysign frexp".split(" "));

const irregularBounds: Readonly<Record<string, number>> = { divide: 1, reciprocal: 1, rsqrt: 1, sqrt: 1.5, tan: 2.5 };

function getHalfBound({ name, bound }: MathFunction): number {
  if (bound === 0 || name.startsWith("lgamma")) return bound;
  return irregularBounds[name] ?? (bound === 16 ? 4 : 2);
}

export function createHalfMathCases(profile: readonly MathFunction[]): Case[] {
  const functions = profile.map((mathFunction) => ({ ...mathFunction, bound: getHalfBound(mathFunction) }));
  const createCase = (name: string, members: readonly MathFunction[]): Case => ({
    area: "math_brute_force",
    name: `half/${name}`,
    requires: ["cl_khr_fp16"],
    async run(environment): Promise<void> {
      const isFull = environment.mode === "full";
      for (const member of isFull ? members : members.slice(0, 1)) {
        const prefix = members.length > 1 ? `${member.name}.` : "";
        const note: typeof environment.note = (key, value) => environment.note(prefix + key, value);
        await sweepFunction({ ...environment, note }, member, half, isFull ? [1, 3] : [1]);
      }
    },
  });
  const others = functions.filter(({ name }) => !quickNames.has(name));
  return [
    ...functions.filter(({ name }) => quickNames.has(name)).map((each) => createCase(each.name, [each])),
    createCase("other functions", others),
  ];
}
