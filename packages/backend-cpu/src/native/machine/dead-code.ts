import { getJumpArguments, type MachineFunction, type MachineInstruction } from "./nodes.ts";

/** Removes, in place, the instructions that have no effect and no used result. */
export function removeDeadInstructions({ blocks, registers }: MachineFunction): void {
  const isUsed = new Uint8Array(registers.length);
  const markUses = ({ operands }: MachineInstruction): void => {
    for (const { role, register } of operands) if (role === "use") isUsed[register.id] = 1;
  };
  for (const block of blocks.toReversed()) {
    for (const { id } of getJumpArguments(block)) isUsed[id] = 1;
    if (block.terminator.kind === "branch") markUses(block.terminator.test);
    const kept: MachineInstruction[] = [];
    for (const instruction of block.instructions.toReversed()) {
      const { effect, operands } = instruction;
      if (effect !== "write" && !operands.some(({ role, register }) => role !== "use" && isUsed[register.id])) continue;
      markUses(instruction);
      kept.push(instruction);
    }
    block.instructions = kept.reverse();
  }
}
