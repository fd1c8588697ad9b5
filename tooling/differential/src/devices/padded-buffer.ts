import type { Context, DeviceBuffer } from "ndrange";

/** A sub-buffer, with padding before and after it that no kernel may change. */
export interface PaddedBuffer {
  readonly buffer: DeviceBuffer;
  /** Returns the sub-buffer's contents. Rejects if the padding has changed. */
  read(): Promise<Uint32Array>;
  release(): void;
}

const paddingByte = 0xa5;
const trailingSize = 16;

export function createPaddedBuffer(context: Context, data: Uint32Array, offset: number): PaddedBuffer {
  const end = offset + data.byteLength;
  const initial = new Uint8Array(end + trailingSize).fill(paddingByte);
  initial.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), offset);
  const parent = context.createBuffer({ data: initial });
  const buffer = parent.subBuffer({ offset, size: data.byteLength });
  return {
    buffer,
    async read() {
      const bytes = await context.queue.read(parent, Uint8Array);
      const padding = [...bytes.subarray(0, offset), ...bytes.subarray(end)];
      if (padding.some((byte) => byte !== paddingByte))
        throw new Error(`a byte changed outside the sub-buffer from ${offset} to ${end}`);
      return new Uint32Array(bytes.slice(offset, end).buffer);
    },
    release() {
      buffer.release();
      parent.release();
    },
  };
}
