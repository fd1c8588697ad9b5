import { at, findLargestDivisor } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { DeviceLimits } from "../adapter.ts";

/**
 * Shrinks `size`, which an adapter suggested for its actual limits, to fit lower limits. The result still divides the
 * grid.
 */
export function fitGroupSize(size: Triple, { maxWorkGroupSize, maxWorkItemSizes: maxSizes }: DeviceLimits): Triple {
  const fitsAxes = size[0] <= maxSizes[0] && size[1] <= maxSizes[1] && size[2] <= maxSizes[2];
  if (fitsAxes && size[0] * size[1] * size[2] <= maxWorkGroupSize) return size;
  let remaining = maxWorkGroupSize;
  const shrinkAxis = (axis: number): number => {
    const divisor = findLargestDivisor(at(size, axis), Math.min(at(maxSizes, axis), remaining));
    remaining = Math.floor(remaining / divisor);
    return divisor;
  };
  return [shrinkAxis(0), shrinkAxis(1), shrinkAxis(2)];
}
