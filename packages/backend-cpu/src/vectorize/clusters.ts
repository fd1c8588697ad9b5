/**
 * Predicts the gathers and scatters whose lanes lie close together, as after a clamp, an `id ^ distance` or a scaling.
 * The generated code tests the prediction, so a wrong one costs only time.
 */
import { at } from "@ndrange/compiler";
import { type Access, getInt32Constant, type Operation, type Procedure, type Value, walk } from "@ndrange/compiler/ir";
import type { Range } from "@ndrange/compiler/passes";
import type { Cluster } from "../vector-ir/nodes.ts";
import { getLaneDistances, type LaneOffsetAnalysis } from "./lane-offsets.ts";

/** The typical range of the difference between adjacent lanes. */
type Slope = Range;

const flat: Slope = { min: 0, max: 0 };
/** Lanes that stay within about a register of each other, in any order. */
const unordered: Slope = { min: -1, max: 1 };
const maximumTableMask = 15;
const maximumTableSize = 128;
/** The quotient by a larger divisor is equal in most adjacent lanes. */
const maximumDivisor = 16;
const visitBudget = 64;

const createHull = (...bounds: number[]): Slope => ({ min: Math.min(...bounds), max: Math.max(...bounds) });
const scale = ({ min, max }: Slope, factor: number): Slope => createHull(min * factor, max * factor);
const isFlat = ({ min, max }: Slope): boolean => min === 0 && max === 0;

export function createClusterPredictor(
  { body }: Procedure,
  getOffsets: LaneOffsetAnalysis,
  isUniform: (value: Value) => boolean,
): (access: Access) => Cluster | undefined {
  const initialValues = new Map<Value, Value>();
  walk(body.instructions, (each) => {
    if (each.kind === "loop")
      for (const [index, value] of each.carried.entries()) initialValues.set(value, at(each.initial, index));
  });
  return ({ address, bytes, volatile, object }) => {
    if (bytes !== 4 || volatile) return undefined;
    let budget = visitBudget;
    const estimateSlope = (value: Value): Slope | undefined => {
      if (isUniform(value)) return flat;
      const offsets = getOffsets(value);
      if (offsets) return scale(createHull(0, ...getLaneDistances(offsets)), 1 / (offsets.offsets.length - 1));
      if (budget-- <= 0) return undefined;
      if (value.kind === "operation") return estimateOperationSlope(value, estimateSlope);
      const initial = initialValues.get(value);
      return initial && !isUniform(initial) ? estimateSlope(initial) : undefined;
    };
    const isSmallTable = object?.contents !== undefined && object.contents.length <= maximumTableSize;
    const { min, max } = estimateSlope(address) ?? scale(unordered, isSmallTable ? bytes : Infinity);
    if (min >= -bytes && max <= bytes) return "around";
    return min >= 0 && max <= 2 * bytes ? "after" : undefined;
  };
}

function estimateOperationSlope(
  { opcode, operands }: Operation,
  estimateSlope: (value: Value) => Slope | undefined,
): Slope | undefined {
  const literal = operands[1] && getInt32Constant(operands[1]);
  if (opcode === "and" && literal !== undefined && literal >>> 0 <= maximumTableMask)
    return scale(unordered, literal / maximumTableMask);
  const slopes = operands.slice(opcode === "select" ? 1 : 0).map(estimateSlope);
  if (!slopes.every((slope) => slope !== undefined)) return undefined;
  const [a, b = flat, c = flat] = slopes as [Slope, Slope?, Slope?];
  const divide = (divisor = Infinity): Slope => (divisor > maximumDivisor ? flat : scale(a, 1 / divisor));
  const hull = createHull(a.min, a.max, b.min, b.max);
  switch (opcode) {
    case "add":
    case "or":
    case "fadd":
      return { min: a.min + b.min, max: a.max + b.max };
    case "sub":
    case "fsub":
      // Subtracting a value's own low bits leaves it ascending.
      return { min: a.min >= 0 && a.max >= b.max ? 0 : a.min - b.max, max: a.max - b.min };
    case "mul":
    case "shl":
      if (literal === undefined) return isFlat(hull) ? flat : undefined;
      return scale(a, opcode === "mul" ? literal : 2 ** (literal & 31));
    case "sshr":
    case "ushr":
      return literal === undefined ? undefined : divide(2 ** (literal & 31));
    case "sdiv":
    case "udiv":
      return isFlat(b) ? divide(literal || undefined) : undefined;
    case "xor":
      return createHull(hull.min, hull.max, -hull.min, -hull.max);
    case "fmul":
    case "fdiv":
    case "mad":
    case "fma":
      // A uniform factor is assumed to be at most 1, as in upsampling.
      return isFlat(a) || isFlat(b) ? { min: hull.min + c.min, max: hull.max + c.max } : undefined;
    default:
      return /^(and|select|[su]rem|[suf]m(in|ax)|[su]tof|fto[su]|floor|ceil|ftrunc|rint|[sz]ext|trunc|fence)$/.test(
        opcode,
      )
        ? hull
        : undefined;
  }
}
