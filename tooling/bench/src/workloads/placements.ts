/** Each launch with and without buffer properties, to measure their speedup. */
import { type BufferArgument, createInput, createInt, generateFloats } from "./arguments.ts";
import { createLinearRange, createZeroOutput, defineWorkload, type Launch, type Workload } from "./workloads.ts";

export interface Comparison {
  readonly baseline: Workload;
  readonly withProperties: Workload;
}

const TAPS = 64;
const sizes = { reduced: 2 ** 10, cpu: 2 ** 20, gpu: 2 ** 24 };

function createComparison(
  name: string,
  kernel: string,
  createLaunch: (n: number, withProperties: boolean) => Launch,
): Comparison {
  return {
    baseline: { ...defineWorkload(`${name}_off`, sizes, (n) => createLaunch(n, false)), kernel },
    withProperties: { ...defineWorkload(name, sizes, (n) => createLaunch(n, true)), kernel },
  };
}

export const comparisons: readonly Comparison[] = [
  createComparison("on_chip_memory", "fir", (n, onChip) => ({
    ...createLinearRange(n),
    args: [
      createInput(generateFloats(n + TAPS)),
      { ...createInput(generateFloats(TAPS)), readOnly: true, onChip },
      createZeroOutput(n),
      createInt(TAPS),
    ],
  })),
  createComparison("memory_channels", "sum_streams", (n, withProperties) => {
    const streams: BufferArgument[] = [
      ...[1, 2, 3, 4].map((seed) => createInput(generateFloats(n, seed))),
      createZeroOutput(n),
    ];
    return {
      ...createLinearRange(n),
      args: streams.map((stream, index) => (withProperties ? { ...stream, channel: index + 1 } : stream)),
    };
  }),
];
