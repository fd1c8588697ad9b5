/** Executes the transfer commands for an adapter whose memory is host memory. */
import type { Command, LaunchCommand, Memory } from "./adapter.ts";
import { copyRect, forEachRun, type Rect } from "./rect.ts";

export interface HostStorage {
  /** The bytes of `memory` from `offset` on. The array may extend past the allocation's end. */
  getBytesAt(memory: Memory, offset: number): Uint8Array;
  /** Equivalent to `repeatBytes`, but may be faster. */
  readonly repeatBytes: typeof repeatBytes;
}

/** Limits each copy of a fill, so that its source stays in the cache. */
const maximumRepeatSize = 0x8000;

/** Fills `target` with copies of `source`, which must not overlap it or be longer than it. */
export function repeatBytes(target: Uint8Array, source: Uint8Array): void {
  target.set(source);
  for (let filled = source.length; filled < target.length;) {
    const length = Math.min(filled, Math.max(maximumRepeatSize, source.length));
    target.copyWithin(filled, 0, length);
    filled += length;
  }
}

export function executeTransfer(storage: HostStorage, command: Exclude<Command, LaunchCommand>): void {
  if (command.kind === "copy") {
    const source = storage.getBytesAt(command.source, command.sourceOffset);
    copyBytes(
      storage,
      source,
      storage.getBytesAt(command.destination, command.destinationOffset),
      command.size,
      command.rect,
    );
    return;
  }
  const stored = storage.getBytesAt(command.memory, command.offset);
  if (command.kind === "write") {
    copyBytes(storage, command.data, stored, command.data.length, command.rect);
  } else if (command.kind === "read") {
    copyBytes(storage, stored, command.into, command.into.length, command.rect);
  } else if (command.rect) {
    const { region, destination } = command.rect;
    forEachRun({ region, source: destination, destination }, (_, offset, size) => {
      if (offset === 0) storage.repeatBytes(stored.subarray(0, size), command.pattern);
      else stored.copyWithin(offset, 0, size);
    });
  } else {
    storage.repeatBytes(stored.subarray(0, command.size), command.pattern);
  }
}

function copyBytes(storage: HostStorage, source: Uint8Array, target: Uint8Array, size: number, rect?: Rect): void {
  if (rect) copyRect(source, target, rect, storage.repeatBytes);
  else storage.repeatBytes(target.subarray(0, size), source.subarray(0, size));
}
