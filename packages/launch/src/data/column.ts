import type { Layout } from "@ndrange/compiler";
import { createDataView, flattenElement, type Slot } from "./element.ts";
import { type Scalar, type ScalarType, scalarTypes } from "./scalar-types.ts";

/** Values per block in bulk operations, small enough to stay in the CPU cache. */
export const blockLength = 4096;

const wordRange = 2 ** 32;
const typesByKind = (
  ["float", "int", "uint", "uchar", "double", "long", "ulong", "ushort", "short", "char", "half"] as const
).map((name) => scalarTypes[name]);

/**
 * A strided view of one scalar of every element of a buffer. Values are transferred in blocks of doubles, which keeps
 * the callers' loops monomorphic. `read` and `write` inline every accessor, because a call through `type` per value is
 * ten times slower.
 */
export class Column {
  readonly type: ScalarType;
  readonly member: string;
  readonly length: number;
  readonly #view: DataView;
  readonly #offset: number;
  readonly #stride: number;
  readonly #kind: number;

  constructor(view: DataView, { type, offset, member }: Slot, stride: number) {
    this.type = type;
    this.member = member;
    this.length = Math.floor(view.byteLength / stride);
    this.#view = view;
    this.#offset = offset;
    this.#stride = stride;
    this.#kind = typesByKind.indexOf(type);
  }

  at(index: number): Scalar {
    return this.type.get(this.#view, this.#offset + index * this.#stride);
  }

  set(index: number, value: Scalar): void {
    this.type.set(this.#view, this.#offset + index * this.#stride, value);
  }

  /** Copies `count` values, `step` elements apart. A 64-bit integer past 2^53 is rounded. */
  read(destination: Float64Array, start: number, count: number, step = 1): void {
    const view = this.#view;
    const kind = this.#kind;
    const stride = this.#stride * step;
    let byteOffset = this.#offset + start * this.#stride;
    for (let index = 0; index < count; index++, byteOffset += stride) {
      if (kind === 0) destination[index] = view.getFloat32(byteOffset, true);
      else if (kind === 1) destination[index] = view.getInt32(byteOffset, true);
      else if (kind === 2) destination[index] = view.getUint32(byteOffset, true);
      else if (kind === 3) destination[index] = view.getUint8(byteOffset);
      else if (kind === 4) destination[index] = view.getFloat64(byteOffset, true);
      else if (kind === 5)
        destination[index] = view.getInt32(byteOffset + 4, true) * wordRange + view.getUint32(byteOffset, true);
      else if (kind === 6)
        destination[index] = view.getUint32(byteOffset + 4, true) * wordRange + view.getUint32(byteOffset, true);
      else if (kind === 7) destination[index] = view.getUint16(byteOffset, true);
      else if (kind === 8) destination[index] = view.getInt16(byteOffset, true);
      else if (kind === 9) destination[index] = view.getInt8(byteOffset);
      else if (kind === 10) destination[index] = view.getFloat16(byteOffset, true);
      else destination[index] = view.getUint8(byteOffset);
    }
  }

  /** A float rounds to nearest, and an integer wraps. */
  write(source: Float64Array, start: number, count: number): void {
    const view = this.#view;
    const kind = this.#kind;
    const stride = this.#stride;
    let byteOffset = this.#offset + start * stride;
    for (let index = 0; index < count; index++, byteOffset += stride) {
      const value = source[index] as number;
      if (kind === 0) view.setFloat32(byteOffset, value, true);
      else if (kind === 1 || kind === 2) view.setInt32(byteOffset, value, true);
      else if (kind === 3 || kind === 9 || kind < 0) view.setUint8(byteOffset, value);
      else if (kind === 4) view.setFloat64(byteOffset, value, true);
      else if (kind === 7 || kind === 8) view.setUint16(byteOffset, value, true);
      else if (kind === 10) view.setFloat16(byteOffset, value, true);
      else {
        view.setInt32(byteOffset, value, true);
        view.setInt32(byteOffset + 4, Math.floor(value / wordRange), true);
      }
    }
  }
}

export function columnsOf(bytes: Uint8Array, layout: Layout): Column[] {
  const view = createDataView(bytes);
  const { size, slots } = flattenElement(layout);
  return slots.map((slot) => new Column(view, slot, size));
}

/** Calls `visit` for each block of `length` values, in order. */
export function forEachBlock(length: number, visit: (start: number, count: number) => void): void {
  for (let start = 0; start < length; start += blockLength) visit(start, Math.min(blockLength, length - start));
}
