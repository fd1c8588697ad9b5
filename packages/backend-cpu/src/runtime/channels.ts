/** Streams whose addresses agree in their low 12 bits compete for the same cache sets. Channels keep them apart. */
import type { Heap } from "./heap.ts";
import type { CpuMemory } from "./transfers.ts";

export const channelCount = 8;
const period = 4096;
const stagger = period / channelCount;

export function allocateInChannel(heap: Heap, channel: number, size: number, data?: Uint8Array): CpuMemory {
  const block = heap.allocate(size + period);
  const address = block.address + ((channel * stagger - block.address) & (period - 1));
  if (data) heap.bytes.set(data, address);
  return { size, address, free: () => heap.release(block) };
}
