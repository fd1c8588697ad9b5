import { at } from "../arrays.ts";
import type { Binding, Loop, Operation, Value } from "../ir/nodes.ts";
import { getInt32Constant } from "../ir/values.ts";
import { findLoopDefinitions } from "../ir/walk.ts";

/** An induction variable: a carried `i32` with a constant step and a loop-invariant exit bound. */
export interface Induction {
  readonly counter: Binding;
  readonly initial: Value;
  readonly step: number;
  readonly bound: Value;
  /** The comparison of `counter` with `bound`. */
  readonly test: Operation;
  /** The loop continues when `counter` equals `bound`. */
  readonly inclusive: boolean;
  readonly signed: boolean;
}

/** The operands of the `and` tree `condition`. */
export function getConjuncts(condition: Value): Value[] {
  const found = new Set([condition]);
  for (const each of found) {
    if (each.kind === "operation" && each.opcode === "and") for (const operand of each.operands) found.add(operand);
  }
  return [...found].filter((each) => each.kind !== "operation" || each.opcode !== "and");
}

export function findInduction(loop: Loop): Induction | undefined {
  for (const test of getConjuncts(loop.condition)) {
    if (test.kind !== "operation" || !["slt", "sle", "ult", "ule"].includes(test.opcode)) continue;
    for (const [index, counter] of loop.carried.entries()) {
      const step = getStep(counter, at(loop.tail.yields, index));
      if (!step || test.operands[step > 0 ? 0 : 1] !== counter) continue;
      const bound = at(test.operands, step > 0 ? 1 : 0);
      if (bound.kind !== "constant" && findLoopDefinitions(loop, [loop.head]).has(bound)) continue;
      const initial = at(loop.initial, index);
      return {
        counter,
        initial,
        step,
        bound,
        test,
        inclusive: test.opcode.endsWith("e"),
        signed: test.opcode[0] === "s",
      };
    }
  }
  return undefined;
}

/** The constant that `next` adds to `counter`. */
export function getStep(counter: Value, next: Value): number | undefined {
  if (next.kind !== "operation" || next.opcode !== "add" || next.operands[0] !== counter) return undefined;
  return getInt32Constant(at(next.operands, 1));
}

/** Whether `loop` provably terminates, assuming that no signed counter overflows. */
export function terminates(loop: Loop): boolean {
  const induction = findInduction(loop);
  return induction !== undefined && (induction.signed || (!induction.inclusive && Math.abs(induction.step) === 1));
}
