/** Tests the image built-in functions against the reference implementation. */
import type { AddressingMode, Context, Image, ImageFormat, Kernel, SamplerOptions } from "@ndrange/core";
import type { Case, CaseEnvironment } from "../../case.ts";
import { expectEqual, expectTrue } from "../../support/expect.ts";
import { runKernel } from "../../support/kernel.ts";
import { createRange, getElement } from "../../support/lists.ts";
import { createRandomSource, type RandomSource } from "../../support/random.ts";
import {
  type ChannelCodec,
  type Color,
  decodePixels,
  encodePixels,
  getChannelCodec,
  sampleImage,
} from "./reference.ts";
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

type Sampling = Required<SamplerOptions>;

const arrays = { f: Float32Array, i: Int32Array, ui: Uint32Array };
const colorTypes = { f: "float4", i: "int4", ui: "uint4" };
const addressings: readonly AddressingMode[] = ["none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"];
const sampleCount = 96;

export function createKernelCases(): Case[] {
  const sampled = shapes.filter(({ type }) => type !== "1d_buffer");
  return [
    ...shapes.map((shape) =>
      createImageCase(`read and write ${shape.type}`, (environment) => readAndWrite(environment, shape)),
    ),
    ...sampled.map((shape) =>
      createImageCase(`sample ${shape.type}`, (environment) => checkAllSamplers(environment, shape)),
    ),
    createImageCase("queries", checkQueries),
    createImageCase("samplers declared in the source", declareSamplers),
  ];
}

/** Quick mode covers each channel type and order once for the 2D shape, and two formats for each other shape. */
function selectFormats({ context, mode }: CaseEnvironment, shape: ImageShape, random: RandomSource): ImageFormat[] {
  const supportedFormats = context.device.imageFormats;
  if (mode === "full") return supportedFormats;
  if (shape !== shape2d) return [random.pick(supportedFormats), random.pick(supportedFormats)];
  const chosen: ImageFormat[] = [];
  for (const key of ["order", "type"] as const) {
    for (const format of supportedFormats) {
      if (chosen.some((candidate) => candidate[key] === format[key])) continue;
      const candidates = supportedFormats.filter((candidate) => candidate[key] === format[key]);
      chosen.push(
        candidates.find((candidate) => chosen.every(({ type }) => type !== candidate.type)) ?? random.pick(candidates),
      );
    }
  }
  return chosen;
}

function getImageTypeName({ type }: ImageShape): string {
  return `image${type}_t`;
}

/** The swizzle that extracts the shape's coordinates from a four-component vector. */
function getCoordinateSwizzle({ sizes }: ImageShape): string {
  return getElement(["x", "xy", "xyzw"], sizes.length - 1);
}

/** Builds each distinct source once. */
function createKernelCache(context: Context): (source: string) => Promise<Kernel> {
  const kernels = new Map<string, Kernel>();
  return async (source) => {
    const kernel = kernels.get(source) ?? (await context.buildProgram(source)).kernel("k");
    kernels.set(source, kernel);
    return kernel;
  };
}

function expectColors(
  actual: ArrayLike<number>,
  expected: readonly Color[],
  getTolerance: (value: number) => number,
  label: string,
): void {
  for (const [index, value] of expected.flat().entries()) {
    const actualValue = getElement(actual, index);
    expectTrue(
      Math.abs(actualValue - value) <= getTolerance(value),
      `${label}: colour ${index >> 2}[${index & 3}] is ${actualValue}, not ${value}`,
    );
  }
}

/** A normalized channel may have an error of 1.5 ULP, except at -1, 0 and 1. */
function getReadTolerance({ type }: ImageFormat): (value: number) => number {
  return (value) =>
    type.includes("NORM") && !Number.isInteger(value) ? 1.5 * 2 ** (Math.floor(Math.log2(Math.abs(value))) - 23) : 0;
}

async function readAndWrite(environment: CaseEnvironment, shape: ImageShape): Promise<void> {
  const { context } = environment;
  const { queue } = context;
  const count = getPixelCount(shape);
  const random = createRandomSource(count);
  const build = createKernelCache(context);
  for (const format of selectFormats(environment, shape, random)) {
    const { suffix } = getChannelCodec(format.type);
    const kernel = await build(`#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
      kernel void k(read_only ${getImageTypeName(shape)} from, write_only ${getImageTypeName(shape)} to,
          global ${colorTypes[suffix]} *colors) {
        int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
        int i = (p.z * get_global_size(1) + p.y) * get_global_size(0) + p.x;
        write_image${suffix}(to, p.${getCoordinateSwizzle(shape)}, colors[i]);
        colors[i] = read_image${suffix}(from, p.${getCoordinateSwizzle(shape)});
      }`);
    const stored = drawPixels(format, count, random);
    const colors = drawColors(format, count, random);
    const [from, to] = [createImage(context, shape, format, stored), createImage(context, shape, format, stored)];
    const buffer = context.createBuffer({ data: arrays[suffix].from(colors.flat()) });
    queue.launch(kernel, { global: shape.sizes, args: [from, to, buffer] });
    const actual = await queue.read<Float32Array | Int32Array | Uint32Array>(buffer, arrays[suffix]);
    expectColors(actual, decodePixels(format, stored), getReadTolerance(format), `reading ${getFormatName(format)}`);
    expectEqual(
      await queue.readImage(to, Uint8Array),
      encodePixels(format, colors),
      `writing ${getFormatName(format)}`,
    );
  }
}

function listSamplerOptions(): Sampling[] {
  return [false, true].flatMap((normalizedCoords) =>
    addressings
      .filter((addressing) => normalizedCoords || !addressing.endsWith("repeat"))
      .flatMap((addressing) =>
        (["nearest", "linear"] as const).map((filter) => ({ normalizedCoords, addressing, filter })),
      ),
  );
}

/** Uses short binary fractions, so that scaling is exact and pixel edges are hit exactly. */
function drawCoordinates(shape: ImageShape, sampling: Sampling, isInteger: boolean, random: RandomSource): number[] {
  return createRange(4).map((axis) => {
    const size = shape.sizes[axis];
    if (size === undefined) return 0;
    const isLayer = shape.type.endsWith("array") && axis === shape.sizes.length - 1;
    const isInside = sampling.addressing === "none" && !isLayer;
    if (isInteger) return isInside ? random.drawBelow(size) : random.drawBelow(size + 4) - 2;
    if (isLayer) return random.drawBelow(4 * size + 12) / 4 - 2;
    if (sampling.normalizedCoords) return isInside ? (9 + random.drawBelow(46)) / 64 : random.drawBelow(160) / 32 - 2;
    return isInside ? 0.5 + random.drawBelow(8 * (size - 1)) / 8 : random.drawBelow(8 * (size + 4)) / 8 - 2;
  });
}

function createSamplingSource(
  shape: ImageShape,
  suffix: ChannelCodec["suffix"],
  isInteger: boolean,
  declared?: string,
): string {
  const coordinates = `${isInteger ? "convert_int4" : ""}(positions[i]).${getCoordinateSwizzle(shape)}`;
  return `${declared ? `constant sampler_t s = ${declared};` : ""}
    kernel void k(${getImageTypeName(shape)} image, global const float4 *positions,
        global ${colorTypes[suffix]} *out${declared ? "" : ", sampler_t s"}) {
      int i = get_global_id(0);
      out[i] = read_image${suffix}(image, s, ${coordinates});
    }`;
}

interface SamplingCheck {
  readonly shape: ImageShape;
  readonly format: ImageFormat;
  readonly sampling: Sampling;
  readonly isInteger: boolean;
}

async function checkSampling(
  kernel: Kernel,
  { shape, format, sampling, isInteger }: SamplingCheck,
  random: RandomSource,
): Promise<void> {
  const { context } = kernel;
  const stored = drawPixels(format, getPixelCount(shape), random);
  const points = createRange(sampleCount).map(() => drawCoordinates(shape, sampling, isInteger, random));
  const out = context.createBuffer({ size: 16 * sampleCount });
  const args = [
    createImage(context, shape, format, stored),
    context.createBuffer({ data: Float32Array.from(points.flat()) }),
    out,
    context.createSampler(sampling),
  ];
  context.queue.launch(kernel, { global: [sampleCount], args: args.slice(0, kernel.parameters.length) });
  const pixels = decodePixels(format, stored);
  const referenceImage = { order: format.order, sizes: shape.sizes, isArray: shape.type.endsWith("array"), pixels };
  expectColors(
    await context.queue.read<Float32Array | Int32Array | Uint32Array>(out, arrays[getChannelCodec(format.type).suffix]),
    points.map((point) => sampleImage(referenceImage, sampling, point)),
    sampling.filter === "linear" ? () => 2 ** -20 : getReadTolerance(format),
    `${getFormatName(format)} with ${JSON.stringify(sampling)} at ${isInteger ? "int" : "float"} coordinates`,
  );
}

/** Quick mode tests every sampler on the 2D shape and a quarter of them on other shapes, each with one format. */
async function checkAllSamplers({ context, mode }: CaseEnvironment, shape: ImageShape): Promise<void> {
  const random = createRandomSource(getPixelCount(shape));
  const build = createKernelCache(context);
  const shapeIndex = shapes.indexOf(shape);
  for (const [index, sampling] of listSamplerOptions().entries()) {
    if (mode === "quick" && shape !== shape2d && (index + (index >> 2) + shapeIndex) % 4 > 0) continue;
    // Integer channels allow only nearest filtering. Integer coordinates also require unnormalized coordinates.
    const isNearest = sampling.filter === "nearest";
    const formats = context.device.imageFormats.filter(({ type }) => isNearest || getChannelCodec(type).suffix === "f");
    const count = mode === "full" ? 6 : 1;
    for (const format of mode === "full" && shape === shape2d
      ? formats
      : createRange(count).map(() => random.pick(formats))) {
      for (const isInteger of isNearest && !sampling.normalizedCoords ? [false, true] : [false]) {
        const kernel = await build(createSamplingSource(shape, getChannelCodec(format.type).suffix, isInteger));
        await checkSampling(kernel, { shape, format, sampling, isInteger }, random);
      }
    }
  }
}

async function declareSamplers({ context, mode }: CaseEnvironment): Promise<void> {
  const random = createRandomSource(2);
  for (const sampling of listSamplerOptions().filter((_, index) => mode === "full" || index % 5 === 3)) {
    const { normalizedCoords, addressing, filter } = sampling;
    const flags = `CLK_NORMALIZED_COORDS_${normalizedCoords} | CLK_ADDRESS_${addressing} | CLK_FILTER_${filter}`;
    const program = await context.buildProgram(createSamplingSource(shape2d, "f", false, flags.toUpperCase()));
    await checkSampling(program.kernel("k"), { shape: shape2d, format: rgba8, sampling, isInteger: false }, random);
  }
}

async function checkQueries({ context }: CaseEnvironment): Promise<void> {
  const formats = context.device.imageFormats;
  const images = shapes.map((shape, index): Image => {
    const format = getElement(formats, (index * 17) % formats.length);
    return createImage(context, shape, format, drawPixels(format, getPixelCount(shape), createRandomSource(index)));
  });
  const queries = images.flatMap(({ format }, index) => {
    const { options, type } = getElement(shapes, index);
    const expectations: [string, number][] = [
      [`get_image_channel_order(image${index}) == CLK_${format.order}`, 1],
      [`get_image_channel_data_type(image${index}) == CLK_${format.type}`, 1],
    ];
    for (const [name, size] of Object.entries(options)) {
      expectations.push([`get_image_${name.replace("Size", "_size")}(image${index})`, size]);
    }
    if (options.height) expectations.push([`get_image_dim(image${index}).y`, options.height]);
    if (type === "3d") expectations.push([`get_image_dim(image${index}).w`, 0]);
    return expectations;
  });
  const out = new Int32Array(queries.length);
  const source = `kernel void k(global int *out,
      ${shapes.map((shape, index) => `${getImageTypeName(shape)} image${index}`)}) {
    ${queries.map(([expression], index) => `out[${index}] = ${expression};`).join("\n")}
  }`;
  await runKernel(context, source, { global: [1], args: [out, ...images] });
  expectEqual(
    out,
    queries.map(([, expected]) => expected),
  );
}
