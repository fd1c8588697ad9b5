/**
 * The argument buffer holds a launch's geometry, then each kernel argument. It is one read-only memory object, so
 * specializing a kernel means constant-folding loads from it, and a backend only has to upload it.
 */
import type { Range } from "./analysis/ranges.ts";
import type { Builder } from "./ir/builder.ts";
import type { MemoryObject, Triple, Value } from "./ir/nodes.ts";
import { i32 } from "./ir/values.ts";

export const argumentBufferObject: MemoryObject = { name: "launch", space: "constant", align: 16 };

/** Byte offsets of the geometry's 32-bit words. Sizes have three words; unused axes hold size 1 and offset 0. */
export const geometryOffsets = {
  globalSize: 0,
  dimensions: 12,
  localSize: 16,
  /** 1 when the local size does not divide the global size, so that last groups are smaller. */
  hasRemainder: 28,
  groupCount: 32,
  globalOffset: 48,
} as const;

/** Arguments start here, each at its own alignment and at least that of a word. */
export const firstArgumentOffset = 64;

/** Byte offsets of the three words in a pointer argument's slot. All are 0 for a null pointer. */
export const slotOffsets = {
  /** Where the object starts in the backend's storage. The backend writes it. */
  start: 0,
  size: 4,
  /** The pointer's value as an integer. Arguments that share storage have addresses that overlap in the same way. */
  address: 8,
} as const;

export const slotSize = 12;

/** The lowest address of an argument. The compiler assigns the lower addresses to variables. */
export const firstArgumentAddress = 0x1000_0000;

export function loadArgumentWord(builder: Builder, offset: number): Value {
  return builder.load("i32", {
    object: argumentBufferObject,
    address: i32(offset),
    space: "constant",
    bytes: 4,
    align: 4,
  });
}

/** The size of an object in bytes, from its declaration or from the launch. */
export function buildObjectSize(builder: Builder, { size, slot }: MemoryObject): Value {
  return slot === undefined ? i32(size ?? 0) : loadArgumentWord(builder, slot + slotOffsets.size);
}

/** What a variant of a kernel may assume of its launches. */
export interface LaunchFacts {
  readonly groupSize?: Triple;
  /** Known words of the argument buffer, by byte offset. */
  readonly specializationConstants?: ReadonlyMap<number, number>;
  /** No buffer that the kernel writes shares bytes with another argument. */
  readonly disjointBuffers?: boolean;
  /** An upper bound on the global size on every axis. */
  readonly maximumGlobalSize?: number;
}

/** If `value` is a work-item id, its range under the launch facts. */
export function getIdRange(value: Value, { groupSize, maximumGlobalSize = Infinity }: LaunchFacts): Range | undefined {
  if (value.kind !== "id") return undefined;
  const size = (value.scope === "local" ? groupSize?.[value.axis] : undefined) ?? maximumGlobalSize;
  return size < 2 ** 31 ? { min: 0, max: size - 1 } : undefined;
}
