import type { MemoryResult } from "@ndrange/launch";
import { formatTypedScalar, type Scalar, type ScalarType } from "@ndrange/launch/elements";
import type { Rows, RowsQuery } from "../model.ts";
import { clampSpan, getMemoryColumns } from "./column.ts";

const maxDecimalLength = 12;

export function formatRows(memory: MemoryResult, query: RowsQuery): Rows {
  const allColumns = getMemoryColumns(memory);
  const columns = query.columns
    ? allColumns.slice(query.columns.start, query.columns.start + query.columns.count)
    : allColumns;
  const { start, count } = clampSpan(allColumns[0]?.length ?? 0, query);
  const rows = Array.from({ length: count }, (_, row) =>
    columns.map((column) => formatCellValue(column.at(start + row), column.type)),
  );
  return { kind: "rows", rows };
}

/** The shortest text that round-trips to `value`. Uses exponent notation instead of a long run of zeros. */
export function formatCellValue(value: Scalar, type: ScalarType): string {
  const text = formatTypedScalar(value, type);
  const short = type.isFloat && text.length > maxDecimalLength ? Number(text).toExponential() : text;
  return short.length < text.length ? short : text;
}
