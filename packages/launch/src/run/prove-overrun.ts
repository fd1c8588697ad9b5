/**
 * Proves that a launch accesses a buffer past its end, by evaluating one work-item with its real arguments. The
 * contents of memory are unknown, and code that depends on an unknown condition is skipped, so a result is never a
 * false positive.
 */
import { geometryOffsets } from "@ndrange/compiler";
import {
  type Constant,
  evaluate,
  getAccess,
  type Instruction,
  i32,
  type Load,
  type Location,
  type Loop,
  type MemoryObject,
  type Region,
  type Value,
} from "@ndrange/compiler/ir";
import { generalKernel } from "@ndrange/compiler/passes";
import type { Trial } from "../inference/trial.ts";

export interface ProvenAccess {
  /** In bytes from the start of the buffer. */
  readonly offset: number;
  readonly isWrite: boolean;
  /** The global id, without the launch's offset. */
  readonly workItem: readonly number[];
  readonly location?: Location;
}

/** Instructions per work-item. An access that comes later stays unproven. */
const maxStepCount = 500_000;

/** `size` is that of `object`, in bytes. Tries the work-item whose accesses may extend farthest, then the first. */
export function proveOverrun(trial: Trial, object: MemoryObject, size: number): ProvenAccess | undefined {
  const farthest = trial.extents.findFarthestWorkItem(object);
  const first = farthest.map(() => 0);
  return evaluateWorkItem(trial, farthest, object, size) ?? evaluateWorkItem(trial, first, object, size);
}

function evaluateWorkItem(
  trial: Trial,
  workItem: readonly number[],
  object: MemoryObject,
  size: number,
): ProvenAccess | undefined {
  const constants = new Map<Value, Constant | undefined>();
  let stepCount = 0;
  let overrun: ProvenAccess | undefined;
  const isRunning = (): boolean => !overrun && stepCount++ < maxStepCount;

  function getConstant(value: Value): Constant | undefined {
    if (value.kind !== "id") return value.kind === "constant" ? value : constants.get(value);
    const id = workItem[value.axis] ?? 0;
    const groupSize = trial.sizes.local && (trial.sizes.local[value.axis] ?? 1);
    if (value.scope === "global") return i32(id);
    return groupSize ? i32(value.scope === "local" ? id % groupSize : Math.floor(id / groupSize)) : undefined;
  }

  /** Without `values`, the bindings become unknown. */
  function bindValues(bindings: readonly Value[], values: readonly Value[] = []): void {
    const known = values.map(getConstant);
    for (const [index, binding] of bindings.entries()) constants.set(binding, known[index]);
  }

  function evaluateLoop({ carried, initial, head, condition, tail, results }: Loop): void {
    bindValues(carried, initial);
    for (evaluateRegion(head); getConstant(condition)?.value && isRunning(); evaluateRegion(head))
      bindValues(carried, evaluateRegion(tail));
    bindValues(results, getConstant(condition) && head.yields);
  }

  function evaluateInstruction(instruction: Instruction): void {
    if (instruction.kind === "loop") evaluateLoop(instruction);
    else if (instruction.kind === "if") {
      const condition = getConstant(instruction.condition);
      const branch = condition && (condition.value ? instruction.consequent : instruction.alternate);
      bindValues(instruction.results, branch && evaluateRegion(branch));
    } else if (instruction.kind === "operation") {
      const operands = instruction.operands.map(getConstant);
      const isKnown = operands.every((operand) => operand !== undefined);
      constants.set(instruction, isKnown ? evaluate(instruction.opcode, instruction.type, operands) : undefined);
    }
    const access = getAccess(instruction);
    if (!access) return;
    const offset = Number(getConstant(access.address)?.value);
    if (instruction.kind === "load") constants.set(instruction, readKnownArgument(trial, instruction, offset));
    if (access.object === object && offset + access.bytes > size)
      overrun = { offset, isWrite: instruction.kind !== "load", workItem, location: access.location };
  }

  function evaluateRegion({ instructions, yields }: Region): readonly Value[] {
    for (const instruction of instructions) if (isRunning()) evaluateInstruction(instruction);
    return yields;
  }

  evaluateRegion(generalKernel(trial.kernel).body);
  return overrun;
}

/** Reads only the by-value arguments and the specified geometry, since the device fills in the rest. */
function readKnownArgument({ specified, sizes, extents }: Trial, load: Load, offset: number): Constant | undefined {
  const argument = extents.readArgument(load, offset);
  if (!argument) return undefined;
  const { globalSize, globalOffset, localSize, groupCount } = geometryOffsets;
  const isWithin = (start: number, size: number): boolean => start <= offset && offset < start + size;
  const triples = [globalSize, globalOffset, ...(sizes.local ? [localSize, groupCount] : [])];
  const isKnown =
    triples.some((start) => isWithin(start, 12)) ||
    specified.some((each) => each.kind === "value" && isWithin(each.parameter.offset, each.parameter.layout.size));
  return isKnown ? argument : undefined;
}
