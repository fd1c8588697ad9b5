/** The suite also runs in VS Code, whose Node.js has no `Float16Array`. */
import { createRange } from "../../support/lists.ts";

export function decodeHalves(halves: Uint16Array): number[] {
  const view = new DataView(halves.buffer, halves.byteOffset);
  return createRange(halves.length, (i) => view.getFloat16(2 * i, true));
}

export function encodeHalves(values: readonly number[]): Uint16Array {
  const view = new DataView(new ArrayBuffer(2 * values.length));
  for (const [i, value] of values.entries()) view.setFloat16(2 * i, value, true);
  return new Uint16Array(view.buffer);
}
