import type { DebugMachine, MemoryAccess, Pointer } from "@ndrange/backend-check/debug";

/** Bytes of local or global memory. Each replay has its own extents, so it names one by its index. */
export interface MemoryRange {
  /** -1 for private memory. */
  readonly extentIndex: number;
  readonly offset: number;
  readonly size: number;
}

export function createMemoryRange(machine: DebugMachine, { extent, offset }: Pointer, size: number): MemoryRange {
  return { extentIndex: machine.extents.indexOf(extent), offset, size };
}

/** Also true for an access through another argument that shares the buffer. */
export function overlapsRange(
  machine: DebugMachine,
  { extent, offset, size }: MemoryAccess,
  range: MemoryRange,
): boolean {
  const watched = machine.extents[range.extentIndex];
  if (watched?.view !== extent.view) return false;
  const distance = extent.start + offset - (watched.start + range.offset);
  return distance < range.size && distance + size > 0;
}
