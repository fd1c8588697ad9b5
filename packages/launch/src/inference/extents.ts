/** Estimates the accessed extent of each memory object by interval analysis of its addresses. */

import { argumentBufferObject, geometryOffsets } from "@ndrange/compiler";
import {
  type Access,
  type Axis,
  axes,
  type Constant,
  createConstant,
  createWorkItemId,
  type Load,
  type MemoryObject,
  type Value,
} from "@ndrange/compiler/ir";
import { anyInteger, type Range } from "@ndrange/compiler/passes";
import { scalarTypes } from "../data/scalar-types.ts";
import type { LaunchSizes } from "./geometry.ts";
import { createPointRange, isFloat } from "./intervals.ts";
import { estimateCarriedRange } from "./loops.ts";
import { type InferenceContext, RangeScope } from "./scope.ts";
import type { Guard, KernelUsage } from "./usage.ts";

export interface Extent {
  /** In bytes, over the bounded accesses. May be an overestimate. */
  readonly size: number;
  /** True if every access is bounded. */
  readonly isComplete: boolean;
  readonly unboundedCount: number;
}

/** Returns the range of the floats (if `isFloat`) or integers stored in `object`. */
export type ContentsRangeProvider = (object: MemoryObject, isFloat: boolean) => Range | undefined;

/** Accesses that may exceed this many bytes are treated as unbounded. */
const maxExtent = 2 ** 28;
const stepsPerObject = 40_000;

const findMaximum = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
const getAccessEnd = ({ address, bytes }: Access, scope: RangeScope): number => scope.getRange(address).max + bytes;
const getLastId = (scope: RangeScope, axis: Axis): number => scope.getRange(createWorkItemId("global", axis)).max;

/** Assumes that the global and the local id on axis 0 are both `id`. */
function assumeId(scope: RangeScope, id: number): RangeScope {
  const range = createPointRange(id);
  return scope.assumeRange(createWorkItemId("global", 0), range).assumeRange(createWorkItemId("local", 0), range);
}

export class ExtentAnalysis {
  readonly #usage: KernelUsage;
  readonly #sizes: LaunchSizes;
  readonly #argumentBuffer: DataView;
  readonly #getContentsRange: ContentsRangeProvider;
  readonly #context: InferenceContext;
  readonly #scopes = new Map<Guard | undefined, RangeScope>();
  readonly #extents = new Map<MemoryObject, Extent>();
  readonly #strides = new Map<MemoryObject, number>();
  readonly #carriedRanges = new Map<Value, Range | undefined>();

  /** `argumentBuffer` contains the by-value arguments. The constructor writes the launch geometry into it. */
  constructor(usage: KernelUsage, sizes: LaunchSizes, argumentBuffer: DataView, contents: ContentsRangeProvider) {
    this.#usage = usage;
    this.#sizes = sizes;
    this.#argumentBuffer = argumentBuffer;
    this.#getContentsRange = contents;
    this.#context = {
      binders: usage.binders,
      getRange: (value, scope) => this.#getLeafRange(value, scope),
      steps: 0,
      depth: 0,
    };
    argumentBuffer.setUint32(geometryOffsets.dimensions, sizes.global.length, true);
    for (const axis of axes) {
      const { global, local, group } = this.#getAxisCounts(axis);
      argumentBuffer.setUint32(geometryOffsets.globalSize + 4 * axis, global, true);
      argumentBuffer.setUint32(geometryOffsets.groupCount + 4 * axis, group, true);
      argumentBuffer.setUint32(geometryOffsets.localSize + 4 * axis, local, true);
      argumentBuffer.setUint32(geometryOffsets.globalOffset + 4 * axis, sizes.offset?.[axis] ?? 0, true);
    }
  }

  getExtent(object: MemoryObject): Extent {
    return this.#extents.getOrInsertComputed(object, () => {
      const ends = this.#mapAccesses(object, getAccessEnd);
      const bounded = ends.filter((end) => end <= maxExtent);
      const unboundedCount = ends.length - bounded.length;
      return { size: findMaximum(bounded), isComplete: unboundedCount === 0, unboundedCount };
    });
  }

  /** For each reachable write to `object`, the first and the last byte that it may access. */
  getWrittenRanges(object: MemoryObject): Range[] {
    return this.#mapAccesses(object, (access, scope, isWrite) =>
      isWrite ? [{ min: Math.max(0, scope.getRange(access.address).min), max: getAccessEnd(access, scope) - 1 }] : [],
    ).flat();
  }

  /** Byte distance between the addresses of adjacent work-items on axis 0, or 0 if the address is uniform. */
  getStride(object: MemoryObject): number {
    const { local, global } = this.#getAxisCounts(0);
    const middle = (local >> 1) + (this.#sizes.local ? 0 : global >> 1);
    const measureStride = (access: Access, scope: RangeScope): number =>
      Math.abs(getAccessEnd(access, assumeId(scope, middle)) - getAccessEnd(access, assumeId(scope, middle - 1)));
    return this.#strides.getOrInsertComputed(object, () => findMaximum(this.#mapAccesses(object, measureStride)));
  }

  /** Number of work-items along `axis` that can write to global memory. */
  countWriters(axis: Axis): number {
    const written = [...this.#usage.objects].filter(([{ space }, { isWritten }]) => isWritten && space === "global");
    const countIds = (_: Access, scope: RangeScope): number => getLastId(scope, axis) + 1;
    return findMaximum(written.flatMap(([object]) => this.#mapAccesses(object, countIds)));
  }

  /** The highest global id on each axis that the guards of the farthest bounded access to `object` admit. */
  findFarthestWorkItem(object: MemoryObject): number[] {
    const { size } = this.getExtent(object);
    const scopes = this.#mapAccesses(object, (access, scope) => getAccessEnd(access, scope) === size && scope);
    const scope = scopes.find(Boolean) || this.#getScope(undefined);
    return this.#sizes.global.map((count, axis) => Math.min(count - 1, getLastId(scope, axis as Axis)));
  }

  #mapAccesses<T>(object: MemoryObject, measure: (access: Access, scope: RangeScope, isWrite: boolean) => T): T[] {
    this.#context.steps = stepsPerObject;
    return (this.#usage.objects.get(object)?.accesses ?? []).flatMap(({ access, guard, isWrite }) => {
      const scope = this.#getScope(guard);
      return scope.isReachable ? [measure(access, scope, isWrite)] : [];
    });
  }

  #getAxisCounts(axis: number): Record<"global" | "local" | "group", number> {
    const global = this.#sizes.global[axis] ?? 1;
    const local = this.#sizes.local?.[axis] ?? 1;
    return { global, local, group: Math.ceil(global / local) };
  }

  #getScope(guard: Guard | undefined): RangeScope {
    let scope = this.#scopes.get(guard);
    scope ??= guard
      ? this.#getScope(guard.outer).assumeCondition(guard.condition, guard.holds)
      : new RangeScope(this.#context);
    this.#scopes.set(guard, scope);
    return scope;
  }

  #getLeafRange(value: Value, scope: RangeScope): Range | undefined {
    if (value.kind === "id") return { min: 0, max: this.#getAxisCounts(value.axis)[value.scope] - 1 };
    if (value.kind === "load") return this.#getLoadRange(value, scope);
    const binder = this.#usage.binders.get(value);
    if (binder?.construct.kind === "loop" && !this.#carriedRanges.has(value)) {
      this.#carriedRanges.set(value, undefined);
      // Use a separate scope, so that ranges computed while `value` is unknown are not cached in the outer one.
      const outside = this.#getScope(binder.guard).assumeRange(value, anyInteger);
      this.#carriedRanges.set(value, estimateCarriedRange(binder.construct, binder.index, outside));
    }
    return this.#carriedRanges.get(value);
  }

  #getLoadRange(load: Load, scope: RangeScope): Range | undefined {
    const { object, address, bytes } = load.access;
    const { min: offset, max } = object === argumentBufferObject ? scope.getRange(address) : anyInteger;
    const argument = offset === max && this.readArgument(load, offset);
    if (argument) return createPointRange(Number(argument.value));
    const range = object && this.#getContentsRange(object, isFloat(load));
    if (bytes >= 4 || (range && range.min >= 0)) return range;
    return { min: 0, max: 256 ** bytes - 1 };
  }

  /** The result of `load` at the byte `offset`, if that is in the argument buffer and describes no pointer. */
  readArgument({ type, access: { object, bytes } }: Load, offset: number): Constant | undefined {
    const view = this.#argumentBuffer;
    const isInBounds = object === argumentBufferObject && offset >= 0 && offset + bytes <= view.byteLength;
    if (!isInBounds || this.#usage.pointerWordOffsets.has(offset)) return undefined;
    const integerName = ({ 1: "uchar", 2: "ushort", 4: "int", 8: "long" } as const)[bytes];
    const name = type === "f32" ? "float" : type === "f64" ? "double" : integerName;
    return createConstant(type, scalarTypes[name].get(view, offset));
  }
}
