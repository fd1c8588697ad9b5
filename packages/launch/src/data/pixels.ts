/** Converts between raster images and the elements of a buffer or an OpenCL image. */
import { at, channelOrders, type ImageFormat, type Layout } from "@ndrange/compiler";
import { DataError } from "../error.ts";
import { blockLength, Column, forEachBlock } from "./column.ts";
import { createDataView, flattenElement } from "./element.ts";
import { type ScalarType, scalarTypes } from "./scalar-types.ts";
import { statisticsOf } from "./statistics.ts";

export interface RasterImage {
  readonly width: number;
  readonly height: number;
  /** 1 to 4: gray, gray and alpha, RGB or RGBA. */
  readonly channels: number;
  readonly samples: Uint8Array | Uint16Array;
}

const maxPixelCount = 2 ** 28;

/** Must run before decoding, which allocates for the declared size. */
export function checkImageSize(width: number, height: number): void {
  if (width * height === 0 || width * height > maxPixelCount)
    throw new DataError(`it is ${width} x ${height}, but an image has 1 to ${maxPixelCount} pixels`);
}

/** The encoding of a pixel in an element. */
export interface PixelFormat {
  readonly layout: Layout;
  /** One letter per scalar: `r`, `g`, `b`, `a`, or `y` for gray. */
  readonly lanes: string;
  readonly type: ScalarType;
  /** The scalar value of white. Absent if the scalars store unscaled samples. */
  readonly white?: number;
}

const lanesByCount = ["y", "ya", "rgb", "rgba"];
/** ITU-R BT.601, in thousandths. */
const lumaWeights = [299, 587, 114] as const;

export function getPixelFormat(layout: Layout, format?: ImageFormat): PixelFormat {
  const { slots } = flattenElement(layout);
  const { type } = at(slots, 0);
  const defaultLanes = lanesByCount[slots.length - 1];
  if (!defaultLanes || type.name === "bool" || slots.some((slot) => slot.type !== type)) {
    throw new DataError(`a pixel is one to four numbers of one type, which ${layout.name} is not`);
  }
  const order = format && channelOrders[format.order].channels;
  const lanes = order && order.length > 1 && order !== "ra" ? order : defaultLanes;
  if (type.isFloat) return { layout, lanes, type, white: 1 };
  if (format?.type.includes("NORM")) return { layout, lanes, type, white: Number(type.max) };
  // Kernels often declare bytes as `char`, so treat narrow integers as unsigned.
  const isBits = !format && type.size <= 2;
  return { layout, lanes, type: isBits ? scalarTypes[type.size === 1 ? "uchar" : "ushort"] : type };
}

function createPixelColumns(bytes: Uint8Array, { layout, type }: PixelFormat): Column[] {
  const { size, slots } = flattenElement(layout);
  return slots.map((slot) => new Column(createDataView(bytes), { ...slot, type }, size));
}

export function convertImageToPixels(image: RasterImage, format: PixelFormat): Uint8Array {
  const { type, lanes, layout } = format;
  const length = image.width * image.height;
  const maxSample = 2 ** (8 * image.samples.BYTES_PER_ELEMENT) - 1;
  const white = format.white ?? Math.min(maxSample, Number(type.max));
  const bytes = new Uint8Array(length * flattenElement(layout).size);
  const columns = createPixelColumns(bytes, format);
  const block = new Float64Array(blockLength);
  const isInteger = !type.isFloat;
  forEachBlock(length, (start, count) => {
    for (const [slot, column] of columns.entries()) {
      readLane(image, lanes.charAt(slot), block, start, count, maxSample);
      for (let index = 0; index < count; index++) {
        const value = ((block[index] as number) * white) / maxSample;
        block[index] = isInteger ? Math.floor(value + 0.5) : value;
      }
      column.write(block, start, count);
    }
  });
  return bytes;
}

function readLane(
  image: RasterImage,
  lane: string,
  block: Float64Array,
  start: number,
  count: number,
  maxSample: number,
): void {
  const { channels, samples } = image;
  const first = start * channels;
  if (lane === "a" && channels % 2 === 1) block.fill(maxSample, 0, count);
  else if (lane === "y" && channels >= 3) {
    const [red, green, blue] = lumaWeights;
    for (let index = 0, from = first; index < count; index++, from += channels) {
      const sum =
        red * (samples[from] as number) + green * (samples[from + 1] as number) + blue * (samples[from + 2] as number);
      block[index] = sum / 1000;
    }
  } else {
    const channel = lane === "a" ? channels - 1 : channels >= 3 ? "rgb".indexOf(lane) : 0;
    for (let index = 0; index < count; index++) block[index] = samples[first + index * channels + channel] as number;
  }
}

/** Values outside the range from black to white are clamped. */
export function convertPixelsToImage(
  bytes: Uint8Array,
  format: PixelFormat,
  width: number,
  height: number,
): RasterImage {
  const { type, lanes, layout } = format;
  const savedLanes = lanes.startsWith("y") ? lanes : lanes.includes("a") ? "rgba" : "rgb";
  const channels = savedLanes.length;
  const is16Bit = !type.isFloat && (type.size === 2 || (type.size > 2 && statisticsOf(bytes, layout).max > 0xff));
  const maxSample = is16Bit ? 0xffff : 0xff;
  const scale = maxSample / (format.white ?? maxSample);
  const samples = new (is16Bit ? Uint16Array : Uint8Array)(width * height * channels);
  const columns = createPixelColumns(bytes, format);
  const block = new Float64Array(blockLength);
  forEachBlock(width * height, (start, count) => {
    for (const [slot, column] of columns.entries()) {
      const first = start * channels + savedLanes.indexOf(lanes.charAt(slot));
      column.read(block, start, count);
      for (let index = 0; index < count; index++) {
        const level = (block[index] as number) * scale;
        samples[first + index * channels] = level >= maxSample ? maxSample : level > 0 ? level + 0.5 : 0;
      }
    }
  });
  return { width, height, channels, samples };
}
