/** An element of any C type, as a flat list of scalars. */
import type { Layout, ScalarName } from "@ndrange/compiler";
import { type Scalar, type ScalarType, scalarTypes } from "./scalar-types.ts";

/** One scalar of an element. */
export interface Slot {
  readonly offset: number;
  /** Such as `.y`, `.mass` or `.cells[2].x`; empty when the element is a scalar. */
  readonly member: string;
  readonly type: ScalarType;
}

export interface Element {
  readonly size: number;
  readonly slots: readonly Slot[];
}

/** A type with no scalars, such as the pointee of `void *`, is treated as one `uchar`. */
export function flattenElement(layout: Layout): Element {
  const slots = collectSlots(layout, 0, "");
  return slots.length > 0
    ? { size: layout.size, slots }
    : { size: 1, slots: [{ offset: 0, member: "", type: scalarTypes.uchar }] };
}

function collectSlots(layout: Layout, offset: number, member: string): Slot[] {
  switch (layout.kind) {
    case "scalar":
      return [{ offset, member, type: scalarTypes[layout.scalar] }];
    case "vector": {
      const type = scalarTypes[layout.scalar];
      return Array.from({ length: layout.width }, (_, lane) => ({
        offset: offset + lane * type.size,
        member: `${member}.${layout.width <= 4 ? "xyzw"[lane] : `s${lane.toString(16)}`}`,
        type,
      }));
    }
    case "array": {
      const { element, length } = layout;
      return Array.from({ length }, (_, index) =>
        collectSlots(element, offset + index * element.size, `${member}[${index}]`),
      ).flat();
    }
    case "struct":
      return layout.fields.flatMap((field) =>
        collectSlots(field.layout, offset + field.offset, `${member}.${field.name}`),
      );
    case "union":
      return layout.fields
        .slice(0, 1)
        .flatMap((field) => collectSlots(field.layout, offset, `${member}.${field.name}`));
    case "opaque":
      return [];
  }
}

export function createScalarLayout(scalar: ScalarName): Layout {
  const { size } = scalarTypes[scalar];
  return { kind: "scalar", scalar, name: scalar, size, align: size };
}

/** Layout of an unpadded array of `count` elements. Returns `element` if `count` is 1. */
export function createPackedLayout(element: Layout, count: number): Layout {
  if (count === 1) return element;
  const { name, size, align } = element;
  return { kind: "array", element, length: count, name: `${name}[${count}]`, size: count * size, align };
}

export function createDataView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function readScalars(bytes: Uint8Array, layout: Layout): Scalar[] {
  const view = createDataView(bytes);
  const { size, slots } = flattenElement(layout);
  const values: Scalar[] = [];
  for (let start = 0; start + size <= bytes.length; start += size) {
    for (const { offset, type } of slots) values.push(type.get(view, start + offset));
  }
  return values;
}
