import { at } from "@ndrange/compiler";
import { contains, countInstructions, type Instruction, type Procedure } from "@ndrange/compiler/ir";
import { computeLinearForm } from "@ndrange/compiler/passes";

const maximumGangCount = 4;
const maximumUnrolledSize = 3000;

/** A division by a power of two is a shift by now, whose lane offsets are the same in every gang. */
function dividesLocalId(instruction: Instruction): boolean {
  if (instruction.kind !== "operation" || !/^[su](div|rem)$/.test(instruction.opcode)) return false;
  const [dividend, divisor] = [at(instruction.operands, 0), at(instruction.operands, 1)];
  if (divisor.kind !== "constant" || dividend.type !== "i32") return false;
  return computeLinearForm(dividend)
    .terms.keys()
    .every((term) => term.kind === "id" && term.scope === "local" && term.axis === 0);
}

/**
 * Whether each gang of a row gets its own copy of the code. An index such as `id % 27`, as in a mixed-radix FFT, is then
 * a constant in each lane, so its gathers become shuffles.
 */
export function shouldUnrollGangs({ body }: Procedure, gangsPerRow: number): boolean {
  return (
    gangsPerRow <= maximumGangCount &&
    contains(body.instructions, dividesLocalId) &&
    gangsPerRow * countInstructions(body.instructions) <= maximumUnrolledSize
  );
}
