/** Finds the clamps and wraps that make an address non-affine, although they take effect only at a grid's boundary. */

import { at } from "../arrays.ts";
import type { Operation, Procedure, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { getAccess, walk } from "../ir/walk.ts";
import {
  analyzeUniformity,
  type UniformityOptions,
  uniform,
  type VectorShape,
  type VectorShapes,
} from "./uniformity.ts";

/** In an interior gang, `index` stays on one side of `bound` in every lane, and the operation equals `result`. */
export interface Clamp {
  readonly kind: "below" | "above" | "apart";
  readonly index: Value;
  readonly bound: Value;
  readonly strict: boolean;
  readonly signed: boolean;
  readonly result: Value;
}

/** In an interior gang, a remainder or a mask of `index` does not wrap, and a quotient is uniform. */
export interface Wrap {
  readonly kind: "wrap" | "quotient";
  readonly index: Value;
}

export type BoundaryCondition = Clamp | Wrap;

export interface BoundaryAnalysis {
  readonly conditions: ReadonlyMap<Value, BoundaryCondition>;
  /** The vector shapes that hold in an interior gang. */
  readonly shapes: VectorShapes;
}

/** A constant bound up to this value is assumed to be a lower bound; any other, an upper bound. */
const maximumLowerBound = 16;
const maximumStride = 1024;

export function findBoundaryConditions(
  procedure: Procedure,
  options: UniformityOptions & { readonly lanes: number },
): BoundaryAnalysis {
  const candidates = new Map<Value, BoundaryCondition>();
  const assume = (operation: Operation, getShape: VectorShapes): VectorShape | undefined => {
    const boundary = operation.type === "i32" ? matchBoundaryCondition(operation, getShape, options.lanes) : undefined;
    if (!boundary) return undefined;
    candidates.set(operation, boundary);
    if ("result" in boundary) return getShape(boundary.result);
    return boundary.kind === "wrap" ? { stride: getShape(boundary.index)?.stride ?? 0, trailingZeros: 0 } : uniform;
  };
  const shapes = analyzeUniformity(procedure, { ...options, assume });

  const sources = new Set<Value>();
  const starts = new Map<Value, Value>();
  walk(procedure.body.instructions, (instruction) => {
    if (instruction.kind === "loop")
      for (const [k, value] of instruction.carried.entries()) starts.set(value, at(instruction.initial, k));
    const address = getAccess(instruction)?.address;
    if (address && shapes(address)) sources.add(address);
  });
  const conditions = new Map<Value, BoundaryCondition>();
  for (const value of sources) {
    const boundary = candidates.get(value);
    if (boundary && shapes(value)) conditions.set(value, boundary);
    if (value.kind === "operation") for (const operand of value.operands) sources.add(operand);
    else sources.add(starts.get(value) ?? value);
  }
  return { conditions, shapes };
}

function matchBoundaryCondition(
  { opcode, operands }: Operation,
  getShape: VectorShapes,
  lanes: number,
): BoundaryCondition | undefined {
  const isAffine = (value: Value): boolean => {
    const stride = Math.abs(getShape(value)?.stride ?? 0);
    return stride > 0 && stride <= maximumStride;
  };
  /** Orders `pair` as the affine operand, then the uniform one. */
  const splitOperands = (pair: readonly Value[]): [Value, Value] | undefined => {
    const [index, bound] = [pair.find(isAffine), pair.find((each) => getShape(each)?.stride === 0)];
    return index && bound && [index, bound];
  };

  if (opcode === "select") {
    const test = at(operands, 0);
    const pair =
      test.kind === "operation" && /^(eq|ne|[su]l[te])$/.test(test.opcode) ? splitOperands(test.operands) : undefined;
    if (!pair || test.kind !== "operation") return undefined;
    const [index, bound] = pair;
    const isEquality = test.opcode.length === 2;
    const isAbove = (getInt32Constant(bound) ?? Infinity) <= maximumLowerBound;
    const holds = isEquality ? test.opcode === "ne" : isAbove === (test.operands[1] === index);
    const kind = isEquality ? "apart" : isAbove ? "above" : "below";
    const result = at(operands, holds ? 1 : 2);
    const strict = test.opcode.endsWith("t") === holds;
    return getShape(result) && { kind, index, bound, strict, signed: test.opcode[0] === "s", result };
  }

  const [index, bound] = (operands.length === 2 && splitOperands(operands)) || [];
  if (!index || !bound) return undefined;
  if (/^[su]m(in|ax)$/.test(opcode)) {
    return {
      kind: opcode.endsWith("in") ? "below" : "above",
      index,
      bound,
      strict: false,
      signed: opcode[0] === "s",
      result: index,
    };
  }
  const literal = getInt32Constant(bound);
  const isMask = opcode === "and" && literal !== undefined && literal > 0 && (literal & (literal + 1)) === 0;
  const span = (getShape(index)?.stride ?? 0) * lanes;
  const shift = opcode === "sshr" || opcode === "ushr" ? 2 ** ((literal ?? 0) & 31) : undefined;
  if (index !== operands[0] || span < 0 || (shift ?? literal ?? Infinity) <= 2 * span) return undefined;
  if (isMask || opcode === "srem" || opcode === "urem") return { kind: "wrap", index };
  return shift || opcode === "sdiv" || opcode === "udiv" ? { kind: "quotient", index } : undefined;
}
