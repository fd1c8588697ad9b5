import type { DeviceBuffer } from "@ndrange/core";
import { checkArray, type DeviceArray } from "./array.ts";
import { reduceTilesKernel } from "./kernels/reduce.ts";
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
  getArrayType,
  promoteType,
  resolveArrayType,
  type TypedArray,
} from "./support/element-types.ts";
import { checkOptions } from "./support/errors.ts";
import { openWorkspace, type Workspace } from "./support/workspace.ts";

export interface ReduceOptions<Result extends TypedArray = TypedArray> {
  /** `"sum"` by default. A custom operator must also be commutative. */
  readonly operator?: Operator;
  /**
   * The type that the elements are converted to first. By default their own, but at least 32 bits for a sum or a
   * product.
   */
  readonly type?: ArrayType<Result>;
}

/** The index of the first minimum or maximum, or of the first NaN. It is -1 for an empty array. */
export function reduce(array: DeviceArray, options: { readonly operator: "argmin" | "argmax" }): Promise<number>;
/** Combines all elements with an operator. An empty array gives the operator's identity. */
export function reduce<T extends TypedArray, Result extends TypedArray = T>(
  array: DeviceArray<T>,
  options?: ReduceOptions<Result>,
): Promise<Result[number]>;
export async function reduce(
  array: DeviceArray,
  options: { readonly operator?: Operator | "argmin" | "argmax"; readonly type?: ArrayType } = {},
): Promise<number | bigint> {
  const call = "reduce";
  checkArray(call, "the array", array);
  checkOptions(call, options, ["operator", "type"]);
  const { operator = "sum" } = options;
  const { context, element, length } = array;
  const defaultType = operator === "sum" || operator === "product" ? promoteType(element) : element;
  const type = options.type === undefined ? defaultType : resolveArrayType(call, "type", options.type);
  const findsIndex = operator === "argmin" || operator === "argmax";
  const accumulator = findsIndex
    ? createAccumulator(call, operator === "argmin" ? "min" : "max", type, "index")
    : createAccumulator(call, operator, type);
  const workspace = openWorkspace(context);
  const total = enqueueReduction(workspace, accumulator, {
    parameters: `global const ${element.name} *input`,
    args: [array],
    load: `create_accumulator((${type.name})input[i], i)`,
    length,
  });
  const { valueType } = accumulator;
  // The index of an empty accumulator is UINT_MAX, which reads as -1.
  const [result = 0] = findsIndex
    ? await context.queue.read(total, Int32Array, { offset: valueType.size, size: 4 })
    : await context.queue.read(total, getArrayType(valueType), { size: valueType.size });
  return result;
}

/** Returns a temporary buffer that starts with the accumulator of all of `input`. */
function enqueueReduction(workspace: Workspace, accumulator: Accumulator, input: Input, level = 0): DeviceBuffer {
  const itemCount = workspace.isGpu ? 32 : 256;
  const { buffer, length } = enqueueTileTotals(workspace, accumulator, input, workspace.groupSize * itemCount, level);
  return length === 1
    ? buffer
    : enqueueReduction(workspace, accumulator, createPartialsInput(buffer, length), level + 1);
}

export interface TileTotals {
  readonly buffer: DeviceBuffer;
  readonly length: number;
}

/** Reduces each tile of `input` with a commutative operator. `tileLength` is a multiple of the group size. */
export function enqueueTileTotals(
  workspace: Workspace,
  accumulator: Accumulator,
  input: Input,
  tileLength: number,
  level: number,
): TileTotals {
  const { groupSize } = workspace;
  const itemCount = tileLength / groupSize;
  const blockLength = itemCount % 16 === 0 ? 16 : itemCount;
  const macros = {
    ...getInputMacros(accumulator, input),
    GROUP_SIZE: groupSize,
    BLOCK_LENGTH: blockLength,
    // A GPU needs many loads in flight. On a CPU, unrolling would only lengthen the compilation.
    UNROLL_COUNT: workspace.isGpu ? blockLength : 1,
    BLOCK_COUNT: itemCount / blockLength,
  };
  const kernel = workspace.getKernel(reduceTilesKernel, macros, accumulator.prelude);
  const length = Math.max(1, Math.ceil(input.length / tileLength));
  const buffer = workspace.getTemporary(`totals ${level}`, length * accumulator.size);
  workspace.launchGroups(kernel, length, [...input.args, input.length, buffer]);
  return { buffer, length };
}
