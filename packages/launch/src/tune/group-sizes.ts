import { computeProduct, findLargestDivisor } from "@ndrange/compiler";
import type { DeviceLimits } from "ndrange";

const linearGroupSizes = [16, 32, 64, 128, 256, 512, 1024];
const tiledGroupSizes = [64, 128, 256, 1024];
const sides = [1, 2, 4, 8, 16, 32];

/** Common group sizes, widest along axis 0, with each dimension reduced to a divisor of `global`. */
export function getCommonGroupSizes(global: readonly number[], limits: DeviceLimits): number[][] {
  const shapes = (global.length === 1 ? linearGroupSizes : tiledGroupSizes).flatMap((itemCount) =>
    enumerateGroupShapes(itemCount, global.length),
  );
  return shapes
    .map((shape) => shape.map((side, axis) => findLargestDivisor(global[axis] ?? 1, side)))
    .filter((shape) => computeProduct(shape) <= limits.maxWorkGroupSize)
    .filter((shape) => shape.every((side, axis) => side <= (limits.maxWorkItemSizes[axis] ?? 1)));
}

function enumerateGroupShapes(itemCount: number, dimensions: number): number[][] {
  if (dimensions === 1) return [[itemCount]];
  return sides
    .filter((side) => side ** dimensions <= itemCount)
    .map((side) => [itemCount / side ** (dimensions - 1), ...Array<number>(dimensions - 1).fill(side)]);
}
