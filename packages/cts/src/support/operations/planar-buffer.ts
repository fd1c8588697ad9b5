import { createRange, getElement } from "../lists.ts";
import { int, readValue, type ScalarType, type Value, writeValue } from "../types.ts";

export interface ColumnType {
  readonly type: ScalarType;
  readonly width: number;
}

const sentinelByte = 0xa5;

/**
 * Columns of values in structure-of-arrays layout. Each lane is a separate array, so adjacent work-items access
 * adjacent addresses, which suits vectorization.
 */
export class PlanarBuffer {
  readonly view: DataView;
  readonly #rowCount: number;
  readonly #columns: (ColumnType & { readonly start: number })[] = [];

  constructor(rowCount: number, columnTypes: readonly ColumnType[]) {
    let size = 0;
    for (const { type, width } of columnTypes) {
      // Narrow integers are stored as `int`, to expose incorrect upper bits.
      const stored = type.bits < 32 && type.kind !== "float" ? int : type;
      this.#columns.push({ type: stored, width, start: size });
      size += (rowCount * width * stored.bits) / 8;
    }
    this.#rowCount = rowCount;
    this.view = new DataView(new Uint8Array(size).fill(sentinelByte).buffer);
  }

  /** Emits an OpenCL C lvalue. `pointer` is the name of a byte pointer to the buffer. */
  emitLvalue(pointer: string, row: string, column: number, lane: number): string {
    const { type } = getElement(this.#columns, column);
    return `((global ${type.name} *)(${pointer} + ${this.#getOffset(0, column, lane)}))[${row}]`;
  }

  write(row: number, columns: readonly (readonly Value[])[]): void {
    for (const [column, lanes] of columns.entries()) {
      const { type } = getElement(this.#columns, column);
      for (const [lane, value] of lanes.entries())
        writeValue(this.view, this.#getOffset(row, column, lane), type, value);
    }
  }

  read(row: number, column: number): Value[] {
    const { type, width } = getElement(this.#columns, column);
    return createRange(width, (lane) => readValue(this.view, this.#getOffset(row, column, lane), type));
  }

  isUntouched(row: number, column: number): boolean {
    const lanes = createRange(getElement(this.#columns, column).width);
    return lanes.every((lane) => this.view.getUint8(this.#getOffset(row, column, lane)) === sentinelByte);
  }

  #getOffset(row: number, column: number, lane: number): number {
    const { type, start } = getElement(this.#columns, column);
    return start + ((lane * this.#rowCount + row) * type.bits) / 8;
  }
}
