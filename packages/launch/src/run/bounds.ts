/** Compares the length of a buffer or of a `local` argument with the kernel's accesses. */
import type { PointerParameter } from "@ndrange/compiler";
import { flattenElement } from "../data/element.ts";
import type { InferredLaunch } from "../inference/index.ts";
import type { BufferBounds } from "../results.ts";
import type { SpecifiedArgument } from "./arguments.ts";
import { proveOverrun } from "./prove-overrun.ts";

/** Empty unless `specified` is a buffer, or a `local` pointer whose size is inferred. */
export function analyzeBounds(inferred: InferredLaunch, specified: SpecifiedArgument): BufferBounds {
  const { name } = specified.parameter;
  if (specified.kind === "local" && !specified.argument) {
    const localElementSize = flattenElement(specified.parameter.pointee).size;
    const size = inferred.localBytes.get(name) ?? 0;
    const overreach = findOverreach(inferred, specified.parameter, size, localElementSize);
    return { assumedLength: Math.floor(size / localElementSize), localElementSize, ...overreach };
  }
  const memory = inferred.memories.find(({ parameter }) => parameter.name === name);
  const sized = inferred.sizedMemories.get(name);
  if (!memory || !sized || memory.parameter.image) return {};
  // Inference may regroup scalars into pixels, but a `length` that the user then specifies counts the scalars.
  const elementSize = flattenElement(memory.element.layout).size;
  const size = sized.length * flattenElement(sized.element.layout).size;
  const assumption = memory.length === undefined && { assumedLength: size / elementSize };
  return { ...assumption, ...findOverreach(inferred, memory.parameter, size, elementSize) };
}

/** Empty if the bounded accesses through `parameter` stay within `size` bytes. */
function findOverreach(
  inferred: InferredLaunch,
  { object }: PointerParameter,
  size: number,
  elementSize: number,
): Pick<BufferBounds, "reach" | "overrun"> {
  const length = Math.floor(size / elementSize);
  const reach = Math.ceil(inferred.extents.getExtent(object).size / elementSize);
  if (reach <= length) return {};
  const access = proveOverrun(inferred, object, size);
  if (!access) return { reach };
  const { offset, workItem, ...rest } = access;
  const globalId = workItem.map((id, axis) => id + (inferred.sizes.offset?.[axis] ?? 0));
  return { reach, overrun: { ...rest, globalId, index: Math.floor(offset / elementSize), length } };
}
