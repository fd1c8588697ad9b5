/** Chooses the group size and the sizes of `local` arguments. */
import { at, computeProduct, type PointerParameter } from "@ndrange/compiler";
import type { Range } from "@ndrange/compiler/passes";
import { flattenElement } from "../data/element.ts";
import { computeHull } from "./intervals.ts";
import type { Trial } from "./trial.ts";

/** Every WebGPU device has this much, so a launch that fits can be compared across devices. */
const portableLocalMemory = 16_384;
/** Bytes reserved for padding and compiler-generated local memory. */
const compilerOverhead = 512;
/** No device has local memory for more elements, so such a range is that of an unbounded address. */
const maxLocalLength = 2 ** 20;

/** Chooses the largest groups that stay within the kernel's `local` arrays and, if possible, `portableLocalMemory`. */
export function chooseGroups(trials: readonly Trial[]): Trial {
  const fitsArrays = ({ kernel, extents }: Trial): boolean =>
    kernel.localVariables.every((array) => extents.getExtent(array).size <= (array.size ?? Infinity));
  const isPortable = (trial: Trial): boolean =>
    addDeclaredSize(trial, [...computeLocalBytes(trial, Infinity).values()]) <= portableLocalMemory;
  if (trials.length === 1) return at(trials, 0);
  return trials.find((each) => fitsArrays(each) && isPortable(each)) ?? trials.find(fitsArrays) ?? at(trials, 0);
}

/** Returns the bytes of each `local` argument. Guessed sizes are scaled down proportionally to fit in `limit`. */
export function computeLocalBytes(trial: Trial, limit: number): Map<string, number> {
  const locals = trial.specified.filter((each) => each.kind === "local");
  const requested = locals.map(({ parameter, argument }) => argument?.localBytes ?? guessLocalBytes(parameter, trial));
  const specifiedBytes = locals.map(({ argument }) => argument?.localBytes ?? 0);
  const fixedBytes = addDeclaredSize(trial, specifiedBytes);
  const scale = (limit - fixedBytes - compilerOverhead) / (addDeclaredSize(trial, requested) - fixedBytes);
  return new Map(
    locals.map(({ parameter, argument }, index) => {
      const bytes = at(requested, index);
      return [parameter.name, argument || !(scale > 0 && scale < 1) ? bytes : Math.ceil(bytes * scale)];
    }),
  );
}

function guessLocalBytes(parameter: PointerParameter, trial: Trial): number {
  const { object, pointee } = parameter;
  const { sizes, extents } = trial;
  const { size: accessedBytes, isComplete } = extents.getExtent(object);
  const { size } = flattenElement(pointee);
  const minimumLength = isComplete ? 1 : 2 * computeProduct(sizes.local ?? []);
  return size * (findHostLength(parameter, trial) ?? Math.max(Math.ceil(accessedBytes / size), minimumLength));
}

/**
 * The length that a host would allocate, if the kernel writes a whole number of elements for each work-item, or as many
 * as a size argument says. A tile with a halo or with padding writes more, and gets its accessed range instead.
 */
function findHostLength({ object, pointee }: PointerParameter, trial: Trial): number | undefined {
  const { size } = flattenElement(pointee);
  const ranges = trial.extents.getWrittenRanges(object);
  if (ranges.length === 0) return undefined;
  const countElements = ({ min, max }: Range): number => Math.floor(max / size) - Math.floor(min / size) + 1;
  const written = ranges.reduce(computeHull);
  const length = countElements(written);
  const groupSize = computeProduct(trial.sizes.local ?? []);
  const counts = [groupSize, ...trial.sizeArguments.map((each) => each.size)].filter((count) => count > 1);
  // A large offset selects one part of the memory.
  if (2 * written.min >= length * size || length > maxLocalLength) return undefined;
  if (counts.includes(length) || (groupSize > 1 && length % groupSize === 0)) return length;
  // A halo of one element has a write of its own, unlike the last iteration of `k <= n`.
  const isOffByOne = counts.includes(length - 1) && ranges.some((range) => countElements(range) === length);
  return isOffByOne ? length - 1 : undefined;
}

/** The sum of `sizes` and the sizes of the kernel's `local` variables. */
function addDeclaredSize({ kernel }: Trial, sizes: readonly number[]): number {
  return [...sizes, ...kernel.localVariables.map(({ size = 0 }) => size)].reduce((total, size) => total + size, 0);
}
