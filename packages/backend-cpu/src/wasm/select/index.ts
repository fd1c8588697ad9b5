/** Instruction selection for legal vector IR. */
import { at } from "@ndrange/compiler";
import type { Atomic, Load, Operation, Value } from "../../vector-ir/nodes.ts";
import { isCrossLane } from "../../vector-ir/opcodes.ts";
import { isScalar } from "../../vector-ir/types.ts";
import { type BranchHint, beginBlock, type Code, end, jumpIf, op } from "../code.ts";
import type { SelectionContext } from "./context.ts";
import { selectCrossLaneOperation } from "./cross-lane.ts";
import { selectAtomic, selectLoad } from "./memory.ts";
import { selectScalarOperation } from "./scalar.ts";
import { selectVectorOperation } from "./vector.ts";

/** Code that pushes the result of `instruction`. */
export function selectValue(context: SelectionContext, instruction: Operation | Load | Atomic): Code {
  if (instruction.kind === "load") return selectLoad(context, instruction);
  if (instruction.kind === "atomic") return selectAtomic(context, instruction);
  if (isCrossLane(instruction.opcode)) return selectCrossLaneOperation(context, instruction);
  return (isScalar(instruction.type) ? selectScalarOperation : selectVectorOperation)(context, instruction);
}

const maximumConditionDepth = 16;

export interface Branch {
  /** The value of the condition for which the branch is taken. */
  readonly outcome: boolean;
  readonly labelDepth: number;
  /** How often it is taken. */
  readonly hint?: BranchHint;
}

/** Each term of an `and` or an `or` gets a branch of its own, which the engine fuses with its comparison. */
export function selectBranch(context: SelectionContext, condition: Value, branch: Branch, conditionDepth = 0): Code {
  const { outcome, labelDepth, hint } = branch;
  const branchOn = (test: Code): Code => jumpIf(labelDepth, outcome ? test : op("i32.eqz", test), hint);
  if (condition.kind !== "operation" || !context.canFold(condition) || conditionDepth > maximumConditionDepth)
    return branchOn(context.read(condition));
  const { opcode, operands } = condition;
  const selectTerm = (index: number, term: Branch): Code =>
    selectBranch(context, at(operands, index), term, conditionDepth + 1);
  if (opcode === "not") return selectTerm(0, { ...branch, outcome: !outcome });
  if (opcode !== "and" && opcode !== "or") return branchOn(selectValue(context, condition));
  // The first term either decides that the branch is taken, or that it is not.
  if ((opcode === "or") === outcome) {
    const term = hint === "likely" ? { outcome, labelDepth } : branch;
    return [selectTerm(0, term), selectTerm(1, branch)];
  }
  const skip: Branch = { outcome: !outcome, labelDepth: 0, hint: hint === "likely" ? "unlikely" : undefined };
  return [beginBlock, selectTerm(0, skip), selectTerm(1, { ...branch, labelDepth: labelDepth + 1 }), end];
}
