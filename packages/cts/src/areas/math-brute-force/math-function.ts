import type { RandomSource } from "../../support/random.ts";
import type { Format } from "./format.ts";
import type { Real } from "./reference/real.ts";

export type Interval = readonly [number, number];
export type Predicate = (x: number, y: number) => boolean;

export interface Output {
  readonly isInteger?: boolean;
  /** The double-precision reference. It is the only reference for floats, for special values, and when `bound` is 0. */
  readonly reference: (x: number, y: number, z: number, format: Format) => number;
  /** The reference for doubles. Called only with finite, nonzero arguments for which `reference` is not NaN. */
  readonly preciseReference?: (x: number, y: number) => Real;
  /** True if the standard leaves the result unspecified, so that `actual` is acceptable. */
  readonly isUnspecified?: (actual: number, x: number, y: number, z: number) => boolean;
}

export interface MathFunction extends Output {
  readonly name: string;
  /** One letter per parameter: `n` is an `int`, and the others are floats. Defaults to "x". */
  readonly parameters?: "x" | "xy" | "xn" | "xyz";
  /** The OpenCL C expression to test, if it is not a call of `name`. */
  readonly expression?: (widthSuffix: string) => string;
  /** The output stored through the last argument. */
  readonly stored?: Output;
  /** The maximum error in ULPs. 0 requires the correctly rounded result. */
  readonly bound: number;
  readonly doubleBound?: number;
  /** Replaces the ULP as the unit of error, where the bound is absolute or grows with the argument. */
  readonly unit?: (ulp: number, x: number) => number;
  /** True for finite, nonzero arguments at which the standard prescribes the exact result. */
  readonly isPrescribed?: Predicate;
  /** Arguments outside the domain are not checked. */
  readonly domain?: Predicate;
  /** The intervals in which `x` is sampled densely. */
  readonly intervals?: readonly Interval[];
  /** Draws arguments that are numerically difficult for this function. */
  readonly drawHardCase?: (random: RandomSource, format: Format) => readonly number[];
  /** Whether subnormals may be flushed to zero on any device. */
  readonly mayFlush?: boolean;
  /** If true, only `intervals` are sampled, without special values. */
  readonly isApproximate?: boolean;
  readonly options?: string;
}
