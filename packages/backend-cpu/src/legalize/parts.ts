/** Moves lanes between parts. */
import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import type { Value } from "../vector-ir/nodes.ts";
import type { VectorOpcode } from "../vector-ir/opcodes.ts";
import { getByteSize, getElementSize, getIntegerType, getType, isScalar, type VectorType } from "../vector-ir/types.ts";
import { chunkSize, getPartType, type LegalizeContext, type Parts } from "./context.ts";

export const countLanes = (parts: Parts): number => parts.length * at(parts, 0).type.lanes;

/** The same lanes, in parts of `lanesPerPart`. */
export function repartition({ builder }: LegalizeContext, parts: Parts, lanesPerPart: number): Parts {
  const current = at(parts, 0).type.lanes;
  if (current === lanesPerPart) return parts;
  return createArray(countLanes(parts) / lanesPerPart, (index) => {
    const start = index * lanesPerPart;
    return current > lanesPerPart
      ? builder.slice(at(parts, Math.floor(start / current)), start % current, lanesPerPart)
      : builder.concat(parts.slice(start / current, (start + lanesPerPart) / current));
  });
}

/** Repartitions into the largest parts that fit a register. */
export function fillRegisters(context: LegalizeContext, parts: Parts): Parts {
  const { lanes } = getPartType(context.target, getType(at(parts, 0).type.element, countLanes(parts)));
  return repartition(context, parts, lanes);
}

/** Pads a vector that is smaller than a chunk with unspecified lanes. */
function padToChunk({ builder }: LegalizeContext, vector: Value): Value {
  let padded = vector;
  while (getByteSize(padded.type) < chunkSize) padded = builder.concat([padded, builder.getUndefined(padded.type)]);
  return padded;
}

export function extractLane(context: LegalizeContext, parts: Parts, lane: number): Value {
  const { builder } = context;
  const { type } = at(parts, 0);
  if (isScalar(type)) return at(parts, 0);
  const chunkLanes = Math.min(type.lanes, chunkSize / getElementSize(type));
  const index = lane % type.lanes;
  const chunk = builder.slice(at(parts, Math.floor(lane / type.lanes)), index - (index % chunkLanes), chunkLanes);
  return builder.extractLane(padToChunk(context, chunk), index % chunkLanes);
}

/** One legal vector of `type` from a scalar for each lane. */
export function buildFromLanes(context: LegalizeContext, type: VectorType, getLane: (lane: number) => Value): Value {
  const { builder } = context;
  const chunkType = getType(type.element, chunkSize / getElementSize(type));
  const chunkLanes = Math.min(type.lanes, chunkType.lanes);
  const chunks = createArray(type.lanes / chunkLanes, (index) => {
    let chunk = builder.getUndefined(chunkType);
    for (let lane = 0; lane < chunkLanes; lane++)
      chunk = builder.build("insertLane", chunkType, [chunk, getLane(index * chunkLanes + lane)], [lane]);
    return builder.slice(chunk, 0, chunkLanes);
  });
  return builder.concat(chunks);
}

/** Extends or truncates integer lanes to `elementSize` bytes. */
export function resizeLanes(
  context: LegalizeContext,
  opcode: Extract<VectorOpcode, "sext" | "zext" | "trunc" | "narrow">,
  parts: Parts,
  elementSize: number,
): Parts {
  const { builder, target } = context;
  const { type } = at(parts, 0);
  const currentSize = getElementSize(type);
  if (currentSize === elementSize) return parts;
  if (currentSize < elementSize) {
    const wide = getPartType(target, getIntegerType(elementSize, countLanes(parts)));
    return repartition(context, parts, wide.lanes).map((part) => builder.convert(opcode, wide, part));
  }
  const operandCount = Math.min(2, parts.length);
  const halved = createArray(parts.length / operandCount, (index) => {
    const operands = parts.slice(operandCount * index, operandCount * (index + 1));
    return builder.build(opcode, getIntegerType(currentSize / 2, operandCount * type.lanes), operands);
  });
  return resizeLanes(context, opcode, halved, elementSize);
}

/** Lane `k` of the result is lane `indices[k]` of `sources`. */
export function shuffleParts(context: LegalizeContext, sources: Parts, indices: readonly number[]): Parts {
  const { builder, target } = context;
  const elementSize = getElementSize(at(sources, 0).type);
  const lanes = Math.min(indices.length, (elementSize < 4 ? chunkSize : target.registerSize) / elementSize);
  const inputs = repartition(context, sources, lanes);
  const results = createArray(indices.length / lanes, (part) => {
    const picks = indices.slice(part * lanes, (part + 1) * lanes);
    const findSource = (index: number): Value => at(inputs, Math.floor(index / lanes));
    const [first = at(inputs, 0), ...others] = new Set(picks.map(findSource));
    let merged = first;
    let positions = picks.map((index) => index % lanes);
    // Each further source is merged into the lanes that it provides. After that, lanes are at their final positions.
    for (const source of others.length === 0 ? [first] : others) {
      const offset = source === first ? 0 : lanes;
      const mergeIndices = picks.map((index, lane) =>
        findSource(index) === source ? offset + (index % lanes) : at(positions, lane),
      );
      merged = builder.shuffle(merged, source, mergeIndices);
      positions = [...picks.keys()];
    }
    return merged;
  });
  return fillRegisters(context, results);
}
