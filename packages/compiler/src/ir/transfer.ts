/** Passes a procedure through structured cloning, to another thread or to disk. */
import type { Instruction, MemoryObject, Procedure } from "./nodes.ts";
import { getAccess, getRegions } from "./walk.ts";

export interface PackedProcedure {
  /** Structured cloning recurses. It meets these first, each after its operands, so it never follows a long chain. */
  readonly instructions: readonly Instruction[];
  readonly sharedObjects: readonly MemoryObject[];
  readonly procedure: Procedure;
}

/** `sharedObjects` are those that the receiver has too. Passes compare objects by identity. */
export function packProcedure(procedure: Procedure, sharedObjects: readonly MemoryObject[]): PackedProcedure {
  const instructions: Instruction[] = [];
  const callees = new Set<Procedure>();
  const appendInPostOrder = (instruction: Instruction): void => {
    if (instruction.kind === "call" && !callees.has(instruction.callee)) {
      callees.add(instruction.callee);
      instruction.callee.body.instructions.forEach(appendInPostOrder);
    }
    for (const region of getRegions(instruction)) region.instructions.forEach(appendInPostOrder);
    instructions.push(instruction);
  };
  procedure.body.instructions.forEach(appendInPostOrder);
  return { instructions, sharedObjects, procedure };
}

/** Modifies `clone` to refer to the receiver's `sharedObjects`, which must be in the sender's order. */
export function unpackProcedure(clone: PackedProcedure, sharedObjects: readonly MemoryObject[]): Procedure {
  const originals = new Map(clone.sharedObjects.map((object, index) => [object, sharedObjects[index]]));
  for (const instruction of clone.instructions) {
    const holder = instruction.kind === "declare" ? instruction : getAccess(instruction);
    const object = holder?.object && originals.get(holder.object);
    if (object) Object.assign(holder, { object });
  }
  return clone.procedure;
}
