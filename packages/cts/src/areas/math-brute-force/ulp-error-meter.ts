import { computeUlp, copysign, double, type Format, float, isFiniteNonzero } from "./format.ts";
import type { MathFunction, Output } from "./math-function.ts";
import { toReal } from "./reference/real.ts";

const infiniteError = Number.POSITIVE_INFINITY;

/**
 * Measures the ULP error of one output of a function. An incorrect special value or exact result has infinite error.
 */
export class UlpErrorMeter {
  readonly bound: number;
  private readonly mathFunction: MathFunction;
  private readonly output: Output;
  private readonly format: Format;
  private readonly mayFlush: boolean;
  private readonly hasFloatY: boolean;

  constructor(mathFunction: MathFunction, output: Output, format: Format, deviceFlushes: boolean) {
    this.bound = format === double ? (mathFunction.doubleBound ?? mathFunction.bound) : mathFunction.bound;
    this.mathFunction = mathFunction;
    this.output = output;
    this.format = format;
    this.mayFlush = mathFunction.mayFlush || (deviceFlushes && format === float);
    this.hasFloatY = mathFunction.parameters !== "xn";
  }

  /** Pass 1 for any of `y` and `z` that the function does not have. */
  measureError(actual: number, x: number, y: number, z: number): number {
    const error = this.measureForArguments(actual, x, y, z);
    if (error <= Math.min(this.bound, 0.5) || !this.mayFlush) return error;
    if (!this.isSubnormal(x) && !this.isSubnormal(y) && !this.isSubnormal(z)) return error;
    // Each subnormal argument may have been flushed to a zero of either sign.
    const listFlushedValues = (value: number): number[] => (this.isSubnormal(value) ? [value, 0, -0] : [value]);
    const errors = listFlushedValues(x).flatMap((a) =>
      listFlushedValues(y).flatMap((b) => listFlushedValues(z).map((c) => this.measureForArguments(actual, a, b, c))),
    );
    return Math.min(...errors);
  }

  private isSubnormal(x: number): boolean {
    return x !== 0 && Math.abs(x) < this.format.minNormal;
  }

  private mayBeSubnormal(x: number): boolean {
    return x !== 0 && Math.abs(x) < this.format.minNormal + this.bound * this.format.minSubnormal;
  }

  private measureForArguments(actual: number, x: number, y: number, z: number): number {
    const { mathFunction, output, format } = this;
    if (mathFunction.domain?.(x, y) === false || output.isUnspecified?.(actual, x, y, z)) return 0;
    const expected = output.reference(x, y, z, format);
    if (output.isInteger) return actual === expected ? 0 : infiniteError;
    if (Number.isNaN(expected) || Number.isNaN(actual)) return Object.is(actual, expected) ? 0 : infiniteError;

    const hasSpecialArgument = !isFiniteNonzero(x) || (this.hasFloatY ? !isFiniteNonzero(y) : y === 0);
    // For a special argument the standard prescribes the exact result, unless it is a multiple of pi or depends on the
    // other argument.
    const isPrescribed = hasSpecialArgument
      ? !isFiniteNonzero(expected) || (Math.abs(expected) <= 2 && Number.isInteger(4 * expected))
      : mathFunction.isPrescribed?.(x, y);
    if (isPrescribed && !mathFunction.isApproximate) return Object.is(actual, expected) ? 0 : infiniteError;

    // Flushing is allowed if the result is subnormal before rounding.
    if (
      this.mayFlush &&
      actual === 0 &&
      (this.mayBeSubnormal(expected) || this.mayBeSubnormal(output.reference(x, y, z, double)))
    )
      return 0;
    if (this.bound === 0) return Object.is(actual, format.round(expected)) ? 0 : infiniteError;
    if (actual === 0 && expected === 0)
      return Object.is(actual, expected) || mathFunction.isApproximate ? 0 : infiniteError;
    return format === double && !hasSpecialArgument
      ? this.computePreciseError(actual, x, y)
      : this.computeError(actual, expected, x);
  }

  private computeError(actual: number, expected: number, x: number): number {
    if (actual === this.format.round(expected) && !Number.isFinite(actual)) return 0;
    // Treat infinity as the next value after the maximum finite one.
    const finite = Number.isFinite(actual) ? actual : copysign(2 ** (this.format.maxExponent + 1), actual);
    return Math.abs(finite - expected) / this.getErrorUnit(expected, x);
  }

  private computePreciseError(actual: number, x: number, y: number): number {
    const expected = this.output.preciseReference?.(x, y);
    if (!expected) throw new Error(`${this.mathFunction.name} has no reference for doubles`);
    const nearest = expected.roundTo(double);
    if (actual === nearest && !Number.isFinite(actual)) return 0;
    const finite = Number.isFinite(actual)
      ? toReal(actual)
      : toReal(Math.sign(actual)).scaleByPowerOfTwo(double.maxExponent + 1);
    return Math.abs(finite.subtract(expected).divide(this.getErrorUnit(nearest, x)).roundTo(double));
  }

  private getErrorUnit(expected: number, x: number): number {
    const ulp = computeUlp(expected, this.format);
    return this.mathFunction.unit?.(ulp, x) ?? ulp;
  }
}
