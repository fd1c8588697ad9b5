/**
 * Accesses whose lanes have constant offsets from one base. Each register-sized part is moved as a few *windows*:
 * contiguous vectors of memory, whose lanes are shuffled into position.
 */
import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import type { Store, Value } from "../vector-ir/nodes.ts";
import { getElementSize, getIntegerType, getType, isMask, type VectorType } from "../vector-ir/types.ts";
import { type GangAccess, getLaneOffsets, getOffsetAddress } from "./addresses.ts";
import { chunkSize, getMaskType, type LegalizeContext, type Parts } from "./context.ts";
import { fillRegisters, shuffleParts } from "./parts.ts";

/** The starts of the fewest windows of `size` bytes that cover `extent` bytes at each of `offsets`. */
export function findWindows(offsets: readonly number[], size: number, extent: number): number[] {
  const starts: number[] = [];
  for (const offset of offsets.toSorted((a, b) => a - b))
    if (offset + extent > (starts.at(-1) ?? -Infinity) + size) starts.push(offset);
  return starts;
}

/** With more windows than this, loading each of `lanes` on its own is faster. */
export const getMaximumWindowCount = (lanes: number): number => Math.max(2, (3 * lanes) / 8);

/** With more masked stores than this, storing each of `lanes` on its own is faster. */
export const getMaximumStoreCount = (lanes: number): number => Math.max(1, lanes / 4);

const areAligned = (offsets: readonly number[], bytes: number): boolean =>
  offsets.every((offset) => offset % bytes === 0);

/** The largest power of two `n` such that every aligned run of `n` lanes is contiguous. */
export function findRunLength(offsets: readonly number[], bytes: number): number {
  let length = offsets.length;
  while (offsets.some((offset, lane) => lane % length > 0 && offset !== at(offsets, lane - 1) + bytes)) length /= 2;
  return length;
}

function loadVector(context: LegalizeContext, access: GangAccess, type: VectorType, offset: number): Value {
  const bytes = getElementSize(type);
  return context.builder.append({
    kind: "load",
    type,
    address: getOffsetAddress(context, access, offset, bytes),
    bytes,
  });
}

/** Loads the windows at `starts`. Returns a function that picks a vector from them, by the offsets of its lanes. */
export function loadWindows(
  context: LegalizeContext,
  access: GangAccess,
  type: VectorType,
  starts: readonly number[],
): (offsets: readonly number[]) => Value {
  const windows = starts.map((start) => loadVector(context, access, type, start));
  const getIndex = (offset: number): number => {
    const window = starts.findLastIndex((start) => start <= offset);
    return window * type.lanes + (offset - at(starts, window)) / getElementSize(type);
  };
  return (offsets) => at(shuffleParts(context, windows, offsets.map(getIndex)), 0);
}

/** One legal vector of `type`, with elements of 4 or 8 bytes, or undefined if `offsets` are too far apart. */
export function loadAtOffsets(
  context: LegalizeContext,
  access: GangAccess,
  type: VectorType,
  offsets: readonly number[],
): Value | undefined {
  const { builder } = context;
  const bytes = getElementSize(type);
  if (!areAligned(offsets, bytes)) return undefined;
  if (new Set(offsets).size === 1)
    return builder.append({ kind: "load", type, address: getOffsetAddress(context, access, at(offsets, 0), 0), bytes });
  const starts = findWindows(offsets, type.lanes * bytes, bytes);
  const runLength = findRunLength(offsets, bytes);
  const runCount = type.lanes / runLength;
  if (runLength * bytes >= chunkSize && runCount <= Math.max(2, 2 * starts.length - 1)) {
    const runType = getType(type.element, runLength);
    return builder.concat(
      createArray(runCount, (run) => loadVector(context, access, runType, at(offsets, run * runLength))),
    );
  }
  return starts.length <= getMaximumWindowCount(type.lanes)
    ? loadWindows(context, access, type, starts)(offsets)
    : undefined;
}

/** Each 16 bytes of a result take a shuffle for each window. */
const maximumNarrowWindowCount = 4;

/** Whether `loadNarrowLanes` can load elements of 1 or 2 `bytes` at the `offsets` of all lanes. */
export function areNarrowLanesClose(offsets: readonly number[], bytes: number): boolean {
  const chunkLanes = chunkSize / bytes;
  const isClose = (chunk: number): boolean =>
    findWindows(offsets.slice(chunk * chunkLanes, (chunk + 1) * chunkLanes), chunkSize, bytes).length <=
    maximumNarrowWindowCount / bytes;
  return offsets.length >= chunkLanes && createArray(offsets.length / chunkLanes, isClose).every(Boolean);
}

/** Loads every lane of `access`, and returns vectors with elements of `bytes`. */
export function loadNarrowLanes(context: LegalizeContext, access: GangAccess, bytes: number): Parts {
  const chunkLanes = chunkSize / bytes;
  const chunks = createArray(access.lanes / chunkLanes, (chunk) => {
    const offsets = getLaneOffsets(access, chunk * chunkLanes, chunkLanes);
    const byteOffsets = offsets.flatMap((offset) => createArray(bytes, (byte) => offset + byte));
    const pick = loadWindows(context, access, getType("i8", chunkSize), findWindows(offsets, chunkSize, bytes));
    return context.builder.convert("bitcast", getIntegerType(bytes, chunkLanes), pick(byteOffsets));
  });
  return fillRegisters(context, chunks);
}

/** Stores the legal vector `value`, with elements of 4 or 8 bytes. Returns false, and emits nothing, if it cannot. */
export function storeAtOffsets(
  context: LegalizeContext,
  access: GangAccess,
  value: Value,
  offsets: readonly number[],
  mask: Value | undefined,
): boolean {
  const { builder, target } = context;
  const { lanes } = value.type;
  const bytes = getElementSize(value.type);
  const createStore = (vector: Value, offset: number, storeMask?: Value): Store => {
    const address = getOffsetAddress(context, access, offset, bytes);
    return { kind: "store", value: vector, address, bytes, mask: storeMask };
  };
  const runLength = findRunLength(offsets, bytes);
  if (!mask && runLength * bytes >= chunkSize) {
    for (let lane = 0; lane < lanes; lane += runLength)
      builder.append(createStore(builder.slice(value, lane, runLength), at(offsets, lane)));
    return true;
  }
  const starts = findWindows(offsets, lanes * bytes, bytes);
  // Of two lanes with one address, the mask decides which is stored.
  const hasConflicts = mask !== undefined && new Set(offsets).size < lanes;
  if (hasConflicts || !areAligned(offsets, bytes) || starts.length > getMaximumStoreCount(lanes)) return false;
  const stores = starts.map((start) => {
    const sourceLanes = createArray(lanes, (lane) => offsets.lastIndexOf(start + lane * bytes));
    const indices = sourceLanes.map((source, lane) => (source < 0 ? lane : source));
    const window = builder.shuffle(value, value, indices);
    return createStore(window, start, shuffleMask(context, value.type, mask, sourceLanes));
  });
  if (!stores.every((store) => !store.mask || target.supportsAccess(store))) return false;
  for (const store of stores) builder.append(store);
  return true;
}

/** Lane `k` of the result is lane `sourceLanes[k]` of `mask`, or inactive if that is -1. */
export function shuffleMask(
  { builder, target }: LegalizeContext,
  dataType: VectorType,
  mask: Value | undefined,
  sourceLanes: readonly number[],
): Value | undefined {
  if (sourceLanes.every((source, lane) => (mask ? source === lane : source >= 0))) return mask;
  const maskType = getMaskType(target, dataType);
  if (!mask) return builder.getConstant(maskType, (lane) => (at(sourceLanes, lane) < 0 ? 0 : -1));
  const type = getIntegerType(getElementSize(dataType), dataType.lanes);
  const zero = builder.getConstant(type, 0);
  const indices = sourceLanes.map((source, lane) => (source < 0 ? type.lanes + lane : source));
  const shuffled = builder.shuffle(isMask(maskType) ? builder.convert("sext", type, mask) : mask, zero, indices);
  return isMask(maskType) ? builder.compare("slt", shuffled, zero) : shuffled;
}
