/** Converts between NumPy's `descr` and the layout of a C type. */
import { computeProduct, type FieldLayout, type Layout, type ScalarName } from "@ndrange/compiler";
import { DataError } from "../error.ts";
import { quoteJsonValue } from "../json/error.ts";
import { createPackedLayout, createScalarLayout } from "./element.ts";

const typeCodes: Readonly<Record<ScalarName, string>> = {
  bool: "b1",
  char: "i1",
  uchar: "u1",
  short: "i2",
  ushort: "u2",
  int: "i4",
  uint: "u4",
  long: "i8",
  ulong: "u8",
  half: "f2",
  float: "f4",
  double: "f8",
};
const kindNames: Readonly<Record<string, string>> = { i: "int", u: "uint", f: "float", c: "complex" };
const complexParts: Readonly<Record<string, ScalarName>> = { c8: "float", c16: "double" };
/** Size limit in bytes, since a short header can describe an arbitrarily large record. */
const maxRecordSize = 2 ** 20;

export interface Dtype {
  /** Uses NumPy type names, such as `float64`. */
  readonly layout: Layout;
  /** Offsets and sizes of the big-endian scalars within an item. */
  readonly swapped: readonly { readonly offset: number; readonly size: number }[];
}

export function getNumpyName(scalar: ScalarName): string {
  return getDtypeName(typeCodes[scalar]);
}

function getDtypeName(code: string): string {
  return code === "b1" ? "bool" : `${kindNames[code.charAt(0)]}${8 * Number(code.slice(1))}`;
}

export function parseDtype(descr: unknown): Dtype {
  if (Array.isArray(descr)) return parseRecord(descr);
  const [, order, code = ""] = /^([<>|=]?)([a-z]\d+)$/.exec(String(descr)) ?? [];
  const part = complexParts[code];
  const scalar = part ?? (Object.keys(typeCodes) as ScalarName[]).find((name) => typeCodes[name] === code);
  if (!scalar)
    throw new DataError(`its dtype is ${quoteJsonValue(descr ?? null)}, which is no number that OpenCL C has`);
  const layout = createScalarLayout(scalar);
  const scalarDtype = { layout, swapped: order === ">" ? [{ offset: 0, size: layout.size }] : [] };
  const dtype = repeatDtype(scalarDtype, part ? 2 : 1);
  return { ...dtype, layout: { ...dtype.layout, name: getDtypeName(code) } };
}

function repeatDtype({ layout, swapped }: Dtype, count: number): Dtype {
  if (!(Number.isInteger(count) && count >= 1 && count * layout.size <= maxRecordSize)) {
    throw new DataError(`its dtype has a field that is empty or over ${maxRecordSize} bytes`);
  }
  const copies = Array.from({ length: count }, (_, index) => shiftOffsets(swapped, index * layout.size));
  return { layout: createPackedLayout(layout, count), swapped: copies.flat() };
}

function shiftOffsets(swapped: Dtype["swapped"], delta: number): Dtype["swapped"] {
  return swapped.map(({ offset, size }) => ({ offset: offset + delta, size }));
}

/** Each entry is `(name, type[, shape])`, where `name` may be a `(title, name)` pair. Padding has an empty name. */
function parseRecord(entries: readonly unknown[]): Dtype {
  const fields: FieldLayout[] = [];
  const swapped: Dtype["swapped"][] = [];
  let size = 0;
  for (const entry of entries) {
    const [label, descr, axes = []]: unknown[] = Array.isArray(entry) ? entry : [];
    const padding = label === "" && /^\|V(\d+)$/.exec(String(descr))?.[1];
    if (padding) size += Number(padding);
    else {
      const field = repeatDtype(parseDtype(descr), computeProduct([axes].flat().map(Number)));
      fields.push({ name: String([label].flat().at(-1)), offset: size, layout: field.layout });
      swapped.push(shiftOffsets(field.swapped, size));
      size += field.layout.size;
    }
    if (size > maxRecordSize) throw new DataError(`its records are over ${maxRecordSize} bytes`);
  }
  if (fields.length === 0) throw new DataError("its records have no fields");
  const name = `records of ${fields.map((field) => field.name).join(", ")}`;
  return { layout: { kind: "struct", fields, name, size, align: 1 }, swapped: swapped.flat() };
}

/** Returns the `descr` of the innermost items of `layout` and the axes that contain them, excluding padding. */
export function describeLayout(layout: Layout): { readonly descr: string; readonly axes: number[] } {
  switch (layout.kind) {
    case "scalar":
    case "vector": {
      const code = typeCodes[layout.scalar];
      return {
        descr: `'${code.endsWith("1") ? "|" : "<"}${code}'`,
        axes: layout.kind === "vector" ? [layout.width] : [],
      };
    }
    case "array": {
      const { descr, axes } = describeLayout(layout.element);
      return { descr, axes: [layout.length, ...axes] };
    }
    case "struct":
    case "union": {
      const entries = layout.fields.slice(0, layout.kind === "union" ? 1 : undefined).flatMap(({ name, layout }) => {
        if (layout.kind === "opaque") return [];
        const { descr, axes } = describeLayout(layout);
        return `('${name}', ${descr}${axes.length > 0 ? `, ${formatTuple(axes)}` : ""})`;
      });
      return { descr: `[${entries.join(", ")}]`, axes: [] };
    }
    case "opaque":
      return { descr: "'|u1'", axes: [] };
  }
}

export function formatTuple(axes: readonly number[]): string {
  return `(${axes.join(", ")}${axes.length === 1 ? "," : ""})`;
}
