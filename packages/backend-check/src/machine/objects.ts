/** The memory of one launch. */

import { argumentBufferObject, at, type CompiledKernel, slotOffsets } from "@ndrange/compiler";
import { type AddressSpace, type MemoryObject, spaceNumbers } from "@ndrange/compiler/ir";
import type { BufferAccess, LaunchCommand, Memory, PointerBinding } from "@ndrange/core";
import type { Dependency } from "../checks/dependencies.ts";
import { AccessHistory } from "../checks/history.ts";
import { WordTable } from "../checks/word-table.ts";
import type { StaticObject } from "../translate/program.ts";

export interface CheckMemory extends Memory {
  readonly bytes: Uint8Array;
}

export const getMemoryBytes = (memory: Memory): Uint8Array => (memory as CheckMemory).bytes;

/** The bytes that back one or more objects, with their shadow state. */
export interface Storage {
  readonly view: DataView;
  /** For each byte, 0 or the origin of its uninitialized value. Global memory is always initialized. */
  readonly origins?: Int32Array;
  /** Absent where no race is possible. */
  readonly history?: AccessHistory;
}

const dependencyTables = new WeakMap<DataView, WordTable<Dependency>>();

/** An instance of a memory object, for one launch or one work-item. A pointer is an extent and an offset. */
export class Extent {
  readonly name: string;
  readonly space: AddressSpace;
  readonly spaceNumber: number;
  readonly address: number;
  readonly view: DataView;
  readonly origins: Int32Array | undefined;
  readonly history: AccessHistory | undefined;
  /** The byte offset in the storage. */
  readonly start: number;
  readonly size: number;
  readonly canRead: boolean;
  readonly canWrite: boolean;
  /** True for a null argument, and for `nullExtent`. */
  readonly isNull: boolean;
  readonly #origin: number;
  #dependencies: WordTable<Dependency> | undefined;

  constructor(staticObject: StaticObject, storage: Storage | undefined, start = 0, size = 0, access?: BufferAccess) {
    const { name, space } = staticObject.object;
    this.name = name;
    this.space = space;
    this.spaceNumber = name ? spaceNumbers[space] : 0;
    this.address = staticObject.address;
    this.view = storage?.view ?? createView(new Uint8Array());
    this.origins = storage?.origins;
    this.history = storage?.history;
    this.start = start;
    this.size = size;
    this.canRead = access !== "write-only";
    this.canWrite = access !== "read-only" && space !== "constant";
    this.isNull = !storage;
    this.#origin = staticObject.origin;
  }

  /** The dependencies of the values in its storage. Most kernels track none, so the table is created on first use. */
  get dependencies(): WordTable<Dependency> {
    if (this.#dependencies) return this.#dependencies;
    this.#dependencies = dependencyTables.getOrInsertComputed(this.view, () => new WordTable());
    return this.#dependencies;
  }

  /** Restarts the object's lifetime. */
  markUninitialized(): void {
    this.origins?.fill(this.#origin, this.start, this.start + this.size);
  }
}

const noObject: MemoryObject = { name: "", space: "global", align: 1 };

/** The extent of a pointer into no object. The pointer's offset is then its whole address. */
export const nullExtent: Extent = new Extent({ object: noObject, origin: 0, address: 0 }, undefined);

function createView({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function createUninitializedStorage(size: number, history?: AccessHistory): Storage {
  return { view: new DataView(new ArrayBuffer(size)), origins: new Int32Array(size), history };
}

export function createPrivateExtents(objects: readonly StaticObject[]): Extent[] {
  if (objects.length === 0) return [];
  const storage = createUninitializedStorage(objects.reduce((total, { object }) => total + (object.size ?? 0), 0));
  let end = 0;
  return objects.map((staticObject) => {
    const { size = 0, contents } = staticObject.object;
    const extent = new Extent(staticObject, storage, end, size);
    if (contents) new Uint8Array(storage.view.buffer).set(contents, end);
    else extent.markUninitialized();
    end += size;
    return extent;
  });
}

export function createSharedExtents(
  objects: readonly StaticObject[],
  { parameters }: CompiledKernel,
  { argumentBuffer, bindings }: LaunchCommand,
): Extent[] {
  const slots = parameters.filter(({ kind }) => kind === "pointer").map(({ offset }) => offset);
  const buffers = createBufferStorages(bindings);
  const createLocalExtent = (staticObject: StaticObject, size: number): Extent =>
    new Extent(staticObject, createUninitializedStorage(size, new AccessHistory(size)), 0, size);

  return objects.map((staticObject) => {
    const { object } = staticObject;
    if (object === argumentBufferObject)
      return new Extent(staticObject, { view: createView(argumentBuffer) }, 0, argumentBuffer.byteLength);
    const { slot, space, size = 0, contents = [] } = object;
    if (slot === undefined) {
      if (space === "local") return createLocalExtent(staticObject, size);
      const bytes = new Uint8Array(size);
      bytes.set(contents);
      return new Extent(staticObject, { view: createView(bytes) }, 0, size);
    }
    const binding = at(bindings, slots.indexOf(slot));
    const argument = { ...staticObject, address: argumentBuffer[(slot + slotOffsets.address) / 4] ?? 0 };
    if (binding.kind === "null") return new Extent(argument, undefined);
    if (binding.kind === "local") return createLocalExtent(argument, binding.size);
    return new Extent(argument, buffers.get(binding.memory), binding.offset, binding.size, binding.access);
  });
}

/** Arguments that alias the same memory share one access history. */
function createBufferStorages(bindings: readonly PointerBinding[]): Map<Memory, Storage> {
  const storage = new Map<Memory, Storage>();
  for (const binding of bindings) {
    if (binding.kind !== "buffer" || storage.get(binding.memory)?.history) continue;
    const { memory, access } = binding;
    const history = access === "read-only" ? undefined : new AccessHistory(memory.size);
    storage.set(memory, { view: createView(getMemoryBytes(memory)), history });
  }
  return storage;
}
