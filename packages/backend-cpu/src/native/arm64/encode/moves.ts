/** Copies, spills and reloads. */
import type { CodeBuffer } from "../../machine/code-buffer.ts";
import { getRegisterIndex, type Location, type RegisterType } from "../../machine/operands.ts";
import { acceptsImmediates, type Shape } from "../encoding/encoding.ts";
import { getEncoding } from "../encoding/table.ts";
import { scratchRegister, stackPointer } from "../registers.ts";
import { getLowShape } from "../shapes.ts";
import { assemble } from "./assemble.ts";
import { encodeGeneralConstant, encodeVectorConstant } from "./constants.ts";

export function encodeMove(buffer: CodeBuffer, type: RegisterType, destination: Location, source: Location): void {
  const isGeneral = type.registerClass === "general";
  const shape = isGeneral ? "x" : getLowShape(type.size);
  if (destination.kind === "stack") {
    encodeStackAccess(buffer, "str", shape, getRegisterIndex(source), destination.offset);
    return;
  }
  const register = getRegisterIndex(destination);
  if (source.kind === "stack") encodeStackAccess(buffer, "ldr", shape, register, source.offset);
  else if (source.kind === "constant")
    (isGeneral ? encodeGeneralConstant : encodeVectorConstant)(buffer, register, source.bytes);
  else if (isGeneral) assemble(buffer, "mov", "x", register, source.index);
  else assemble(buffer, "orr", "16b", register, source.index, source.index);
}

function encodeStackAccess(
  buffer: CodeBuffer,
  opcode: "ldr" | "str",
  shape: Shape,
  register: number,
  offset: number,
): void {
  if (acceptsImmediates(getEncoding(opcode, shape), offset)) {
    assemble(buffer, opcode, shape, register, stackPointer, offset);
    return;
  }
  const lowBits = offset % 4096;
  assemble(buffer, "addImmediate", "x", scratchRegister, stackPointer, offset - lowBits);
  assemble(buffer, opcode, shape, register, scratchRegister, lowBits);
}
