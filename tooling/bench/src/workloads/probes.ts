/** Workloads that measure the device and the runtime rather than the generated code. */
import { createInput, generateFloats } from "./arguments.ts";
import { createLinearRange, createZeroOutput, defineWorkload, type Workload, workloads } from "./workloads.ts";

/** Its bandwidth bounds that of every memory-bound kernel. */
export const copyWorkload: Workload = defineWorkload("copy", { reduced: 2 ** 12, cpu: 2 ** 22, gpu: 2 ** 25 }, (n) => ({
  ...createLinearRange(n / 4),
  args: [createInput(generateFloats(n)), createZeroOutput(n)],
}));

/** A memory-bound and a compute-bound kernel, whose batches are timed one by one to expose stalls. */
export const jitterWorkloads: readonly Workload[] = workloads
  .filter(({ name }) => name === "saxpy" || name === "hash")
  .map((workload) => ({ ...workload, name: `${workload.name}_batches`, kernel: workload.name }));
