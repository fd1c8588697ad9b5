/** The types of a `*.launch.json` file. All values are plain JSON, and paths are relative to that file. */
import type { AddressingMode, ChannelOrder, ChannelType, FilterMode } from "ndrange";
import type { Sweep } from "./tune/sweep.ts";

/** A string encodes what a JSON number cannot: `"NaN"`, `"-Infinity"`, a 64-bit integer or a hexadecimal integer. */
export type Numeral = number | string;

/** A scalar, a vector or array, or a struct. */
export type Value = Numeral | boolean | readonly Value[] | { readonly [field: string]: Value };

/** Where data comes from: at most one of `values`, `fill`, `generate` and `file`. */
export interface Contents {
  readonly values?: readonly Value[];
  /** The value of every element. */
  readonly fill?: Value;
  readonly generate?: "zeros" | "iota" | "random";
  /** The extension selects the format, unless the prefix `raw:` requests raw bytes. */
  readonly file?: string;
  /** In elements: of the parameter's type, or pixels for an image and where there are `channels`. */
  readonly length?: number;
  readonly seed?: number;
  readonly min?: number;
  readonly max?: number;
}

/** Two values match if they are within either tolerance. */
export interface Tolerance {
  /** Maximum distance in units in the last place. */
  readonly ulp?: number;
  /** An absolute difference, of floats or integers. */
  readonly tolerance?: number;
}

/** With `length`, only that many elements are checked. */
export interface Expectation extends Contents, Tolerance {}

export interface MemoryArgument extends Contents {
  /** Width first. An image's size, or how a buffer is shown and saved. */
  readonly shape?: readonly number[];
  /** For a buffer of scalars: the number of consecutive scalars per pixel. */
  readonly channels?: number;
  readonly format?: { readonly order?: ChannelOrder; readonly type?: ChannelType };
  readonly access?: "read-write" | "read-only" | "write-only";
  readonly onChip?: "prefer" | "require";
  readonly channel?: number;
  readonly location?: number;
  readonly expect?: Expectation;
  readonly save?: string;
}

export interface SamplerArgument {
  readonly normalizedCoords?: boolean;
  readonly addressing?: AddressingMode;
  readonly filter?: FilterMode;
}

export interface LocalArgument {
  readonly localBytes: number;
}

export interface RawArgument {
  /** Hexadecimal bytes, in memory order. */
  readonly $raw: string;
}

/** The parameter's type says which form applies. For a buffer or an image, a list is short for `{ values }`. */
export type Argument = Value | null | MemoryArgument | SamplerArgument | LocalArgument | RawArgument;

export interface Launch {
  readonly $schema?: string;
  readonly version: 1;
  /** The kernel's file. */
  readonly source: string;
  readonly kernel?: string;
  readonly device?: string;
  readonly defines?: Readonly<Record<string, string | number>>;
  readonly includePaths?: readonly string[];
  readonly options?: string;
  readonly global?: readonly number[];
  readonly local?: readonly number[];
  readonly offset?: readonly number[];
  readonly seed?: number;
  /** Keyed by parameter name. Omitted arguments are inferred. */
  readonly args?: Readonly<Record<string, Argument>>;
  readonly tune?: Sweep;
}

/** Reads data files by the paths written in the launch. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
}
