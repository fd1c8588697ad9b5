import type { MemoryResult } from "@ndrange/launch";
import { type Column, columnsOf as splitColumns } from "@ndrange/launch/elements";
import type { Span } from "../model.ts";

const columnsByMemory = new WeakMap<MemoryResult, readonly Column[]>();

/** Memoized, because block statistics are cached by `Column` identity. */
export function getMemoryColumns(memory: MemoryResult): readonly Column[] {
  return columnsByMemory.getOrInsertComputed(memory, () => splitColumns(memory.bytes, memory.element));
}

export function selectColumns(memory: MemoryResult, indices: readonly number[]): Column[] {
  const columns = getMemoryColumns(memory);
  return indices.flatMap((index) => columns[index] ?? []);
}

/** The intersection of `span` with [0, `length`). */
export function clampSpan(length: number, span: Span): Span {
  const start = Math.min(Math.max(span.start, 0), length);
  return { start, count: Math.max(0, Math.min(span.start + span.count, length) - start) };
}
