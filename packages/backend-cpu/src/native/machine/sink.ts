/** Moves each pure instruction into the innermost branch that contains all its uses, but never into a loop. */
import { at } from "@ndrange/compiler";
import { getJumpArguments, type MachineFunction, type MachineInstruction, type Scope } from "./nodes.ts";
import type { VirtualRegister } from "./operands.ts";

const contains = (outer: Scope, inner: Scope): boolean =>
  outer.firstBlock <= inner.firstBlock && inner.endBlock <= outer.endBlock;

function findCommonScope(first: Scope | undefined, second: Scope): Scope {
  let scope = first ?? second;
  while (!contains(scope, second)) scope = scope.parent as Scope;
  return scope;
}

/** Modifies the blocks. */
export function sinkInstructions({ blocks, registers }: MachineFunction): void {
  /** The innermost scope around all uses of each register. */
  const useScopes = new Array<Scope | undefined>(registers.length).fill(undefined);
  const addUse = ({ id }: VirtualRegister, scope: Scope): void => {
    useScopes[id] = findCommonScope(useScopes[id], scope);
  };
  const addUses = ({ operands }: MachineInstruction, scope: Scope): void => {
    for (const { role, register } of operands) if (role === "use") addUse(register, scope);
  };
  const findDestination = ({ effect, operands }: MachineInstruction, origin: Scope): Scope => {
    if (effect !== "none") return origin;
    let scope: Scope | undefined;
    for (const { role, register } of operands) {
      const useScope = useScopes[register.id];
      if (role === "definition" && useScope) scope = findCommonScope(scope, useScope);
    }
    if (!scope || !contains(origin, scope)) return origin;
    while (scope.loop !== origin.loop) scope = scope.loop?.parent as Scope;
    return scope;
  };

  const sunk = new Map<Scope, MachineInstruction[]>();
  for (const block of blocks.toReversed()) {
    const { scope, terminator } = block;
    for (const value of getJumpArguments(block)) addUse(value, scope);
    if (terminator.kind === "branch") addUses(terminator.test, scope);
    const kept: MachineInstruction[] = [];
    for (const instruction of block.instructions.toReversed()) {
      const destination = findDestination(instruction, scope);
      addUses(instruction, destination);
      (destination === scope ? kept : sunk.getOrInsert(destination, [])).push(instruction);
    }
    block.instructions = kept.reverse();
  }
  for (const [{ entryBlock }, instructions] of sunk) {
    const block = at(blocks, entryBlock);
    block.instructions = [...instructions.reverse(), ...block.instructions];
  }
}
