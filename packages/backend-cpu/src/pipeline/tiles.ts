/** Partitions a launch into tiles, the unit of work of a thread. */
import type { CompiledKernel } from "@ndrange/compiler";
import { type Axis, axes, findFreeValues, type Triple } from "@ndrange/compiler/ir";
import { generalKernel, getKernelTraits } from "@ndrange/compiler/passes";

/** A tile is the launch's work-group, unless the kernel does not observe its groups. */
export interface Tiling {
  readonly size: Triple;
  readonly remainderAxes: readonly Axis[];
  /** The vectorized axis. Tiles are numbered along it first. */
  readonly laneAxis: Axis;
}

const roundDownToPowerOfTwo = (value: number): number => 2 ** Math.floor(Math.log2(Math.max(1, value)));
const roundUpToPowerOfTwo = (value: number): number => 2 ** Math.ceil(Math.log2(value));

const tilesPerLaunch = 256;
/** A launch gains more from a full gang than from finer load balancing, down to this many tiles. */
const minimumTileCount = 32;
const minimumTileSize = 16;
/** Each row and each column of a transposing kernel's tile then covers whole cache lines. */
const transposingTileSide = 32;

/** With the defaults, small launches of many sizes get the same tile, and so share their code. */
export interface TilingOptions {
  readonly isSpecialized?: boolean;
  /** The threads that the launch is long enough to keep busy. */
  readonly threadCount?: number;
}

/**
 * Long rows suit the prefetcher; a kernel with loops gains more from square tiles, whose rows reuse cache lines.
 * `isTransposing` is called only for a large launch.
 */
export function chooseTile(
  global: Triple,
  hasLoops: boolean,
  gangWidth: number,
  isTransposing: () => boolean,
  { isSpecialized = false, threadCount = 1 }: TilingOptions = {},
): Triple {
  const [x, y, z] = global;
  const itemCount = x * y * z;
  const preferredSize = 4 ** Math.floor(Math.log2(itemCount / tilesPerLaunch) / 2);
  const fullGangSize = isSpecialized ? Math.min(2 * gangWidth, roundDownToPowerOfTwo(itemCount / minimumTileCount)) : 0;
  // A few work-items with loops may each run long, and another thread helps them more than another lane does.
  const maximumSize = hasLoops ? Math.min(256, roundDownToPowerOfTwo(itemCount / threadCount)) : 256;
  const size = Math.min(maximumSize, Math.max(minimumTileSize, preferredSize, fullGangSize));
  if (size === 256 && !hasLoops && Math.min(x, y) >= transposingTileSide && isTransposing())
    return [transposingTileSide, transposingTileSide, 1];
  const width = Math.min(roundUpToPowerOfTwo(x), hasLoops && y > 1 ? Math.min(gangWidth, size) : size);
  return [width, Math.min(roundDownToPowerOfTwo(y), size / width), 1];
}

/** The axes on which the last tile extends past the global size. */
export function findRemainderAxes(global: Triple, tile: Triple): Axis[] {
  return axes.filter((axis) => global[axis] % tile[axis] !== 0);
}

/** The tiling that tools assume for `kernel` when there is no launch. */
export function chooseTypicalTiling(kernel: CompiledKernel): Tiling {
  const size = kernel.requiredGroupSize ?? [16, 16, 1];
  const used = new Set<Axis>([0]);
  for (const value of findFreeValues(generalKernel(kernel).body.instructions))
    if (value.kind === "id") used.add(value.axis);
  const extents: Triple = [size[0], used.has(1) ? size[1] : 1, used.has(2) ? size[2] : 1];
  const laneAxis = getKernelTraits(kernel).chooseLaneAxis({ global: extents, local: extents });
  return { size, remainderAxes: [], laneAxis };
}
