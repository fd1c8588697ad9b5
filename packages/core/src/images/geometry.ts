/** The geometry of an image, which is tightly packed: rows follow each other, then slices or layers. */
import {
  type ChannelOrder,
  type ChannelType,
  channelOrders,
  channelTypes,
  type ImageFormat,
  type ImageType,
  isValidFormat,
} from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { HostPitches, Image, ImageOptions } from "../api/image.ts";
import type { Pitches } from "../rect.ts";

export type SizeName = "width" | "height" | "depth" | "arraySize";

/** For each type, the sizes that it has, in the order of its axes, with the largest value of each. */
export type ImageLimits = Readonly<Record<ImageType, Readonly<Partial<Record<SizeName, number>>>>>;

export const imageLimits: ImageLimits = {
  "1d": { width: 32768 },
  "1d_buffer": { width: 2 ** 27 },
  "1d_array": { width: 32768, arraySize: 2048 },
  "2d": { width: 32768, height: 32768 },
  "2d_array": { width: 32768, height: 32768, arraySize: 2048 },
  "3d": { width: 2048, height: 2048, depth: 2048 },
};

export function listImageFormats(): ImageFormat[] {
  const types = Object.keys(channelTypes) as ChannelType[];
  const orders = Object.keys(channelOrders) as ChannelOrder[];
  return orders.flatMap((order) => types.map((type) => ({ order, type }))).filter(isValidFormat);
}

export function getImageType({ type, buffer, height, depth, arraySize }: ImageOptions): ImageType {
  if (type !== undefined) return type;
  if (buffer !== undefined) return "1d_buffer";
  if (depth !== undefined) return "3d";
  if (arraySize !== undefined) return height === undefined ? "1d_array" : "2d_array";
  return height === undefined ? "1d" : "2d";
}

export function getImageExtent(options: ImageOptions): Triple {
  const { width, height, depth, arraySize = 1 } = options;
  return height === undefined ? [width, arraySize, 1] : [width, height, depth ?? arraySize];
}

/** In pixels. */
export interface Box {
  readonly origin: Triple;
  readonly region: Triple;
}

/** Omitted axes are 0 in `corner` and 1 in `sizes`. Without `sizes`, the box extends to the end of the image. */
export function resolveBox({ extent }: Image, corner: readonly number[] = [], sizes?: readonly number[]): Box {
  const [x = 0, y = 0, z = 0] = corner;
  const [width = 1, height = 1, depth = 1] = sizes ?? [extent[0] - x, extent[1] - y, extent[2] - z];
  return { origin: [x, y, z], region: [width, height, depth] };
}

/** Converts the first axis of an origin or a size from pixels to bytes. */
export function scaleToBytes([x, y, z]: Triple, pixelSize: number): Triple {
  return [x * pixelSize, y, z];
}

/** `region` is in bytes. */
export function getHostPitches([width, height]: Triple, { rowPitch, slicePitch }: HostPitches): Pitches {
  const row = rowPitch || width;
  return { row, slice: slicePitch || row * height };
}
