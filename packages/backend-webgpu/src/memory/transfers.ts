import { alignUp } from "@ndrange/compiler";
import { copyRect, getPackedPitches, getRegionSpan, getRegionVolume, type Rect } from "@ndrange/core";
import { createGpuError } from "../device/checked.ts";
import { mapForReading } from "../device/error-scopes.ts";
import { BufferUsage, generalUsage } from "../device/flags.ts";
import type { Recorder } from "../device/recorder.ts";
import { type BufferLocation, ByteMover, slotSize as moverSlotSize, zeroPitches } from "./byte-mover.ts";
import { type GpuMemory, upload } from "./gpu-memory.ts";
import { maximumPatternSize, PatternFiller, vectorSize } from "./pattern-filler.ts";
import { BufferPool } from "./pool.ts";

/**
 * Data up to this size is uploaded through the ring buffer, which keeps it ordered with other commands without a
 * submission.
 */
const maximumInlineSize = 4096;

/** Creating a larger staging buffer for one read takes far longer than the read. */
const maximumDownloadSize = 128 * 2 ** 20;
const chunkSize = 32 * 2 ** 20;

/** Reads, writes, fills and copies at any byte offset. WebGPU's own operations require word alignment. */
export class Transfers {
  readonly scratch: BufferPool;
  private readonly readback: BufferPool;
  private readonly recorder: Recorder;
  private readonly pendingSnapshots = new Set<() => void>();
  private mover: ByteMover | undefined;
  private filler: PatternFiller | undefined;

  constructor(recorder: Recorder, maximumSize: number) {
    this.recorder = recorder;
    this.scratch = new BufferPool(recorder, generalUsage, maximumSize);
    this.readback = new BufferPool(recorder, BufferUsage.mapRead | BufferUsage.copyDestination, maximumSize);
  }

  write(memory: GpuMemory, offset: number, data: Uint8Array, rect?: Rect): void {
    if (rect) {
      this.writeRect(memory, offset, data, rect);
      return;
    }
    if (data.length <= maximumInlineSize) {
      this.writeRepeated(memory, offset, data.length, data);
      return;
    }
    const first = alignUp(offset, 4) - offset;
    const last = data.length - ((offset + data.length) % 4);
    this.upload(memory, offset + first, data.subarray(first, last));
    if (first > 0) this.write(memory, offset, data.subarray(0, first));
    if (last < data.length) this.write(memory, offset + last, data.subarray(last));
  }

  fill(memory: GpuMemory, offset: number, size: number, pattern: Uint8Array, rect?: Omit<Rect, "source">): void {
    if (rect && getRegionSpan(rect.region, rect.destination) > size) {
      this.writeRepeated(memory, offset, size, widenPattern(pattern), { ...rect, source: zeroPitches });
    } else if (isAligned(offset, size) && pattern.every((byte) => byte === 0)) {
      this.recordWithBuffers([memory], () => this.recorder.getCopyEncoder().clearBuffer(memory.buffer, offset, size));
    } else if (size >= vectorSize && maximumPatternSize % pattern.length === 0 && offset % pattern.length === 0) {
      this.fillVectors(memory, offset, size, widenPattern(pattern));
    } else {
      this.writeRepeated(memory, offset, size, widenPattern(pattern));
    }
  }

  copy(
    source: GpuMemory,
    sourceOffset: number,
    destination: GpuMemory,
    offset: number,
    size: number,
    rect?: Rect,
  ): void {
    if (source === destination) {
      // WebGPU can't read and write one buffer in one command.
      const staging = this.scratch.acquire(size);
      this.copy(source, sourceOffset, staging, 0, size, rect && getPackingRect(rect));
      this.copy(staging, 0, destination, offset, size, rect && getUnpackingRect(rect));
      this.scratch.release(staging);
      return;
    }
    const from = { buffer: source.buffer, offset: sourceOffset };
    const to = { buffer: destination.buffer, offset };
    const rows = rect && !isContiguous(rect) ? rect : undefined;
    this.recordWithBuffers([source, destination], () => this.move(from, to, size, alignUp(size, 4), rows));
  }

  read(memory: GpuMemory, offset: number, into: Uint8Array, rect?: Rect): Promise<void> {
    if (rect && isContiguous(rect)) return this.read(memory, offset, into.subarray(0, getRegionVolume(rect.region)));
    if (!rect && into.length > maximumDownloadSize) return this.downloadInChunks(memory, offset, into);
    if (!rect) return this.download(memory, offset, into.length, (bytes) => into.set(bytes));
    const size = getRegionVolume(rect.region);
    const unpack = (bytes: Uint8Array): void => copyRect(bytes, into, getUnpackingRect(rect));
    if (getRegionSpan(rect.region, rect.source) === size) return this.download(memory, offset, size, unpack);
    // Pack the region on the device, so that only its bytes are downloaded.
    const packed = this.scratch.acquire(size);
    this.copy(memory, offset, packed, 0, size, getPackingRect(rect));
    const done = this.download(packed, 0, size, unpack);
    this.scratch.release(packed);
    return done;
  }

  /** Call before a buffer may be written, so that a chunked read in progress does not see the write. */
  snapshotPendingReads(): void {
    for (const takeSnapshot of this.pendingSnapshots) {
      this.pendingSnapshots.delete(takeSnapshot);
      takeSnapshot();
    }
  }

  close(): void {
    this.scratch.clear();
    this.readback.clear();
  }

  /** `offset` and `size` are multiples of the pattern's period, so every part starts with the same phase. */
  private fillVectors(memory: GpuMemory, offset: number, size: number, pattern: Uint8Array): void {
    const end = offset + size;
    const [first, last] = [alignUp(offset, vectorSize), end - (end % vectorSize)];
    this.recordWithBuffers([memory], () => {
      this.filler ??= new PatternFiller(this.recorder);
      this.filler.fill(memory.buffer, first, last - first, pattern);
    });
    if (offset < first) this.writeRepeated(memory, offset, first - offset, pattern);
    if (last < end) this.writeRepeated(memory, last, end - last, pattern);
  }

  private writeRect(memory: GpuMemory, offset: number, data: Uint8Array, rect: Rect): void {
    const size = getRegionVolume(rect.region);
    const isPacked = getRegionSpan(rect.region, rect.source) === size;
    const bytes = isPacked ? data.subarray(0, size) : new Uint8Array(size);
    if (!isPacked) copyRect(data, bytes, getPackingRect(rect));
    if (getRegionSpan(rect.region, rect.destination) === size) this.write(memory, offset, bytes);
    else this.writeRepeated(memory, offset, size, bytes, getUnpackingRect(rect), alignUp(size, 4));
  }

  /** Reads from `memory` itself, until `snapshotPendingReads` redirects the remaining chunks to a copy. */
  private async downloadInChunks(memory: GpuMemory, offset: number, into: Uint8Array): Promise<void> {
    let [source, sourceOffset, next] = [memory, offset, 0];
    const takeSnapshot = (): void => {
      if (next >= into.length) return;
      source = this.scratch.acquire(into.length - next);
      this.copy(memory, offset + next, source, 0, into.length - next);
      sourceOffset = -next;
      // If the allocation fails, the next command must not fail with it.
      this.recorder.submit();
    };
    const fetchChunks = async (): Promise<void> => {
      while (next < into.length) {
        const start = next;
        next += chunkSize;
        await this.read(source, sourceOffset + start, into.subarray(start, next));
      }
    };
    try {
      if (memory.isShared) takeSnapshot();
      else this.pendingSnapshots.add(takeSnapshot);
      // Double buffering: one chunk is downloaded while the other is copied out.
      for (const outcome of await Promise.allSettled([fetchChunks(), fetchChunks()]))
        if (outcome.status === "rejected") throw outcome.reason;
    } finally {
      this.pendingSnapshots.delete(takeSnapshot);
      if (source !== memory) this.scratch.release(source);
    }
  }

  private async download(
    memory: GpuMemory,
    offset: number,
    length: number,
    consumeBytes: (bytes: Uint8Array) => void,
  ): Promise<void> {
    const skipped = offset % 4;
    const size = alignUp(skipped + length, 4);
    const staging = this.readback.acquire(size);
    try {
      this.copy(memory, offset - skipped, staging, 0, size);
      const { ended } = this.recorder;
      this.recorder.submit();
      const mapping = mapForReading(this.recorder.device, staging.buffer, size);
      const [copied, mapped] = await Promise.allSettled([ended, mapping]);
      if (copied.status === "rejected") throw copied.reason;
      if (mapped.status === "rejected") throw createGpuError(mapped.reason.message);
      consumeBytes(new Uint8Array(staging.buffer.getMappedRange(0, size), skipped, length));
    } catch (error) {
      staging.free();
      throw error;
    }
    staging.buffer.unmap();
    this.readback.release(staging);
  }

  private writeRepeated(
    memory: GpuMemory,
    offset: number,
    size: number,
    bytes: Uint8Array,
    rect?: Rect,
    period = bytes.length,
  ): void {
    const { recorder } = this;
    const destination = { buffer: memory.buffer, offset };
    if (bytes.length > maximumInlineSize) {
      const staging = this.scratch.acquire(bytes.length);
      this.upload(staging, 0, bytes);
      const source = { buffer: staging.buffer, offset: 0 };
      this.recordWithBuffers([staging, memory], () => this.move(source, destination, size, period, rect));
      this.scratch.release(staging);
      return;
    }
    this.recordWithBuffers([memory], () => {
      const slot = recorder.reserve(bytes.length, moverSlotSize);
      recorder.ringBytes.set(bytes, slot);
      this.move({ buffer: recorder.ring, offset: slot }, destination, size, period, rect);
    });
  }

  private upload(memory: GpuMemory, offset: number, data: Uint8Array): void {
    const { recorder } = this;
    // The upload would overtake the recorded commands that use this buffer.
    if (memory.lastBatch === recorder.serial) recorder.submit();
    recorder.requireResource(memory.allocation);
    recorder.runChecked(() => upload(recorder.device, memory.buffer, offset, data));
  }

  private move(source: BufferLocation, destination: BufferLocation, size: number, period: number, rect?: Rect): void {
    if (!rect && size <= period && isAligned(source.offset, destination.offset, size)) {
      const encoder = this.recorder.getCopyEncoder();
      encoder.copyBufferToBuffer(source.buffer, source.offset, destination.buffer, destination.offset, size);
    } else {
      this.mover ??= new ByteMover(this.recorder);
      this.mover.move(
        source,
        destination,
        rect ?? { region: [size, 1, 1], source: zeroPitches, destination: zeroPitches },
        period,
      );
    }
  }

  private recordWithBuffers(memories: readonly GpuMemory[], record: () => void): void {
    for (const memory of memories) this.recorder.requireResource(memory.allocation);
    record();
    for (const memory of memories) memory.lastBatch = this.recorder.serial;
  }
}

/** Whether neither side has gaps between its rows. */
function isContiguous({ region, source, destination }: Rect): boolean {
  return Math.max(getRegionSpan(region, source), getRegionSpan(region, destination)) === getRegionVolume(region);
}

function getPackingRect(rect: Rect): Rect {
  return { ...rect, destination: getPackedPitches(rect.region) };
}

function getUnpackingRect(rect: Rect): Rect {
  return { ...rect, source: getPackedPitches(rect.region) };
}

/** A pattern of one or two bytes, repeated so that it can be moved a word at a time. */
function widenPattern(pattern: Uint8Array): Uint8Array {
  return pattern.length > 2 ? pattern : Uint8Array.from({ length: 4 }, (_, i) => pattern[i % pattern.length] ?? 0);
}

function isAligned(...offsets: number[]): boolean {
  return offsets.every((offset) => offset % 4 === 0);
}
