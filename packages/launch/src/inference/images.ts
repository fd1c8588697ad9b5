/** The formats and sizes of images. */
import { channelOrders, channelTypes, type Layout, type ScalarName } from "@ndrange/compiler";
import type { ChannelOrder, ChannelType, ImageFormat, ImageType } from "ndrange";
import { createScalarLayout } from "../data/element.ts";
import type { DataFile } from "../data/files.ts";
import type { MemoryArgument } from "../launch.ts";

export const imageAxes: Readonly<Record<ImageType, readonly string[]>> = {
  "1d": ["width"],
  "1d_buffer": ["width"],
  "1d_array": ["width", "arraySize"],
  "2d": ["width", "height"],
  "2d_array": ["width", "height", "arraySize"],
  "3d": ["width", "height", "depth"],
};

/** Image size along an axis that the launch does not have. */
const defaultAxisSize = 16;

export function guessImageShape(type: ImageType, work: readonly number[]): number[] {
  return imageAxes[type].map((_, axis) => work[axis] ?? defaultAxisSize);
}

/** Uses the format of `file` if it is compatible with the channel `kinds`. */
export function guessFormat(
  imageType: ImageType,
  specified: MemoryArgument["format"],
  file: DataFile | undefined,
  kinds: readonly string[],
): ImageFormat {
  const types = (Object.keys(channelTypes) as ChannelType[]).filter((type) => kinds.includes(channelTypes[type].kind));
  const type =
    specified?.type ?? types.find((each) => getChannelScalar(each) === file?.scalar) ?? types.at(-1) ?? "FLOAT";
  const axes = file?.kind === "array" ? file.axes : undefined;
  const { length } = imageAxes[imageType];
  const channels = axes?.length === length ? 1 : axes?.length === length + 1 ? axes.at(-1) : 4;
  const order: ChannelOrder = channels === 1 ? "R" : channels === 2 ? "RG" : "RGBA";
  return { order: specified?.order ?? order, type };
}

/**
 * Infers the channel kinds of image `name` from `read_image*` and `write_image*` calls, since its type has no format.
 * Prefers calls in the kernel that starts at `line`, then calls anywhere in `source`.
 */
export function findChannelKinds(source: string, line: number, name: string): string[] {
  const rest = source
    .split(/\r\n?|\n/)
    .slice(line - 1)
    .join("\n");
  const next = rest.slice(rest.indexOf("(")).search(/\b(?:__)?kernel\s+(?:void|__attribute__)\b/);
  const [kernelCalls = [], allCalls = []] = [next < 0 ? rest : rest.slice(0, rest.indexOf("(") + next), source].map(
    (text) => [...text.matchAll(/\b(?:read|write)_image(f|i|ui)\s*\(\s*([\w$]+)/g)],
  );
  const filterByName = (calls: typeof kernelCalls): typeof kernelCalls => calls.filter(([, , image]) => image === name);
  const suffixes = (
    [filterByName(kernelCalls), filterByName(allCalls), kernelCalls, allCalls].find(({ length }) => length > 0) ?? []
  ).map(([, suffix]) => suffix);
  if (suffixes.length === 0 || suffixes.includes("f")) return ["unorm", "snorm", "float"];
  return [suffixes[0] === "i" ? "signed" : "unsigned"];
}

/** The storage layout of one pixel. */
export function getPixelLayout({ order, type }: ImageFormat): Layout {
  const scalar = getChannelScalar(type);
  const width = channelOrders[order].channels.length;
  const size = width * channelTypes[type].bytes;
  return width === 1
    ? createScalarLayout(scalar)
    : { kind: "vector", scalar, width, name: scalar + width, size, align: size };
}

function getChannelScalar(type: ChannelType): ScalarName {
  const { kind, bytes } = channelTypes[type];
  if (kind === "float") return bytes === 2 ? "half" : "float";
  const signed = bytes === 1 ? "char" : bytes === 2 ? "short" : "int";
  return kind === "snorm" || kind === "signed" ? signed : `u${signed}`;
}
