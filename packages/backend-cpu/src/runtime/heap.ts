/**
 * Buffers never move, since a mapping is a view of one. So that the runtime's own data can't fragment their range, it
 * lies below them: the `printf` buffer, then an arena of segments. A segment that is too large for the arena borrows
 * from the buffers' range, and is evicted before the next buffer is allocated.
 */
import { alignUp, printBufferSize } from "@ndrange/compiler";
import { NDRangeError } from "@ndrange/core";
import { platform } from "#platform";
import { guardSize } from "../memory-map.ts";
import { maximumPages } from "../wasm/module.ts";
import { type Block, FreeList } from "./free-list.ts";

/** Memory that only a running job needs: a kernel's code and constants, or a launch block and scratch memory. */
export class Segment {
  readonly size: number;
  /** Written each time it is loaded. Without it, the segment's contents are undefined. */
  readonly contents: Uint8Array | undefined;
  /** Absent while it is not loaded. */
  block: Block | undefined = undefined;
  /** The number of the last job that used it. */
  lastJob = -1;

  constructor(size: number, contents?: Uint8Array) {
    this.size = alignUp(size, granule);
    this.contents = contents;
  }
}

const pageSize = 0x1_0000;
const granule = 128;
const zero = Uint8Array.of(0);

const printBuffer: Block = { address: guardSize, size: printBufferSize };
const arena: Block = { address: printBuffer.address + printBuffer.size, size: 11 * 2 ** 20 };
const firstBufferAddress = arena.address + arena.size;

/** The bytes that a context can allocate to buffers. */
export const heapCapacity: number = maximumPages * pageSize - guardSize - firstBufferAddress;

/** Allocates from a context's one WebAssembly memory. */
export class Heap {
  private current: WebAssembly.Memory | undefined;
  /** Views of the whole memory, replaced when it grows. */
  bytes: Uint8Array;
  words: Int32Array;
  private readonly bufferSpace = new FreeList({ address: firstBufferAddress, size: heapCapacity });
  private readonly arenaSpace = new FreeList(arena);
  private readonly arenaSegments = new Set<Segment>();
  /** The segments that are loaded in `bufferSpace`. */
  private readonly overflowSegments = new Set<Segment>();
  /** The number of the job that is running, or of the next. Its segments can't be evicted. */
  private currentJob = 0;
  /** Memory from here up has never been used, so it is still zero. */
  private untouched = firstBufferAddress;

  constructor(shared: boolean) {
    this.current = createMemory(shared);
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
  }

  get memory(): WebAssembly.Memory {
    if (!this.current) throw new Error("Internal error: the heap is closed");
    return this.current;
  }

  /**
   * Drops the memory. Finalizers keep the heap itself alive until the next task, and Chromium has address space for
   * only about 125 memories.
   */
  close(): void {
    this.current = undefined;
    this.bytes = new Uint8Array();
    this.words = new Int32Array();
  }

  /** Allocates memory that starts with `data` and is zero after it. */
  allocate(size: number, data?: Uint8Array): Block {
    const { untouched } = this;
    const allocation = this.reserveBufferSpace(size);
    const rest = allocation.address + (data?.length ?? 0);
    const used = Math.min(allocation.address + allocation.size, untouched);
    if (data) platform.repeatBytes(this.bytes.subarray(allocation.address, rest), data);
    if (used > rest) platform.repeatBytes(this.bytes.subarray(rest, used), zero);
    return allocation;
  }

  release(allocation: Block): void {
    this.bufferSpace.release(allocation);
  }

  /** Returns the address of the context's one `printf` buffer. */
  reservePrintBuffer(): number {
    this.ensureCapacity(printBuffer.address + printBuffer.size + guardSize, printBuffer.size);
    return printBuffer.address;
  }

  /** Loads `segment` if it is not loaded, and returns its address. That stays valid until `unpinSegments`. */
  pinSegment(segment: Segment): number {
    segment.lastJob = this.currentJob;
    return (segment.block ?? this.loadSegment(segment)).address;
  }

  /** Call it when a job has ended. */
  unpinSegments(): void {
    this.currentJob++;
  }

  unloadSegment(segment: Segment): void {
    if (!segment.block) return;
    if (this.arenaSegments.delete(segment)) this.arenaSpace.release(segment.block);
    if (this.overflowSegments.delete(segment)) this.bufferSpace.release(segment.block);
    segment.block = undefined;
  }

  private loadSegment(segment: Segment): Block {
    const { size, contents } = segment;
    if (size <= arena.size && size > this.arenaSpace.largestSize) this.evictSegments(this.arenaSegments);
    const arenaBlock = this.reserve(this.arenaSpace, size);
    const allocation = arenaBlock ?? this.reserveBufferSpace(size);
    (arenaBlock ? this.arenaSegments : this.overflowSegments).add(segment);
    if (contents) this.bytes.set(contents, allocation.address);
    segment.block = allocation;
    return allocation;
  }

  private evictSegments(segments: ReadonlySet<Segment>): void {
    for (const segment of segments) if (segment.lastJob !== this.currentJob) this.unloadSegment(segment);
  }

  private reserveBufferSpace(size: number): Block {
    this.evictSegments(this.overflowSegments);
    const allocation = this.reserve(this.bufferSpace, size);
    if (!allocation) {
      const { largestSize } = this.bufferSpace;
      const reason = `a cpu context holds at most 4 GiB, and its largest free range has ${largestSize} bytes`;
      throw createAllocationError(size, reason);
    }
    this.untouched = Math.max(this.untouched, allocation.address + allocation.size);
    return allocation;
  }

  /** Allocates from `space`, and grows the memory to include the block. */
  private reserve(space: FreeList, size: number): Block | undefined {
    const allocation = space.allocate(alignUp(Math.max(1, size), granule));
    if (!allocation) return undefined;
    try {
      this.ensureCapacity(allocation.address + allocation.size + guardSize, size);
    } catch (error) {
      space.release(allocation);
      throw error;
    }
    return allocation;
  }

  private ensureCapacity(end: number, requestedSize: number): void {
    const pages = this.bytes.length / pageSize;
    if (end <= this.bytes.length) return;
    try {
      // Pages cost nothing until they are touched, and growing interrupts every thread.
      this.memory.grow(
        Math.min(maximumPages, Math.max(Math.ceil(end / pageSize), Math.min(2 * pages, pages + 1024))) - pages,
      );
    } catch (cause) {
      throw createAllocationError(requestedSize, "the system has no more memory to give", cause);
    }
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
  }
}

export function createMemory(shared: boolean): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 16, maximum: maximumPages, shared });
  } catch (cause) {
    const message = "createContext: there is no address space for another cpu context; release those that are unused";
    throw new NDRangeError("OUT_OF_RESOURCES", message, { cause });
  }
}

function createAllocationError(size: number, reason: string, cause?: unknown): NDRangeError {
  return new NDRangeError("MEM_OBJECT_ALLOCATION_FAILURE", `cannot allocate ${size} bytes: ${reason}`, { cause });
}
