import { at } from "@ndrange/compiler";
import { getOperands, getRegions, type Instruction, type Loop, type Opcode, type Value } from "@ndrange/compiler/ir";

/** A float reduction is missing, because a work-item keeps the order of its float operations. */
const reductionOpcodes = new Set<Opcode>(["add", "and", "or", "xor", "smin", "smax", "umin", "umax"]);

/**
 * Matches a carried value that only passes through one associative operation, any number of times and under any
 * conditions that do not depend on it. Returns that operation.
 */
export function matchReduction({ carried, head, tail }: Loop, index: number): Opcode | undefined {
  const accumulator = at(carried, index);
  /** The accumulator, each combined with terms that do not depend on it. */
  const partials = new Set<Value>([accumulator]);
  const opcodes = new Set<Opcode>();
  const isPartial = (value: Value): boolean => partials.has(value);

  /** False if `instruction` uses a partial result in any other way. */
  const visit = (instruction: Instruction): boolean => {
    if (instruction.kind === "if") {
      const { condition, consequent, alternate, results } = instruction;
      return (
        !isPartial(condition) &&
        getRegions(instruction).every(({ instructions }) => instructions.every(visit)) &&
        results.every((result, position) =>
          visitChoice(result, at(consequent.yields, position), at(alternate.yields, position)),
        )
      );
    }
    const operands = getOperands(instruction);
    const partialCount = operands.filter(isPartial).length;
    if (partialCount === 0) return true;
    if (instruction.kind !== "operation") return false;
    if (instruction.opcode === "select") return visitChoice(instruction, at(operands, 1), at(operands, 2));
    opcodes.add(instruction.opcode);
    partials.add(instruction);
    return partialCount === 1 && reductionOpcodes.has(instruction.opcode);
  };
  const visitChoice = (result: Value, first: Value, second: Value): boolean => {
    if (isPartial(first)) partials.add(result);
    return isPartial(first) === isPartial(second);
  };

  const isReduction =
    accumulator.type !== "bool" &&
    [...head.instructions, ...tail.instructions].every(visit) &&
    tail.yields.every((value, position) => isPartial(value) === (position === index));
  return isReduction && opcodes.size === 1 ? [...opcodes][0] : undefined;
}
