/**
 * Tracks which values derive from reads of atomic words. Two rules need that:
 *
 * - An atomic read acquires only when its value decides a branch or an address. Otherwise the work-item would do the
 *   same under any schedule, so the order that this schedule happens to have proves nothing.
 * - A plain load that only supplies a compare-and-swap's expected value is no race, because the swap validates it.
 */

import type { Extent } from "../machine/objects.ts";
import type { WorkItemState } from "../machine/work-item.ts";
import { joinNodes, type SyncNode } from "./happens-before.ts";
import type { RaceDetector, SpeculativeLoad } from "./races.ts";

export interface Dependency {
  /** The release that a work-item acquires when it uses the value in a branch or an address. */
  readonly release: SyncNode | undefined;
  /** The speculative loads that the value derives from. */
  readonly loads: readonly SpeculativeLoad[];
  /** Set while the value is an unmodified copy of the word at this address. */
  readonly address: number | undefined;
  /** For the result of a compare-and-swap that updates a value read from the same word: that read. */
  readonly expected: Dependency | undefined;
}

type Operand = Dependency | undefined;

const noLoads: readonly SpeculativeLoad[] = [];
/** Bounds the cost of an operation on a value that accumulates many loads. The latest ones are kept. */
const maximumLoadCount = 8;

const isPending = ({ state }: SpeculativeLoad): boolean => state === "pending" || state === "stale";

/** The dependency of a value computed from two operands. */
export function combineDependencies(a: Operand, b?: Operand): Operand {
  if (!a || !b || a === b) {
    const only = a ?? b;
    return only?.address === undefined ? only : createDerived(only.release, only.loads);
  }
  const loads = [...new Set([...a.loads, ...b.loads])].filter(isPending).slice(-maximumLoadCount);
  return createDerived(joinNodes(a.release, b.release), loads);
}

function createDerived(release: SyncNode | undefined, loads: readonly SpeculativeLoad[]): Operand {
  return release || loads.length > 0 ? { release, loads, address: undefined, expected: undefined } : undefined;
}

/**
 * The dependency of an equality test. Unlike a lock's test, the success test of a compare-and-swap update acquires
 * nothing.
 */
export function compareDependencies(a: Operand, b: Operand): Operand {
  return a && b && (a.expected === b || b.expected === a) ? undefined : combineDependencies(a, b);
}

/** For a value that was assigned, or not, by a branch on a value with the dependency `condition`. */
export function addControlDependency(dependency: Operand, condition: Dependency): Operand {
  return condition.release ? combineDependencies(dependency, createDerived(condition.release, noLoads)) : dependency;
}

/** For a variable that a retry loop does not reassign: no compare-and-swap in that loop validates its value. */
export function markStale(dependency: Operand): Operand {
  if (!dependency?.loads.some(({ state }) => state === "pending")) return dependency;
  const loads = dependency.loads.filter(isPending).map((load): SpeculativeLoad => ({ ...load, state: "stale" }));
  return { ...dependency, loads };
}

export class DependencyTracker {
  readonly #races: RaceDetector;

  constructor(races: RaceDetector) {
    this.#races = races;
  }

  /** Called when a value with `dependency` determines a branch or an address. */
  acquire(item: WorkItemState, dependency: Dependency): void {
    item.acquired = joinNodes(item.acquired, dependency.release);
  }

  /**
   * Called when a value has an effect that no compare-and-swap validates. Commits its speculative `loads` as plain
   * reads.
   */
  escape({ loads }: Dependency): void {
    for (const load of loads) this.#commitLoad(load);
  }

  /** The dependency of the value in memory. */
  load(extent: Extent, offset: number, size: number): Operand {
    const start = extent.start + offset;
    const first = extent.dependencies.get(start);
    const last = extent.dependencies.get(start + size - 1);
    return first === last ? first : combineDependencies(first, last);
  }

  store(extent: Extent, offset: number, size: number, dependency: Operand): void {
    if (dependency && extent.space !== "private") this.escape(dependency);
    const start = extent.start + offset;
    const stored = size < 4 ? combineDependencies(extent.dependencies.get(start), dependency) : dependency;
    extent.dependencies.set(start, stored);
    extent.dependencies.set(start + size - 1, stored);
  }

  /** The dependency of the value of a speculative load. */
  observeLoad(load: SpeculativeLoad, mayAcquire: boolean): Dependency {
    const { extent, offset, size } = load;
    const stored = this.load(extent, offset, size)?.release;
    const release = joinNodes(stored, mayAcquire ? this.#races.getRelease(extent, offset) : undefined);
    return { release, loads: [load], address: extent.address + offset, expected: undefined };
  }

  /** The dependency of an atomic's result. It includes the atomic's own release, which its group may acquire. */
  observeAtomic(extent: Extent, offset: number, expected?: Dependency): Dependency {
    const release = this.#races.getRelease(extent, offset);
    return { release, loads: noLoads, address: extent.address + offset, expected };
  }

  /**
   * Like `observeAtomic`. It also validates the loads of this word that `expected` derives from, and commits the
   * operands' other loads.
   */
  observeSwap(
    extent: Extent,
    offset: number,
    size: number,
    expected: Operand,
    desired: Operand,
    hasSucceeded: boolean,
  ): Dependency {
    const address = extent.address + offset;
    const expectedLoads = (expected?.loads ?? noLoads).filter(
      (load) => (load.extent.address + load.offset - address) >>> 0 < size,
    );
    for (const load of [...(expected?.loads ?? noLoads), ...(desired?.loads ?? noLoads)]) {
      if (!expectedLoads.includes(load)) this.#commitLoad(load);
      else if (hasSucceeded && load.state === "pending") load.state = "validated";
    }
    // Swapping a value for itself is a poll, not an update.
    const isUpdate = expected?.address === address && desired !== expected;
    return this.observeAtomic(extent, offset, isUpdate ? expected : undefined);
  }

  #commitLoad(load: SpeculativeLoad): void {
    if (!isPending(load)) return;
    load.state = "committed";
    this.#races.commitLoad(load);
  }
}
