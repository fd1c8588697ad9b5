/**
 * Runs sub-group operations with the convergence of SIMD lanes. Once no work-item of a sub-group can run, those that
 * wait at the earliest position in the program run their operation together.
 */
import { at } from "@ndrange/compiler";
import type { SubGroupOpcode } from "@ndrange/compiler/ir";
import type { Machine } from "./machine.ts";
import type { WorkItemState } from "./work-item.ts";

/** An operation that a work-item waits to run. `converge` precedes a built-in that the whole sub-group must call. */
export interface SubGroupRequest {
  readonly opcode: Exclude<SubGroupOpcode, "size"> | "converge";
  readonly site: number;
  /**
   * The value of a shuffle, the predicate of a ballot, the `yieldReasons` fences of a barrier, or a uniform argument.
   */
  readonly operand: number | boolean;
  readonly taint: number;
  /** The source of a shuffle, and the taint of its result if that work-item is inactive. */
  readonly index?: number;
  readonly inactiveTaint?: number;
  /** The built-in after a `converge`. */
  readonly name?: string;
}

/** Consecutive work-items of the running group. */
export class SubGroup {
  readonly items: readonly WorkItemState[];
  /** The times of its last barriers that fenced local and global memory. */
  localFence = 0;
  globalFence = 0;
  /** After a divergent call, its shuffles from inactive work-items would only repeat the finding. */
  #hasDiverged = false;

  constructor(items: readonly WorkItemState[]) {
    this.items = items;
    for (const item of items) item.subGroup = this;
  }

  hasItem(id: number): boolean {
    const { items } = this;
    return id >= at(items, 0).id && id <= at(items, items.length - 1).id;
  }

  /** Runs the earliest pending operation, and returns the work-items that may continue. */
  runNextOperation(machine: Machine): WorkItemState[] {
    let active: WorkItemState[] = [];
    for (const item of this.items) {
      if (!item.request) continue;
      const order = active[0] ? comparePositions(item.position, active[0].position) : 0;
      if (order < 0) active = [item];
      else if (order === 0) active.push(item);
    }
    if (active.length > 0) this.#runOperation(machine, active);
    for (const item of active) item.request = undefined;
    return active;
  }

  #runOperation(machine: Machine, active: readonly WorkItemState[]): void {
    const { opcode, operand } = getRequest(at(active, 0));
    if (opcode === "shuffle") this.#shuffle(active);
    else if (opcode === "ballot") this.#ballot(active);
    else this.#checkConvergence(machine, active);
    if (opcode !== "barrier") return;
    machine.races.passSubGroupBarrier(this, Number(operand), machine.program.synchronization.tracksDependencies);
  }

  #shuffle(active: readonly WorkItemState[]): void {
    for (const item of active) {
      const { index = 0, inactiveTaint = 0 } = getRequest(item);
      const source = this.items[index];
      const sent = source && active.includes(source) ? getRequest(source) : undefined;
      item.received = Number(sent?.operand ?? 0);
      item.receivedTaint = sent?.taint ?? (this.#hasDiverged ? 0 : inactiveTaint);
    }
  }

  #ballot(active: readonly WorkItemState[]): void {
    let [mask, maskTaint] = [0, 0];
    for (const item of active) {
      const { operand, taint } = getRequest(item);
      if (operand) mask |= 1 << this.items.indexOf(item);
      maskTaint ||= taint;
    }
    for (const item of active) [item.received, item.receivedTaint] = [mask, maskTaint];
  }

  #checkConvergence({ report }: Machine, active: readonly WorkItemState[]): void {
    const first = at(active, 0);
    const { site, operand, name = "sub_group_barrier" } = getRequest(first);
    const absent = active.length < this.items.length ? this.items.find((item) => !active.includes(item)) : undefined;
    const differing = active.find((item) => getRequest(item).operand !== operand);
    this.#hasDiverged ||= absent !== undefined;
    if (absent) report.reportDivergentSubGroup(first, site, name, absent, "does not");
    else if (differing) report.reportDivergentSubGroup(first, site, name, differing, "passes a different argument");
  }
}

export function createSubGroups(items: readonly WorkItemState[], size: number): SubGroup[] {
  return Array.from(
    { length: Math.ceil(items.length / size) },
    (_, index) => new SubGroup(items.slice(index * size, (index + 1) * size)),
  );
}

const getRequest = ({ request }: WorkItemState): SubGroupRequest => request as SubGroupRequest;

/** Lexicographic order. Two positions differ before either ends, unless they are equal. */
function comparePositions(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((step, k) => step !== b[k]);
  return index < 0 ? 0 : at(a, index) - at(b, index);
}
