/**
 * The length that a host would allocate for a buffer. A host multiplies sizes, such as `3 * width * height`, so this is
 * the leading term of the accessed length as a polynomial in those sizes. Lower terms, such as the 1 in `x[i + 1]`, are
 * dropped, and become out-of-bounds accesses.
 */
import { at, computeProduct } from "@ndrange/compiler";
import { flattenElement } from "../data/element.ts";
import type { MemoryDescriptor } from "./memory.ts";
import { createTrial, type Trial } from "./trial.ts";

const maxDegree = 3;
/** Lower terms above both this many elements and half the leading term are deliberate, as in `planes[4096 + i]`. */
const maxDroppedLength = 64;

const scaledTrials = new WeakMap<Trial, Trial[]>();

export function getAccessedLength({ extents }: Trial, { parameter, element }: MemoryDescriptor): number {
  return Math.ceil(extents.getExtent(parameter.object).size / flattenElement(element.layout).size);
}

export function estimateHostLength(trial: Trial, memory: MemoryDescriptor): number {
  const { sizes, logicalShape, sizeArguments } = trial;
  const accessedLength = getAccessedLength(trial, memory);
  const pixelCount = computeProduct(logicalShape);
  if (accessedLength === pixelCount) return accessedLength;
  const leadingTerm = findLeadingTerm(trial, memory);
  if (leadingTerm === 0) return accessedLength;

  // A pitch that is a literal, or a launch too large to scale, gives only an approximate multiple of the image.
  const planeCount = (leadingTerm ?? accessedLength) / pixelCount;
  const isWholeImage = logicalShape.length > 1 && Math.abs(planeCount - Math.round(planeCount)) < planeCount / 16;
  const length = isWholeImage ? Math.round(planeCount) * pixelCount : (leadingTerm ?? accessedLength);
  // The rounding in `x / 256` can fake a leading term, which is then a multiple of no size.
  const groupCounts = sizes.global.map((size, axis) => size / (sizes.local?.[axis] ?? 1));
  const factors = [...logicalShape, ...sizes.global, ...groupCounts, ...sizeArguments.map(({ size }) => size)];
  const isProduct = length === 1 ? factors.includes(1) : factors.some((factor) => factor > 1 && length % factor === 0);
  if (!isProduct || accessedLength - length > Math.max(length / 2, maxDroppedLength)) return accessedLength;
  return Math.min(length, Math.ceil(accessedLength / pixelCount) * pixelCount);
}

/**
 * Scales all sizes by 1, 2, 3 and so on, until a finite difference of the accessed length is constant. Returns 0 if the
 * length itself is constant, and undefined if it is not a polynomial.
 */
function findLeadingTerm(trial: Trial, memory: MemoryDescriptor): number | undefined {
  const trials = scaledTrials.getOrInsert(trial, [trial]);
  const countUnbounded = ({ extents }: Trial): number => extents.getExtent(memory.parameter.object).unboundedCount;
  function getDifference(order: number, index: number): number {
    if (order > 0) return getDifference(order - 1, index + 1) - getDifference(order - 1, index);
    trials[index] ??= createTrial({ ...trial, scale: index + 1 });
    const scaled = at(trials, index);
    return countUnbounded(scaled) === countUnbounded(trial) ? getAccessedLength(scaled, memory) : Number.NaN;
  }
  for (let degree = 0, factorial = 1; degree <= maxDegree; factorial *= ++degree) {
    const difference = getDifference(degree, 0);
    if (Number.isNaN(difference)) break;
    if (difference === getDifference(degree, 1)) return degree > 0 ? Math.max(0, Math.ceil(difference / factorial)) : 0;
  }
  return undefined;
}
