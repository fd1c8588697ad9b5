import type { BufferAccess, BufferOptions, DeviceBuffer, SubBufferOptions } from "../api/buffer.ts";
import type { Context } from "../api/context.ts";
import type { CommandOptions, CopyOptions, RangeOptions, TypedArrayType, WriteOptions } from "../api/queue.ts";
import type { HostData } from "../bytes.ts";
import { checkHostAccess, checkHostFlag, checkUnmapped } from "./access.ts";
import {
  checkHostData,
  checkLive,
  checkObject,
  checkOptions,
  isCount,
  throwCallError,
  throwInvalidValue,
} from "./checks.ts";

const accesses: readonly BufferAccess[] = ["read-write", "read-only", "write-only"];
const rangeOptions = ["offset", "size", "waitFor"];

export function checkCreateBuffer(context: Context, options: BufferOptions): void {
  const call = "createBuffer";
  checkLive(call, context);
  checkOptions(call, options, ["data", "size", "memory", "access", "hostAccess", "properties"]);
  if (options.data !== undefined) checkHostData(call, "data", options.data);
  const { data, memory, size = memory?.size ?? data?.byteLength } = options;
  if (
    memory !== undefined &&
    (typeof memory?.free !== "function" || data || options.properties || size !== memory.size)
  ) {
    throwInvalidValue(
      "INVALID_VALUE",
      call,
      "memory",
      memory,
      "an adapter's, and given without data, size or properties",
    );
  }
  if (memory && options.properties?.length) {
    throwCallError("INVALID_PROPERTY", call, "memory that already exists can't be placed by properties");
  }
  if (size === undefined) throwCallError("INVALID_BUFFER_SIZE", call, "it needs either data or a size");
  const { maxBufferSize } = context.device.limits;
  if (!isCount(size) || size === 0 || size > maxBufferSize) {
    const expected = `a whole number of bytes from 1 to the device's limit of ${maxBufferSize}`;
    throwInvalidValue("INVALID_BUFFER_SIZE", call, "size", size, expected);
  }
  if (data && size !== data.byteLength) {
    throwInvalidValue(
      "INVALID_BUFFER_SIZE",
      call,
      "size",
      size,
      `left out, or be the ${data.byteLength} bytes of data`,
    );
  }
  checkAccess(call, options.access);
  checkHostFlag(call, options.hostAccess);
}

export function checkSubBuffer(context: Context, parent: DeviceBuffer, options: SubBufferOptions): void {
  const call = "subBuffer";
  checkObject(call, "the buffer", parent, "buffer", context);
  if (parent.parent) throwCallError("INVALID_MEM_OBJECT", call, "the buffer is itself a sub-buffer; divide its parent");
  checkOptions(call, options, ["offset", "size", "access", "hostAccess"]);
  if (checkRange(call, parent, "offset", options.offset, options.size) === 0) {
    throwInvalidValue("INVALID_BUFFER_SIZE", call, "size", 0, "at least 1");
  }
  checkAccess(call, options.access, parent.access);
  checkHostFlag(call, options.hostAccess, parent.hostAccess);
}

export function checkWrite(context: Context, buffer: DeviceBuffer, data: HostData, options: WriteOptions): void {
  checkObject("write", "the buffer", buffer, "buffer", context);
  checkHostData("write", "data", data);
  checkOptions("write", options, ["offset", "waitFor"]);
  checkRange("write", buffer, "offset", options.offset, data.byteLength);
  checkHostAccess("write", buffer, "write");
  checkUnmapped("write", buffer, options.offset ?? 0, data.byteLength, "write");
}

export function checkFill(context: Context, buffer: DeviceBuffer, pattern: HostData, options: RangeOptions): void {
  const call = "fill";
  checkObject(call, "the buffer", buffer, "buffer", context);
  checkOptions(call, options, rangeOptions);
  const { offset = 0 } = options;
  const size = checkRange(call, buffer, "offset", offset, options.size);
  checkPattern(call, pattern, "size", size);
  checkMultiple(call, "offset", offset, pattern.byteLength, "the pattern");
  checkUnmapped(call, buffer, offset, size, "write");
}

/** `size` is the length of one run of the pattern. */
export function checkPattern(call: string, pattern: HostData, sizeName: string, size: number): void {
  checkHostData(call, "pattern", pattern);
  const period = pattern.byteLength;
  if (!Number.isInteger(Math.log2(period))) {
    throwInvalidValue("INVALID_SIZE", call, "the pattern's size", period, "a power of two");
  }
  if (size < period) throwInvalidValue("INVALID_SIZE", call, sizeName, size, `at least the pattern's ${period} bytes`);
  checkMultiple(call, sizeName, size, period, "the pattern");
}

export function checkCopy(
  context: Context,
  source: DeviceBuffer,
  destination: DeviceBuffer,
  options: CopyOptions,
): void {
  const call = "copy";
  checkObject(call, "the source", source, "buffer", context);
  checkObject(call, "the destination", destination, "buffer", context);
  checkOptions(call, options, ["sourceOffset", "destinationOffset", "size", "waitFor"]);
  const { sourceOffset = 0, destinationOffset = 0 } = options;
  const size = checkRange(call, source, "sourceOffset", sourceOffset, options.size);
  checkRange(call, destination, "destinationOffset", destinationOffset, size);
  checkUnmapped(call, source, sourceOffset, size, "read");
  checkUnmapped(call, destination, destinationOffset, size, "write");
  const from = source.offset + sourceOffset;
  const to = destination.offset + destinationOffset;
  if (source.allocation === destination.allocation && Math.abs(from - to) < size) {
    throwCallError("MEM_COPY_OVERLAP", call, `the ${size} bytes at ${from} overlap those at ${to} in the same storage`);
  }
}

export function checkDiscard(context: Context, buffer: DeviceBuffer, options: CommandOptions): void {
  checkObject("discard", "the buffer", buffer, "buffer", context);
  checkOptions("discard", options, ["waitFor"]);
  checkUnmapped("discard", buffer, 0, buffer.size, "write");
}

export function checkRead(
  context: Context,
  buffer: DeviceBuffer,
  type: TypedArrayType<ArrayBufferView>,
  options: RangeOptions,
): void {
  checkObject("read", "the buffer", buffer, "buffer", context);
  checkOptions("read", options, rangeOptions);
  const size = checkElements("read", buffer, type, options);
  checkHostAccess("read", buffer, "read");
  checkUnmapped("read", buffer, options.offset ?? 0, size, "read");
}

/** Returns the size of a range that is accessed as an array of `type`. */
export function checkElements(
  call: string,
  buffer: DeviceBuffer,
  type: TypedArrayType<ArrayBufferView>,
  options: RangeOptions,
): number {
  checkArrayType(call, type);
  const size = checkRange(call, buffer, "offset", options.offset, options.size);
  checkMultiple(call, "size", size, type.BYTES_PER_ELEMENT, "an element");
  return size;
}

/** Returns `size`, which defaults to the rest of `buffer` after `offset`. */
export function checkRange(call: string, buffer: DeviceBuffer, offsetName: string, offset = 0, size?: number): number {
  if (!isCount(offset) || offset > buffer.size) {
    const expected = `a whole number of bytes within the buffer's ${buffer.size}`;
    throwInvalidValue("INVALID_SIZE", call, offsetName, offset, expected);
  }
  if (size === undefined) return buffer.size - offset;
  if (!isCount(size)) throwInvalidValue("INVALID_SIZE", call, "size", size, "a whole number of bytes");
  if (offset + size > buffer.size) {
    throwCallError(
      "INVALID_SIZE",
      call,
      `${size} bytes at ${offsetName} ${offset} end past the buffer's ${buffer.size}`,
    );
  }
  return size;
}

export function checkMultiple(call: string, name: string, value: number, unit: number, unitName: string): void {
  if (value % unit === 0) return;
  throwInvalidValue("INVALID_SIZE", call, name, value, `a multiple of the ${unit} bytes of ${unitName}`);
}

/** A view of another object's storage may only restrict that object's access, `widest`. */
export function checkAccess(call: string, access: BufferAccess | undefined, widest: BufferAccess = "read-write"): void {
  const allowed = widest === "read-write" ? accesses : [widest];
  if (access === undefined || allowed.includes(access)) return;
  throwInvalidValue("INVALID_VALUE", call, "access", access, `"${allowed.join('" or "')}"`);
}

export function checkArrayType(call: string, type: TypedArrayType<ArrayBufferView>): void {
  if (typeof type === "function" && isCount(type.BYTES_PER_ELEMENT)) return;
  throwInvalidValue("INVALID_VALUE", call, "type", type, "a typed array's constructor, such as Float32Array");
}
