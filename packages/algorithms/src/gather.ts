import { checkArray, checkIntegerArray, checkOverlap, type DeviceArray, writeOutput } from "./array.ts";
import { getBitsType, type IntegerArray, type TypedArray } from "./support/element-types.ts";
import { checkOptions, throwCallError } from "./support/errors.ts";
import { type KernelSource, openWorkspace } from "./support/workspace.ts";

export interface GatherOptions<T extends TypedArray = TypedArray> {
  /** Receives the results instead of a new array. */
  readonly output?: DeviceArray<T>;
}

/**
 * An index out of range stores past the end of `index_out_of_range`. That fails the launch, with this name in the
 * error.
 */
const defineKernel = (name: string, statement: string): KernelSource => ({
  name,
  text: /* c */ `
kernel void ${name}(global const ELEMENT *source, global const INDEX *indices, global ELEMENT *output, uint length,
                    global uint *index_out_of_range) {
  uint i = get_global_id(0);
  // A negative index converts to a large one.
  UNSIGNED_INDEX index = indices[i];
  bool is_valid = index < length;
  ${statement}
  if (!is_valid) index_out_of_range[1] = 0;
}`,
});

const gatherKernel = defineKernel("gather", "output[i] = source[is_valid ? (uint)index : 0];");
const scatterKernel = defineKernel(
  "scatter",
  /* c */ `if (LOADS_DESTINATION) (void)((volatile global ELEMENT *)output)[is_valid ? (uint)index : 0];
  if (is_valid) output[(uint)index] = source[i];`,
);

/**
 * A processor overlaps the cache misses of loads more than those of stores. So a scatter to an output of at least this
 * many bytes, which a core's caches can't hold, loads each destination first.
 */
const minimumPreloadedSize = 2 ** 22;

/** Queues `result[i] = source[indices[i]]`. An index out of range fails the command. */
export function gather<T extends TypedArray>(
  source: DeviceArray<T>,
  indices: DeviceArray<IntegerArray>,
  options: GatherOptions<T> = {},
): DeviceArray<T> {
  const call = "gather";
  checkArray(call, "source", source);
  const { context, element } = source;
  checkIntegerArray(call, "indices", indices, { context });
  checkOptions(call, options, ["output"]);
  return writeOutput(call, options.output, { context, element, length: indices.length }, (output) =>
    enqueueMove(gatherKernel, source, indices, output, source.length),
  );
}

/** Queues `output[indices[i]] = source[i]`. The indices must be distinct. One out of range fails the command. */
export function scatter<T extends TypedArray>(
  source: DeviceArray<T>,
  indices: DeviceArray<IntegerArray>,
  output: DeviceArray<T>,
): void {
  const call = "scatter";
  checkArray(call, "source", source);
  const { context, element, length } = source;
  checkIntegerArray(call, "indices", indices, { context, length });
  checkArray(call, "output", output, { context, element });
  enqueueMove(scatterKernel, source, indices, output, output.length);
}

function enqueueMove(
  kernelSource: KernelSource,
  source: DeviceArray,
  indices: DeviceArray,
  output: DeviceArray,
  indexedLength: number,
): void {
  const call = kernelSource.name;
  checkOverlap(call, "output", output, { source, indices });
  if (indices.length === 0) return;
  if (indexedLength === 0) throwCallError(call, `the ${indices.length} indices refer to an empty array`);
  const workspace = openWorkspace(source.context);
  const kernel = workspace.getKernel(kernelSource, {
    ELEMENT: getBitsType(source.element).name,
    INDEX: indices.scalarName,
    UNSIGNED_INDEX: indices.element.size === 8 ? "ulong" : "uint",
    LOADS_DESTINATION:
      kernelSource === scatterKernel &&
      source.context.device.id === "cpu" &&
      output.length * output.element.size >= minimumPreloadedSize,
  });
  const trap = workspace.getTable("index out of range", () => new Uint32Array(1));
  workspace.launch(kernel, indices.length, [source.buffer, indices, output.buffer, indexedLength, trap]);
}
