/**
 * Analyzes a kernel's use of atomics, so that dependency tracking is enabled only if the kernel can synchronize through
 * them.
 */

import { at } from "@ndrange/compiler";
import {
  type Access,
  type Call,
  getOperands,
  type Instruction,
  type Load,
  type Opcode,
  type Procedure,
  type Value,
  walk,
} from "@ndrange/compiler/ir";
import { effects, getEffects } from "./effects.ts";

export interface Synchronization {
  readonly hasFence: boolean;
  /** True if the result of some atomic may acquire, or a load is speculative. */
  readonly tracksDependencies: boolean;
  /** The plain loads whose bits may become the expected value of a compare-and-swap. */
  readonly speculativeLoads: ReadonlySet<Load>;
}

/** Lowering keeps this name only for a memory order stronger than relaxed. */
export const isOrderedFetch = ({ callee }: Call): boolean =>
  callee.isLibrary === true && callee.name.startsWith("atomic_fetch_");

export function analyzeSynchronization(entry: Procedure): Synchronization {
  const speculativeLoads = new Set<Load>();
  if (!(getEffects(entry) & effects.atomic)) return { hasFence: false, tracksDependencies: false, speculativeLoads };

  const instructions: Instruction[] = [];
  const atomicCalls: Call[] = [];
  const usedValues = new Set<Value>();
  const procedures = new Set([entry]);
  for (const { body, isLibrary } of procedures) {
    for (const value of body.yields) usedValues.add(value);
    walk(body.instructions, (instruction) => {
      instructions.push(instruction);
      for (const value of getOperands(instruction)) usedValues.add(value);
      if (instruction.kind !== "call") return;
      const { callee } = instruction;
      procedures.add(callee);
      if (!isLibrary && callee.isLibrary && getEffects(callee) & effects.atomic) atomicCalls.push(instruction);
    });
  }
  const hasFence = instructions.some(({ kind }) => kind === "fence");
  const mayAcquire = (call: Call): boolean =>
    call.results.some((result) => usedValues.has(result)) && (hasFence || !isRelaxedCounter(call));
  if (!(getEffects(entry) & effects.compareExchange)) {
    return { hasFence, tracksDependencies: atomicCalls.some(mayAcquire), speculativeLoads };
  }
  return { hasFence, tracksDependencies: true, speculativeLoads: findSpeculativeLoads(instructions) };
}

function isRelaxedCounter({ callee: { name }, operands: [, step] }: Call): boolean {
  return /^atom(ic)?_(inc|dec|add|sub)$/.test(name) && (!step || (step.kind === "constant" && Boolean(step.value)));
}

/** The operations that reinterpret, mask or pack bits on their way from a load to the expected value. */
const bitCopies: ReadonlySet<Opcode> = new Set(["bitcast", "zext", "sext", "trunc", "shl", "or", "and"]);

/** A flow-insensitive backward slice from each expected value, through variables, calls and private memory. */
function findSpeculativeLoads(instructions: readonly Instruction[]): Set<Load> {
  const sources = new Map<object, object[]>();
  const addSources = (target: object, ...added: readonly object[]): void => {
    const existing = sources.getOrInsertComputed(target, () => []);
    existing.push(...added);
  };
  const addPairs = (targets: readonly Value[], values: readonly Value[]): void => {
    for (const [index, target] of targets.entries()) addSources(target, at(values, index));
  };
  /** Summary nodes for the values stored to private memory: all of them, and those whose object is unknown. */
  const [allStores, indirectStores] = [{}, {}];
  const slice = new Set<object>();

  for (const instruction of instructions) {
    if (instruction.kind === "get") addSources(instruction, instruction.variable);
    else if (instruction.kind === "set") addSources(instruction.variable, instruction.value);
    else if (instruction.kind === "operation") {
      if (instruction.opcode === "select") addSources(instruction, ...instruction.operands.slice(1));
      else if (bitCopies.has(instruction.opcode)) addSources(instruction, ...instruction.operands);
    } else if (instruction.kind === "call") {
      addPairs(instruction.callee.parameters, instruction.operands);
      addPairs(instruction.results, instruction.callee.body.yields);
    } else if (instruction.kind === "if") {
      addPairs(instruction.results, instruction.consequent.yields);
      addPairs(instruction.results, instruction.alternate.yields);
    } else if (instruction.kind === "store" && mayBePrivate(instruction.access)) {
      addSources(findObject(instruction.access.address) ?? indirectStores, instruction.value);
      addSources(allStores, instruction.value);
    } else if (instruction.kind === "load" && mayBePrivate(instruction.access)) {
      addSources(instruction, findObject(instruction.access.address) ?? allStores, indirectStores);
    } else if (instruction.kind === "atomic" && instruction.opcode === "compareExchange") {
      slice.add(at(instruction.operands, 0));
    }
  }
  for (const node of slice) for (const source of sources.get(node) ?? []) slice.add(source);
  return new Set(
    instructions.filter(
      (instruction): instruction is Load =>
        instruction.kind === "load" && instruction.access.bytes >= 4 && slice.has(instruction),
    ),
  );
}

const mayBePrivate = ({ space }: Access): boolean => space === "private" || space === "generic";

function findObject(address: Value): object | undefined {
  if (address.kind === "operation" && address.opcode === "offset") return findObject(at(address.operands, 0));
  return address.kind === "address" ? address.object : undefined;
}
