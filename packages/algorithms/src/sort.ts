import type { DeviceBuffer } from "@ndrange/core";
import { checkArray, checkOverlap, type DeviceArray } from "./array.ts";
import {
  cpuCountKernel,
  cpuScatterKernel,
  cpuSerialKernel,
  gpuCountKernel,
  gpuScatterKernel,
  rankKernel,
} from "./kernels/sort.ts";
import { chooseRunLength, enqueuePartialsScan } from "./scan.ts";
import { createAccumulator } from "./support/accumulator.ts";
import { elementTypes, getBitsType } from "./support/element-types.ts";
import { checkBooleans, checkOptions } from "./support/errors.ts";
import { type Macros, openWorkspace, type Workspace } from "./support/workspace.ts";

export interface SortOptions {
  /** An array of the same length and any type, whose elements move with their keys. */
  readonly values?: DeviceArray;
  /** Reverses the order of the keys. Equal keys still keep their order. */
  readonly descending?: boolean;
}

interface Columns {
  readonly keys: DeviceBuffer;
  readonly values: DeviceBuffer | null;
}

/** Queues one stable pass that orders `source` by the byte at bit `shift`. */
type Pass = (source: Columns, destination: Columns, shift: number) => void;

const infinityBits: Readonly<Record<string, string>> = {
  half: "0x7c00",
  float: "0x7f800000",
  double: "0x7ff0000000000000",
};
/** Up to this length, a GPU compares all pairs in less time than the launches of a radix sort take. */
const maximumRankLength = 4096;
/** Up to this size of the keys in bytes, the launches of separate passes take longer than the passes on a CPU. */
const maximumSerialSize = 2 ** 13;
/** A shorter chunk does not repay a thread's 256 counters. */
const minimumChunkLength = 16384;

/** Queues a stable sort in place, in the order of `TypedArray.sort`. */
export function sort(keys: DeviceArray, options: SortOptions = {}): void {
  const call = "sort";
  checkArray(call, "keys", keys);
  checkOptions(call, options, ["values", "descending"]);
  const { values, descending = false } = options;
  const { context, element, length, buffer } = keys;
  checkBooleans(call, { descending });
  if (values !== undefined) checkArray(call, "values", values, { context, length });
  checkOverlap(call, "values", values, { keys });
  if (!buffer || length < 2) return;

  const workspace = openWorkspace(context);
  const macros = {
    KEY: getBitsType(element).name,
    VALUE: getBitsType(values?.element ?? element).name,
    HAS_VALUES: values !== undefined,
    IS_FLOAT: element.kind === "float",
    IS_SIGNED: element.kind === "signed",
    IS_DESCENDING: descending,
    INFINITY_BITS: infinityBits[element.name] ?? 0,
  };
  const original: Columns = { keys: buffer, values: values?.buffer ?? null };
  const spare: Columns = {
    keys: workspace.getTemporary("array 0", buffer.size),
    values: original.values && workspace.getTemporary("array 1", original.values.size),
  };
  const sortsByRank = workspace.isGpu && length <= maximumRankLength;
  const passCount = sortsByRank ? 1 : element.size;
  if (!workspace.isGpu && buffer.size <= maximumSerialSize) {
    workspace.launchGroups(workspace.getKernel(cpuSerialKernel, macros), 1, [...listBuffers(original, spare), length]);
  } else {
    const createPass = sortsByRank ? createRankPass : workspace.isGpu ? createGpuPass : createCpuPass;
    const enqueuePass = createPass(workspace, macros, length);
    for (let pass = 0; pass < passCount; pass++) {
      if (pass % 2 === 0) enqueuePass(original, spare, 8 * pass);
      else enqueuePass(spare, original, 8 * pass);
    }
  }
  if (passCount % 2 === 0) return;
  context.queue.copy(spare.keys, buffer, { size: buffer.size });
  if (spare.values && original.values)
    context.queue.copy(spare.values, original.values, { size: original.values.size });
}

function listBuffers(source: Columns, destination: Columns): (DeviceBuffer | null)[] {
  return [source.keys, destination.keys, source.values, destination.values];
}

function createCpuPass(workspace: Workspace, macros: Macros, length: number): Pass {
  const { computeUnits } = workspace.context.device.limits;
  const chunkLength = Math.min(length, Math.max(minimumChunkLength, Math.ceil(length / (4 * computeUnits))));
  const chunkCount = Math.ceil(length / chunkLength);
  const counts = workspace.getTemporary("digit counts", chunkCount * 256 * 4);
  const countKernel = workspace.getKernel(cpuCountKernel, macros);
  const scatterKernel = workspace.getKernel(cpuScatterKernel, macros);
  return (source, destination, shift) => {
    workspace.launchGroups(countKernel, chunkCount, [source.keys, length, chunkLength, shift, counts]);
    workspace.launchGroups(scatterKernel, chunkCount, [
      ...listBuffers(source, destination),
      length,
      chunkLength,
      shift,
      counts,
    ]);
  };
}

function createRankPass(workspace: Workspace, macros: Macros, length: number): Pass {
  const { groupSize } = workspace;
  const laneCount = Math.min(32, groupSize);
  const kernel = workspace.getKernel(rankKernel, { ...macros, GROUP_SIZE: groupSize, RANK_LANES: laneCount });
  return (source, destination) =>
    workspace.launchGroups(kernel, Math.ceil((length * laneCount) / groupSize), [
      ...listBuffers(source, destination),
      length,
    ]);
}

function createGpuPass(workspace: Workspace, keyMacros: Macros, length: number): Pass {
  const { groupSize } = workspace;
  const counterSize = Math.max(33 * groupSize, 1024);
  const itemCount = chooseRunLength(workspace, 4, { reservedSize: counterSize });
  const macros = { ...keyMacros, GROUP_SIZE: groupSize, ITEM_COUNT: itemCount };
  const tileCount = Math.ceil(length / (groupSize * itemCount));
  const counts = workspace.getTemporary("digit counts", tileCount * 256 * 4);
  const countKernel = workspace.getKernel(gpuCountKernel, macros);
  const scatterKernel = workspace.getKernel(gpuScatterKernel, macros);
  const sum = createAccumulator("sort", "sum", elementTypes.uint);
  return (source, destination, shift) => {
    workspace.launchGroups(countKernel, tileCount, [source.keys, length, shift, counts]);
    const prefixes = enqueuePartialsScan(workspace, sum, counts, tileCount * 256);
    workspace.launchGroups(scatterKernel, tileCount, [...listBuffers(source, destination), length, shift, prefixes]);
  };
}
