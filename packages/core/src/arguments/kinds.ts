import type { Layout, ScalarName } from "@ndrange/compiler";
import type { DeviceBuffer } from "../api/buffer.ts";
import type { Image } from "../api/image.ts";
import type { Sampler } from "../api/sampler.ts";

export class LocalArgument {
  readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  /** Prevents structural typing from accepting any object with a `size`, such as a buffer. */
  get kind(): "local" {
    return "local";
  }
}

/** A kind of by-value argument that an extension adds. It may also be used as one field or element of a value. */
export abstract class CustomArgument {
  /** Its name in error messages, such as "a rawArg of 4 bytes". */
  abstract readonly description: string;
  /** Returns exactly `layout.size` bytes, or undefined if it can't be a value of that type. */
  abstract bytesFor(layout: Layout): Uint8Array | undefined;
}

/**
 * A buffer with an element type. A launch passes `buffer`, if the parameter points to that type or to vectors of it.
 */
export abstract class TypedBuffer {
  /** The element type in OpenCL C. */
  abstract readonly scalarName: ScalarName;
  /** Null if it has no elements. */
  abstract readonly buffer: DeviceBuffer | null;
  abstract readonly released: boolean;
}

/** A scalar; a list, for a vector or an array; an object, for a struct or a union; or an extension's kind. */
export type ValueArgument = number | bigint | boolean | CustomArgument | object;

export type KernelArgument = ValueArgument | DeviceBuffer | TypedBuffer | Image | Sampler | LocalArgument | null;

/** The argument of a `local` pointer: `size` bytes for each group. */
export function local(size: number): LocalArgument {
  return new LocalArgument(size);
}
