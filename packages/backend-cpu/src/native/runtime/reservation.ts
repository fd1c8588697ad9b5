/**
 * Native loads are not bounds-checked. V8 reserves inaccessible address space after a WebAssembly memory, and once that
 * is readable, a load from any 32-bit address gives zeros instead of a fatal signal.
 */
import { guardSize } from "../../memory-map.ts";
import { type ForeignFunctions, protections } from "./ffi.ts";

/** Any 32-bit base, plus the largest displacement and vector. */
const readableSize = 2n ** 32n + BigInt(guardSize);

/**
 * What V8 reserves when it uses guard regions. The kernel merges adjacent mappings, so requiring only `readableSize`
 * could mistake a neighbor for the end of a 4 GiB reservation.
 */
const reservationSize = 2n ** 33n;

/** Returns the address of `memory`, which must be shared, and must not grow during the call. Throws on failure. */
export function makeReservationReadable(functions: ForeignFunctions, memory: WebAssembly.Memory): bigint {
  const base = functions.ffi.getRawPointer(new Uint8Array(memory.buffer));
  const end = base + BigInt(memory.buffer.byteLength);
  const maps = process.getBuiltinModule("node:fs").readFileSync("/proc/self/maps", "latin1");
  if (!isReserved(maps, end, base + reservationSize))
    throw new Error("V8 reserved no guard region after the WebAssembly memory, as with --disable-wasm-trap-handler");
  if (!functions.protect(end, base + readableSize - end, protections.read))
    throw new Error("the guard region after the WebAssembly memory cannot be made readable");
  return base;
}

/** Whether `maps`, in the format of /proc/self/maps, has inaccessible anonymous pages from `start` to `end`. */
export function isReserved(maps: string, start: bigint, end: bigint): boolean {
  let position = start;
  for (const [, first, last] of maps.matchAll(/^(\w+)-(\w+) ---p \w+ 00:00 /gm)) {
    const [mappingStart, mappingEnd] = [BigInt(`0x${first}`), BigInt(`0x${last}`)];
    if (mappingStart <= position && position < mappingEnd) position = mappingEnd;
  }
  return position >= end;
}
