/** Writes single instructions, and those that refer to a label. */
import type { CodeBuffer, Label } from "../../machine/code-buffer.ts";
import { NativeLimitError } from "../../machine/errors.ts";
import { acceptsImmediates, type Encoding, encodeInstruction, type Shape } from "../encoding/encoding.ts";
import type { FieldValue } from "../encoding/fields.ts";
import { getEncoding } from "../encoding/table.ts";

export function assemble(buffer: CodeBuffer, opcode: string, shape: Shape, ...values: FieldValue[]): void {
  buffer.emitInt32(encodeInstruction(getEncoding(opcode, shape), values));
}

/** Whether the last field of `encoding` is sure to reach `label` from the current offset. */
export function canReach(buffer: CodeBuffer, encoding: Encoding, label: Label): boolean {
  const bound = buffer.getDistanceBound(label);
  return acceptsImmediates(encoding, 4 * Math.ceil(bound / 4));
}

/** An instruction whose last field is the offset of `label`. `values` are those of the other fields. */
export function assembleReference(
  buffer: CodeBuffer,
  encoding: Encoding,
  values: readonly FieldValue[],
  label: Label,
): void {
  buffer.addFixup(label, (view, offset, target) => {
    if (!acceptsImmediates(encoding, target - offset))
      throw new NativeLimitError(`A jump of ${target - offset} bytes exceeds the range of AArch64`);
    view.setUint32(offset, encodeInstruction(encoding, [...values, target - offset]), true);
  });
  buffer.emitInt32(0);
}
