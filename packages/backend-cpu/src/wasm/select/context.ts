import type { LaneValue, Value } from "../../vector-ir/nodes.ts";
import { getElementSize, getType, isScalar, type VectorType } from "../../vector-ir/types.ts";
import type { Code, ValueType } from "../code.ts";

export interface SelectionContext {
  readonly relaxedSimd: boolean;
  /** Code that pushes `value`. An operation or a load that nothing reads is not emitted. */
  read(value: Value): Code;
  /** Whether `value` has one use, and no side effect or control flow lies between it and that use. */
  canFold(value: Value): boolean;
}

export const vectorSize = 16;

export function getValueType(type: VectorType): ValueType {
  if (!isScalar(type)) return "v128";
  return type.element === "bool" ? "i32" : (type.element as ValueType);
}

/** The prefix of the SIMD instructions for the elements of `type`, such as `i16x8`. */
export const getShapeName = (type: VectorType): string => `${type.element}x${vectorSize / getElementSize(type)}`;

export function readConstant(context: SelectionContext, element: "i8" | "i16" | "i32", values: LaneValue[]): Code {
  return context.read({ kind: "constant", type: getType(element, values.length), values });
}
