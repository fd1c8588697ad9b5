/** The launches of half.cl. Halves are passed as bytes, so outputs must match exactly. */
import { createFloat, createInput, createInt, createOutput, generateBytes, generateFloats } from "./arguments.ts";
import { createLinearRange, createSquareRange, createZeroOutput, defineWorkload, type Workload } from "./workloads.ts";

const BLOCK_SIZE = 18;
const WEIGHTS_PER_BLOCK = 32;

function generateHalves(length: number, seed: number): Uint8Array {
  return new Uint8Array(new Float16Array(generateFloats(length, seed).map((u) => u - 0.5)).buffer);
}

const createHalfOutput = (length: number) => createOutput(new Uint8Array(2 * length));

function generateQuantizedBlocks(blockCount: number): Uint8Array {
  const bytes = generateBytes(BLOCK_SIZE * blockCount);
  const view = new DataView(bytes.buffer);
  for (const [index, scale] of generateFloats(blockCount).entries()) view.setFloat16(BLOCK_SIZE * index, scale, true);
  return bytes;
}

export const halfWorkloads: readonly Workload[] = [
  defineWorkload("half_gemm", { reduced: 16, cpu: 512, gpu: 2048 }, (n) => ({
    ...createSquareRange(n),
    args: [
      createInput(generateHalves(n * n, 1)),
      createInput(generateHalves(n * n, 2)),
      createHalfOutput(n * n),
      createInt(n),
    ],
  })),
  defineWorkload("half_scale_add", { reduced: 256, cpu: 1 << 20, gpu: 1 << 23 }, (n) => ({
    ...createLinearRange(n),
    args: [
      createInput(generateHalves(4 * n, 1)),
      createInput(generateHalves(4 * n, 2)),
      createHalfOutput(4 * n),
      createFloat(1.5),
    ],
  })),
  defineWorkload("half_quantized_matvec", { reduced: 64, cpu: 4096, gpu: 12_288 }, (n) => ({
    ...createLinearRange(n, 64),
    args: [
      createInput(generateQuantizedBlocks((n * n) / WEIGHTS_PER_BLOCK)),
      createInput(generateHalves(n, 1)),
      createZeroOutput(n),
      createInt(n / WEIGHTS_PER_BLOCK),
    ],
  })),
];
