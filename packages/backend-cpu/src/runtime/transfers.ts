import type { HostStorage, Memory } from "@ndrange/core";
import { platform } from "#platform";
import type { Heap } from "./heap.ts";

export interface CpuMemory extends Memory {
  readonly address: number;
}

export function getAddress(memory: Memory, offset: number): number {
  return (memory as CpuMemory).address + offset;
}

export function createHostStorage(heap: Heap): HostStorage {
  return {
    getBytesAt: (memory, offset) => heap.bytes.subarray(getAddress(memory, offset)),
    repeatBytes: platform.repeatBytes,
  };
}
