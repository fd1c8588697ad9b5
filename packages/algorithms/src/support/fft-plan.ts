/** Splits a transform into passes over global memory, and each pass into stages in local memory. */
import type { ElementType } from "./element-types.ts";
import type { Workspace } from "./workspace.ts";

/** Strides are in complex numbers. */
export interface Pass {
  /** The length of the sequences that it transforms. */
  readonly length: number;
  /** The product of the lengths of the axis's earlier passes. */
  readonly previousLength: number;
  readonly axisStride: number;
  readonly inputStride: number;
  readonly outputStride: number;
  /** The sequences form `lineCount` lines of `extent`. A work-group transforms `width` sequences of a line. */
  readonly lineCount: number;
  readonly extent: number;
  readonly width: number;
  readonly groupSize: number;
}

export interface Stage {
  readonly radix: number;
  /** The distance between the elements of a butterfly. */
  readonly span: number;
  readonly firstTwiddle: number;
}

/** The factors of `size`, each the first of `radices` that divides the rest; or undefined if none does. */
export function factorize(size: number, radices: readonly number[] = [5, 3, 2]): number[] | undefined {
  const factors: number[] = [];
  for (let rest = size; rest > 1;) {
    const factor = radices.find((radix) => rest % radix === 0);
    if (!factor) return undefined;
    factors.push(factor);
    rest /= factor;
  }
  return factors;
}

/** The passes along an axis of `axisLength`, in an array of `totalCount` complex numbers. */
export function planPasses(
  workspace: Workspace,
  number: ElementType,
  axisLength: number,
  axisStride: number,
  totalCount: number,
): Pass[] {
  const { isGpu } = workspace;
  // An eighth of the local memory is left for padding.
  const capacity = Math.floor(((workspace.localMemorySize / (2 * number.size)) * 7) / 8);
  const preferredWidth = isGpu ? 8 : 16;
  // A GPU spreads one contiguous sequence over a group. A CPU needs a sequence for each lane, unless there are few.
  const isSinglePass = axisStride === 1 && axisLength <= capacity && (isGpu || totalCount <= 64);
  const maximumLength =
    isGpu || totalCount / axisLength >= preferredWidth
      ? capacity / preferredWidth
      : Math.min(capacity / preferredWidth, 256);
  let previousLength = 1;
  return (isSinglePass ? [axisLength] : splitLength(axisLength, Math.max(5, maximumLength))).map((length) => {
    const inputStride = (axisLength / length) * axisStride;
    const outputStride = previousLength * axisStride;
    const sequenceCount = totalCount / length;
    const extent = outputStride > 1 ? outputStride : inputStride > 1 ? inputStride : sequenceCount;
    // More sequences give short ones enough work for a GPU's group.
    const maximumWidth = isGpu
      ? Math.max(inputStride > 1 ? preferredWidth : 1, Math.min(capacity, 2048) / (length + 1))
      : preferredWidth;
    const width =
      2 ** Math.min(Math.floor(Math.log2(Math.min(maximumWidth, capacity / length))), Math.ceil(Math.log2(extent)));
    const groupSize = isGpu ? workspace.groupSize : width;
    const pass = {
      length,
      previousLength,
      axisStride,
      inputStride,
      outputStride,
      lineCount: sequenceCount / extent,
      extent,
      width,
      groupSize,
    };
    previousLength *= length;
    return pass;
  });
}

/** Splits `size` into few factors of similar size, each at most `maximumLength`. */
function splitLength(size: number, maximumLength: number): number[] {
  for (let count = 1; ; count++) {
    const lengths = new Array<number>(count).fill(1);
    for (const factor of factorize(size) ?? []) {
      const smallest = Math.min(...lengths);
      lengths[lengths.indexOf(smallest)] = smallest * factor;
    }
    if (Math.max(...lengths) <= maximumLength) return lengths;
  }
}

export function planStages(length: number): Stage[] {
  let span = length;
  let twiddleCount = 0;
  return (factorize(length, [10, 8, 4, 2, 5, 3]) ?? []).map((radix) => {
    span /= radix;
    const firstTwiddle = twiddleCount;
    twiddleCount += (radix - 1) * span;
    return { radix, span, firstTwiddle };
  });
}

/** The twiddle factors of all stages, in the order in which adjacent butterflies read them. */
export function createTwiddles(length: number, number: ElementType): Float32Array | Float64Array {
  const twiddles = new (number.size === 4 ? Float32Array : Float64Array)(2 * length);
  for (const { radix, span, firstTwiddle } of planStages(length)) {
    for (let index = 0; index < (radix - 1) * span; index++) {
      const angle = (-2 * Math.PI * (Math.floor(index / span) + 1) * (index % span)) / (radix * span);
      twiddles.set([Math.cos(angle), Math.sin(angle)], 2 * (firstTwiddle + index));
    }
  }
  return twiddles;
}
