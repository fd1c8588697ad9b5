/** A double-precision reference implementation of OpenCL images. It shares no table with the runtime. */

import type { ChannelOrder, ChannelType, ImageFormat, SamplerOptions } from "@ndrange/core";
import { createRange, getElement } from "../../support/lists.ts";
import { roundToUnits, toExact } from "../../support/rounding.ts";
import { clamp } from "../../support/types.ts";

export type Color = readonly number[];

export interface ChannelCodec {
  readonly size: number;
  /** The suffix of the `read_image` and `write_image` functions for this channel type. */
  readonly suffix: "f" | "i" | "ui";
  read(view: DataView, offset: number): number;
  write(view: DataView, offset: number, value: number): void;
}

type Integer = "Int8" | "Int16" | "Int32" | "Uint8" | "Uint16" | "Uint32";

function createIntegerChannel(name: Integer, size: number, minimum: number, maximum: number): ChannelCodec {
  return {
    size,
    suffix: minimum < 0 ? "i" : "ui",
    read: (view, offset) => view[`get${name}`](offset, true),
    write: (view, offset, value) => view[`set${name}`](offset, clamp(value, minimum, maximum), true),
  };
}

function createNormalizedChannel(stored: ChannelCodec, scale: number): ChannelCodec {
  return {
    size: stored.size,
    suffix: "f",
    read: (view, offset) => Math.max(-1, stored.read(view, offset) / scale),
    write: (view, offset, value) =>
      stored.write(view, offset, roundToEven(clamp(Math.fround(value * scale), -1e9, 1e9) || 0)),
  };
}

export function getChannelCodec(type: ChannelType): ChannelCodec {
  switch (type) {
    case "SIGNED_INT8":
      return createIntegerChannel("Int8", 1, -128, 127);
    case "SIGNED_INT16":
      return createIntegerChannel("Int16", 2, -32768, 32767);
    case "SIGNED_INT32":
      return createIntegerChannel("Int32", 4, -(2 ** 31), 2 ** 31 - 1);
    case "UNSIGNED_INT8":
      return createIntegerChannel("Uint8", 1, 0, 255);
    case "UNSIGNED_INT16":
      return createIntegerChannel("Uint16", 2, 0, 65535);
    case "UNSIGNED_INT32":
      return createIntegerChannel("Uint32", 4, 0, 2 ** 32 - 1);
    case "SNORM_INT8":
      return createNormalizedChannel(getChannelCodec("SIGNED_INT8"), 127);
    case "SNORM_INT16":
      return createNormalizedChannel(getChannelCodec("SIGNED_INT16"), 32767);
    case "UNORM_INT8":
      return createNormalizedChannel(getChannelCodec("UNSIGNED_INT8"), 255);
    case "UNORM_INT16":
      return createNormalizedChannel(getChannelCodec("UNSIGNED_INT16"), 65535);
    case "HALF_FLOAT":
      return {
        size: 2,
        suffix: "f",
        read: (view, offset) => view.getFloat16(offset, true),
        write: (view, offset, value) => view.setFloat16(offset, value, true),
      };
    case "FLOAT":
      return {
        size: 4,
        suffix: "f",
        read: (view, offset) => view.getFloat32(offset, true),
        write: (view, offset, value) => view.setFloat32(offset, value, true),
      };
  }
}

/** The indices of the color components that a pixel stores, in memory order. */
function getStoredComponents(order: ChannelOrder): number[] {
  return order === "INTENSITY" || order === "LUMINANCE" ? [0] : [...order].map((letter) => "RGBA".indexOf(letter));
}

function expandChannels(order: ChannelOrder, channels: readonly number[]): Color {
  const first = getElement(channels, 0);
  if (order === "INTENSITY") return [first, first, first, first];
  if (order === "LUMINANCE") return [first, first, first, 1];
  return [0, 0, 0, 1].map((missing, component) => channels[getStoredComponents(order).indexOf(component)] ?? missing);
}

export function encodePixels({ order, type }: ImageFormat, colors: readonly Color[]): Uint8Array {
  const channel = getChannelCodec(type);
  const values = colors.flatMap((color) => getStoredComponents(order).map((component) => getElement(color, component)));
  const view = new DataView(new ArrayBuffer(values.length * channel.size));
  for (const [index, value] of values.entries()) channel.write(view, index * channel.size, value);
  return new Uint8Array(view.buffer);
}

export function decodePixels({ order, type }: ImageFormat, bytes: Uint8Array): Color[] {
  const { size, read } = getChannelCodec(type);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = getStoredComponents(order).length;
  return createRange(bytes.length / size / count).map((pixel) =>
    expandChannels(
      order,
      createRange(count).map((channel) => read(view, (pixel * count + channel) * size)),
    ),
  );
}

export interface ReferenceImage {
  readonly order: ChannelOrder;
  /** One size per axis. */
  readonly sizes: readonly number[];
  /** Whether the last axis is the array layer. */
  readonly isArray: boolean;
  readonly pixels: readonly Color[];
}

/** A filter tap: a pixel index along one axis, and its weight. */
type Tap = readonly [index: number, weight: number];

export function sampleImage(
  image: ReferenceImage,
  sampler: Required<SamplerOptions>,
  coordinates: readonly number[],
): Color {
  const { order, sizes, isArray, pixels } = image;
  const border = expandChannels(
    order,
    getStoredComponents(order).map(() => 0),
  );
  let taps: Tap[] = [[0, 1]];
  for (const [axis, size] of [...sizes.entries()].toReversed()) {
    const s = getElement(coordinates, axis);
    const isLayer = isArray && axis === sizes.length - 1;
    const axisTaps: Tap[] = isLayer ? [[clamp(roundToEven(s), 0, size - 1), 1]] : computeAxisTaps(s, size, sampler);
    taps = taps.flatMap(([outer, outerWeight]) =>
      axisTaps.map(([i, weight]): Tap => [i < 0 || i >= size ? Number.NaN : outer * size + i, outerWeight * weight]),
    );
  }
  return createRange(4).map((c) =>
    taps.reduce((sum, [index, weight]) => sum + weight * getElement(pixels[index] ?? border, c), 0),
  );
}

function computeAxisTaps(
  s: number,
  size: number,
  { normalizedCoords, addressing, filter }: Required<SamplerOptions>,
): Tap[] {
  let u = normalizedCoords ? s * size : s;
  if (addressing === "repeat") u = (s - Math.floor(s)) * size;
  if (addressing === "mirrored_repeat") u = Math.abs(s - 2 * roundToEven(s / 2)) * size;
  const applyAddressing = (i: number): number => {
    if (addressing === "repeat") return (i + size) % size;
    return addressing === "clamp_to_edge" || addressing === "mirrored_repeat" ? clamp(i, 0, size - 1) : i;
  };
  if (filter === "nearest") return [[applyAddressing(Math.floor(u)), 1]];
  const first = Math.floor(u - 0.5);
  const fraction = u - 0.5 - first;
  return [
    [applyAddressing(first), 1 - fraction],
    [applyAddressing(first + 1), fraction],
  ];
}

function roundToEven(value: number): number {
  return Number(roundToUnits(toExact(value), 0, "rte"));
}
