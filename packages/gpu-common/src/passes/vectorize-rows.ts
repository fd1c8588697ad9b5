/**
 * Vectorizes the loads of a loop over a row of a sparse matrix or a graph, whose first index is loaded from memory.
 * Each iteration loads four aligned elements, and runs the loop's body for those that are in the row. So a thread
 * fetches each sector once, and clamps one address for four loads.
 */

import { argumentBufferObject, at } from "@ndrange/compiler";
import {
  contains,
  countInstructions,
  createBinding,
  type Instruction,
  i32,
  type Load,
  type Loop,
  type Procedure,
  type Value,
} from "@ndrange/compiler/ir";
import { computeLinearForm, findInduction, type Induction, Rewriter } from "@ndrange/compiler/passes";

const lanes = [0, 1, 2, 3];
const maximumLoopSize = 200;

interface RowLoop {
  readonly induction: Induction;
  /** The loads of the word of a buffer whose index is the loop's counter. */
  readonly loads: readonly Load[];
}

export function vectorizeRows(procedure: Procedure): Procedure {
  const isRowLoop = (instruction: Instruction): boolean => instruction.kind === "loop" && !!matchRowLoop(instruction);
  return contains(procedure.body.instructions, isRowLoop) ? new RowVectorizer().run(procedure) : procedure;
}

function matchRowLoop(loop: Loop): RowLoop | undefined {
  const induction = findInduction(loop);
  if (induction?.step !== 1 || induction.inclusive || induction.test !== loop.condition) return undefined;
  const isLoaded = (value: Value): boolean => value.kind === "load" && value.access.object !== argumentBufferObject;
  const isSimple =
    loop.unrollHint !== 1 &&
    computeLinearForm(induction.initial).terms.keys().some(isLoaded) &&
    loop.head.instructions.every(({ kind }) => kind === "operation") &&
    !contains(loop.tail.instructions, preventsEarlyLoads) &&
    countInstructions([loop]) <= maximumLoopSize;
  const isRowLoad = (instruction: Instruction): instruction is Load => {
    if (instruction.kind !== "load") return false;
    const { space, address, bytes, volatile } = instruction.access;
    const { terms, constant } = computeLinearForm(address);
    const isElement = bytes === 4 && constant === 0 && terms.size === 1 && terms.get(induction.counter) === 4;
    return isElement && !volatile && (space === "global" || space === "constant");
  };
  const loads = isSimple ? loop.tail.instructions.filter(isRowLoad) : [];
  return loads.length > 0 ? { induction, loads } : undefined;
}

function preventsEarlyLoads(instruction: Instruction): boolean {
  if (instruction.kind === "store" || instruction.kind === "atomic") return instruction.access.space === "global";
  return instruction.kind !== "operation" && instruction.kind !== "load" && instruction.kind !== "if";
}

class RowVectorizer extends Rewriter {
  /** The values of the row's loads, for the iteration that is being emitted. */
  private preloaded = new Map<Instruction, Value>();

  protected override instruction(old: Instruction): void {
    const value = this.preloaded.get(old);
    if (value) this.values.set(old as Load, value);
    else super.instruction(old);
  }

  protected override rewriteLoop(old: Loop): void {
    const match = matchRowLoop(old);
    if (!match) {
      super.rewriteLoop(old);
      return;
    }
    const { builder } = this;
    const { counter, initial, bound, signed } = match.induction;
    const start = this.value(initial);
    const end = builder.op(signed ? "smax" : "umax", this.value(bound), start);
    const length = builder.op("sub", end, start);
    // This is ceil((start % 4 + length) / 4), without an overflow.
    const edgeLength = builder.op("add", builder.op("and", start, i32(3)), builder.op("and", length, i32(3)));
    const edgeCount = builder.op("ushr", builder.op("add", edgeLength, i32(3)), i32(2));
    const vectorCount = builder.op("add", builder.op("ushr", length, i32(2)), edgeCount);
    const firstIndex = builder.op("and", start, i32(-4));

    const vectorIndex = createBinding("i32");
    const state = old.carried.map(({ type }) => createBinding(type));
    const test = builder.buildRegion(() => [builder.op("ult", vectorIndex, vectorCount)]);
    const tail = builder.buildRegion(() => {
      const base = builder.op("add", firstIndex, builder.op("shl", vectorIndex, i32(2)));
      const isInRow = (index: Value): Value => builder.op("ult", builder.op("sub", index, start), length);
      return [builder.op("add", vectorIndex, i32(1)), ...this.emitIterations(old, match, base, state, isInRow)];
    });
    const results = state.map(({ type }) => createBinding(type));
    builder.append({
      ...old,
      carried: [vectorIndex, ...state],
      initial: [i32(0), ...this.mapValues(old.initial)],
      head: { instructions: test.instructions, yields: state },
      condition: at(test.yields, 0),
      tail,
      results,
      unrollHint: 1,
    });
    this.bind(old.carried, results);
    this.bind([counter], [end]);
    this.bind(old.results, this.inlineRegion(old.head));
  }

  /** Emits the iterations from the index `base` on, given the carried values `state`. Returns those after them. */
  private emitIterations(
    old: Loop,
    { induction, loads }: RowLoop,
    base: Value,
    state: readonly Value[],
    isInRow: (index: Value) => Value,
  ): readonly Value[] {
    const { builder } = this;
    const iterations = lanes.map((lane) => {
      const index = builder.op("add", base, i32(lane));
      const address = builder.op("shl", index, i32(2));
      const emitLoad = (load: Load): Value => builder.append({ ...load, access: { ...load.access, address } });
      return { index, preloaded: new Map<Instruction, Value>(loads.map((load) => [load, emitLoad(load)])) };
    });
    let carried = state;
    for (const { index, preloaded } of iterations) {
      const emitBody = (): Value[] => {
        this.preloaded = preloaded;
        this.bind(old.carried, carried);
        this.bind([induction.counter], [index]);
        this.inlineRegion(old.head);
        return this.inlineRegion(old.tail);
      };
      carried = builder.buildIf(isInRow(index), emitBody, () => [...carried]);
    }
    return carried;
  }
}
