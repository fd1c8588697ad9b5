import { type Axis, contains, type Triple } from "@ndrange/compiler/ir";
import { preferredGroupSize, warpSize } from "../hardware.ts";
import type { CoarsenedKernel } from "./builder.ts";
import type { CoarseningConstraints } from "./constraints.ts";
import { analyzeWarpShapes } from "./warp.ts";

/** A launch with few threads spreads over more of the device in small groups. Every WebGPU device allows this size. */
const smallGroup = 64;
/** A GPU starts only about one group per nanosecond, which limits the throughput of short threads in smaller groups. */
const largeGroup = 512;
/**
 * A warp this wide covers several rows. A kernel that stores by columns then writes whole sectors, and the threads of a
 * loop with a varying trip count are closer together, and so tend to exit together.
 */
const narrowWarp = 8;
const sectorSize = 32;

/** The group size for a kernel that does not observe its groups. It need not divide the launch. */
export function chooseThreadGroupSize(
  { procedure, factors }: CoarsenedKernel,
  { extents, oversubscription, maximumThreads, choice }: CoarseningConstraints,
): Triple {
  if (typeof choice?.groupSize === "object") return choice.groupSize;
  const { instructions } = procedure.body;
  const isShortThread = factors[0] * factors[1] === 1 && !contains(instructions, ({ kind }) => kind === "loop");
  const estimate = oversubscription === 1 ? smallGroup : isShortThread ? largeGroup : preferredGroupSize;
  const budget = Math.min(maximumThreads || estimate, choice?.groupSize ?? estimate);
  const getThreadCount = (axis: Axis): number => Math.max(1, extents[axis] / factors[axis]);

  const shapes = oversubscription > 1 && getThreadCount(1) > 1 ? analyzeWarpShapes(procedure) : undefined;
  const storesColumns = contains(
    instructions,
    (instruction) =>
      instruction.kind === "store" && Math.abs(shapes?.(instruction.access.address)?.stride ?? 0) > 8 * sectorSize,
  );
  const hasDivergentLoop = contains(
    instructions,
    (instruction) => instruction.kind === "loop" && !!shapes && !shapes(instruction.condition),
  );
  const height = Math.min(
    getThreadCount(1),
    budget / Math.min(getThreadCount(0), storesColumns || hasDivergentLoop ? narrowWarp : warpSize),
  );
  const width = Math.min(getThreadCount(0), budget / height);
  return [width, height, Math.min(getThreadCount(2), budget / (width * height))];
}
