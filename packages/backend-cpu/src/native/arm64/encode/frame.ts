/** The stack frame: callee-saved registers and the frame record at the frame pointer, and spill slots below it. */
import type { Frame } from "../../machine/backend.ts";
import type { CodeBuffer } from "../../machine/code-buffer.ts";
import type { Shape } from "../encoding/encoding.ts";
import {
  calleeSavedRegisters,
  framePointer,
  linkRegister,
  parameterRegisters,
  stackPointer,
  zeroRegister,
} from "../registers.ts";
import { assemble } from "./assemble.ts";

/** The smallest page, and so the smallest guard below a stack. */
const probeInterval = 4096;
const pairSize = 16;
const returnRegister = 0;

type RegisterPair = readonly [shape: Shape, first: number, second: number];

/** The frame record, then each pair of callee-saved registers of which the function writes one. */
function listSavedPairs({ usedRegisters }: Frame): RegisterPair[] {
  const listPairs = (registerClass: "general" | "vector", shape: Shape): RegisterPair[] =>
    calleeSavedRegisters[registerClass]
      .filter((_, index) => index % 2 === 0)
      .filter((first) => usedRegisters[registerClass].has(first) || usedRegisters[registerClass].has(first + 1))
      .map((first) => [shape, first, first + 1]);
  return [["x", framePointer, linkRegister], ...listPairs("general", "x"), ...listPairs("vector", "d")];
}

function transferPairs(buffer: CodeBuffer, opcode: "ldp" | "stp", pairs: readonly RegisterPair[]): void {
  for (const [index, [shape, first, second]] of pairs.entries())
    assemble(buffer, opcode, shape, first, second, stackPointer, pairSize * index);
}

export function encodePrologue(buffer: CodeBuffer, frame: Frame): void {
  const pairs = listSavedPairs(frame);
  assemble(buffer, "subImmediate", "x", stackPointer, stackPointer, pairSize * pairs.length);
  transferPairs(buffer, "stp", pairs);
  assemble(buffer, "addImmediate", "x", framePointer, stackPointer, 0);
  for (let remaining = frame.size; remaining > 0; remaining -= probeInterval) {
    assemble(buffer, "subImmediate", "x", stackPointer, stackPointer, Math.min(remaining, probeInterval));
    assemble(buffer, "str", "x", zeroRegister, stackPointer, 0);
  }
  // AAPCS64 leaves the upper half of a 32-bit argument's register unspecified.
  for (const register of parameterRegisters) assemble(buffer, "mov", "w", register, register);
}

export function encodeEpilogue(buffer: CodeBuffer, frame: Frame, status: 0 | 1): void {
  const pairs = listSavedPairs(frame);
  assemble(buffer, "addImmediate", "x", stackPointer, framePointer, 0);
  transferPairs(buffer, "ldp", pairs);
  assemble(buffer, "addImmediate", "x", stackPointer, stackPointer, pairSize * pairs.length);
  assemble(buffer, "movz", "w", returnRegister, status, 0);
  assemble(buffer, "ret", "x");
}
