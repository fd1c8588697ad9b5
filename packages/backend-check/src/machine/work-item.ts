import type { Barrier } from "@ndrange/compiler/ir";
import type { SyncNode } from "../checks/happens-before.ts";
import { createTaint, getTaintOrigin } from "../checks/taint.ts";
import type { Extent } from "./objects.ts";
import type { SubGroup, SubGroupRequest } from "./sub-groups.ts";

/** Why a work-item yields. A barrier also sets the flags of its fences. */
export const yieldReasons = {
  outOfFuel: 0,
  barrier: 1,
  localFence: 2,
  globalFence: 4,
  subGroup: 8,
  paused: 16,
} as const;

export const encodeFences = ({ local, global }: Barrier["fences"]): number =>
  (local ? yieldReasons.localFence : 0) | (global ? yieldReasons.globalFence : 0);

/** The loop iterations that a work-item runs before it yields to the next. */
export const fuelPerTimeSlice = 8192;
const pollCost = fuelPerTimeSlice / 32;

export type Ids = [number, number, number];

/** One work-item of the running group. */
export class WorkItemState {
  readonly local: Ids = [0, 0, 0];
  /** The global id, without the launch's global offset. */
  readonly global: Ids = [0, 0, 0];
  readonly group: Ids;
  /**
   * The linear id in the launch: the group's index times the full group size, plus the linear local id in a full group.
   */
  id = 0;
  /** The index among the group's actual work-items, of which a remainder group has fewer. */
  index = 0;
  /** The warp's number. Warps are renumbered after each barrier. */
  warp = 0;
  /** The work-item's private objects. */
  extents: readonly Extent[] = [];
  /** The suspended coroutine. It is set from the first yield until the work-item ends. */
  steps: Iterator<number> | undefined = undefined;
  fuel = 0;
  /** The site of the latest call. Findings in library code are attributed to it. */
  callSite = 0;
  /** The site of the barrier that the work-item waits at, and a hash of the call stack there. */
  barrierSite = 0;
  callPathHash = 0;
  /** The taint of a branch condition or an address in the running built-in. It passes to the built-in's result. */
  deferredTaint = 0;
  /** The accesses of other work-items that atomics have ordered before this work-item's next access. */
  acquired: SyncNode | undefined = undefined;
  /** The number of asynchronous copies started. */
  copyCount = 0;
  /** The time of the asynchronous copy in progress, or 0. */
  copyTime = 0;
  /** Set in a kernel that has sub-group operations. */
  subGroup: SubGroup | undefined = undefined;
  /** The sub-group operation that it waits to run, and the result of the last one. */
  request: SubGroupRequest | undefined = undefined;
  received = 0;
  receivedTaint = 0;
  /** The calls, loops and iterations that lead to `request`, outermost first and numbered in program order. */
  readonly position: number[] = [];

  constructor(group: Ids) {
    this.group = group;
  }

  /** Charges extra fuel, so that a work-item that may be spin-waiting yields sooner. */
  poll(): void {
    this.fuel -= pollCost;
  }

  deferTaint(taint: number): void {
    this.deferredTaint = createTaint(getTaintOrigin(taint));
  }
}
