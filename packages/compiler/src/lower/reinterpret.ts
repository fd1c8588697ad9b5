import { at } from "../arrays.ts";
import { type CType, getIntegerTypeOfSize, type ScalarType } from "../checker/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/nodes.ts";
import { createConstant } from "../ir/values.ts";
import { isHalf } from "./half.ts";
import { convertScalar, getLaneScalar, getLaneType, mapLanes } from "./scalars.ts";

/** Reinterprets the little-endian bytes of `lanes` as type `to`. The padding of a 3-vector reads as zero. */
export function reinterpretLanes(builder: Builder, lanes: readonly Value[], from: CType, to: CType): Value[] {
  const source = getLaneScalar(from);
  const target = getLaneScalar(to);
  const sourceBits = getIntegerTypeOfSize(source.size, false);
  const targetBits = getIntegerTypeOfSize(target.size, false);
  const bits = lanes.map((lane) => bitcastScalar(builder, lane, source, sourceBits));
  const getLaneBits = (index: number): Value => bits[index] ?? createConstant(getLaneType(sourceBits), 0);
  const emitByteShift = (opcode: "shl" | "ushr", value: Value, bytes: number): Value =>
    bytes === 0 ? value : builder.op(opcode, value, createConstant(value.type, bytes * 8));

  return mapLanes(to, (lane) => {
    const start = lane * target.size;
    const pieces: Value[] = [];
    for (let byte = 0; byte < target.size; byte += source.size) {
      const piece = emitByteShift("ushr", getLaneBits(Math.floor((start + byte) / source.size)), start % source.size);
      pieces.push(emitByteShift("shl", convertScalar(builder, piece, sourceBits, targetBits), byte));
    }
    const joined = pieces.slice(1).reduce((low, high) => builder.op("or", low, high), at(pieces, 0));
    return bitcastScalar(builder, joined, targetBits, target);
  });
}

/** Casts between an unsigned integer and another type of the same size. */
function bitcastScalar(builder: Builder, value: Value, from: ScalarType, to: ScalarType): Value {
  if (isHalf(from) || isHalf(to)) return value;
  if (from.isFloat || to.isFloat) return builder.buildOperation("bitcast", getLaneType(to), [value]);
  return convertScalar(builder, value, from, to);
}
