/**
 * Detects data races: conflicting accesses that no happens-before relation orders. Groups run sequentially under one
 * logical clock, which ticks at each group, barrier, release and asynchronous copy, so the time of an access identifies
 * its group and the barriers passed since.
 */

import type { Extent } from "../machine/objects.ts";
import type { SubGroup } from "../machine/sub-groups.ts";
import { type WorkItemState, yieldReasons } from "../machine/work-item.ts";
import { createRelease, HappensBefore, joinNodes, type SyncNode } from "./happens-before.ts";
import { type AccessHistory, cellLength, entryFields, entryLength } from "./history.ts";
import type { Report } from "./report.ts";

/** An action packs these flags in its low bits and the site above them. A `speculative` load is also `atomic`. */
export const actions = { write: 1, atomic: 2, copy: 4, speculative: 8 } as const;
export const siteShift = 4;

/** The earlier access of a race. */
export interface ConflictingAccess {
  readonly id: number;
  readonly action: number;
}

/** A plain load that may feed a compare-and-swap. It counts as atomic until it is committed as a plain read. */
export interface SpeculativeLoad {
  readonly item: WorkItemState;
  readonly site: number;
  readonly extent: Extent;
  readonly offset: number;
  readonly size: number;
  readonly time: number;
  /** The earlier atomic write that it races with as a plain read. */
  readonly conflict: ConflictingAccess | undefined;
  /** A `stale` load is pending, and no swap can validate it. */
  state: "pending" | "stale" | "validated" | "committed";
}

const { time: timeWord, item: itemWord, action: actionWord } = entryFields;

export class RaceDetector {
  readonly #report: Report;
  readonly #groupSize: number;
  readonly #order: HappensBefore;
  /** A flag and not a subclass, so that a debugger's first replay does not deoptimize the kernel's code. */
  readonly #ignoresAccesses: boolean;
  #now = 0;
  #groupStart = 0;
  #localFence = 0;
  #globalFence = 0;
  /** The times of the asynchronous copies that the group has not waited for. */
  readonly #pendingCopies = new Set<number>();
  /** The pairs of actions that have raced although the later one's work-item had acquired a release. */
  readonly #racingPairs = new Set<number>();

  constructor(report: Report, groupSize: number, ignoresAccesses: boolean) {
    this.#report = report;
    this.#ignoresAccesses = ignoresAccesses;
    this.#groupSize = groupSize;
    this.#order = new HappensBefore(groupSize);
  }

  startGroup(): void {
    this.#groupStart = this.#localFence = this.#globalFence = ++this.#now;
  }

  passBarrier(items: readonly WorkItemState[], fencesLocal: boolean, fencesGlobal: boolean): void {
    this.#now++;
    if (fencesLocal) this.#localFence = this.#now;
    if (fencesGlobal) this.#globalFence = this.#now;
    shareAcquisitions(items);
  }

  /**
   * `fences` has `yieldReasons` flags. With `mayRelease`, a work-item's later atomics also publish the others'
   * accesses.
   */
  passSubGroupBarrier(subGroup: SubGroup, fences: number, mayRelease: boolean): void {
    this.#now++;
    if (fences & yieldReasons.localFence) subGroup.localFence = this.#now;
    if (fences & yieldReasons.globalFence) subGroup.globalFence = this.#now;
    if (mayRelease && fences & yieldReasons.globalFence) {
      for (const item of subGroup.items)
        item.acquired = createRelease(this.#now, item.id, this.#globalFence, undefined, item.acquired);
    }
    shareAcquisitions(subGroup.items);
  }

  /** The last release on the word at `offset`. Those of earlier groups on local memory do not count. */
  getRelease(extent: Extent, offset: number): SyncNode | undefined {
    const release = extent.history?.releases.get(extent.start + offset);
    return release && extent.space === "local" && release.time < this.#groupStart ? undefined : release;
  }

  /** Publishes, through the word at `offset`, every access that happens before this point of `item`. */
  recordRelease(item: WorkItemState, extent: Extent, offset: number): void {
    const previous = this.getRelease(extent, offset);
    const release = createRelease(++this.#now, item.id, this.#globalFence, previous, item.acquired);
    extent.history?.releases.set(extent.start + offset, release);
  }

  /** Until `item.copyTime` is reset, its accesses belong to an asynchronous copy. Returns that time. */
  beginCopy(item: WorkItemState): number {
    item.copyTime = ++this.#now;
    this.#pendingCopies.add(this.#now++);
    return item.copyTime;
  }

  completeCopy(times: readonly number[]): void {
    for (const time of times) this.#pendingCopies.delete(time);
  }

  /** `unchangedMask` has a bit for each byte whose value a write does not change. */
  checkAccess(
    item: WorkItemState,
    ownAction: number,
    extent: Extent,
    offset: number,
    size: number,
    unchangedMask: number,
  ): void {
    if (this.#ignoresAccesses) return;
    const history = extent.history as AccessHistory;
    const action = item.copyTime === 0 ? ownAction : ownAction | actions.copy;
    const time = item.copyTime || this.#now;
    const start = extent.start + offset;
    const isWordAligned = ((start | size) & 3) === 0;
    let reported = false;
    for (let byte = 0; byte < size;) {
      const { entries, cellBits, start: pageStart } = history.getPage(start + byte, isWordAligned);
      const cell = ((start + byte - pageStart) >> cellBits) * cellLength;
      const cellMask = cellBits ? 0b1111 : 0b1;
      let conflictingAccess: ConflictingAccess | undefined;
      if (action & actions.write) {
        conflictingAccess = this.#checkWrite(
          item,
          action,
          time,
          extent,
          entries,
          cell,
          ((unchangedMask >> byte) & cellMask) === cellMask,
        );
      } else {
        this.#recordRead(item, action, time, extent, entries, cell);
        conflictingAccess = this.#findConflict(item, action, extent, entries, cell);
      }
      if (conflictingAccess && !reported) {
        this.#report.reportRace(item, action, extent, offset, conflictingAccess);
        reported = true;
      }
      byte += 1 << cellBits;
    }
  }

  loadSpeculatively(item: WorkItemState, site: number, extent: Extent, offset: number, size: number): SpeculativeLoad {
    const action = site << siteShift;
    let conflict: ConflictingAccess | undefined;
    visitCells(extent, offset, size, (entries, cell) => {
      const isAtomic = ((entries[cell + actionWord] as number) & actions.atomic) !== 0;
      if (isAtomic) conflict ??= this.#findConflict(item, action, extent, entries, cell);
    });
    this.checkAccess(item, action | actions.atomic | actions.speculative, extent, offset, size, 0);
    return { item, site, extent, offset, size, time: this.#now, conflict, state: "pending" };
  }

  /** Records `load` as a plain read at its original time. */
  commitLoad({ item, site, extent, offset, size, time, conflict }: SpeculativeLoad): void {
    const action = site << siteShift;
    if (conflict) this.#report.reportRace(item, action, extent, offset, conflict);
    visitCells(extent, offset, size, (entries, cell) => this.#recordRead(item, action, time, extent, entries, cell));
  }

  /** Keeps two reads that no barrier orders, so that any writing work-item differs from at least one of the readers. */
  #recordRead(
    item: WorkItemState,
    action: number,
    time: number,
    extent: Extent,
    entries: Int32Array,
    cell: number,
  ): void {
    const first = cell + entryLength;
    const second = first + entryLength;
    let keepsFirst = this.#isUnfenced(item, action, extent, entries, first);
    if (keepsFirst && hasRetentionPriority(action, entries[first + actionWord] as number)) {
      entries.copyWithin(second, first, second);
      keepsFirst = false;
    }
    // A sub-group's barrier would order both of its reads, so they must not evict that of another sub-group.
    const keepsSecond =
      keepsFirst &&
      item.subGroup?.hasItem(entries[first + itemWord] as number) &&
      !item.subGroup.hasItem(entries[second + itemWord] as number) &&
      this.#isUnfenced(item, action, extent, entries, second);
    if (!keepsSecond) this.#storeEntry(item, action, time, extent, entries, keepsFirst ? second : first);
  }

  #checkWrite(
    item: WorkItemState,
    action: number,
    time: number,
    extent: Extent,
    entries: Int32Array,
    cell: number,
    isUnchanged: boolean,
  ): ConflictingAccess | undefined {
    let conflictingAccess: ConflictingAccess | undefined;
    let keepsWrite = false;
    if (this.#isUnfenced(item, action, extent, entries, cell)) {
      const earlier = entries[cell + actionWord] as number;
      const isOwnCopy = (earlier | action) & actions.copy && (entries[cell + timeWord] as number) >= this.#groupStart;
      const isRepeat = isUnchanged && ((earlier | action) & actions.atomic) === 0 && !isOwnCopy;
      // Of two benign writes, keep the earlier: more accesses can race with it.
      keepsWrite = isRepeat || (earlier & action & actions.atomic) !== 0;
      if (!keepsWrite) conflictingAccess = this.#findConflict(item, action, extent, entries, cell);
    }
    const first = cell + entryLength;
    const second = first + entryLength;
    conflictingAccess ??=
      this.#findConflict(item, action, extent, entries, first) ??
      this.#findConflict(item, action, extent, entries, second);
    if (!keepsWrite) this.#storeEntry(item, action, time, extent, entries, cell);
    // Any access that races with the reads that a lock has ordered also races with this write, so their entries can be
    // freed.
    const supersedesReads =
      item.acquired !== undefined && !conflictingAccess && !isUnchanged && (action & actions.atomic) === 0;
    if (supersedesReads) entries[first + timeWord] = entries[second + timeWord] = 0;
    return conflictingAccess;
  }

  #storeEntry(
    item: WorkItemState,
    action: number,
    time: number,
    extent: Extent,
    entries: Int32Array,
    entry: number,
  ): void {
    if (action & actions.atomic && entries[entry + itemWord] === item.id) {
      // Keep the work-item's own unfenced plain access: more accesses can race with it than with this atomic one.
      const earlierTime = entries[entry + timeWord] as number;
      const isPlain = ((entries[entry + actionWord] as number) & actions.atomic) === 0;
      if (earlierTime !== 0 && isPlain && !this.#isFenced(extent, earlierTime)) return;
    }
    entries[entry + timeWord] = time;
    entries[entry + itemWord] = item.id;
    entries[entry + actionWord] = action;
  }

  /** Returns the access in `entry`, unless it happens before `action` or both are atomic. */
  #findConflict(
    item: WorkItemState,
    action: number,
    extent: Extent,
    entries: Int32Array,
    entry: number,
  ): ConflictingAccess | undefined {
    if (!this.#isUnfenced(item, action, extent, entries, entry)) return undefined;
    const earlier = entries[entry + actionWord] as number;
    if (earlier & action & actions.atomic || this.#isAcquired(item, action, extent, entries, entry)) return undefined;
    return { id: entries[entry + itemWord] as number, action: earlier };
  }

  /** True if neither program order nor a barrier orders the access in `entry` before `action`. */
  #isUnfenced(item: WorkItemState, action: number, extent: Extent, entries: Int32Array, entry: number): boolean {
    const time = entries[entry + timeWord] as number;
    if (time === 0) return false;
    if (this.#isPendingCopy(entries, entry)) return time !== item.copyTime;
    // Any work-item of the group may be the one that copies an element.
    const isSequenced = entries[entry + itemWord] === item.id && (!(action & actions.copy) || this.#groupSize === 1);
    if (isSequenced || this.#isFenced(extent, time)) return false;
    const { subGroup } = item;
    if (!subGroup?.hasItem(entries[entry + itemWord] as number) || action & actions.copy) return true;
    return time >= (extent.space === "local" ? subGroup.localFence : subGroup.globalFence);
  }

  #isAcquired(
    { acquired }: WorkItemState,
    action: number,
    { space }: Extent,
    entries: Int32Array,
    entry: number,
  ): boolean {
    if (!acquired || this.#isPendingCopy(entries, entry)) return false;
    const time = entries[entry + timeWord] as number;
    // Disproving an order is the expensive query, and a repeat of a known race would only increment its count.
    const pair = action * 2 ** 26 + (entries[entry + actionWord] as number);
    const isExact = !this.#racingPairs.has(pair);
    const isOrdered = this.#order.precedes(
      entries[entry + itemWord] as number,
      time,
      space !== "local",
      acquired,
      isExact,
    );
    if (!isOrdered) this.#racingPairs.add(pair);
    return isOrdered;
  }

  #isPendingCopy(entries: Int32Array, entry: number): boolean {
    const isCopy = ((entries[entry + actionWord] as number) & actions.copy) !== 0;
    return isCopy && this.#pendingCopies.has(entries[entry + timeWord] as number);
  }

  #isFenced({ space }: Extent, time: number): boolean {
    return space === "local" ? time < this.#localFence : time >= this.#groupStart && time < this.#globalFence;
  }
}

function shareAcquisitions(items: readonly WorkItemState[]): void {
  let acquired: SyncNode | undefined;
  for (const item of items) acquired = joinNodes(acquired, item.acquired);
  if (acquired) for (const item of items) item.acquired = acquired;
}

/** True if the read `action` can race with more than the read `earlier`, so that later reads must not evict it. */
function hasRetentionPriority(action: number, earlier: number): boolean {
  return ((action & ~earlier & actions.copy) | (earlier & ~action & actions.atomic)) !== 0;
}

function visitCells(
  extent: Extent,
  offset: number,
  size: number,
  visit: (entries: Int32Array, cell: number) => void,
): void {
  const start = extent.start + offset;
  for (let byte = start; byte < start + size;) {
    const page = (extent.history as AccessHistory).getPage(byte, ((start | size) & 3) === 0);
    visit(page.entries, ((byte - page.start) >> page.cellBits) * cellLength);
    byte += 1 << page.cellBits;
  }
}
