import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import type { Operation, Value } from "../vector-ir/nodes.ts";
import { isComparison, isConversion, isCrossLane } from "../vector-ir/opcodes.ts";
import { getElementSize, getType, isMask, isScalar, type VectorType } from "../vector-ir/types.ts";
import { chunkSize, getMaskType, getPartType, type LegalizeContext, type Parts } from "./context.ts";
import { buildLegal } from "./expand.ts";
import {
  convertBitsToMask,
  convertMask,
  convertMaskToBits,
  extendMask,
  matchMask,
  splatCondition,
  testMask,
} from "./masks.ts";
import { extractLane, fillRegisters, repartition, resizeLanes, shuffleParts } from "./parts.ts";

/** Legalizes a gang-wide operation whose operands have been split into `inputs`. */
export function legalizeOperation(context: LegalizeContext, operation: Operation, inputs: readonly Parts[]): Parts {
  const { opcode, type } = operation;
  if (isCrossLane(opcode)) return legalizeCrossLane(context, operation, inputs);
  const buildPart = (partType: VectorType, parts: readonly Parts[], index: number): Value => {
    // A scalar operand of a vector operation is a shift count, which serves every part.
    const operands = parts.map((operand) => operand[index] ?? at(operand, 0));
    return buildLegal(context, opcode, partType, operands);
  };
  if (isScalar(type)) return [buildPart(type, inputs, 0)];
  if (isConversion(opcode)) return legalizeConversion(context, operation, at(inputs, 0));
  const matched = matchMaskOperands(context, operation, inputs);
  const dataType = at(at(matched, opcode === "select" ? 1 : 0), 0).type;
  const partType = isComparison(opcode) ? getMaskType(context.target, dataType) : dataType;
  return createArray(type.lanes / partType.lanes, (index) => buildPart(partType, matched, index));
}

/** Gives all operands one partition: that of the data, or else that of the first mask that a comparison produced. */
function matchMaskOperands(context: LegalizeContext, operation: Operation, inputs: readonly Parts[]): readonly Parts[] {
  const { opcode, type, operands } = operation;
  if (isMask(type) && !isComparison(opcode)) {
    const isComputed = (operand: Value): boolean => operand.kind === "operation" && operand.opcode !== "splat";
    const maskType = at(at(inputs, Math.max(0, operands.findIndex(isComputed))), 0).type;
    return inputs.map((mask) => convertMask(context, mask, maskType));
  }
  if (opcode !== "select") return inputs;
  return inputs.with(0, matchMask(context, at(inputs, 0), at(at(inputs, 1), 0).type));
}

function legalizeConversion(context: LegalizeContext, { opcode, type, operands }: Operation, input: Parts): Parts {
  const { builder, target } = context;
  const source = at(operands, 0).type;
  const partType = getPartType(target, type);
  if (isMask(source)) return extendMask(context, input, getElementSize(type));
  if (opcode === "bitcast") return input.map((part) => builder.convert("bitcast", partType, part));
  if (opcode === "sext" || opcode === "zext" || opcode === "trunc" || opcode === "narrow")
    return resizeLanes(context, opcode, input, getElementSize(type));
  const lanes = Math.min(partType.lanes, at(input, 0).type.lanes);
  const convert = (part: Value): Value => buildLegal(context, opcode, getType(type.element, lanes), [part]);
  return fillRegisters(context, repartition(context, input, lanes).map(convert));
}

function legalizeCrossLane(context: LegalizeContext, operation: Operation, inputs: readonly Parts[]): Parts {
  const { builder, target } = context;
  const { opcode, type, indices = [] } = operation;
  const input = at(inputs, 0);
  const first = at(input, 0);
  const partType = getPartType(target, type);
  switch (opcode) {
    case "splat": {
      const part = isMask(type) ? splatCondition(context, first, partType) : builder.convert("splat", partType, first);
      return new Array<Value>(type.lanes / partType.lanes).fill(part);
    }
    case "extractLane":
      return [extractLane(context, input, at(indices, 0))];
    case "insertLane":
      return insertLane(context, input, at(indices, 0), at(at(inputs, 1), 0));
    case "slice":
      return createArray(type.lanes / partType.lanes, (index) => {
        const start = at(indices, 0) + index * partType.lanes;
        return builder.slice(at(input, Math.floor(start / first.type.lanes)), start % first.type.lanes, partType.lanes);
      });
    case "concat":
      return fillRegisters(context, inputs.flat());
    case "shuffle":
      return shuffleParts(context, inputs.flat(), indices);
    case "permute":
      return [builder.build(opcode, type, inputs.flat())];
    case "anyLane":
    case "allLanes":
      return [testMask(context, opcode, input)];
    case "maskToBits":
      return [convertMaskToBits(context, input)];
    default:
      return convertBitsToMask(context, first, type.lanes);
  }
}

function insertLane(context: LegalizeContext, parts: Parts, lane: number, scalar: Value): Parts {
  const { type } = at(parts, 0);
  const partIndex = Math.floor(lane / type.lanes);
  const chunkLanes = chunkSize / getElementSize(type);
  const chunks = repartition(context, [at(parts, partIndex)], chunkLanes);
  const chunkIndex = Math.floor((lane % type.lanes) / chunkLanes);
  const chunk = at(chunks, chunkIndex);
  const updated = context.builder.build("insertLane", chunk.type, [chunk, scalar], [lane % chunkLanes]);
  return parts.with(partIndex, context.builder.concat(chunks.with(chunkIndex, updated)));
}
