/**
 * The image layout that the host and the built-in library share. An image is tightly packed linear memory, x fastest,
 * so its pitches follow from its extent. A backend sees a global pointer whose slot is followed by a descriptor.
 */

import { slotSize } from "./argument-buffer.ts";
import type { ImageAccess } from "./checker/types.ts";
import type { KernelParameter } from "./kernel.ts";

/** OpenCL C's `image2d_t` is "2d", and so on. */
export type ImageType = "1d" | "1d_buffer" | "1d_array" | "2d" | "2d_array" | "3d";
export type { ImageAccess };

/** `code` is the `CLK_` value. `channels` says what each stored channel holds, in the order of memory. */
export const channelOrders = {
  R: { code: 0x10b0, channels: "r" },
  A: { code: 0x10b1, channels: "a" },
  RG: { code: 0x10b2, channels: "rg" },
  RA: { code: 0x10b3, channels: "ra" },
  RGBA: { code: 0x10b5, channels: "rgba" },
  BGRA: { code: 0x10b6, channels: "bgra" },
  ARGB: { code: 0x10b7, channels: "argb" },
  INTENSITY: { code: 0x10b8, channels: "r" },
  LUMINANCE: { code: 0x10b9, channels: "r" },
} as const;

/** `code` is the `CLK_` value, and `bytes` the size of one channel. */
export const channelTypes = {
  SNORM_INT8: { code: 0x10d0, bytes: 1, kind: "snorm" },
  SNORM_INT16: { code: 0x10d1, bytes: 2, kind: "snorm" },
  UNORM_INT8: { code: 0x10d2, bytes: 1, kind: "unorm" },
  UNORM_INT16: { code: 0x10d3, bytes: 2, kind: "unorm" },
  SIGNED_INT8: { code: 0x10d7, bytes: 1, kind: "signed" },
  SIGNED_INT16: { code: 0x10d8, bytes: 2, kind: "signed" },
  SIGNED_INT32: { code: 0x10d9, bytes: 4, kind: "signed" },
  UNSIGNED_INT8: { code: 0x10da, bytes: 1, kind: "unsigned" },
  UNSIGNED_INT16: { code: 0x10db, bytes: 2, kind: "unsigned" },
  UNSIGNED_INT32: { code: 0x10dc, bytes: 4, kind: "unsigned" },
  HALF_FLOAT: { code: 0x10dd, bytes: 2, kind: "float" },
  FLOAT: { code: 0x10de, bytes: 4, kind: "float" },
} as const;

export type ChannelOrder = keyof typeof channelOrders;
export type ChannelType = keyof typeof channelTypes;

export interface ImageFormat {
  readonly order: ChannelOrder;
  readonly type: ChannelType;
}

/** An image's memory must start at a multiple of this. */
export function getPixelSize({ order, type }: ImageFormat): number {
  return channelOrders[order].channels.length * channelTypes[type].bytes;
}

/** Whether OpenCL allows this order with this type. */
export function isValidFormat({ order, type }: ImageFormat): boolean {
  const { bytes, kind } = channelTypes[type];
  if (order === "BGRA" || order === "ARGB") return bytes === 1;
  return (order !== "INTENSITY" && order !== "LUMINANCE") || (kind !== "signed" && kind !== "unsigned");
}

/**
 * Byte offsets of the descriptor's words from the parameter's own offset. Unused axes hold 1. The layers of an array
 * are its last axis: `height` for a 1D array, `depth` for a 2D one.
 */
export const imageOffsets: Readonly<Record<"width" | "height" | "depth" | "format", number>> = {
  width: slotSize,
  height: slotSize + 4,
  depth: slotSize + 8,
  format: slotSize + 12,
} as const;

export const imageSlotSize: number = slotSize + 16;

export function encodeFormat({ order, type }: ImageFormat): number {
  return (channelOrders[order].code << 16) | channelTypes[type].code;
}

/** A sampler is one word: a bit or field from each of these, with the values of OpenCL C's `CLK_` macros. */
export const samplerBits = {
  normalizedCoordinates: 1,
  addressing: { none: 0, clamp_to_edge: 2, clamp: 4, repeat: 6, mirrored_repeat: 8 },
  filter: { nearest: 0x10, linear: 0x20 },
} as const;

export type AddressingMode = keyof typeof samplerBits.addressing;
export type FilterMode = keyof typeof samplerBits.filter;

export function encodeSampler(normalizedCoordinates: boolean, addressing: AddressingMode, filter: FilterMode): number {
  const coordinates = normalizedCoordinates ? samplerBits.normalizedCoordinates : 0;
  return coordinates | samplerBits.addressing[addressing] | samplerBits.filter[filter];
}

/**
 * The argument buffer's words that select a kernel's image code, by offset: each image format and each sampler. Where
 * `getWord` returns nothing, the default is RGBA floats with nearest filtering.
 */
export function getImageModes(
  parameters: readonly KernelParameter[],
  getWord: (offset: number) => number | undefined = () => undefined,
): Map<number, number> {
  const modes = new Map<number, number>();
  for (const parameter of parameters) {
    if (parameter.kind === "pointer" && parameter.image) {
      const offset = parameter.offset + imageOffsets.format;
      modes.set(offset, getWord(offset) || encodeFormat({ order: "RGBA", type: "FLOAT" }));
    } else if (parameter.kind === "value" && parameter.isSampler) {
      modes.set(parameter.offset, getWord(parameter.offset) || encodeSampler(false, "clamp_to_edge", "nearest"));
    }
  }
  return modes;
}
