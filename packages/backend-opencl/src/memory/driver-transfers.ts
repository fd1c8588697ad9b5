/** Enqueues transfers and fills with the driver's calls, which are stricter about alignment and pitches than ndrange. */
import { getPackedPitches, getRegionVolume, type Pitches, type Rect } from "@ndrange/core";
import { type Handle, maximumPatternSize, nullPointer } from "../driver/api.ts";
import { checkStatus } from "../driver/errors.ts";
import type { Stream } from "../queue/stream.ts";

/** A position in a buffer. */
export interface BufferOffset {
  readonly handle: Handle;
  readonly offset: number;
}

/** A number of contiguous bytes, or a rectangle. */
export type Extent = number | Rect;

const noEvents = [0, nullPointer, nullPointer] as const;
const toSizes = (...sizes: readonly number[]): BigUint64Array => BigUint64Array.from(sizes, BigInt);

/** Returns the size of `rect` if it is contiguous on both sides, or else `rect`. */
export function simplifyExtent(size: number, rect: Rect | undefined): Extent {
  if (!rect) return size;
  const [, height, depth] = rect.region;
  const packed = getPackedPitches(rect.region);
  const isPacked = ({ row, slice }: Pitches): boolean =>
    (height === 1 || row === packed.row) && (depth === 1 || slice === packed.slice);
  return isPacked(rect.source) && isPacked(rect.destination) ? getRegionVolume(rect.region) : rect;
}

/** `host` is an array, or the address of pinned memory, in which a rectangle is packed. */
export function enqueueHostTransfer(
  { driver, queue }: Stream,
  direction: "Read" | "Write",
  { handle, offset }: BufferOffset,
  host: Uint8Array | bigint,
  extent: Extent,
): void {
  const isBlocking = typeof host === "bigint" ? 0 : 1;
  if (typeof extent === "number") {
    const name = direction === "Read" ? "clEnqueueReadBuffer" : "clEnqueueWriteBuffer";
    const enqueue = driver.functions[name];
    checkStatus(name, enqueue(queue, handle, isBlocking, BigInt(offset), BigInt(extent), host, 0, 0n, 0n));
    return;
  }
  const [onDevice, onHost] =
    direction === "Read" ? [extent.source, extent.destination] : [extent.destination, extent.source];
  const enqueueRect = (rect: Rect, start: number, bytes: typeof host): void => {
    const shape = formatRect(rect, { offset: start, pitches: onDevice }, { offset: 0, pitches: onHost });
    driver.call(`clEnqueue${direction}BufferRect`, queue, handle, isBlocking, ...shape, bytes, ...noEvents);
  };
  if (typeof host === "bigint" || onHost.slice % onHost.row === 0) {
    enqueueRect(extent, offset, host);
    return;
  }
  // An image's slice pitch on the host need not be a multiple of its row pitch, but a buffer rectangle's must.
  const [width, height, depth] = extent.region;
  for (let z = 0; z < depth; z++)
    enqueueRect(
      { ...extent, region: [width, height, 1] },
      offset + z * onDevice.slice,
      host.subarray(z * onHost.slice),
    );
}

/** A rectangle's two sides must be in different buffers. */
export function enqueueCopy(
  { driver, queue }: Stream,
  source: BufferOffset,
  destination: BufferOffset,
  extent: Extent,
): void {
  const handles = [queue, source.handle, destination.handle];
  if (typeof extent === "number") {
    driver.call(
      "clEnqueueCopyBuffer",
      ...handles,
      BigInt(source.offset),
      BigInt(destination.offset),
      BigInt(extent),
      ...noEvents,
    );
    return;
  }
  const rect = formatRect(
    extent,
    { offset: source.offset, pitches: extent.source },
    { offset: destination.offset, pitches: extent.destination },
  );
  driver.call("clEnqueueCopyBufferRect", ...handles, ...rect, ...noEvents);
}

export function enqueueFill(stream: Stream, { handle, offset }: BufferOffset, size: number, pattern: Uint8Array): void {
  const { length } = pattern;
  const { driver, queue } = stream;
  const fill = (start: number, fillSize: number, bytes: Uint8Array): void => {
    const { functions, input } = driver;
    // Passing a small array would make V8 allocate a backing store for it.
    input.bytes.set(bytes);
    const status = functions.clEnqueueFillBuffer(
      queue,
      handle,
      input.address,
      BigInt(bytes.length),
      BigInt(start),
      BigInt(fillSize),
      0,
      0n,
      0n,
    );
    checkStatus("clEnqueueFillBuffer", status);
  };
  if (length <= maximumPatternSize && (length & (length - 1)) === 0 && offset % length === 0) {
    fill(offset, size, pattern);
    return;
  }
  // The driver takes only aligned patterns whose size is a power of two. Write any other once, and double it.
  for (const index of pattern.keys()) fill(offset + index, 1, pattern.subarray(index, index + 1));
  for (let filled = length; filled < size; filled *= 2)
    enqueueCopy(stream, { handle, offset }, { handle, offset: offset + filled }, Math.min(filled, size - filled));
}

/** Returns the two origins, the region and the four pitches of a `Rect` call. */
function formatRect(
  { region }: Rect,
  ...sides: { readonly offset: number; readonly pitches: Pitches }[]
): (BigUint64Array | bigint)[] {
  const [, height, depth] = region;
  // The pitch of an axis with one element is arbitrary here, but the driver validates it. 0 selects its default.
  const getPitches = ({ row, slice }: Pitches): number[] =>
    depth === 1 ? [row, 0] : [height === 1 ? slice : row, slice];
  return [
    ...sides.map(({ offset }) => toSizes(offset, 0, 0)),
    toSizes(...region),
    ...sides.flatMap(({ pitches }) => getPitches(pitches).map(BigInt)),
  ];
}
