import type { Part } from "../tree.ts";
import type { RandomSource } from "./random-source.ts";
import type { Type } from "./types.ts";

/** A location that can be read without a data race. */
export interface Lvalue {
  readonly type: Type;
  readonly writable?: boolean;
  /** Whether the whole group reads the same value, given a uniform index. */
  readonly uniform?: boolean;
  /** The qualifiers of a pointer to this lvalue. Undefined if its address may not be taken. */
  readonly space?: string;
  /** The local array that contains this lvalue. */
  readonly tile?: string;
  emitAccess(scope: Scope): Part[];
}

export interface Jump {
  readonly text: string;
  /** Whether the jump skips barriers, so that either the whole group or no work-item must take it. */
  readonly collective: boolean;
}

export interface Helper {
  readonly name: string;
  readonly parameter: Type;
  readonly hasBarriers: boolean;
}

/** The generator state shared by one program. */
export interface Unit {
  readonly random: RandomSource;
  /** The types that the program mostly uses. */
  readonly preferredTypes: readonly Type[];
  readonly tiles: readonly { readonly name: string; readonly type: Type }[];
  readonly helpers: Helper[];
  /** The types of the members of `record`: two values and an array of three. */
  readonly members: readonly [Type, Type, Type];
  readonly usesGroupQueries: boolean;
  /** Set if the kernel has sub-group operations. */
  readonly subGroupSize?: number;
  /** Whether the kernel is small and shares loads between adjacent work-items, which triggers thread coarsening. */
  readonly isDense: boolean;
  /** Whether the launch has few work-items and the kernel has long loops, which triggers loop vectorization. */
  readonly isSerial: boolean;
  /** The number of elements of each output that a work-item owns. */
  readonly ownedCount: number;
  nameCount: number;
  /** The number of statements that may still be generated. */
  statementBudget: number;
}

export interface Scope {
  readonly unit: Unit;
  readonly lvalues: readonly Lvalue[];
  /** The loop counters in scope, each in [0, 15]. */
  readonly counters: readonly { readonly name: string; readonly uniform: boolean }[];
  readonly pointers: readonly { readonly name: string; readonly targets: readonly Lvalue[] }[];
  readonly structs: readonly string[];
  readonly jumps: Readonly<Partial<Record<"break" | "continue" | "return", Jump>>>;
  /** Whether control flow is uniform across the group here, so that barriers are allowed. */
  readonly convergent: boolean;
  /** Whether expressions must be uniform across the group. */
  readonly uniform: boolean;
  /** The remaining nesting depth for expressions. */
  readonly depth: number;
  /** The remaining nesting depth for statements. */
  readonly nesting: number;
}

export const createFreshName = (unit: Unit, prefix: string): string => `${prefix}${unit.nameCount++}`;
export const pickType = ({ unit }: Scope): Type => unit.random.pick(unit.preferredTypes);
export const createNamedLvalue = (name: string, type: Type, properties: Partial<Lvalue>): Lvalue => ({
  type,
  emitAccess: () => [name],
  ...properties,
});
