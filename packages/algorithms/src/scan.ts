import type { DeviceBuffer, Kernel, KernelArgument } from "@ndrange/core";
import { checkArray, checkIntegerArray, checkOverlap, type DeviceArray, writeOutput } from "./array.ts";
import { getLookBackStateSize } from "./kernels/look-back.ts";
import { cpuScanKernel, gpuScanKernel, singlePassScanKernel } from "./kernels/scan.ts";
import { enqueueTileTotals } from "./reduce.ts";
import {
  type Accumulator,
  createAccumulator,
  createPartialsInput,
  getInputMacros,
  type Input,
  type Operator,
} from "./support/accumulator.ts";
import {
  type ArrayType,
  type ElementType,
  type IntegerArray,
  resolveArrayType,
  type TypedArray,
} from "./support/element-types.ts";
import { checkBooleans, checkOptions } from "./support/errors.ts";
import { openWorkspace, type Workspace } from "./support/workspace.ts";

export interface ScanOptions<Result extends TypedArray = TypedArray> {
  /** `"sum"` by default. */
  readonly operator?: Operator;
  /** Each result omits its own element, so the first is the operator's identity. */
  readonly exclusive?: boolean;
  /** Head flags: the scan restarts at each index where this array is not zero. */
  readonly segments?: DeviceArray<IntegerArray>;
  /** The type that the elements are converted to first. By default that of `output`, else their own. */
  readonly type?: ArrayType<Result>;
  /** Receives the results instead of a new array. It may be the input. */
  readonly output?: DeviceArray<Result>;
}

/** Queues the prefix sums of `array`, or its prefixes under another operator. */
export function scan<T extends TypedArray, Result extends TypedArray = T>(
  array: DeviceArray<T>,
  options: ScanOptions<Result> = {},
): DeviceArray<Result> {
  const call = "scan";
  checkArray(call, "the array", array);
  checkOptions(call, options, ["operator", "exclusive", "segments", "type", "output"]);
  const { operator = "sum", exclusive = false, segments } = options;
  const { context, length } = array;
  checkBooleans(call, { exclusive });
  if (segments !== undefined) checkIntegerArray(call, "segments", segments, { context, length });
  const element =
    options.type === undefined
      ? (options.output?.element ?? array.element)
      : resolveArrayType(call, "type", options.type);
  const accumulator = createAccumulator(call, operator, element, segments ? "head" : "none");
  const headsParameter = segments ? `, global const ${segments.scalarName} *heads` : "";
  const input: Input = {
    parameters: `global const ${array.scalarName} *input${headsParameter}`,
    args: segments ? [array, segments] : [array],
    load: `create_accumulator((${element.name})input[i], ${segments ? "heads[i] != 0" : 0})`,
    length,
  };
  return writeOutput(call, options.output, { context, element, length }, (output) => {
    checkOverlap(call, "output", output, { "the array": array, segments }, true);
    enqueueScan(openWorkspace(context), accumulator, input, { argument: output, element, isExclusive: exclusive });
  });
}

/** Longer tiles spread the cost of looking back, but fewer of them fit on a multiprocessor. */
const singlePassRunLength = 23;

interface ScanOutput {
  readonly argument: KernelArgument;
  /** By default it receives whole accumulators. */
  readonly element?: ElementType;
  readonly isExclusive?: boolean;
}

/**
 * Scans the tiles' totals recursively, and then each tile, or does both in a single pass. The order of operations
 * depends only on the length.
 */
function enqueueScan(
  workspace: Workspace,
  accumulator: Accumulator,
  input: Input,
  output: ScanOutput,
  level = 0,
): void {
  const { isGpu } = workspace;
  const groupSize = isGpu ? workspace.groupSize : 16;
  const isSinglePass = input.length >= workspace.minimumSinglePassLength;
  const maximumRunLength = isSinglePass ? singlePassRunLength : undefined;
  const itemCount = isGpu ? chooseRunLength(workspace, accumulator.size, { maximumRunLength }) : 128;
  const tileCount = Math.ceil(input.length / (groupSize * itemCount));
  const getKernel = (storesTotals: boolean, { element, isExclusive = false }: Partial<ScanOutput>): Kernel =>
    workspace.getKernel(
      isSinglePass ? singlePassScanKernel : isGpu ? gpuScanKernel : cpuScanKernel,
      {
        ...getInputMacros(accumulator, input),
        GROUP_SIZE: groupSize,
        ITEM_COUNT: itemCount,
        STORES_TOTALS: storesTotals,
        IS_EXCLUSIVE: isExclusive,
        OUTPUT: element?.name ?? "Accumulator",
        "TO_OUTPUT(a)": element ? "(a).value" : "(a)",
      },
      accumulator.prelude,
    );
  const kernel = getKernel(false, output);
  // In a single pass, this is the state through which the work-groups find their prefixes.
  let prefixes: DeviceBuffer | null = null;
  if (isSinglePass) {
    const size = getLookBackStateSize(tileCount, accumulator.valueType.size);
    prefixes = workspace.getTemporary("look-back state", size);
    workspace.context.queue.fill(prefixes, Uint32Array.of(0), { size });
  } else if (tileCount > 1) {
    const totals = workspace.getTemporary(`totals ${level}`, tileCount * accumulator.size);
    if (accumulator.isCommutative) enqueueTileTotals(workspace, accumulator, input, groupSize * itemCount, level);
    else workspace.launchGroups(getKernel(true, {}), tileCount, [...input.args, input.length, null, totals]);
    prefixes = enqueuePartialsScan(workspace, accumulator, totals, tileCount, level);
  }
  workspace.launchGroups(kernel, tileCount, [...input.args, input.length, prefixes, output.argument]);
}

/** Returns a temporary buffer with the inclusive scan of `length` accumulators. It uses the slots from `level` on. */
export function enqueuePartialsScan(
  workspace: Workspace,
  accumulator: Accumulator,
  partials: DeviceBuffer,
  length: number,
  level = 0,
): DeviceBuffer {
  if (length === 1) return partials;
  const prefixes = workspace.getTemporary(`prefixes ${level}`, length * accumulator.size);
  enqueueScan(workspace, accumulator, createPartialsInput(partials, length), { argument: prefixes }, level + 1);
  return prefixes;
}

/**
 * How many items of `itemSize` bytes each work-item of a GPU keeps in local memory, beside `scan_group`'s: an odd
 * number.
 */
export function chooseRunLength(
  { groupSize, localMemorySize }: Workspace,
  itemSize: number,
  { reservedSize = 0, maximumRunLength = 15 }: { reservedSize?: number; maximumRunLength?: number } = {},
): number {
  const capacity = Math.floor((localMemorySize - reservedSize) / (groupSize * itemSize) - 1.125);
  return Math.max(1, Math.min(maximumRunLength, capacity - 1 + (capacity % 2)));
}
