/** Runs the groups sequentially. Within a group, the work-items run sequentially between synchronizations. */
import { at } from "@ndrange/compiler";
import type { Triple } from "@ndrange/compiler/ir";
import { warpSize } from "../checks/warps.ts";
import { computeCoordinates, getGroupCounts, getGroupSize } from "./geometry.ts";
import type { Machine } from "./machine.ts";
import { createPrivateExtents, type Extent } from "./objects.ts";
import { createSubGroups } from "./sub-groups.ts";
import { fuelPerTimeSlice, type Ids, WorkItemState, yieldReasons } from "./work-item.ts";

const ended = -1;
/** The fuel charged for resuming a work-item, in addition to its loop iterations. */
const resumeCost = 32;

/** Each step does a bounded amount of work. */
export function* runGroups(machine: Machine): Generator<unknown> {
  const runner = new GroupRunner(machine);
  for (let group = 0; group < runner.groupCount && !machine.report.isFull; group++) yield* runner.run(group);
}

export class GroupRunner {
  readonly groupCount: number;
  /** The work-items of the running group. */
  items: readonly WorkItemState[] = [];
  readonly #machine: Machine;
  readonly #group: Ids = [0, 0, 0];
  readonly #items: WorkItemState[] = [];
  /** A free list of the private memory of work-items that have ended. */
  readonly #freeExtents: (readonly Extent[])[] = [];
  readonly #groupCounts: Triple;
  readonly #retainsPrivateMemory: boolean;
  #firstWarp = 0;
  #fuelUsed = 0;

  /** With `retainsPrivateMemory`, a work-item's variables stay readable until its group ends. */
  constructor(machine: Machine, retainsPrivateMemory = false) {
    this.#machine = machine;
    this.#retainsPrivateMemory = retainsPrivateMemory;
    this.#groupCounts = getGroupCounts(machine.geometry);
    this.groupCount = this.#groupCounts[0] * this.#groupCounts[1] * this.#groupCounts[2];
  }

  /**
   * Runs the group with linear index `group`. At a divergent barrier it yields the first work-item that waits there.
   */
  *run(group: number): Generator<WorkItemState | undefined> {
    const { program, report, races, copies } = this.#machine;
    const items = this.enterGroup(group);
    this.items = items;
    const subGroups = program.hasSubGroups ? createSubGroups(items, program.subGroupSize) : [];
    for (let running = items; running.length > 0;) {
      let fences = yieldReasons.localFence | yieldReasons.globalFence;
      while (running.length > 0) {
        const unfinished: WorkItemState[] = [];
        for (const item of running) {
          this.#prepareItem(item);
          let yieldReason = this.#resumeItem(item);
          // A debugger's pause must not change the schedule, so the same work-item continues with the same fuel.
          for (; yieldReason === yieldReasons.paused; yieldReason = this.#resumeItem(item)) yield;
          this.#fuelUsed += fuelPerTimeSlice - item.fuel + resumeCost;
          if (yieldReason === yieldReasons.outOfFuel) unfinished.push(item);
          else if (yieldReason !== ended && yieldReason !== yieldReasons.subGroup) fences &= yieldReason;
          if (this.#fuelUsed < fuelPerTimeSlice) continue;
          if (report.isFull) return;
          this.#fuelUsed = 0;
          yield;
        }
        for (const subGroup of subGroups) {
          const isBlocked = !unfinished.some((item) => item.subGroup === subGroup);
          if (isBlocked) unfinished.push(...subGroup.runNextOperation(this.#machine));
        }
        running = unfinished;
      }
      this.#firstWarp += Math.ceil(items.length / warpSize);
      running = items.filter(({ steps }) => steps);
      const [first] = running;
      if (!first) break;
      const divergentItem = items.find(
        ({ steps, barrierSite: barrier, callPathHash: path }) =>
          !steps || barrier !== first.barrierSite || path !== first.callPathHash,
      );
      if (divergentItem) {
        report.reportDivergentBarrier(first, divergentItem);
        yield first;
      }
      copies.passBarrier(items, divergentItem !== undefined);
      races.passBarrier(items, (fences & yieldReasons.localFence) !== 0, (fences & yieldReasons.globalFence) !== 0);
    }
    copies.endGroup(items);
  }

  /** Initializes and returns the work-items of a group. A remainder group has fewer. */
  enterGroup(group: number): WorkItemState[] {
    const [groupX, groupY, groupZ] = computeCoordinates(group, this.#groupCounts);
    const { geometry, extents, races } = this.#machine;
    const { global, local } = geometry;
    const [left, top, front] = [groupX * local[0], groupY * local[1], groupZ * local[2]];
    setIds(this.#group, groupX, groupY, groupZ);
    const firstId = group * getGroupSize(geometry);
    let count = 0;
    for (let z = 0; z < local[2] && front + z < global[2]; z++) {
      for (let y = 0; y < local[1] && top + y < global[1]; y++) {
        for (let x = 0; x < local[0] && left + x < global[0]; x++) {
          this.#items[count] ??= new WorkItemState(this.#group);
          const item = at(this.#items, count);
          setIds(item.local, x, y, z);
          setIds(item.global, left + x, top + y, front + z);
          item.id = (firstId + (z * local[1] + y) * local[0] + x) | 0;
          item.index = count++;
          item.callSite = item.copyCount = item.deferredTaint = 0;
          item.acquired = undefined;
        }
      }
    }
    for (const extent of extents) extent.markUninitialized();
    races.startGroup();
    return this.#items.slice(0, count);
  }

  #prepareItem(item: WorkItemState): void {
    item.fuel = fuelPerTimeSlice;
    item.warp = this.#firstWarp + Math.floor(item.index / warpSize);
  }

  /** Returns the `yieldReasons` flags with which `item` yielded, or `ended`. */
  #resumeItem(item: WorkItemState): number {
    const { program } = this.#machine;
    if (!item.steps) {
      if (!this.#retainsPrivateMemory || item.extents.length === 0)
        item.extents = this.#freeExtents.pop() ?? createPrivateExtents(program.privateObjects);
      item.steps = program.entry(this.#machine, item, 0);
    }
    const step = item.steps?.next();
    if (step && !step.done) return step.value;
    item.steps = undefined;
    if (!this.#retainsPrivateMemory) this.#freeExtents.push(item.extents);
    return ended;
  }
}

function setIds(ids: Ids, x: number, y: number, z: number): void {
  ids[0] = x | 0;
  ids[1] = y | 0;
  ids[2] = z | 0;
}
