/** Decides which WGSL variable holds each memory object, and in what form. */
import { alignUp, argumentBufferObject, slotOffsets } from "@ndrange/compiler";
import type { MemoryObject } from "@ndrange/compiler/ir";
import { NDRangeError } from "@ndrange/core";
import { isTable, statusMemory, Use, usesVec4Elements } from "@ndrange/gpu-common";
import type { MemoryAnalysis } from "./memory-analysis.ts";

/**
 * The argument buffer follows a header of two vectors. The first holds the dispatch's first group on each axis, and a
 * zero. The second starts with the byte offset of the launch's status word.
 */
export const headerSize = 32;

/** What a launch binds to a pointer argument. Arguments in one `GPUBuffer` have the same `binding`. */
export type ArgumentBinding =
  | { readonly kind: "local"; readonly size: number }
  | {
      readonly kind: "buffer";
      readonly binding: number;
      readonly start: "zero" | "vec4" | "word";
      /** The size of its binding, if that is a uniform. */
      readonly uniformSize?: number;
    };

export interface StorageOptions {
  readonly argumentBufferSize: number;
  readonly localMemorySize: number;
  /** By slot. Null and unused pointers are absent. */
  readonly arguments: ReadonlyMap<number, ArgumentBinding>;
}

export interface Storage {
  readonly name: string;
  readonly space: "uniform" | "storage" | "workgroup" | "function";
  readonly element: "u32" | "i32" | "f32";
  readonly form: "plain" | "atomic" | "vec4";
  readonly writable: boolean;
  /** In bytes; absent for a buffer. */
  readonly size?: number;
  /** For spilled private arrays: `size` bytes belong to each thread, with its words this many elements apart. */
  readonly wordStride?: number;
}

export interface StorageLocation {
  readonly storage: Storage;
  /** The object's first byte in the storage, or a WGSL expression for it. */
  readonly start: number | string;
  /** `start` is not a multiple of 16, so its vector accesses do not line up with the storage's elements. */
  readonly misaligned?: boolean;
}

export class StorageLayout {
  readonly locations: Map<MemoryObject, StorageLocation> = new Map();
  /** In the order of their binding numbers: the argument buffer, arguments, tables, spilled arrays and the status. */
  readonly bound: Storage[] = [];
  readonly variables: Storage[] = [];
  /** The bytes of the program-scope constants that are used. */
  readonly tables: Uint8Array | undefined;
  private readonly usage: ReadonlyMap<MemoryObject, number>;
  private readonly options: StorageOptions;

  constructor({ usage, spilled }: MemoryAnalysis, options: StorageOptions, threadsPerGroup: number) {
    this.usage = usage;
    this.options = options;
    const objects = [...usage.keys()];
    const size = headerSize + options.argumentBufferSize;
    const launch: Storage = { name: "launch", space: "uniform", element: "u32", form: "vec4", writable: false, size };
    this.bound.push(launch);
    this.locations.set(argumentBufferObject, { storage: launch, start: headerSize });
    this.allocateBuffers(objects);
    this.tables = this.allocateTables(objects.filter(isTable));
    this.allocateLocals(objects.filter((object) => object.space === "local" && this.getSize(object) > 0));
    for (const object of objects.filter((object) => object.space === "private" && !spilled.objects.has(object)))
      this.variables.push(this.pack(`own${this.variables.length}`, "function", [object]));
    if (spilled.objects.size > 0) this.allocateSpilledArrays([...spilled.objects], threadsPerGroup);
    if (usage.has(statusMemory)) this.allocateStatus();
  }

  private getArgumentBinding({ slot }: MemoryObject): ArgumentBinding | undefined {
    return slot === undefined ? undefined : this.options.arguments.get(slot);
  }

  private getSize(object: MemoryObject): number {
    const argument = this.getArgumentBinding(object);
    return alignUp(argument?.kind === "local" ? argument.size : (object.size ?? 0), 4);
  }

  private getUsage(objects: readonly MemoryObject[]): number {
    return objects.reduce((uses, object) => uses | (this.usage.get(object) ?? 0), 0);
  }

  private allocateBuffers(objects: readonly MemoryObject[]): void {
    const bindings: { object: MemoryObject; start: string; uniformSize?: number }[][] = [];
    for (const object of objects) {
      const argument = this.getArgumentBinding(object);
      if (argument?.kind !== "buffer") continue;
      bindings[argument.binding] = [...(bindings[argument.binding] ?? []), { object, ...argument }];
    }
    for (const members of bindings) {
      const misaligned = members.some(({ start }) => start === "word");
      const uses = this.getUsage(members.map(({ object }) => object)) & (misaligned ? ~Use.asVec4 : ~0);
      const plain = chooseStorage(`buffer${this.bound.length}`, "storage", uses);
      const size = members[0]?.uniformSize;
      // The stride of a uniform array is 16 bytes.
      const storage: Storage = size ? { ...plain, space: "uniform", form: "vec4", size } : plain;
      this.bound.push(storage);
      for (const { object, start } of members) {
        const word = (headerSize + (object.slot ?? 0) + slotOffsets.start) / 4;
        this.locations.set(object, {
          storage,
          misaligned,
          start: start === "zero" ? 0 : `launch[${word >> 2}][${word & 3}]`,
        });
      }
    }
  }

  /** Tables are bound as a buffer: drivers copy a WGSL `const` array into every thread that indexes it. */
  private allocateTables(objects: readonly MemoryObject[]): Uint8Array | undefined {
    if (objects.length === 0) return undefined;
    const storage = this.pack("tables", "storage", objects);
    this.bound.push(storage);
    const bytes = new Uint8Array(storage.size ?? 0);
    for (const object of objects) bytes.set(object.contents ?? [], Number(this.locations.get(object)?.start));
    return bytes;
  }

  private allocateLocals(objects: readonly MemoryObject[]): void {
    // WebGPU rounds each variable up to 16 bytes. If that exceeds the limit, the objects share a variable.
    const fits = (groups: readonly (readonly MemoryObject[])[]): boolean =>
      groups.reduce((sum, group) => sum + alignUp(this.getTotalSize(group), 16), 0) <= this.options.localMemorySize;
    const isBroadcast = (object: MemoryObject): boolean => (this.getUsage([object]) & Use.broadcast) !== 0;
    const separate = objects.map((object) => [object]);
    const merged = [objects.filter(isBroadcast), objects.filter((object) => !isBroadcast(object))];
    const groups = [separate, merged].find(fits);
    if (!groups) {
      const limit = this.options.localMemorySize;
      const message = `its local memory and the few bytes that its barriers need exceed the GPU's ${limit} bytes`;
      throw new NDRangeError("OUT_OF_RESOURCES", message);
    }
    for (const group of groups.filter((group) => group.length > 0)) {
      this.variables.push(this.pack(`shared${this.variables.length}`, "workgroup", group));
    }
  }

  /** The threads of a group interleave their words, so that a warp's accesses to one index are adjacent. */
  private allocateSpilledArrays(objects: readonly MemoryObject[], wordStride: number): void {
    // No two threads share a word, so the element type is chosen as for a function variable.
    const perThread = chooseStorage("spilled", "function", this.getUsage(objects) & ~Use.asVec4);
    const size = Math.max(4, this.getTotalSize(objects));
    const storage: Storage = { ...perThread, space: "storage", writable: true, size, wordStride };
    this.bound.push(storage);
    this.allocateConsecutively(objects, storage);
  }

  private allocateStatus(): void {
    const storage = chooseStorage("status", "storage", this.getUsage([statusMemory]));
    this.bound.push(storage);
    this.locations.set(statusMemory, { storage, start: "launch[1].x" });
  }

  private getTotalSize(objects: readonly MemoryObject[]): number {
    return objects.reduce((sum, object) => sum + this.getSize(object), 0);
  }

  private pack(name: string, space: Storage["space"], objects: readonly MemoryObject[]): Storage {
    const size = Math.max(4, this.getTotalSize(objects));
    const allowsVec4 = space === "workgroup" && objects.length === 1 && size % 16 === 0;
    const storage = { ...chooseStorage(name, space, this.getUsage(objects) & (allowsVec4 ? ~0 : ~Use.asVec4)), size };
    this.allocateConsecutively(objects, storage);
    return storage;
  }

  private allocateConsecutively(objects: readonly MemoryObject[], storage: Storage): void {
    let start = 0;
    for (const object of objects) {
      this.locations.set(object, { storage, start });
      start += this.getSize(object);
    }
  }
}

function chooseStorage(name: string, space: Storage["space"], uses: number): Storage {
  const hasUse = (use: number): boolean => (uses & use) !== 0;
  const writable = hasUse(Use.write);
  // Other threads may own the rest of a word, so a narrow write must be atomic.
  if (space !== "function" && writable && hasUse(Use.atomically | Use.narrowWrite | Use.volatile)) {
    const element = hasUse(Use.signedMinMax) && !hasUse(Use.unsignedMinMax) ? "i32" : "u32";
    return { name, space, writable, element, form: "atomic" };
  }
  const form = usesVec4Elements(uses) ? "vec4" : "plain";
  return { name, space, writable, element: hasUse(Use.asInteger) ? "u32" : "f32", form };
}

export function formatArrayType({ space, element, form, size = 0 }: Storage): string {
  const item = { plain: element, atomic: `atomic<${element}>`, vec4: `vec4<${element}>` }[form];
  return space === "storage" ? `array<${item}>` : `array<${item}, ${size / (form === "vec4" ? 16 : 4)}>`;
}
