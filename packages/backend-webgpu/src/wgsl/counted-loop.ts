/**
 * Dawn adds a 64-bit counter to every loop that it can't prove finite. It recognizes only one form: a `for` whose own
 * variable steps by 1 toward a constant. This finds the loops that can be written that way.
 */
import { type Binding, contains, type Instruction, type Loop } from "@ndrange/compiler/ir";
import { boundTripCount, findInduction, getConjuncts, type Induction } from "@ndrange/compiler/passes";
import { type FunctionWriter, formatUnsigned } from "./code.ts";

export interface CountedLoop {
  /** The `for` line. */
  readonly header: string;
  readonly index: string;
  /** The carried value that equals the index, if one does. */
  readonly counter?: Binding;
  /**
   * The header exits exactly when the loop's condition would. Otherwise it only sets an upper bound on the trip count.
   */
  readonly exact: boolean;
}

export function matchCountedLoop(code: FunctionWriter, loop: Loop): CountedLoop | undefined {
  // The head runs once more than the tail, so it is repeated after the `for`.
  if (contains(loop.head.instructions, (instruction) => !isRepeatable(instruction))) return undefined;
  const induction = findInduction(loop);
  const counted = induction && createCountedLoop(code, induction);
  return counted && { ...counted, exact: counted.exact && getConjuncts(loop.condition).length === 1 };
}

function isRepeatable(instruction: Instruction): boolean {
  if (instruction.kind === "load") return !instruction.access.volatile && !instruction.broadcast;
  return instruction.kind === "operation" || instruction.kind === "if";
}

function createCountedLoop(code: FunctionWriter, induction: Induction): CountedLoop | undefined {
  const { counter, initial, step, bound, signed } = induction;
  const { maximum, mayWrap, end } = boundTripCount(induction);
  const hasConstantBound = bound.kind === "constant";
  // C does not let a signed counter wrap.
  if (mayWrap && (!signed || hasConstantBound)) return undefined;

  const index = code.allocateName();
  if (Math.abs(step) === 1 && !mayWrap) {
    const current = signed ? `bitcast<i32>(${index})` : index;
    const last = `${signed ? "i32" : "u32"}(${end})`;
    const rest = step > 0 ? `${current} < ${last}; ${index}++` : `${last} < ${current}; ${index}--`;
    return {
      header: `for (var ${index} = ${code.formatValue(initial)}; ${rest})`,
      index,
      counter,
      exact: hasConstantBound,
    };
  }

  const exact = hasConstantBound && initial.kind === "constant";
  const tripCount = exact ? maximum : 2 ** 32 - 1;
  return { header: `for (var ${index} = 0u; ${index} < ${formatUnsigned(tripCount)}; ${index}++)`, index, exact };
}
