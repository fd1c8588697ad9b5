/** The topology of a device's global memory, and a buffer's placement in it. */
import type { Device } from "../devices.ts";

export interface MemoryPartition {
  readonly id: number;
  readonly name: string;
}

export interface MemoryTopology {
  /** The first is the default. */
  readonly partitions: readonly [MemoryPartition, ...MemoryPartition[]];
  /** The number of distinct channels; 0 if channels have no effect. */
  readonly channels: number;
  /** Describes its on-chip memory, if it has any. */
  readonly onChip?: string;
}

export const defaultMemoryTopology: MemoryTopology = { partitions: [{ id: 0, name: "global" }], channels: 0 };

/** Decided when a buffer is created; the adapter must honor it. An extension may add its own fields. */
export interface Placement {
  readonly onChip: boolean;
  /** The id of one of the device's partitions. */
  readonly location: number;
  /** Less than the device's `channels`. */
  readonly channel?: number;
}

export function getDefaultPlacement({ memory }: Device): Placement {
  return { onChip: false, location: memory.partitions[0].id };
}
