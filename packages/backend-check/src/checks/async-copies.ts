/**
 * Checks the asynchronous copies of the running group. The library performs a copy at its call; the race detector
 * treats those accesses as concurrent with all others until the group has waited for the copy's event.
 */
import { at } from "@ndrange/compiler";
import type { WorkItemState } from "../machine/work-item.ts";
import type { RaceDetector } from "./races.ts";
import type { Report } from "./report.ts";

/** A call that every work-item of the group must make, with equal arguments. */
interface GroupCall {
  readonly site: number;
  readonly firstItem: WorkItemState;
  readonly operands: readonly number[];
}

interface Copy extends GroupCall {
  readonly index: number;
  readonly event: number;
  /** For each work-item that has made the call, the time of its accesses. */
  readonly times: number[];
}

const copyParameters = ["destination", "source", "element count", "event"];
const stridedCopyParameters = copyParameters.toSpliced(3, 0, "stride");

export class AsyncCopyChecker {
  readonly #report: Report;
  readonly #races: RaceDetector;
  /** The copies not yet waited for, by their index among the group's copies. */
  readonly #pending = new Map<number, Copy>();
  /** The same copies, by event. */
  readonly #events = new Map<number, Copy[]>();
  /** The `wait_group_events` call that the group is entering. Its operands are the events. */
  #wait: GroupCall | undefined;
  /** The first such call with different events. It is reported only if no divergent copy explains it. */
  #differentWait: GroupCall | undefined;
  /** After a divergence the work-items' calls no longer correspond, so further findings would be spurious. */
  #hasDiverged = false;

  constructor(report: Report, races: RaceDetector) {
    this.#report = report;
    this.#races = races;
  }

  /** `operands` are the call's arguments, with pointers as addresses. Returns the copy's event. */
  beginCopy(item: WorkItemState, site: number, operands: readonly number[]): number {
    const index = item.copyCount++;
    const copy = this.#pending.get(index) ?? this.#addCopy(item, site, operands, index);
    const mismatch = operands.findIndex((operand, position) => operand !== copy.operands[position]);
    if (site !== copy.site) {
      this.#reportDivergence(item, site, "starts this asynchronous copy", copy, "starts another");
    } else if (mismatch >= 0) {
      const name = at(operands.length > copyParameters.length ? stridedCopyParameters : copyParameters, mismatch);
      const describeOperand = (values: readonly number[]): string =>
        mismatch < 2 ? `0x${(at(values, mismatch) >>> 0).toString(16)}` : `${at(values, mismatch) >>> 0}`;
      const action = `passes ${describeOperand(operands)} as the ${name} of this asynchronous copy`;
      this.#reportDivergence(item, site, action, copy, `passes ${describeOperand(copy.operands)}`);
    }
    copy.times.push(this.#races.beginCopy(item));
    return copy.event;
  }

  /** The work-item enters `wait_group_events`, which is a barrier. */
  beginWait(item: WorkItemState, site: number, events: readonly number[]): void {
    this.#wait ??= { site, firstItem: item, operands: events };
    const wait = this.#wait;
    if (`${events}` !== `${wait.operands}`) this.#differentWait ??= { site, firstItem: item, operands: events };
  }

  /**
   * Called when the group passes a barrier. `isDivergent` is true if only some of `items` reached it, which is already
   * reported.
   */
  passBarrier(items: readonly WorkItemState[], isDivergent: boolean): void {
    this.#hasDiverged ||= isDivergent;
    for (const event of this.#wait?.operands ?? []) {
      for (const copy of this.#events.get(event) ?? []) this.#completeCopy(copy, items);
      this.#events.delete(event);
    }
    if (this.#wait && this.#differentWait) {
      const { firstItem, site, operands } = this.#differentWait;
      const otherAction = `waits for [${this.#wait.operands}]`;
      this.#reportDivergence(firstItem, site, `waits for the events [${operands}]`, this.#wait, otherAction);
    }
    this.#wait = this.#differentWait = undefined;
  }

  endGroup(items: readonly WorkItemState[]): void {
    for (const copy of this.#pending.values()) {
      this.#completeCopy(copy, items);
      if (!this.#hasDiverged) this.#report.reportMissingWait(copy.firstItem, copy.site);
    }
    if (this.#events.size > 0) this.#events.clear();
    this.#hasDiverged = false;
  }

  #addCopy(firstItem: WorkItemState, site: number, operands: readonly number[], index: number): Copy {
    // A copy with a nonzero event argument shares that event with earlier copies.
    const event = operands.at(-1) || index + 1;
    const copy = { site, firstItem, operands, index, event, times: [] };
    this.#pending.set(index, copy);
    const copies = this.#events.getOrInsertComputed(event, () => []);
    copies.push(copy);
    return copy;
  }

  #completeCopy(copy: Copy, items: readonly WorkItemState[]): void {
    this.#pending.delete(copy.index);
    this.#races.completeCopy(copy.times);
    const missingItem = items.find(({ copyCount }) => copyCount <= copy.index);
    if (!missingItem) return;
    const other = { firstItem: missingItem, site: undefined };
    this.#reportDivergence(copy.firstItem, copy.site, "starts this asynchronous copy", other, "does not");
  }

  #reportDivergence(
    item: WorkItemState,
    site: number,
    action: string,
    other: { readonly firstItem: WorkItemState; readonly site: number | undefined },
    otherAction: string,
  ): void {
    if (!this.#hasDiverged)
      this.#report.reportDivergentCopy(item, site, action, other.firstItem, other.site, otherAction);
    this.#hasDiverged = true;
  }
}
