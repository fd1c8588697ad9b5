/** Host memory: a typed array, a `DataView` or a whole buffer. */
export type HostData = ArrayBufferView | ArrayBufferLike;

export function isHostData(value: unknown): value is HostData {
  // By tag, because pages without cross-origin isolation have no `SharedArrayBuffer` to compare with.
  return ArrayBuffer.isView(value) || Object.prototype.toString.call(value).endsWith("ArrayBuffer]");
}

/** A view, not a copy, of the bytes from `start` to `end`. */
export function getByteView(data: HostData, start = 0, end: number = data.byteLength): Uint8Array {
  // A detached buffer has length 0, and creating a view of it throws.
  if (data.byteLength === 0) return new Uint8Array();
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset + start, end - start)
    : new Uint8Array(data, start, end - start);
}
