/** Thread coarsening: builds the code in which each GPU thread executes a tile of work-items. */

import { alignUp, type LaunchFacts } from "@ndrange/compiler";
import { type Axis, axes, getAccess, type MemoryObject, type Procedure, type Triple, walk } from "@ndrange/compiler/ir";
import {
  analyzeSharing,
  type CoarseningDirection,
  canCoarsen,
  coarsenThreads,
  expandGlobalIds,
  guardRemainder,
  observesGroups,
  optimizeMemory,
  simplify,
  widenNarrowAccesses,
} from "@ndrange/compiler/passes";
import type { CoarseningConstraints } from "./constraints.ts";

export interface CoarsenedKernel {
  readonly procedure: Procedure;
  readonly factors: Triple;
  /** The axes on which it already skips the work-items beyond the launch. */
  readonly guarded: readonly Axis[];
}

const maximumCarriedValues = 72;
const registerBudget = 160;
/** Leaves enough local memory for several groups on a multiprocessor. */
const localMemoryShare = 0.5;

export class CoarseningBuilder {
  readonly uncoarsened: CoarsenedKernel;
  /** The largest factor on each axis. */
  readonly limits: Triple;
  private readonly facts: Required<LaunchFacts>;
  private readonly coarseningConstraints: CoarseningConstraints;
  private readonly unalignedSlots: readonly number[];
  /** Adjacent work-items are merged if the kernel does not observe its groups; otherwise adjacent groups are. */
  private readonly scope: "group" | "global";
  private baseProcedure: Procedure | undefined;

  constructor(
    procedure: Procedure,
    facts: Required<LaunchFacts>,
    coarseningConstraints: CoarseningConstraints,
    unalignedSlots: readonly number[],
  ) {
    this.unalignedSlots = unalignedSlots;
    this.facts = facts;
    this.coarseningConstraints = coarseningConstraints;
    this.scope = observesGroups(procedure) ? "group" : "global";
    this.limits = this.scope === "group" ? coarseningConstraints.divisors : coarseningConstraints.extents;
    const widened = widenNarrowAccesses(procedure, unalignedSlots);
    this.uncoarsened = {
      procedure: widened === procedure ? procedure : this.optimize(widened),
      factors: [1, 1, 1],
      guarded: [],
    };
  }

  /** Returns undefined if coarsening by `x` and `y` is illegal, or exceeds the register or local memory budget. */
  coarsen(x: number, y: number): CoarsenedKernel | undefined {
    const { facts, coarseningConstraints, uncoarsened } = this;
    const factors: Triple = [x, y, 1];
    this.baseProcedure ??=
      this.scope === "group"
        ? simplify(expandGlobalIds(uncoarsened.procedure, facts.groupSize), facts)
        : uncoarsened.procedure;
    const guarded = axes.filter((axis) => factors[axis] > coarseningConstraints.divisors[axis]);
    const guardedProcedure =
      guarded.length > 0
        ? guardRemainder(this.baseProcedure, guarded, coarseningConstraints.laneAxis)
        : this.baseProcedure;
    // Coarsening x last keeps each row's accesses adjacent, so that they can merge into words.
    const coarsened = this.coarsenAlongAxis(this.coarsenAlongAxis(guardedProcedure, 1, y), 0, x);
    if (!coarsened || !this.fitsResourceLimits(coarsened)) return undefined;
    const widened = widenNarrowAccesses(simplify(coarsened, facts), this.unalignedSlots);
    return { procedure: this.optimize(widened), factors, guarded };
  }

  private coarsenAlongAxis(procedure: Procedure | undefined, axis: Axis, factor: number): Procedure | undefined {
    if (!procedure || factor === 1) return procedure;
    const direction: CoarseningDirection = { scope: this.scope, axis };
    if (!canCoarsen(procedure, analyzeSharing(procedure, direction))) return undefined;
    return simplify(coarsenThreads(procedure, direction, factor), this.facts);
  }

  private optimize(procedure: Procedure): Procedure {
    return optimizeMemory(simplify(procedure, this.facts), this.facts, registerBudget);
  }

  private fitsResourceLimits({ body }: Procedure): boolean {
    const { localMemorySize, localArguments } = this.coarseningConstraints;
    const objects = new Set<MemoryObject>();
    let carried = 0;
    walk(body.instructions, (instruction) => {
      const object = getAccess(instruction)?.object;
      if (object?.space === "local") objects.add(object);
      if (instruction.kind === "loop") carried = Math.max(carried, instruction.carried.length);
    });
    const bytes = [...objects].reduce(
      (sum, { size, slot = -1 }) => sum + alignUp(size ?? localArguments.get(slot) ?? 0, 16),
      0,
    );
    return carried <= maximumCarriedValues && bytes <= localMemorySize * localMemoryShare;
  }
}
