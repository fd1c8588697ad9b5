/**
 * Work-item loops: turns a kernel for one work-item into code for one gang that runs a whole group. The barriers, which
 * must be uniform, and the control flow around them run once, at group level. The code between barriers forms segments,
 * each a loop over the group's gangs. A value that is live across a barrier is rematerialized if that is cheap, and
 * otherwise spilled to a slot. In the result, `local.x` is the lane index.
 */

import { argumentBufferObject, at } from "@ndrange/compiler";
import {
  type Access,
  bool,
  contains,
  createUndefined,
  createWorkItemId,
  findFreeValues,
  getAccess,
  getInt32Constant,
  getResults,
  hasBarrier,
  type If,
  type Instruction,
  i32,
  isLeaf,
  type Leaf,
  type Loop,
  type Procedure,
  type Region,
  type Triple,
  type Value,
} from "@ndrange/compiler/ir";
import {
  analyzeGroupUniformity,
  analyzeUniformity,
  getGangUniformityOptions,
  Rewriter,
} from "@ndrange/compiler/passes";
import { findIdLimits } from "./active-items.ts";
import { findInPlaceUpdates } from "./in-place-updates.ts";
import { PrivateMemory } from "./private-memory.ts";
import { type Position, Slots } from "./slots.ts";
import { shouldUnrollGangs } from "./unrolling.ts";

export interface GangLayout {
  readonly groupSize: Triple;
  /** A power of two. */
  readonly lanes: number;
}

/** The procedure must use no `global` id. */
export function createWorkItemLoops(procedure: Procedure, layout: GangLayout): Procedure {
  return new WorkItemLoopBuilder(procedure, layout).run(procedure);
}

const recomputeBudget = 48;
const groupLevelPosition: Position = { gang: i32(0), lane: i32(0) };

class WorkItemLoopBuilder extends Rewriter {
  private readonly layout: GangLayout;
  private readonly isUniform: (value: Value) => boolean;
  private readonly unrollsGangs: boolean;
  private readonly slots: Slots;
  private readonly privateMemory: PrivateMemory;
  private readonly recomputeCosts = new Map<Value, number>();
  private readonly groupLevelValues = this.values;
  /** The bindings that receive the yields of each group-level region. */
  private readonly receivers = new Map<Region, readonly Value[]>();
  /** The carried value that each of these may overwrite. */
  private readonly inPlaceUpdates = new Map<Value, Value>();
  private pending: Instruction[] = [];
  /** Inside a segment: the current gang and its local ids. */
  private gang: (Position & { readonly ids: readonly Value[] }) | undefined;

  constructor(procedure: Procedure, layout: GangLayout) {
    super();
    const { groupSize, lanes } = layout;
    const gangCount = Math.ceil(groupSize[0] / lanes) * groupSize[1] * groupSize[2];
    const shapes = analyzeUniformity(procedure, getGangUniformityOptions(lanes));
    this.layout = layout;
    this.unrollsGangs = lanes > 1 && shouldUnrollGangs(procedure, Math.ceil(groupSize[0] / lanes));
    this.isUniform = analyzeGroupUniformity(procedure, true);
    this.slots = new Slots(this.builder, { lanes, gangCount, shapes, isUniform: this.isUniform });
    this.privateMemory = new PrivateMemory(
      procedure,
      lanes,
      procedure.body.instructions.some(hasBarrier) ? gangCount : 1,
    );
  }

  override run(procedure: Procedure): Procedure {
    const { body, ...rest } = super.run(procedure);
    const declarations = [...this.slots.getObjects(), ...this.privateMemory.getObjects()].map(
      (object): Instruction => ({ kind: "declare", object }),
    );
    return { ...rest, body: { instructions: [...declarations, ...body.instructions], yields: [] } };
  }

  protected override rewriteLeaf(old: Leaf): Value {
    return this.gang && old.kind === "id" && old.scope === "local" ? at(this.gang.ids, old.axis) : old;
  }

  protected override rewriteAccess(old: Access): Access {
    return this.privateMemory.relocate(this.builder, super.rewriteAccess(old), this.gang ?? groupLevelPosition);
  }

  protected override value(old: Value): Value {
    if (isLeaf(old)) return this.rewriteLeaf(old);
    // At group level, a varying yield is passed in a slot, so a dead placeholder replaces it.
    if (!this.gang && !this.isUniform(old)) return createUndefined(old.type);
    const known = this.values.get(old) ?? this.findGroupLevelValue(old);
    if (known) return known;
    const recomputes = this.gang && old.kind === "operation" && this.recomputeCosts.has(old);
    const value = recomputes
      ? this.builder.buildOperation(old.opcode, old.type, this.mapValues(old.operands))
      : this.slots.restore(old, this.gang ?? groupLevelPosition);
    if (this.gang) this.values.set(old, value);
    return value;
  }

  private findGroupLevelValue(old: Value): Value | undefined {
    return this.isUniform(old) ? this.groupLevelValues.get(old) : undefined;
  }

  protected override inlineRegion(region: Region): Value[] {
    if (this.gang) return super.inlineRegion(region);
    for (const instruction of region.instructions) this.rewriteAtGroupLevel(instruction);
    this.flush(this.receivers.get(region) ?? [], region.yields);
    return this.mapValues(region.yields);
  }

  protected override instruction(old: Instruction): void {
    if (old.kind !== "declare") super.instruction(old);
  }

  private rewriteAtGroupLevel(old: Instruction): void {
    if (old.kind === "barrier") {
      this.flush([], []);
      // In a group of one gang the segments have no loops, so only the barrier stops later passes from merging their
      // accesses.
      super.instruction(old);
    } else if ((old.kind === "if" || old.kind === "loop") && hasBarrier(old)) {
      this.rewriteBarrierConstruct(old);
    } else if (this.runsOnce(old)) {
      super.instruction(old);
    } else {
      if (old.kind === "operation") this.recordRecomputeCost(old, old.operands);
      this.pending.push(old);
    }
  }

  private runsOnce(old: Instruction): boolean {
    if (old.kind === "load")
      return old.access.object === argumentBufferObject && old.access.address.kind === "constant";
    return old.kind === "operation" && this.isUniform(old) && old.operands.every((each) => this.isAvailable(each));
  }

  private isAvailable(value: Value): boolean {
    return isLeaf(value) || this.findGroupLevelValue(value) !== undefined;
  }

  private recordRecomputeCost(value: Value, operands: readonly Value[]): void {
    let cost = value.type === "i32" || value.type === "bool" ? 1 : recomputeBudget;
    for (const operand of operands)
      cost += this.isAvailable(operand) ? 0 : (this.recomputeCosts.get(operand) ?? Infinity);
    if (cost <= recomputeBudget) this.recomputeCosts.set(value, cost);
  }

  private rewriteBarrierConstruct(old: If | Loop): void {
    if (old.kind === "if") {
      this.flush([], []);
      this.receivers.set(old.consequent, old.results).set(old.alternate, old.results);
    } else {
      this.flush(old.carried, old.initial);
      this.receivers.set(old.head, old.results).set(old.tail, old.carried);
      for (const [k, result] of old.results.entries()) {
        if ((old.carried as readonly Value[]).includes(at(old.head.yields, k)))
          this.slots.share(result, at(old.head.yields, k));
      }
      for (const [next, carried] of findInPlaceUpdates(old)) this.inPlaceUpdates.set(next, carried);
    }
    super.instruction(old);
  }

  /**
   * Emits the pending instructions as a segment. It ends by copying `sources` to the slots of the varying `targets`.
   */
  private flush(targets: readonly Value[], sources: readonly Value[]): void {
    const instructions = this.pending;
    this.pending = [];
    for (const value of instructions.flatMap(getResults)) {
      const carried = this.inPlaceUpdates.get(value);
      if (carried && !this.recomputeCosts.has(value)) this.slots.coalesce(value, carried);
    }
    const moves = [...targets.entries()].filter(
      ([k, target]) => !this.isUniform(target) && !this.slots.areShared(target, at(sources, k)),
    );
    if (instructions.length === 0 && moves.length === 0) return;

    const hasOverlappingMoves = moves.some(([k]) =>
      moves.some(([, target]) => this.slots.areShared(at(sources, k), target)),
    );
    const effects = instructions.filter((each) => each.kind !== "operation" || !this.recomputeCosts.has(each));
    const sizes = this.computeActiveSizes(moves.length === 0 ? effects : []);
    // A few work-items run faster in sequence than under a mask. All lanes then repeat the same work, which an atomic
    // or a sub-group operation would expose.
    const scalarize =
      (getInt32Constant(at(sizes, 0)) ?? Infinity) <= this.layout.lanes / 2 &&
      effects.length === 1 &&
      getResults(at(effects, 0)).length + moves.length === 0 &&
      !contains(
        instructions,
        (each) => each.kind === "atomic" || each.kind === "subGroup" || getAccess(each)?.volatile === true,
      );

    this.forEachGang(sizes, scalarize, (gang) => {
      this.mapValues([...findFreeValues(instructions)]);
      for (const instruction of instructions) this.instruction(instruction);
      // Reading all sources before the first write would spill them, so that is done only if a move overwrites one.
      if (hasOverlappingMoves) this.mapValues(moves.map(([k]) => at(sources, k)));
      // Every value is spilled; dead-code elimination removes the slots that are never read.
      for (const value of instructions.flatMap(getResults)) {
        if (!this.recomputeCosts.has(value)) this.slots.save(value, this.value(value), gang);
      }
      for (const [k, target] of moves) this.slots.save(target, this.value(at(sources, k)), gang);
    });
  }

  /** The group's size on each axis, without the work-items that `effects` leaves inactive. */
  private computeActiveSizes(effects: readonly Instruction[]): Value[] {
    const { builder } = this;
    const sizes: Value[] = this.layout.groupSize.map(i32);
    for (const { axis, bound, inclusive } of findIdLimits(effects)) {
      if (!this.isUniform(bound) || !this.isAvailable(bound)) continue;
      const [size, last] = [getInt32Constant(at(sizes, axis)), getInt32Constant(bound)];
      const extra = inclusive ? 1 : 0;
      sizes[axis] =
        size !== undefined && last !== undefined
          ? i32(Math.min(size, last + extra))
          : builder.op(
              "add",
              builder.op("smin", this.value(bound), builder.op("sub", at(sizes, axis), i32(extra))),
              i32(extra),
            );
    }
    return sizes;
  }

  private forEachGang(sizes: readonly Value[], scalarize: boolean, emit: (position: Position) => void): void {
    const { builder } = this;
    const { groupSize, lanes } = this.layout;
    const [width, height] = groupSize;
    const steps = scalarize
      ? at(sizes, 0)
      : builder.op("sshr", builder.op("add", at(sizes, 0), i32(lanes - 1)), i32(Math.log2(lanes)));
    const activeWidth = this.unrollsGangs && !scalarize ? getInt32Constant(at(sizes, 0)) : undefined;
    const forEachStep = (emitStep: (step: Value) => void): void => {
      if (activeWidth === undefined) builder.buildCountedLoop(i32(0), steps, emitStep);
      else for (let step = 0; step * lanes < activeWidth; step++) emitStep(i32(step));
    };
    builder.buildCountedLoop(i32(0), at(sizes, 2), (z) =>
      builder.buildCountedLoop(i32(0), at(sizes, 1), (y) =>
        forEachStep((step) => {
          const [column, lane] = scalarize ? [i32(0), step] : [step, createWorkItemId("local", 0)];
          const x = builder.op("add", builder.op("mul", column, i32(lanes)), lane);
          const row = builder.op("add", builder.op("mul", z, i32(height)), y);
          const gang = builder.op("add", builder.op("mul", row, i32(Math.ceil(width / lanes))), column);
          this.gang = { ids: [x, y, z], gang, lane };
          this.values = new Map();
          builder.buildIf(width % lanes === 0 ? bool(true) : builder.op("slt", x, i32(width)), () =>
            emit({ gang, lane }),
          );
          this.gang = undefined;
          this.values = this.groupLevelValues;
        }),
      ),
    );
  }
}
