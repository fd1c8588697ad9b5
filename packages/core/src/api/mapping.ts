import { NDRangeError } from "../error.ts";
import type { DeviceBuffer } from "./buffer.ts";
import type { Queue, RangeOptions } from "./queue.ts";

/** "write" preserves the old contents. "write-invalidate" may not: the host must overwrite the whole range. */
export type MapMode = "read" | "write" | "write-invalidate";

export interface MapOptions extends RangeOptions {
  /** By default "read". */
  readonly mode?: MapMode;
}

/** @internal Bytes of an allocation that the host has mapped, or is about to. */
export interface MappedRange {
  readonly start: number;
  readonly size: number;
  readonly mode: MapMode;
}

/** A part of a buffer that the host may use as an array until it is unmapped. */
export class Mapping<T extends ArrayBufferView = ArrayBufferView> implements Disposable {
  readonly buffer: DeviceBuffer;
  readonly mode: MapMode;
  /** False when `data` is the device's own memory. */
  readonly copied: boolean;
  /** @internal */
  readonly range: MappedRange;
  readonly #queue: Queue;
  readonly #data: T;

  constructor(queue: Queue, buffer: DeviceBuffer, range: MappedRange, data: T, copied: boolean) {
    this.buffer = buffer;
    this.mode = range.mode;
    this.copied = copied;
    this.range = range;
    this.#queue = queue;
    this.#data = data;
  }

  get mapped(): boolean {
    return this.buffer.allocation.mapped.has(this.range);
  }

  /** Invalid after `unmap`: do not keep a reference to it. */
  get data(): T {
    if (this.mapped) return this.#data;
    throw new NDRangeError("INVALID_OPERATION", "data: the mapping has been unmapped");
  }

  /** Unmaps on the queue that mapped it. */
  [Symbol.dispose](): void {
    if (this.mapped && !this.buffer.context.released) this.#queue.unmap(this);
  }
}
