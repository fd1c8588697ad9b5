import type { CommandOptions } from "./queue.ts";

/** The position and pitches of a region in a buffer or in host memory. */
export interface RectLayout {
  /** `[bytes, rows, slices]` before the region; omitted axes are 0. */
  readonly origin?: readonly number[];
  /** The bytes from one row to the next. By default, or when 0, the region's width. */
  readonly rowPitch?: number;
  /** The bytes from one slice to the next: a multiple of `rowPitch`. By default, or when 0, the region's rows. */
  readonly slicePitch?: number;
}

export interface FillRectOptions extends CommandOptions {
  /** `[width in bytes, rows, slices]`; omitted axes are 1. */
  readonly region: readonly number[];
  readonly destination?: RectLayout;
}

export interface RectOptions extends FillRectOptions {
  readonly source?: RectLayout;
}
