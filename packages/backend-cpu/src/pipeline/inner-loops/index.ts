/**
 * Loop vectorization, for a kernel that runs one work-item at a time. The lanes take consecutive iterations of its
 * parallel loops and its searches. Everything else is uniform, and so still runs once.
 */
import { at } from "@ndrange/compiler";
import {
  contains,
  createConstant,
  createWorkItemId,
  getAccess,
  type Instruction,
  i32,
  type Loop,
  type Opcode,
  type Procedure,
  type Value,
  type Variable,
  walk,
} from "@ndrange/compiler/ir";
import { IfConverter } from "../if-converter.ts";
import { testIndependence } from "./dependences.ts";
import { findParallelLoop, type ParallelLoop } from "./find-parallel-loop.ts";
import { findSearchLoop, type SearchLoop } from "./find-search-loop.ts";

/** Every lane would repeat these. */
const isRepeatedByLanes = (instruction: Instruction): boolean =>
  instruction.kind === "atomic" || instruction.kind === "subGroup" || getAccess(instruction)?.volatile === true;

/** `procedure` uses no work-item id. If the result is another one, its `local.x` is the index of one of `lanes`. */
export function vectorizeInnerLoops(procedure: Procedure, lanes: number, disjointBuffers: boolean): Procedure {
  const loops = findVectorizableLoops(procedure, lanes, disjointBuffers);
  return loops.size > 0 ? new LoopVectorizer(loops, lanes).run(procedure) : procedure;
}

export type VectorizableLoop = ParallelLoop | SearchLoop;

export function findVectorizableLoops(
  { body }: Procedure,
  lanes: number,
  disjointBuffers: boolean,
): Map<Loop, VectorizableLoop> {
  const loops = new Map<Loop, VectorizableLoop>();
  if (contains(body.instructions, isRepeatedByLanes)) return loops;
  walk(body.instructions, (each) => {
    if (each.kind !== "loop") return;
    const found = findParallelLoop(each, lanes, disjointBuffers) ?? findSearchLoop(each, lanes);
    if (found) loops.set(each, found);
  });
  return loops;
}

const laneIndex = createWorkItemId("local", 0);

class LoopVectorizer extends IfConverter {
  private readonly loops: ReadonlyMap<Loop, VectorizableLoop>;
  private readonly lanes: number;

  constructor(loops: ReadonlyMap<Loop, VectorizableLoop>, lanes: number) {
    super();
    this.loops = loops;
    this.lanes = lanes;
  }

  protected override rewriteLoop(old: Loop): void {
    const found = this.loops.get(old);
    if (!found) super.rewriteLoop(old);
    else if (found.kind === "search") this.rewriteSearchLoop(old, found);
    else this.rewriteParallelLoop(old, found);
  }

  /** After its first iteration, the loop skips to its last, which computes the results. */
  private rewriteSearchLoop(old: Loop, { steps }: SearchLoop): void {
    const { builder, lanes } = this;
    const advance = (state: readonly Value[], count: Value): Value[] =>
      state.map((value, index) => {
        const step = steps.get(at(old.carried, index));
        return step ? builder.op("add", value, builder.op("mul", count, i32(step))) : value;
      });
    const skipToExit = (state: readonly Value[]): Value[] => {
      const first: Variable = { name: "iteration", type: "i32" };
      const exitingLanes: Variable = { name: "exitingLanes", type: "i32" };
      builder.set(first, i32(1));
      const testAllLanesContinue = (): Value => {
        this.bind(old.carried, advance(state, builder.op("add", builder.get(first), laneIndex)));
        this.emitIfConverted(old.head.instructions);
        const operands = [builder.op("not", this.value(old.condition))];
        builder.set(exitingLanes, builder.append({ kind: "subGroup", type: "i32", opcode: "ballot", operands }));
        return builder.op("eq", builder.get(exitingLanes), i32(0));
      };
      const emitStep = (): void => builder.set(first, builder.op("add", builder.get(first), i32(lanes)));
      builder.buildLoop(testAllLanesContinue, emitStep, old.location);
      const last = builder.op("add", builder.get(first), builder.op("ctz", builder.get(exitingLanes)));
      this.bind(old.carried, advance(state, last));
      return this.inlineRegion(old.head);
    };
    const initial = this.mapValues(old.initial);
    this.bind(old.carried, initial);
    const firstResults = this.inlineRegion(old.head);
    const emitSkip = (): Value[] => skipToExit(initial);
    this.bind(
      old.results,
      builder.buildIf(this.value(old.condition), emitSkip, () => firstResults),
    );
  }

  /** The remainder runs under a mask. */
  private rewriteParallelLoop(old: Loop, parallel: ParallelLoop): void {
    const { builder } = this;
    const { test, indexStep, dependences } = parallel;
    const initial = this.mapValues(old.initial);
    this.bind(old.carried, initial);
    this.inlineRegion(old.head);
    const [start, bound] = this.mapValues(test.operands) as [Value, Value];
    const lastOffset = builder.op("add", builder.op("sub", bound, start), i32(-1));
    const tripCount = builder.op("add", builder.op("ushr", lastOffset, i32(Math.log2(indexStep))), i32(1));
    const isEntered = dependences
      .map((dependence) => testIndependence(builder, dependence, this.lanes, tripCount, (term) => this.value(term)))
      .reduce(
        (all, each) => builder.op("and", all, each),
        builder.op(test.opcode[0] === "s" ? "slt" : "ult", start, bound),
      );
    const emitVector = (): Value[] => this.emitVectorLoop(old, parallel, initial, tripCount);
    const emitExit = (state: readonly Value[]): Value[] => {
      this.bind(old.carried, state);
      return this.inlineRegion(old.head);
    };
    const emitOriginal = (state: readonly Value[]): Value[] => {
      super.rewriteLoop(old, state);
      return this.mapValues(old.results);
    };
    if (test.opcode.endsWith("e") || indexStep > 1) {
      // The original loop runs an iteration at the bound, those after the index wraps, or all if a test fails.
      emitOriginal(builder.buildIf(isEntered, emitVector, () => initial));
    } else {
      const emitFallback = dependences.length > 0 ? emitOriginal : emitExit;
      const results = builder.buildIf(
        isEntered,
        () => emitExit(emitVector()),
        () => emitFallback(initial),
      );
      this.bind(old.results, results);
    }
  }

  /** Runs `tripCount` iterations, which is unsigned, and returns the carried values after them. */
  private emitVectorLoop(old: Loop, parallel: ParallelLoop, initial: readonly Value[], tripCount: Value): Value[] {
    const { builder, lanes } = this;
    const { reductions } = parallel;
    const partials = old.carried.map((value, index): Variable | undefined => {
      const opcode = reductions.get(value);
      if (!opcode) return undefined;
      const partial = { name: "partial", type: value.type };
      // The other reductions are idempotent, so each lane can start from the initial value.
      builder.set(partial, opcode === "add" || opcode === "xor" ? createConstant(value.type, 0) : at(initial, index));
      return partial;
    });
    const getState = (iteration: Value): Value[] =>
      old.carried.map((value, index) => {
        const partial = partials[index];
        return partial ? builder.get(partial) : this.buildCarriedValue(old, parallel, initial, value, iteration);
      });
    const emitIterations = (first: Value): void => {
      this.bind(old.carried, getState(builder.op("add", first, laneIndex)));
      this.inlineRegion(old.head);
      for (const [index, value] of this.inlineRegion(old.tail).entries())
        if (partials[index]) builder.set(partials[index], value);
    };

    const remainder = builder.op("and", tripCount, i32(lanes - 1));
    const fullCount = builder.op("and", tripCount, i32(-lanes));
    const first: Variable = { name: "iteration", type: "i32" };
    builder.set(first, i32(0));
    const emitFullGang = (): void => {
      emitIterations(builder.get(first));
      builder.set(first, builder.op("add", builder.get(first), i32(lanes)));
    };
    builder.buildLoop(() => builder.op("ult", builder.get(first), fullCount), emitFullGang, old.location);
    builder.buildIf(builder.op("slt", laneIndex, remainder), () => emitIterations(fullCount));

    return getState(tripCount).map((value, index) => {
      const opcode = reductions.get(at(old.carried, index));
      return opcode ? builder.op(opcode, at(initial, index), this.reduceLanes(opcode, value)) : value;
    });
  }

  /** The value of a counter or a recurrence at the start of `iteration`. */
  private buildCarriedValue(
    old: Loop,
    parallel: ParallelLoop,
    initial: readonly Value[],
    carried: Value,
    iteration: Value,
  ): Value {
    const { builder } = this;
    const index = (old.carried as readonly Value[]).indexOf(carried);
    const recurrence = parallel.recurrences.get(carried);
    if (!recurrence)
      return builder.op("add", at(initial, index), builder.op("mul", iteration, i32(parallel.steps.get(carried) ?? 0)));
    const { inputs, slice } = recurrence;
    const previous = builder.op("add", iteration, i32(-1));
    this.bind(
      inputs,
      inputs.map((input) => this.buildCarriedValue(old, parallel, initial, input, previous)),
    );
    for (const each of slice) this.instruction(each);
    const isFirst = builder.op("eq", iteration, i32(0));
    return builder.op("select", isFirst, at(initial, index), this.value(at(old.tail.yields, index)));
  }

  /** Combines `partial` of every lane, with shuffles as in a sub-group. */
  private reduceLanes(opcode: Opcode, partial: Value): Value {
    const { builder, lanes } = this;
    const type = partial.type === "i64" ? "i64" : "i32";
    const shuffle = (value: Value, sourceLane: Value): Value =>
      builder.append({ kind: "subGroup", type, opcode: "shuffle", operands: [value, sourceLane] });
    let total = partial;
    for (let distance = lanes / 2; distance >= 1; distance /= 2)
      total = builder.op(opcode, total, shuffle(total, builder.op("xor", laneIndex, i32(distance))));
    return shuffle(total, i32(0));
  }
}
