/**
 * Runs the integer arithmetic of a launch's first warp at compile time, to find the addresses of its local accesses.
 */

import { at } from "@ndrange/compiler";
import {
  type Atomic,
  type Constant,
  contains,
  evaluate,
  getAccess,
  type If,
  type Instruction,
  i32,
  type Load,
  type Loop,
  type Operation,
  type Procedure,
  type Region,
  type Store,
  type Triple,
  type Value,
  type WorkItemId,
} from "@ndrange/compiler/ir";
import { warpSize } from "../hardware.ts";

/** One execution of an access by a warp. */
export interface AccessSample {
  readonly instruction: Load | Store | Atomic;
  /** One for each active lane. Undefined if they depend on data or on an argument. */
  readonly addresses: readonly number[] | undefined;
}

/** A value in each lane, or undefined if it is not known in all of them. */
type Lanes = readonly Constant[] | undefined;

/** These limits bound the time of sampling. */
const maximumIterationCount = 16;
const maximumSampleCount = 2048;
const maximumExpressionDepth = 64;

export const isLocalAccess = (instruction: Instruction): instruction is Load | Store | Atomic =>
  getAccess(instruction)?.space === "local";

/** The samples are in execution order. Where a condition is not known, the warp runs both sides. */
export function sampleLocalAccesses({ body }: Procedure, groupSize: Triple): AccessSample[] {
  const sampler = new WarpSampler(groupSize);
  sampler.runRegion(body, sampler.allLanes);
  return sampler.samples;
}

class WarpSampler {
  readonly samples: AccessSample[] = [];
  readonly allLanes: readonly number[];
  private readonly groupSize: Triple;
  /** Operations are evaluated on demand, since few of them lead to an address. */
  private readonly values = new Map<Value, Lanes>();

  constructor(groupSize: Triple) {
    this.groupSize = groupSize;
    this.allLanes = [...Array(Math.min(warpSize, groupSize[0] * groupSize[1] * groupSize[2])).keys()];
  }

  runRegion({ instructions }: Region, activeLanes: readonly number[]): void {
    for (const instruction of instructions) {
      if (instruction.kind === "operation") this.values.delete(instruction);
      else if (instruction.kind === "if") this.runBranch(instruction, activeLanes);
      else if (instruction.kind === "loop") this.runLoop(instruction, activeLanes);
      else if (isLocalAccess(instruction) && activeLanes.length > 0) {
        const lanes = this.getLanes(instruction.access.address);
        this.samples.push({
          instruction,
          addresses: lanes && activeLanes.map((lane) => Number(at(lanes, lane).value)),
        });
      }
    }
  }

  private runBranch({ condition, consequent, alternate, results }: If, activeLanes: readonly number[]): void {
    this.runRegion(consequent, this.filterLanes(activeLanes, condition, true));
    this.runRegion(alternate, this.filterLanes(activeLanes, condition, false));
    for (const [index, { type }] of results.entries()) {
      const operands = [condition, at(consequent.yields, index), at(alternate.yields, index)];
      this.values.set(
        at(results, index),
        this.evaluateOperation({ kind: "operation", opcode: "select", type, operands }),
      );
    }
  }

  /** The loop's results stay unknown. */
  private runLoop({ carried, initial, head, condition, tail }: Loop, entryLanes: readonly number[]): void {
    if (!contains([...head.instructions, ...tail.instructions], isLocalAccess)) return;
    let activeLanes = entryLanes;
    for (let iteration = 0; iteration < maximumIterationCount && activeLanes.length > 0; iteration++) {
      if (iteration > 0 && this.samples.length > maximumSampleCount) return;
      const state = (iteration === 0 ? initial : tail.yields).map((value) => this.getLanes(value));
      for (const [index, value] of carried.entries()) this.values.set(value, state[index]);
      const sampleCount = this.samples.length;
      this.runRegion(head, activeLanes);
      activeLanes = this.filterLanes(activeLanes, condition, true);
      this.runRegion(tail, activeLanes);
      // Nested loops without samples would otherwise take exponential time.
      if (this.samples.length === sampleCount) return;
    }
  }

  private filterLanes(lanes: readonly number[], condition: Value, outcome: boolean): readonly number[] {
    const outcomes = this.getLanes(condition);
    return outcomes ? lanes.filter((lane) => at(outcomes, lane).value === outcome) : lanes;
  }

  private getLanes(value: Value, depth = 0): Lanes {
    if (value.kind === "constant") return this.allLanes.map(() => value);
    if (value.kind === "id") return this.allLanes.map((lane) => i32(this.getId(value, lane)));
    if (value.kind !== "operation") return this.values.get(value);
    return this.values.getOrInsertComputed(value, () => this.evaluateOperation(value, depth));
  }

  private evaluateOperation({ opcode, type, operands }: Operation, depth = 0): Lanes {
    if (depth === maximumExpressionDepth || type === "f32" || type === "f64") return undefined;
    const inputs = operands.map((operand) => this.getLanes(operand, depth + 1));
    if (!inputs.every((lanes) => lanes !== undefined)) return undefined;
    const getOperands = (lane: number): Constant[] => inputs.map((lanes) => at(lanes, lane));
    const results = this.allLanes.map((lane) => evaluate(opcode, type, getOperands(lane)));
    return results.every((result) => result !== undefined) ? results : undefined;
  }

  private getId({ scope, axis }: WorkItemId, lane: number): number {
    const [width, height] = this.groupSize;
    return scope === "group" ? 0 : Math.floor(lane / at([1, width, width * height], axis)) % this.groupSize[axis];
  }
}
