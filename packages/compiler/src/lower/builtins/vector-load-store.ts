/** `vload` and `vstore`, with their forms for `half`. */

import { at } from "../../arrays.ts";
import { getCTypeSize, getNumericType, type PointerType, scalars } from "../../checker/types.ts";
import type { Value } from "../../ir/nodes.ts";
import { widenHalf } from "../half.ts";
import { emitElementReference, getPointeeMemory, loadLanes, type MemoryReference, storeLanes } from "../memory.ts";
import { getLaneCount } from "../scalars.ts";
import type { BuiltinCall } from "./call.ts";
import { lowerConvert } from "./conversions.ts";

export function lowerVectorLoadOrStore(call: BuiltinCall): readonly Value[] {
  return call.name.startsWith("vload") ? lowerVectorLoad(call) : lowerVectorStore(call);
}

function lowerVectorLoad(call: BuiltinCall): Value[] {
  const { builder } = call.scope;
  const memory = computeVectorMemory(call, getLaneCount(call.type));
  if (!call.name.includes("half")) return loadLanes(builder, memory, call.type);
  return loadLanes(builder, memory, getNumericType(scalars.half, getLaneCount(call.type))).map((bits) =>
    widenHalf(builder, bits, scalars.half),
  );
}

function lowerVectorStore(call: BuiltinCall): [] {
  const { builder } = call.scope;
  const { type, lanes } = at(call.arguments, 0);
  const memory = computeVectorMemory(call, lanes.length);
  if (!call.name.includes("half")) {
    storeLanes(builder, memory, type, lanes);
    return [];
  }
  // `lowerConvert` reads the rounding mode from the name.
  const halfType = getNumericType(scalars.half, lanes.length);
  storeLanes(builder, memory, halfType, lowerConvert({ ...call, type: halfType }));
  return [];
}

/** The last two arguments are an index, counted in vectors, and a pointer to scalars. */
function computeVectorMemory({ scope, name, arguments: args, span }: BuiltinCall, width: number): MemoryReference {
  const index = at(args, args.length - 2);
  const pointer = at(args, args.length - 1);
  const type = pointer.type as PointerType;
  const start = getPointeeMemory(at(pointer.lanes, 0), type, scope.locate(span));
  const isAligned = name.includes("a_half");
  const stride = getCTypeSize(type.pointee) * (isAligned && width === 3 ? 4 : width);
  return emitElementReference(
    scope.builder,
    isAligned ? { ...start, align: stride } : start,
    at(index.lanes, 0),
    stride,
  );
}
