import type { DeviceBuffer } from "@ndrange/core";
import { allocateArray, checkArray, checkOverlap, type DeviceArray, writeOutput } from "./array.ts";
import { cpuCompactKernel, gpuCompactKernel } from "./kernels/filter.ts";
import { enqueueTileTotals } from "./reduce.ts";
import { chooseRunLength, enqueuePartialsScan } from "./scan.ts";
import { createAccumulator } from "./support/accumulator.ts";
import { elementTypes, promoteType, type TypedArray } from "./support/element-types.ts";
import { checkOptions, checkPlainObject } from "./support/errors.ts";
import {
  checkVariableName,
  declareVariable,
  defineFunction,
  resolveScalar,
  type Scalar,
  type TypedScalar,
} from "./support/expressions.ts";
import { openWorkspace } from "./support/workspace.ts";

export interface FilterOptions<T extends TypedArray = TypedArray> {
  /** Values that the predicate refers to by name. */
  readonly scalars?: Readonly<Record<string, Scalar>>;
  /** An array of the input's length. The result is then a slice of it, instead of a new array. */
  readonly output?: DeviceArray<T>;
}

const call = "filter";

/** The elements for which `predicate`, an OpenCL C expression of the element `x` and its index `i`, is not zero. */
export async function filter<T extends TypedArray>(
  array: DeviceArray<T>,
  predicate: string,
  options: FilterOptions<T> = {},
): Promise<DeviceArray<T>> {
  checkArray(call, "the array", array);
  checkOptions(call, options, ["scalars", "output"]);
  const { context, element, length } = array;
  const { scalars: scalarValues = {} } = options;
  checkPlainObject(call, "scalars", scalarValues);
  const scalars = Object.entries(scalarValues).map(([name, value]) => {
    checkVariableName(call, name, ["x", "i"]);
    return resolveScalar(call, name, value, [element]);
  });
  let keptCount: Promise<number> | undefined;
  const compacted = writeOutput<T>(call, options.output, { context, element, length }, (output) => {
    checkOverlap(call, "output", output, { "the array": array });
    keptCount = enqueueCompaction(array, predicate, scalars, output);
  });
  if (options.output) return compacted.subarray(0, await keptCount);
  try {
    // The copy frees the storage of the rejected elements.
    const result = allocateArray<T>(call, context, element, (await keptCount) ?? 0);
    if (result.buffer)
      context.queue.copy(compacted.buffer as DeviceBuffer, result.buffer, { size: result.buffer.size });
    return result;
  } finally {
    compacted.release();
  }
}

/** Resolves with the number of elements that were kept. */
function enqueueCompaction(
  array: DeviceArray,
  predicate: string,
  scalars: readonly TypedScalar[],
  output: DeviceArray,
): Promise<number> {
  const { context, element, length } = array;
  const workspace = openWorkspace(context);
  const { isGpu, groupSize } = workspace;
  const variables = [{ type: element, name: "x" }, { type: elementTypes.int, name: "i" }, ...scalars];
  // With `const`, the slip `x = 1` for `x == 1` is an error.
  const declarations = variables.map(({ type, name }) => `const ${declareVariable(type, name)}`);
  const signature = { returnType: "bool", name: "apply_predicate", parameters: declarations };
  const prelude = defineFunction(call, signature, "predicate", predicate);
  const scalarParameters = scalars.map(({ type }, index) => `, ${type.name} scalar${index}`).join("");
  const parameters = `global const ${element.name} *input${scalarParameters}`;
  const args = [array, ...scalars.map(({ value }) => value)];
  const keeps = { "KEEPS(x, i)": `apply_predicate(x, i${scalars.map((_, index) => `, scalar${index}`).join("")})` };
  const promoted = promoteType(element);
  const tileLength = groupSize * (isGpu ? chooseRunLength(workspace, promoted.size) : 64);

  const sum = createAccumulator(call, "sum", elementTypes.uint);
  const countingSum = {
    ...sum,
    macros: { ...sum.macros, ...keeps },
    prelude: {
      ...prelude,
      text: `${prelude.text}\n${sum.prelude.text}`,
      files: { ...prelude.files, ...sum.prelude.files },
    },
  };
  const input = { parameters, args, load: "create_accumulator(KEEPS(input[i], i), 0)", length };
  const counts = enqueueTileTotals(workspace, countingSum, input, tileLength, 0);
  const prefixes = enqueuePartialsScan(workspace, sum, counts.buffer, counts.length);
  const macros = {
    ...keeps,
    INPUT_PARAMETERS: parameters,
    ELEMENT: element.name,
    PROMOTED: promoted.name,
    GROUP_SIZE: groupSize,
    TILE_LENGTH: tileLength,
  };
  const kernel = workspace.getKernel(isGpu ? gpuCompactKernel : cpuCompactKernel, macros, prelude);
  workspace.launchGroups(kernel, Math.ceil(length / tileLength), [...args, length, prefixes, output]);
  const lastPrefix = context.queue.read(prefixes, Uint32Array, { offset: 4 * (counts.length - 1), size: 4 });
  return lastPrefix.then(([count = 0]) => count);
}
