/** Seeded inputs, and the argument forms that a launch description uses. */

export type Elements = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

export interface BufferArgument {
  readonly kind: "input" | "output";
  readonly data: Elements;
  /** True for an output that the kernel also reads. */
  readonly isUpdated?: boolean;
  /** If set, the argument is a square image of floats or normalized bytes, with one channel or four. */
  readonly imageSide?: number;
  /** `readOnly`, `onChip` and `channel` apply only to ndrange. */
  readonly readOnly?: boolean;
  readonly onChip?: boolean;
  readonly channel?: number;
}

export type Argument =
  | BufferArgument
  | { readonly kind: "local"; readonly size: number }
  | { readonly kind: "scalar"; readonly data: Elements };

export const isSingleChannel = ({ data, imageSide = 0 }: BufferArgument): boolean => data.length === imageSide ** 2;

export const createInput = (data: Elements): BufferArgument => ({ kind: "input", data });
/** A buffer whose contents after one launch are compared between implementations. */
export const createOutput = (data: Elements): BufferArgument => ({ kind: "output", data });
export const createUpdated = (data: Elements): BufferArgument => ({ ...createOutput(data), isUpdated: true });
export const toImage = (pixels: BufferArgument, imageSide: number): BufferArgument => ({ ...pixels, imageSide });
export const createLocal = (size: number): Argument => ({ kind: "local", size });
export const createInt = (value: number): Argument => ({ kind: "scalar", data: Int32Array.of(value) });
export const createFloat = (value: number): Argument => ({ kind: "scalar", data: Float32Array.of(value) });

/** The bytes that a launch moves if it reads each input and writes each output exactly once. */
export function computeMemoryTraffic(args: readonly Argument[]): number {
  const buffers = args.filter((argument): argument is BufferArgument => ["input", "output"].includes(argument.kind));
  return buffers.reduce((sum, { data, isUpdated }) => sum + data.byteLength * (isUpdated ? 2 : 1), 0);
}

/** Fills `values` with `shape(u, index)`, where u is uniform in [0, 1). */
export function fillRandom<T extends Elements>(
  values: T,
  transform: (u: number, index: number) => number,
  seed = values.length,
): T {
  for (let i = 0, state = seed; i < values.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    values[i] = transform(state / 2 ** 32, i);
  }
  return values;
}

export const generateFloats = (length: number, seed?: number): Float32Array =>
  fillRandom(new Float32Array(length), (u) => u, seed);
export const generateBytes = (length: number): Uint8Array => fillRandom(new Uint8Array(length), (u) => u * 256);

/** Views the whole of `buffer` with the element type of `template`. */
export function createViewLike(template: Elements, buffer: ArrayBufferLike): Elements {
  const Type = template.constructor as new (buffer: ArrayBufferLike) => Elements;
  return new Type(buffer);
}
