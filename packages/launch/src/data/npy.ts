/** NumPy's `.npy` files, versions 1 to 3. */
import { at, computeProduct, type Layout } from "@ndrange/compiler";
import { DataError } from "../error.ts";
import { parseValue } from "../json/syntax.ts";
import type { Column } from "./column.ts";
import { convertElements } from "./convert.ts";
import { describeLayout, formatTuple, getNumpyName, parseDtype } from "./dtype.ts";
import { createDataView, createPackedLayout, createScalarLayout, type Element, flattenElement } from "./element.ts";
import { formatTypedScalar } from "./scalar-types.ts";
import { computeElementShape, type DecodedData } from "./shape.ts";
import { isRecord } from "./values.ts";

const magic = [0x93, ...new TextEncoder().encode("NUMPY")];

/** Normalized to C order and little-endian. */
export interface NumpyArray {
  /** Outermost first. */
  readonly axes: readonly number[];
  readonly item: Layout;
  readonly bytes: Uint8Array;
}

export function decodeNpy(file: Uint8Array): NumpyArray {
  if (file.length < 12 || magic.some((byte, index) => file[index] !== byte)) throw new DataError("it is no .npy file");
  const version = at(file, 6);
  if (version < 1 || version > 3) throw new DataError(`it has version ${version} of the .npy format; 1 to 3 are known`);
  const view = createDataView(file);
  const [start, length] = version === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const text = new TextDecoder(version === 3 ? "utf-8" : "latin1").decode(file.subarray(start, start + length));
  const { descr, fortran_order: isFortran, shape: axes } = parseHeader(text);
  const isCount = (size: unknown): boolean => Number.isInteger(size) && Number(size) >= 0;
  if (!Array.isArray(axes) || !axes.every(isCount) || typeof isFortran !== "boolean") {
    throw new DataError("its header is damaged");
  }

  const { layout: item, swapped } = parseDtype(descr);
  let bytes = file.subarray(start + length);
  const size = computeProduct(axes) * item.size;
  if (size === 0) throw new DataError(`its shape is ${formatTuple(axes)}, which holds nothing`);
  if (bytes.length !== size) {
    throw new DataError(
      `${item.name} in the shape ${formatTuple(axes)} takes ${size} bytes, but it holds ${bytes.length}`,
    );
  }
  if (isFortran && axes.length > 1) bytes = transposeToCOrder(bytes, axes, item.size);
  else if (swapped.length > 0) bytes = Uint8Array.from(bytes);
  for (const { offset, size } of swapped) swapBytes(bytes, offset, size, item.size);
  return { axes, item, bytes };
}

/** The header is a Python literal. Rewriting its quotes, parentheses and booleans makes it JSON. */
function parseHeader(text: string): Readonly<Record<string, unknown>> {
  const json = text.replace(/u?'([^']*)'|"[^"]*"|True|False|[()]|(?<=\d)L/g, (token, quoted?: string) => {
    if (quoted !== undefined) return JSON.stringify(quoted);
    return { True: "true", False: "false", "(": "[", ")": "]", L: "" }[token] ?? token;
  });
  try {
    const header = parseValue(json, "header");
    return isRecord(header) ? header : {};
  } catch (cause) {
    throw new DataError("its header is damaged", { cause });
  }
}

function swapBytes(bytes: Uint8Array, offset: number, size: number, stride: number): void {
  const view = createDataView(bytes);
  for (let start = offset; size > 1 && start < bytes.length; start += stride) {
    if (size === 2) view.setUint16(start, view.getUint16(start), true);
    else if (size === 4) view.setUint32(start, view.getUint32(start), true);
    else view.setBigUint64(start, view.getBigUint64(start), true);
  }
}

/** Converts from Fortran order, in which the first axis varies fastest. */
function transposeToCOrder(bytes: Uint8Array, axes: readonly number[], itemSize: number): Uint8Array {
  const result = new Uint8Array(bytes.length);
  const [from, to] = [createDataView(bytes), createDataView(result)];
  const strides = axes.map((_, axis) => itemSize * computeProduct(axes.slice(0, axis)));
  const width = at(axes, axes.length - 1);
  const step = at(strides, axes.length - 1);
  const rowSize = width * itemSize;
  // Loop tiling over columns keeps the source rows in the cache.
  const tileWidth = 16;
  for (let left = 0; left < width; left += tileWidth) {
    const count = Math.min(tileWidth, width - left);
    for (let row = 0; row * rowSize < bytes.length; row++) {
      let source = left * step;
      for (let axis = axes.length - 2, rest = row; axis >= 0; rest = Math.floor(rest / at(axes, axis--))) {
        source += (rest % at(axes, axis)) * at(strides, axis);
      }
      let target = row * rowSize + left * itemSize;
      for (let item = 0; item < count; item++, source += step, target += itemSize) {
        let byte = 0;
        for (; byte + 4 <= itemSize; byte += 4) to.setInt32(target + byte, from.getInt32(source + byte, true), true);
        for (; byte < itemSize; byte++) to.setUint8(target + byte, from.getUint8(source + byte));
      }
    }
  }
  return result;
}

/** Converts the array to elements of `layout`. Throws `DataError` if any value would change. */
export function convertArray({ axes, item, bytes }: NumpyArray, layout: Layout): DecodedData {
  const isByField = item.kind === "struct" && layout.kind === "struct";
  const sourceElement = flattenElement(isByField ? reorderFields(layout, item) : item);
  const width = sourceElement.slots.length > 1 ? sourceElement.slots.length : (axes.at(-1) ?? 1);
  // A 3-vector occupies four scalars, and host code often saves all four.
  const isPadded = layout.kind === "vector" && layout.width === 3 && width === 4;
  const element = flattenElement(isPadded ? createPackedLayout(createScalarLayout(layout.scalar), 4) : layout);
  const scalarAxes = [...axes.slice(0, -1), (axes.at(-1) ?? 1) * sourceElement.slots.length];
  const items = element.slots.length / sourceElement.slots.length;

  const isSplitItem =
    !isByField && element.slots.length === 1 && sourceElement.slots.length > 1 && item.kind !== "struct";
  const fits =
    isSplitItem || (Number.isInteger(items) && (items === 1 || (!isByField && (axes.at(-1) ?? 1) % items === 0)));
  if (!fits) {
    const rule = `its last axis must hold whole elements of ${layout.name}`;
    throw new DataError(`it holds ${item.name} in the shape ${formatTuple(axes)}, but ${rule}`);
  }
  const from = isSplitItem ? sourceElement : repeatElement(sourceElement, items);
  const to = isSplitItem ? repeatElement(element, sourceElement.slots.length) : element;
  return {
    bytes: convertElements(bytes, from, to, throwInexactValue),
    shape: computeElementShape(scalarAxes, element.slots.length),
  };
}

function repeatElement({ size, slots }: Element, count: number): Element {
  const copies = Array.from({ length: count }, (_, index) =>
    slots.map((slot) => ({ ...slot, offset: slot.offset + index * size })),
  );
  return { size: size * count, slots: copies.flat() };
}

/** Reorders the fields of the NumPy record `actual` to match the struct `expected` by name. */
function reorderFields(expected: Layout, actual: Layout): Layout {
  if (expected.kind !== "struct" || actual.kind !== "struct") return actual;
  const fields = expected.fields.flatMap(({ name, layout }) => {
    if (layout.kind === "opaque") return [];
    const field = actual.fields.find((each) => each.name === name);
    if (!field) throw new DataError(`it holds ${actual.name}, but ${expected.name} has the field ${name}`);
    const [actualCount, expectedCount] = [field.layout, layout].map((each) => flattenElement(each).slots.length);
    if (actualCount !== expectedCount)
      throw new DataError(`its field ${name} has ${actualCount} scalars, but ${layout.name} has ${expectedCount}`);
    return { ...field, layout: reorderFields(layout, field.layout) };
  });
  return { ...actual, fields };
}

function throwInexactValue(index: number, from: Column, to: Column): never {
  const value = `${formatTypedScalar(from.at(index), from.type)} at [${index}]${to.member}`;
  const problem = `its ${getNumpyName(from.type.name)} value ${value} does not fit exactly in ${to.type.name}`;
  throw new DataError(`${problem}; save it as ${getNumpyName(to.type.name)}`);
}

/** Vectors and arrays become last axes, and structs become records. Padding is left out. */
export function encodeNpy(bytes: Uint8Array, layout: Layout, shape: readonly number[]): Uint8Array {
  const { descr, axes } = describeLayout(layout);
  const fields = `'descr': ${descr}, 'fortran_order': False, 'shape': ${formatTuple([...shape.toReversed(), ...axes])}`;
  const text = `{${fields}, }`;
  const header = new TextEncoder().encode(text);
  const version = header.length > text.length ? 3 : header.length > 0xff00 ? 2 : 1;
  const start = version === 1 ? 10 : 12;
  const end = 64 * Math.ceil((start + header.length + 1) / 64);

  const element = flattenElement(layout);
  let size = 0;
  const slots = element.slots.map((slot) => {
    size += slot.type.size;
    return { ...slot, offset: size - slot.type.size };
  });
  const data = convertElements(bytes, element, { size, slots }, throwInexactValue);
  const file = new Uint8Array(end + data.length).fill(0x20, 0, end);
  file.set([...magic, version, 0]);
  createDataView(file).setUint32(8, end - start, true);
  file.set(header, start);
  file[end - 1] = 0x0a;
  file.set(data, end);
  return file;
}
