import { alignUp } from "@ndrange/compiler";
import { type Memory, NDRangeError } from "@ndrange/core";
import { CheckedResource } from "../device/checked.ts";
import { generalUsage } from "../device/flags.ts";
import type { Recorder } from "../device/recorder.ts";

const largeAllocationSize = 16 * 2 ** 20;
/** Dawn stages a chunk of this size in memory that it reuses once the earlier submission has finished. */
const uploadChunkSize = 2 ** 20;

let nextId = 0;

export interface MemoryOptions {
  readonly usage?: number;
  readonly data?: Uint8Array;
  /** In bytes. */
  readonly minimumPadding?: number;
  /** The application's buffer, which is used instead of a new one and never destroyed. */
  readonly externalBuffer?: GPUBuffer;
  /** It is bound as a uniform for kernels that only read it. */
  readonly onChip?: boolean;
}

/** One `GPUBuffer`, padded so that it can be bound as an array of vectors. */
export class GpuMemory implements Memory {
  readonly id: number = nextId++;
  readonly size: number;
  readonly paddedSize: number;
  readonly onChip: boolean;
  readonly buffer: GPUBuffer;
  readonly allocation: CheckedResource<GPUBuffer>;
  /** The serial of the last batch that used it. */
  lastBatch = -1;
  /** The application holds the `GPUBuffer`, and may write it at any time. */
  isShared: boolean;
  private readonly recorder: Recorder;
  private readonly isExternal: boolean;

  constructor(
    recorder: Recorder,
    size: number,
    { usage = generalUsage, data, minimumPadding = 0, externalBuffer, onChip = false }: MemoryOptions = {},
  ) {
    const { device } = recorder;
    this.recorder = recorder;
    this.isExternal = externalBuffer !== undefined;
    this.isShared = this.isExternal;
    this.size = size;
    this.onChip = onChip;
    this.paddedSize = alignUp(size + minimumPadding, 16);
    const create = (): GPUBuffer => {
      const buffer = externalBuffer ?? device.createBuffer({ size: this.paddedSize, usage });
      if (data) upload(device, buffer, 0, data);
      return buffer;
    };
    this.allocation = new CheckedResource(device, size >= largeAllocationSize, create, (reason) => {
      const message = `The GPU has no room for a buffer of ${size} bytes: ${reason.split("\n")[0]}`;
      return new NDRangeError("MEM_OBJECT_ALLOCATION_FAILURE", message);
    });
    this.buffer = this.allocation.value;
  }

  free(): void {
    if (!this.isExternal) this.recorder.retire(this.buffer);
  }
}

/**
 * Writes `data` at the word-aligned `offset`, before all commands that are recorded but not submitted. A final partial
 * word is padded with zeros.
 */
export function upload({ queue }: GPUDevice, buffer: GPUBuffer, offset: number, data: Uint8Array): void {
  const wholeWords = data.length - (data.length % 4);
  for (let start = 0; start < wholeWords; start += uploadChunkSize) {
    if (start > 0) queue.submit([]);
    queue.writeBuffer(buffer, offset + start, data.subarray(start, Math.min(start + uploadChunkSize, wholeWords)));
  }
  if (wholeWords === data.length) return;
  const last = new Uint8Array(4);
  last.set(data.subarray(wholeWords));
  queue.writeBuffer(buffer, offset + wholeWords, last);
}
