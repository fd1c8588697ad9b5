/**
 * Moves through a launch in both directions. The schedule is deterministic, so going back means restoring global
 * memory and replaying a group from its start. The execution that has got furthest, the leader, stays suspended
 * meanwhile: it alone has the complete state of the checks, and it takes over when a replay reaches it.
 */
import { setImmediate } from "node:timers/promises";
import {
  type DebugLaunch,
  DebugMachine,
  type ExecutionObserver,
  encodeWorkItem,
  type Frame,
  getGroupSize,
  type WorkItemState,
} from "@ndrange/backend-check/debug";
import type { Finding } from "@ndrange/core";
import { createMemoryRange, type MemoryRange } from "./memory-range.ts";

/** A point of the launch: the start of a statement, or a divergent barrier. */
export interface Position {
  /** The number of groups that ran before this one. */
  readonly ordinal: number;
  /** A value of `DebugMachine.time`. A group's first statement has time 1. */
  readonly time: number;
}

export const comparePositions = (a: Position, b: Position): number => a.ordinal - b.ordinal || a.time - b.time;

export interface RecordedFinding extends Position {
  readonly finding: Finding;
  /** The latest access to shared memory when it was reported. */
  readonly range: MemoryRange;
}

export interface Visitor {
  /** Called at each position. `frame` is undefined at a divergent barrier. Returns true to stop. */
  visit(item: WorkItemState, frame: Frame | undefined): boolean;
  readonly onAccess?: ExecutionObserver["onAccess"];
  /**
   * The statements that `visit` needs in the leader, as in `DebugMachine`. By default all. It also sees each finding.
   */
  readonly observedStatements?: Uint8Array;
  /** The first position that `visit` needs in a replay. */
  readonly firstPosition?: Position;
}

export const noStatements: Uint8Array = new Uint8Array();

export interface TimelineListener {
  onFinding(finding: RecordedFinding): void;
  /** Called after each time slice, and at each stop. */
  onProgress(machine: DebugMachine): void;
}

/** Thrown by a run that `pause` has stopped. */
export class PauseSignal extends Error {}

export const timeSliceMilliseconds = 10;

/** A run of the launch from the start of some group. */
export class Execution implements Position {
  readonly machine: DebugMachine;
  ordinal = 0;
  steps: Iterator<WorkItemState | undefined> = [].values();
  /** The work-item at the current position. */
  item: WorkItemState | undefined;

  constructor(launch: DebugLaunch, isReplay: boolean) {
    this.machine = new DebugMachine(launch, isReplay);
  }

  get time(): number {
    return this.machine.time;
  }

  /** The start of the statement that `item` is running. */
  getStatementPosition({ index }: WorkItemState): Position {
    return { ordinal: this.ordinal, time: this.machine.frames[index]?.time ?? 1 };
  }
}

export class Timeline {
  current: Execution;
  /** While set, a run throws `PauseSignal` at its next position. */
  isPauseRequested = false;
  readonly #leader: Execution;
  readonly #launch: DebugLaunch;
  readonly #listener: TimelineListener;
  readonly #firstGroup: number;
  #hasUnvisitedFinding = false;

  /** The group with linear index `firstGroup` runs first, and the others follow in order. */
  constructor(launch: DebugLaunch, firstGroup: number, listener: TimelineListener) {
    this.#launch = launch;
    this.#firstGroup = firstGroup;
    this.#listener = listener;
    launch.launchLog.undo();
    this.#leader = this.current = this.#createExecution(0, false);
    this.#leader.machine.report.onBug = (finding) => {
      this.#leader.machine.observedFromTime = 0;
      this.#hasUnvisitedFinding = true;
      listener.onFinding(this.#locateFinding(finding));
    };
  }

  get position(): Position {
    return { ordinal: this.current.ordinal, time: this.current.time };
  }

  /** The ordinal of the group of the work-item `id`. */
  getOrdinal(id: number): number {
    const group = Math.floor(id / getGroupSize(this.#launch.command.geometry));
    return group === this.#firstGroup ? 0 : group + Number(group < this.#firstGroup);
  }

  /** Runs forward until `visitor` stops. Returns false if the launch ends first. */
  async run(visitor: Visitor): Promise<boolean> {
    let isStopped = false;
    const hasCaughtUp = (): boolean =>
      this.current !== this.#leader && !!this.#leader.item && comparePositions(this.current, this.#leader) === 0;
    const observer = {
      onAccess: visitor.onAccess,
      onStatement: (item: WorkItemState, frame: Frame | undefined): boolean => {
        this.current.item = item;
        this.#hasUnvisitedFinding = false;
        isStopped = visitor.visit(item, frame) || this.isPauseRequested;
        return isStopped || hasCaughtUp();
      },
    };
    let hasEnded = false;
    for (let deadline = performance.now() + timeSliceMilliseconds; !isStopped && !hasEnded;) {
      const { machine, steps } = this.current;
      machine.observer = observer;
      this.#selectPositions(visitor);
      const { done, value: divergentItem } = steps.next();
      if (divergentItem) {
        machine.time++;
        observer.onStatement(divergentItem, undefined);
      }
      if (done) hasEnded = !this.#startNextGroup();
      else if (hasCaughtUp()) this.current = this.#leader;
      if (isStopped || performance.now() < deadline) continue;
      this.#listener.onProgress(machine);
      await setImmediate();
      // A client may have set a data breakpoint meanwhile.
      observer.onAccess = visitor.onAccess;
      deadline = performance.now() + timeSliceMilliseconds;
    }
    this.#listener.onProgress(this.current.machine);
    if (isStopped && this.isPauseRequested) throw new PauseSignal();
    return isStopped;
  }

  /** Replays up to `target` from the start of the group `ordinal`. `visitor` sees the positions before `target`. */
  async replay(ordinal: number, target: Position, visitor?: Partial<Visitor>): Promise<void> {
    // Only the latest group can be undone by itself.
    const isLatestGroup = ordinal === this.current.ordinal;
    (isLatestGroup ? this.#launch.groupLog : this.#launch.launchLog).undo();
    this.current = this.#createExecution(isLatestGroup ? ordinal : 0, true);
    await this.run({
      onAccess: visitor?.onAccess,
      firstPosition: visitor?.visit ? undefined : target,
      visit: (item, frame) => comparePositions(this.current, target) >= 0 || (visitor?.visit?.(item, frame) ?? false),
    });
  }

  /** Goes to a position that the launch has passed. The current execution is left as it is, so it stays readable. */
  seek(target: Position): Promise<void> {
    return this.replay(target.ordinal, target);
  }

  /** Lets the current execution skip the positions that `visitor` does not need, which is most of its cost. */
  #selectPositions({ observedStatements, firstPosition }: Visitor): void {
    const { machine, ordinal } = this.current;
    machine.observedFromTime = 0;
    if (this.isPauseRequested || this.#hasUnvisitedFinding) return;
    if (firstPosition) machine.observedFromTime = ordinal < firstPosition.ordinal ? Infinity : firstPosition.time;
    else if (observedStatements && this.current === this.#leader) {
      machine.observedFromTime = Infinity;
      machine.observedStatements.fill(0).set(observedStatements);
    }
  }

  #createExecution(ordinal: number, isReplay: boolean): Execution {
    const execution = new Execution(this.#launch, isReplay);
    this.#startGroup(execution, ordinal);
    return execution;
  }

  #startGroup(execution: Execution, ordinal: number): void {
    const group = ordinal === 0 ? this.#firstGroup : ordinal - Number(ordinal <= this.#firstGroup);
    execution.ordinal = ordinal;
    execution.steps = execution.machine.runGroup(group);
  }

  #startNextGroup(): boolean {
    const { machine, ordinal } = this.current;
    const hasNext = ordinal + 1 < machine.runner.groupCount && !machine.report.isFull;
    if (hasNext) this.#startGroup(this.current, ordinal + 1);
    else this.current.item = undefined;
    return hasNext;
  }

  /** A finding belongs to the start of its statement. A divergent barrier is the position that follows its report. */
  #locateFinding(finding: Finding): RecordedFinding {
    const { machine, ordinal } = this.#leader;
    const id = encodeWorkItem(machine.geometry, finding.workItems[0]?.global ?? []);
    const frame = machine.frames[machine.runner.items.findIndex((item) => item.id === id)];
    const time = finding.kind === "divergent-barrier" ? machine.time + 1 : (frame?.time ?? machine.time);
    return { finding, ordinal, time, range: createMemoryRange(machine, machine.lastAccess, machine.lastAccess.size) };
  }
}
