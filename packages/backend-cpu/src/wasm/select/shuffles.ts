/** Operations that move bytes within or between vectors. */
import { at } from "@ndrange/compiler";
import { createArray } from "../../arrays.ts";
import type { Operation, Value } from "../../vector-ir/nodes.ts";
import { getByteSize, getElementSize, isScalar } from "../../vector-ir/types.ts";
import { isOperation } from "../../vector-ir/walk.ts";
import { type Code, op, shuffle } from "../code.ts";
import { readConstant, type SelectionContext, vectorSize } from "./context.ts";

/** A byte of the register that holds `source`. */
export interface ByteLocation {
  readonly source: Value;
  readonly offset: number;
}

/** Follows the operations that leave a register unchanged, to the value that it holds. */
export function resolveAlias(value: Value): Value {
  if (value.kind !== "operation" || isScalar(value.type)) return value;
  const { opcode, operands, indices } = value;
  const isAlias =
    opcode === "bitcast" ||
    (opcode === "slice" && indices?.[0] === 0) ||
    (opcode === "concat" && operands[1]?.kind === "undefined");
  return isAlias ? resolveAlias(at(operands, 0)) : value;
}

/** The location of the first byte of `value`, looking through a slice. */
export function locateBytes(value: Value): ByteLocation {
  const source = resolveAlias(value);
  if (!isOperation(source, "slice")) return { source, offset: 0 };
  const whole = locateBytes(at(source.operands, 0));
  return { source: whole.source, offset: whole.offset + (source.indices?.[0] ?? 0) * getElementSize(source.type) };
}

/** Selects a `shuffle`, a `slice` or a `concat`. */
export function selectShuffle(context: SelectionContext, operation: Operation): Code {
  const size = getByteSize(operation.type);
  const inputs = operation.operands.map(locateBytes);
  const elementSize = getElementSize(operation.type);
  if (operation.opcode === "shuffle" && elementSize < 4) return swizzleBytes(context, traceBytes(context, operation));
  const inputSize = getByteSize(at(operation.operands, 0).type);
  const { opcode, indices = [] } = operation;
  const unitSize = Math.min(4, size, inputSize);
  const locations = createArray(vectorSize / unitSize, (unit): ByteLocation => {
    const byte = (unit * unitSize) % size;
    const position =
      opcode === "shuffle"
        ? at(indices, Math.floor(byte / elementSize)) * elementSize + (byte % elementSize)
        : (indices[0] ?? 0) * elementSize + byte;
    const { source, offset } = at(inputs, Math.floor(position / inputSize));
    return { source, offset: offset + (position % inputSize) };
  });
  const first = at(locations, 0).source;
  const second = locations.find(({ source }) => source !== first)?.source ?? first;
  const units = locations.map(({ source, offset }) => (offset + (source === first ? 0 : vectorSize)) / unitSize);
  return shuffle(unitSize, units, context.read(first), context.read(second));
}

/** The origin of each byte of a shuffle of narrow lanes, looking through the shuffles that only it uses. */
function traceBytes(context: SelectionContext, { type, operands, indices = [] }: Operation): ByteLocation[] {
  const elementSize = getElementSize(type);
  const inputs = operands.flatMap((operand) => {
    if (isOperation(operand, "shuffle") && context.canFold(operand)) return traceBytes(context, operand);
    const source = resolveAlias(operand);
    return createArray(vectorSize, (offset) => ({ source, offset }));
  });
  return indices.flatMap((index) => inputs.slice(index * elementSize, (index + 1) * elementSize));
}

/**
 * Builds a vector from the given bytes, and zeros where there is none. V8 rebuilds the pattern of an `i8x16.shuffle`
 * from immediates at each use, whereas that of a swizzle is a pooled constant.
 */
export function swizzleBytes(context: SelectionContext, locations: readonly (ByteLocation | undefined)[]): Code {
  // The relaxed form saves an instruction, and gives zero for a negative index too.
  const name = context.relaxedSimd ? "i8x16.relaxed_swizzle" : "i8x16.swizzle";
  const sources = new Set(locations.flatMap((location) => location?.source ?? []));
  return [...sources]
    .map((source) => {
      const pattern = createArray(vectorSize, (byte) => {
        const location = locations[byte];
        return location?.source === source ? location.offset : -128;
      });
      return op(name, context.read(source), readConstant(context, "i8", pattern));
    })
    .reduce((merged, bytes) => op("v128.or", merged, bytes));
}
