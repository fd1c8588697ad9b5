/** Allocation, transfers and fills, as operations of a stream. */
import { copyRect, getPackedPitches, getRegionSpan, getRegionVolume, type Rect } from "@ndrange/core";
import type { Handle } from "../driver/api.ts";
import type { Completion, Operation, Stream } from "../queue/stream.ts";
import { DeviceMemory } from "./device-memory.ts";
import { type Extent, enqueueCopy, enqueueFill, enqueueHostTransfer } from "./driver-transfers.ts";
import type { PinnedArena, PinnedRange } from "./pinned-memory.ts";

/** A larger transfer is left to the driver, which overlaps its own staging copies with the DMA. */
const maximumPinnedSize = 2 * 2 ** 20;
/** A large read blocks the thread for this many bytes at a time. */
const readChunkSize = 32 * 2 ** 20;
/** A low estimate, for deciding whether to wait for a transfer with a blocking call. */
const bytesPerMillisecond = 8e6;

const estimateDuration = (extent: Extent): number =>
  typeof extent === "number" ? 0.005 + extent / bytesPerMillisecond : Infinity;
const getSize = (extent: Extent): number => (typeof extent === "number" ? extent : getRegionVolume(extent.region));
const pack = (rect: Rect, side: "source" | "destination"): Rect => ({ ...rect, [side]: getPackedPitches(rect.region) });

export class Transfers {
  private readonly stream: Stream;
  private readonly context: Handle;
  private readonly pinned: PinnedArena;

  constructor(stream: Stream, context: Handle, pinned: PinnedArena) {
    this.stream = stream;
    this.context = context;
    this.pinned = pinned;
  }

  /** Allocates memory that holds `data`, and zeros after it. */
  allocate(size: number, data?: Uint8Array): DeviceMemory {
    const memory = new DeviceMemory(this.stream, this.context, size);
    const recordFailure = (error: unknown): void => {
      memory.failure ??= error;
    };
    try {
      const dataSize = data?.length ?? 0;
      if (data && dataSize > 0) this.write(memory, 0, data, dataSize)?.catch(recordFailure);
      this.fill(memory, dataSize, memory.paddedSize - dataSize, new Uint8Array(dataSize % 4 === 0 ? 4 : 1))?.catch(
        recordFailure,
      );
    } catch (error) {
      memory.free();
      throw error;
    }
    return memory;
  }

  write(memory: DeviceMemory, offset: number, data: Uint8Array, extent: Extent): Completion {
    const { stream } = this;
    const range = this.acquirePinned(extent);
    if (range) {
      if (typeof extent === "number") range.bytes.set(data.length === extent ? data : data.subarray(0, extent));
      else copyRect(data, range.bytes, pack(extent, "destination"));
      const packed = typeof extent === "number" ? extent : pack(extent, "source");
      return this.submitPinned(extent, () =>
        enqueueHostTransfer(stream, "Write", { handle: memory.handle, offset }, range.address, packed),
      );
    }
    let source = data;
    return stream.submit({
      duration: "blocking",
      // The `slice` of a `Buffer` would not copy.
      retainData() {
        source = new Uint8Array(data);
      },
      enqueue: () => enqueueHostTransfer(stream, "Write", { handle: memory.handle, offset }, source, extent),
    });
  }

  read(memory: DeviceMemory, offset: number, into: Uint8Array, extent: Extent): Completion {
    const { stream } = this;
    const range = this.acquirePinned(extent);
    if (range) {
      const packed = typeof extent === "number" ? extent : pack(extent, "destination");
      return this.submitPinned(
        extent,
        () => enqueueHostTransfer(stream, "Read", { handle: memory.handle, offset }, range.address, packed),
        () =>
          typeof extent === "number" ? into.set(range.bytes) : copyRect(range.bytes, into, pack(extent, "source")),
      );
    }
    // `into` may already have shrunk while the command waited.
    const span = typeof extent === "number" ? extent : getRegionSpan(extent.region, extent.destination);
    const readChunk = (start: number, chunk: Extent): Completion =>
      stream.submit({
        duration: "blocking",
        // This sends the later chunks through the backlog, which yields to the event loop.
        prerequisite: start > 0 ? Promise.resolve() : undefined,
        enqueue() {
          if (into.length < span)
            throw new TypeError("read: the destination array was detached or shrunk before the read ended");
          enqueueHostTransfer(
            stream,
            "Read",
            { handle: memory.handle, offset: offset + start },
            start > 0 ? into.subarray(start) : into,
            chunk,
          );
        },
      });
    if (typeof extent !== "number" || extent <= readChunkSize) return readChunk(0, extent);
    const chunks: Completion[] = [];
    for (let start = 0; start < extent; start += readChunkSize)
      chunks.push(readChunk(start, Math.min(readChunkSize, extent - start)));
    return Promise.all(chunks).then(() => {});
  }

  /** Of a rectangle, only the destination is used. */
  fill(memory: DeviceMemory, offset: number, extent: Extent, pattern: Uint8Array): Completion {
    const { stream } = this;
    const duration = estimateDuration(extent);
    if (typeof extent === "number")
      return stream.submit({
        duration,
        enqueue: () => enqueueFill(stream, { handle: memory.handle, offset }, extent, pattern),
      });
    return this.submitWithTemporary(extent, (handle) => {
      enqueueFill(stream, { handle, offset: 0 }, getSize(extent), pattern);
      enqueueCopy(stream, { handle, offset: 0 }, { handle: memory.handle, offset }, pack(extent, "source"));
    });
  }

  copy(
    source: DeviceMemory,
    sourceOffset: number,
    destination: DeviceMemory,
    destinationOffset: number,
    extent: Extent,
  ): Completion {
    const { stream } = this;
    const getSource = () => ({ handle: source.handle, offset: sourceOffset });
    const getDestination = () => ({ handle: destination.handle, offset: destinationOffset });
    if (typeof extent === "number" || source !== destination)
      return stream.submit({
        duration: estimateDuration(extent),
        enqueue: () => enqueueCopy(stream, getSource(), getDestination(), extent),
      });
    // Within one buffer, a driver refuses rectangles that interleave or whose pitches differ.
    return this.submitWithTemporary(extent, (handle) => {
      enqueueCopy(stream, getSource(), { handle, offset: 0 }, pack(extent, "destination"));
      enqueueCopy(stream, { handle, offset: 0 }, getDestination(), pack(extent, "source"));
    });
  }

  /** On an idle device a blocking transfer is faster: it takes half the time of a small queued one with its wait. */
  private acquirePinned(extent: Extent): PinnedRange | undefined {
    return getSize(extent) <= maximumPinnedSize && !this.stream.isIdle
      ? this.pinned.acquire(getSize(extent))
      : undefined;
  }

  /** Releases one pinned range when the transfer has ended or failed to start. */
  private submitPinned(extent: Extent, enqueue: () => void, copyOut?: () => void): Completion {
    const { pinned } = this;
    const finish = (): void => {
      pinned.release();
      copyOut?.();
    };
    return this.stream.submit({
      duration: estimateDuration(extent),
      enqueue() {
        try {
          enqueue();
          return finish;
        } catch (error) {
          pinned.release();
          throw error;
        }
      },
    });
  }

  private submitWithTemporary(extent: Extent, enqueue: (handle: Handle) => void): Completion {
    const temporary = new DeviceMemory(this.stream, this.context, getSize(extent));
    const operation: Operation = { duration: Infinity, enqueue: () => enqueue(temporary.handle) };
    try {
      return this.stream.submit(operation);
    } finally {
      temporary.free();
    }
  }
}
