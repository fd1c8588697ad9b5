/** Splits gang-wide loads and stores into the forms that the target has. */
import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import type { Load, Store, Value } from "../vector-ir/nodes.ts";
import { getByteSize, getElementSize, getIntegerType, getType, isFloat, type VectorType } from "../vector-ir/types.ts";
import {
  canLoadAllLanes,
  type GangAccess,
  getBaseVector,
  getLaneAddress,
  getLaneOffsets,
  getStride,
  hasScalarBase,
  loadStagedAddress,
  redirectInactiveLoads,
  redirectInactiveStores,
  stageAddresses,
} from "./addresses.ts";
import { loadCluster, storeCluster } from "./clusters.ts";
import { chunkSize, getPartType, type LegalizeContext, type Parts } from "./context.ts";
import { matchMask, testMask } from "./masks.ts";
import { buildFromLanes, extractLane, fillRegisters, repartition, resizeLanes } from "./parts.ts";
import { areNarrowLanesClose, loadAtOffsets, loadNarrowLanes, storeAtOffsets } from "./windows.ts";

/** Whether the lanes cover consecutive elements of `bytes`, in ascending or descending order. */
export function isConsecutive(stride: number | undefined, bytes: number): boolean {
  return stride === bytes || (stride === -bytes && bytes >= 4);
}

/** Whether a load reads one byte channel of pixels with two to four channels, which shuffles can extract. */
export function isByteChannel(stride: number | undefined, bytes: number): boolean {
  return bytes === 1 && stride !== undefined && stride >= 2 && stride <= 4;
}

function reverseLanes(context: LegalizeContext, vector: Value): Value {
  const { lanes } = vector.type;
  return context.builder.shuffle(
    vector,
    vector,
    createArray(lanes, (lane) => lanes - 1 - lane),
  );
}

export function legalizeLoad(context: LegalizeContext, load: Load, access: GangAccess): Parts {
  const { builder, target } = context;
  const { type, bytes } = load;
  const stride = getStride(access);
  const partType = getPartType(target, type);
  const memoryType = isFloat(type) ? partType : getIntegerType(bytes, partType.lanes);
  const extend = (parts: Parts): Parts =>
    isFloat(type) ? parts : resizeLanes(context, "zext", parts, getElementSize(type));
  const loadVector = (vectorType: VectorType, lane: number, vectorStride: number): Value =>
    builder.append({
      ...load,
      type: vectorType,
      address: getLaneAddress(context, access, lane, vectorStride),
      mask: undefined,
    });
  const mapParts = (create: (firstLane: number) => Value): Parts =>
    createArray(type.lanes / partType.lanes, (index) => create(index * partType.lanes));

  if (stride === 0 && bytes >= 4 && !load.volatile)
    return new Array(type.lanes / partType.lanes).fill(loadVector(partType, 0, 0));
  // Inactive lanes load too, which is safe: their addresses are within reach of an active lane's.
  if (stride === bytes) return mapParts((lane) => at(extend([loadVector(memoryType, lane, bytes)]), 0));
  if (isConsecutive(stride, bytes))
    return mapParts((lane) => reverseLanes(context, loadVector(partType, lane + partType.lanes - 1, bytes)));
  if (canLoadAllLanes(access)) {
    if (bytes < 4 && areNarrowLanesClose(getLaneOffsets(access, 0, type.lanes), bytes))
      return extend(loadNarrowLanes(context, access, bytes));
    const canShuffle = bytes >= 4 && bytes === getElementSize(type) && !load.volatile;
    return mapParts((lane) => {
      const offsets = getLaneOffsets(access, lane, partType.lanes);
      return (
        (canShuffle && loadAtOffsets(context, access, partType, offsets)) || loadEachLane(context, load, access, lane)
      );
    });
  }
  const emitGather = (): Parts => gather(context, load, access);
  const canPermute = target.permuteSourceCount && getByteSize(partType) > chunkSize;
  return access.cluster && canPermute
    ? loadCluster(context, access, partType, access.cluster, emitGather)
    : emitGather();
}

/** The part of `load` that starts at `firstLane`, ignoring the mask. */
function loadEachLane(context: LegalizeContext, load: Load, access: GangAccess, firstLane: number): Value {
  const { type, bytes } = load;
  const scalarType = isFloat(type) || bytes === 8 ? getType(type.element) : getType("i32");
  return buildFromLanes(context, getPartType(context.target, type), (lane) => {
    const address = getLaneAddress(context, access, firstLane + lane);
    return context.builder.append({ ...load, type: scalarType, address, mask: undefined });
  });
}

/** The operands of a gather or scatter instruction for each part of `partType`. */
function splitIndexedAccess(
  context: LegalizeContext,
  access: GangAccess,
  partType: VectorType,
): Pick<Load, "address" | "mask">[] {
  const masks = access.mask && matchMask(context, access.mask, partType);
  return repartition(context, getBaseVector(context, access), partType.lanes).map((base, index) => ({
    address: { base, displacement: access.displacement, stride: 0 },
    mask: masks?.[index],
  }));
}

function gather(context: LegalizeContext, load: Load, access: GangAccess): Parts {
  const { builder, target } = context;
  const { type, bytes } = load;
  const partType = getPartType(target, type);
  const elementSize = getElementSize(type);
  if (elementSize >= 4 && !load.volatile) {
    // A narrower load gathers whole elements, whose other bytes are readable too, and clears those.
    const whole = { ...load, type: partType, bytes: elementSize };
    const gathers = splitIndexedAccess(context, access, partType).map((part) => ({ ...whole, ...part }));
    const extend = (part: Value): Value =>
      bytes < elementSize ? builder.apply("and", part, 2 ** (8 * bytes) - 1) : part;
    if (target.supportsAccess(at(gathers, 0))) return gathers.map((part) => extend(builder.append(part)));
  }
  const unmasked = redirectInactiveLoads(context, access);
  return createArray(type.lanes / partType.lanes, (index) =>
    loadEachLane(context, load, unmasked, index * partType.lanes),
  );
}

export function legalizeStore(context: LegalizeContext, value: Parts, bytes: number, access: GangAccess): void {
  const { builder, target } = context;
  const { mask } = access;
  if (access.cluster && target.permuteSourceCount) {
    storeCluster(context, { ...access, cluster: undefined }, (side) => legalizeStore(context, value, bytes, side));
    return;
  }
  const isReversedChunks = getStride(access) === -bytes && access.lanes * bytes >= chunkSize;
  if (!isConsecutive(getStride(access), bytes) && !isReversedChunks) {
    scatter(context, value, bytes, access);
    return;
  }
  if (mask && access.stride === bytes && (bytes >= 4 || target.hasMaskRegisters)) {
    const parts = truncateLanes(context, value, bytes);
    const partType = at(parts, 0).type;
    const stores = matchMask(context, mask, partType).map((part, index): Store => {
      const address = getLaneAddress(context, access, index * partType.lanes, bytes);
      return { kind: "store", value: at(parts, index), address, bytes, mask: part };
    });
    if (target.supportsAccess(at(stores, 0))) {
      for (const store of stores) builder.append(store);
      return;
    }
  }
  emitUnlessMasked(
    context,
    mask,
    () => storeConsecutive(context, value, bytes, access),
    () => scatter(context, value, bytes, access),
  );
}

/** Calls `emitUnmasked` for the case that all lanes of `mask` are active, and `emitMasked` for the rest. */
export function emitUnlessMasked(
  context: LegalizeContext,
  mask: Parts | undefined,
  emitUnmasked: () => void,
  emitMasked: () => void,
): void {
  const withoutYields = (emit: () => void) => (): Value[] => {
    emit();
    return [];
  };
  if (!mask) emitUnmasked();
  else
    context.builder.buildIf(
      testMask(context, "allLanes", mask),
      withoutYields(emitUnmasked),
      withoutYields(emitMasked),
      "alternate",
    );
}

function truncateLanes(context: LegalizeContext, value: Parts, bytes: number): Parts {
  return bytes < 4 ? fillRegisters(context, resizeLanes(context, "trunc", value, bytes)) : value;
}

function storeConsecutive(context: LegalizeContext, value: Parts, bytes: number, access: GangAccess): void {
  const isReversed = access.stride < 0;
  const truncated = truncateLanes(context, value, bytes);
  // Narrow lanes are shuffled only within a chunk.
  const parts = isReversed && bytes < 4 ? repartition(context, truncated, chunkSize / bytes) : truncated;
  for (const [index, part] of parts.entries()) {
    const { lanes } = part.type;
    const address = getLaneAddress(context, access, index * lanes + (isReversed ? lanes - 1 : 0), bytes);
    context.builder.append({ kind: "store", value: isReversed ? reverseLanes(context, part) : part, address, bytes });
  }
}

export function scatter(context: LegalizeContext, value: Parts, bytes: number, access: GangAccess): void {
  const { builder, target } = context;
  const { type } = at(value, 0);
  const indexedAccesses = bytes >= 4 ? splitIndexedAccess(context, access, type) : [];
  const unmasked = redirectInactiveStores(context, access);
  const isStaged = bytes < 4 && !hasScalarBase(unmasked);
  if (isStaged) stageAddresses(context, unmasked);
  for (const [index, part] of value.entries()) {
    const firstLane = index * type.lanes;
    if (bytes >= 4) {
      const store: Store = { kind: "store", value: part, bytes, ...at(indexedAccesses, index) };
      const offsets = getLaneOffsets(access, firstLane, type.lanes);
      if (hasScalarBase(access) && storeAtOffsets(context, access, part, offsets, store.mask)) continue;
      if (!hasScalarBase(unmasked) && target.supportsAccess(store)) {
        builder.append(store);
        continue;
      }
    }
    for (let lane = firstLane; lane < firstLane + type.lanes; lane++) {
      const address = isStaged ? loadStagedAddress(context, unmasked, lane) : getLaneAddress(context, unmasked, lane);
      builder.append({ kind: "store", value: extractLane(context, value, lane), address, bytes });
    }
  }
}
