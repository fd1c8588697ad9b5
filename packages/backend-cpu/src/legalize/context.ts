import type { SimdTarget } from "../simd-target.ts";
import type { VectorBuilder } from "../vector-ir/builder.ts";
import type { Value } from "../vector-ir/nodes.ts";
import { getElementSize, getIntegerType, getType, isMask, type VectorType } from "../vector-ir/types.ts";

/** A gang-wide value as legal vectors of one type, lowest lanes first. A scalar is one part. */
export type Parts = readonly Value[];

export interface LegalizeContext {
  readonly builder: VectorBuilder;
  readonly target: SimdTarget;
  /** The address of the thread's scratch memory. */
  readonly scratch: Value;
}

/** The size of the smallest register of any target. Lanes are inserted and extracted within chunks of this size. */
export const chunkSize = 16;

/** The type of each part of a `type`. A mask is split like an `i32` vector. */
export function getPartType(target: SimdTarget, type: VectorType): VectorType {
  if (type.lanes === 1) return type;
  const part = getType(type.element, Math.min(type.lanes, target.registerSize / getElementSize(type)));
  return isMask(type) ? getMaskType(target, part) : part;
}

/** The type of a comparison of two legal vectors of `type`. */
export function getMaskType(target: SimdTarget, type: VectorType): VectorType {
  const isBool = target.hasMaskRegisters || type.lanes === 1;
  return isBool ? getType("bool", type.lanes) : getIntegerType(getElementSize(type), type.lanes);
}
