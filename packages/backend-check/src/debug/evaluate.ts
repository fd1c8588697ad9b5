/** Runs a debugger's expression in a paused work-item. It reads the launch's memory, and can change nothing in it. */
import { at } from "@ndrange/compiler";
import type { CompiledExpression } from "@ndrange/compiler/debug";
import { Machine } from "../machine/machine.ts";
import { createPrivateExtents, createSharedExtents, type Extent, nullExtent } from "../machine/objects.ts";
import { type Ids, WorkItemState } from "../machine/work-item.ts";
import { effects, getEffects } from "../translate/effects.ts";
import { type Program, translateProgram } from "../translate/program.ts";
import type { DebugLaunch } from "./launch.ts";
import type { DebugMachine, Frame } from "./machine.ts";
import { getPointer, type Reference } from "./references.ts";

export interface EvaluationScope {
  readonly machine: DebugMachine;
  readonly item: WorkItemState;
  readonly frame: Frame;
}

/** A function that the expression calls may loop forever. */
const maximumIterationCount = 2 ** 22;

class EvaluationMachine extends Machine {
  scope: EvaluationScope;

  constructor(program: Program, scope: EvaluationScope) {
    const { kernel, command, program: parent } = scope.machine.launch;
    const extents = program.sharedObjects.map((shared) => {
      const index = parent.sharedObjects.findIndex(({ object }) => object === shared.object);
      const { name, slot } = shared.object;
      if (index >= 0) return at(scope.machine.extents, index);
      if (slot !== undefined) throw new Error(`kernel '${kernel.name}' does not use '${name}'`);
      return at(createSharedExtents([shared], kernel, command), 0);
    });
    super(program, kernel, command, { extents, isUnrecorded: true });
    this.scope = scope;
  }

  override findExtent(item: WorkItemState, address: number): Extent {
    const extent = super.findExtent(item, address);
    return extent === nullExtent ? this.scope.machine.findExtent(this.scope.item, address) : extent;
  }

  protected override prepareAccess(
    item: WorkItemState,
    _site: number,
    extent: Extent,
    _offset: number,
    _size: number,
    isWrite: boolean,
  ): void {
    if (isWrite && !item.extents.includes(extent))
      throw new Error(`the expression writes to '${extent.name}', but it cannot change the kernel's state`);
  }
}

export class Evaluator {
  readonly expression: CompiledExpression;
  readonly #program: Program;
  /** Reused, since a breakpoint's condition may be evaluated in every work-item. */
  #machine: EvaluationMachine | undefined;
  readonly #item = new WorkItemState([0, 0, 0]);
  readonly #parts: unknown[] = [];

  constructor({ kernel, program }: DebugLaunch, expression: CompiledExpression) {
    if (getEffects(expression.procedure) & (effects.atomic | effects.barrier | effects.subGroup))
      throw new Error("an expression cannot use atomics, printf, barriers, or group and sub-group functions");
    this.expression = expression;
    this.#program = translateProgram(expression.procedure, kernel, { parent: program });
  }

  evaluateValue(scope: EvaluationScope): Reference {
    const [bits, taint, extent] = this.#run(scope) as [number, number, Extent];
    if (taint) throw new Error("the address is uninitialised");
    return { ...getPointer({ bits, extent }), type: this.expression.type };
  }

  evaluateCondition(scope: EvaluationScope): boolean {
    const results = this.#run(scope);
    if (results[1]) throw new Error("the condition depends on an uninitialised value");
    return results[0] === true;
  }

  #run(scope: EvaluationScope): readonly unknown[] {
    const program = this.#program;
    const machine = this.#getMachine(scope);
    const item = this.#item;
    copyIds(item.local, scope.item.local);
    copyIds(item.global, scope.item.global);
    copyIds(item.group, scope.item.group);
    item.id = scope.item.id;
    item.deferredTaint = 0;
    item.fuel = maximumIterationCount;
    if (program.privateObjects.length > 0) item.extents = createPrivateExtents(program.privateObjects);
    const parts = this.#parts;
    let count = 0;
    for (const index of this.expression.laneIndices) {
      const { bits, taint, extent } = scope.frame.readLane(index);
      parts[count++] = bits;
      parts[count++] = taint;
      if (extent) parts[count++] = extent;
    }
    if (program.entry(machine, item, 0, ...parts)?.next().done === false)
      throw new Error(`the expression did not end after ${maximumIterationCount} loop iterations`);
    return program.results;
  }

  #getMachine(scope: EvaluationScope): EvaluationMachine {
    if (this.#machine?.scope.machine !== scope.machine) {
      this.#machine = new EvaluationMachine(this.#program, scope);
      this.#machine.report.onBug = ({ message }) => {
        // A report calls this only once for each bug, so the next evaluation needs a new one.
        this.#machine = undefined;
        throw new Error(message);
      };
    }
    this.#machine.scope = scope;
    return this.#machine;
  }
}

function copyIds(target: Ids, source: Ids): void {
  target[0] = source[0];
  target[1] = source[1];
  target[2] = source[2];
}
