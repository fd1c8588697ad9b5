/** Adjusts guessed integer arguments according to their use in the kernel. */
import { axes } from "@ndrange/compiler/ir";
import { flattenElement } from "../data/element.ts";
import { getRandomRange } from "../data/generate.ts";
import type { SpecifiedArgument } from "../run/arguments.ts";
import { estimateHostLength, getAccessedLength } from "./host-length.ts";
import { hasContents, type MemoryDescriptor } from "./memory.ts";
import { isUnknownName } from "./scalars.ts";
import { createTrial, type Trial } from "./trial.ts";
import { getKernelUsage } from "./usage.ts";

/** A guessed scalar, or the maximum of a buffer's random integers. */
interface FreeParameter {
  readonly maximum: number;
  assignValue(trial: Trial, value: number): Trial;
}

function overrideInteger(trial: Trial, name: string, value: number): Trial {
  return createTrial({ ...trial, integers: new Map(trial.integers).set(name, value) });
}

/** An integer whose guessed value stops most work-items from writing is the work-item count, whatever its name. */
export function inferWorkItemCounts(first: Trial): Trial {
  const unknownNames = first.specified.flatMap((each) => {
    if (each.kind !== "value" || each.argument !== undefined || !isUnknownName(each.parameter.name)) return [];
    const { name, layout } = each.parameter;
    return layout.kind === "scalar" && layout.size >= 4 && Number.isInteger(first.values.get(name)) ? name : [];
  });
  return axes.reduce<Trial>((trial, axis) => {
    const size = first.sizes.work[axis] ?? 0;
    const isMostlyIdle = ({ extents }: Trial): boolean => 2 * extents.countWriters(axis) < size;
    if (unknownNames.length === 0 || !isMostlyIdle(trial)) return trial;
    return unknownNames.map((name) => overrideInteger(trial, name, size)).find((each) => !isMostlyIdle(each)) ?? trial;
  }, first);
}

/**
 * Lowers each free parameter by binary search until declared arrays are accessed in bounds, and specified buffers are
 * as long as a host would make them. An off-by-one access to a buffer therefore stays out of bounds.
 */
export function shrinkToBounds(first: Trial): Trial {
  const arrays = [...getKernelUsage(first.kernel).objects.keys()].filter(({ location }) => location);
  let violations = [
    ...arrays.map((array) => (trial: Trial) => trial.extents.getExtent(array).size > (array.size ?? Infinity)),
    ...first.memories.map((memory) => (trial: Trial) => {
      const { length, parameter } = memory;
      if (length === undefined || parameter.image || getAccessedLength(trial, memory) <= length) return false;
      return estimateHostLength(trial, memory) > length;
    }),
  ];
  const findViolations = (trial: Trial): typeof violations => violations.filter((isViolated) => isViolated(trial));
  let trial = first;
  for (const { maximum, assignValue } of first.specified.flatMap((each) => createFreeParameter(each, first) ?? [])) {
    violations = findViolations(trial);
    if (violations.length === 0) break;
    const remainingCount = findViolations(assignValue(trial, 1)).length;
    if (remainingCount === violations.length) continue;
    let [low, high] = [1, maximum];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (findViolations(assignValue(trial, middle)).length > remainingCount) high = middle;
      else low = middle;
    }
    trial = assignValue(trial, low);
  }
  return trial;
}

function createFreeParameter(entry: SpecifiedArgument, { values, memories }: Trial): FreeParameter | undefined {
  const { name } = entry.parameter;
  const maximum = values.get(name);
  if (entry.kind === "value" && entry.argument === undefined && typeof maximum === "number" && maximum > 1)
    return { maximum, assignValue: (trial, value) => overrideInteger(trial, name, value) };

  const index = memories.findIndex(({ parameter }) => parameter === entry.parameter);
  const memory = memories[index];
  if (entry.kind !== "memory" || memory?.argument.generate !== "random" || entry.parameter.image) return undefined;
  const [slot, ...others] = flattenElement(memory.element.layout).slots;
  if (hasContents(entry.argument) || (entry.argument.min ?? entry.argument.max) !== undefined) return undefined;
  if (!slot || slot.type.isFloat || others.some(({ type }) => type !== slot.type)) return undefined;
  const limitContents = (max: number): MemoryDescriptor => ({
    ...memory,
    argument: { ...memory.argument, min: 0, max },
  });
  return {
    maximum: getRandomRange(slot.type, {}).max,
    assignValue: (trial, max) => createTrial({ ...trial, memories: trial.memories.with(index, limitContents(max)) }),
  };
}
