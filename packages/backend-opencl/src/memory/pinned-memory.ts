/** Host memory that the driver has page-locked, so that a GPU transfers it by DMA with no further copy. */
import { alignUp } from "@ndrange/compiler";
import { CL, type Handle, nullPointer } from "../driver/api.ts";
import type { Driver } from "../driver/driver.ts";

export interface PinnedRange {
  readonly bytes: Uint8Array;
  readonly address: bigint;
}

const arenaSize = 8 * 2 ** 20;
const rangeAlignment = 64;
/** The first page is never allocated. */
const reservedSize = 4096;

/** A bump allocator, which starts again when all its ranges have been released. */
export class PinnedArena {
  /** The reserved page, into which the status words are read. */
  readonly statusMirror: PinnedRange;
  private readonly driver: Driver;
  private readonly buffer: Handle;
  private readonly address: bigint;
  private readonly memory: ArrayBuffer;
  private usedSize = reservedSize;
  private rangeCount = 0;

  private constructor(driver: Driver, buffer: Handle, address: bigint) {
    this.driver = driver;
    this.buffer = buffer;
    this.address = address;
    this.memory = driver.ffi.toArrayBuffer(address, arenaSize, false);
    this.statusMirror = { bytes: new Uint8Array(this.memory, 0, reservedSize), address };
  }

  static async create(driver: Driver, context: Handle, queue: Handle): Promise<PinnedArena> {
    const size = BigInt(arenaSize);
    const buffer = await driver.createInBackground(
      "clCreateBuffer",
      context,
      CL.MEM_READ_WRITE | CL.MEM_ALLOC_HOST_PTR,
      size,
      nullPointer,
    );
    const mapArguments = [queue, buffer, 1, CL.MAP_READ_WRITE, 0n, size, 0, nullPointer, nullPointer];
    try {
      return new PinnedArena(driver, buffer, await driver.createInBackground("clEnqueueMapBuffer", ...mapArguments));
    } catch (error) {
      driver.functions.clReleaseMemObject(buffer);
      throw error;
    }
  }

  /** Returns undefined if `size` bytes are not free. */
  acquire(size: number): PinnedRange | undefined {
    const offset = this.usedSize;
    if (offset + size > arenaSize) return undefined;
    this.usedSize += alignUp(size, rangeAlignment);
    this.rangeCount++;
    return { bytes: new Uint8Array(this.memory, offset, size), address: this.address + BigInt(offset) };
  }

  /** Releases one range, whose transfer has ended. */
  release(): void {
    if (--this.rangeCount === 0) this.usedSize = reservedSize;
  }

  /** No range may be in use. */
  destroy(queue: Handle): void {
    const { functions } = this.driver;
    functions.clEnqueueUnmapMemObject(queue, this.buffer, this.address, 0, nullPointer, nullPointer);
    functions.clFinish(queue);
    functions.clReleaseMemObject(this.buffer);
  }
}
