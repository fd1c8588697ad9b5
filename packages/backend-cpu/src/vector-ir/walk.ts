import type { Instruction, Operation, Region, Value } from "./nodes.ts";
import type { VectorOpcode } from "./opcodes.ts";

const none: readonly never[] = [];

export function isOperation(value: Value | undefined, opcode: VectorOpcode): value is Operation {
  return value?.kind === "operation" && value.opcode === opcode;
}

export function getRegions(instruction: Instruction): readonly Region[] {
  if (instruction.kind === "if") return [instruction.consequent, instruction.alternate];
  return instruction.kind === "loop" ? [instruction.head, instruction.tail] : none;
}

/** The values that `instruction` reads itself, including the yields of its regions. */
export function getOperands(instruction: Instruction): readonly Value[] {
  switch (instruction.kind) {
    case "operation":
      return instruction.operands;
    case "load":
    case "interleavedLoad":
      return appendMask([instruction.address.base], instruction.mask);
    case "store":
      return appendMask([instruction.address.base, instruction.value], instruction.mask);
    case "interleavedStore":
      return appendMask([instruction.address.base, ...instruction.values], instruction.mask);
    case "atomic":
      return [instruction.address.base, ...instruction.operands];
    case "trap":
      return [instruction.condition];
    case "if":
      return [instruction.condition, ...instruction.consequent.yields, ...instruction.alternate.yields];
    case "loop":
      return [...instruction.initial, instruction.condition, ...instruction.head.yields, ...instruction.tail.yields];
    case "fence":
      return none;
  }
}

const appendMask = (operands: Value[], mask: Value | undefined): Value[] => (mask ? [...operands, mask] : operands);

/** The values that `instruction` makes visible to the instructions after it. */
export function getResults(instruction: Instruction): readonly Value[] {
  if ("results" in instruction) return instruction.results;
  return "type" in instruction ? [instruction] : none;
}

/** Visits instructions in order, each before those nested in it. */
export function walk({ instructions }: Region, visit: (instruction: Instruction) => void): void {
  for (const instruction of instructions) {
    visit(instruction);
    for (const region of getRegions(instruction)) walk(region, visit);
  }
}

/** How often each value is an operand or a yield in `body`. */
export function countUses(body: Region): Map<Value, number> {
  const counts = new Map<Value, number>();
  walk(body, (instruction) => {
    for (const operand of getOperands(instruction)) counts.set(operand, (counts.get(operand) ?? 0) + 1);
  });
  return counts;
}
