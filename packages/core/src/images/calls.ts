import type { DeviceBuffer } from "../api/buffer.ts";
import type { CommandEvent } from "../api/event.ts";
import type {
  Image,
  ImageBufferCopyOptions,
  ImageCopyOptions,
  ImageMapOptions,
  ImageMapping,
  ImageOptions,
  ImageRegionOptions,
  ImageTransferOptions,
} from "../api/image.ts";
import type { Queue, TypedArrayType } from "../api/queue.ts";
import type { Sampler, SamplerOptions } from "../api/sampler.ts";
import type { HostData } from "../bytes.ts";

/** The part of `Calls` that concerns images and samplers. */
export interface ImageCalls {
  createImage(options: ImageOptions): Image;
  createSampler(options: SamplerOptions): Sampler;
  writeImage(queue: Queue, image: Image, data: HostData, options: ImageTransferOptions): CommandEvent;
  readImage<T extends ArrayBufferView>(
    queue: Queue,
    image: Image,
    type: TypedArrayType<T>,
    options: ImageTransferOptions,
  ): Promise<T>;
  mapImage<T extends ArrayBufferView>(
    queue: Queue,
    image: Image,
    type: TypedArrayType<T>,
    options: ImageMapOptions,
  ): Promise<ImageMapping<T>>;
  fillImage(queue: Queue, image: Image, color: ArrayLike<number>, options: ImageRegionOptions): CommandEvent;
  copyImage(queue: Queue, source: Image, destination: Image, options: ImageCopyOptions): CommandEvent;
  copyImageToBuffer(queue: Queue, image: Image, buffer: DeviceBuffer, options: ImageBufferCopyOptions): CommandEvent;
  copyBufferToImage(queue: Queue, buffer: DeviceBuffer, image: Image, options: ImageBufferCopyOptions): CommandEvent;
}
