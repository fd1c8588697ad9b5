import { getArgumentWordOffset } from "../../analysis/argument-words.ts";
import { findInduction, type Induction, terminates } from "../../analysis/induction.ts";
import { computeLinearForm, type LinearForm } from "../../analysis/linear-form.ts";
import { anyInteger, computeRange, type Range } from "../../analysis/ranges.ts";
import { getIdRange, type LaunchFacts } from "../../argument-buffer.ts";
import { at } from "../../arrays.ts";
import type { Instruction, Loop, Procedure, Value } from "../../ir/nodes.ts";
import { createBinding, i32 } from "../../ir/values.ts";
import { contains, hasSubGroupOperation } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";

/**
 * Rewrites a loop such as `for (i = x - r; i <= x + r; i++)` to count from zero. Its exit condition is then uniform, so
 * it needs no mask and can be unrolled. Returns undefined if there is no such loop.
 */
export function normalizeInductionVariables(procedure: Procedure, facts: LaunchFacts): Procedure | undefined {
  const hasWindow = contains(procedure.body.instructions, (each) => each.kind === "loop" && !!matchWindow(each));
  return hasWindow ? new WindowRewriter(facts).run(procedure) : undefined;
}

/** An induction whose start and bound vary together, at a `distance` that depends only on the launch. */
interface Window extends Induction {
  readonly distance: LinearForm;
}

function matchWindow(loop: Loop): Window | undefined {
  const induction = terminates(loop) ? findInduction(loop) : undefined;
  if (induction?.step !== 1 || induction.initial.kind === "constant") return undefined;
  const { bound, initial } = induction;
  const distance = computeLinearForm({ kind: "operation", type: "i32", opcode: "sub", operands: [bound, initial] });
  const isFixed = (term: Value): boolean => getArgumentWordOffset(term) !== undefined;
  if (![...distance.terms.keys()].every(isFixed) || [...computeLinearForm(initial).terms.keys()].every(isFixed))
    return undefined;
  return { ...induction, distance };
}

class WindowRewriter extends Rewriter {
  private readonly facts: LaunchFacts;
  /** For the exit test of each loop being rewritten, the function that emits its replacement. */
  private readonly tests = new Map<Instruction, () => Value>();

  constructor(facts: LaunchFacts) {
    super();
    this.facts = facts;
  }

  protected override instruction(old: Instruction): void {
    const test = this.tests.get(old);
    if (test && old.kind === "operation") this.values.set(old, test());
    else super.instruction(old);
  }

  protected override rewriteLoop(old: Loop): void {
    const window = matchWindow(old);
    if (!window || !old.head.instructions.includes(window.test) || old.head.instructions.some(hasSubGroupOperation)) {
      super.rewriteLoop(old);
      return;
    }
    const { builder } = this;
    const [initial, bound] = [this.value(window.initial), this.value(window.bound)];
    const start: Range = computeRange(initial, (value) => getIdRange(value, this.facts));
    const { distance, signed } = window;
    const isKnown = distance.terms.size === 0 && distance.constant >= 0;
    if (isKnown && start.max + distance.constant < anyInteger.max && (signed || start.min >= 0)) {
      this.bind(old.results, this.emitNormalizedLoop(old, window, i32(distance.constant)));
      return;
    }
    // The bound may have wrapped around, or be below the start.
    const emitSkippedLoop = (): Value[] => {
      this.bind(old.carried, this.mapValues(old.initial));
      return this.inlineRegion(old.head);
    };
    const emitLoop = (): Value[] => this.emitNormalizedLoop(old, window, this.buildSum(distance));
    this.bind(old.results, builder.buildIf(builder.op(window.test.opcode, initial, bound), emitLoop, emitSkippedLoop));
  }

  /** Uses only the terms of `form`, which are uniform, so that uniformity analysis proves the result uniform. */
  private buildSum(form: LinearForm): Value {
    const { builder } = this;
    let sum: Value = i32(form.constant);
    for (const [term, scale] of form.terms)
      sum = builder.op("add", sum, builder.op("mul", this.value(term), i32(scale)));
    return sum;
  }

  private emitNormalizedLoop(old: Loop, { counter, test, inclusive }: Induction, distance: Value): Value[] {
    const { builder } = this;
    const tripCount = builder.op("add", distance, i32(inclusive ? 1 : 0));
    const counterIndex = old.carried.indexOf(counter);
    const starts = this.mapValues(old.initial);
    const carried = starts.map(({ type }) => createBinding(type));
    const iteration = at(carried, counterIndex);
    this.bind(old.carried, carried);
    this.tests.set(test, () => builder.op("ult", iteration, tripCount));
    const head = builder.buildRegion(() => {
      this.values.set(counter, builder.op("add", at(starts, counterIndex), iteration));
      return this.inlineRegion(old.head);
    });
    this.tests.delete(test);
    const condition = this.value(old.condition);
    const tail = builder.buildRegion(() =>
      this.inlineRegion(old.tail).with(counterIndex, builder.op("add", iteration, i32(1))),
    );
    const results = head.yields.map(({ type }) => createBinding(type));
    builder.append({ ...old, carried, initial: starts.with(counterIndex, i32(0)), head, condition, tail, results });
    return results;
  }
}
