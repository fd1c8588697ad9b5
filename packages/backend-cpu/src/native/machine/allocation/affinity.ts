/** Coalescing by preference: a value that flows into a block parameter prefers the register of that parameter. */
import { at } from "@ndrange/compiler";
import type { Liveness } from "../liveness.ts";
import { getJumpArguments, type MachineFunction } from "../nodes.ts";
import type { VirtualRegister } from "../operands.ts";

/** How many block parameters in a row to follow. */
const maximumChainLength = 6;

export class Affinities {
  /** The block parameter that each value becomes, directly or through tied operands. */
  private readonly targets: (VirtualRegister | undefined)[];
  private readonly incoming = new Map<VirtualRegister, VirtualRegister[]>();
  /** The register that each value got at its definition or at its latest loop header, or -1. */
  private readonly homes: Int8Array;

  constructor({ blocks, registers }: MachineFunction, liveness: Liveness) {
    this.targets = new Array(registers.length).fill(undefined);
    this.homes = new Int8Array(registers.length).fill(-1);
    for (const block of blocks) {
      if (block.terminator.kind !== "jump") continue;
      for (const [index, value] of getJumpArguments(block).entries()) {
        const parameter = at(block.terminator.target.parameters, index);
        if (value.constant || value === parameter) continue;
        this.targets[value.id] ??= parameter;
        this.incoming.getOrInsert(parameter, []).push(value);
      }
    }
    for (const block of blocks.toReversed()) {
      const start = liveness.getBlockStart(block.index);
      for (let index = block.instructions.length - 1; index >= 0; index--) {
        const { operands } = at(block.instructions, index);
        for (const { register, tiedTo } of operands) {
          const target = this.targets[register.id];
          if (!tiedTo || !target) continue;
          const source = tiedTo
            .map((operandIndex) => at(operands, operandIndex).register)
            .find((candidate) => !candidate.constant && !liveness.isLiveAfter(candidate, start + 1 + index));
          if (source) this.targets[source.id] ??= target;
        }
      }
    }
  }

  setHome({ id }: VirtualRegister, index: number): void {
    this.homes[id] = index;
  }

  /** The most preferred register for `register` that `isAvailable` accepts, or -1. */
  findPreferred(register: VirtualRegister, isAvailable: (index: number) => boolean): number {
    const findHome = ({ id }: VirtualRegister): number => {
      const home = this.homes[id] as number;
      return home >= 0 && isAvailable(home) ? home : -1;
    };
    let target = this.targets[register.id];
    let result = findHome(register);
    if (result >= 0 || !target) return result;
    // A parameter that has a register is a loop's, and takes priority over the other arguments of a later join.
    for (let length = 0; target && length < maximumChainLength; length++, target = this.targets[target.id]) {
      if ((this.homes[target.id] as number) >= 0) return findHome(target) >= 0 ? findHome(target) : result;
      for (const sibling of this.incoming.get(target) ?? []) if (result < 0) result = findHome(sibling);
    }
    return result;
  }
}
