/** An image is an internal buffer, and its transfers are rectangular commands, so adapters need no image support. */
import { getPixelSize } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { Command } from "../adapter.ts";
import type { DeviceBuffer } from "../api/buffer.ts";
import type { Context } from "../api/context.ts";
import type { CommandEvent } from "../api/event.ts";
import { Image, type ImageOptions } from "../api/image.ts";
import type { CommandOptions, Queue } from "../api/queue.ts";
import { Sampler } from "../api/sampler.ts";
import { getByteView } from "../bytes.ts";
import type { Calls } from "../layer.ts";
import { copyRect, getPackedPitches, getPitchedOffset, getRegionSpan, getRegionVolume, type Pitches } from "../rect.ts";
import type { Submit } from "../runtime/calls.ts";
import type { Allocation } from "../runtime/lifetime.ts";
import { createMapCalls } from "../runtime/map-calls.ts";
import type { ImageCalls } from "./calls.ts";
import { encodeColor } from "./color.ts";
import { getHostPitches, getImageExtent, resolveBox, scaleToBytes } from "./geometry.ts";

type BufferCalls = Pick<Calls, "createBuffer" | "createSubBuffer">;

/** A region of device memory, in bytes. */
interface MemoryRegion {
  readonly allocation: Allocation;
  readonly offset: number;
  readonly region: Triple;
  readonly pitches: Pitches;
}

export function createImageCalls(context: Context, buffers: BufferCalls, submit: Submit): ImageCalls {
  function copyRegion(queue: Queue, from: MemoryRegion, to: MemoryRegion, options: CommandOptions): CommandEvent {
    const command: Command = {
      kind: "copy",
      source: from.allocation.memory,
      sourceOffset: from.offset,
      destination: to.allocation.memory,
      destinationOffset: to.offset,
      size: getRegionVolume(from.region),
      rect: { region: from.region, source: from.pitches, destination: to.pitches },
    };
    return submit(queue, command, [from.allocation, to.allocation], options);
  }

  return {
    createImage: (options) => new Image(createStorage(buffers, options), options),

    createSampler: (options) => new Sampler(context, options),

    writeImage(queue, image, source, options) {
      const { allocation, offset, region, pitches } = getImageRegion(image, options.origin, options.region);
      const rect = { region, source: getHostPitches(region, options), destination: pitches };
      const data = getByteView(source).subarray(0, getRegionSpan(region, rect.source));
      return submit(queue, { kind: "write", memory: allocation.memory, offset, data, rect }, [allocation], options);
    },

    async readImage(queue, image, type, options) {
      const { allocation, offset, region, pitches } = getImageRegion(image, options.origin, options.region);
      const rect = { region, source: pitches, destination: getHostPitches(region, options) };
      const result = new type((rect.destination.slice * region[2]) / type.BYTES_PER_ELEMENT);
      const into = getByteView(result).subarray(0, getRegionSpan(region, rect.destination));
      const command: Command = { kind: "read", memory: allocation.memory, offset, into, rect };
      await submit(queue, command, [allocation], options).wait();
      return result;
    },

    async mapImage(queue, image, type, options) {
      const { offset, region, pitches } = getImageRegion(image, options.origin, options.region);
      const size = getRegionSpan(region, pitches);
      // The unmap must preserve the pixels between the region's rows.
      const mode = options.mode === "write-invalidate" && size > getRegionVolume(region) ? "write" : options.mode;
      // A mapping exposes its buffer, so map a sub-buffer that is then released, never the image's storage itself.
      const view = buffers.createSubBuffer(image.storage.parent ?? image.storage, { offset, size });
      const mapping = createMapCalls(submit).map(queue, view, type, { ...options, mode });
      view.release();
      return Object.assign(await mapping, { rowPitch: pitches.row, slicePitch: pitches.slice });
    },

    fillImage(queue, image, color, options) {
      const { allocation, offset, region, pitches } = getImageRegion(image, options.origin, options.region);
      const command: Command = {
        kind: "fill",
        memory: allocation.memory,
        offset,
        size: getRegionVolume(region),
        pattern: encodeColor(image.format, color),
        rect: { region, destination: pitches },
      };
      return submit(queue, command, [allocation], options);
    },

    copyImage(queue, source, destination, options) {
      const { origin, region } = resolveBox(source, options.sourceOrigin, options.region);
      const to = getImageRegion(destination, options.destinationOrigin, region);
      return copyRegion(queue, getImageRegion(source, origin, region), to, options);
    },

    copyImageToBuffer(queue, image, buffer, options) {
      const from = getImageRegion(image, options.origin, options.region);
      return copyRegion(queue, from, getPackedRegion(buffer, from.region, options.offset), options);
    },

    copyBufferToImage(queue, buffer, image, options) {
      const to = getImageRegion(image, options.origin, options.region);
      return copyRegion(queue, getPackedRegion(buffer, to.region, options.offset), to, options);
    },
  };
}

function createStorage(buffers: BufferCalls, options: ImageOptions): DeviceBuffer {
  const { buffer, data, access = buffer?.access, hostAccess = buffer?.hostAccess } = options;
  const flags = { access, hostAccess };
  const region = scaleToBytes(getImageExtent(options), getPixelSize(options.format));
  const size = getRegionVolume(region);
  if (buffer) return buffers.createSubBuffer(buffer.parent ?? buffer, { offset: buffer.offset, size, ...flags });
  if (!data) return buffers.createBuffer({ size, ...flags });
  const source = getHostPitches(region, options);
  if (getRegionSpan(region, source) === size)
    return buffers.createBuffer({ data: getByteView(data).subarray(0, size), ...flags });
  const packed = new Uint8Array(size);
  copyRect(getByteView(data), packed, { region, source, destination: getPackedPitches(region) });
  return buffers.createBuffer({ data: packed, ...flags });
}

export function getImageRegion(image: Image, corner?: readonly number[], sizes?: readonly number[]): MemoryRegion {
  const { storage, pixelSize } = image;
  const { origin, region } = resolveBox(image, corner, sizes);
  const pitches = getPackedPitches(scaleToBytes(image.extent, pixelSize));
  const offset = storage.offset + getPitchedOffset(scaleToBytes(origin, pixelSize), pitches);
  return { allocation: storage.allocation, offset, region: scaleToBytes(region, pixelSize), pitches };
}

function getPackedRegion(buffer: DeviceBuffer, region: Triple, offset = 0): MemoryRegion {
  return { allocation: buffer.allocation, offset: buffer.offset + offset, region, pitches: getPackedPitches(region) };
}
