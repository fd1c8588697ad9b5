/** The element types of test data, and their binary encoding. */

import { getIntegerType, readValue, writeValue } from "../support/types.ts";
import { isNegative, parseInteger, parseReal } from "./numbers.ts";
import { FormatError } from "./sections.ts";

export interface ScalarCodec {
  readonly size: number;
  /** Floating types only: the bits of the significand, and the exponent of the smallest normal number. */
  readonly precision?: { readonly bits: number; readonly minExponent: number };
  read(view: DataView, offset: number): number | bigint;
  write(view: DataView, offset: number, token: string): void;
}

export interface ElementType {
  readonly name: string;
  readonly scalar: ScalarCodec;
  readonly width: number;
  /** In bytes. A three-component vector has the size of a four-component one. */
  readonly size: number;
}

function createIntegerCodec(size: number, signed: boolean): ScalarCodec {
  const type = getIntegerType(8 * size, signed ? "signed" : "unsigned");
  return {
    size,
    read: (view, offset) => readValue(view, offset, type),
    write: (view, offset, token) => writeValue(view, offset, type, parseInteger(token)),
  };
}

type Setter = (view: DataView, offset: number, value: number) => void;

function createFloatCodec(
  size: number,
  bits: number,
  minExponent: number,
  read: ScalarCodec["read"],
  set: Setter,
): ScalarCodec {
  return {
    size,
    precision: { bits, minExponent },
    read,
    write(view: DataView, offset: number, token: string): void {
      set(view, offset, parseReal(token));
      // The sign of a NaN is implementation-defined in JavaScript, so set it explicitly.
      const top = offset + size - 1;
      view.setUint8(top, (view.getUint8(top) & 0x7f) | (isNegative(token) ? 0x80 : 0));
    },
  };
}

const scalars: Readonly<Record<string, ScalarCodec>> = {
  char: createIntegerCodec(1, true),
  uchar: createIntegerCodec(1, false),
  short: createIntegerCodec(2, true),
  ushort: createIntegerCodec(2, false),
  int: createIntegerCodec(4, true),
  uint: createIntegerCodec(4, false),
  long: createIntegerCodec(8, true),
  ulong: createIntegerCodec(8, false),
  half: createFloatCodec(
    2,
    11,
    -14,
    (view, offset) => view.getFloat16(offset, true),
    (view, offset, value) => view.setFloat16(offset, value, true),
  ),
  float: createFloatCodec(
    4,
    24,
    -126,
    (view, offset) => view.getFloat32(offset, true),
    (view, offset, value) => view.setFloat32(offset, value, true),
  ),
  double: createFloatCodec(
    8,
    53,
    -1022,
    (view, offset) => view.getFloat64(offset, true),
    (view, offset, value) => view.setFloat64(offset, value, true),
  ),
};

export function parseType(name: string): ElementType {
  const [, base = "", lanes = "1"] = /^([a-z]+)(2|3|4|8|16)?$/.exec(name) ?? [];
  const scalar = Object.hasOwn(scalars, base) ? scalars[base] : undefined;
  if (!scalar) throw new FormatError(`'${name}' is not a type`);
  const width = Number(lanes);
  return { name, scalar, width, size: scalar.size * (width === 3 ? 4 : width) };
}

/** The byte offset of `component`, an index that does not count padding. */
function getComponentOffset({ scalar, width, size }: ElementType, component: number): number {
  return Math.floor(component / width) * size + (component % width) * scalar.size;
}

/** Encodes `length` elements, whose components cycle through `tokens`. */
export function encodeElements(type: ElementType, length: number, tokens: readonly string[]): Uint8Array {
  const bytes = new Uint8Array(length * type.size);
  const view = new DataView(bytes.buffer);
  for (let component = 0; component < length * type.width; component++) {
    type.scalar.write(view, getComponentOffset(type, component), tokens[component % tokens.length] ?? "");
  }
  return bytes;
}

export function decodeElements(type: ElementType, bytes: Uint8Array): (number | bigint)[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const length = (bytes.length / type.size) * type.width;
  return Array.from({ length }, (_, component) => type.scalar.read(view, getComponentOffset(type, component)));
}
