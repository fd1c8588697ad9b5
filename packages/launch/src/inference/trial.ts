import { type CompiledKernel, imageOffsets } from "@ndrange/compiler";
import { getValueCodec } from "ndrange";
import { flattenElement, type Slot } from "../data/element.ts";
import { scalarTypes } from "../data/scalar-types.ts";
import { toValueArgument } from "../data/values.ts";
import type { Value } from "../launch.ts";
import type { SpecifiedArgument } from "../run/arguments.ts";
import { ExtentAnalysis } from "./extents.ts";
import type { LaunchSizes } from "./geometry.ts";
import { guessImageShape } from "./images.ts";
import { getInitialContentsRange, type MemoryDescriptor } from "./memory.ts";
import { completeStruct, guessValue, holdsSize } from "./scalars.ts";
import { getKernelUsage } from "./usage.ts";

export interface TrialParameters {
  readonly kernel: CompiledKernel;
  readonly specified: readonly SpecifiedArgument[];
  readonly sizes: LaunchSizes;
  /** The shape of the data that determines the problem size. By default, that size itself. */
  readonly logicalShape?: readonly number[];
  readonly memories?: readonly MemoryDescriptor[];
  /** Overrides for guessed integers, by parameter name. */
  readonly integers?: ReadonlyMap<string, number>;
  /** A factor for the work size and every size argument. It affects only `extents`. */
  readonly scale?: number;
}

/** A candidate launch, with its argument values and access extents. */
export interface Trial extends Required<TrialParameters> {
  readonly values: ReadonlyMap<string, Value>;
  /** The arguments, struct members and image sides that hold a size. `name` is that of the parameter. */
  readonly sizeArguments: readonly { readonly name: string; readonly size: number }[];
  readonly extents: ExtentAnalysis;
}

export function createTrial(parameters: TrialParameters): Trial {
  const { kernel, specified, sizes, memories = [], integers = new Map(), scale = 1 } = parameters;
  const { logicalShape = sizes.work } = parameters;
  const context = { ...sizes, logicalShape };
  const argumentBuffer = new DataView(new ArrayBuffer(kernel.argumentBufferSize));
  const values = new Map<string, Value>();
  const sizeArguments: Trial["sizeArguments"][number][] = [];
  function setSize(name: string, type: Slot["type"], offset: number, size: number): void {
    type.set(argumentBuffer, offset, scale * size);
    sizeArguments.push({ name, size });
  }

  for (const { parameter, argument } of specified.filter((each) => each.kind === "value")) {
    const { name, layout } = parameter;
    const value =
      argument === undefined
        ? (integers.get(name) ?? guessValue(name, layout, context))
        : completeStruct(layout, argument, context);
    getValueCodec(layout).encode(argumentBuffer, parameter.offset, toValueArgument(name, layout, value));
    values.set(name, value);
    for (const { member, offset, type } of flattenElement(layout).slots) {
      const size = Number(type.get(argumentBuffer, parameter.offset + offset));
      if (!type.isFloat && holdsSize(name + member, size, context))
        setSize(name, type, parameter.offset + offset, size);
    }
  }
  for (const { parameter, shape } of memories) {
    if (!parameter.image) continue;
    const sides = shape ?? guessImageShape(parameter.image.type, logicalShape);
    for (const [axis, side] of (["width", "height", "depth"] as const).entries())
      setSize(parameter.name, scalarTypes.int, parameter.offset + imageOffsets[side], sides[axis] ?? 1);
  }
  const scaled = { ...sizes, global: sizes.global.map((size) => scale * size) };
  const extents = new ExtentAnalysis(getKernelUsage(kernel), scaled, argumentBuffer, (object, isFloat) => {
    const memory = memories.find(({ parameter }) => parameter.object === object);
    return memory && getInitialContentsRange(memory, isFloat);
  });
  return { kernel, specified, sizes, logicalShape, memories, integers, scale, values, sizeArguments, extents };
}
