import type { Unit } from "./scope.ts";

export interface Launch {
  readonly global: readonly number[];
  readonly local?: readonly number[];
  readonly offset?: readonly number[];
  /** The scalar argument that bounds loops. */
  readonly m: number;
  /** Whether `out` and `alias` are one buffer. */
  readonly aliased: boolean;
  /** The byte offset of each buffer argument in a larger parent. A native driver gets whole buffers instead. */
  readonly bufferOffsets?: readonly number[];
}

export const maxGroupSize = 64;

export const computeProduct = (sizes: readonly number[]): number => sizes.reduce((a, b) => a * b, 1);

export const isNonUniform = ({ global, local }: Launch): boolean =>
  global.some((size, axis) => size % (local?.[axis] ?? 1) !== 0);

export function generateLaunch(
  { random, usesGroupQueries, isDense }: Unit,
  allowNonUniform: boolean,
  maxWorkItemCount: number,
): Launch {
  const dimensions = random.pick(isDense ? [1, 2, 2, 2, 2, 2, 3] : [1, 1, 2, 2, 2, 3]);
  const hasPartialGroups = random.drawBoolean(0.25) && allowNonUniform;
  const widths = isDense ? [3, 4, 8, 8, 16] : [1, 2, 3, 4, 5, 7, 8, 8, 12, 16, 16, 17, 24, 32, 33, 64];
  for (;;) {
    const local = Array.from({ length: dimensions }, (_, axis) =>
      random.pick(axis === 0 ? widths : [1, 2, 2, 3, 4, 4, 8]),
    );
    const global = local.map(
      (size) => size * random.pick([1, 2, 2, 3, 4, 4, 8]) - (hasPartialGroups ? random.drawBelow(size) : 0),
    );
    if (computeProduct(local) > maxGroupSize || computeProduct(global) > maxWorkItemCount) continue;
    return {
      global,
      // A kernel that queries its group needs an explicit local size, since each device chooses a different default.
      local: usesGroupQueries || random.drawBoolean(0.4) ? local : undefined,
      offset: random.drawBoolean(0.25) ? global.map(() => random.pick([0, 1, 5, 16, 1001])) : undefined,
      m: random.drawBelow(9),
      aliased: random.drawBoolean(0.3),
    };
  }
}
