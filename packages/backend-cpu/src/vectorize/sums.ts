/**
 * `simplify` moves the constant of a sum outward, which suits addresses. In a running sum whose steps are used too, as
 * in a hash's rounds, each step then takes two additions: one without the constant and one with it. Rebasing continues
 * the sum from the second, so that the first is dead.
 */
import { at } from "@ndrange/compiler";
import {
  getAccess,
  type Instruction,
  type Operation,
  type Procedure,
  type Value as ScalarValue,
  walk,
} from "@ndrange/compiler/ir";
import type { Value } from "../vector-ir/nodes.ts";
import type { Gang } from "./gang.ts";

/** A scalar IR value plus `offset`. */
interface RebasedValue {
  readonly vector: Value;
  readonly offset: bigint;
}

const isSum = (instruction: Instruction): instruction is Operation =>
  instruction.kind === "operation" && instruction.opcode === "add";

/** The constant term of a sum, if it has one. */
function getConstantTerm(instruction: Instruction): bigint | undefined {
  const term = isSum(instruction) ? at(instruction.operands, 1) : undefined;
  return term?.kind === "constant" ? BigInt(term.value) : undefined;
}

export class SumRebaser {
  private readonly gang: Gang;
  /** The sums that are used only in sums that end by adding a constant, which can absorb any offset. */
  private readonly partialSums = new Set<Instruction>();
  private readonly rebasedValues = new Map<ScalarValue, RebasedValue>();

  constructor(procedure: Procedure, gang: Gang) {
    this.gang = gang;
    const sums: Operation[] = [];
    walk(procedure.body.instructions, (each) => {
      if (isSum(each) && !gang.shapes(each) && getConstantTerm(each) === undefined) sums.push(each);
    });
    for (const sum of sums.toReversed())
      if (this.isPlainVector(sum) && gang.getUsers(sum).every((user) => this.absorbsOffset(user)))
        this.partialSums.add(sum);
  }

  /** Call it for each operation, in order. Returns the vector of a sum that adds a constant to a partial sum. */
  rebase(operation: Operation): Value | undefined {
    if (this.partialSums.has(operation)) {
      this.rebasedValues.set(operation, this.buildPartialSum(operation));
      return undefined;
    }
    const constant = getConstantTerm(operation);
    const term = constant === undefined ? undefined : this.rebasedValues.get(at(operation.operands, 0));
    return term && this.gang.builder.apply("add", term.vector, (constant as bigint) - term.offset);
  }

  private buildPartialSum(sum: Operation): RebasedValue {
    const { gang } = this;
    const [a, b] = sum.operands.map(
      (operand) => this.rebasedValues.get(operand) ?? { vector: gang.getVector(operand), offset: 0n },
    ) as [RebasedValue, RebasedValue];
    const [vector, offset] = [gang.builder.apply("add", a.vector, b.vector), a.offset + b.offset];
    const constants = gang.getUsers(sum).map(getConstantTerm);
    const continues = constants.includes(undefined);
    const newOffset = (continues ? constants.find((constant) => constant !== undefined) : undefined) ?? offset;
    return { vector: gang.builder.apply("add", vector, newOffset - offset), offset: newOffset };
  }

  private isPlainVector(sum: Operation): boolean {
    return !this.gang.narrowValues.has(sum) && !this.gang.memoryPlan.getOffsets(sum);
  }

  /** The constant of an address is a displacement, which takes no addition. */
  private absorbsOffset(user: Instruction): boolean {
    if (!isSum(user) || getConstantTerm(user) === undefined) return this.partialSums.has(user);
    return this.isPlainVector(user) && this.gang.getUsers(user).every((each) => getAccess(each)?.address !== user);
  }
}
