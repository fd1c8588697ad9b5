/** The launches of everyday.cl. Sizes are not powers of two, and some launches leave the group size open. */
import {
  createFloat,
  createInput,
  createInt,
  createLocal,
  createOutput,
  fillRandom,
  generateBytes,
  generateFloats,
} from "./arguments.ts";
import { createLinearRange, createSquareRange, createZeroOutput, defineWorkload, type Workload } from "./workloads.ts";

const roundUp = (size: number, group: number): number => Math.ceil(size / group) * group;

export const everydayWorkloads: readonly Workload[] = [
  defineWorkload("box_blur", { reduced: 70, cpu: 1500, gpu: 6004 }, (n) => ({
    ...createSquareRange(roundUp(n, 16)),
    args: [createInput(generateFloats(n * n)), createZeroOutput(n * n), createInt(n), createInt(n)],
  })),
  defineWorkload("heat", { reduced: 80, cpu: 2000, gpu: 6000 }, (n) => ({
    global: [n, n],
    args: [
      createInput(generateFloats(n * n, 1)),
      createInput(generateFloats(n * n, 2)),
      createZeroOutput(n * n),
      createInt(n),
      createInt(n),
    ],
  })),
  defineWorkload("matvec", { reduced: 100, cpu: 3000, gpu: 8000 }, (n) => ({
    ...createLinearRange(roundUp(n, 256)),
    args: [createInput(generateFloats(n * n)), createInput(generateFloats(n)), createZeroOutput(n), createInt(n)],
  })),
  defineWorkload("gemm", { reduced: 60, cpu: 500, gpu: 3000 }, (n) => ({
    global: [roundUp(n, 32), roundUp(n, 8)],
    local: [32, 8],
    args: [
      createInput(generateFloats(n * n, 1)),
      createInput(generateFloats(n * n, 2)),
      createOutput(generateFloats(n * n, 3)),
      createFloat(1.5),
      createFloat(0.5),
      createInt(n),
    ],
  })),
  defineWorkload("transpose", { reduced: 80, cpu: 2000, gpu: 6000 }, (n) => ({
    ...createSquareRange(n),
    args: [createInput(generateFloats(n * n)), createZeroOutput(n * n), createInt(n), createInt(n)],
  })),
  defineWorkload("scan", { reduced: 2 ** 12, cpu: 2 ** 21, gpu: 2 ** 25 }, (n) => ({
    ...createLinearRange(n),
    args: [
      createInput(fillRandom(new Int32Array(n), (u) => u * 100)),
      createOutput(new Int32Array(n)),
      createLocal(1024),
    ],
  })),
  defineWorkload("particles", { reduced: 1000, cpu: 500_000, gpu: 5_000_000 }, (n) => ({
    ...createLinearRange(roundUp(n, 128), 128),
    args: [createInput(generateFloats(8 * n)), createZeroOutput(8 * n), createFloat(0.1), createInt(n)],
    outliers: 1e-5,
  })),
  defineWorkload("sepia", { reduced: 80, cpu: 2000, gpu: 6000 }, (n) => ({
    global: [n, n],
    args: [createInput(generateBytes(4 * n * n)), createOutput(new Uint8Array(4 * n * n))],
  })),
  defineWorkload("kmeans", { reduced: 1000, cpu: 200_000, gpu: 2_000_000 }, (n) => ({
    ...createLinearRange(roundUp(n, 256)),
    args: [
      createInput(generateFloats(16 * n)),
      createInput(generateFloats(256)),
      createOutput(new Int32Array(n)),
      createInt(n),
      createInt(16),
      createInt(16),
    ],
    outliers: 1e-3,
  })),
  defineWorkload("haversine", { reduced: 1000, cpu: 1_000_000, gpu: 16_000_000 }, (n) => ({
    global: [n],
    args: [createInput(generateFloats(2 * n)), createZeroOutput(n), createFloat(-0.5), createFloat(1.5)],
  })),
  defineWorkload("life", { reduced: 80, cpu: 2000, gpu: 8000 }, (n) => ({
    ...createSquareRange(n),
    args: [
      createInput(fillRandom(new Uint8Array(n * n), (u) => Number(u < 0.3))),
      createOutput(new Uint8Array(n * n)),
      createInt(n),
      createInt(n),
    ],
  })),
  defineWorkload("resize", { reduced: 80, cpu: 1200, gpu: 4000 }, (n) => ({
    global: [n, n],
    args: [
      createInput(generateFloats(4 * (0.75 * n) ** 2)),
      createZeroOutput(4 * n * n),
      createInt(0.75 * n),
      createInt(0.75 * n),
      createFloat(0.75),
    ],
  })),
];
