import { type Format, getSpacingAbove } from "../format.ts";
import type { MathFunction } from "../math-function.ts";
import * as float64 from "../reference/float64.ts";
import * as precise from "../reference/precise.ts";
import { drawNearPoles } from "../samples.ts";

/** The error and gamma functions. */
export function createSpecialFunctions(format: Format): MathFunction[] {
  const gamma = {
    drawHardCase: drawNearPoles,
    intervals: [
      [-4, 4],
      [-45, 40],
      [-185, 175],
    ],
  } as const;
  // The standard sets no bound. This bound is absolute near the function's zeros, where cancellation occurs.
  const lgamma = {
    ...gamma,
    bound: 256,
    unit: (ulp: number) => Math.max(ulp, getSpacingAbove(1, format)),
    reference: float64.lgamma,
    preciseReference: precise.lgamma,
    isPrescribed: (x: number) => x <= 2 && Number.isInteger(x),
  };
  return [
    {
      name: "erf",
      bound: 16,
      intervals: [
        [-1, 1],
        [-6, 6],
      ],
      reference: float64.erf,
      preciseReference: precise.erf,
    },
    {
      name: "erfc",
      bound: 16,
      intervals: [
        [-2, 2],
        [-6, 11],
        [0, 28],
      ],
      reference: float64.erfc,
      preciseReference: precise.erfc,
    },
    { name: "tgamma", bound: 16, ...gamma, reference: float64.tgamma, preciseReference: precise.tgamma },
    { name: "lgamma", ...lgamma },
    {
      name: "lgamma_r",
      ...lgamma,
      stored: { isInteger: true, reference: float64.getGammaSign, isUnspecified: (_sign, x) => !Number.isFinite(x) },
    },
  ];
}
