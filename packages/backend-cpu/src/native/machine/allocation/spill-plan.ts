import type { Block, MachineInstruction } from "../nodes.ts";
import type { VirtualRegister } from "../operands.ts";

/** A register number, or `inMemory`. */
export type Assignment = number;

/** The value's spill slot, or its bytes if it is a constant. */
export const inMemory: Assignment = -1;

/** Copies `source` to the location of `destination`. They differ only for a block parameter. */
export interface Transfer {
  readonly destination: VirtualRegister;
  readonly to: Assignment;
  readonly source: VirtualRegister;
  readonly from: Assignment;
}

export type Step =
  | { readonly kind: "instruction"; readonly instruction: MachineInstruction; readonly assignments: Assignment[] }
  | { readonly kind: "copy"; readonly value: VirtualRegister; readonly to: Assignment; readonly from: Assignment }
  /** A store that is needed only if the value is spilled at its evictions, or only if at its definition. */
  | { readonly kind: "eviction" | "parameter"; readonly value: VirtualRegister; readonly from: Assignment }
  /** Simultaneous transfers, which include the values that stay where they are. */
  | { readonly kind: "edge"; readonly transfers: readonly Transfer[] };

/** The allocated code before spill slots exist, and the frequencies that decide where each value is stored. */
export class SpillPlan {
  /** Indexed by block. */
  readonly steps: Step[][];
  /** The values that need a spill slot, each with the total frequency of the evictions that would store it. */
  readonly evictionFrequencies: Map<VirtualRegister, number> = new Map();
  private current: Step[] = [];
  private frequency = 1;

  constructor(blockCount: number) {
    this.steps = Array.from({ length: blockCount }, () => []);
  }

  /** Appends the following steps to `block`. */
  setBlock({ index, scope }: Block): void {
    this.current = this.steps[index] as Step[];
    this.frequency = scope.frequency;
  }

  add(step: Step): void {
    this.current.push(step);
  }

  addCopy(value: VirtualRegister, to: Assignment, from: Assignment): void {
    this.add({ kind: "copy", value, to, from });
  }

  addEviction(value: VirtualRegister, from: Assignment): void {
    this.evictionFrequencies.set(value, (this.evictionFrequencies.get(value) ?? 0) + this.frequency);
    this.add({ kind: "eviction", value, from });
  }

  /** Gives a slot to a block parameter that its predecessors store. */
  addMemoryParameter(parameter: VirtualRegister): void {
    this.evictionFrequencies.set(parameter, 0);
  }

  /** Whether one store after the definition, which has `frequency`, is cheaper than one at each eviction. */
  isStoredAtDefinition(value: VirtualRegister, frequency: number): boolean {
    return frequency <= (this.evictionFrequencies.get(value) ?? -1);
  }
}
