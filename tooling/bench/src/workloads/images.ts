import {
  createFloat,
  createInput,
  createInt,
  createOutput,
  generateBytes,
  generateFloats,
  toImage,
} from "./arguments.ts";
import { createSquareRange, defineWorkload, type Workload } from "./workloads.ts";

const sizes = { reduced: 32, cpu: 512, gpu: 2048 };
const createOutputImage = (n: number) => toImage(createOutput(new Float32Array(4 * n * n)), n);

export const imageWorkloads: readonly Workload[] = [
  defineWorkload("image_tone", sizes, (n) => ({
    ...createSquareRange(n),
    args: [toImage(createInput(generateFloats(4 * n * n)), n), createOutputImage(n), createFloat(1.5)],
  })),
  defineWorkload("image_blur", sizes, (n) => ({
    ...createSquareRange(n),
    args: [toImage(createInput(generateBytes(4 * n * n)), n), createOutputImage(n), createInt(2)],
  })),
  // The weights are multiples of 1/4, which are exact in a GPU's fixed-point filter.
  defineWorkload("image_zoom", sizes, (n) => ({
    ...createSquareRange(n),
    args: [toImage(createInput(generateFloats(n * n)), n / 2), createOutputImage(n), createFloat(0.5)],
  })),
];
