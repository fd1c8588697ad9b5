/** Interval arithmetic for range estimates. It ignores rounding and NaN, and treats 64-bit integers as 32-bit. */

import { at } from "@ndrange/compiler";
import { evaluate, i32, type Operation, type Value } from "@ndrange/compiler/ir";
import { anyInteger, computeOperationRange, intersect, type Range } from "@ndrange/compiler/passes";

const anyFloat: Range = { min: -Infinity, max: Infinity };

export function isFloat({ type }: Value): boolean {
  return type === "f32" || type === "f64";
}

export function getUnboundedRange(value: Value): Range {
  return isFloat(value) ? anyFloat : anyInteger;
}

export function createPointRange(value: number): Range {
  return { min: value, max: value };
}

export function computeHull(a: Range, b: Range): Range {
  return { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}

function createEnclosingRange(...corners: number[]): Range {
  return corners.some(Number.isNaN) ? anyFloat : { min: Math.min(...corners), max: Math.max(...corners) };
}

export function toIntegerRange({ min, max }: Range): Range {
  const clamp = (value: number): number => Math.min(Math.max(Math.trunc(value), anyInteger.min), anyInteger.max);
  return { min: clamp(min), max: clamp(max) };
}

export function multiplyRanges(a: Range, b: Range): Range {
  return createEnclosingRange(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
}

export function estimateOperationRange(operation: Operation, visit: (value: Value) => Range): Range {
  const { opcode, operands } = operation;
  if (opcode === "ftos" || opcode === "ftou") return toIntegerRange(visit(at(operands, 0)));
  if (opcode === "sext" || opcode === "zext" || opcode === "trunc") return visit(at(operands, 0));
  if (opcode === "bitcast") return getUnboundedRange(operation);
  if (isFloat(operation)) return estimateFloatRange(opcode, operands.map(visit));
  return estimateIntegerRange(operation, visit);
}

function estimateIntegerRange(operation: Operation, visit: (value: Value) => Range): Range {
  const { opcode, operands } = operation;
  const ranges = operands.map(visit);
  const isConstant = operation.type === "i32" && ranges.every(({ min, max }) => min === max);
  const literals = ranges.map(({ min }) => i32(min));
  const folded = isConstant && evaluate(opcode, "i32", literals);
  if (folded) return createPointRange(Number(folded.value));

  const range = computeOperationRange(operation, visit);
  const [a, b = a] = ranges as [Range, ...Range[]];
  if (opcode === "sext8" || opcode === "sext16") return a.min >= range.min && a.max <= range.max ? a : range;
  if (opcode === "or" && range !== anyInteger)
    return intersect(range, { min: Math.max(a.min, b.min), max: a.max + b.max });
  if (range !== anyInteger) return range;
  // Unlike the compiler, assume no overflow: a kernel whose indices wrap has no valid launch.
  if (opcode === "sdiv" && b.min > 0) return toIntegerRange(multiplyRanges(a, { min: 1 / b.max, max: 1 / b.min }));
  if (opcode === "udiv" && a.max < anyInteger.max && b.min >= 0) return { min: 0, max: Math.max(a.max, 0) };
  if ((opcode === "srem" || opcode === "urem") && b.max > 0 && b.min >= 0) return { min: 0, max: b.max - 1 };
  return range;
}

/** The operations that never decrease when an operand increases. */
const monotonicOperations: Partial<Record<Operation["opcode"], (a: number, b: number) => number>> = {
  fconvert: (a) => a,
  fence: (a) => a,
  floor: Math.floor,
  ceil: Math.ceil,
  ftrunc: Math.trunc,
  rint: Math.round,
  sqrt: (a) => Math.sqrt(Math.max(a, 0)),
  fadd: (a, b) => a + b,
  fmin: Math.min,
  fmax: Math.max,
};

function estimateFloatRange(opcode: Operation["opcode"], operands: readonly Range[]): Range {
  const [a, b = a, c = a] = operands as [Range, ...Range[]];
  const apply = monotonicOperations[opcode];
  if (apply) return createEnclosingRange(apply(a.min, b.min), apply(a.max, b.max));
  if (opcode === "stof" || opcode === "utof")
    return a.min === anyInteger.min || a.max === anyInteger.max ? anyFloat : a;
  if (opcode === "fneg") return { min: -a.max, max: -a.min };
  if (opcode === "fabs") return { min: Math.max(0, a.min, -a.max), max: Math.max(a.max, -a.min) };
  if (opcode === "fsub") return createEnclosingRange(a.min - b.max, a.max - b.min);
  if (opcode === "fmul") return multiplyRanges(a, b);
  if (opcode === "mad" || opcode === "fma") return estimateFloatRange("fadd", [multiplyRanges(a, b), c]);
  const isQuotient = opcode === "fdiv" && (b.min > 0 || b.max < 0);
  return isQuotient ? multiplyRanges(a, { min: 1 / b.max, max: 1 / b.min }) : anyFloat;
}
