import {
  type Argument,
  createFloat,
  createInput,
  createInt,
  createLocal,
  createOutput,
  createUpdated,
  fillRandom,
  generateBytes,
  generateFloats,
} from "./arguments.ts";

/** "gpu" fills a large GPU; "reduced" is for tests. */
export type Size = "reduced" | "cpu" | "gpu";

export interface Launch {
  readonly global: readonly number[];
  readonly local?: readonly number[];
  readonly args: readonly Argument[];
  /** The fraction of elements that may differ, for kernels whose control flow depends on rounding. */
  readonly outliers?: number;
  /** Replaces the relative tolerance for floats, for kernels that call `native_` functions. */
  readonly tolerance?: number;
  /** Restores the buffers before each timed launch, for kernels whose work depends on what they overwrite. */
  readonly resets?: boolean;
}

export interface Workload {
  readonly name: string;
  /** By default `name`. Workloads that share a kernel must give the same outputs. */
  readonly kernel?: string;
  launch(size: Size): Launch;
}

export interface ProgramSource {
  readonly source: string;
  readonly options?: string;
}

/** A workload with a program of its own. */
export interface ExternalWorkload extends Workload {
  program(): ProgramSource;
}

export const defineWorkload = (
  name: string,
  sizes: Record<Size, number>,
  createLaunch: (n: number) => Launch,
): Workload => ({
  name,
  launch: (size) => createLaunch(sizes[size]),
});

export const createZeroOutput = (length: number) => createOutput(new Float32Array(length));
export const createSquareRange = (n: number) => ({ global: [n, n], local: [16, 16] });
export const createLinearRange = (n: number, group = 256) => ({ global: [n], local: [group] });

const createMatmulLaunch = (n: number): Launch => ({
  ...createSquareRange(n),
  args: [
    createInput(generateFloats(n * n, 1)),
    createInput(generateFloats(n * n, 2)),
    createZeroOutput(n * n),
    createInt(n),
  ],
});

function createSpmvLaunch(rows: number): Launch {
  let count = 0;
  const starts = fillRandom(new Int32Array(rows + 1), (u, row) => {
    if (row > 0) count += 1 + Math.floor(u * 31);
    return count;
  });
  const columns = fillRandom(new Int32Array(count), (u) => u * rows);
  return {
    ...createLinearRange(rows),
    args: [
      createInput(starts),
      createInput(columns),
      createInput(generateFloats(count, 1)),
      createInput(generateFloats(rows, 2)),
      createZeroOutput(rows),
      createInt(rows),
    ],
  };
}

export const workloads: readonly Workload[] = [
  defineWorkload("saxpy", { reduced: 2 ** 12, cpu: 2 ** 22, gpu: 2 ** 25 }, (n) => ({
    ...createLinearRange(n),
    args: [createInput(generateFloats(n, 1)), createUpdated(generateFloats(n, 2)), createFloat(0.5)],
  })),
  defineWorkload("matmul", { reduced: 64, cpu: 512, gpu: 4096 }, createMatmulLaunch),
  defineWorkload("matmul_tiled", { reduced: 64, cpu: 512, gpu: 4096 }, createMatmulLaunch),
  defineWorkload("reduce", { reduced: 2 ** 12, cpu: 2 ** 22, gpu: 2 ** 25 }, (n) => ({
    ...createLinearRange(n),
    args: [createInput(generateFloats(n)), createZeroOutput(n / 256), createLocal(1024)],
  })),
  defineWorkload("nbody", { reduced: 256, cpu: 4096, gpu: 65536 }, (n) => ({
    ...createLinearRange(n, 64),
    args: [createInput(generateFloats(4 * n)), createZeroOutput(4 * n), createInt(n)],
  })),
  defineWorkload("black_scholes", { reduced: 2 ** 12, cpu: 2 ** 21, gpu: 2 ** 24 }, (n) => ({
    ...createLinearRange(n),
    args: [
      createInput(generateFloats(n, 1)),
      createInput(generateFloats(n, 2)),
      createInput(generateFloats(n, 3)),
      createZeroOutput(n),
    ],
  })),
  defineWorkload("mandelbrot", { reduced: 64, cpu: 1024, gpu: 8192 }, (n) => ({
    ...createSquareRange(n),
    args: [createOutput(new Int32Array(n * n)), createInt(n)],
    outliers: 0.01,
  })),
  defineWorkload("convolve", { reduced: 64, cpu: 1024, gpu: 8192 }, (n) => ({
    ...createSquareRange(n),
    args: [
      createInput(generateFloats((n + 6) ** 2)),
      createInput(generateFloats(49)),
      createZeroOutput(n * n),
      createInt(n),
      createInt(3),
    ],
  })),
  defineWorkload("hash", { reduced: 2 ** 10, cpu: 2 ** 18, gpu: 2 ** 23 }, (n) => ({
    ...createLinearRange(n),
    args: [createOutput(new Uint32Array(n)), createInt(256)],
  })),
  defineWorkload("histogram", { reduced: 2 ** 19, cpu: 2 ** 23, gpu: 2 ** 27 }, (n) => ({
    ...createLinearRange(n / 512),
    args: [createInput(generateBytes(n)), createOutput(new Uint32Array(256)), createInt(n)],
  })),
  defineWorkload("sobel", { reduced: 64, cpu: 2048, gpu: 8192 }, (n) => ({
    ...createSquareRange(n),
    args: [createInput(generateBytes(n * n)), createOutput(new Uint8Array(n * n)), createInt(n), createInt(n)],
  })),
  defineWorkload("spmv", { reduced: 2 ** 10, cpu: 2 ** 17, gpu: 2 ** 21 }, createSpmvLaunch),
];
