/** Cross-lane operations, other than shuffles and tests of a mask. */
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, isFloat, type VectorType } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getLaneShape, getLowShape, getShape } from "../shapes.ts";
import { type Context, emitGeneral, emitUpdate, emitVector, getByteVector, widenRegister } from "./emit.ts";
import { selectBroadcastLoad, selectLaneLoad } from "./memory.ts";
import { findByteSource, findLaneSource, getFirstOperand, getOperandPair, getOperandRegisters } from "./patterns.ts";

export function selectLaneOperation(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const first = getFirstOperand(operation);
  switch (opcode) {
    case "splat": {
      const lane = findLane(context, first, type);
      if (lane) return emitVector(context, "dupElement", getShape(type), ...lane);
      const load = context.getFoldableLoad(first);
      if (load?.bytes === getElementSize(type)) return selectBroadcastLoad(context, load, type);
      return emitVector(context, "dupGeneral", getShape(type), context.getRegister(first));
    }
    case "extractLane":
    case "slice": {
      const { vector, offset } = findByteSource(operation);
      const size = opcode === "slice" ? getByteSize(type) : getElementSize(first.type);
      const [register, shape] = [context.getRegister(vector), getLaneShape(size)];
      if (opcode === "extractLane" && !isFloat(type))
        return emitGeneral(context, "umov", shape, register, offset / size);
      return offset === 0 ? register : emitVector(context, "dupElement", shape, register, offset / size);
    }
    case "insertLane":
      return selectInsertion(context, operation);
    case "concat":
      if (operation.operands[1]?.kind === "undefined") return widenRegister(context, context.getRegister(first));
      return emitVector(
        context,
        "zip1",
        getLaneShape(getByteSize(first.type)),
        ...getOperandRegisters(context, operation),
      );
    case "maskToBits":
      return selectMaskToBits(context, first);
    default:
      throw new Error(`Internal error: neon cannot select ${opcode}`);
  }
}

/** The vector register and lane that hold `scalar` as an element of `type`, if any does. */
function findLane(context: Context, scalar: Value, type: VectorType): [VirtualRegister, number] | undefined {
  const source = findLaneSource(scalar, getElementSize(type));
  return source && [context.getRegister(source.vector), source.offset / getElementSize(type)];
}

function selectInsertion(context: Context, operation: Operation): VirtualRegister {
  const { type, indices: [lane = 0] = [] } = operation;
  const [vector, scalar] = getOperandPair(operation);
  const [shape, size] = [getShape(type), getElementSize(type)];
  // Writing the whole register avoids a dependency on its old value.
  const destination = vector.kind === "undefined" && lane === 0 ? undefined : context.getRegister(vector);
  const load = context.getFoldableLoad(scalar);
  if (load?.bytes === size) return selectLaneLoad(context, load, destination, lane);
  const source = findLane(context, scalar, type);
  if (source) {
    if (destination) return emitUpdate(context, "insElement", shape, destination, lane, ...source);
    return source[1] === 0 ? widenRegister(context, source[0]) : emitVector(context, "dupElement", shape, ...source);
  }
  if (destination) return emitUpdate(context, "insGeneral", shape, destination, lane, context.getRegister(scalar));
  return emitVector(context, "fmovFromGeneral", getLowShape(Math.max(size, 4)), context.getRegister(scalar));
}

/** Keeps bit `k` of lane `k`, and sums the lanes. */
function selectMaskToBits(context: Context, mask: Value): VirtualRegister {
  const [size, { lanes }] = [getElementSize(mask.type), mask.type];
  const weights = getByteVector(context, (index) =>
    index % size === 0 && index / size < lanes ? 1 << ((index / size) % 8) : 0,
  );
  let sums = emitVector(context, "and", "16b", context.getRegister(mask), weights);
  if (lanes <= 8) sums = emitVector(context, "addv", getLaneShape(Math.min(size, 4)), sums);
  else for (let count = lanes; count > 2; count /= 2) sums = emitVector(context, "addp", "16b", sums, sums);
  return emitGeneral(context, "umov", "8h", sums, 0);
}
