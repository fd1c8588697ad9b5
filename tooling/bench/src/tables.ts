/** Markdown tables of figures. */
import { markdownTable } from "markdown-table";
import { computeGeometricMean } from "./statistics.ts";

/** One value per workload. A missing time is NaN, so that it propagates to ratios and means. */
export interface Column {
  readonly title: string;
  readonly unit: string;
  getValue(workload: string): number;
}

const numberFormat = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

export const formatValue = (value: number, unit = ""): string =>
  Number.isNaN(value) ? "-" : numberFormat.format(value) + unit;

export const formatTable = (header: string[], rows: string[][]): string =>
  markdownTable([header, ...rows], { align: header.map((_, index) => (index === 0 ? "l" : "r")) });

export function formatColumns(
  subject: string,
  workloads: readonly string[],
  columns: readonly Column[],
  withMean: boolean,
): string {
  const rows = workloads.map((name) => [
    name,
    ...columns.map(({ getValue, unit }) => formatValue(getValue(name), unit)),
  ]);
  const means = columns.map(({ getValue, unit }) => formatValue(computeGeometricMean(workloads.map(getValue)), unit));
  if (withMean) rows.push(["**geometric mean**", ...means]);
  return formatTable([subject, ...columns.map(({ title }) => title)], rows);
}
