import { getInstructions, getJumpArguments, type MachineFunction } from "./nodes.ts";
import type { VirtualRegister } from "./operands.ts";

/** Throws unless each register has one definition, which precedes its uses, and each jump matches its target. */
export function verifyMachineFunction({ blocks }: MachineFunction): void {
  const defined = new Set<VirtualRegister>();
  const require = (holds: boolean, rule: string): void => {
    if (!holds) throw new Error(`Invalid machine IR: ${rule}`);
  };
  const define = (register: VirtualRegister): void => {
    require(!defined.has(register), `register ${register.id} is defined twice`);
    defined.add(register);
  };
  const use = (register: VirtualRegister): void => {
    const isAvailable = defined.has(register) || register.constant !== undefined || register.isUndefined === true;
    require(isAvailable, `register ${register.id} is used before it is defined`);
  };
  for (const block of blocks) {
    block.parameters.forEach(define);
    for (const { operands } of getInstructions(block)) {
      for (const { role, register } of operands) if (role === "use") use(register);
      for (const { role, register } of operands) if (role === "definition") define(register);
    }
    const { terminator, index } = block;
    getJumpArguments(block).forEach(use);
    if (terminator.kind !== "jump") continue;
    const hasAllArguments = terminator.arguments.length === terminator.target.parameters.length;
    require(hasAllArguments, `block ${index} passes a wrong number of arguments`);
  }
}
