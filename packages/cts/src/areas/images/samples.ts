/** The test images. */
import type { Context, Image, ImageFormat, ImageOptions, ImageType } from "@ndrange/core";
import type { Case } from "../../case.ts";
import { computeProduct, createRange } from "../../support/lists.ts";
import type { RandomSource } from "../../support/random.ts";
import { type Color, encodePixels, getChannelCodec } from "./reference.ts";

export interface ImageShape {
  readonly type: ImageType;
  readonly options: Pick<ImageOptions, "width" | "height" | "depth" | "arraySize">;
  /** One size per axis. */
  readonly sizes: readonly number[];
}

export const rgba8: ImageFormat = { order: "RGBA", type: "UNORM_INT8" };

export const shape2d: ImageShape = { type: "2d", options: { width: 7, height: 5 }, sizes: [7, 5] };

/** The sizes are odd, so that rows of small pixels start at unaligned addresses. */
export const shapes: readonly ImageShape[] = [
  { type: "1d", options: { width: 11 }, sizes: [11] },
  { type: "1d_buffer", options: { width: 13 }, sizes: [13] },
  { type: "1d_array", options: { width: 7, arraySize: 4 }, sizes: [7, 4] },
  shape2d,
  { type: "2d_array", options: { width: 5, height: 6, arraySize: 4 }, sizes: [5, 6, 4] },
  { type: "3d", options: { width: 7, height: 4, depth: 5 }, sizes: [7, 4, 5] },
];

export function createImageCase(name: string, run: Case["run"]): Case {
  return { area: "images", name, requires: ["__opencl_c_images"], run };
}

export function getPixelCount({ sizes }: Pick<ImageShape, "sizes">): number {
  return computeProduct(sizes);
}

export function getFormatName({ order, type }: ImageFormat): string {
  return `${order} ${type}`;
}

export function createImage(
  context: Context,
  { type, options }: ImageShape,
  format: ImageFormat,
  data: Uint8Array,
): Image {
  if (type !== "1d_buffer") return context.createImage({ ...options, format, data });
  // Uses a sub-buffer, to detect an ignored offset.
  const buffer = context.createBuffer({ size: data.length + 64 }).subBuffer({ offset: 48 });
  context.queue.write(buffer, data);
  return context.createImage({ ...options, format, buffer });
}

/** Random `write_image` colors for the format, including ties, range limits and out-of-range values. */
export function drawColors({ type }: ImageFormat, count: number, random: RandomSource): Color[] {
  const { suffix, size } = getChannelCodec(type);
  const edges = [0, 1, -1, 0.5, -0.5, 1.5, 2.5 / 255, 1 + 2 ** -11, 1 + 3 * 2 ** -11, 3 * 2 ** -25];
  function drawComponent(): number {
    if (suffix === "f")
      return Math.fround(random.drawBelow(4) === 0 ? random.pick(edges) : random.drawFraction() * 2.4 - 1.2);
    const shift = random.drawBelow(4) === 0 ? 0 : 32 - 8 * size;
    return suffix === "i" ? random.drawUint32() >> shift : random.drawUint32() >>> shift;
  }
  return createRange(count).map(() => createRange(4).map(drawComponent));
}

export function drawPixels(format: ImageFormat, count: number, random: RandomSource): Uint8Array {
  return encodePixels(format, drawColors(format, count, random));
}
