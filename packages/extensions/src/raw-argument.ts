import { CustomArgument, type Extension, getByteView, type HostData, isHostData, NDRangeError } from "@ndrange/core";

export class RawArgument extends CustomArgument {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    super();
    this.bytes = bytes;
  }

  get description(): string {
    return `a rawArg of ${this.bytes.length} bytes`;
  }

  bytesFor(): Uint8Array {
    return this.bytes;
  }
}

/** The exact bytes of a by-value parameter. They are read at each launch. */
export function rawArg(data: HostData): RawArgument {
  if (isHostData(data)) return new RawArgument(getByteView(data));
  throw new NDRangeError("INVALID_ARG_VALUE", "rawArg: data must be a typed array, a DataView or an ArrayBuffer");
}

export const rawArgumentExtension: Extension = { name: "cl_ndrange_raw_kernel_arg" };
