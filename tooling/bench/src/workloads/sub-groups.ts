/** The launches of sub-groups.cl. */
import { createInput, createInt, createOutput, fillRandom, generateFloats } from "./arguments.ts";
import { createLinearRange, createZeroOutput, defineWorkload, type Workload } from "./workloads.ts";

const sizes = { reduced: 2048, cpu: 1 << 22, gpu: 1 << 25 };

export const subGroupWorkloads: readonly Workload[] = [
  defineWorkload("sub_group_sum", sizes, (n) => ({
    ...createLinearRange(n),
    args: [createInput(generateFloats(n)), createZeroOutput(n / 256)],
  })),
  defineWorkload("sub_group_matvec", { reduced: 32, cpu: 2048, gpu: 8192 }, (n) => ({
    ...createLinearRange(16 * n, 64),
    args: [createInput(generateFloats(n * n)), createInput(generateFloats(n, 1)), createZeroOutput(n), createInt(n)],
  })),
  defineWorkload("sub_group_prefix_sum", sizes, (n) => ({
    ...createLinearRange(n),
    args: [createInput(fillRandom(new Int32Array(n), (u) => u * 1000)), createOutput(new Int32Array(n))],
  })),
];
