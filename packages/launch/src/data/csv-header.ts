/** Recognizes a header whose column names are numbers: the default names of pandas, years, or another sequence. */
import { isNumeral } from "./csv-numbers.ts";

type Cells = readonly string[];

const isUnsignedInteger = (cell: string): boolean => /^\d+$/.test(cell);
const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);
const isLabel = (cell: string): boolean => /^\D+$/.test(cell) && !isNumeral(cell);
const hasFraction = (cell: string): boolean => /\d[.,]\d|\de-\d/i.test(cell);
const countsFromZero = (cells: Cells): boolean => cells.every((cell, index) => cell === String(index));

/** The number of rows after the first that the tests examine. */
export const sampledRowCount = 16;

/** Classifies the row `first`, which has numbers, by the `others` that follow it. */
export function classifyFirstRow(first: Cells, others: readonly Cells[]): "header" | "data" | "ambiguous" {
  const names = first.slice(0, first.findLastIndex(Boolean) + 1);
  if (others.length === 0) return "data";
  const [corner, ...rest] = names;
  if (corner === "") {
    // pandas and R leave the index column unnamed.
    const index = others.map(([cell = ""]) => cell);
    const hasIndex = countsFromZero(index) || index.every((cell) => cell && !isNumeral(cell));
    return hasIndex || (rest.length > 1 && (countsFromZero(rest) || areYears(rest, others))) ? "header" : "data";
  }
  const numbers = names.filter((name) => !isLabel(name));
  if (numbers.length < names.length) return numbers.length > 1 && areYears(numbers, others) ? "header" : "data";
  if (!names.every(isUnsignedInteger)) return "data";

  const values = others.flat().filter(Boolean);
  const fractionCount = values.filter(hasFraction).length;
  const isDefault = countsFromZero(names) && (names.length > 1 || fractionCount === values.length);
  const isConventional = isDefault || areYears(names, others);
  // A program that writes 1.0 would not have written the first row without fractions.
  const isPadded = fractionCount === values.length && values.some((cell) => cell.endsWith("0"));
  const rows = [names, ...others].map((cells) => cells.map((cell) => Number(cell.replace(",", "."))));
  const continuesTrend = isRowMajorSequence(rows) || names.some((_, column) => startsTrend(rows, column));
  if (isConventional && isPadded) return names.length > 1 && !continuesTrend ? "header" : "ambiguous";
  if (continuesTrend) return "data";
  const isSequence = names.length > 2 && hasSteadyStep(names.map(Number), 0);
  return isConventional || (isSequence && others.length > 1 && 2 * fractionCount > values.length)
    ? "ambiguous"
    : "data";
}

/** True if `names` are distinct years, and the rows under them hold something else. */
function areYears(names: Cells, others: readonly Cells[]): boolean {
  const values = others.flat().filter(isNumeral);
  return (
    names.every(isYear) && new Set(names).size === names.length && 2 * values.filter(isYear).length < values.length
  );
}

/** True for at least three `values` whose differences are not 0, and each within `tolerance` of the next. */
function hasSteadyStep(values: readonly number[], tolerance: number): boolean {
  const steps = values.slice(1).map((value, index) => value - (values[index] ?? 0));
  const isNear = (step: number, index: number): boolean =>
    step !== 0 && Math.abs(step - (steps[index] ?? 0)) <= tolerance * Math.abs(step);
  return steps.length > 1 && steps.slice(1).every(isNear);
}

function isRowMajorSequence(rows: readonly (readonly number[])[]): boolean {
  return hasSteadyStep(rows.slice(0, 3).flat(), 0);
}

/** True if the first row is the start of a counter or of a smooth function in `column`. */
function startsTrend(rows: readonly (readonly number[])[], column: number): boolean {
  const values = rows.slice(0, 4).map((row) => row[column] ?? Number.NaN);
  return hasSteadyStep(values, 0.2);
}
