import { at } from "../arrays.ts";
import type { Instruction, Load, Loop, Operation, Procedure, Value, WorkItemId } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";

/**
 * The shape of a value across a gang: lane `k` holds `first + k * stride`, modulo 2^32, where `first` is a multiple of
 * `2 ** trailingZeros`. Stride 0 is uniform, another stride is affine, and a varying value has no shape.
 */
export interface VectorShape {
  readonly stride: number;
  readonly trailingZeros: number;
}

export const uniform: VectorShape = { stride: 0, trailingZeros: 0 };

/** The shape of an undefined value: the identity of `join`. */
const undefinedShape: VectorShape = { stride: 0, trailingZeros: 32 };

/** Deeper loops settle together with the one at this depth. One by one, they would take the square of their depth. */
const maximumIteratedDepth = 8;

export interface UniformityOptions {
  getIdShape(id: WorkItemId): VectorShape | undefined;
  /** The gang width. If set, a value that changes only between aligned gangs is uniform. */
  readonly lanes?: number;
  /** Whether `load`, from a uniform address, is uniform. */
  isShared(load: Load): boolean;
  /** The shape to assume for an `operation` that would otherwise be varying. */
  assume?(operation: Operation, getShape: VectorShapes): VectorShape | undefined;
}

export type VectorShapes = (value: Value) => VectorShape | undefined;

export function analyzeUniformity({ body, parameters }: Procedure, options: UniformityOptions): VectorShapes {
  const shapes = new Map<Value, VectorShape | undefined>(parameters.map((parameter) => [parameter, uniform]));
  const getShape: VectorShapes = (value) => {
    if (value.kind === "constant")
      return { stride: 0, trailingZeros: countTrailingZeros(getInt32Constant(value) ?? 1) };
    if (value.kind === "undefined") return undefinedShape;
    return value.kind === "id" ? options.getIdShape(value) : shapes.get(value);
  };
  const isUniform = (value: Value): boolean => getShape(value)?.stride === 0;

  const visit = (instruction: Instruction): void => {
    if (instruction.kind === "operation") {
      shapes.set(
        instruction,
        computeOperationShape(instruction, getShape, options.lanes) ?? options.assume?.(instruction, getShape),
      );
    } else if ((instruction.kind === "load" || instruction.kind === "atomic") && instruction.access.isScalar) {
      shapes.set(instruction, uniform);
    } else if (instruction.kind === "load") {
      const shared = instruction.broadcast || (isUniform(instruction.access.address) && options.isShared(instruction));
      shapes.set(instruction, shared ? uniform : undefined);
    } else if (instruction.kind === "subGroup") {
      // A gang that keeps its sub-group operations is one sub-group.
      const [, index] = instruction.operands;
      shapes.set(instruction, options.lanes !== undefined && (!index || isUniform(index)) ? uniform : undefined);
    } else if (instruction.kind === "call" && instruction.callee.isOutlined) {
      const shape = instruction.operands.every(isUniform) ? uniform : undefined;
      for (const result of instruction.results) shapes.set(result, shape);
    } else if (instruction.kind === "if") {
      const { condition, consequent, alternate, results } = instruction;
      consequent.instructions.forEach(visit);
      alternate.instructions.forEach(visit);
      for (const [k, result] of results.entries()) {
        const [a, b] = [at(consequent.yields, k), at(alternate.yields, k)];
        // SIMD lanes may all use the one defined value, but a separate thread on the other side never computes it.
        const oneSided = options.lanes !== undefined && (a.kind === "undefined" || b.kind === "undefined");
        shapes.set(result, isUniform(condition) || oneSided ? join(getShape(a), getShape(b)) : undefined);
      }
    } else if (instruction.kind === "loop") {
      visitLoop(instruction);
    }
  };

  let loopDepth = 0;
  /** A carried value has widened since the innermost iterated loop began its pass. */
  let isUnsettled = false;

  /** Carried values keep their shape under a divergent exit, because it needs to hold only for the active lanes. */
  const visitLoop = ({ carried, initial, head, condition, tail, results }: Loop): void => {
    const widen = (incoming: readonly Value[]): boolean => {
      let changed = false;
      for (const [k, value] of carried.entries()) {
        const before = shapes.has(value) ? shapes.get(value) : undefinedShape;
        const after = join(before, getShape(at(incoming, k)));
        changed ||= after !== before;
        shapes.set(value, after);
      }
      return changed;
    };
    widen(initial);
    const iterates = ++loopDepth <= maximumIteratedDepth;
    do {
      if (iterates) isUnsettled = false;
      head.instructions.forEach(visit);
      tail.instructions.forEach(visit);
      if (widen(tail.yields)) isUnsettled = true;
    } while (iterates && isUnsettled);
    loopDepth--;
    for (const [k, result] of results.entries()) {
      shapes.set(result, isUniform(condition) ? getShape(at(head.yields, k)) : undefined);
    }
  };

  body.instructions.forEach(visit);
  return getShape;
}

/** Returns a predicate for the values that are provably uniform across a work-group. */
export function analyzeGroupUniformity(procedure: Procedure, uniformLoads: boolean): (value: Value) => boolean {
  const shapes = analyzeUniformity(procedure, {
    getIdShape: ({ scope }) => (scope === "group" ? uniform : undefined),
    isShared: (load) => load.access.space === "constant" || (uniformLoads && readsSharedMemory(load)),
  });
  return (value) => shapes(value) !== undefined;
}

/** Options for a gang of `lanes` adjacent work-items along x. */
export function getGangUniformityOptions(lanes: number): UniformityOptions & { readonly lanes: number } {
  return {
    lanes,
    getIdShape: ({ scope, axis }) =>
      scope === "local" && axis === 0 ? { stride: 1, trailingZeros: Math.log2(lanes) } : uniform,
    isShared: readsSharedMemory,
  };
}

/** Returns the number of low bits of an `i32` that are known to be 0. */
export function analyzeTrailingZeros(procedure: Procedure): (value: Value) => number {
  const shapes = analyzeUniformity(procedure, {
    getIdShape: () => uniform,
    isShared: () => true,
    assume: () => uniform,
  });
  return (value) => shapes(value)?.trailingZeros ?? 0;
}

export function readsSharedMemory({ access }: Load): boolean {
  return access.space !== "private" && !access.volatile;
}

function countTrailingZeros(integer: number): number {
  return integer === 0 ? 32 : 31 - Math.clz32(integer & -integer);
}

/**
 * The lattice join. Returns `a` itself if the result equals it, so that callers can detect a fixed point by identity.
 */
function join(a: VectorShape | undefined, b: VectorShape | undefined): VectorShape | undefined {
  if (!a || b === undefinedShape) return a;
  if (a === undefinedShape) return b;
  if (a.stride !== b?.stride) return undefined;
  return a.trailingZeros <= b.trailingZeros ? a : b;
}

function computeOperationShape(
  { opcode, operands }: Operation,
  getShape: VectorShapes,
  lanes: number | undefined,
): VectorShape | undefined {
  const inputs = operands.map(getShape);
  if (!inputs.every((shape) => shape !== undefined)) return undefined;
  const [a = uniform, b = uniform, c = uniform] = inputs;
  const literal = operands[1] && getInt32Constant(operands[1]);
  const bothUniform = a.stride === 0 && b.stride === 0;

  switch (opcode) {
    case "add":
    case "sub":
      return {
        stride: (opcode === "add" ? a.stride + b.stride : a.stride - b.stride) | 0,
        trailingZeros: Math.min(a.trailingZeros, b.trailingZeros),
      };
    case "mul":
      if (literal === undefined && !bothUniform) return undefined;
      return {
        stride: Math.imul(a.stride, literal ?? 0),
        trailingZeros: Math.min(32, a.trailingZeros + b.trailingZeros),
      };
    case "shl":
      if (literal === undefined) break;
      return { stride: a.stride << literal, trailingZeros: Math.min(32, a.trailingZeros + (literal & 31)) };
    case "and":
      if (bothUniform) return { stride: 0, trailingZeros: Math.max(a.trailingZeros, b.trailingZeros) };
      break;
    case "select":
      return a.stride === 0 && b.stride === c.stride
        ? { stride: b.stride, trailingZeros: Math.min(b.trailingZeros, c.trailingZeros) }
        : undefined;
  }
  if (bothUniform && c.stride === 0) return uniform;
  return lanes === undefined ? undefined : computeAlignedShape(opcode, a, b, literal, lanes);
}

/** In an aligned gang, only the low bits differ between lanes, and they never carry into the high bits. */
function computeAlignedShape(
  opcode: string,
  a: VectorShape,
  b: VectorShape,
  literal: number | undefined,
  lanes: number,
): VectorShape | undefined {
  const countVaryingBits = ({ stride, trailingZeros }: VectorShape): number | undefined => {
    const bits = 32 - Math.clz32(stride * (lanes - 1));
    return stride > 0 && stride < 2 ** 20 && bits <= trailingZeros ? bits : undefined;
  };
  if (opcode === "sle" || opcode === "ule")
    return a.stride === 0 && a.trailingZeros >= (countVaryingBits(b) ?? 33) ? uniform : undefined;
  const bits = countVaryingBits(a);
  if (bits === undefined || b.stride !== 0) return undefined;
  if (opcode === "slt" || opcode === "ult") return b.trailingZeros >= bits ? uniform : undefined;
  const kept = { stride: a.stride, trailingZeros: bits };
  const lowMask = 2 ** bits - 1;
  switch (opcode) {
    case "sshr":
    case "ushr":
      return literal !== undefined && (literal & 31) >= bits ? uniform : undefined;
    case "udiv":
      return literal && b.trailingZeros >= bits ? uniform : undefined;
    case "urem":
      return literal && b.trailingZeros >= bits ? kept : undefined;
    case "and":
      if (b.trailingZeros >= bits) return { stride: 0, trailingZeros: b.trailingZeros };
      return literal !== undefined && (literal & lowMask) === lowMask ? kept : undefined;
    case "or":
    case "xor":
      return b.trailingZeros >= bits ? kept : undefined;
    default:
      return undefined;
  }
}
