import { getPixelSize, type ImageFormat, type ImageType } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import type { HostData } from "../bytes.ts";
import { getImageExtent, getImageType } from "../images/geometry.ts";
import type { BufferAccess, DeviceBuffer, HostAccess } from "./buffer.ts";
import type { Context } from "./context.ts";
import type { MapMode, Mapping } from "./mapping.ts";
import type { CommandOptions } from "./queue.ts";
import { Resource } from "./resource.ts";

/** The layout of pixels in host data, in bytes. By default, or with 0, they are tightly packed. */
export interface HostPitches {
  /** From one row to the next, or from one layer of a 1D array to the next. */
  readonly rowPitch?: number;
  /** From one slice of a 3D image, or layer of a 2D array, to the next. */
  readonly slicePitch?: number;
}

export interface ImageOptions extends HostPitches {
  /** By default it is inferred from the specified sizes and from `buffer`. */
  readonly type?: ImageType;
  readonly width: number;
  readonly height?: number;
  readonly depth?: number;
  readonly arraySize?: number;
  /** One of the device's `listImageFormats`. */
  readonly format: ImageFormat;
  readonly access?: BufferAccess;
  readonly hostAccess?: HostAccess;
  /** The initial contents, which are copied. By default zeros. */
  readonly data?: HostData;
  /** The buffer whose storage a "1d_buffer" image shares. */
  readonly buffer?: DeviceBuffer;
}

/** Origins and sizes are in pixels, on up to three axes. The layers of an array are its last axis. */
export interface ImageRegionOptions extends CommandOptions {
  readonly origin?: readonly number[];
  /** By default, the rest of the image after `origin`. */
  readonly region?: readonly number[];
}

export interface ImageTransferOptions extends ImageRegionOptions, HostPitches {}

export interface ImageCopyOptions extends CommandOptions {
  readonly sourceOrigin?: readonly number[];
  readonly destinationOrigin?: readonly number[];
  /** By default, the rest of the source after `sourceOrigin`. */
  readonly region?: readonly number[];
}

export interface ImageBufferCopyOptions extends ImageRegionOptions {
  /** The byte offset of the tightly packed pixels in the buffer. */
  readonly offset?: number;
}

export interface ImageMapOptions extends ImageRegionOptions {
  /** By default "read". */
  readonly mode?: MapMode;
}

/** `data` spans the region's first pixel to its last, with the image's own pitches. The whole span counts as mapped. */
export type ImageMapping<T extends ArrayBufferView> = Mapping<T> & Required<HostPitches>;

export class Image extends Resource {
  readonly kind = "image";
  readonly context: Context;
  readonly type: ImageType;
  readonly format: ImageFormat;
  readonly width: number;
  /** `height`, `depth` and `arraySize` are 1 for a type that has none. */
  readonly height: number;
  readonly depth: number;
  readonly arraySize: number;
  /** The region that covers the whole image. */
  readonly extent: Triple;
  /** In bytes, as is `size`. */
  readonly pixelSize: number;
  readonly size: number;
  readonly access: BufferAccess;
  readonly hostAccess: HostAccess;
  /** @internal Its pixels. No layer sees this buffer, which is released with the image. */
  readonly storage: DeviceBuffer;

  constructor(storage: DeviceBuffer, options: ImageOptions) {
    super();
    this.context = storage.context;
    this.type = getImageType(options);
    this.format = Object.freeze({ order: options.format.order, type: options.format.type });
    this.width = options.width;
    this.height = options.height ?? 1;
    this.depth = options.depth ?? 1;
    this.arraySize = options.arraySize ?? 1;
    this.extent = Object.freeze(getImageExtent(options));
    this.pixelSize = getPixelSize(this.format);
    this.size = storage.size;
    this.access = storage.access;
    this.hostAccess = storage.hostAccess;
    this.storage = storage;
  }
}
