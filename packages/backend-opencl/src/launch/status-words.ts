import { at } from "@ndrange/compiler";
import type { DeviceMemory } from "../memory/device-memory.ts";
import { enqueueFill, enqueueHostTransfer } from "../memory/driver-transfers.ts";
import type { PinnedRange } from "../memory/pinned-memory.ts";
import { maximumPendingCommands } from "../queue/batches.ts";
import type { Stream } from "../queue/stream.ts";

export const statusWordsSize: number = 4 * maximumPendingCommands;

/** A ring of the words in which launches report a failed check. The launches of a batch share one read-back. */
export class StatusWords {
  readonly memory: DeviceMemory;
  private readonly stream: Stream;
  private readonly mirror: PinnedRange;
  private readonly mirrorWords: Int32Array;
  /** 1 for each word that is not known to be zero on the device. */
  private readonly dirtyFlags = new Uint8Array(maximumPendingCommands);
  private nextIndex = 0;
  /** The first word of the open batch. */
  private firstUnreadIndex = 0;

  /** `memory` holds zeros. Both it and `mirror` have at least `statusWordsSize` bytes. */
  constructor(stream: Stream, memory: DeviceMemory, mirror: PinnedRange) {
    this.stream = stream;
    this.memory = memory;
    this.mirror = mirror;
    this.mirrorWords = new Int32Array(mirror.bytes.buffer, mirror.bytes.byteOffset, maximumPendingCommands);
  }

  /** Returns the index of a zeroed word, for a launch that is about to be enqueued. */
  reserveWord(): number {
    const index = this.nextIndex;
    this.nextIndex = (index + 1) % maximumPendingCommands;
    if (this.dirtyFlags[index])
      enqueueFill(this.stream, { handle: this.memory.handle, offset: 4 * index }, 4, new Uint8Array(4));
    this.dirtyFlags[index] = 1;
    return index;
  }

  /** Valid in the finisher of the launch that reserved `index`. */
  readWord(index: number): number {
    const word = at(this.mirrorWords, index);
    if (word === 0) this.dirtyFlags[index] = 0;
    return word;
  }

  /** Reads only the open batch's words: the host reads those of earlier batches while this transfer is pending. */
  enqueueReadBack(): void {
    const { firstUnreadIndex, nextIndex } = this;
    const wraps = nextIndex < firstUnreadIndex;
    this.firstUnreadIndex = nextIndex;
    this.enqueueRead(firstUnreadIndex, wraps ? maximumPendingCommands : nextIndex);
    if (wraps) this.enqueueRead(0, nextIndex);
  }

  private enqueueRead(startIndex: number, endIndex: number): void {
    if (startIndex === endIndex) return;
    const source = { handle: this.memory.handle, offset: 4 * startIndex };
    const destination = this.mirror.address + BigInt(source.offset);
    enqueueHostTransfer(this.stream, "Read", source, destination, 4 * (endIndex - startIndex));
  }
}
