/** A mask keeps the layout of the comparison that produced it, and is converted where a use needs another. */
import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import type { Value } from "../vector-ir/nodes.ts";
import { getElementSize, getIntegerType, getType, i32Type, type VectorType } from "../vector-ir/types.ts";
import { chunkSize, getMaskType, getPartType, type LegalizeContext, type Parts } from "./context.ts";
import { countLanes, repartition, resizeLanes } from "./parts.ts";

/** Converts `mask` to parts of `maskType`. */
export function convertMask(context: LegalizeContext, mask: Parts, maskType: VectorType): Parts {
  const first = at(mask, 0);
  if (first.type === maskType) return mask;
  if (context.target.hasMaskRegisters) return repartition(context, mask, maskType.lanes);
  const elementSize = getElementSize(maskType);
  return resizeLanes(context, elementSize > getElementSize(first.type) ? "sext" : "narrow", mask, elementSize);
}

/** Converts `mask` to the layout in which it selects among parts of `dataType`. */
export function matchMask(context: LegalizeContext, mask: Parts, dataType: VectorType): Parts {
  return convertMask(context, mask, getMaskType(context.target, dataType));
}

export function testMask({ builder }: LegalizeContext, opcode: "anyLane" | "allLanes", mask: Parts): Value {
  const reduce = (parts: Parts): Value => {
    if (parts.length === 1) return at(parts, 0);
    const [low, high] = [parts.slice(0, parts.length / 2), parts.slice(parts.length / 2)];
    return builder.apply(opcode === "anyLane" ? "or" : "and", reduce(low), reduce(high));
  };
  return builder.testMask(opcode, reduce(mask));
}

export function convertMaskToBits(context: LegalizeContext, mask: Parts): Value {
  const { builder, target } = context;
  // Packing is cheaper than combining the bits of each part, if the registers have one chunk or the result is bytes.
  const packedSize = Math.max(1, target.registerSize / countLanes(mask));
  const isCheaper = !target.hasMaskRegisters && (target.registerSize === chunkSize || packedSize === 1);
  const isPacked = isCheaper && packedSize < getElementSize(at(mask, 0).type);
  return (isPacked ? resizeLanes(context, "narrow", mask, packedSize) : mask)
    .map((part, index) => builder.shift("shl", builder.convert("maskToBits", i32Type, part), index * part.type.lanes))
    .reduce((bits, partBits) => builder.apply("or", bits, partBits));
}

export function convertBitsToMask({ builder, target }: LegalizeContext, bits: Value, lanes: number): Parts {
  const type = getPartType(target, getType("bool", lanes));
  return createArray(lanes / type.lanes, (index) => {
    const firstLane = index * type.lanes;
    if (target.hasMaskRegisters) return builder.convert("bitsToMask", type, builder.shift("ushr", bits, firstLane));
    const laneBits = builder.getConstant(type, (lane) => 1 << (firstLane + lane));
    return builder.build("eq", type, [builder.apply("and", builder.splat(bits, type.lanes), laneBits), laneBits]);
  });
}

/** A mask whose lanes all equal the scalar `condition`, as one part of `maskType`. */
export function splatCondition({ builder, target }: LegalizeContext, condition: Value, maskType: VectorType): Value {
  const word = builder.select(condition, builder.getInt32(-1), builder.getInt32(0));
  if (target.hasMaskRegisters) return builder.convert("bitsToMask", maskType, word);
  const words = builder.splat(word, (maskType.lanes * getElementSize(maskType)) / 4);
  return builder.convert("bitcast", maskType, words);
}

/** Lanes of 0 or -1, of `elementSize` bytes. */
export function extendMask(context: LegalizeContext, mask: Parts, elementSize: number): Parts {
  const { builder, target } = context;
  const type = getPartType(target, getIntegerType(elementSize, countLanes(mask)));
  const matched = matchMask(context, mask, type);
  return target.hasMaskRegisters ? matched.map((part) => builder.convert("sext", type, part)) : matched;
}
