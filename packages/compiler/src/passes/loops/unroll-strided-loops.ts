import { findInduction, getStep, type Induction } from "../../analysis/induction.ts";
import { computeLinearForm } from "../../analysis/linear-form.ts";
import { at } from "../../arrays.ts";
import type { Instruction, Load, Loop, Procedure, Region, Value } from "../../ir/nodes.ts";
import { createBinding, i32 } from "../../ir/values.ts";
import { contains, countInstructions, getOperands } from "../../ir/walk.ts";
import { Rewriter } from "../rewriter.ts";

const maximumStep = 2 ** 24;

export interface StridedUnrollOptions {
  readonly allowsStores?: boolean;
  /** The unroll factor for a loop of `size` instructions. */
  getUnrollFactor(size: number): number;
  /** Whether unrolling benefits `load`, whose address advances by `stride` bytes in each iteration of `loop`. */
  isProfitable(load: Load, stride: number, loop: Loop): boolean;
}

/**
 * Partially unrolls loops with strided loads, so that the loads can merge into vectors or overlap their latency.
 * Returns undefined if there is no such loop.
 */
export function unrollStridedLoops(procedure: Procedure, options: StridedUnrollOptions): Procedure | undefined {
  const isStridedLoop = (each: Instruction): boolean =>
    each.kind === "loop" && matchStridedLoop(each, options) !== undefined;
  return contains(procedure.body.instructions, isStridedLoop)
    ? new StridedLoopUnroller(options).run(procedure)
    : undefined;
}

function matchStridedLoop(loop: Loop, options: StridedUnrollOptions): Induction | undefined {
  const { allowsStores, getUnrollFactor, isProfitable } = options;
  const { head, tail, condition } = loop;
  const induction = findInduction(loop);
  if (!induction || induction.step < 1 || induction.step > maximumStep || induction.test !== condition)
    return undefined;
  const isSimple =
    loop.unrollHint !== 1 &&
    head.instructions.every(({ kind }) => kind === "operation") &&
    getUnrollFactor(countInstructions([loop])) > 1 &&
    !contains(
      tail.instructions,
      ({ kind }) => /^(loop|barrier|subGroup)$/.test(kind) || (kind === "store" && !allowsStores),
    );
  const isStridedLoad = (each: Instruction): boolean => {
    if (each.kind !== "load" || each.access.space === "private") return false;
    const { terms } = computeLinearForm(each.access.address);
    const stride = loop.carried.reduce(
      (sum, counter, index) => sum + (terms.get(counter) ?? 0) * (getStep(counter, at(tail.yields, index)) ?? 0),
      0,
    );
    return stride !== 0 && isProfitable(each, stride, loop);
  };
  return isSimple && tail.instructions.some(isStridedLoad) ? induction : undefined;
}

class StridedLoopUnroller extends Rewriter {
  private readonly options: StridedUnrollOptions;

  constructor(options: StridedUnrollOptions) {
    super();
    this.options = options;
  }

  protected override rewriteLoop(old: Loop): void {
    const induction = matchStridedLoop(old, this.options);
    super.rewriteLoop(old, induction && this.emitUnrolledLoop(old, induction));
  }

  /** Emits the unrolled loop. Returns the initial values of the remainder loop. */
  private emitUnrolledLoop(old: Loop, { counter, step, bound, inclusive, signed }: Induction): Value[] {
    const { builder } = this;
    const factor = this.options.getUnrollFactor(countInstructions([old]));
    // `bound - margin` must not wrap around. With an inclusive bound, the remainder loop may run `factor` iterations.
    const margin = (factor - 1) * step + (inclusive ? 1 : 0);
    const floor = i32((signed ? -(2 ** 31) : 0) + margin);
    const end = builder.op("sub", builder.op(signed ? "smax" : "umax", this.value(bound), floor), i32(margin));
    const initial = this.mapValues(old.initial);
    const carried = initial.map(({ type }) => createBinding(type));
    const current = at(carried, old.carried.indexOf(counter));
    const { instructions, yields } = builder.buildRegion(() => [builder.op(signed ? "slt" : "ult", current, end)]);
    const tail = builder.buildRegion(() => {
      let state: readonly Value[] = carried;
      for (let iteration = 0; iteration < factor; iteration++) {
        this.bind(old.carried, state);
        this.inlineRegion(old.head);
        state = this.inlineRegion(old.tail);
      }
      return state;
    });
    const results = carried.map(({ type }) => createBinding(type));
    const head = { instructions, yields: carried };
    builder.append({
      ...old,
      carried,
      initial,
      head,
      condition: at(yields, 0),
      tail: hoistLoadsAboveAtomics(tail),
      results,
    });
    return results;
  }
}

/** Moves buffer loads above local atomics. They cannot alias, but drivers do not reorder them. */
function hoistLoadsAboveAtomics(region: Region): Region {
  const isLocalAtomic = (each: Instruction): boolean => each.kind === "atomic" && each.access.space === "local";
  const isPlain = (each: Instruction): boolean =>
    each.kind === "operation" || (each.kind === "load" && !each.access.volatile && each.access.space !== "local");
  const { instructions } = region;
  if (!instructions.every((each) => isPlain(each) || isLocalAtomic(each))) return region;
  const late = new Set<Instruction | Value>();
  for (const each of instructions) {
    if (isLocalAtomic(each) || getOperands(each).some((operand) => late.has(operand))) late.add(each);
  }
  return { ...region, instructions: instructions.toSorted((a, b) => Number(late.has(a)) - Number(late.has(b))) };
}
