import { at, findLargestDivisor } from "@ndrange/compiler";
import { axes, type Triple } from "@ndrange/compiler/ir";
import type { DeviceLimits } from "@ndrange/core";
import { preferredGroupSize, warpSize } from "../hardware.ts";

/** A group size that divides `global`, has up to 256 work-items, and is as wide as a warp if possible. */
export function suggestGroupSize(global: Triple, limits: DeviceLimits): Triple {
  const size: [number, number, number] = [1, 1, 1];
  const budget = Math.min(preferredGroupSize, limits.maxWorkGroupSize);
  const growAxis = (axis: number, maximum: number): void => {
    const others = (size[0] * size[1] * size[2]) / at(size, axis);
    size[axis] = findLargestDivisor(
      at(global, axis),
      Math.min(maximum, budget / others, at(limits.maxWorkItemSizes, axis)),
    );
  };
  growAxis(0, warpSize);
  if (size[0] < warpSize) growAxis(0, budget);
  for (const axis of axes.slice(1)) growAxis(axis, budget);
  growAxis(0, budget);
  return size;
}
