/** A map is a view of device memory if the adapter provides one. Otherwise the map is a read, and the unmap a write. */
import type { Command, Memory } from "../adapter.ts";
import { type MappedRange, Mapping } from "../api/mapping.ts";
import { getByteView } from "../bytes.ts";
import type { MemoryAccess } from "../failures/accesses.ts";
import type { Calls } from "../layer.ts";
import type { Submit } from "./calls.ts";
import { addOwner, removeOwner } from "./lifetime.ts";

export type MapCalls = Pick<Calls, "map" | "unmap">;

export function createMapCalls(submit: Submit): MapCalls {
  return {
    async map(queue, buffer, type, options) {
      const { allocation } = buffer;
      const { memory } = allocation;
      const { mode = "read", offset = 0, size = buffer.size - offset } = options;
      const range = { start: buffer.offset + offset, size, mode };
      const length = size / type.BYTES_PER_ELEMENT;
      const view = memory.view?.(range.start, size);
      const isShared = view !== undefined && view.byteOffset % type.BYTES_PER_ELEMENT === 0;
      const data = isShared ? Reflect.construct(type, [view.buffer, view.byteOffset, length]) : new type(length);
      const read: Command = { kind: "read", memory, offset: range.start, into: getByteView(data) };

      // The array is the owner, so that the storage outlives a released buffer and a collected mapping.
      addOwner(data, allocation);
      allocation.mapped.add(range);
      try {
        const isRead = mode !== "write-invalidate";
        const accesses = isRead ? [createAccess("read", memory, range)] : [];
        await submit(queue, isRead && !isShared ? read : undefined, [allocation], options, accesses).wait();
      } catch (error) {
        allocation.mapped.delete(range);
        removeOwner(data, allocation);
        throw error;
      }
      return new Mapping(queue, buffer, range, data, !isShared);
    },

    unmap(queue, { buffer: { allocation }, range, data, copied }, options) {
      const write: Command = { kind: "write", memory: allocation.memory, offset: range.start, data: getByteView(data) };
      const isWritten = range.mode !== "read";
      const accesses = isWritten ? [createAccess("write", allocation.memory, range)] : [];
      const event = submit(queue, isWritten && copied ? write : undefined, [allocation], options, accesses);
      allocation.mapped.delete(range);
      removeOwner(data, allocation);
      return event;
    },
  };
}

function createAccess(kind: MemoryAccess["kind"], memory: Memory, { start, size }: MappedRange): MemoryAccess {
  return { kind, memory, ranges: [{ start, end: start + size }] };
}
