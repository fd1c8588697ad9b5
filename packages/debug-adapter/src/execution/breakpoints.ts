/** Decides at each statement whether a breakpoint stops the launch. */
import {
  type DebugLaunch,
  type DebugMachine,
  type EvaluationScope,
  formatWorkItem,
  type MemoryAccess,
  type WorkItemState,
} from "@ndrange/backend-check/debug";
import type { DebugStatement } from "@ndrange/compiler/debug";
import type { Expressions } from "../inspection/expressions.ts";
import { formatReference } from "../inspection/values.ts";
import type { BreakpointCondition } from "./first-hit.ts";
import { type MemoryRange, overlapsRange } from "./memory-range.ts";
import { comparePositions, type Position } from "./timeline.ts";

export interface BreakpointOptions {
  readonly condition?: string;
  readonly hitCondition?: string;
  readonly logMessage?: string;
}

export interface BreakpointHit {
  readonly reason: "breakpoint" | "data breakpoint";
  readonly breakpointId: number;
  readonly description?: string;
}

export interface DataWatch {
  readonly name: string;
  readonly range: MemoryRange;
  readonly accessType: "read" | "write" | "readWrite";
}

const hitTests: Readonly<Record<string, (count: number, operand: number) => boolean>> = {
  "==": (count, operand) => count === operand,
  ">": (count, operand) => count > operand,
  ">=": (count, operand) => count >= operand,
  "<": (count, operand) => count < operand,
  "<=": (count, operand) => count <= operand,
  "%": (count, operand) => count % operand === 0,
};

/** Counts each position once, however often it is replayed. */
class HitCounter {
  readonly #test: (count: number) => boolean;
  #count = 0;
  #furthest: Position = { ordinal: 0, time: 0 };
  readonly #acceptedPositions = new Set<string>();

  constructor(hitCondition: string) {
    const [, operator = "==", operand] = /^\s*(==|[<>]=?|%)?\s*(\d+)\s*$/.exec(hitCondition) ?? [];
    const test = hitTests[operator];
    if (!test || !operand) throw new Error(`the hit count '${hitCondition}' must be like 5, >= 5, < 5 or % 5`);
    this.#test = (count) => test(count, Number(operand));
  }

  recordHit({ ordinal, time }: Position, isForward: boolean): boolean {
    const key = `${ordinal} ${time}`;
    if (isForward && comparePositions({ ordinal, time }, this.#furthest) > 0) {
      this.#furthest = { ordinal, time };
      if (this.#test(++this.#count)) this.#acceptedPositions.add(key);
    }
    return this.#acceptedPositions.has(key);
  }
}

export class Breakpoint {
  readonly id: number;
  readonly options: BreakpointOptions;
  counter: HitCounter | undefined;

  /** Throws if the hit condition is invalid. */
  constructor(id: number, options: BreakpointOptions) {
    this.id = id;
    this.options = options;
    this.resetCount();
  }

  resetCount(): void {
    this.counter = this.options.hitCondition ? new HitCounter(this.options.hitCondition) : undefined;
  }
}

export const logExpressionPattern: RegExp = /\{([^{}]+)\}/g;

export class Breakpoints {
  /** If set, a line breakpoint without a condition applies only to the work-item with this id. */
  selectedId: number | undefined;
  dataBreakpoints: ReadonlyMap<Breakpoint, DataWatch> = new Map();
  /** A 1 for each of the program's statements that has a line breakpoint. */
  readonly markedStatements: Uint8Array;
  readonly #program: DebugLaunch["program"];
  readonly #expressions: Expressions;
  readonly #log: (text: string) => void;
  #lineBreakpoints = new Map<DebugStatement, Breakpoint[]>();
  /** A data breakpoint stops at the next statement of the work-item that made the access. */
  readonly #pendingHits = new WeakMap<WorkItemState, { breakpoint: Breakpoint; description: string }>();

  constructor({ program }: DebugLaunch, expressions: Expressions, log: (text: string) => void) {
    this.markedStatements = new Uint8Array(program.debugStatements.length);
    this.#program = program;
    this.#expressions = expressions;
    this.#log = log;
  }

  setLineBreakpoints(entries: readonly (readonly [DebugStatement, Breakpoint])[]): void {
    this.#lineBreakpoints = new Map();
    for (const [statement, breakpoint] of entries) this.#lineBreakpoints.getOrInsert(statement, []).push(breakpoint);
    for (const [index, { statement }] of this.#program.debugStatements.entries())
      this.markedStatements[index] = Number(this.#lineBreakpoints.has(statement));
  }

  /** The conditions of the line breakpoints. Empty unless each has one. */
  listConditions(): BreakpointCondition[] {
    const conditions: BreakpointCondition[] = [];
    for (const site of this.#program.debugStatements) {
      for (const { options } of this.#lineBreakpoints.get(site.statement) ?? []) {
        if (!options.condition) return [];
        const { expression } = this.#expressions.compile(site, options.condition, true);
        conditions.push({ text: options.condition, expression, debugFunction: site.debugFunction });
      }
    }
    return conditions;
  }

  resetCounts(): void {
    for (const breakpoint of [...[...this.#lineBreakpoints.values()].flat(), ...this.dataBreakpoints.keys()])
      breakpoint.resetCount();
  }

  recordAccess(machine: DebugMachine, access: MemoryAccess): void {
    const { item, isWrite, location } = access;
    for (const [breakpoint, { name, range, accessType }] of this.dataBreakpoints) {
      if (accessType === (isWrite ? "read" : "write") || !overlapsRange(machine, access, range)) continue;
      const action = `${isWrite ? "wrote" : "read"} ${name} on line ${location.line}`;
      this.#pendingHits.set(item, {
        breakpoint,
        description: `${formatWorkItem(machine.geometry, item.id)} ${action}`,
      });
    }
  }

  /** Unless `isForward`, it neither logs nor counts. */
  findHit(scope: EvaluationScope, position: Position, isForward: boolean): BreakpointHit | undefined {
    let hit: BreakpointHit | undefined;
    const pending = this.dataBreakpoints.size > 0 ? this.#pendingHits.get(scope.item) : undefined;
    if (pending) {
      this.#pendingHits.delete(scope.item);
      const dataHit = this.#testBreakpoint(pending.breakpoint, scope, position, isForward);
      hit = dataHit && { description: pending.description, ...dataHit, reason: "data breakpoint" };
    }
    for (const breakpoint of this.#lineBreakpoints.get(scope.frame.statement) ?? []) {
      if (breakpoint.options.condition || (this.selectedId ?? scope.item.id) === scope.item.id)
        hit = this.#testBreakpoint(breakpoint, scope, position, isForward) ?? hit;
    }
    return hit;
  }

  #testBreakpoint(
    { id: breakpointId, options: { condition, logMessage }, counter }: Breakpoint,
    scope: EvaluationScope,
    position: Position,
    isForward: boolean,
  ): BreakpointHit | undefined {
    try {
      if (condition && !this.#expressions.compile(scope.frame, condition, true).evaluateCondition(scope))
        return undefined;
    } catch (error) {
      return { reason: "breakpoint", breakpointId, description: `The condition failed: ${(error as Error).message}` };
    }
    if (counter && !counter.recordHit(position, isForward)) return undefined;
    if (!logMessage) return { reason: "breakpoint", breakpointId };
    if (isForward)
      this.#log(`${logMessage.replace(logExpressionPattern, (_, text) => this.#formatValue(scope, text))}\n`);
    return undefined;
  }

  #formatValue(scope: EvaluationScope, text: string): string {
    try {
      return formatReference(scope, this.#expressions.compile(scope.frame, text).evaluateValue(scope));
    } catch (error) {
      return `<${(error as Error).message}>`;
    }
  }
}
