/** Assigns locations to the operands of one instruction at a time. */
import { at } from "@ndrange/compiler";
import type { MachineInstruction } from "../nodes.ts";
import type { Operand, RegisterClass, VirtualRegister } from "../operands.ts";
import { type AllocationContext, hasBit, type RegisterFiles } from "./register-file.ts";
import { type Assignment, inMemory } from "./spill-plan.ts";

const unassigned: Assignment = -2;

type RegisterSets = Record<RegisterClass, number>;

export function allocateInstruction(
  context: AllocationContext,
  files: RegisterFiles,
  instruction: MachineInstruction,
  position: number,
): void {
  const assignments = new OperandAllocator(context, files, instruction.operands, position).run();
  context.plan.add({ kind: "instruction", instruction, assignments });
}

class OperandAllocator {
  private readonly context: AllocationContext;
  private readonly files: RegisterFiles;
  private readonly operands: readonly Operand[];
  private readonly position: number;
  private readonly assignments: Assignment[];
  /** The registers that the instruction reads. */
  private readonly read: RegisterSets = { general: 0, vector: 0, mask: 0 };
  /** The registers that it writes, or that a fixed operand names. */
  private readonly claimed: RegisterSets = { general: 0, vector: 0, mask: 0 };

  constructor(context: AllocationContext, files: RegisterFiles, operands: readonly Operand[], position: number) {
    this.context = context;
    this.files = files;
    this.operands = operands;
    this.position = position;
    this.assignments = operands.map(() => unassigned);
  }

  run(): Assignment[] {
    const { operands, assignments, files, position } = this;
    if (operands.some(({ fixed }) => fixed !== undefined)) this.assignFixedOperands();
    for (const { role, register } of operands) {
      const index = role === "use" ? files[register.registerClass].find(register) : -1;
      if (index >= 0) this.read[register.registerClass] |= 1 << index;
    }
    this.assignRemaining(({ tiedTo }) => tiedTo !== undefined, this.assignTiedDefinition);
    this.assignRemaining(({ role, allowsMemory }) => role === "use" && !allowsMemory, this.assignUse);
    this.assignRemaining(({ role }) => role === "use", this.assignUse);
    this.assignRemaining(({ isEarlyClobber }) => isEarlyClobber === true, this.assignDefinition);
    for (const { role, register } of operands) {
      const file = files[register.registerClass];
      const index = role === "use" ? file.find(register) : -1;
      if (index >= 0) file.advance(index, position);
    }
    this.assignRemaining(() => true, this.assignDefinition);
    for (const [operandIndex, { role, register }] of operands.entries()) {
      if (role === "use") continue;
      files[register.registerClass].assign(at(assignments, operandIndex), register, false, position);
      this.context.affinities.setHome(register, at(assignments, operandIndex));
    }
    return assignments;
  }

  private assignRemaining(
    matches: (operand: Operand) => boolean,
    assign: (this: OperandAllocator, operand: Operand) => Assignment,
  ): void {
    const { operands, assignments } = this;
    for (let index = 0; index < operands.length; index++) {
      const operand = operands[index] as Operand;
      if (assignments[index] === unassigned && matches(operand)) assignments[index] = assign.call(this, operand);
    }
  }

  private isLiveAfter(register: VirtualRegister): boolean {
    return this.context.liveness.isLiveAfter(register, this.position);
  }

  /** Frees a register that the instruction neither reads nor writes so far. */
  private acquireUnused(value: VirtualRegister): number {
    const { registerClass } = value;
    const excluded = this.read[registerClass] | this.claimed[registerClass];
    return this.files[registerClass].acquire(value, excluded, this.position);
  }

  /** A tie fixes both operands if it fixes one. */
  private getFixedRegisters(): (number | undefined)[] {
    const fixed = this.operands.map((operand) => operand.fixed);
    for (const [index, { tiedTo }] of this.operands.entries()) {
      if (!tiedTo) continue;
      fixed[index] ??= fixed[at(tiedTo, 0)];
      fixed[at(tiedTo, 0)] ??= fixed[index];
    }
    return fixed;
  }

  private assignFixedOperands(): void {
    const { operands, files, claimed } = this;
    const fixed = this.getFixedRegisters().flatMap((index, operandIndex) =>
      index === undefined ? [] : [{ ...at(operands, operandIndex), index, operandIndex }],
    );
    for (const { register, index, operandIndex } of fixed) {
      claimed[register.registerClass] |= 1 << index;
      this.assignments[operandIndex] = index;
    }
    for (const { register, index } of fixed) {
      const { registerClass } = register;
      const occupant = files[registerClass].getValue(index);
      if (!occupant) continue;
      const sharing = fixed.filter((other) => other.index === index && other.register.registerClass === registerClass);
      const canStay =
        sharing.some((other) => other.register === occupant) &&
        sharing.every(({ role, isEarlyClobber }) => role === "use" || !(isEarlyClobber || this.isLiveAfter(occupant)));
      if (!canStay) files[registerClass].displace(index, claimed[registerClass], this.position);
    }
    for (const { role, register, index } of fixed) {
      const current = files[register.registerClass].find(register);
      if (role === "use" && current !== index) this.context.plan.addCopy(register, index, current);
    }
  }

  private assignTiedDefinition({ register, tiedTo = [], isEarlyClobber }: Operand): Assignment {
    const { operands, assignments, claimed } = this;
    const { registerClass } = register;
    const file = this.files[registerClass];
    const getValue = (operandIndex: number): VirtualRegister => at(operands, operandIndex).register;
    const findRegister = (operandIndex: number): number => file.find(getValue(operandIndex));
    const candidates = tiedTo.filter((operandIndex) => assignments[operandIndex] === unassigned);
    const reusable = candidates.filter((operandIndex) => {
      const [value, index] = [getValue(operandIndex), findRegister(operandIndex)];
      if (index < 0 || hasBit(claimed[registerClass], index) || this.isLiveAfter(value)) return false;
      return !isEarlyClobber || operands.filter((operand) => operand.register === value).length === 1;
    });
    let chosen: number;
    let result: number;
    if (reusable.length > 0) {
      const indices = reusable.map(findRegister);
      const preferred = this.context.affinities.findPreferred(register, (index) => indices.includes(index));
      chosen = at(reusable, Math.max(0, indices.indexOf(preferred)));
      result = findRegister(chosen);
    } else {
      // Loading an operand into the result's register saves the copy.
      chosen = candidates.find((operandIndex) => findRegister(operandIndex) < 0) ?? at(candidates, 0);
      result = this.acquireUnused(register);
      this.context.plan.addCopy(getValue(chosen), result, findRegister(chosen));
    }
    assignments[chosen] = result;
    claimed[registerClass] |= 1 << result;
    return result;
  }

  private assignUse({ register, allowsMemory }: Operand): Assignment {
    const { registerClass } = register;
    const file = this.files[registerClass];
    const current = file.find(register);
    if (current >= 0) return current;
    if (allowsMemory && !this.assignments.includes(inMemory)) return inMemory;
    const index = this.acquireUnused(register);
    this.context.plan.addCopy(register, index, inMemory);
    file.assign(index, register, true, this.position - 1);
    this.read[registerClass] |= 1 << index;
    return index;
  }

  private assignDefinition({ register, isEarlyClobber }: Operand): Assignment {
    const { operands, claimed } = this;
    const { registerClass } = register;
    const file = this.files[registerClass];
    // The register of a dying use allows a shorter two-address encoding.
    const hint = this.assignments.find(
      (index, operandIndex) =>
        index >= 0 && operands[operandIndex]?.register.registerClass === registerClass && !file.getValue(index),
    );
    const index = isEarlyClobber
      ? this.acquireUnused(register)
      : file.acquire(register, claimed[registerClass], this.position, hint);
    claimed[registerClass] |= 1 << index;
    return index;
  }
}
