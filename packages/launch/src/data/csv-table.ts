/** Finds the table of numbers in a CSV or TSV file, as spreadsheets, pandas and NumPy save it. */
import { at } from "@ndrange/compiler";
import { decodeText } from "@ndrange/core/text";
import Papa from "papaparse";
import { DataError } from "../error.ts";
import { quoteJsonValue } from "../json/error.ts";
import { classifyFirstRow, sampledRowCount } from "./csv-header.ts";
import { classifyCommas, findDecimalMark, isNumeral } from "./csv-numbers.ts";

export interface Row {
  /** Counted from 1, as in a spreadsheet. */
  readonly number: number;
  readonly cells: readonly string[];
}

export interface Table {
  /** The column names. Empty if the file has none. */
  readonly header: readonly string[];
  readonly rows: readonly Row[];
  /** The indices of the cells that hold data. */
  readonly columns: readonly number[];
  readonly decimalMark: "." | ",";
  /** True if the text also reads as one column of decimal commas. */
  readonly mayHaveDecimalCommas: boolean;
}

/** By precedence. A comma beside one of the first three is a decimal mark. */
const delimiters = [";", "\t", "|", ",", " "];

export function decodeCsv(file: Uint8Array): Table {
  const text = decodeText(file).replace(/\r\n?/g, "\n");
  const declaredDelimiter = /^"?sep=(.)/i.exec(text)?.[1];
  const delimiter = declaredDelimiter ?? findDelimiter(text);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  const [error] = errors;
  if (error) throw new DataError(`row ${(error.row ?? 0) + 1}: ${error.message}`);
  const records = data.flatMap((record, index): Row[] => {
    const cells = record.map((cell) => cell.trim()).filter((cell) => cell || delimiter !== " ");
    return cells.some(Boolean) ? [{ number: index + 1, cells }] : [];
  });

  let start = findFirstDataRow(records);
  let rows = records.slice(start).filter((row) => !isComment(row));
  if (rows.length === 0) throw new DataError("it has no row of numbers");
  const mayBeSplit = delimiter === "," && !declaredDelimiter && records[start - 1]?.cells.length !== 2;
  const commaRole = mayBeSplit ? classifyCommas(rows.map(({ cells }) => cells)) : "delimiter";
  if (commaRole === "decimal mark") rows = rows.map(({ number, cells }) => ({ number, cells: [cells.join()] }));
  if (startsWithHeader(rows, records[start - 1]?.cells ?? [])) {
    start++;
    rows.shift();
  }
  const header = records[start - 1]?.cells ?? [];
  const width = rows.reduce((maximum, { cells }) => Math.max(maximum, cells.length), 0);
  const filled = [...Array(width).keys()].filter((column) => rows.some(({ cells }) => cells[column]));
  // pandas and R write the row index first, as the only column without a name.
  const hasIndex = filled.length > 1 && filled.every((column) => Boolean(header[column]) === column > 0);
  const isLabel = (column: number): boolean =>
    Boolean(header[column]) && rows.every(({ cells: { [column]: cell = "" } }) => !/\d/.test(cell) && !isNumeral(cell));
  const columns = filled.filter((column) => (!hasIndex || column > 0) && !isLabel(column));
  if (columns.length === 0) throw new DataError("it has no column of numbers");
  if (filled.length === 1) checkSingleColumn(records, start);
  // Python writes a missing value of a single column as `""`, so that it is not taken for an empty row.
  const missingRow = width === 1 ? text.split("\n").indexOf('""', records[start - 1]?.number) : -1;
  if (missingRow >= 0) throw new DataError(`row ${missingRow + 1}: it is empty; give it a number, or delete it`);
  const decimalMark = findDecimalMark(rows, delimiter);
  return { header, rows, columns, decimalMark, mayHaveDecimalCommas: commaRole === "ambiguous" };
}

/** True if the first of `rows` has column names that are numbers. `previous` is a title or a header above it. */
function startsWithHeader(rows: readonly Row[], previous: readonly string[]): boolean {
  const { number, cells } = at(rows, 0);
  if (previous[cells.findLastIndex(Boolean)]) return false;
  const others = rows.slice(1, 1 + sampledRowCount).map((row) => row.cells);
  const role = classifyFirstRow(cells, others);
  if (role !== "ambiguous") return role === "header";
  const fix = `start the row with # if it is a header, or write its first number as +${cells[0]} if it is data`;
  throw new DataError(`row ${number}: ${quoteJsonValue(cells.join())} may be a header or data; ${fix}`);
}

function isComment({ cells: [first = ""] }: Row): boolean {
  return first.startsWith("#") && !isNumeral(first);
}

/** In a single column, an empty cell is an empty row, and a bad first value would pass for the header. */
function checkSingleColumn(records: readonly Row[], start: number): void {
  const [title, header] = [records[start - 2], records[start - 1]];
  const text = header?.cells.find(Boolean) ?? "";
  const hasTitle = header !== undefined && title?.number === header.number - 1;
  const valuePattern = hasTitle ? /\d[.,]\d|^\S+ \d+$/ : /^\S+ \d+[.,]\d+$/;
  if (header && !isComment(header) && valuePattern.test(text))
    throw new DataError(
      `row ${header.number}: ${quoteJsonValue(text)} is not a number; correct it, or start it with #`,
    );
  const numbers = records.slice(start).map(({ number }) => number);
  const beforeGaps = numbers.filter((number, index) => (numbers[index + 1] ?? 0) > number + 1);
  // Some writers end every row with two line breaks.
  if (beforeGaps.length > 0 && beforeGaps.length < numbers.length - 1)
    throw new DataError(`row ${at(beforeGaps, 0) + 1}: it is empty; give it a number, or delete it`);
}

/** Uses the last line with a digit, since a title or a header may contain any punctuation. */
function findDelimiter(text: string): string {
  const line = text.split("\n").findLast((each) => /^(?!#).*\d/.test(each)) ?? "";
  const unquoted = line.replace(/"[^"]*"/g, "0").replace(/^ +| +$/g, "");
  return delimiters.find((delimiter) => unquoted.includes(delimiter)) ?? ",";
}

/** The data follows the last row without numbers that precedes it. Earlier rows are titles, which may have numbers. */
function findFirstDataRow(records: readonly Row[]): number {
  const hasNumber = (row: Row): boolean => row.cells.some(isNumeral) && !isComment(row);
  const numericRow = records.findIndex(({ cells }) => cells.every((cell) => !cell || isNumeral(cell)));
  if (numericRow < 0) return records.some(hasNumber) ? records.findIndex(hasNumber) : records.length;
  return records.slice(0, numericRow).findLastIndex((row) => !hasNumber(row)) + 1;
}
