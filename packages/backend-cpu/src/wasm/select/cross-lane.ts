import { at } from "@ndrange/compiler";
import type { Operation, Value } from "../../vector-ir/nodes.ts";
import { getByteSize, getElementSize } from "../../vector-ir/types.ts";
import { isOperation } from "../../vector-ir/walk.ts";
import { type Code, encodeInt32, encodeLaneOp, op } from "../code.ts";
import { getShapeName, type SelectionContext, vectorSize } from "./context.ts";
import { encodeAccess, isFoldableLoad } from "./memory.ts";
import { locateBytes, selectShuffle } from "./shuffles.ts";

export function selectCrossLaneOperation(context: SelectionContext, operation: Operation): Code {
  const { opcode, type, operands, indices = [] } = operation;
  const first = at(operands, 0);
  switch (opcode) {
    case "splat":
      return isFoldableLoad(context, first) && first.bytes === getElementSize(type)
        ? encodeAccess(context, `v128.load${8 * first.bytes}_splat`, first.address)
        : op(`${getShapeName(type)}.splat`, context.read(first));
    case "extractLane": {
      const { source, offset } = locateBytes(first);
      const elementSize = getElementSize(first.type);
      const name = `${getShapeName(first.type)}.extract_lane${elementSize < 4 ? "_u" : ""}`;
      return encodeLaneOp(name, offset / elementSize + at(indices, 0), context.read(source));
    }
    case "insertLane":
      return selectInsertLane(context, first, at(operands, 1), at(indices, 0));
    case "anyLane":
      return op("i32.ne", selectMaskBits(context, first), encodeInt32(0));
    case "allLanes":
      if (getByteSize(first.type) === vectorSize)
        return op(`${getShapeName(first.type)}.all_true`, context.read(first));
      return op("i32.eq", selectMaskBits(context, first), encodeInt32(2 ** first.type.lanes - 1));
    case "maskToBits":
      return selectMaskBits(context, first);
    default:
      return selectShuffle(context, operation);
  }
}

function selectMaskBits(context: SelectionContext, mask: Value): Code {
  const bits = op(`${getShapeName(mask.type)}.bitmask`, context.read(mask));
  return getByteSize(mask.type) === vectorSize ? bits : op("i32.and", bits, encodeInt32(2 ** mask.type.lanes - 1));
}

function selectInsertLane(context: SelectionContext, vector: Value, scalar: Value, lane: number): Code {
  const elementSize = getElementSize(vector.type);
  if (isFoldableLoad(context, scalar)) {
    const { address, bytes } = scalar;
    if (vector.kind === "undefined" && lane === 0 && bytes >= 4 && bytes === elementSize)
      return encodeAccess(context, `v128.load${8 * bytes}_zero`, address);
    if (bytes === elementSize || (bytes < elementSize && isLaneZero(vector, lane))) {
      const load = encodeAccess(context, `v128.load${8 * bytes}_lane`, address, context.read(vector));
      return [load, (lane * elementSize) / bytes];
    }
  }
  return encodeLaneOp(`${getShapeName(vector.type)}.replace_lane`, lane, context.read(vector), context.read(scalar));
}

/** This backend reads an undefined vector as zero. */
function isLaneZero(vector: Value, lane: number): boolean {
  if (!isOperation(vector, "insertLane")) return vector.kind === "undefined";
  return (vector.indices?.[0] ?? lane) < lane && isLaneZero(at(vector.operands, 0), lane);
}
