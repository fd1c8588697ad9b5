/** Evaluates integer operations for a run of consecutive work-items at once. */
import type { Opcode } from "@ndrange/compiler/ir";

/** An integer or a boolean that changes linearly from the run's first work-item to its last, within 32 signed bits. */
export interface Affine {
  readonly first: number;
  readonly last: number;
}

/** A "varying" value may be affine over a shorter run. An "unknown" one depends on memory or is not modeled. */
export type AbstractValue = Affine | "varying" | "unknown";

interface Rule {
  /** Returns NaN for operands that it does not model. */
  compute(a: number, b: number): number;
  /** True if the result is affine, given that an operand is not uniform. */
  isAffine(a: Affine, b: Affine): boolean;
}

export const createUniform = (value: number): Affine => ({ first: value, last: value });

const isUniform = ({ first, last }: Affine): boolean => first === last;
const hasOneSign = ({ first, last }: Affine): boolean => first < 0 === last < 0;
const divide = (a: number, b: number): number => (a >= 0 && b > 0 ? Math.floor(a / b) : NaN);
const getPowerOfTwo = (count: number): number => (count >= 0 && count < 32 ? 2 ** count : NaN);

const createLinearRule = (compute: Rule["compute"]): Rule => ({ compute, isAffine: () => true });
const createUniformRule = (compute: Rule["compute"]): Rule => ({ compute, isAffine: () => false });

/** For an operation that depends on which operand is larger. */
function createOrderRule(compute: (a: number, b: number) => number | boolean): Rule {
  return {
    compute: (a, b) => Number(compute(a, b)),
    isAffine: (a, b) => hasOneSign(a) && hasOneSign(b) && Math.sign(a.first - b.first) === Math.sign(a.last - b.last),
  };
}

/** For an operation that is affine where `getQuotient` is constant. */
function createQuotientRule(getQuotient: Rule["compute"], compute = getQuotient): Rule {
  return { compute, isAffine: (a, b) => isUniform(b) && getQuotient(a.first, b.first) === getQuotient(a.last, b.last) };
}

const division = createQuotientRule(divide);
const remainder = createQuotientRule(divide, (a, b) => a - divide(a, b) * b);
const rightShift = createQuotientRule((a, b) => divide(a, getPowerOfTwo(b)));

const rules: Partial<Record<Opcode, Rule>> = {
  add: createLinearRule((a, b) => a + b),
  sub: createLinearRule((a, b) => a - b),
  sext: createLinearRule((a) => a),
  zext: createLinearRule((a) => (a < 0 ? NaN : a)),
  trunc: createLinearRule((a) => a),
  mul: { compute: (a, b) => a * b, isAffine: (a, b) => isUniform(a) || isUniform(b) },
  shl: { compute: (a, b) => a * getPowerOfTwo(b), isAffine: (_, b) => isUniform(b) },
  sdiv: division,
  udiv: division,
  srem: remainder,
  urem: remainder,
  sshr: rightShift,
  ushr: rightShift,
  // With a mask of the low bits, it is a remainder.
  and: createQuotientRule(
    (a, b) => ((b & (b + 1)) === 0 ? divide(a, b + 1) : NaN),
    (a, b) => a & b,
  ),
  or: createUniformRule((a, b) => a | b),
  xor: createUniformRule((a, b) => a ^ b),
  eq: createOrderRule((a, b) => a === b),
  ne: createOrderRule((a, b) => a !== b),
  slt: createOrderRule((a, b) => a < b),
  sle: createOrderRule((a, b) => a <= b),
  ult: createOrderRule((a, b) => a >>> 0 < b >>> 0),
  ule: createOrderRule((a, b) => a >>> 0 <= b >>> 0),
  smin: createOrderRule(Math.min),
  smax: createOrderRule(Math.max),
  umin: createOrderRule((a, b) => (a >>> 0 < b >>> 0 ? a : b)),
  umax: createOrderRule((a, b) => (a >>> 0 < b >>> 0 ? b : a)),
};

/** For a unary operation, pass the operand as both `a` and `b`. */
export function evaluateAffine(opcode: Opcode, a: AbstractValue, b: AbstractValue): AbstractValue {
  const rule = rules[opcode];
  if (!rule || a === "unknown" || b === "unknown") return "unknown";
  if (a === "varying" || b === "varying") return "varying";
  const [first, last] = [rule.compute(a.first, b.first), rule.compute(a.last, b.last)];
  const [isFirstValid, isLastValid] = [(first | 0) === first, (last | 0) === last];
  if (!isFirstValid && !isLastValid) return "unknown";
  const isAffine = isFirstValid && isLastValid && ((isUniform(a) && isUniform(b)) || rule.isAffine(a, b));
  return isAffine ? { first, last } : "varying";
}
