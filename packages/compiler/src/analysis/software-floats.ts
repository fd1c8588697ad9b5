/** The growth of float operations on a target with `softwareFloats`. Drivers inline every call of a routine. */
import type { Instruction } from "../ir/nodes.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { walk } from "../ir/walk.ts";

const arithmeticOpcodes: readonly Opcode[] = ["fadd", "fsub", "fmul", "fdiv", "sqrt", "mad", "fma"];
const doubleRoutineSize = 100;
/** Most drivers need no routine for a `float` `fma`, so this is well below the routine's size. */
const floatFmaSize = 16;

/** Whether `instruction` is arithmetic on `f64`, which takes a hundred integer instructions or more. */
export function isDoubleArithmetic(instruction: Instruction): boolean {
  return (
    instruction.kind === "operation" && instruction.type === "f64" && arithmeticOpcodes.includes(instruction.opcode)
  );
}

export function isFma(instruction: Instruction): boolean {
  return instruction.kind === "operation" && instruction.opcode === "fma";
}

/** The number of instructions that routines add to `instructions`. */
export function estimateRoutineSize(instructions: readonly Instruction[]): number {
  let size = 0;
  walk(instructions, (instruction) => {
    if (isDoubleArithmetic(instruction)) size += doubleRoutineSize;
    else if (isFma(instruction)) size += floatFmaSize;
  });
  return size;
}
