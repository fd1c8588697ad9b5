/** Converts between the tables of CSV and TSV files and the elements of a buffer. */
import { at, type Layout } from "@ndrange/compiler";
import Papa from "papaparse";
import { DataError } from "../error.ts";
import { quoteJsonValue } from "../json/error.ts";
import { columnsOf } from "./column.ts";
import { classifyFirstRow, sampledRowCount } from "./csv-header.ts";
import { classifyCommas, parseNumeral } from "./csv-numbers.ts";
import type { Table } from "./csv-table.ts";
import { flattenElement, type Slot } from "./element.ts";
import { formatTypedScalar } from "./scalar-types.ts";
import { computeElementShape, type DecodedData } from "./shape.ts";

/** A float rounds to nearest. Throws `DataError` for a cell that is not a number, or does not fit its type. */
export function convertTable(table: Table, layout: Layout): DecodedData {
  const { rows, decimalMark } = table;
  const { size, slots } = flattenElement(layout);
  const split = table.mayHaveDecimalCommas && rows.find(({ cells }) => cells.length === 2);
  if (split && mayHoldDecimals(slots, table.header)) {
    const problem = `${split.cells.join()} may be one number or two`;
    throw new DataError(`row ${split.number}: ${problem}; add the first line sep=; for one, or sep=, for two`);
  }
  const columns = findNamedColumns(table.header, layout, slots) ?? table.columns;
  const isFlat = rows.length === 1 || columns.length === 1;
  const axes = isFlat ? [rows.length * columns.length] : [rows.length, columns.length];
  const scalarCount = at(axes, axes.length - 1);
  if (scalarCount % slots.length !== 0) {
    const noun = isFlat ? "numbers" : "columns";
    throw new DataError(`it has ${scalarCount} ${noun}, but must have ${slots.length} for each ${layout.name}`);
  }

  const bytes = new Uint8Array(((rows.length * columns.length) / slots.length) * size);
  const targets = columnsOf(bytes, layout);
  let index = 0;
  for (const { number, cells } of rows) {
    for (const column of columns) {
      const target = at(targets, index % slots.length);
      const cell = cells[column] ?? "";
      const value = parseNumeral(cell, decimalMark, target.type);
      if (typeof value === "string")
        throw new DataError(
          `row ${number}, column ${column + 1}: ${cell ? `${quoteJsonValue(cell)} ${value}` : "it is empty"}`,
        );
      target.set(Math.floor(index++ / slots.length), value);
    }
  }
  return { bytes, shape: computeElementShape(axes, slots.length) };
}

/** Integers have no fractions, and an element of two scalars suggests two columns, unless `header` names only one. */
function mayHoldDecimals(slots: readonly Slot[], header: readonly string[]): boolean {
  return slots.some(({ type }) => type.isFloat) && (slots.length !== 2 || header.length === 1);
}

function getMemberNames(slots: readonly Slot[]): string[] {
  return slots.map(({ member }) => member.replace(/^\./, ""));
}

/** The column of each member of a struct or a vector, if `header` names them. */
function findNamedColumns(header: readonly string[], layout: Layout, slots: readonly Slot[]): number[] | undefined {
  const names = getMemberNames(slots);
  const lowerCaseHeader = header.map((cell) => cell.toLowerCase());
  const columns = names.map((name) =>
    header.includes(name) ? header.indexOf(name) : lowerCaseHeader.indexOf(name.toLowerCase()),
  );
  if (layout.kind === "scalar" || names.includes("")) return undefined;
  if (!columns.includes(-1)) return columns;
  const isReordered = columns.some((column, slot) => column >= 0 && column !== slot);
  if (layout.kind !== "struct" || !isReordered) return undefined;
  throw new DataError(`its header has no column for the field ${names[columns.indexOf(-1)]} of ${layout.name}`);
}

/** Writes a row for each row of `shape`, or for each element of a list. A list of structs or vectors has a header. */
export function encodeCsv(bytes: Uint8Array, layout: Layout, shape: readonly number[], delimiter: string): Uint8Array {
  const { size, slots } = flattenElement(layout);
  const columns = columnsOf(bytes, layout);
  const width = shape.length > 1 ? at(shape, 0) : 1;
  const rows = Array.from({ length: bytes.length / size / width }, (_, row) =>
    Array.from({ length: width * slots.length }, (_, cell) => {
      const column = at(columns, cell % slots.length);
      return formatTypedScalar(column.at(row * width + Math.floor(cell / slots.length)), column.type);
    }),
  );
  if (width === 1 && slots.length > 1) rows.unshift(getMemberNames(slots));
  else {
    const [first = [], ...others] = rows.slice(0, 1 + sampledRowCount);
    const mayBeSplit = delimiter === "," && mayHoldDecimals(slots, []) && classifyCommas(rows) !== "delimiter";
    // A plus sign changes no value, but rules out a header and a decimal comma when the file is read again.
    if (mayBeSplit || classifyFirstRow(first, others) !== "data") first.push(`+${first.pop()}`);
  }
  return new TextEncoder().encode(`${Papa.unparse(rows, { delimiter, newline: "\n" })}\n`);
}
