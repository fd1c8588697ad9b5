/** The queries of the results view, and its host. All are JSON, except for the typed arrays in `Slice`. */
import type { Launch } from "@ndrange/launch";
import type { LaunchEdits, MemoryIndex } from "@ndrange/launch/controller";
import type { Finding } from "ndrange";

/** Requests a small part or summary of a buffer. `getSlice` computes the response. */
export interface SliceRequest extends MemoryIndex {
  readonly query: SliceQuery;
}

/** Requests a file with a buffer's data, or with `image` as the view renders it. See `getExportedMemory`. */
export interface ExportRequest extends MemoryIndex {
  /** The parameter's name. */
  readonly name: string;
  readonly image?: ImageQuery;
}

/** Asks for the debugger, at a finding of `runs[run]` or at the last write to some bytes of one of its buffers. */
export type DebugRequest = { readonly run: number } & (
  | { readonly finding: Finding }
  | { readonly lastWrite: { readonly argument: string; readonly byteOffset: number; readonly size: number } }
);

/** A contiguous range of indices. */
export interface Span {
  readonly start: number;
  readonly count: number;
}

/** Elements as text. A column is one scalar of an element: a lane, a field or a channel. */
export interface RowsQuery extends Span {
  readonly kind: "rows";
  /** Defaults to all columns. */
  readonly columns?: Span;
}

/** Statistics over all of `columns` combined. */
export interface StatisticsQuery {
  readonly kind: "statistics";
  readonly columns: readonly number[];
}

/** The minimum and maximum in each of at most `bins` equal parts of a span. */
export interface EnvelopeQuery extends Span {
  readonly kind: "envelope";
  readonly columns: readonly number[];
  readonly bins: number;
}

export type ColorMap = "grey" | "viridis" | "inferno" | "diverging";

/** A region of the elements, laid out in rows of `pitch` from `origin`, sampled to at most `width` by `height`. */
export interface ImageQuery {
  readonly kind: "image";
  /** One column, mapped through `colorMap`, or else red, green, blue and optionally alpha. */
  readonly columns: readonly number[];
  readonly colorMap: ColorMap;
  /** The values at the ends of the color scale. */
  readonly range: readonly [low: number, high: number];
  readonly origin: number;
  readonly pitch: number;
  readonly x: Span;
  readonly y: Span;
  readonly width: number;
  readonly height: number;
}

export type SliceQuery = RowsQuery | StatisticsQuery | EnvelopeQuery | ImageQuery;

export interface Rows {
  readonly kind: "rows";
  readonly rows: readonly (readonly string[])[];
}

/** `text` is exact, whereas `value` may be a rounded 64-bit integer. */
export interface Extremum {
  readonly value: number;
  readonly text: string;
}

export interface Statistics {
  readonly kind: "statistics";
  /** Absent when no value is finite. */
  readonly finite?: { readonly min: Extremum; readonly max: Extremum; readonly mean: number };
  readonly nanCount: number;
  readonly infinityCount: number;
}

/** The bits of `Series.flags`. */
export const nonFinite = { nan: 1, above: 2, below: 4 } as const;

/** One entry for each bin. Where a bin has no finite value, its `min` is greater than its `max`. */
export interface Series {
  readonly min: Float64Array;
  readonly max: Float64Array;
  readonly flags: Uint8Array;
}

export interface Envelope {
  readonly kind: "envelope";
  readonly series: readonly Series[];
}

export interface ImageSlice {
  readonly kind: "image";
  readonly width: number;
  readonly height: number;
  /** RGBA. */
  readonly pixels: Uint8Array;
}

export type Slice = Rows | Statistics | Envelope | ImageSlice;

/** The interface that the embedding editor or page provides to the view. */
export interface ViewHost {
  slice(request: SliceRequest): Promise<Slice>;
  /** Runs again, with the sizes and arguments that the user has changed since the last run. */
  run(changes: LaunchEdits): void;
  /** If omitted, the view shows no Run or Stop button, and the host provides its own. */
  stop?(): void;
  /** If omitted, the view shows no Save button. */
  saveLaunch?(launch: Launch): void;
  /** If omitted, the view shows no buttons to save a buffer or an image. */
  saveResult?(request: ExportRequest): void;
  /** If omitted, the view offers no debugging. */
  debug?(request: DebugRequest): void;
  reveal?(location: { readonly file: string; readonly line: number; readonly column: number }): void;
}
