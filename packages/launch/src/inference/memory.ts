/** The specified properties of a buffer or image. Absent ones are inferred later. */
import { at, computeProduct, type PointerParameter } from "@ndrange/compiler";
import type { Range } from "@ndrange/compiler/passes";
import { createPackedLayout, flattenElement } from "../data/element.ts";
import type { DataFile, ElementFormat } from "../data/files.ts";
import { getRandomRange } from "../data/generate.ts";
import type { DecodedData } from "../data/shape.ts";
import { statisticsOf } from "../data/statistics.ts";
import { encodeValues } from "../data/values.ts";
import { throwLaunchError } from "../error.ts";
import type { JsonPath } from "../json/error.ts";
import type { Contents, MemoryArgument } from "../launch.ts";
import type { SpecifiedMemory } from "../run/arguments.ts";
import { getPixelLayout, guessFormat, imageAxes } from "./images.ts";
import type { KernelUsage } from "./usage.ts";

export interface MemoryDescriptor {
  readonly parameter: PointerParameter;
  /** Includes the resolved format or channel count, and the source of the contents. */
  readonly argument: MemoryArgument;
  readonly element: ElementFormat;
  readonly isWritten: boolean;
  /** From `values` or `file`. */
  readonly data?: DecodedData;
  readonly expected?: DecodedData;
  /** Absent until inferred, unless the launch specifies them. */
  readonly length?: number;
  readonly shape?: readonly number[];
  /** True if the length, if any, comes only from `expect`. */
  readonly isSizedByExpectation: boolean;
}

export interface MemoryHints {
  readonly usage: KernelUsage;
  /** Channel kinds compatible with the built-ins that access the image `name`. */
  getChannelKinds(name: string): readonly string[];
  /** See `ExtentAnalysis.getStride`. */
  getStride(parameter: PointerParameter): number;
}

export function hasContents({ values, fill, generate, file }: Contents): boolean {
  return [values, fill, generate, file].some((source) => source !== undefined);
}

export function createMemoryDescriptor(specified: SpecifiedMemory, hints: MemoryHints): MemoryDescriptor {
  const { parameter, file, expectedFile } = specified;
  const { name, image, object } = parameter;
  const path = ["args", name];
  const { isRead = false, isWritten = false } = hints.usage.objects.get(object) ?? {};
  const { min, max, seed } = specified.argument;
  const isRandom = (image ? image.access !== "write_only" : isRead) || (min ?? max ?? seed) !== undefined;
  let argument = specified.argument;
  if (!hasContents(argument)) argument = { generate: isRandom ? "random" : "zeros", ...argument };

  let element: ElementFormat;
  if (image) {
    const format = guessFormat(image.type, argument.format, file ?? expectedFile, hints.getChannelKinds(name));
    argument = { ...argument, format };
    element = { layout: getPixelLayout(format), format };
  } else {
    const channels = argument.channels ?? guessChannels(parameter, file ?? expectedFile, hints);
    if (channels !== undefined) argument = { ...argument, channels };
    const problem = `it is for buffers of scalars, and this is one of ${parameter.pointee.name}`;
    if ((channels ?? 1) > 1 && parameter.pointee.kind !== "scalar") throwLaunchError([...path, "channels"], problem);
    element = { layout: createPackedLayout(parameter.pointee, channels ?? 1) };
  }

  const decodeContents = ({ values }: Contents, source?: DataFile, ...keys: string[]): DecodedData | undefined =>
    values ? encodeValues(element.layout, values, [...path, ...keys, "values"]) : source?.convertTo(element);
  const data = decodeContents(argument, file);
  const expected = argument.expect && decodeContents(argument.expect, expectedFile, "expect");
  const { size } = flattenElement(element.layout);
  const specifiedLength = getSpecifiedLength(argument, data && data.bytes.length / size, path);
  // An expectation with an explicit length covers only a prefix of the buffer.
  const fullExpectation = argument.expect?.length === undefined ? expected : undefined;
  const length = specifiedLength ?? (fullExpectation && fullExpectation.bytes.length / size);
  const shape =
    argument.shape ??
    data?.shape ??
    (length === computeProduct(fullExpectation?.shape ?? [0]) ? fullExpectation?.shape : undefined);
  const isSizedByExpectation = specifiedLength === undefined;
  const memory = { parameter, argument, element, data, expected, length, isSizedByExpectation };
  if (!image) return { ...memory, shape, isWritten };
  return { ...memory, shape: resolveImageShape(parameter, shape, length), isWritten: image.access !== "read_only" };
}

function getSpecifiedLength(
  { length, shape, file }: MemoryArgument,
  dataLength: number | undefined,
  path: JsonPath,
): number | undefined {
  const shapeLength = shape && computeProduct(shape);
  const known = dataLength ?? shapeLength;
  const lengthSource = dataLength === undefined ? "its shape" : (file ?? "the list");
  const shapeProblem = `${shape?.join(" x ")} makes ${shapeLength} elements, but ${lengthSource} holds ${known}`;
  if (shape && shapeLength !== known) throwLaunchError([...path, "shape"], shapeProblem);
  if (length !== undefined && length !== (known ?? length)) {
    throwLaunchError([...path, "length"], `it is ${length}, but ${lengthSource} holds ${known} elements`);
  }
  return known ?? length;
}

function resolveImageShape(
  { name, image }: PointerParameter,
  shape?: readonly number[],
  length?: number,
): MemoryDescriptor["shape"] {
  const axes = image ? imageAxes[image.type] : [];
  if (axes.length === 1 && length !== undefined && (shape?.[0] ?? length) === length) return [length];
  if (shape && shape.length !== axes.length) {
    throwLaunchError(["args", name, "shape"], `${name} takes its size as ${axes.join(" x ")}`);
  }
  return shape;
}

/** Channels of an image file in a scalar buffer: the scalars per work-item, or else the file's channel count. */
function guessChannels(
  parameter: PointerParameter,
  file: DataFile | undefined,
  hints: MemoryHints,
): number | undefined {
  const { pointee } = parameter;
  const fileChannelCount = file?.axes?.length === 3 ? at(file.axes, 2) : undefined;
  if (pointee.kind !== "scalar" || fileChannelCount === undefined) return undefined;
  if (file?.kind === "array") return fileChannelCount <= 4 && hints.usage.dimensions < 3 ? fileChannelCount : undefined;
  const scalarsPerItem = hints.getStride(parameter) / pointee.size;
  return [1, 2, 3, 4].includes(scalarsPerItem) ? scalarsPerItem : fileChannelCount;
}

const rangeCache = new WeakMap<DecodedData, Range>();

/** Range of the initial contents, if the element type has floats (`isFloat`) or integers (otherwise). */
export function getInitialContentsRange(
  { argument, element, data }: MemoryDescriptor,
  isFloat: boolean,
): Range | undefined {
  const types = flattenElement(element.layout).slots.flatMap(({ type }) => (type.isFloat === isFloat ? type : []));
  if (types.length === 0) return undefined;
  if (data) {
    const range = rangeCache.getOrInsertComputed(data, () => statisticsOf(data.bytes, element.layout));
    return range.min <= range.max && range.min >= -(2 ** 31) && range.max < 2 ** 31 ? range : undefined;
  }
  if (typeof argument.fill === "number") return { min: argument.fill, max: argument.fill };
  return argument.generate === "random" ? getRandomRange(at(types, 0), argument) : undefined;
}
