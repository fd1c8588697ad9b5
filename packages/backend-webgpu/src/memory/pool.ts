import { alignUp } from "@ndrange/compiler";
import type { Recorder } from "../device/recorder.ts";
import { GpuMemory } from "./gpu-memory.ts";

const minimumSize = 4096;
const maximumSizeStep = 16 * 2 ** 20;
const maxIdleBytes = 256 * 2 ** 20;
const maxIdleCount = 64;

/** Temporary buffers of one usage. An acquired buffer's contents are undefined. */
export class BufferPool {
  private readonly recorder: Recorder;
  private readonly usage: number;
  private readonly maximumSize: number;
  private readonly idle: GpuMemory[] = [];
  private idleBytes = 0;

  constructor(recorder: Recorder, usage: number, maximumSize: number) {
    this.recorder = recorder;
    this.usage = usage;
    this.maximumSize = maximumSize;
  }

  acquire(requiredSize: number): GpuMemory {
    const rounded =
      requiredSize > maximumSizeStep ? alignUp(requiredSize, maximumSizeStep) : 2 ** Math.ceil(Math.log2(requiredSize));
    const size = Math.min(Math.max(rounded, minimumSize), this.maximumSize);
    const index = this.idle.findLastIndex((memory) => memory.size === size && !memory.allocation.failure);
    return this.remove(index) ?? new GpuMemory(this.recorder, size, { usage: this.usage });
  }

  release(memory: GpuMemory): void {
    this.idle.push(memory);
    this.idleBytes += memory.size;
    while (this.idleBytes > maxIdleBytes || this.idle.length > maxIdleCount) this.remove(0)?.free();
  }

  clear(): void {
    while (this.idle.length > 0) this.remove(0)?.free();
  }

  private remove(index: number): GpuMemory | undefined {
    const [memory] = index < 0 ? [] : this.idle.splice(index, 1);
    this.idleBytes -= memory?.size ?? 0;
    return memory;
  }
}
