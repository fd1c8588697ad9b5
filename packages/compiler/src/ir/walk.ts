import type { Access, Instruction, Leaf, Loop, Region, Value } from "./nodes.ts";

const none: readonly never[] = [];

export function isLeaf(value: Value): value is Leaf {
  const { kind } = value;
  return kind === "constant" || kind === "undefined" || kind === "address" || kind === "id";
}

export function getRegions(instruction: Instruction): readonly Region[] {
  if (instruction.kind === "if") return [instruction.consequent, instruction.alternate];
  return instruction.kind === "loop" ? [instruction.head, instruction.tail] : none;
}

export function getAccess(instruction: Instruction): Access | undefined {
  const { kind } = instruction;
  return kind === "load" || kind === "store" || kind === "atomic" ? instruction.access : undefined;
}

/** The values that an instruction reads itself, with the yields of its regions but not their instructions. */
export function getOperands(instruction: Instruction): readonly Value[] {
  switch (instruction.kind) {
    case "operation":
    case "subGroup":
    case "call":
      return instruction.operands;
    case "load":
      return [instruction.access.address];
    case "store":
      return [instruction.access.address, instruction.value];
    case "atomic":
      return [instruction.access.address, ...instruction.operands];
    case "check":
      return [instruction.value, instruction.limit];
    case "set":
      return [instruction.value];
    case "if":
      return [instruction.condition, ...instruction.consequent.yields, ...instruction.alternate.yields];
    case "loop":
      return [...instruction.initial, instruction.condition, ...instruction.head.yields, ...instruction.tail.yields];
    default:
      return none;
  }
}

/** The values that an instruction makes visible to those after it. */
export function getResults(instruction: Instruction): readonly Value[] {
  switch (instruction.kind) {
    case "operation":
    case "load":
    case "atomic":
    case "get":
      return [instruction];
    case "subGroup":
      return instruction.opcode === "barrier" ? none : [instruction];
    case "call":
    case "if":
    case "loop":
      return instruction.results;
    default:
      return none;
  }
}

/** Visits instructions in order, each before those nested in it. */
export function walk(instructions: readonly Instruction[], visit: (instruction: Instruction) => void): void {
  for (const instruction of instructions) {
    visit(instruction);
    for (const region of getRegions(instruction)) walk(region.instructions, visit);
  }
}

export function contains(instructions: readonly Instruction[], test: (instruction: Instruction) => boolean): boolean {
  return instructions.some(
    (instruction) => test(instruction) || getRegions(instruction).some((region) => contains(region.instructions, test)),
  );
}

export function countInstructions(instructions: readonly Instruction[]): number {
  let count = 0;
  walk(instructions, () => count++);
  return count;
}

export function hasBarrier(instruction: Instruction): boolean {
  return contains([instruction], ({ kind }) => kind === "barrier");
}

export function hasSubGroupOperation(instruction: Instruction): boolean {
  return contains([instruction], ({ kind }) => kind === "subGroup");
}

/**
 * The carried values of `loop` and the top-level definitions in `regions`. Any other value that they use is
 * loop-invariant.
 */
export function findLoopDefinitions(loop: Loop, regions: readonly Region[] = getRegions(loop)): Set<Value> {
  const definitions = new Set<Value>(loop.carried);
  for (const { instructions } of regions) {
    for (const instruction of instructions) for (const value of getResults(instruction)) definitions.add(value);
  }
  return definitions;
}

/** The values that these instructions read and do not define, leaves included. */
export function findFreeValues(instructions: readonly Instruction[]): Set<Value> {
  const used = new Set<Value>();
  const defined: Value[] = [];
  walk(instructions, (instruction) => {
    for (const operand of getOperands(instruction)) used.add(operand);
    defined.push(...getResults(instruction));
    if (instruction.kind === "loop") defined.push(...instruction.carried);
  });
  for (const value of defined) used.delete(value);
  return used;
}
