/**
 * Fixed-order recurrences: carried values that only delay what an earlier iteration loaded, as `previous = a[i]` does.
 * Each lane computes them again, from its own earlier iterations.
 */
import { at } from "@ndrange/compiler";
import { findLoopDefinitions, getOperands, type Instruction, type Loop, type Value } from "@ndrange/compiler/ir";

export interface Recurrence {
  /** The operations and loads that compute the next value, in order. */
  readonly slice: readonly Instruction[];
  /** The counters and other recurrences that they use. */
  readonly inputs: readonly Value[];
  /** The instructions for one value, with those of `inputs`. */
  readonly size: number;
}

/** This also ends the search at a value that depends on itself. */
const maximumRecurrenceSize = 24;

/** Matches the carried `value`, given the loop's `counters`. The caller must prove that the loads can be repeated. */
export function matchRecurrence(
  loop: Loop,
  value: Value,
  counters: ReadonlyMap<Value, number>,
  budget: number = maximumRecurrenceSize,
): Recurrence | undefined {
  const carried: readonly Value[] = loop.carried;
  const definitions = findLoopDefinitions(loop);
  const used = new Set([at(loop.tail.yields, carried.indexOf(value))]);
  const slice: Instruction[] = [];
  for (const each of [...loop.head.instructions, ...loop.tail.instructions].reverse()) {
    if ((each.kind !== "operation" && each.kind !== "load") || !used.delete(each)) continue;
    slice.unshift(each);
    for (const operand of getOperands(each)) used.add(operand);
  }
  const inputs = [...used].filter((each) => definitions.has(each));
  let size = slice.length + 1;
  for (const input of inputs) {
    if (!carried.includes(input) || size > budget) return undefined;
    if (!counters.has(input)) size += matchRecurrence(loop, input, counters, budget - size)?.size ?? Infinity;
  }
  return size <= budget ? { slice, inputs, size } : undefined;
}
