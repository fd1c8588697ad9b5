/** The launches of double.cl. */
import { createInput, createInt, createOutput, fillRandom } from "./arguments.ts";
import { createLinearRange, createSquareRange, defineWorkload, type Workload } from "./workloads.ts";

const createDoubleInput = (length: number, seed?: number) =>
  createInput(fillRandom(new Float64Array(length), (u) => u / 1.1, seed));
const createDoubleOutput = (length: number) => createOutput(new Float64Array(length));
const chargeCount = 256;

export const doubleWorkloads: readonly Workload[] = [
  defineWorkload("double_axpy", { reduced: 256, cpu: 2 ** 21, gpu: 2 ** 24 }, (n) => ({
    ...createLinearRange(n),
    args: [createDoubleInput(n, 1), createDoubleInput(n, 2), createDoubleOutput(n)],
  })),
  defineWorkload("double_stencil", { reduced: 16, cpu: 1024, gpu: 4096 }, (n) => ({
    ...createSquareRange(n),
    args: [createDoubleInput(n * n), createDoubleOutput(n * n), createInt(n)],
  })),
  defineWorkload("double_matmul", { reduced: 16, cpu: 256, gpu: 1024 }, (n) => ({
    ...createSquareRange(n),
    args: [createDoubleInput(n * n, 1), createDoubleInput(n * n, 2), createDoubleOutput(n * n), createInt(n)],
  })),
  defineWorkload("double_potential", { reduced: 16, cpu: 2 ** 14, gpu: 2 ** 19 }, (n) => ({
    ...createLinearRange(n, Math.min(n, 256)),
    args: [createDoubleInput(4 * chargeCount), createDoubleOutput(n), createInt(chargeCount)],
  })),
  defineWorkload("double_softplus", { reduced: 256, cpu: 2 ** 19, gpu: 2 ** 23 }, (n) => ({
    ...createLinearRange(n),
    args: [createDoubleInput(n), createDoubleOutput(n)],
  })),
];
