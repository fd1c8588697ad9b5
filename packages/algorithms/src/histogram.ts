import type { DeviceBuffer, KernelArgument } from "@ndrange/core";
import { checkArray, checkOverlap, type DeviceArray, writeOutput } from "./array.ts";
import {
  type ElementType,
  elementTypes,
  getArithmeticType,
  getIntegerLimits,
  promoteType,
  toBigInt,
} from "./support/element-types.ts";
import { checkFinite, checkInteger, checkOptions, throwCallError } from "./support/errors.ts";
import { type KernelSource, type Macros, openWorkspace } from "./support/workspace.ts";

export interface HistogramOptions {
  /** The number of bins, which divide the range evenly. */
  readonly bins: number;
  /** The start of the range, 0 by default. */
  readonly min?: number | bigint;
  /** The end of the range, which is excluded. By default `min + bins`. */
  readonly max?: number | bigint;
  /** Receives the counts instead of a new array. */
  readonly output?: DeviceArray<Uint32Array>;
}

const call = "histogram";

/** Each work-group counts a tile, in local memory if `LOCAL_BIN_COUNT` is not 0. */
const histogramKernel: KernelSource = {
  name: "count_bins",
  text: /* c */ `
__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
kernel void count_bins(global const ELEMENT *input, uint length, uint tile_length, global uint *counts, uint bin_count,
                       NUMBER minimum, NUMBER limit, NUMBER scale) {
  uint id = get_local_id(0), start = get_group_id(0) * tile_length;
  uint row_count = (min(tile_length, length - start) + GROUP_SIZE - 1) / GROUP_SIZE;
#if LOCAL_BIN_COUNT
  local uint counters[LOCAL_BIN_COUNT];
#pragma nounroll
  for (int bin = id; bin < LOCAL_BIN_COUNT; bin += GROUP_SIZE) counters[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#define COUNTER(bin) counters[(bin) % LOCAL_BIN_COUNT]
#else
#define COUNTER(bin) counts[bin]
#endif
  for (uint row = 0; row < row_count; row += UNROLL_COUNT) {
    // Loading several rows first keeps more loads in flight.
    NUMBER items[UNROLL_COUNT];
#pragma unroll
    for (uint k = 0; k < UNROLL_COUNT; k++) {
      uint index = start + (row + k) * GROUP_SIZE + id;
      items[k] = index < length ? input[index] : 0;
    }
#pragma unroll
    for (uint k = 0; k < UNROLL_COUNT; k++) {
      NUMBER x = items[k];
      if ((start + (row + k) * GROUP_SIZE + id < length) & IS_IN_RANGE) atomic_inc(&COUNTER(BIN));
    }
  }
#if LOCAL_BIN_COUNT
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = id; bin < (int)bin_count; bin += GROUP_SIZE)
    if (counters[bin] > 0) atomic_add(&counts[bin], counters[bin]);
#endif
}`,
};

/** How the kernel maps `x` to a bin. `args` are its `minimum`, `limit` and `scale`. */
interface Binning {
  readonly macros: Macros;
  readonly args: readonly KernelArgument[];
}

/** Queues the count of the elements in each bin. Elements outside the range, and NaN, are not counted. */
export function histogram(array: DeviceArray, options: HistogramOptions): DeviceArray<Uint32Array> {
  checkArray(call, "the array", array);
  checkOptions(call, options, ["bins", "min", "max", "output"]);
  const { context, element, length } = array;
  const { bins } = options;
  checkInteger(call, "bins", bins, 1);
  const binning = element.kind === "float" ? planFloatBins(element, options) : planIntegerBins(element, options);
  return writeOutput(call, options.output, { context, element: elementTypes.uint, length: bins }, (output) => {
    checkOverlap(call, "output", output, { "the array": array });
    const workspace = openWorkspace(context);
    const roundedBinCount = 2 ** Math.ceil(Math.log2(Math.max(bins, 256)));
    const localBinCount = 4 * roundedBinCount <= workspace.localMemorySize ? roundedBinCount : 0;
    const kernel = workspace.getKernel(histogramKernel, {
      ...binning.macros,
      ELEMENT: element.name,
      GROUP_SIZE: workspace.groupSize,
      LOCAL_BIN_COUNT: localBinCount,
      UNROLL_COUNT: workspace.isGpu ? 8 : 1,
    });
    const tileLength = Math.max(workspace.isGpu ? 2 ** 14 : 2 ** 16, 16 * localBinCount);
    if (options.output) context.queue.fill(output.buffer as DeviceBuffer, Uint32Array.of(0));
    workspace.launchGroups(kernel, Math.ceil(length / tileLength), [
      array,
      length,
      tileLength,
      output,
      bins,
      ...binning.args,
    ]);
  });
}

function planFloatBins(element: ElementType, { bins, min = 0, max = Number(min) + bins }: HistogramOptions): Binning {
  checkFinite(call, { min, max });
  const { name, size } = promoteType(element);
  const round = size === 4 ? Math.fround : Number;
  const [minimum, limit] = [round(Number(min)), round(Number(max))];
  const ratio = bins / round(limit - minimum);
  // An inexact scale is rounded up, or a value at the start of a bin could count in the previous one.
  const scale = Math.fround(ratio) === ratio ? ratio : round(ratio * (1 + (size === 4 ? 2 ** -24 : 2 ** -52)));
  if (!(scale > 0 && scale < Infinity))
    throwCallError(
      call,
      `the range from min ${min} to max ${max} must have a positive width that ${name} can divide into ${bins} bins`,
    );
  return {
    macros: {
      NUMBER: name,
      IS_IN_RANGE: "(!isnan(x) & (x >= minimum) & (x < limit))",
      BIN: "min((uint)convert_int((x - minimum) * scale), bin_count - 1)",
    },
    args: [minimum, limit, scale],
  };
}

/** Exact. The kernel works on the unsigned distance from the minimum, and `limit` is the last distance in the range. */
function planIntegerBins(element: ElementType, { bins, min = 0, max }: HistogramOptions): Binning {
  const [lowest, highest] = getIntegerLimits(promoteType(element));
  const binCount = BigInt(bins);
  const minimum = toBigInt(call, "min", min, [lowest, highest]);
  const width = toBigInt(call, "max", max ?? minimum + binCount, [minimum + 1n, highest + 1n]) - minimum;
  const { name, size } = getArithmeticType(element);
  const isDivisible = width % binCount === 0n;
  if (!isDivisible && width * binCount >= 2n ** 64n)
    throwCallError(call, `bins is ${bins}, but must divide a range as wide as ${width}`);
  let bin = "(uint)((ulong)(x - minimum) * bin_count / ((ulong)limit + 1))";
  if (isDivisible)
    bin = bins === 1 ? "0" : width === binCount ? "(uint)(x - minimum)" : "(uint)((x - minimum) / scale)";
  return {
    macros: { NUMBER: name, IS_IN_RANGE: "(x - minimum <= limit)", BIN: bin },
    args: [BigInt.asUintN(8 * size, minimum), width - 1n, bins === 1 ? 1 : width / binCount],
  };
}
