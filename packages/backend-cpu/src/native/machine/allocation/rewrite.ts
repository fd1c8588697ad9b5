/** Turns a spill plan into code with final locations. */
import { at } from "@ndrange/compiler";
import type { Liveness } from "../liveness.ts";
import type { AllocatedCode, AllocatedInstruction, Block, MachineFunction, Move } from "../nodes.ts";
import type { VirtualRegister } from "../operands.ts";
import { type Location, type RegisterClass, registerClasses, type StackLocation } from "../operands.ts";
import { createMove, sequenceMoves, type TemporarySlotProvider } from "./parallel-moves.ts";
import { registerLocations } from "./register-file.ts";
import { type Assignment, inMemory, type SpillPlan, type Transfer } from "./spill-plan.ts";
import { assignSpillSlots, type StackFrame } from "./spill-slots.ts";

export function applySpillPlan(
  input: MachineFunction,
  liveness: Liveness,
  plan: SpillPlan,
  allocatableRegisters: Readonly<Record<RegisterClass, readonly number[]>>,
  frame: StackFrame,
): AllocatedCode[] {
  const slots = assignSpillSlots(input, liveness, plan.evictionFrequencies.keys(), frame);
  const storedAtDefinition = new Set<VirtualRegister>();
  const temporarySlots = new Map<string, StackLocation>();
  const getTemporarySlot: TemporarySlotProvider = (purpose, size) =>
    temporarySlots.getOrInsertComputed(`${purpose} ${size}`, () => frame.allocateSlot(size));

  const getLocation = (value: VirtualRegister, assignment: Assignment): Location => {
    if (assignment !== inMemory) return at(registerLocations, assignment);
    const location = value.constant ? ({ kind: "constant", bytes: value.constant } as const) : slots.get(value);
    if (!location) throw new Error(`Internal error: v${value.id} is neither in a register nor spilled`);
    return location;
  };
  const createCopy = (value: VirtualRegister, to: Assignment, from: Assignment): Move =>
    createMove(value, getLocation(value, to), getLocation(value, from));

  const sequenceEdge = (transfers: readonly Transfer[], registerClass: RegisterClass): Move[] => {
    const inClass = transfers.filter(({ source }) => source.registerClass === registerClass);
    if (inClass.every(({ to, from }) => to === from && to !== inMemory)) return [];
    const moves = inClass.map(({ destination, to, source, from }) =>
      createMove(destination, getLocation(destination, to), getLocation(source, from)),
    );
    const widestType = moves.reduce((widest, move) => (move.type.size > widest.type.size ? move : widest)).type;
    return sequenceMoves(moves, { allocatable: allocatableRegisters[registerClass], widestType, getTemporarySlot });
  };

  const rewriteBlock = ({ index, scope }: Block): AllocatedCode => {
    const code: (Move | AllocatedInstruction)[] = [];
    const storeDefinition = (value: VirtualRegister, from: Assignment): void => {
      if (!plan.isStoredAtDefinition(value, scope.frequency)) return;
      storedAtDefinition.add(value);
      code.push(createCopy(value, inMemory, from));
    };
    for (const step of at(plan.steps, index)) {
      switch (step.kind) {
        case "instruction": {
          const { instruction, assignments } = step;
          const locations = instruction.operands.map(({ register }, rank) =>
            getLocation(register, at(assignments, rank)),
          );
          code.push({ kind: "instruction", instruction, locations });
          for (const [rank, { role, register }] of instruction.operands.entries())
            if (role === "definition") storeDefinition(register, at(assignments, rank));
          break;
        }
        case "copy":
          code.push(createCopy(step.value, step.to, step.from));
          break;
        case "parameter":
          storeDefinition(step.value, step.from);
          break;
        case "eviction":
          if (!storedAtDefinition.has(step.value)) code.push(createCopy(step.value, inMemory, step.from));
          break;
        case "edge":
          for (const registerClass of registerClasses)
            for (const move of sequenceEdge(step.transfers, registerClass)) code.push(move);
          break;
      }
    }
    return code;
  };
  return input.blocks.map(rewriteBlock);
}
