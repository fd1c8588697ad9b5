/** Validates the creation of images and samplers, and their use as kernel arguments. */
import {
  channelOrders,
  channelTypes,
  getPixelSize,
  type ImageFormat,
  type ImageType,
  isValidFormat,
  type PointerParameter,
  samplerBits,
} from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { Context } from "../api/context.ts";
import type { HostPitches, Image, ImageOptions } from "../api/image.ts";
import type { SamplerOptions } from "../api/sampler.ts";
import type { ErrorCode } from "../error.ts";
import {
  getHostPitches,
  getImageExtent,
  getImageType,
  imageLimits,
  type SizeName,
  scaleToBytes,
} from "../images/geometry.ts";
import { getRegionSpan, getRegionVolume, type Pitches } from "../rect.ts";
import { checkHostFlag } from "./access.ts";
import {
  checkHostData,
  checkLive,
  checkObject,
  checkOptions,
  isCount,
  throwCallError,
  throwInvalidValue,
} from "./checks.ts";
import { checkAccess } from "./memory.ts";

const call = "createImage";
const sizeNames: readonly SizeName[] = ["width", "height", "depth", "arraySize"];
const imageOptions = [
  "type",
  ...sizeNames,
  "format",
  "access",
  "hostAccess",
  "data",
  "rowPitch",
  "slicePitch",
  "buffer",
];

export function checkCreateImage(context: Context, options: ImageOptions): void {
  checkLive(call, context);
  checkOptions(call, options, imageOptions);
  checkFormat(options.format);
  const type = getImageType(options);
  checkChoice("INVALID_IMAGE_DESCRIPTOR", call, "type", type, imageLimits);
  for (const name of sizeNames) checkSize(type, name, options[name]);
  const region = scaleToBytes(getImageExtent(options), getPixelSize(options.format));
  const size = getRegionVolume(region);
  const { maxBufferSize } = context.device.limits;
  if (size > maxBufferSize) {
    throwCallError(
      "INVALID_IMAGE_SIZE",
      call,
      `the image would take ${size} bytes, but the device's limit is ${maxBufferSize}`,
    );
  }
  if (type === "1d_buffer") checkSharedBuffer(context, options, size);
  else if (options.buffer !== undefined)
    throwCallError("INVALID_IMAGE_DESCRIPTOR", call, `a "${type}" image takes no buffer`);
  checkAccess(call, options.access, options.buffer?.access);
  checkHostFlag(call, options.hostAccess, options.buffer?.hostAccess);
  checkInitialData(type, region, options);
}

function checkFormat(format: ImageFormat): void {
  if (typeof format !== "object" || format === null) {
    throwInvalidValue("INVALID_IMAGE_FORMAT_DESCRIPTOR", call, "format", format, "{ order, type }");
  }
  checkChoice("IMAGE_FORMAT_NOT_SUPPORTED", call, "format.order", format.order, channelOrders);
  checkChoice("IMAGE_FORMAT_NOT_SUPPORTED", call, "format.type", format.type, channelTypes);
  if (isValidFormat(format)) return;
  throwCallError("INVALID_IMAGE_FORMAT_DESCRIPTOR", call, `OpenCL does not allow ${format.order} with ${format.type}`);
}

function checkSize(type: ImageType, name: SizeName, size: number | undefined): void {
  const limit = imageLimits[type][name];
  if (limit === undefined) {
    if (size !== undefined)
      throwInvalidValue("INVALID_IMAGE_DESCRIPTOR", call, name, size, `left out of a "${type}" image`);
  } else if (!isCount(size) || size === 0 || size > limit) {
    const code = size === undefined ? "INVALID_IMAGE_DESCRIPTOR" : "INVALID_IMAGE_SIZE";
    throwInvalidValue(code, call, name, size, `a whole number from 1 to ${limit} for a "${type}" image`);
  }
}

function checkSharedBuffer(context: Context, { buffer, data, format }: ImageOptions, size: number): void {
  if (buffer === undefined) throwCallError("INVALID_IMAGE_DESCRIPTOR", call, 'a "1d_buffer" image needs a buffer');
  checkObject(call, "the buffer", buffer, "buffer", context);
  if (data !== undefined) throwCallError("INVALID_VALUE", call, "an image that shares a buffer takes no data");
  if (size > buffer.size) {
    throwCallError("INVALID_IMAGE_SIZE", call, `the image takes ${size} bytes, but the buffer has ${buffer.size}`);
  }
  if (buffer.offset % getPixelSize(format) > 0) {
    const rule = `pixels must lie at a multiple of ${getPixelSize(format)}`;
    throwCallError(
      "MISALIGNED_SUB_BUFFER_OFFSET",
      call,
      `the buffer is a sub-buffer at offset ${buffer.offset}, but ${rule}`,
    );
  }
}

function checkInitialData(type: ImageType, region: Triple, options: ImageOptions): void {
  const { data } = options;
  const pitches = checkHostPitches(call, type, region, options);
  const isPitched = Boolean(options.rowPitch || options.slicePitch);
  if (data === undefined) {
    if (isPitched) throwCallError("INVALID_IMAGE_DESCRIPTOR", call, "pitches describe data, but there is none");
    return;
  }
  checkHostData(call, "data", data);
  const span = getRegionSpan(region, pitches);
  // Extra bytes after packed pixels indicate a wrong format or size.
  if (isPitched ? data.byteLength >= span : data.byteLength === span) return;
  throwCallError("INVALID_SIZE", call, `data has ${data.byteLength} bytes, but the image takes ${span}`);
}

/** `region` is in bytes. */
export function checkHostPitches(call: string, type: ImageType, region: Triple, options: HostPitches): Pitches {
  const { rowPitch = 0, slicePitch = 0 } = options;
  const [width, height] = region;
  if (!isCount(rowPitch) || (rowPitch > 0 && rowPitch < width)) {
    throwInvalidValue("INVALID_SIZE", call, "rowPitch", rowPitch, `0, or at least a row's ${width} bytes`);
  }
  if (slicePitch !== 0 && type !== "3d" && type !== "2d_array") {
    throwInvalidValue(
      "INVALID_SIZE",
      call,
      "slicePitch",
      slicePitch,
      `0 for a "${type}" image, which has no third axis`,
    );
  }
  const pitches = getHostPitches(region, options);
  if (!isCount(slicePitch) || pitches.slice < pitches.row * height) {
    throwInvalidValue(
      "INVALID_SIZE",
      call,
      "slicePitch",
      slicePitch,
      `0, or at least a slice's ${pitches.row * height} bytes`,
    );
  }
  return pitches;
}

export function checkCreateSampler(context: Context, options: SamplerOptions): void {
  const call = "createSampler";
  checkLive(call, context);
  checkOptions(call, options, ["normalizedCoords", "addressing", "filter"]);
  const { normalizedCoords = false, addressing = "clamp", filter = "nearest" } = options;
  if (typeof normalizedCoords !== "boolean") {
    throwInvalidValue("INVALID_VALUE", call, "normalizedCoords", normalizedCoords, "a boolean");
  }
  checkChoice("INVALID_VALUE", call, "addressing", addressing, samplerBits.addressing);
  checkChoice("INVALID_VALUE", call, "filter", filter, samplerBits.filter);
  if (!normalizedCoords && (addressing === "repeat" || addressing === "mirrored_repeat")) {
    throwCallError("INVALID_VALUE", call, `"${addressing}" addressing needs normalizedCoords`);
  }
}

/** Whether an image has the type, and allows the access, that a parameter declares. */
export function matchesParameter(image: Image, { type, access }: NonNullable<PointerParameter["image"]>): boolean {
  return image.type === type && (image.access === "read-write" || image.access === access.replace("_", "-"));
}

function checkChoice(code: ErrorCode, call: string, name: string, value: unknown, choices: object): void {
  if (typeof value === "string" && Object.hasOwn(choices, value)) return;
  throwInvalidValue(code, call, name, value, `one of "${Object.keys(choices).join('", "')}"`);
}
