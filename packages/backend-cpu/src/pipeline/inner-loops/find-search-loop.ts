/** Recognizes a loop that only advances its counters until a test of contiguous loads fails, as `strlen` does. */
import { at } from "@ndrange/compiler";
import { contains, type If, type Instruction, type Loop, type Value, walk } from "@ndrange/compiler/ir";
import { splitOffset } from "@ndrange/compiler/passes";
import { computeDifference } from "./dependences.ts";
import { analyzeStrides, maximumStride } from "./strides.ts";

export interface SearchLoop {
  readonly kind: "search";
  /** The constant that each iteration adds to each carried value. It is 0 for one that changes only at the exit. */
  readonly steps: ReadonlyMap<Value, number>;
}

/** Every iteration that continues runs all loads, so those of the next few are within reach of valid ones. */
export function findSearchLoop(loop: Loop, lanes: number): SearchLoop | undefined {
  const { carried, head, tail } = loop;
  if (tail.instructions.some(({ kind }) => kind !== "operation")) return undefined;
  if (contains(head.instructions, ({ kind }) => !/^(operation|load|if)$/.test(kind))) return undefined;
  const path = new ContinuingPath(loop);
  const steps = new Map<Value, number>();
  for (const [position, value] of carried.entries()) {
    const { base, displacement } = splitOffset(path.resolve(at(tail.yields, position)));
    if (!base || path.resolve(base) !== value) return undefined;
    steps.set(value, displacement);
  }
  if (path.isShorterThan(lanes, steps) || path.skipsLoads(head.instructions)) return undefined;
  const getStride = analyzeStrides(loop, steps);
  const strides: number[] = [];
  walk(head.instructions, (each) => {
    if (each.kind === "load") strides.push(Math.abs(getStride(each.access.address)));
  });
  const isContiguous = strides.every((stride) => stride <= maximumStride) && strides.some((stride) => stride > 0);
  return isContiguous ? { kind: "search", steps } : undefined;
}

/** What holds in every iteration whose condition is true. */
class ContinuingPath {
  private readonly loop: Loop;
  private readonly outcomes = new Map<Value, boolean>();
  /** The branch that defines each result, and the index of the result. */
  private readonly definitions = new Map<Value, [If, number]>();

  constructor(loop: Loop) {
    this.loop = loop;
    walk(loop.head.instructions, (each) => {
      if (each.kind === "if")
        for (const [index, result] of each.results.entries()) this.definitions.set(result, [each, index]);
    });
    this.assume(loop.condition, true);
  }

  /** Looks through the branches and selections that the path decides. */
  resolve(value: Value): Value {
    const [condition, whenTrue, whenFalse] = this.getChoice(value) ?? [];
    const outcome = condition && this.outcomes.get(condition);
    return outcome === undefined ? value : this.resolve((outcome ? whenTrue : whenFalse) as Value);
  }

  /** Whether a load of `instructions` may lie outside the path. */
  skipsLoads(instructions: readonly Instruction[]): boolean {
    return instructions.some((each) => {
      if (each.kind !== "if") return false;
      const outcome = this.outcomes.get(each.condition);
      return [each.alternate, each.consequent].some((side, index) =>
        outcome === (index === 1)
          ? this.skipsLoads(side.instructions)
          : contains(side.instructions, ({ kind }) => kind === "load"),
      );
    });
  }

  /** Whether a counter reaches its bound in fewer than `tripCount` iterations. */
  isShorterThan(tripCount: number, steps: ReadonlyMap<Value, number>): boolean {
    const { carried, initial } = this.loop;
    return this.outcomes.entries().some(([test, outcome]) => {
      if (!outcome || test.kind !== "operation" || !/^[su]l[te]$/.test(test.opcode) || test.operands[0]?.type !== "i32")
        return false;
      const [low, high] = test.operands as [Value, Value];
      const getInitial = (value: Value): Value => initial[(carried as readonly Value[]).indexOf(value)] ?? value;
      const range = computeDifference(getInitial(high), getInitial(low));
      const step = (steps.get(low) ?? 0) - (steps.get(high) ?? 0);
      return range.terms.size === 0 && range.constant < tripCount * step;
    });
  }

  private assume(value: Value, outcome: boolean): void {
    if (this.outcomes.has(value)) return;
    this.outcomes.set(value, outcome);
    if (value.kind === "operation" && value.opcode === "not") this.assume(at(value.operands, 0), !outcome);
    if (value.kind === "operation" && value.opcode === (outcome ? "and" : "or"))
      for (const operand of value.operands) this.assume(operand, outcome);
    const choice = this.getChoice(value);
    if (!choice) return;
    const [condition, whenTrue, whenFalse] = choice;
    const isOpposite = (side: Value): boolean => side.kind === "constant" && side.value !== outcome;
    if (isOpposite(whenTrue) === isOpposite(whenFalse)) return;
    this.assume(condition, isOpposite(whenFalse));
    this.assume(isOpposite(whenFalse) ? whenTrue : whenFalse, outcome);
  }

  /** The operands of the `select` that `value` equals, if it is one or the result of a branch. */
  private getChoice(value: Value): [Value, Value, Value] | undefined {
    if (value.kind === "operation")
      return value.opcode === "select" ? (value.operands as [Value, Value, Value]) : undefined;
    const definition = this.definitions.get(value);
    if (!definition) return undefined;
    const [{ condition, consequent, alternate }, index] = definition;
    return [condition, at(consequent.yields, index), at(alternate.yields, index)];
  }
}
