/**
 * A `half` is its 16 bits in an `i32`, so copies keep every NaN. It computes in `float`, which has more than twice its
 * precision: a correctly rounded sum, product, quotient or root is still correctly rounded as a `half`.
 */
import { type CType, getElementScalar, getNumericType, getVectorWidth, isNumeric, scalars } from "../checker/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/nodes.ts";
import { i32 } from "../ir/values.ts";

/** True for `half` and its vectors. */
export const isHalf = (type: CType): boolean => isNumeric(type) && getElementScalar(type) === scalars.half;

/** `type`, with `float` lanes in place of `half` ones. */
export function getWidenedType(type: CType): CType {
  return isNumeric(type) && isHalf(type) ? getNumericType(scalars.float, getVectorWidth(type)) : type;
}

/** A lane of `type` as a lane of its widened type. */
export function widenHalf(builder: Builder, lane: Value, type: CType): Value {
  return isHalf(type) ? builder.op("htof", lane) : lane;
}

/** A lane of the widened `type` as a lane of `type`. */
export function narrowToHalf(builder: Builder, lane: Value, type: CType): Value {
  if (!isHalf(type)) return lane;
  return builder.op("ftoh", lane.type === "f64" ? emitRoundToOdd(builder, lane) : lane);
}

/** Truncates a double to a float whose last bit is set if that is inexact, which avoids double rounding. */
function emitRoundToOdd(builder: Builder, value: Value): Value {
  const nearest = builder.buildOperation("fconvert", "f32", [value]);
  const widened = builder.buildOperation("fconvert", "f64", [nearest]);
  const emitBit = (condition: Value): Value => builder.op("select", condition, i32(1), i32(0));
  const isAbove = builder.op("flt", builder.op("fabs", value), builder.op("fabs", widened));
  const truncated = builder.op("sub", builder.buildOperation("bitcast", "i32", [nearest]), emitBit(isAbove));
  const odd = builder.op("or", truncated, emitBit(builder.op("fne", value, widened)));
  return builder.buildOperation("bitcast", "f32", [odd]);
}
