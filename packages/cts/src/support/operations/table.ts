import { getElement } from "../lists.ts";
import type { RandomSource } from "../random.ts";
import { formats } from "../rounding.ts";
import { castToType, float, type ScalarType, type Value } from "../types.ts";

export interface ApproximateValue {
  readonly value: number;
  readonly tolerance: number;
}

/** An expected value, which is first wrapped or rounded to the result type. `undefined` if OpenCL allows any result. */
export type Expected = Value | ApproximateValue | undefined;

/** Maps the lanes of each operand to the expected lanes of the result. */
export type Reference = (...operands: (readonly Value[])[]) => readonly Expected[];

export interface Operation {
  /** An expression of the operands `a`, `b` and `c`. `T` is the type of `a`. */
  readonly code: string;
  readonly result: ScalarType;
  /** By default the operands' width. */
  readonly resultWidth?: number;
  readonly expected: Reference;
}

export interface OperationTable {
  readonly operands: readonly ScalarType[];
  readonly width?: number;
  readonly operations: readonly Operation[];
  /** Source that comes before the expressions. */
  readonly prelude?: string;
  readonly options?: string;
  /** Overrides the default operand generator, which uses edge values and random values. */
  readonly draw?: (random: RandomSource) => Value;
}

type ScalarReference<T> = (a: T, b: T, c: T) => Expected;

export function mapLanes(reference: ScalarReference<Value>): Reference {
  return (a, b = a, c = a) => a.map((x, lane) => reference(x, getElement(b, lane), getElement(c, lane)));
}

export function mapIntegerLanes(reference: ScalarReference<bigint>): Reference {
  return mapLanes((a, b, c) => reference(BigInt(a), BigInt(b), BigInt(c)));
}

export function mapFloatLanes(reference: ScalarReference<number>): Reference {
  return mapLanes((a, b, c) => reference(Number(a), Number(b), Number(c)));
}

/** Creates operations with a common `result` type. `references` maps each expression to its scalar reference. */
export function createOperations<R>(
  result: ScalarType,
  liftToLanes: (reference: R) => Reference,
  references: Readonly<Record<string, NoInfer<R>>>,
): Operation[] {
  return Object.entries(references).map(([code, reference]) => ({ code, result, expected: liftToLanes(reference) }));
}

export function approximate(value: number, tolerance: number): Expected {
  return Number.isFinite(value) ? { value, tolerance } : value;
}

/** The spacing of `type` at `value`. */
export function computeUlp(type: ScalarType, value: number): number {
  const { maxExponent, precision } = formats[type.name as keyof typeof formats];
  return 2 ** (Math.max(Math.floor(Math.log2(Math.abs(value))), 1 - maxExponent) - (precision - 1));
}

export function flushSubnormal(value: Value): Value {
  return Math.abs(Number(value)) < 2 ** -126 ? Number(value) * 0 : value;
}

export function isAcceptable(type: ScalarType, expected: Expected, actual: Value): boolean {
  if (expected === undefined) return true;
  const exact = castToType(type, typeof expected === "object" ? expected.value : expected);
  if (Object.is(actual, exact)) return true;
  if (type === float && actual === 0 && exact !== 0 && flushSubnormal(exact) === 0) return true;
  return typeof expected === "object" && Math.abs(Number(actual) - expected.value) <= expected.tolerance;
}
