import {
  analyzeSharing,
  type CoarseningDirection,
  dependsOnlyOnLaunch,
  type SharingAnalysis,
} from "../analysis/coarsening.ts";
import { at } from "../arrays.ts";
import type { Access, If, Instruction, Leaf, Loop, MemoryObject, Procedure, Region, Value } from "../ir/nodes.ts";
import { createBinding, i32 } from "../ir/values.ts";
import { contains, countInstructions, getAccess, getResults } from "../ir/walk.ts";
import { Rewriter } from "./rewriter.ts";

/**
 * Thread coarsening: each work-item does the work of `factor` adjacent ones along `direction`, so that uniform values
 * are computed and loaded once. The range of that id shrinks by `factor`. `canCoarsen` must hold.
 */
export function coarsenThreads(procedure: Procedure, direction: CoarseningDirection, factor: number): Procedure {
  return new ThreadCoarsener(analyzeSharing(procedure, direction), direction, factor).run(procedure);
}

interface Item {
  readonly index: number;
  readonly values: Map<Value, Value>;
  readonly objects: Map<MemoryObject, MemoryObject>;
}

class ThreadCoarsener extends Rewriter {
  private readonly sharing: SharingAnalysis;
  private readonly direction: CoarseningDirection;
  private readonly items: readonly Item[];
  /** The item whose code is being emitted; undefined in code that all items share. */
  private current: Item | undefined;

  constructor(sharing: SharingAnalysis, direction: CoarseningDirection, factor: number) {
    super();
    this.sharing = sharing;
    this.direction = direction;
    this.items = Array.from({ length: factor }, (_, index) => ({
      index,
      values: new Map(),
      objects: new Map(),
    }));
  }

  protected override rewriteLeaf(old: Leaf): Value {
    if (old.kind !== "id" || old.scope !== this.direction.scope || old.axis !== this.direction.axis) return old;
    const { builder } = this;
    return builder.op("add", builder.op("mul", old, i32(this.items.length)), i32(this.current?.index ?? 0));
  }

  protected override rewriteAccess(old: Access): Access {
    return { ...super.rewriteAccess(old), object: old.object && this.getObjectCopy(old.object) };
  }

  private getObjectCopy(object: MemoryObject): MemoryObject {
    if (!this.sharing.needsCopy(object) || !this.current) return object;
    return this.current.objects.getOrInsertComputed(object, () => ({ ...object }));
  }

  private emitForItem<T>(item: Item, emit: () => T): T {
    this.current = item;
    this.values = item.values;
    const result = emit();
    this.current = undefined;
    return result;
  }

  /** The items that need a copy of a value. */
  private getOwners(value: Value): readonly Item[] {
    return this.sharing.shapes(value) ? this.items.slice(0, 1) : this.items;
  }

  /** The copies of `sources`, one for each copy of the matching element of `receivers`. */
  private spread(sources: readonly Value[], receivers: readonly Value[]): Value[] {
    return receivers.flatMap((receiver, k) =>
      this.getOwners(receiver).map((item) => this.emitForItem(item, () => this.value(at(sources, k)))),
    );
  }

  private bindCopies(receivers: readonly Value[], copies: readonly Value[]): void {
    let next = 0;
    for (const receiver of receivers) {
      const count = this.getOwners(receiver).length;
      for (const { index, values } of this.items) values.set(receiver, at(copies, next + (index % count)));
      next += count;
    }
  }

  protected override inlineRegion(region: Region): Value[] {
    return this.current ? super.inlineRegion(region) : this.emitMerged(region, []);
  }

  private emitMerged({ instructions, yields }: Region, receivers: readonly Value[]): Value[] {
    for (const instruction of instructions) this.emitMergedInstruction(instruction);
    return this.spread(yields, receivers);
  }

  protected override instruction(old: Instruction): void {
    super.instruction(old.kind === "declare" ? { ...old, object: this.getObjectCopy(old.object) } : old);
  }

  private emitMergedInstruction(old: Instruction): void {
    const first = at(this.items, 0);
    const isConstruct = old.kind === "if" || old.kind === "loop";
    if (isConstruct && this.sharing.shapes(old.condition)) {
      if (old.kind === "if") this.emitUniformBranch(old);
      else this.emitUniformLoop(old);
    } else if (old.kind === "if" && predictSide(old)) {
      this.emitVersionedBranch(old);
    } else if (this.runsOnce(old)) {
      this.emitForItem(first, () => this.instruction(old));
      this.bindCopies(getResults(old), this.spread(getResults(old), getResults(old)));
    } else {
      this.emitPerItem(old);
    }
  }

  private runsOnce(old: Instruction): boolean {
    const { shapes, needsCopy } = this.sharing;
    if (old.kind === "operation" || old.kind === "load") return shapes(old) !== undefined;
    if (old.kind !== "store") return old.kind === "barrier";
    const { object, address, volatile } = old.access;
    return object !== undefined && !needsCopy(object) && !volatile && [address, old.value].every(shapes);
  }

  private emitPerItem(old: Instruction): Value[] {
    for (const item of this.items) this.emitForItem(item, () => this.instruction(old));
    return this.spread(getResults(old), getResults(old));
  }

  private emitUniformBranch({ condition, consequent, alternate, results, location }: If): void {
    const copies = this.builder.buildIf(
      at(this.spread([condition], [condition]), 0),
      () => this.emitMerged(consequent, results),
      () => this.emitMerged(alternate, results),
      location,
    );
    this.bindCopies(results, copies);
  }

  /** Emits the predicted side once for the case that all items take it, and otherwise a branch for each item. */
  private emitVersionedBranch(old: If): void {
    const { builder } = this;
    const inConsequent = predictSide(old) === old.consequent;
    const allEnter = this.spread([old.condition], [old.condition])
      .map((condition) => (inConsequent ? condition : builder.op("not", condition)))
      .reduce((all, enters) => builder.op("and", all, enters));
    const copies = builder.buildIf(
      allEnter,
      () => this.emitMerged(inConsequent ? old.consequent : old.alternate, old.results),
      () => this.emitPerItem(old),
    );
    this.bindCopies(old.results, copies);
  }

  private emitUniformLoop(old: Loop): void {
    const { builder } = this;
    const initial = this.spread(old.initial, old.carried);
    const carried = initial.map(({ type }) => createBinding(type));
    this.bindCopies(old.carried, carried);
    const head = builder.buildRegion(() => this.emitMerged(old.head, old.results));
    const condition = at(this.spread([old.condition], [old.condition]), 0);
    const tail = builder.buildRegion(() => this.emitMerged(old.tail, old.carried));
    const results = head.yields.map(({ type }) => createBinding(type));
    builder.append({
      kind: "loop",
      carried,
      initial,
      head,
      condition,
      tail,
      results,
      unrollHint: old.unrollHint,
      location: old.location,
    });
    this.bindCopies(old.results, results);
  }
}

/**
 * The side that adjacent work-items are likely to share, if merging it pays: a loop, the body of a bounds test, or the
 * empty side that skips a special case.
 */
function predictSide({ condition, consequent, alternate }: If): Region | undefined {
  const sides = [consequent, alternate].sort(
    (a, b) => countInstructions(b.instructions) - countInstructions(a.instructions),
  );
  const withLoop = sides.find(({ instructions }) => contains(instructions, ({ kind }) => kind === "loop"));
  if (withLoop) return withLoop;
  const withAccess = sides.find(({ instructions }) => contains(instructions, (each) => getAccess(each) !== undefined));
  if (withAccess) return dependsOnlyOnLaunch(condition) ? withAccess : undefined;
  return sides.find(({ instructions }) => instructions.length === 0);
}
