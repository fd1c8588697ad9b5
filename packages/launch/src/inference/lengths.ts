/** Infers the lengths and shapes that a launch omits. */
import { computeProduct } from "@ndrange/compiler";
import { createPackedLayout, flattenElement } from "../data/element.ts";
import { isImageFile } from "../data/file-kinds.ts";
import { throwLaunchError } from "../error.ts";
import { estimateHostLength, getAccessedLength } from "./host-length.ts";
import { guessImageShape } from "./images.ts";
import type { MemoryDescriptor } from "./memory.ts";
import type { Trial } from "./trial.ts";

export type SizedMemory = MemoryDescriptor & { readonly length: number };

/** With an unbounded address, a buffer gets this many elements per work-item, or at least a square matrix. */
const elementsPerItem = 4;
const maxMatrixLength = 2 ** 20;

/** Determines the length and shape of `memory`, and records in its argument those that its data does not imply. */
export function resolveLength(memory: MemoryDescriptor, trial: Trial): SizedMemory {
  const { logicalShape, extents } = trial;
  const { parameter, argument, element, data } = memory;
  const shape = memory.shape ?? (parameter.image && guessImageShape(parameter.image.type, logicalShape));
  if (shape) return applyShape(memory, shape);

  const length = memory.length ?? guessLength(memory, trial);
  const channels = logicalShape.length > 1 ? length / computeProduct(logicalShape) : 0;
  const canRegroup =
    isImageFile(argument.save) || (memory.length === undefined && extents.getExtent(parameter.object).isComplete);
  if ([2, 3, 4].includes(channels) && canRegroup && mayHaveChannels(memory)) {
    const { length: _, ...rest } = argument;
    const pixel = { layout: createPackedLayout(element.layout, channels) };
    return applyShape({ ...memory, argument: { ...rest, channels }, element: pixel, length: undefined }, logicalShape);
  }
  const guessed = channels === 1 ? inferBufferShape(memory, trial) : undefined;
  // Unless it is saved, a guessed shape only affects how the buffer is shown.
  if (guessed && argument.save !== undefined) return applyShape(memory, guessed);
  return { ...memory, length, shape: guessed, argument: data ? argument : { ...argument, length } };
}

/** If the stride on axis 0 equals the height of `logicalShape`, the buffer is transposed. */
function inferBufferShape({ parameter, element }: MemoryDescriptor, { logicalShape, extents }: Trial): number[] {
  const [width, height = 1, depth] = logicalShape;
  const mayDiffer = depth === undefined && height > 1 && height !== width;
  const isTransposed =
    mayDiffer && extents.getStride(parameter.object) === height * flattenElement(element.layout).size;
  return isTransposed ? logicalShape.toReversed() : [...logicalShape];
}

function applyShape(memory: MemoryDescriptor, shape: readonly number[]): SizedMemory {
  const { parameter, argument, data, length = computeProduct(shape) } = memory;
  const problem = `it has ${length} pixels, not the launch's ${shape.join(" x ")}; give its shape`;
  if (length !== computeProduct(shape)) throwLaunchError(["args", parameter.name], problem);
  return { ...memory, shape, length, argument: data?.shape ? argument : { ...argument, shape } };
}

/** Excludes buffers with `expect`, whose length and values count ungrouped elements. */
function mayHaveChannels({ argument, element }: MemoryDescriptor): boolean {
  return element.layout.kind === "scalar" && argument.channels === undefined && argument.expect === undefined;
}

function guessLength(memory: MemoryDescriptor, trial: Trial): number {
  const { global } = trial.sizes;
  const pixelCount = computeProduct(trial.logicalShape);
  const hostLength = estimateHostLength(trial, memory);
  // If the bounded accesses cover an element for each work-item, they show the size, and the others must fit in it.
  const isKnown = trial.extents.getExtent(memory.parameter.object).isComplete || hostLength === pixelCount;
  const length = isKnown ? hostLength : getAccessedLength(trial, memory);
  if (isImageFile(memory.argument.save)) {
    const channels = Math.min(Math.max(1, Math.round(length / pixelCount)), mayHaveChannels(memory) ? 4 : 1);
    if (!isKnown || length > pixelCount / 2) return channels * pixelCount;
  }
  // A buffer that this launch never accesses may be needed after an argument is edited.
  if (isKnown) return length || pixelCount;
  const squareLength = Math.min(Math.max(...global) ** 2, maxMatrixLength);
  return Math.max(length, elementsPerItem * computeProduct(global), squareLength);
}
