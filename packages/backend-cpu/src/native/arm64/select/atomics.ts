/**
 * Sequentially consistent atomics for ARMv8.0, which has only exclusive loads and stores. A whole loop is one machine
 * instruction, because a spill between the load and the store could clear the exclusive monitor on every attempt.
 */
import type { Atomic } from "../../../vector-ir/nodes.ts";
import { generalType, type VirtualRegister } from "../../machine/operands.ts";
import { instructionSize } from "../encoding/encoding.ts";
import { type ConditionName, getConditionCode } from "../encoding/fields.ts";
import { scratchRegister, secondScratchRegister } from "../registers.ts";
import { getShape } from "../shapes.ts";
import { selectPointer } from "./addresses.ts";
import {
  type Argument,
  type Context,
  createStep,
  emitGeneral,
  emitSequence,
  emitSteps,
  type VirtualStep,
} from "./emit.ts";
import { extremumConditions, integerOpcodes } from "./scalar-integers.ts";

export function selectAtomic(context: Context, atomic: Atomic): VirtualRegister {
  const [shape, pointer] = [getShape(atomic.type), selectPointer(context, atomic.address)];
  if (atomic.opcode === "load") return emitGeneral(context, "ldar", shape, pointer);
  const createLoop = (old: VirtualRegister): VirtualStep[] => {
    const { steps, desired } = selectUpdate(context, atomic, old);
    const attempt = [
      createStep("ldaxr", shape, old, pointer),
      ...steps,
      createStep("stlxr", shape, secondScratchRegister, desired, pointer),
    ];
    return [...attempt, createStep("cbnz", "w", secondScratchRegister, -instructionSize * attempt.length)];
  };
  return emitSequence(context, generalType, createLoop, { isEarlyClobber: true });
}

/** The steps between the load of `old` and the store of `desired`. */
function selectUpdate(
  context: Context,
  { opcode, type, operands }: Atomic,
  old: VirtualRegister,
): { steps: VirtualStep[]; desired: Argument } {
  const shape = getShape(type);
  const [operand, replacement] = operands.map((value) => context.getRegister(value)) as [
    VirtualRegister,
    VirtualRegister,
  ];
  if (opcode === "exchange") return { steps: [], desired: operand };
  const arithmetic = integerOpcodes[opcode];
  if (arithmetic)
    return { steps: [createStep(arithmetic, shape, scratchRegister, old, operand)], desired: scratchRegister };
  const comparison = createStep("cmp", shape, old, operand);
  if (opcode === "compareExchange") {
    // On a mismatch, skip the store and the retry.
    const exit = createStep("bCondition", "x", getConditionCode("ne"), 3 * instructionSize);
    return { steps: [comparison, exit], desired: replacement };
  }
  const keepsOld = getConditionCode(extremumConditions[opcode] as ConditionName);
  return {
    steps: [comparison, createStep("csel", shape, scratchRegister, old, operand, keepsOld)],
    desired: scratchRegister,
  };
}

export function selectFence(context: Context): void {
  emitSteps(context, [createStep("dmb", "x")]);
}
