import { analyzeGroupUniformity } from "../analysis/uniformity.ts";
import { at } from "../arrays.ts";
import type { Builder } from "../ir/builder.ts";
import type { Access, If, Instruction, Loop, MemoryObject, Procedure, Region, Value, Variable } from "../ir/nodes.ts";
import { bool, i32 } from "../ir/values.ts";
import { getResults, hasBarrier, walk } from "../ir/walk.ts";
import { Rewriter } from "./rewriter.ts";
import { simplify } from "./simplify/index.ts";

/** The local memory that this pass may add to a kernel. */
export const voteMemory: MemoryObject = { name: "vote", space: "local", size: 4, align: 4 };

/**
 * Leaves every barrier in control flow that is provably uniform. Where a condition may differ, each work-item runs
 * to its next barrier and records where to resume, inside a loop that the whole group runs until none is waiting.
 * `uniformLoads` says whether a load from a uniform address in writable memory counts as uniform.
 */
export function makeBarriersUniform(procedure: Procedure, options: { readonly uniformLoads: boolean }): Procedure {
  const nested = procedure.body.instructions.some((each) => each.kind !== "barrier" && hasBarrier(each));
  if (!nested) return procedure;
  const rewriter = new BarrierRewriter(analyzeGroupUniformity(procedure, options.uniformLoads));
  const result = rewriter.run(procedure);
  return rewriter.changed ? simplify(result) : procedure;
}

/** Whether `condition` holds for any work-item of the group. It also acts as a full barrier. */
export function buildGroupVote(builder: Builder, condition: Value): Value {
  const access: Access = { object: voteMemory, address: i32(0), space: "local", bytes: 4, align: 4 };
  const emitBarrier = (global: boolean): unknown =>
    builder.append({ kind: "barrier", fences: { local: true, global } });
  builder.store(access, i32(0));
  emitBarrier(true);
  builder.buildIf(condition, () => builder.store(access, i32(1)));
  emitBarrier(false);
  const votes = builder.append({ kind: "load", type: "i32", access, broadcast: true });
  emitBarrier(false);
  return builder.op("ne", votes, i32(0));
}

/**
 * A work-item's state is 0 while it runs, `-k` while it is suspended at barrier `k`, and `k` while it resumes there.
 */
const running = 0;
const finished = -(2 ** 31);

class BarrierRewriter extends Rewriter {
  changed = false;
  private readonly isUniform: (value: Value) => boolean;
  /** Values that must survive a work-item's suspension. */
  private saved = new Map<Value, Variable>();
  private state: Variable = { name: "state", type: "i32" };
  private barrierCount = 0;

  constructor(isUniform: (value: Value) => boolean) {
    super();
    this.isUniform = isUniform;
  }

  protected override value(old: Value): Value {
    const variable = this.saved.get(old);
    return variable ? this.builder.get(variable) : super.value(old);
  }

  protected override rewriteIf(old: If): void {
    if (this.isUniform(old.condition) || !hasBarrier(old)) {
      super.rewriteIf(old);
      return;
    }
    // Usually the whole group takes the side with the barriers, as after a bounds check that all pass.
    const { builder } = this;
    const inConsequent = old.consequent.instructions.some(hasBarrier);
    const condition = this.value(old.condition);
    const someDiffer = buildGroupVote(builder, inConsequent ? builder.op("not", condition) : condition);
    const results = builder.buildIf(
      someDiffer,
      () => this.emitResumableLoop(old),
      () => this.inlineRegion(inConsequent ? old.consequent : old.alternate),
    );
    this.bind(old.results, results);
  }

  protected override rewriteLoop(old: Loop): void {
    if (this.isUniform(old.condition) || !hasBarrier(old)) super.rewriteLoop(old);
    else this.bind(old.results, this.emitResumableLoop(old));
  }

  private emitResumableLoop(construct: If | Loop): Value[] {
    const { builder } = this;
    this.changed = true;
    this.state = { name: "state", type: "i32" };
    builder.set(this.state, i32(running));
    builder.buildLoop(
      () => {
        this.emitSuspendable(construct);
        builder.buildIf(this.isRunning(), () => builder.set(this.state, i32(finished)));
        return buildGroupVote(builder, builder.op("ne", builder.get(this.state), i32(finished)));
      },
      // Negation resumes the suspended work-items and leaves `finished` unchanged.
      () => builder.set(this.state, builder.op("sub", i32(0), builder.get(this.state))),
    );
    const results = this.mapValues(construct.results);
    this.saved = new Map();
    return results;
  }

  private isRunning(): Value {
    return this.builder.op("eq", this.builder.get(this.state), i32(running));
  }

  private emitIfRunning(emit: () => void): void {
    this.builder.buildIf(this.isRunning(), emit);
  }

  /**
   * The condition for entering `instructions`: `condition` holds, or the work-item resumes at one of their barriers.
   */
  private buildEntryCondition(condition: Value, instructions: readonly Instruction[]): Value {
    const { builder } = this;
    let count = 0;
    walk(instructions, ({ kind }) => {
      if (kind === "barrier") count++;
    });
    const position = builder.op("sub", builder.get(this.state), i32(this.barrierCount + 1));
    return builder.op("or", builder.op("and", this.isRunning(), condition), builder.op("ult", position, i32(count)));
  }

  private save(targets: readonly Value[], values: readonly Value[]): void {
    this.reserve(targets);
    for (const [k, target] of targets.entries()) this.builder.set(this.saved.get(target) as Variable, at(values, k));
  }

  private reserve(targets: readonly Value[]): void {
    for (const target of targets)
      if (!this.saved.has(target)) this.saved.set(target, { name: "saved", type: target.type });
  }

  private emitSuspendable(old: Instruction): void {
    const { builder } = this;
    if (old.kind === "if") {
      // The second side is chosen after the first has run, so both conditions are taken from the state before.
      const condition = this.value(old.condition);
      const wasRunning = this.isRunning();
      builder.buildIf(this.buildEntryCondition(condition, old.consequent.instructions), () =>
        this.emitSuspendableRegion(old.consequent, old.results),
      );
      const otherwise = builder.op("and", wasRunning, builder.op("not", condition));
      builder.buildIf(this.buildEntryCondition(otherwise, old.alternate.instructions), () =>
        this.emitSuspendableRegion(old.alternate, old.results),
      );
    } else if (old.kind === "loop") {
      this.emitIfRunning(() => this.save(old.carried, this.mapValues(old.initial)));
      builder.buildIf(this.buildEntryCondition(bool(true), [old]), () =>
        builder.buildLoop(
          () => {
            this.emitSuspendableRegion(old.head, old.results);
            return this.buildEntryCondition(this.value(old.condition), old.tail.instructions);
          },
          () => this.emitSuspendableRegion(old.tail, old.carried),
        ),
      );
    } else {
      const number = ++this.barrierCount;
      const state = builder.get(this.state);
      const resumed = builder.op("select", builder.op("eq", state, i32(number)), i32(running), state);
      builder.set(this.state, builder.op("select", this.isRunning(), i32(-number), resumed));
    }
  }

  private emitSuspendableRegion({ instructions, yields }: Region, receivers: readonly Value[]): void {
    let pending: Instruction[] = [];
    const flush = (): void => {
      this.emitIfRunning(() => {
        for (const instruction of pending) this.instruction(instruction);
        const defined = pending.flatMap(getResults);
        this.save(defined, this.mapValues(defined));
      });
      pending = [];
    };
    for (const instruction of instructions) {
      if (hasBarrier(instruction)) {
        flush();
        this.emitSuspendable(instruction);
      } else {
        pending.push(instruction);
      }
    }
    flush();
    this.emitIfRunning(() => this.save(receivers, this.mapValues(yields)));
  }
}
