/** Encodes the machine instructions that the selector emits, and jumps. */
import type { CodeBuffer, Label } from "../../machine/code-buffer.ts";
import { getRegisterIndex, type Location } from "../../machine/operands.ts";
import { encodeInstruction, instructionSize } from "../encoding/encoding.ts";
import { getEncoding } from "../encoding/table.ts";
import { type Arm64Opcode, type Jump, resolveValues } from "../opcode.ts";
import { assemble, assembleReference, canReach } from "./assemble.ts";

export function encodeSteps(buffer: CodeBuffer, opcode: Arm64Opcode, locations: readonly Location[]): void {
  const registers = locations.map(getRegisterIndex);
  const steps = opcode.stepsByTiedOperand?.get(registers.indexOf(registers[0] as number, 1)) ?? opcode.steps;
  for (const step of steps) buffer.emitInt32(encodeInstruction(step.encoding, resolveValues(step, registers)));
}

export function encodeJump(buffer: CodeBuffer, target: Label): void {
  assembleReference(buffer, getEncoding("b", "x"), [], target);
}

export function encodeBranch(
  buffer: CodeBuffer,
  opcode: Arm64Opcode,
  locations: readonly Location[],
  outcome: boolean,
  target: Label,
): void {
  encodeSteps(buffer, opcode, locations);
  const registers = locations.map(getRegisterIndex);
  const { ifTrue, ifFalse } = opcode.jump as Jump;
  const [taken, opposite] = outcome ? [ifTrue, ifFalse] : [ifFalse, ifTrue];
  if (canReach(buffer, taken.encoding, target)) {
    assembleReference(buffer, taken.encoding, resolveValues(taken, registers), target);
  } else {
    // A conditional jump reaches 1 MiB, or 32 KiB if it tests a bit, so the opposite one skips an unconditional jump.
    buffer.emitInt32(
      encodeInstruction(opposite.encoding, [...resolveValues(opposite, registers), 2 * instructionSize]),
    );
    encodeJump(buffer, target);
  }
}

export function encodePadding(buffer: CodeBuffer, size: number): void {
  for (let offset = 0; offset < size; offset += instructionSize) assemble(buffer, "nop", "x");
}
