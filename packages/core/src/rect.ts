/** Rectangular regions of bytes: `[width in bytes, rows, slices]`, laid out by two pitches. */
import type { Triple } from "@ndrange/compiler/ir";

/** The bytes from one row to the next, and from one slice to the next. Rows are disjoint and in ascending order. */
export interface Pitches {
  readonly row: number;
  readonly slice: number;
}

/** The region that a command transfers, and its pitches on both sides. No extent is 0. */
export interface Rect {
  readonly region: Triple;
  readonly source: Pitches;
  readonly destination: Pitches;
}

export function getPackedPitches([width, height]: Triple): Pitches {
  return { row: width, slice: width * height };
}

export function getRegionVolume([width, height, depth]: Triple): number {
  return width * height * depth;
}

/** The offset of the byte at `[x, y, z]`. */
export function getPitchedOffset([x, y, z]: Triple, { row, slice }: Pitches): number {
  return z * slice + y * row + x;
}

/** The number of bytes from a region's first byte through its last. */
export function getRegionSpan([width, height, depth]: Triple, pitches: Pitches): number {
  return getPitchedOffset([width, height - 1, depth - 1], pitches);
}

/** Visits each run of bytes that is contiguous on both sides, with its offsets from the region's first byte. */
export function forEachRun(rect: Rect, visit: (source: number, destination: number, size: number) => void): void {
  const { source, destination } = rect;
  const isContiguous = (pitch: keyof Pitches): boolean => source[pitch] === size && destination[pitch] === size;
  let [size, height, depth] = rect.region;
  if (height === 1 || isContiguous("row")) {
    [size, height] = [size * height, 1];
    if (isContiguous("slice")) [size, depth] = [size * depth, 1];
  }
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      visit(z * source.slice + y * source.row, z * destination.slice + y * destination.row, size);
    }
  }
}

/** Up to this size, a byte loop is faster than creating views. */
const maximumLoopCopySize = 32;

/** `source` and `destination` each start at the region's first byte. */
export function copyRect(
  source: Uint8Array,
  destination: Uint8Array,
  rect: Rect,
  copyRun = (target: Uint8Array, run: Uint8Array): void => target.set(run),
): void {
  forEachRun(rect, (from, to, size) => {
    if (size > maximumLoopCopySize) copyRun(destination.subarray(to, to + size), source.subarray(from, from + size));
    else for (let i = 0; i < size; i++) destination[to + i] = source[from + i] ?? 0;
  });
}
