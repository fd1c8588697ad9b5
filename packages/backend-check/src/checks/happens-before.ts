/**
 * The order that atomics create, as a graph of releases and joins. Adding a node takes constant time. Vector clocks
 * are computed only for the queries that a search cannot answer in amortized constant time.
 */
import { advanceClock, emptyClock, getTime, mergeClocks, type VectorClock } from "./vector-clock.ts";

interface Release {
  /** No access at this time or later happens before the node. */
  readonly time: number;
  /** The releasing work-item, or -1 in a join. */
  readonly itemId: number;
  /** The time of the last barrier with a global fence in the releasing work-item's group. */
  readonly fenceTime: number;
}

/** A node of the happens-before graph. It represents every access that happens before it. */
export interface SyncNode extends Release {
  /** The predecessors. They are dropped once `clock` summarizes them. */
  left: SyncNode | undefined;
  right: SyncNode | undefined;
  clock: VectorClock | undefined;
  /**
   * All releases on this node's word, in order; undefined in a join. Each is stored as three numbers, so that old nodes
   * can be garbage-collected.
   */
  readonly sequence: number[] | undefined;
  /** The last query that visited this node. */
  queryId: number;
}

/**
 * While its queue is at most this long, a search is not charged to the visit budget, and probes each word's release
 * sequence.
 */
const nearNodeCount = 16;
const probedReleaseCount = 4;
/** Bounds the total cost of longer searches, in nodes visited for each tick of the clock. */
const visitsPerTick = 16;

const getItemKey = (itemId: number): number => 2 * itemId;

/** `previous` is the last release on the same word, and `acquired` is what the work-item has acquired. */
export function createRelease(
  time: number,
  itemId: number,
  fenceTime: number,
  previous: SyncNode | undefined,
  acquired: SyncNode | undefined,
): SyncNode {
  const sequence = previous?.sequence ?? [];
  sequence.push(time, itemId, fenceTime);
  return { time, itemId, fenceTime, left: previous, right: acquired, clock: undefined, sequence, queryId: 0 };
}

export function joinNodes(a: SyncNode | undefined, b: SyncNode | undefined): SyncNode | undefined {
  if (!b || a === b || a?.left === b || a?.right === b) return a;
  if (!a || b.left === a || b.right === a) return b;
  const time = Math.max(a.time, b.time);
  return { time, itemId: -1, fenceTime: 0, left: a, right: b, clock: undefined, sequence: undefined, queryId: 0 };
}

export class HappensBefore {
  readonly #groupSize: number;
  #queryCount = 0;
  #visitCount = 0;

  constructor(groupSize: number) {
    this.#groupSize = groupSize;
  }

  /**
   * True if the access of work-item `itemId` at `time` happens before `target`. If `isGlobal`, a barrier and a release
   * by any work-item of its group also order it. Unless `isExact`, a query that needs a long search returns true.
   */
  precedes(itemId: number, time: number, isGlobal: boolean, target: SyncNode, isExact: boolean): boolean {
    const groupKey = this.#getGroupKey(itemId);
    const isInClock = (clock: VectorClock): boolean =>
      time < getTime(clock, getItemKey(itemId)) || (isGlobal && time < getTime(clock, groupKey));
    const isWitness = (node: Release): boolean =>
      node.itemId === itemId || (isGlobal && time < node.fenceTime && this.#getGroupKey(node.itemId) === groupKey);
    const queryId = ++this.#queryCount;
    const queue: (SyncNode | undefined)[] = [target];
    for (const node of queue) {
      if (!node || node.time <= time || node.queryId === queryId) continue;
      node.queryId = queryId;
      if (isWitness(node) || (node.clock && isInClock(node.clock))) return true;
      const isNear = queue.length <= nearNodeCount;
      if (isNear && findReleasesAfter(time, node).some(isWitness)) return true;
      if (!isNear && !isExact) return true;
      if (!isNear && ++this.#visitCount > visitsPerTick * target.time) return isInClock(this.#computeClock(target));
      queue.push(node.right, node.left);
    }
    return false;
  }

  /** Iterative, because a word's chain of releases is as long as the launch is large. */
  #computeClock(target: SyncNode): VectorClock {
    const stack = [target];
    for (let node = stack.at(-1); node; node = stack.at(-1)) {
      const { left, right } = node;
      if (left && !left.clock) stack.push(left);
      else if (right && !right.clock) stack.push(right);
      else {
        node.clock ??= this.#addRelease(mergeClocks(left?.clock ?? emptyClock, right?.clock ?? emptyClock), node);
        node.left = node.right = undefined;
        stack.pop();
      }
    }
    return target.clock as VectorClock;
  }

  #addRelease(clock: VectorClock, { itemId, time, fenceTime }: SyncNode): VectorClock {
    if (itemId < 0) return clock;
    return advanceClock(advanceClock(clock, getItemKey(itemId), time), this.#getGroupKey(itemId), fenceTime);
  }

  /** The odd key after that of the group's first work-item. */
  #getGroupKey(itemId: number): number {
    return getItemKey(itemId - (itemId % this.#groupSize)) + 1;
  }
}

/** The first few releases after `time` on the word of `node`, up to `node`. For a lock, the holder's is the first. */
function findReleasesAfter(time: number, node: SyncNode): Release[] {
  const { sequence = [] } = node;
  const getField = (index: number, field: number): number => sequence[3 * index + field] ?? Infinity;
  let [low, high] = [0, sequence.length / 3];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (getField(middle, 0) > time) high = middle;
    else low = middle + 1;
  }
  const releases: Release[] = [];
  for (let index = low; index < low + probedReleaseCount && getField(index, 0) <= node.time; index++) {
    releases.push({ time: getField(index, 0), itemId: getField(index, 1), fenceTime: getField(index, 2) });
  }
  return releases;
}
