/** Estimates the cycles of a schedule on an out-of-order processor, including its spills. */
import { at } from "@ndrange/compiler";
import { instructionCost, spillCosts } from "../costs.ts";
import type { RegisterClass, VirtualRegister } from "../operands.ts";
import type { DependenceGraph, GraphNode, LocalValue } from "./graph.ts";

/** How many instructions may overtake one that waits for its operands. */
const windowSize = 80;

export interface SpillModel {
  readonly registerCount: number;
  needsRegister(register: VirtualRegister): boolean;
}

/** The cycles of `order` if `spillCost` more cycles of issue are spread over it. */
export function estimateCycles({ values }: DependenceGraph, order: readonly GraphNode[], spillCost: number): number {
  const step = instructionCost + spillCost / order.length;
  const readyTimes = new Float64Array(values.length);
  const startTimes = new Float64Array(order.length);
  let time = 0;
  for (const [position, { inputs, outputs, instruction }] of order.entries()) {
    time = Math.max(time + step, position >= windowSize ? at(startTimes, position - windowSize) : 0);
    let start = time;
    for (const { index } of inputs) start = Math.max(start, readyTimes[index] as number);
    for (const { index } of outputs) readyTimes[index] = start + (instruction.latency ?? 1);
    startTimes[position] = start;
  }
  // The last instructions overlap with the next block, but only as far as the window reaches.
  const end = startTimes.reduce((latest, start) => Math.max(latest, start), time);
  return (time + end) / 2;
}

/** Simulates Belady's rule on one class of registers, and returns the issue cost of its stores and reloads. */
export function estimateSpillCost(
  { values }: DependenceGraph,
  order: readonly GraphNode[],
  registerClass: RegisterClass,
  { registerCount, needsRegister }: SpillModel,
): number {
  const isInClass = ({ register }: LocalValue): boolean => register.registerClass === registerClass;
  const nextUses = Float64Array.from(values, ({ isLiveOut }) => (isLiveOut ? order.length : Infinity));
  /** The next use of each input after its instruction, as a stack. */
  const laterUses: number[] = [];
  for (let position = order.length - 1; position >= 0; position--) {
    for (const { index } of at(order, position).inputs.toReversed()) {
      laterUses.push(nextUses[index] as number);
      nextUses[index] = position;
    }
  }
  const resident: LocalValue[] = [];
  const wasEvicted = new Uint8Array(values.length);
  // A register that nothing has needed so far could have held a value since the start of the block.
  let untouchedCount = registerCount;
  let cost = 0;
  const getReloadCost = ({ register }: LocalValue): number =>
    needsRegister(register) ? spillCosts.reload : spillCosts.memoryOperand;
  const makeResident = (value: LocalValue): void => {
    if (resident.length < registerCount) {
      untouchedCount = Math.min(untouchedCount, registerCount - resident.push(value));
      return;
    }
    let furthest = 0;
    for (let rank = 1; rank < resident.length; rank++)
      if (at(nextUses, at(resident, rank).index) > at(nextUses, at(resident, furthest).index)) furthest = rank;
    const victim = at(resident, furthest);
    const isInvariant = !victim.definition && (victim.isLiveOut || victim.register.constant);
    if (!wasEvicted[victim.index]) cost += isInvariant ? getReloadCost(victim) : spillCosts.store;
    wasEvicted[victim.index] = 1;
    resident[furthest] = value;
  };
  const releaseIfDead = (value: LocalValue): void => {
    const rank = nextUses[value.index] === Infinity ? resident.indexOf(value) : -1;
    if (rank >= 0) resident.splice(rank, 1);
  };
  for (const { inputs, outputs } of order) {
    for (const value of inputs) {
      if (!isInClass(value) || resident.includes(value)) continue;
      if (untouchedCount > 0) {
        untouchedCount--;
      } else {
        cost += getReloadCost(value);
        wasEvicted[value.index] = 1;
      }
      makeResident(value);
    }
    for (const value of inputs) {
      nextUses[value.index] = laterUses.pop() as number;
      releaseIfDead(value);
    }
    for (const value of outputs) if (isInClass(value)) makeResident(value);
    for (const value of outputs) releaseIfDead(value);
  }
  return cost;
}
