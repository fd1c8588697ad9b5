/** Changes of the width of integer lanes. */
import { at } from "@ndrange/compiler";
import { createArray } from "../../arrays.ts";
import type { Operation, Value } from "../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, getIntegerType } from "../../vector-ir/types.ts";
import { isOperation } from "../../vector-ir/walk.ts";
import { type Code, op, shuffle } from "../code.ts";
import { getShapeName, readConstant, type SelectionContext, vectorSize } from "./context.ts";
import { encodeAccess, isFoldableLoad } from "./memory.ts";
import { getSignSuffix } from "./names.ts";
import { locateBytes, swizzleBytes } from "./shuffles.ts";

const halfSize = vectorSize / 2;

export function selectExtension(context: SelectionContext, { opcode, type, operands }: Operation): Code {
  const narrow = at(operands, 0);
  const [from, to] = [getElementSize(narrow.type), getElementSize(type)];
  const sign = getSignSuffix(opcode);
  if (to === 2 * from && isFoldableLoad(context, narrow) && narrow.address.stride === from)
    return encodeAccess(context, `v128.load${8 * from}x${halfSize / from}_${sign}`, narrow.address);

  // Halving a register selects any aligned slice, provided that the result fills one.
  let { source, offset } = getByteSize(type) === vectorSize ? locateBytes(narrow) : { source: narrow, offset: 0 };
  if (to > 2 * from && sign === "u") {
    const locations = createArray(vectorSize, (byte) =>
      byte % to < from ? { source, offset: offset + Math.floor(byte / to) * from + (byte % to) } : undefined,
    );
    return swizzleBytes(context, locations);
  }
  let code = context.read(source);
  for (let size = from; size < to; size *= 2) {
    const [input, output] = [size, 2 * size].map((bytes) => getShapeName(getIntegerType(bytes, 1)));
    code = op(`${output}.extend_${offset < halfSize ? "low" : "high"}_${input}_${sign}`, code);
    offset = 2 * (offset % halfSize);
  }
  return code;
}

/** Selects a `trunc` or a `narrow`. */
export function selectTruncation(context: SelectionContext, operation: Operation): Code {
  const { opcode, type, operands } = operation;
  const [first, second = first] = operands as [Value, Value?];
  if (type.element === "i32") return shuffle(4, [0, 2, 4, 6], context.read(first), context.read(second));
  if (opcode === "trunc") return packLowBits(context, operation, 256 ** getElementSize(type) - 1);
  return op(`${getShapeName(type)}.narrow_${getShapeName(first.type)}_s`, context.read(first), context.read(second));
}

/** Packing saturates, so the high bits are cleared first: once, even if the lanes are halved twice. */
function packLowBits(context: SelectionContext, { type, operands }: Operation, lowBits: number): Code {
  const wide = at(operands, 0).type;
  const [first = [], second = first] = operands.map((operand) => {
    if (wide.element === "i16" && isOperation(operand, "trunc") && context.canFold(operand))
      return packLowBits(context, operand, lowBits);
    const mask = new Array<number>(vectorSize / getElementSize(wide)).fill(lowBits);
    return op("v128.and", context.read(operand), readConstant(context, wide.element as "i16" | "i32", mask));
  });
  return op(`${getShapeName(type)}.narrow_${getShapeName(wide)}_u`, first, second);
}
