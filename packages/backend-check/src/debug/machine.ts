import { at } from "@ndrange/compiler";
import type { DebugFunction, DebugStatement } from "@ndrange/compiler/debug";
import type { Location } from "@ndrange/compiler/ir";
import { GroupRunner } from "../machine/groups.ts";
import { Machine } from "../machine/machine.ts";
import { type Extent, nullExtent } from "../machine/objects.ts";
import type { WorkItemState } from "../machine/work-item.ts";
import type { DebugLaunch } from "./launch.ts";

/** One scalar of a variable. A pointer's `bits` are an offset into its `extent`. */
export interface Lane {
  readonly bits: boolean | number | bigint;
  readonly taint: number;
  readonly extent: Extent | undefined;
}

/** A call of a function. Times are values of `DebugMachine.time`, where 0 means never. */
export interface Frame {
  readonly debugFunction: DebugFunction;
  readonly caller: Frame | undefined;
  /** The time at the call. It identifies the frame within its work-item, in any replay. */
  readonly callTime: number;
  readonly readLane: (index: number) => Lane;
  /** The statement that started last. */
  statement: DebugStatement;
  time: number;
  /** The time of the statement before it, excluding those in macros that it is not in. */
  previousTime: number;
  /** The time of the latest statement outside macros, and at each depth of expansion once the frame has entered one. */
  outerTime: number;
  timesByDepth: number[] | undefined;
}

export interface MemoryAccess {
  readonly item: WorkItemState;
  readonly location: Location;
  readonly extent: Extent;
  readonly offset: number;
  readonly size: number;
  readonly isWrite: boolean;
}

export interface ExecutionObserver {
  /** Called before `frame.statement` runs. Returns true to pause. */
  onStatement(item: WorkItemState, frame: Frame): boolean;
  /** Called before each access to local or global memory. */
  onAccess?(access: MemoryAccess): void;
}

/** One execution of a launch, which tracks call stacks and can pause before any statement. */
export class DebugMachine extends Machine {
  readonly launch: DebugLaunch;
  readonly runner: GroupRunner = new GroupRunner(this, true);
  observer: ExecutionObserver = { onStatement: () => false };
  /** Before this time, `observer` sees only the statements that have a 1 in `observedStatements`. */
  observedFromTime = 0;
  /** Indexed like `Program.debugStatements`. */
  readonly observedStatements: Uint8Array;
  /** The number of statements that the running group has started. */
  time = 0;
  /** The innermost frame of each work-item, by its index. One that has ended keeps its kernel's frame. */
  readonly frames: (Frame | undefined)[] = [];
  /** The latest access to local or global memory. A race is reported during it. */
  readonly lastAccess: { extent: Extent; offset: number; size: number } = { extent: nullExtent, offset: 0, size: 0 };
  readonly #statements: readonly DebugStatement[];

  constructor(launch: DebugLaunch, isReplay: boolean) {
    super(launch.program, launch.kernel, launch.command, { isUnrecorded: isReplay });
    this.launch = launch;
    this.#statements = launch.program.debugStatements.map(({ statement }) => statement);
    this.observedStatements = new Uint8Array(this.#statements.length);
  }

  /** As `GroupRunner.run`. It also yields at each pause. */
  runGroup(group: number): Iterator<WorkItemState | undefined> {
    this.time = 0;
    this.frames.fill(undefined);
    this.launch.groupLog.clear();
    return this.runner.run(group);
  }

  enterFunction(item: WorkItemState, index: number, readLane: Frame["readLane"]): Frame {
    const frame = {
      debugFunction: this.program.debugFunctions[index] as DebugFunction,
      caller: this.frames[item.index],
      callTime: this.time,
      readLane,
      // Replaced by `enterStatement` before anything can observe it.
      statement: this.#statements[0] as DebugStatement,
      time: 0,
      previousTime: 0,
      outerTime: 0,
      timesByDepth: undefined,
    };
    this.frames[item.index] = frame;
    return frame;
  }

  exitFunction({ index }: WorkItemState): void {
    this.frames[index] = this.frames[index]?.caller ?? this.frames[index];
  }

  enterStatement(item: WorkItemState, frame: Frame, index: number): boolean {
    const statement = this.#statements[index] as DebugStatement;
    const time = ++this.time;
    frame.statement = statement;
    frame.previousTime = frame.outerTime;
    frame.time = time;
    if (statement.macros.length === 0) frame.outerTime = time;
    else recordMacroStatement(frame);
    const isObserved = time >= this.observedFromTime || this.observedStatements[index] === 1;
    return isObserved && this.observer.onStatement(item, frame);
  }

  protected override prepareAccess(
    item: WorkItemState,
    site: number,
    extent: Extent,
    offset: number,
    size: number,
    isWrite: boolean,
  ): void {
    const { space, view, start } = extent;
    if (isWrite && space === "global") {
      this.launch.launchLog.recordWrite(view, start + offset, size);
      this.launch.groupLog.recordWrite(view, start + offset, size);
    }
    if (space === "private") return;
    this.lastAccess.extent = extent;
    this.lastAccess.offset = offset;
    this.lastAccess.size = size;
    this.observer.onAccess?.({ item, location: at(this.program.sites, site).location, extent, offset, size, isWrite });
  }
}

/** Updates the times of `frame`, whose statement is in a macro. */
function recordMacroStatement(frame: Frame): void {
  const depth = frame.statement.macros.length;
  frame.timesByDepth ??= [];
  for (let outer = 1; outer <= depth; outer++)
    frame.previousTime = Math.max(frame.previousTime, frame.timesByDepth[outer] ?? 0);
  frame.timesByDepth[depth] = frame.time;
}
