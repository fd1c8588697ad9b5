/** Decides whether the lanes should take the iterations of a kernel's loops instead of adjacent work-items. */
import { alignUp } from "@ndrange/compiler";
import {
  contains,
  countInstructions,
  getAccess,
  hasBarrier,
  type Instruction,
  type Loop,
  type Procedure,
} from "@ndrange/compiler/ir";
import { assumedTripCount, estimateCost, findInduction } from "@ndrange/compiler/passes";
import { isConsecutive } from "../../legalize/accesses.ts";
import { chunkSize } from "../../legalize/context.ts";
import { maximumMaskLanes } from "../../vectorize/gang.ts";
import { accessCosts, estimateGangCost, getScalarCost, type RegisterFile } from "../gang.ts";
import { computeDifference } from "./dependences.ts";
import { findVectorizableLoops, type VectorizableLoop } from "./index.ts";

/** The decision serves every tier, so it assumes AVX2's two registers of words. More would lengthen the remainders. */
const preferredLoopLanes = 16;
const lanesPerInstruction = 8;
/** For a vectorizable loop whose bounds are not constants. */
const unknownTripCount = 32;
/** From this trip count on, the remainder is too small a share to matter. */
const longTripCount = 128;
/** The cost of starting a vector loop, and of combining the lanes of each reduction. */
const overheadCost = 16;
/** In a loop, each lane of a strided access follows its own stream, and needs an insertion or an extraction. */
const stridedCost = 2;
/** Unknown bounds may be short, and unrolling turns a gang's strided words into transposed vectors. */
const minimumSpeedups = { overStrided: 1.25, overUnrolled: 2.25 };

/**
 * True for a kernel in which each work-item traverses its own range of memory, which a gang would gather.
 * `hasRowLoops` tells whether `unrollRowLoops` changes `procedure`.
 */
export function prefersInnerLoops(procedure: Procedure, disjointBuffers: boolean, hasRowLoops: boolean): boolean {
  const { instructions } = procedure.body;
  const loops = findVectorizableLoops(procedure, preferredLoopLanes, disjointBuffers);
  if (loops.size === 0 || instructions.some(hasBarrier)) return false;
  const getTripCount = (loop: Loop): number =>
    loops.has(loop) ? getKnownTripCount(loops.get(loop)) || unknownTripCount : estimateTripCount(loop);
  const loopCost = estimateCost(instructions, {
    getInstructionCost(each) {
      const found = each.kind === "loop" && loops.get(each);
      return found ? estimateVectorLoopCost(each, found, getTripCount(each)) : getScalarCost(each);
    },
    getLoopMultiplier: (loop) => (loops.has(loop) ? 0 : getTripCount(loop) / assumedTripCount),
  });
  const gang = estimateGangCost(procedure, {
    lanes: preferredLoopLanes,
    lanesPerInstruction,
    stridedCost,
    getTripCount,
  });
  // A gang's divergent search is only slow if it gathers.
  const isGather = (each: Instruction): boolean => {
    const stride = each.kind === "load" ? gang.shapes(each.access.address)?.stride : 0;
    return stride !== 0 && !isConsecutive(stride, getAccess(each)?.bytes ?? 0);
  };
  if (loops.entries().every(([loop, { kind }]) => kind === "search" && !contains([loop], isGather))) return false;
  // A gang that stores to long rows transposes twice, and its streams evict each other from the cache.
  const storesLongRows = areAllLong(loops) && contains([...loops.keys()], ({ kind }) => kind === "store");
  return minimumSpeedups[hasRowLoops && !storesLongRows ? "overUnrolled" : "overStrided"] * loopCost < gang.cost;
}

function estimateTripCount(loop: Loop): number {
  const induction = findInduction(loop);
  const range = induction && computeDifference(induction.bound, induction.initial);
  return range?.terms.size === 0 ? Math.max(1, range.constant / (induction?.step ?? 1)) : assumedTripCount;
}

const getKnownTripCount = (loop?: VectorizableLoop): number => (loop?.kind === "parallel" && loop.tripCount) || 0;
const areAllLong = (loops: ReadonlyMap<Loop, VectorizableLoop>): boolean =>
  loops.values().every((loop) => getKnownTripCount(loop) >= longTripCount);

/** Two registers of words, or at least a chunk of bytes. `isPreferred` is the result of `prefersInnerLoops`. */
export function chooseLoopLanes(
  procedure: Procedure,
  { registerSize }: RegisterFile,
  isPreferred: boolean,
  disjointBuffers: boolean,
): number {
  const hasNarrowAccess = contains(procedure.body.instructions, (each) => (getAccess(each)?.bytes ?? 4) < 4);
  const lanes = Math.max(registerSize / 2, hasNarrowAccess ? chunkSize : 1);
  if (!isPreferred) return lanes;
  const loops = findVectorizableLoops(procedure, preferredLoopLanes, disjointBuffers);
  if (areAllLong(loops))
    return hasNarrowAccess ? Math.min(registerSize, maximumMaskLanes) : Math.min(lanes, preferredLoopLanes);
  // A load waits for a masked store that overlaps it, even if only inactive lanes do, so a remainder stays within 64 bytes.
  const hasWideAccess = !hasNarrowAccess && contains([...loops.keys()], (each) => getAccess(each)?.bytes === 8);
  return Math.min(lanes, hasWideAccess ? preferredLoopLanes / 2 : preferredLoopLanes);
}

function estimateVectorLoopCost(loop: Loop, found: VectorizableLoop, tripCount: number): number {
  const size = countInstructions([loop]);
  // A search runs its first and last iterations as scalar code.
  if (found.kind === "search") return (tripCount * size) / lanesPerInstruction + 2 * size + overheadCost;
  const { gatherCount, reductions, recurrences } = found;
  const recurrenceSize = recurrences.values().reduce((total, each) => total + each.size, 0);
  const iterationCost = (size + recurrenceSize) / lanesPerInstruction + gatherCount * accessCosts.scattered;
  return alignUp(tripCount, preferredLoopLanes) * iterationCost + overheadCost * (1 + reductions.size);
}
