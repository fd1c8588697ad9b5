/** The numbers in the cells of a CSV file. */
import { DataError } from "../error.ts";
import { roundToType, type Scalar, type ScalarType } from "./scalar-types.ts";

const numberPattern = /^[-+−]?([.,]?\p{Nd}[\p{Nd}.,．'’\s]*(e[-+]?\d+)?%?|nan|inf(inity)?|0x[\da-f]+)$/iu;
const missingValuePattern = /^(n\/?a|null|none|#N\/A|#[A-Z/0]+[!?]|#{3,})$/i;

/**
 * Also matches what `parseNumeral` rejects, such as digit grouping and `#DIV/0!`, so that it is not skipped as a header
 * or a comment.
 */
export function isNumeral(cell: string): boolean {
  return numberPattern.test(cell) || missingValuePattern.test(cell);
}

/** Throws `DataError` if every comma in a number could be either a decimal mark or a thousands separator. */
export function findDecimalMark(
  rows: readonly { readonly number: number; readonly cells: readonly string[] }[],
  delimiter: string,
): "." | "," {
  let ambiguity: string | undefined;
  for (const { number, cells } of rows) {
    for (const cell of cells) {
      if (!cell.includes(",") || !isNumeral(cell)) continue;
      if (delimiter === ";" || !/^[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(cell)) return ",";
      ambiguity ??= `row ${number}: the comma in ${cell} may separate thousands; save it without digit grouping`;
    }
  }
  if (ambiguity) throw new DataError(`${ambiguity}, or with semicolons between the columns`);
  return ".";
}

/**
 * A spreadsheet saves one column of decimal commas without quotes, so it also reads as two columns of integers.
 * `rows` are split at their commas.
 */
export function classifyCommas(rows: readonly (readonly string[])[]): "delimiter" | "decimal mark" | "ambiguous" {
  const decimalPattern = /^[-−]?(0|[1-9]\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+(e[-+]?\d+)?)?$/i;
  if (!rows.every((cells) => decimalPattern.test(cells.join()))) return "delimiter";
  const fractions = rows.flatMap(([, fraction]) => fraction?.replace(/e.*/i, "") ?? []);
  if (fractions.length === 0 || rows.every(([integer]) => integer?.includes("."))) return "delimiter";
  // A column of integers has leading zeros, and a column of fractions trailing ones, only at a fixed width.
  const hasFixedWidth = new Set(fractions.map(({ length }) => length)).size === 1;
  const hasLeadingZero = fractions.some((fraction) => /^0\d/.test(fraction));
  if (hasLeadingZero && !hasFixedWidth) return "decimal mark";
  if (!hasFixedWidth && fractions.some((fraction) => /\d0$/.test(fraction))) return "delimiter";
  return rows.length > 1 || hasLeadingZero ? "ambiguous" : "delimiter";
}

/** Returns the value, or the text of the problem. */
export function parseNumeral(cell: string, decimalMark: "." | ",", type: ScalarType): Scalar | string {
  if (decimalMark === "," && /\d\.\d/.test(cell))
    return "has a point, but the file has decimal commas; save it without digit grouping";
  const text = cell
    .replace(decimalMark, ".")
    .replace("−", "-")
    .replace(/inf(inity)?$/i, "Infinity");
  const number = Number(text);
  if (!text || (Number.isNaN(number) && !/^[-+]?nan$/i.test(text))) return "is not a number";
  const misfit = `does not fit in ${type.name}`;
  if (type.isFloat)
    return Math.abs(roundToType(type, number)) === Infinity && !text.endsWith("Infinity") ? misfit : number;
  const isExact = Number.isSafeInteger(number);
  if (!isExact && !/^([-+]?\d+|0x[\da-f]+)$/i.test(text)) return misfit;
  const integer = isExact ? number : BigInt(text);
  return integer < type.min || integer > type.max ? misfit : integer;
}
