import { createRange, getElement } from "../lists.ts";
import {
  formatLaneAccess,
  formatTypeName,
  getIntegerType,
  reinterpret,
  type ScalarType,
  type Value,
} from "../types.ts";
import type { OperandPath } from "./paths.ts";
import type { PlanarBuffer } from "./planar-buffer.ts";
import type { OperationTable } from "./table.ts";

export const operandNames = "abc";

interface KernelInputs {
  readonly path: OperandPath;
  readonly rows: readonly (readonly (readonly Value[])[])[];
  readonly inputs: PlanarBuffer;
  readonly outputs: PlanarBuffer;
}

export function createKernelSource(table: OperationTable, { path, rows, inputs, outputs }: KernelInputs): string {
  const { operands, operations, width = 1, prelude = "" } = table;
  const parameters = operands.map((type, i) => `${formatTypeName(type, width)} ${operandNames[i]}`);
  const evaluations = operations.map(({ code, result, resultWidth = width }, column) => {
    const emitStore = (lane: number): string =>
      `${outputs.emitLvalue("out", "row", column, lane)} = ${formatLaneAccess("r", resultWidth, lane)};`;
    return `{ ${formatTypeName(result, resultWidth)} r = ${code}; ${createRange(resultWidth, emitStore).join(" ")} }`;
  });
  const emitCall = (row: string, lane: (operand: number, lane: number) => string): string => {
    const values = operands.map(
      (type, i) => `(${formatTypeName(type, width)})(${createRange(width, (j) => lane(i, j))})`,
    );
    return `evaluate(out, ${row}, ${values});`;
  };
  const statements = path.emitStatements(
    {
      emitLoadedCall: (rowOfA = "i", rowOfOthers = "i") =>
        emitCall("i", (i, lane) => inputs.emitLvalue("in", i === 0 ? rowOfA : rowOfOthers, i, lane)),
      emitLiteralCall: (item, row) =>
        emitCall(String(item), (i, lane) =>
          emitLiteral(getElement(operands, i), getElement(getElement(getElement(rows, row), i), lane)),
        ),
    },
    rows.length,
  );
  return `
    typedef ${formatTypeName(getElement(operands, 0), width)} T;
    ${prelude}
    void evaluate(global uchar *out, uint row, ${parameters}) {
      ${evaluations.join("\n")}
    }
    kernel void k(global uchar *in, global uchar *out) {
      uint i = get_global_id(0);
      ${statements}
    }`;
}

function emitLiteral(type: ScalarType, value: Value): string {
  const bits = getIntegerType(type.bits, "unsigned");
  return `as_${type.name}((${bits.name})${reinterpret(value, type, bits)}UL)`;
}
