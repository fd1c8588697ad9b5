/** Splits a launch's grid into dispatches, and private arrays between a thread and a buffer. Axes are the variant's. */
import { alignUp } from "@ndrange/compiler";
import type { MemoryObject, Triple } from "@ndrange/compiler/ir";
import { NDRangeError } from "@ndrange/core";

/** The private arrays that are kept in global memory. */
export interface SpilledArrays {
  readonly objects: ReadonlySet<MemoryObject>;
  readonly bytesPerThread: number;
}

/** The buffer that holds the spilled private arrays of one dispatch. The next dispatch reuses it. */
export interface SpillLayout {
  readonly groupCount: number;
  readonly size: number;
}

/** A larger buffer would not be kept for reuse by the scratch pool. */
const preferredSpillSize = 256 * 2 ** 20;

/** Returns the size of equal dispatches that have at most `maxPerAxis` groups on an axis and `maxTotal` in all. */
export function getDispatchSize(
  [width, height, depth]: Triple,
  maxPerAxis: number,
  maxTotal: number = Infinity,
): Triple {
  const splitAxis = (count: number, limit: number): number =>
    Math.ceil(count / Math.ceil(count / Math.min(maxPerAxis, Math.floor(limit))));
  const x = splitAxis(width, maxTotal);
  const y = splitAxis(height, maxTotal / x);
  return [x, y, splitAxis(depth, maxTotal / (x * y))];
}

/**
 * Keeps the smallest private arrays within `budget` bytes, since a driver may hold those in registers. Each array takes
 * a multiple of `unit` bytes.
 */
export function selectSpilledArrays(usedObjects: Iterable<MemoryObject>, budget: number, unit: number): SpilledArrays {
  const getPaddedSize = ({ size = 0 }: MemoryObject): number => Math.max(unit, alignUp(size, unit));
  const arrays = [...usedObjects].filter(({ space }) => space === "private");
  const objects = new Set<MemoryObject>();
  let bytesPerThread = 0;
  let totalSize = 0;
  for (const object of arrays.sort((a, b) => getPaddedSize(a) - getPaddedSize(b))) {
    totalSize += getPaddedSize(object);
    if (totalSize <= budget) continue;
    objects.add(object);
    bytesPerThread += getPaddedSize(object);
  }
  return { objects, bytesPerThread };
}

/** Throws unless the spilled arrays of one group fit in a buffer. Returns their size. */
export function checkSpillSize({ bytesPerThread }: SpilledArrays, [x, y, z]: Triple, maxBufferSize: number): number {
  const threadCount = x * y * z;
  const bytesPerGroup = threadCount * bytesPerThread;
  if (bytesPerGroup <= maxBufferSize) return bytesPerGroup;
  const need = `a group of ${threadCount} work-items needs ${bytesPerThread} bytes of private memory for each`;
  const limit = `the GPU allows a group ${maxBufferSize} bytes in all`;
  throw new NDRangeError("OUT_OF_RESOURCES", `${need}, and ${limit}; use a global buffer, or the "cpu" device`);
}

/** Returns `undefined` for a kernel that spills no arrays. */
export function getSpillLayout(
  spilled: SpilledArrays,
  groupSize: Triple,
  [width, height, depth]: Triple,
  maxBufferSize: number,
): SpillLayout | undefined {
  if (spilled.bytesPerThread === 0) return undefined;
  const bytesPerGroup = checkSpillSize(spilled, groupSize, maxBufferSize);
  const fittingCount = Math.max(1, Math.floor(Math.min(preferredSpillSize, maxBufferSize) / bytesPerGroup));
  const groupCount = Math.min(width * height * depth, fittingCount);
  return { groupCount, size: groupCount * bytesPerGroup };
}
