/** Checks many expressions in one kernel against references, once for each code path that a device may use. */
import type { CaseEnvironment } from "../../case.ts";
import { formatValue } from "../expect.ts";
import { runKernel } from "../kernel.ts";
import { createRange, getElement } from "../lists.ts";
import { float, formatTypeName, type ScalarType, type Value } from "../types.ts";
import { type OperandPath, operandPaths, rowsPerGroup } from "./paths.ts";
import { PlanarBuffer } from "./planar-buffer.ts";
import { sampleRows } from "./samples.ts";
import { createKernelSource, operandNames } from "./source.ts";
import { type Expected, flushSubnormal, isAcceptable, type Operation, type OperationTable } from "./table.ts";

export {
  approximate,
  computeUlp,
  createOperations,
  type Expected,
  mapFloatLanes,
  mapIntegerLanes,
  mapLanes,
  type Operation,
  type OperationTable,
} from "./table.ts";

/** The lanes of each operand. */
type Row = readonly (readonly Value[])[];

export async function checkOperations({ context, mode }: CaseEnvironment, table: OperationTable): Promise<void> {
  const { operands, operations, width = 1 } = table;
  const rows = sampleRows(table, mode === "full" && width === 1 ? 4096 : 256);
  const inputs = new PlanarBuffer(
    rows.length,
    operands.map((type) => ({ type, width })),
  );
  for (const [i, row] of rows.entries()) inputs.write(i, row);
  const columnTypes = operations.map(({ result, resultWidth = width }) => ({ type: result, width: resultWidth }));

  for (const path of operandPaths) {
    const outputs = new PlanarBuffer(rows.length, columnTypes);
    const count = path.rowCount ?? rows.length;
    const geometry = path.isSingleWorkItem ? { global: [1] } : { global: [count], local: [rowsPerGroup] };
    const source = createKernelSource(table, { path, rows, inputs, outputs });
    await runKernel(context, source, { ...geometry, args: [inputs.view, outputs.view], options: table.options });
    const mismatches = operations.flatMap((operation, index) => {
      for (const i of createRange(count)) {
        const row = operands.map((_, operand) =>
          getElement(getElement(rows, path.getSourceRow?.(i, operand) ?? i), operand),
        );
        const mismatch = path.skips?.(i)
          ? !outputs.isUntouched(i, index) && "a work-item that was masked off stored a result"
          : findMismatch(operation, operands, row, outputs.read(i, index));
        if (mismatch) return `${operation.code} with ${describeRow(row)}: ${mismatch}`;
      }
      return [];
    });
    if (mismatches.length > 0) throw new Error([formatHeading(table, path), ...mismatches].join("\n"));
  }
}

/** Single precision may flush subnormal operands to zero. */
function findMismatch(
  operation: Operation,
  types: readonly ScalarType[],
  row: Row,
  actual: Value[],
): string | undefined {
  const isLaneAccepted = (list: readonly Expected[], lane: number): boolean =>
    isAcceptable(operation.result, list[lane], getElement(actual, lane));
  const expected = operation.expected(...row);
  const computeFlushedExpected = (): readonly Expected[] =>
    operation.expected(...row.map((lanes, i) => (types[i] === float ? lanes.map(flushSubnormal) : lanes)));
  if (actual.every((_, lane) => isLaneAccepted(expected, lane) || isLaneAccepted(computeFlushedExpected(), lane)))
    return undefined;
  const expectedTexts = expected.map((expectation) =>
    typeof expectation === "object" ? `${expectation.value} ± ${expectation.tolerance}` : formatValue(expectation),
  );
  return `got ${actual.map(formatValue).join(" ")}, expected ${expectedTexts.join(" ")}`;
}

function describeRow(row: Row): string {
  return row.map((lanes, i) => `${operandNames[i]} = ${lanes.map(formatValue).join(" ")}`).join(", ");
}

function formatHeading({ operands, width = 1 }: OperationTable, path: OperandPath): string {
  return `Wrong on ${operands.map((type) => formatTypeName(type, width)).join(", ")}, with ${path.name}:`;
}
