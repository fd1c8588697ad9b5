import { alignUp } from "@ndrange/compiler";
import type { Memory } from "@ndrange/core";
import { CL, type Handle, nullPointer } from "../driver/api.ts";
import type { Stream } from "../queue/stream.ts";
import { paddingSize, vectorSize } from "../source/memory-model.ts";

let nextId = 1;

/** A `cl_mem`, with padding for the loads that are clamped to its end. Its bytes start undefined. */
export class DeviceMemory implements Memory {
  /** Unlike a handle, it is never reused. */
  readonly id: number = nextId++;
  readonly size: number;
  readonly paddedSize: number;
  /** Why its initialization failed. A driver may not allocate memory until its first use. */
  failure: unknown;
  private readonly stream: Stream;
  private readonly buffer: Handle;

  constructor(stream: Stream, context: Handle, size: number) {
    this.stream = stream;
    this.size = size;
    this.paddedSize = alignUp(size, vectorSize) + paddingSize;
    this.buffer = stream.driver.create(
      "clCreateBuffer",
      context,
      CL.MEM_READ_WRITE,
      BigInt(this.paddedSize),
      nullPointer,
    );
  }

  get handle(): Handle {
    if (this.failure) throw this.failure;
    return this.buffer;
  }

  free(): void {
    this.stream.releaseLater(() => this.stream.driver.functions.clReleaseMemObject(this.buffer), this.size);
  }
}
