/** Collects the work-item ids and memory accesses that a kernel uses. */

import { type CompiledKernel, slotOffsets } from "@ndrange/compiler";
import {
  type Access,
  axes,
  getAccess,
  getInt32Constant,
  getOperands,
  type If,
  type Instruction,
  type Loop,
  type MemoryObject,
  type Value,
  walk,
} from "@ndrange/compiler/ir";
import { generalKernel } from "@ndrange/compiler/passes";

/** The path condition of a region: its own condition and those of the enclosing regions. */
export interface Guard {
  readonly condition: Value;
  readonly holds: boolean;
  readonly outer: Guard | undefined;
}

export interface ObjectUsage {
  isRead: boolean;
  isWritten: boolean;
  readonly accesses: { readonly access: Access; readonly guard: Guard | undefined; readonly isWrite: boolean }[];
}

/** The construct that defines a value, as its result or loop-carried value at `index`. */
export interface Binder {
  readonly construct: If | Loop;
  readonly index: number;
  readonly isCarried: boolean;
  readonly guard: Guard | undefined;
}

export interface KernelUsage {
  /** The highest axis whose ids the kernel queries, plus 1. */
  readonly dimensions: number;
  /** True if the results may depend on the group size. */
  readonly usesGroups: boolean;
  /** The axes on which the kernel queries local ids. */
  readonly localAxes: ReadonlySet<number>;
  /** Argument buffer offsets of the words that describe pointer arguments. */
  readonly pointerWordOffsets: ReadonlySet<number>;
  readonly objects: ReadonlyMap<MemoryObject, ObjectUsage>;
  readonly binders: ReadonlyMap<Value, Binder>;
}

const usageCache = new WeakMap<CompiledKernel, KernelUsage>();

export function getKernelUsage(kernel: CompiledKernel): KernelUsage {
  return usageCache.getOrInsertComputed(kernel, () => analyzeUsage(kernel));
}

function analyzeUsage(kernel: CompiledKernel): KernelUsage {
  const queriedIds = findQueriedIds(kernel);
  let dimensions = 1;
  let usesGroups = false;
  const localAxes = new Set<number>();
  const objects = new Map<MemoryObject, ObjectUsage>();
  const binders = new Map<Value, Binder>();

  function visitInstruction(instruction: Instruction, guard: Guard | undefined): void {
    for (const operand of getOperands(instruction)) {
      if (operand.kind !== "id") continue;
      if (queriedIds.some(({ axis }) => axis === operand.axis)) dimensions = Math.max(dimensions, operand.axis + 1);
      usesGroups ||= operand.scope !== "global";
      const isQueried = queriedIds.some(({ scope, axis }) => scope === operand.scope && axis === operand.axis);
      if (operand.scope === "local" && isQueried) localAxes.add(operand.axis);
    }
    usesGroups ||= instruction.kind === "barrier" || instruction.kind === "subGroup";
    if (instruction.kind === "if" || instruction.kind === "loop") visitConstruct(instruction, guard);

    const access = getAccess(instruction);
    if (!access?.object) return;
    const object = objects.getOrInsertComputed(access.object, () => ({
      isRead: false,
      isWritten: false,
      accesses: [],
    }));
    object.accesses.push({ access, guard, isWrite: instruction.kind !== "load" });
    if (instruction.kind === "load") object.isRead = true;
    else object.isWritten = true;
  }

  function visitConstruct(construct: If | Loop, guard: Guard | undefined): void {
    const createGuard = (holds: boolean): Guard => ({ condition: construct.condition, holds, outer: guard });
    const bindValues = (values: readonly Value[], isCarried: boolean): void => {
      for (const [index, value] of values.entries()) binders.set(value, { construct, index, isCarried, guard });
    };
    bindValues(construct.results, false);
    if (construct.kind === "loop") bindValues(construct.carried, true);
    visitAll((construct.kind === "if" ? construct.consequent : construct.tail).instructions, createGuard(true));
    if (construct.kind === "if") visitAll(construct.alternate.instructions, createGuard(false));
    else visitAll(construct.head.instructions, guard);
  }

  function visitAll(instructions: readonly Instruction[], guard: Guard | undefined): void {
    for (const instruction of instructions) visitInstruction(instruction, guard);
  }

  visitAll(generalKernel(kernel).body.instructions, undefined);
  const pointers = kernel.parameters.filter(({ kind }) => kind === "pointer");
  const pointerWordOffsets = new Set(
    pointers.flatMap(({ offset }) => Object.values(slotOffsets).map((word) => offset + word)),
  );
  return { dimensions, usesGroups, localAxes, pointerWordOffsets, objects, binders };
}

/** Counts only calls with a source location, because library code such as `printf` queries every axis. */
function findQueriedIds(kernel: CompiledKernel): { readonly scope: string; readonly axis: number }[] {
  const ids = new Map<string, { scope: string; axis: number }>();
  const procedures = new Set([kernel.getEntry()]);
  for (const { body } of procedures) {
    walk(body.instructions, (call) => {
      if (call.kind !== "call") return;
      procedures.add(call.callee);
      const [, scope] = /^get_(global|local|group)_id$/.exec(call.callee.name) ?? [];
      if (!scope || !call.location) return;
      const constantAxis = call.operands.map(getInt32Constant)[0];
      for (const axis of constantAxis === undefined ? axes : [constantAxis]) ids.set(scope + axis, { scope, axis });
    });
  }
  return [...ids.values()];
}
