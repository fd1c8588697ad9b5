/** Estimates of what a loop needs in registers. */

import type { Liveness } from "../liveness.ts";
import { type Block, getInstructions, type MachineFunction, type MachineInstruction, type Scope } from "../nodes.ts";
import type { RegisterClass, VirtualRegister } from "../operands.ts";

type Operands = MachineInstruction["operands"];

export interface LoopPressure {
  /** The most registers that the values defined in the loop need at once, outside its cold regions. */
  readonly maximum: number;
  /** The first and last positions at which they need more than the class has. */
  readonly firstExcess: number;
  readonly lastExcess: number;
}

export class PressureAnalysis {
  private readonly input: MachineFunction;
  private readonly liveness: Liveness;
  /** The number of values that are live after each position, not counting constants. */
  private readonly liveCounts: Record<RegisterClass, Int32Array>;
  private readonly blockPressures = new Map<Block, Record<RegisterClass, Int32Array>>();

  constructor(input: MachineFunction, liveness: Liveness) {
    this.input = input;
    this.liveness = liveness;
    this.liveCounts = mapClasses(() => new Int32Array(liveness.positionCount + 1));
    for (const register of input.registers) {
      if (liveness.getDefinition(register) < 0) continue;
      const changes = this.liveCounts[register.registerClass];
      for (const { start, end } of liveness.getSegments(register)) {
        (changes[start] as number)++;
        (changes[end] as number)--;
      }
    }
    for (const counts of Object.values(this.liveCounts))
      for (let position = 1; position < counts.length; position++)
        (counts[position] as number) += counts[position - 1] as number;
  }

  getLoopPressure(loop: Scope, registerClass: RegisterClass, registerCount: number): LoopPressure {
    const { liveness } = this;
    const counts = this.liveCounts[registerClass];
    const blocks = this.input.blocks.slice(loop.firstBlock, loop.endBlock);
    const carried = blocks[0]?.parameters.filter((parameter) => parameter.registerClass === registerClass) ?? [];
    const outerCount = (counts[liveness.getBlockStart(loop.firstBlock)] as number) - carried.length;
    const result = { maximum: carried.length, firstExcess: Infinity, lastExcess: -1 };
    for (const block of blocks) {
      if (block.scope.coldDepth > loop.coldDepth) continue;
      let position = liveness.getBlockStart(block.index);
      for (const instructionPressure of this.getBlockPressures(block)[registerClass]) {
        position++;
        const pressure = instructionPressure - outerCount;
        result.maximum = Math.max(result.maximum, pressure);
        if (pressure <= registerCount) continue;
        result.firstExcess = Math.min(result.firstExcess, position);
        result.lastExcess = position;
      }
    }
    return result;
  }

  /** The values from outside `loop` that it uses outside its cold regions, by decreasing benefit of a register. */
  getInvariants(loop: Scope): VirtualRegister[] {
    const start = this.liveness.getBlockStart(loop.firstBlock);
    const benefits = new Map<VirtualRegister, number>();
    for (const block of this.input.blocks.slice(loop.firstBlock, loop.endBlock)) {
      const { coldDepth, frequency } = block.scope;
      if (coldDepth > loop.coldDepth) continue;
      for (const { operands } of getInstructions(block)) {
        for (const { register, allowsMemory } of operands) {
          if (this.liveness.getDefinition(register) >= start) continue;
          benefits.set(register, (benefits.get(register) ?? 0) + frequency * (allowsMemory ? 1 : 3));
        }
      }
    }
    return [...benefits].sort((a, b) => b[1] - a[1]).map(([register]) => register);
  }

  /** The registers that each instruction needs. Cached, since every enclosing loop asks for each class. */
  private getBlockPressures(block: Block): Record<RegisterClass, Int32Array> {
    return this.blockPressures.getOrInsertComputed(block, () => {
      const instructions = getInstructions(block);
      const start = this.liveness.getBlockStart(block.index);
      const pressures = mapClasses((name) => this.liveCounts[name].slice(start, start + instructions.length));
      for (const [offset, { operands }] of instructions.entries()) {
        for (const operand of operands)
          if (this.isEarlyResult(operand, operands, start + offset + 1))
            (pressures[operand.register.registerClass][offset] as number)++;
      }
      return mapClasses((name) =>
        pressures[name].map((before, offset) => Math.max(before, this.liveCounts[name][start + offset + 1] as number)),
      );
    });
  }

  /** Whether `operand` is a result that needs a register while all of the instruction's uses still hold theirs. */
  private isEarlyResult({ tiedTo, isEarlyClobber }: Operands[number], operands: Operands, position: number): boolean {
    if (!tiedTo) return !!isEarlyClobber;
    return tiedTo.every((index) => this.liveness.isLiveAfter(operands[index]?.register as VirtualRegister, position));
  }
}

function mapClasses(create: (registerClass: RegisterClass) => Int32Array): Record<RegisterClass, Int32Array> {
  return { general: create("general"), vector: create("vector"), mask: create("mask") };
}
