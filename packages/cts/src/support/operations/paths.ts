import { createRange } from "../lists.ts";

export const rowsPerGroup = 16;

export interface CallEmitter {
  /**
   * Emits a call that stores to row `i`. It loads `a` from `rowOfA` and the other operands from `rowOfOthers`, both `i`
   * by default.
   */
  emitLoadedCall(rowOfA?: string, rowOfOthers?: string): string;
  /** Emits a call that stores to row `item`, with the operands of `row` as literals. */
  emitLiteralCall(item: number, row: number): string;
}

/** One way to supply the operands: varying, uniform or constant. A compiler generates different code for each. */
export interface OperandPath {
  readonly name: string;
  /** Whether one work-item evaluates every row. */
  readonly isSingleWorkItem?: boolean;
  readonly rowCount?: number;
  emitStatements(calls: CallEmitter, rowCount: number): string;
  getSourceRow?(item: number, operand: number): number;
  skips?(item: number): boolean;
}

const constantRows = 6;

export const operandPaths: readonly OperandPath[] = [
  { name: "varying operands", emitStatements: ({ emitLoadedCall }) => emitLoadedCall() },
  {
    name: "uniform operands",
    isSingleWorkItem: true,
    emitStatements: ({ emitLoadedCall }, rowCount) => `for (i = 0; i < ${rowCount}; i++) ${emitLoadedCall()}`,
  },
  {
    name: "only `a` varying, in divergent control flow",
    emitStatements: ({ emitLoadedCall }) => `if (i % 7 != 3) ${emitLoadedCall("i", "get_group_id(0)")}`,
    getSourceRow: (item, operand) => (operand === 0 ? item : Math.floor(item / rowsPerGroup)),
    skips: (item) => item % 7 === 3,
  },
  {
    name: "only `a` uniform",
    emitStatements: ({ emitLoadedCall }) => emitLoadedCall("get_group_id(0)"),
    getSourceRow: (item, operand) => (operand === 0 ? Math.floor(item / rowsPerGroup) : item),
  },
  {
    name: "constant operands",
    isSingleWorkItem: true,
    rowCount: constantRows,
    emitStatements: ({ emitLiteralCall }) =>
      createRange(constantRows, (item) => emitLiteralCall(item, getConstantRow(item))).join("\n"),
    getSourceRow: getConstantRow,
  },
];

/** Spreads the rows over both the edge values and the random values. */
function getConstantRow(item: number): number {
  return 5 + item * 41;
}
