/** Execution control: each command runs the launch to its next stop. */
import { setImmediate } from "node:timers/promises";
import {
  type DebugLaunch,
  encodeWorkItem,
  type Frame,
  formatWorkItem,
  getGroupSize,
  type MemoryAccess,
  type WorkItemState,
} from "@ndrange/backend-check/debug";
import { loadPrintDecoder, renderFinding } from "@ndrange/core";
import { Expressions } from "../inspection/expressions.ts";
import type { LaunchArguments } from "../launch/arguments.ts";
import type { DebugTarget } from "../launch/intercept.ts";
import { Breakpoints } from "./breakpoints.ts";
import { guessFirstHit } from "./first-hit.ts";
import { IncrementalPrinter, type PrintDecoder } from "./printer.ts";
import { type ConflictingThread, findConflictingThread, findLastWrite } from "./searches.ts";
import { listThreads, type Thread } from "./threads.ts";
import { noStatements, PauseSignal, type Position, type RecordedFinding, Timeline } from "./timeline.ts";

export interface Stop {
  /** As in the protocol's `stopped` event. */
  readonly reason: "entry" | "step" | "pause" | "breakpoint" | "data breakpoint" | "exception";
  readonly description?: string;
  readonly breakpointId?: number;
  readonly recorded?: RecordedFinding;
}

/** Undefined if the launch has ended. */
export type Outcome = Promise<Stop | undefined>;
export type StepKind = "in" | "over" | "out";
export type Output = (text: string, category: "stdout" | "stderr" | "console" | "important") => void;

export class Debugger {
  readonly launch: DebugLaunch;
  readonly expressions: Expressions;
  readonly breakpoints: Breakpoints;
  /** The bugs that this run of the launch has found. */
  findings: RecordedFinding[] = [];
  stopsOnFindings = true;
  readonly #output: Output;
  readonly #decode: PrintDecoder;
  #timeline: Timeline;
  #printer: IncrementalPrinter;
  /** Set at a race. */
  #otherAccess: ConflictingThread | undefined;

  static async create(target: DebugTarget, output: Output): Promise<Debugger> {
    return new Debugger(target, output, await loadPrintDecoder());
  }

  private constructor(target: DebugTarget, output: Output, decode: PrintDecoder) {
    this.launch = target.launch;
    this.#output = output;
    this.#decode = decode;
    this.expressions = new Expressions(target);
    this.breakpoints = new Breakpoints(this.launch, this.expressions, (text) => {
      this.#printer.flush(this.#timeline.current.machine);
      output(text, "console");
    });
    this.#printer = this.#createPrinter();
    this.#timeline = this.#createTimeline(0);
  }

  /** The id of the work-item that has stopped. */
  get currentId(): number {
    return this.#timeline.current.item?.id ?? 0;
  }

  /** The work-items of the current group. At a race, the other work-item is shown at its access. */
  listThreads(): Thread[] {
    const other = this.#otherAccess?.thread;
    const threads = listThreads(this.#timeline.current).filter(({ item }) => item.id !== other?.item.id);
    return other ? [...threads, other].sort((a, b) => a.item.id - b.item.id) : threads;
  }

  /** Runs `command`, which `pause` may interrupt, and prepares its stop for inspection. */
  async execute(command: () => Outcome): Outcome {
    this.#timeline.isPauseRequested = false;
    try {
      // The protocol's response to a command must precede the events that the command causes.
      await setImmediate();
      const stop = await command();
      this.#otherAccess = undefined;
      if (stop?.recorded?.finding.kind === "data-race")
        this.#otherAccess = await findConflictingThread(this.#timeline, stop.recorded);
      return stop;
    } catch (error) {
      this.#otherAccess = undefined;
      if (error instanceof PauseSignal) return { reason: "pause" };
      throw error;
    }
  }

  pause(): void {
    this.#timeline.isPauseRequested = true;
  }

  /** Restarts the launch for the work-item with `globalId`. Throws if there is none. */
  selectWorkItem(globalId: readonly number[]): void {
    this.breakpoints.selectedId = encodeWorkItem(this.launch.command.geometry, globalId);
    this.#restart(this.breakpoints.selectedId);
  }

  /** Runs a new launch to its first stop. */
  async runToFirstStop(): Outcome {
    const conditions = this.breakpoints.selectedId === undefined ? this.breakpoints.listConditions() : [];
    const id = await guessFirstHit(this.launch, conditions, () => this.#timeline.isPauseRequested);
    if (id !== undefined && !this.#timeline.isPauseRequested) this.#restart(id);
    return this.continue();
  }

  /** Runs a new launch to the first statement of the selected work-item, or of the first one. */
  async runToEntry(): Outcome {
    const { selectedId } = this.breakpoints;
    const isStopped = await this.#timeline.run({ visit: ({ id }) => id === (selectedId ?? id) });
    return isStopped ? { reason: "entry" } : undefined;
  }

  /** Runs a new launch to the first bug that matches, past any breakpoints and other bugs. */
  async runToFinding({ kind, line, variable }: NonNullable<LaunchArguments["finding"]>): Outcome {
    const findMatch = (): RecordedFinding | undefined =>
      this.findings.find(
        ({ finding }) =>
          finding.kind === kind &&
          finding.location.line === line &&
          (variable ?? finding.variable) === finding.variable,
      );
    await this.#timeline.run({ observedStatements: noStatements, visit: () => findMatch() !== undefined });
    const recorded = findMatch();
    if (recorded) return this.#stopAtFinding(recorded);
    throw new Error(`the launch has no ${kind} finding on line ${line}`);
  }

  /** Runs a new launch to its end, and returns to the last statement that wrote these bytes. */
  async runToLastWrite({ argument, byteOffset: offset, size }: NonNullable<LaunchArguments["lastWrite"]>): Outcome {
    const { machine } = this.#timeline.current;
    const extentIndex = machine.extents.findIndex(({ name, space }) => name === argument && space === "global");
    if (extentIndex < 0) throw new Error(`kernel '${this.launch.kernel.name}' has no global argument '${argument}'`);
    const position = await findLastWrite(this.#timeline, { extentIndex, offset, size });
    if (!position) throw new Error(`no work-item writes '${argument}' at byte offset ${offset}`);
    await this.#timeline.seek(position);
    this.breakpoints.selectedId = this.currentId;
    const writer = formatWorkItem(machine.geometry, this.currentId);
    return {
      reason: "data breakpoint",
      description: `${writer} is about to write '${argument}' at byte offset ${offset}`,
    };
  }

  continue(): Outcome {
    return this.#runForward(() => false, undefined);
  }

  /** Other work-items run as the schedule requires. If `thread` ends, the step stops at the next one's statement. */
  async step(selected: Thread, kind: StepKind): Outcome {
    const { id, index } = selected.item;
    if (selected.item === this.#otherAccess?.thread.item) await this.#timeline.seek(this.#otherAccess.position);
    const { ordinal } = this.#timeline.position;
    const frames = listThreads(this.#timeline.current).find(({ item }) => item.id === id)?.frames ?? [];
    const maximumDepth = (frames[0]?.statement.macros.length ?? 0) - Number(kind === "out");
    return this.#runForward((item, frame) => {
      const { machine } = this.#timeline.current;
      const hasEnded = machine.frames[index] !== undefined && !machine.runner.items[index]?.steps;
      if (hasEnded || this.#timeline.current.ordinal !== ordinal) return true;
      if (item.id !== id) return false;
      if (kind === "in" || frames.length === 0) return true;
      const level = frames.findIndex(({ callTime }) => callTime === frame.callTime);
      return level > 0 || (level === 0 && frame.statement.macros.length <= maximumDepth);
    }, id);
  }

  /** Goes to the work-item's previous statement, over calls and macros. */
  async stepBack({ item, frames: [frame] }: Thread): Outcome {
    if (!frame) return { reason: "step" };
    const time = frame.previousTime || frame.caller?.time;
    await this.#timeline.seek({ ordinal: this.#timeline.getOrdinal(item.id), time: time ?? frame.time });
    return { reason: time ? "step" : "entry" };
  }

  /** Goes to the previous breakpoint or finding, or else to the start of the launch. */
  async reverseContinue(): Outcome {
    const timeline = this.#timeline;
    const { position } = timeline;
    let last: { stop: Stop; position: Position } | undefined;
    const visitor = {
      onAccess: this.#getAccessHandler(),
      visit: (item: WorkItemState, frame: Frame | undefined): boolean => {
        const stop = this.#findStop(item, frame, false);
        if (stop) last = { stop, position: timeline.position };
        return false;
      },
    };
    await timeline.replay(position.ordinal, position, visitor);
    if (!last && position.ordinal > 0) await timeline.replay(0, { ordinal: position.ordinal, time: 1 }, visitor);
    await timeline.seek(last?.position ?? { ordinal: 0, time: 1 });
    return last?.stop ?? { reason: "entry" };
  }

  /** With `steppingId`, only that work-item stops at breakpoints. */
  async #runForward(
    isStepEnd: (item: WorkItemState, frame: Frame) => boolean,
    steppingId: number | undefined,
  ): Outcome {
    const { findings } = this;
    let knownCount = findings.length;
    const findNewFinding = (): RecordedFinding | undefined => {
      if (!this.stopsOnFindings) knownCount = findings.length;
      return findings.at(knownCount);
    };
    let stop: Stop | undefined;
    const getAccessHandler = (): ((access: MemoryAccess) => void) | undefined => this.#getAccessHandler();
    const { breakpoints } = this;
    await this.#timeline.run({
      get onAccess() {
        return getAccessHandler();
      },
      get observedStatements() {
        const needsAll = steppingId !== undefined || breakpoints.dataBreakpoints.size > 0;
        return needsAll ? undefined : breakpoints.markedStatements;
      },
      visit: (item, frame) => {
        if (findNewFinding()) return true;
        stop = this.#findStop(item, frame, true);
        if (stop?.reason === "breakpoint" && item.id !== (steppingId ?? item.id)) stop = undefined;
        if (!stop && frame && isStepEnd(item, frame)) stop = { reason: "step" };
        return stop !== undefined;
      },
    });
    const recorded = findNewFinding();
    return recorded ? this.#stopAtFinding(recorded) : stop;
  }

  /** In a replay, the findings that are already known act as breakpoints. */
  #findStop(item: WorkItemState, frame: Frame | undefined, isForward: boolean): Stop | undefined {
    const { current } = this.#timeline;
    const hit = frame && this.breakpoints.findHit({ machine: current.machine, item, frame }, current, isForward);
    for (const recorded of this.findings) {
      if (recorded.time === current.time && recorded.ordinal === current.ordinal && this.stopsOnFindings)
        return createFindingStop(recorded);
    }
    return hit;
  }

  #getAccessHandler(): ((access: MemoryAccess) => void) | undefined {
    if (this.breakpoints.dataBreakpoints.size === 0) return undefined;
    return (access) => this.breakpoints.recordAccess(this.#timeline.current.machine, access);
  }

  async #stopAtFinding(recorded: RecordedFinding): Outcome {
    await this.#timeline.seek(recorded);
    return createFindingStop(recorded);
  }

  /**
   * OpenCL leaves the order of groups open, so the group of the work-item `id` runs first if that changes no result.
   */
  #restart(id: number): void {
    const { hasIndependentGroups, command } = this.launch;
    this.findings = [];
    this.breakpoints.resetCounts();
    this.#printer = this.#createPrinter();
    this.#timeline = this.#createTimeline(hasIndependentGroups ? Math.floor(id / getGroupSize(command.geometry)) : 0);
  }

  #createPrinter(): IncrementalPrinter {
    return new IncrementalPrinter(this.#decode, (text) => this.#output(text, "stdout"));
  }

  #createTimeline(firstGroup: number): Timeline {
    return new Timeline(this.launch, firstGroup, {
      onProgress: (machine) => this.#printer.flush(machine),
      onFinding: (recorded) => {
        this.findings.push(recorded);
        this.#output(`${renderFinding(recorded.finding)}\n`, "stderr");
      },
    });
  }
}

function createFindingStop(recorded: RecordedFinding): Stop {
  return { reason: "exception", description: recorded.finding.message, recorded };
}
