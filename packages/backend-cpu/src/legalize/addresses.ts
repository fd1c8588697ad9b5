import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import { maximumReach, scratchHeader } from "../memory-map.ts";
import type { VectorBuilder } from "../vector-ir/builder.ts";
import type { Address, Value } from "../vector-ir/nodes.ts";
import { getType, i32Type, isScalar } from "../vector-ir/types.ts";
import { getPartType, type LegalizeContext, type Parts } from "./context.ts";
import { matchMask } from "./masks.ts";
import { extractLane, repartition } from "./parts.ts";

/** The addresses and mask of a gang-wide access, with their values split into parts. */
export interface GangAccess extends Omit<Address, "base"> {
  readonly lanes: number;
  readonly base: Parts;
  readonly mask?: Parts;
}

export const hasScalarBase = ({ base }: GangAccess): boolean => isScalar(at(base, 0).type);

/** The distance between adjacent lanes, if it is constant. */
export const getStride = (access: GangAccess): number | undefined =>
  hasScalarBase(access) && !access.offsets ? access.stride : undefined;

/** The distance of `lane` from a scalar base. */
export const getLaneOffset = ({ offsets, stride }: Omit<Address, "base">, lane: number): number =>
  offsets?.[lane] ?? Math.imul(stride, lane);

/** The distances from a scalar base of `count` lanes, from `firstLane` on. */
export const getLaneOffsets = (access: GangAccess, firstLane: number, count: number): number[] =>
  createArray(count, (lane) => getLaneOffset(access, firstLane + lane));

/** The address at `offset` from a scalar base. `stride` is that of the returned address. */
export function getOffsetAddress(
  context: LegalizeContext,
  access: GangAccess,
  offset: number,
  stride: number,
): Address {
  return offsetAddress(
    context.builder,
    { base: at(access.base, 0), displacement: access.displacement, stride },
    offset,
  );
}

/** The address of `lane`, ignoring the mask. `stride` is that of the returned address. */
export function getLaneAddress(context: LegalizeContext, access: GangAccess, lane: number, stride = 0): Address {
  const { base, displacement } = access;
  if (!hasScalarBase(access)) return { base: extractLane(context, base, lane), displacement, stride };
  return getOffsetAddress(context, access, getLaneOffset(access, lane), stride);
}

/** Skylake cannot forward from the upper half of a 64-byte store to a narrower load. */
const maximumStagedLanes = 8;

const getStagingSlot = ({ scratch }: LegalizeContext, lane: number, stride: number): Address => ({
  base: scratch,
  displacement: scratchHeader.results + 4 * lane,
  stride,
});

/**
 * Stores the vector base of `access` in scratch memory. Extracting each lane's address would compete with the
 * extraction of the stored values for the shuffle port.
 */
export function stageAddresses(context: LegalizeContext, { base }: GangAccess): void {
  const partLanes = Math.min(at(base, 0).type.lanes, maximumStagedLanes);
  for (const [index, value] of repartition(context, base, partLanes).entries())
    context.builder.append({ kind: "store", value, address: getStagingSlot(context, index * partLanes, 4), bytes: 4 });
}

/** The address of `lane`, after `stageAddresses`. */
export function loadStagedAddress(context: LegalizeContext, { displacement }: GangAccess, lane: number): Address {
  const address = getStagingSlot(context, lane, 0);
  return { base: context.builder.append({ kind: "load", type: i32Type, address, bytes: 4 }), displacement, stride: 0 };
}

/**
 * Adds `distance` to `address`. The base gets a multiple of half of `maximumReach`, so nearby accesses share it, and
 * the displacement gets the rest.
 */
export function offsetAddress(builder: VectorBuilder, address: Address, distance: number): Address {
  const total = (address.displacement + distance) | 0;
  const displacement = total & (maximumReach / 2 - 1);
  return { ...address, base: builder.apply("add", address.base, total - displacement), displacement };
}

/** An `i32` address for each lane, without the displacement. */
export function getBaseVector({ builder, target }: LegalizeContext, access: GangAccess): Parts {
  if (!hasScalarBase(access)) return access.base;
  const type = getPartType(target, getType("i32", access.lanes));
  return createArray(access.lanes / type.lanes, (index) => {
    const distances = builder.getConstant(type, (lane) => getLaneOffset(access, index * type.lanes + lane));
    return builder.apply("add", builder.splat(at(access.base, 0), type.lanes), distances);
  });
}

/** Whether every lane's address is a constant distance from a scalar base, and may be read even if it is inactive. */
export function canLoadAllLanes(access: GangAccess): boolean {
  if (!hasScalarBase(access)) return false;
  const offsets = getLaneOffsets(access, 0, access.mask ? access.lanes : 1);
  return Math.max(...offsets) - Math.min(...offsets) < maximumReach;
}

/** An unmasked load: an inactive lane reads address 0, unless it is within reach of an active lane. */
export function redirectInactiveLoads(context: LegalizeContext, access: GangAccess): GangAccess {
  if (!access.mask || canLoadAllLanes(access)) return { ...access, mask: undefined };
  const base = selectBases(context, getBaseVector(context, access), access.mask, context.builder.getInt32(0));
  return { lanes: access.lanes, base, displacement: access.displacement, stride: 0 };
}

/** An unmasked store: an inactive lane writes a discard slot, since blending would race with other threads. */
export function redirectInactiveStores(context: LegalizeContext, access: GangAccess): GangAccess {
  const { builder, scratch } = context;
  if (!access.mask) return access;
  const addresses = getBaseVector(context, access).map((part) => builder.apply("add", part, access.displacement));
  const base = selectBases(context, addresses, access.mask, builder.apply("add", scratch, scratchHeader.discard));
  return { lanes: access.lanes, base, displacement: 0, stride: 0 };
}

function selectBases(context: LegalizeContext, bases: Parts, mask: Parts, inactiveBase: Value): Parts {
  const { builder } = context;
  const { type } = at(bases, 0);
  const inactive = builder.splat(inactiveBase, type.lanes);
  return matchMask(context, mask, type).map((part, index) => builder.select(part, at(bases, index), inactive));
}
