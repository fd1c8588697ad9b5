/** Turns the records of a print buffer into text. The compiler's printf/buffer.ts describes them. */
import {
  type Conversion,
  decodeCString,
  type PrintOperand,
  type PrintSite,
  parseFormat,
  type ScalarName,
} from "@ndrange/compiler";
import { type PrintValue, renderFormat } from "./render.ts";

/** Output is yielded in chunks of about this many bytes, so that no string grows without bound. */
const chunkSize = 1 << 20;

interface PrintCall {
  readonly workItem: number;
  readonly values: readonly PrintValue[];
}

/**
 * Yields the output in work-item order. No call's output is split between chunks. Returns the size in bytes of the
 * records before the first incomplete one.
 */
export function* decodeOutput(records: Uint8Array, sites: readonly PrintSite[]): Generator<string, number> {
  const reader = new RecordReader(records);
  const calls = reader.readCalls(sites).sort((a, b) => a.workItem - b.workItem);
  const formats = new Map<string, (string | Conversion)[]>();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let chunk = "";
  for (const [index, call] of calls.entries()) {
    const format = String(call.values[0]);
    const parsed = formats.getOrInsertComputed(format, () => parseFormat(format));
    chunk += renderFormat(parsed, call.values.slice(1));
    const stream = index < calls.length - 1;
    if (stream && chunk.length < chunkSize) continue;
    const text = decoder.decode(
      Uint8Array.from(chunk, (character) => character.charCodeAt(0)),
      { stream },
    );
    if (text) yield text;
    chunk = "";
  }
  return reader.completeSize;
}

class RecordReader {
  completeSize = 0;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /** Stops at an incomplete record, whose site is still 0. */
  readCalls(sites: readonly PrintSite[]): PrintCall[] {
    const calls: PrintCall[] = [];
    while (this.#position < this.#bytes.length) {
      const site = sites[this.#readWord() - 1];
      if (!site) break;
      calls.push({ workItem: this.#readWord(), values: site.map((operand) => this.#readOperand(operand)) });
      this.completeSize = this.#position;
    }
    return calls;
  }

  #readOperand(operand: PrintOperand): PrintValue {
    if (operand.kind === "literal") return operand.text;
    if (operand.kind === "number")
      return Array.from({ length: operand.width }, () => this.#readComponent(operand.scalar));
    const length = this.#readWord();
    const start = this.#advance(4 * Math.ceil(length / 4));
    return decodeCString(this.#bytes.subarray(start, start + length));
  }

  #readComponent(scalar: ScalarName): number | bigint {
    const view = this.#view;
    switch (scalar) {
      case "float":
        return view.getFloat32(this.#advance(4), true);
      case "double":
        return view.getFloat64(this.#advance(8), true);
      case "long":
        return view.getBigInt64(this.#advance(8), true);
      case "ulong":
        return view.getBigUint64(this.#advance(8), true);
      default:
        return BigInt(scalar === "uint" ? this.#readWord() : this.#readWord() | 0);
    }
  }

  #readWord(): number {
    return this.#view.getUint32(this.#advance(4), true);
  }

  #advance(size: number): number {
    this.#position += size;
    return this.#position - size;
  }
}
