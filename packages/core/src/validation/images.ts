/** Validates image commands. */
import { at, channelTypes } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { DeviceBuffer } from "../api/buffer.ts";
import type { Context } from "../api/context.ts";
import type { Image, ImageBufferCopyOptions, ImageCopyOptions, ImageRegionOptions } from "../api/image.ts";
import type { CommandOptions, Queue } from "../api/queue.ts";
import { describeValue } from "../describe.ts";
import type { ImageCalls } from "../images/calls.ts";
import { type Box, resolveBox, scaleToBytes } from "../images/geometry.ts";
import { getImageRegion } from "../images/runtime.ts";
import { getRegionSpan, getRegionVolume } from "../rect.ts";
import { type AccessKind, checkChoice, checkHostAccess, checkUnmapped } from "./access.ts";
import {
  checkHostData,
  checkObject,
  checkOptions,
  checkWaitList,
  isCount,
  throwCallError,
  throwInvalidValue,
} from "./checks.ts";
import { checkCreateImage, checkCreateSampler, checkHostPitches } from "./image-objects.ts";
import { checkArrayType, checkMultiple, checkRange } from "./memory.ts";

const pitchOptions = ["rowPitch", "slicePitch"];

export function validateImages(next: ImageCalls, context: Context): ImageCalls {
  function checkCommand(call: string, queue: Queue, options: CommandOptions, known: readonly string[]): void {
    checkObject(call, "the queue", queue, "queue", context);
    checkOptions(call, options, [...known, "waitFor"]);
    checkWaitList(call, options.waitFor, context);
  }

  /** Returns the region in bytes. */
  function checkRegion(
    call: string,
    queue: Queue,
    image: Image,
    options: ImageRegionOptions,
    extraOptions: string[],
    accessKind: AccessKind,
  ): Triple {
    checkObject(call, "the image", image, "image", context);
    checkCommand(call, queue, options, ["origin", "region", ...extraOptions]);
    const box = checkBox(call, image, "origin", options.origin, options.region);
    checkBoxUnmapped(call, image, box, accessKind);
    return scaleToBytes(box.region, image.pixelSize);
  }

  function checkBufferCopy(
    call: string,
    queue: Queue,
    image: Image,
    buffer: DeviceBuffer,
    options: ImageBufferCopyOptions,
    accessKind: AccessKind,
  ): void {
    const size = getRegionVolume(
      checkRegion(call, queue, image, options, ["offset"], accessKind === "read" ? "write" : "read"),
    );
    checkObject(call, "the buffer", buffer, "buffer", context);
    checkRange(call, buffer, "offset", options.offset, size);
    checkUnmapped(call, buffer, options.offset ?? 0, size, accessKind);
    if (buffer.allocation !== image.storage.allocation) return;
    const { offset } = getImageRegion(image, options.origin, options.region);
    checkDisjoint(call, offset, buffer.offset + (options.offset ?? 0), size);
  }

  return {
    createImage(options) {
      checkCreateImage(context, options);
      return next.createImage(options);
    },
    createSampler(options) {
      checkCreateSampler(context, options);
      return next.createSampler(options);
    },
    writeImage(queue, image, data, options) {
      const call = "writeImage";
      const region = checkRegion(call, queue, image, options, pitchOptions, "write");
      checkHostData(call, "data", data);
      const span = getRegionSpan(region, checkHostPitches(call, image.type, region, options));
      if (data.byteLength < span) {
        throwCallError("INVALID_SIZE", call, `data has ${data.byteLength} bytes, but the region takes ${span}`);
      }
      checkHostAccess(call, image.storage, "write");
      return next.writeImage(queue, image, data, options);
    },
    readImage(queue, image, type, options) {
      const call = "readImage";
      const region = checkRegion(call, queue, image, options, pitchOptions, "read");
      checkArrayType(call, type);
      const size = checkHostPitches(call, image.type, region, options).slice * region[2];
      const { maxBufferSize } = context.device.limits;
      if (size > maxBufferSize)
        throwInvalidValue("INVALID_SIZE", call, "the result's size", size, `at most ${maxBufferSize}`);
      checkMultiple(call, "the result's size", size, type.BYTES_PER_ELEMENT, "an element");
      checkHostAccess(call, image.storage, "read");
      return next.readImage(queue, image, type, options);
    },
    mapImage(queue, image, type, options) {
      const call = "mapImage";
      const accessKind = (options?.mode ?? "read") === "read" ? "read" : "write";
      checkRegion(call, queue, image, options, ["mode"], accessKind);
      checkChoice(call, "mode", options.mode, ["read", "write", "write-invalidate"]);
      checkArrayType(call, type);
      checkMultiple(call, "the size of a pixel", image.pixelSize, type.BYTES_PER_ELEMENT, "an element");
      checkHostAccess(call, image.storage, accessKind);
      return next.mapImage(queue, image, type, options);
    },
    fillImage(queue, image, color, options) {
      checkRegion("fillImage", queue, image, options, [], "write");
      checkColor(image, color);
      return next.fillImage(queue, image, color, options);
    },
    copyImage(queue, source, destination, options) {
      checkObject("copyImage", "the source", source, "image", context);
      checkObject("copyImage", "the destination", destination, "image", context);
      checkCommand("copyImage", queue, options, ["sourceOrigin", "destinationOrigin", "region"]);
      checkImageCopy(source, destination, options);
      return next.copyImage(queue, source, destination, options);
    },
    copyImageToBuffer(queue, image, buffer, options) {
      checkBufferCopy("copyImageToBuffer", queue, image, buffer, options, "write");
      return next.copyImageToBuffer(queue, image, buffer, options);
    },
    copyBufferToImage(queue, buffer, image, options) {
      checkBufferCopy("copyBufferToImage", queue, image, buffer, options, "read");
      return next.copyBufferToImage(queue, buffer, image, options);
    },
  };
}

function checkBox(
  call: string,
  image: Image,
  name: string,
  corner?: readonly number[],
  sizes?: readonly number[],
): Box {
  checkCounts(call, name, corner);
  checkCounts(call, "region", sizes);
  if (sizes?.includes(0)) throwInvalidValue("INVALID_SIZE", call, "region", sizes, "at least 1 on every axis");
  const { origin, region } = resolveBox(image, corner, sizes);
  for (const [axis, size] of image.extent.entries()) {
    if (at(origin, axis) >= size) {
      throwInvalidValue("INVALID_SIZE", call, name, corner, `within the image's ${describeValue(image.extent)}`);
    }
    if (at(origin, axis) + at(region, axis) > size) {
      const box = `region ${describeValue(region)} at ${name} ${describeValue(origin)}`;
      throwCallError("INVALID_SIZE", call, `${box} ends past the image's ${describeValue(image.extent)}`);
    }
  }
  return { origin, region };
}

function checkBoxUnmapped(call: string, image: Image, box: Box, accessKind: AccessKind): void {
  const { offset, region, pitches } = getImageRegion(image, box.origin, box.region);
  checkUnmapped(call, image.storage, offset - image.storage.offset, getRegionSpan(region, pitches), accessKind);
}

function checkCounts(call: string, name: string, list: unknown): void {
  if (list === undefined) return;
  if (Array.isArray(list) && list.length >= 1 && list.length <= 3 && Array.from(list).every(isCount)) return;
  throwInvalidValue("INVALID_SIZE", call, name, list, "an array of one to three whole numbers of pixels");
}

function checkImageCopy(source: Image, destination: Image, options: ImageCopyOptions): void {
  const call = "copyImage";
  const [sourceFormat, destinationFormat] = [source, destination].map(({ format }) => `${format.order} ${format.type}`);
  if (sourceFormat !== destinationFormat)
    throwCallError(
      "IMAGE_FORMAT_MISMATCH",
      call,
      `the source is ${sourceFormat}, but the destination ${destinationFormat}`,
    );
  const { origin: from, region } = checkBox(call, source, "sourceOrigin", options.sourceOrigin, options.region);
  const { origin: to } = checkBox(call, destination, "destinationOrigin", options.destinationOrigin, region);
  checkBoxUnmapped(call, source, { origin: from, region }, "read");
  checkBoxUnmapped(call, destination, { origin: to, region }, "write");
  if (source === destination) {
    if (region.some((size, axis) => Math.abs(at(from, axis) - at(to, axis)) >= size)) return;
    const box = `region ${describeValue(region)} at ${describeValue(from)}`;
    throwCallError("MEM_COPY_OVERLAP", call, `${box} overlaps that at ${describeValue(to)} in the same image`);
  }
  if (source.storage.allocation === destination.storage.allocation) {
    checkDisjoint(
      call,
      getImageRegion(source, from).offset,
      getImageRegion(destination, to).offset,
      region[0] * source.pixelSize,
    );
  }
}

/** Only "1d_buffer" images share storage, so both ranges are contiguous. */
function checkDisjoint(call: string, first: number, second: number, size: number): void {
  if (Math.abs(first - second) >= size) return;
  throwCallError(
    "MEM_COPY_OVERLAP",
    call,
    `the ${size} bytes at ${first} overlap those at ${second} in the same storage`,
  );
}

function checkColor({ format }: Image, color: ArrayLike<number>): void {
  const { kind } = channelTypes[format.type];
  const isIntegral = kind === "signed" || kind === "unsigned";
  const isValidComponent = (value: unknown): boolean =>
    isIntegral ? Number.isInteger(value) : typeof value === "number";
  if (color?.length === 4 && Array.from(color).every(isValidComponent)) return;
  const expected = `four ${isIntegral ? "integers" : "numbers"} (red, green, blue, alpha) for ${format.type}`;
  throwInvalidValue("INVALID_VALUE", "fillImage", "color", color, expected);
}
