import { at } from "@ndrange/compiler";
import type { Recorder } from "../device/recorder.ts";
import { GpuMemory, upload } from "../memory/gpu-memory.ts";
import type { Transfers } from "../memory/transfers.ts";

const slotCount = 1024;

/** The word in which one launch reports a failed check. */
export interface StatusSlot {
  readonly memory: GpuMemory;
  /** In bytes. */
  readonly offset: number;
  /** Resolves with the word once the launch has ended. */
  read(): Promise<number>;
}

/** The slots that one read-back covers. */
interface PendingRead {
  /** The recorder's batch when the first slot was reserved. */
  readonly serial: number;
  readonly words: PromiseWithResolvers<Int32Array>;
}

/** Assigns each checked launch a status word. The launches recorded before the caller yields share one read-back. */
export class StatusBuffer {
  private readonly recorder: Recorder;
  private readonly transfers: Transfers;
  private memory: GpuMemory | undefined;
  private pending: PendingRead | undefined;
  private usedSlotCount = 0;

  constructor(recorder: Recorder, transfers: Transfers) {
    this.recorder = recorder;
    this.transfers = transfers;
  }

  /** The caller must record its launch before it yields or reserves another slot. */
  reserveSlot(): StatusSlot {
    this.memory ??= new GpuMemory(this.recorder, 4 * slotCount);
    const { memory } = this;
    if (this.usedSlotCount === slotCount) this.readSlots(memory);
    this.pending ??= this.resetSlots(memory);
    const { promise } = this.pending.words;
    const index = this.usedSlotCount++;
    return { memory, offset: 4 * index, read: async () => at(await promise, index) };
  }

  close(): void {
    this.memory?.free();
  }

  private resetSlots(memory: GpuMemory): PendingRead {
    const { recorder } = this;
    // If this is queued before the recorder opens a batch, the launch and the read-back share a submission.
    queueMicrotask(() => this.readSlots(memory));
    // A queue write takes effect even if WebGPU rejects the batch that is being recorded.
    const zeros = new Uint8Array(4 * this.usedSlotCount);
    recorder.runChecked(() => upload(recorder.device, memory.buffer, 0, zeros));
    this.usedSlotCount = 0;
    const words = Promise.withResolvers<Int32Array>();
    // No launch awaits it if recording throws.
    words.promise.catch(() => {});
    return { serial: recorder.serial, words };
  }

  private readSlots(memory: GpuMemory): void {
    const { pending, recorder } = this;
    if (!pending) return;
    this.pending = undefined;
    const read = async (): Promise<Int32Array> => {
      // A later batch may hold an invalid command, which must not fail the launches before it.
      if (recorder.serial !== pending.serial) recorder.submit();
      const words = new Int32Array(this.usedSlotCount);
      await this.transfers.read(memory, 0, new Uint8Array(words.buffer));
      return words;
    };
    pending.words.resolve(read());
  }
}
