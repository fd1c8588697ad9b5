/** Summarizes what instructions do, including the procedures that they call. */
import { isSubGroupCollective } from "@ndrange/compiler";
import { getRegions, type Instruction, type Procedure } from "@ndrange/compiler/ir";

export const effects = {
  atomic: 1,
  compareExchange: 2,
  /** A loop that contains a compare-and-swap. */
  retryLoop: 4,
  /** A store or an atomic that other work-items may see. */
  sharedWrite: 8,
  /**
   * A loop, a call or a non-global store: an effect through which a branch influences later code without a tracked
   * dependency.
   */
  carriesState: 16,
  barrier: 32,
  /** An operation, or a built-in, for which the work-items of a sub-group wait for each other. */
  subGroup: 64,
} as const;

const summaries = new WeakMap<Instruction | Procedure, number>();

export function getEffects(subject: Instruction | Procedure): number {
  const summary = summaries.get(subject) ?? ("kind" in subject ? computeEffects(subject) : computeCallEffects(subject));
  summaries.set(subject, summary);
  return summary;
}

function combineEffects(instructions: readonly Instruction[]): number {
  return instructions.reduce((summary, instruction) => summary | getEffects(instruction), 0);
}

function computeCallEffects({ name, body, isLibrary }: Procedure): number {
  const summary = combineEffects(body.instructions) | (isLibrary && isSubGroupCollective(name) ? effects.subGroup : 0);
  return isLibrary && !(summary & effects.barrier) ? summary & ~effects.carriesState : summary | effects.carriesState;
}

function computeEffects(instruction: Instruction): number {
  const nested = combineEffects(getRegions(instruction).flatMap(({ instructions }) => instructions));
  switch (instruction.kind) {
    case "call":
      return getEffects(instruction.callee);
    case "atomic":
      return (
        effects.atomic | effects.sharedWrite | (instruction.opcode === "compareExchange" ? effects.compareExchange : 0)
      );
    case "store": {
      const { space } = instruction.access;
      if (space === "global") return effects.sharedWrite;
      return effects.carriesState | (space === "local" ? effects.sharedWrite : 0);
    }
    case "barrier":
      return effects.carriesState | effects.barrier;
    case "subGroup":
      return instruction.opcode === "size" ? 0 : effects.carriesState | effects.subGroup;
    case "if":
      return nested;
    case "loop":
      return nested | effects.carriesState | (nested & effects.compareExchange ? effects.retryLoop : 0);
    default:
      return 0;
  }
}
