/** Tests the host's image commands against a reference that copies one pixel at a time. */
import type { Context, Image, ImageFormat } from "@ndrange/core";
import type { Case, CaseEnvironment } from "../../case.ts";
import { expectEqual } from "../../support/expect.ts";
import { createRange, getElement } from "../../support/lists.ts";
import { createRandomSource, type RandomSource } from "../../support/random.ts";
import { encodePixels, getChannelCodec } from "./reference.ts";
import {
  createImage,
  createImageCase,
  drawColors,
  drawPixels,
  getFormatName,
  getPixelCount,
  type ImageShape,
  rgba8,
  shape2d,
  shapes,
} from "./samples.ts";

/** One format for each pixel size. */
const formats: readonly ImageFormat[] = [
  { order: "R", type: "UNORM_INT8" },
  { order: "RG", type: "SIGNED_INT8" },
  rgba8,
  { order: "RGBA", type: "HALF_FLOAT" },
  { order: "RGBA", type: "FLOAT" },
];

export function createTransferCases(): Case[] {
  return [
    ...shapes.map((shape) =>
      createImageCase(`transfers of ${shape.type}`, (environment) => checkTransfers(environment, shape)),
    ),
    createImageCase("fill converts its colour to every format", fillEveryFormat),
    createImageCase("data with pitches at creation", createWithPitches),
    createImageCase("a 1d_buffer image shares its buffer's storage", shareBuffer),
  ];
}

/** Pixels in host memory. */
interface HostPixels {
  readonly bytes: Uint8Array;
  /** The byte stride along each axis. */
  readonly strides: readonly number[];
}

interface ShadowedImage extends HostPixels {
  readonly image: Image;
}

function createShadowedImage(
  context: Context,
  shape: ImageShape,
  format: ImageFormat,
  random: RandomSource,
): ShadowedImage {
  const bytes = drawPixels(format, getPixelCount(shape), random);
  const image = createImage(context, shape, format, bytes);
  return { image, bytes, strides: computeStrides(bytes.length / getPixelCount(shape), image.extent) };
}

function computeStrides(pixelSize: number, region: readonly number[], rowGap = 0, sliceGap = 0): number[] {
  const row = pixelSize * getElement(region, 0) + rowGap;
  return [pixelSize, row, row * getElement(region, 1) + sliceGap];
}

const zeroOrigin = [0, 0, 0];

function copyPixels(
  from: HostPixels,
  source: readonly number[],
  to: HostPixels,
  target: readonly number[],
  region: number[],
): void {
  const [width = 1, height = 1, depth = 1] = region;
  for (const index of createRange(width * height * depth)) {
    const position = [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
    const getByteOffset = ({ strides }: HostPixels, origin: readonly number[]): number =>
      position.reduce((sum, step, axis) => sum + (step + getElement(origin, axis)) * getElement(strides, axis), 0);
    const start = getByteOffset(from, source);
    to.bytes.set(from.bytes.slice(start, start + getElement(to.strides, 0)), getByteOffset(to, target));
  }
}

async function checkTransfers({ context, mode }: CaseEnvironment, shape: ImageShape): Promise<void> {
  const random = createRandomSource(getPixelCount(shape));
  for (const format of formats) {
    for (const otherShape of mode === "full" ? shapes : [random.pick(shapes)]) {
      const [primary, other] = [
        createShadowedImage(context, shape, format, random),
        createShadowedImage(context, otherShape, format, random),
      ];
      await transferWithHost(primary, random);
      await checkCopies(primary, other, random);
      await checkMapping(primary, random);
    }
  }
}

function drawRegion(random: RandomSource, ...models: ShadowedImage[]): number[] {
  return createRange(3).map(
    (axis) => 1 + random.drawBelow(Math.min(...models.map(({ image }) => getElement(image.extent, axis)))),
  );
}

function drawOrigin(random: RandomSource, { image }: ShadowedImage, region: readonly number[]): number[] {
  return image.extent.map((size, axis) => random.drawBelow(size - getElement(region, axis) + 1));
}

async function expectContents({ image, bytes }: ShadowedImage, call: string): Promise<void> {
  const actual = await image.context.queue.readImage(image, Uint8Array);
  expectEqual(actual, bytes, `the ${getFormatName(image.format)} ${image.type} image after ${call}`);
}

async function transferWithHost(primary: ShadowedImage, random: RandomSource): Promise<void> {
  const { image } = primary;
  const { format, pixelSize } = image;
  const { queue } = image.context;
  const region = drawRegion(random, primary);
  const hasSlices = image.extent[2] > 1;
  const strides = computeStrides(pixelSize, region, random.drawBelow(6), hasSlices ? random.drawBelow(9) : 0);
  const pitched = { region, rowPitch: getElement(strides, 1), slicePitch: hasSlices ? getElement(strides, 2) : 0 };
  const size = getElement(strides, 2) * getElement(region, 2);

  const data = Uint8Array.from({ length: size }, () => random.drawBelow(256));
  let origin = drawOrigin(random, primary, region);
  queue.writeImage(image, data, { origin, ...pitched });
  copyPixels({ bytes: data, strides }, zeroOrigin, primary, origin, region);
  data.fill(0);
  await expectContents(primary, "writeImage");

  origin = drawOrigin(random, primary, region);
  copyPixels(primary, origin, { bytes: data, strides }, zeroOrigin, region);
  expectEqual(
    await queue.readImage(image, Uint8Array, { origin, ...pitched }),
    data,
    `readImage of ${getFormatName(format)}`,
  );

  const colors = drawColors(format, 1, random);
  origin = drawOrigin(random, primary, region);
  queue.fillImage(image, getElement(colors, 0), { origin, region });
  copyPixels({ bytes: encodePixels(format, colors), strides: [0, 0, 0] }, zeroOrigin, primary, origin, region);
  await expectContents(primary, "fillImage");
}

async function checkCopies(primary: ShadowedImage, other: ShadowedImage, random: RandomSource): Promise<void> {
  const { image } = primary;
  const { context } = image;
  const { queue } = context;
  const region = drawRegion(random, primary, other);
  const [sourceOrigin, destinationOrigin] = [drawOrigin(random, primary, region), drawOrigin(random, other, region)];
  queue.copyImage(image, other.image, { sourceOrigin, destinationOrigin, region });
  copyPixels(primary, sourceOrigin, other, destinationOrigin, region);
  await expectContents(other, `copyImage from ${image.type}`);

  const offset = random.drawBelow(7);
  const bytes = new Uint8Array(offset + image.size);
  const packed = { bytes: bytes.subarray(offset), strides: computeStrides(image.pixelSize, region) };
  const buffer = context.createBuffer({ size: bytes.length + 3 }).subBuffer({ offset: 3 });
  queue.copyImageToBuffer(image, buffer, { origin: sourceOrigin, region, offset });
  copyPixels(primary, sourceOrigin, packed, zeroOrigin, region);
  expectEqual(await queue.read(buffer, Uint8Array), bytes, `copyImageToBuffer of ${getFormatName(image.format)}`);

  const origin = drawOrigin(random, primary, region);
  queue.copyBufferToImage(buffer, image, { origin, region, offset });
  copyPixels(packed, zeroOrigin, primary, origin, region);
  await expectContents(primary, "copyBufferToImage");

  const columns = [2, image.extent[1], image.extent[2]];
  queue.copyImage(image, image, { destinationOrigin: [2], region: columns });
  copyPixels(primary, zeroOrigin, primary, [2, 0, 0], columns);
  await expectContents(primary, "copyImage within it");
}

async function checkMapping(primary: ShadowedImage, random: RandomSource): Promise<void> {
  const { image } = primary;
  const { queue } = image.context;
  const region = drawRegion(random, primary);
  const origin = drawOrigin(random, primary, region);
  const strides = computeStrides(image.pixelSize, region);
  const packed = { bytes: new Uint8Array(getElement(strides, 2) * getElement(region, 2)), strides };
  for (const mode of ["read", "write-invalidate"] as const) {
    const mapping = await queue.mapImage(image, Uint8Array, { origin, region, mode });
    const mapped = { bytes: mapping.data, strides: [image.pixelSize, mapping.rowPitch, mapping.slicePitch] };
    if (mode === "read") {
      copyPixels(mapped, zeroOrigin, packed, zeroOrigin, region);
      expectEqual(packed.bytes, await queue.readImage(image, Uint8Array, { origin, region }), "the mapped pixels");
    } else {
      packed.bytes = packed.bytes.map((byte) => ~byte);
      copyPixels(packed, zeroOrigin, mapped, zeroOrigin, region);
      copyPixels(packed, zeroOrigin, primary, origin, region);
    }
    queue.unmap(mapping);
  }
  await expectContents(primary, "unmap");
}

async function fillEveryFormat({ context }: CaseEnvironment): Promise<void> {
  const random = createRandomSource(1);
  const extremes = [
    [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 65520, -0],
    [65519, 2 ** -25, 2 ** -14 - 2 ** -26, -1e30],
  ];
  const checks = context.device.imageFormats.map(async (format) => {
    const colors = [...drawColors(format, 8, random), ...(getChannelCodec(format.type).suffix === "f" ? extremes : [])];
    if (format.type.includes("NORM")) colors.push(createRange(4).map(() => Number.NaN));
    const image = context.createImage({ width: colors.length, format });
    // Each fill extends to the end of the image, and the next overwrites all but its first pixel.
    for (const [x, color] of colors.entries()) context.queue.fillImage(image, color, { origin: [x] });
    expectEqual(await context.queue.readImage(image, Uint8Array), encodePixels(format, colors), getFormatName(format));
  });
  await Promise.all(checks);
}

async function createWithPitches({ context }: CaseEnvironment): Promise<void> {
  const format: ImageFormat = { order: "R", type: "UNSIGNED_INT8" };
  const data = Uint8Array.from(createRange(13));
  const image = context.createImage({ width: 2, height: 2, depth: 2, format, data, rowPitch: 3, slicePitch: 8 });
  expectEqual(await context.queue.readImage(image, Uint8Array), [0, 1, 3, 4, 8, 9, 11, 12]);
  const blank = context.createImage({ ...shape2d.options, format });
  expectEqual(await context.queue.readImage(blank, Uint8Array), new Uint8Array(getPixelCount(shape2d)));
}

async function shareBuffer({ context }: CaseEnvironment): Promise<void> {
  const { queue } = context;
  const buffer = context.createBuffer({ data: Int32Array.of(1, 2, 3, 4) });
  const image = context.createImage({ width: 3, format: { order: "R", type: "SIGNED_INT32" }, buffer });
  queue.fillImage(image, [9, 0, 0, 0], { origin: [1] });
  expectEqual(await queue.read(buffer, Int32Array), [1, 9, 9, 4]);
  queue.write(buffer, Int32Array.of(7));
  buffer.release();
  context.createBuffer({ data: Int32Array.of(5, 5, 5, 5) });
  expectEqual(await queue.readImage(image, Int32Array), [7, 9, 9]);
}
