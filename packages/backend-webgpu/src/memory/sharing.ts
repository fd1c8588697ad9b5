import { NDRangeError } from "@ndrange/core";
import { generalUsage } from "../device/flags.ts";
import type { Recorder } from "../device/recorder.ts";
import { GpuMemory } from "./gpu-memory.ts";
import type { Transfers } from "./transfers.ts";

/** The buffers that a context and the application both hold. */
export class SharedBuffers {
  readonly device: GPUDevice;
  private readonly recorder: Recorder;
  private readonly transfers: Transfers;
  private readonly maximumSize: number;
  /**
   * One `GpuMemory` for each `GPUBuffer`, however often it is wrapped, so that a launch can detect aliased arguments.
   */
  private readonly wrapped = new WeakMap<GPUBuffer, GpuMemory>();
  private readonly exposed = new WeakSet<GPUBuffer>();

  constructor(recorder: Recorder, transfers: Transfers, maximumSize: number) {
    this.transfers = transfers;
    this.device = recorder.device;
    this.recorder = recorder;
    this.maximumSize = maximumSize;
  }

  wrap(buffer: GPUBuffer): GpuMemory {
    const problem = this.findWrapError(buffer);
    if (problem) throw new NDRangeError("INVALID_MEM_OBJECT", `wrapGpuBuffer: ${problem}`);
    return this.wrapped.getOrInsertComputed(
      buffer,
      () => new GpuMemory(this.recorder, buffer.size, { externalBuffer: buffer }),
    );
  }

  expose(memory: GpuMemory): GPUBuffer {
    const { buffer } = memory;
    this.transfers.snapshotPendingReads();
    memory.isShared = true;
    if (!this.wrapped.has(buffer)) this.exposed.add(buffer);
    return buffer;
  }

  flush(): void {
    this.recorder.submit();
  }

  private findWrapError(buffer: GPUBuffer): string | undefined {
    if (typeof buffer?.mapAsync !== "function") return "buffer must be a GPUBuffer";
    if (this.exposed.has(buffer)) return "the GPUBuffer already belongs to a buffer of this context; use that";
    if ((buffer.usage & generalUsage) !== generalUsage) return "its usage must include STORAGE, COPY_SRC and COPY_DST";
    if (buffer.mapState !== "unmapped") return "the GPUBuffer is mapped; unmap it first";
    // Kernels bind it as an array of 16-byte vectors.
    if (buffer.size > 0 && buffer.size % 16 === 0 && buffer.size <= this.maximumSize) return undefined;
    return `its size is ${buffer.size}, but must be a multiple of 16, from 16 to ${this.maximumSize}`;
  }
}
