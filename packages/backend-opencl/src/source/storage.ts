/** Decides which parameter or array of the generated kernel holds each memory object. */
import { alignUp, argumentBufferObject, at, slotOffsets } from "@ndrange/compiler";
import { contains, getInt32Constant, type MemoryObject, walk } from "@ndrange/compiler/ir";
import { voteMemory } from "@ndrange/compiler/passes";
import { getAccessedObject, isTable, type SpilledArrays, statusMemory, Use, type VariantIr } from "@ndrange/gpu-common";
import type { DriverCapabilities } from "../target.ts";
import { vectorSize } from "./memory-model.ts";

/** What the code may assume of a pointer argument. A null pointer is an empty buffer. */
export type ArgumentLayout =
  | { readonly kind: "local"; readonly size: number }
  /** `startAlignment` divides the sub-buffer's offset, and is 0 if that offset is. */
  | { readonly kind: "buffer"; readonly startAlignment: number };

export interface StorageOptions {
  /** By slot. */
  readonly arguments: ReadonlyMap<number, ArgumentLayout>;
  readonly disjointBuffers: boolean;
  readonly spilled: SpilledArrays;
  readonly capabilities: DriverCapabilities;
}

/** What the host passes for a buffer parameter: the pointer argument in a slot, or memory of the backend's own. */
export type BufferParameter = number | "arguments" | "tables" | "spilled" | "status";

/** The words of the last parameter that are not from the argument buffer. */
export const headerWords = { statusOffset: -1, firstGroup: [-2, -3, -4], one: -5 } as const;

export interface StorageLocation {
  readonly space: "global" | "local" | "private";
  /** An expression for the storage's first byte, which is aligned for every access. */
  readonly pointer: string;
  /** An expression for the object's offset in the storage, unless that is 0. */
  readonly start?: string;
  /** The widest access that an aligned address keeps aligned. */
  readonly alignment: number;
  readonly isWritable: boolean;
  readonly isVolatile?: boolean;
  /** For a spilled array: the number of threads that interleave their 8-byte units. */
  readonly interleaving?: number;
  /** The size of the storage in bytes, or for a buffer a function that returns an expression for it. */
  readonly size: number | (() => string);
}

/** In bytes. Clearing such a private array costs few stores, or none if it stays in registers. */
const maximumClearedSize = 256;

export class StorageLayout {
  readonly parameters: { readonly declaration: string; readonly value: BufferParameter }[] = [];
  readonly declarations: string[] = [];
  /** The index in the argument buffer, or the `headerWords` value, of each word of the last parameter. */
  readonly wordIndices: number[] = [];
  /** The bytes of the program-scope constants that are used. */
  readonly tables: Uint8Array | undefined;
  /** The bytes that the `local` arguments take. */
  localArgumentSize = 0;
  /** Otherwise the kernel reads the whole argument buffer from global memory. */
  readonly passesArgumentsByValue: boolean;
  private readonly locations = new Map<MemoryObject, StorageLocation>();
  private readonly ir: VariantIr;
  private readonly options: StorageOptions;
  /**
   * Whether a read-only pointer may be `restrict`. NVIDIA's compiler merges the loads on the two sides of a branch, and
   * sends the result through its incoherent cache if either had such a pointer. The other could then miss a store.
   */
  private readonly restrictsReadOnly: boolean;

  constructor(ir: VariantIr, argumentBufferSize: number, options: StorageOptions) {
    this.ir = ir;
    this.options = options;
    this.restrictsReadOnly = !loadsWritableMemory(ir, options.spilled);
    const objects = [...ir.analysis.usage.keys()];
    this.passesArgumentsByValue = this.fitsParameterLimit();
    if (!this.passesArgumentsByValue) this.addReadOnlyBuffer("arguments", [argumentBufferObject], argumentBufferSize);
    this.addPointerArguments(objects);
    this.tables = this.addTables(objects.filter(isTable));
    // Descending alignment leaves no gaps between local arrays.
    const arrays = objects.filter((object) => object.space === "local" || object.space === "private");
    for (const object of arrays.sort((a, b) => this.getArrayAlignment(b) - this.getArrayAlignment(a)))
      if (!options.spilled.objects.has(object)) this.addArray(object);
    if (options.spilled.objects.size > 0) this.addSpilledArrays();
    if (ir.failures.length > 0) {
      this.parameters.push({ declaration: "global uchar *status", value: "status" });
      const start = this.formatWord(headerWords.statusOffset);
      this.locations.set(statusMemory, {
        space: "global",
        pointer: "status",
        start,
        alignment: 4,
        isWritable: true,
        size: 4,
      });
    }
  }

  getLocation(object: MemoryObject): StorageLocation {
    const location = this.locations.get(object);
    if (!location) throw new Error(`Internal error: the ${object.space} object '${object.name}' has no storage`);
    return location;
  }

  /** Returns an expression for the word at `index` of the argument buffer, or for one of `headerWords`. */
  formatWord(index: number): string {
    if (index >= 0 && !this.passesArgumentsByValue) return `((const global uint *)arguments)[${index}]`;
    if (!this.wordIndices.includes(index)) this.wordIndices.push(index);
    return `words.at[${this.wordIndices.indexOf(index)}]`;
  }

  /** Whether all loads of arguments have constant addresses, and the words fit in the driver's parameter space. */
  private fitsParameterLimit(): boolean {
    const wordIndices = new Set<number>();
    let hasVariableAddress = false;
    walk(this.ir.analysis.procedure.body.instructions, (instruction) => {
      if (instruction.kind !== "load" || instruction.access.object !== argumentBufferObject) return;
      const address = getInt32Constant(instruction.access.address);
      if (address === undefined) hasVariableAddress = true;
      else wordIndices.add(address >> 2).add((address + instruction.access.bytes - 1) >> 2);
    });
    // A pointer may need its start and its size too. The backend has up to four pointers and five words of its own.
    const size = 4 * wordIndices.size + 16 * this.ir.slotUsage.size + 56;
    return !hasVariableAddress && size <= this.options.capabilities.maximumParameterSize;
  }

  private addPointerArguments(objects: readonly MemoryObject[]): void {
    const { slotUsage, analysis } = this.ir;
    // LLVM moves accesses through a `restrict` pointer across barriers and fences.
    const synchronizes = contains(analysis.procedure.body.instructions, (instruction) =>
      "access" in instruction
        ? instruction.kind === "atomic" || instruction.access.volatile === true
        : instruction.kind === "barrier" || instruction.kind === "fence",
    );
    for (const [slot, uses] of slotUsage) {
      const layout = this.options.arguments.get(slot);
      if (layout?.kind !== "buffer") continue;
      const isWritable = (uses & Use.write) !== 0;
      const isRestricted = this.options.disjointBuffers && (isWritable ? !synchronizes : this.restrictsReadOnly);
      const pointer = `buffer${this.parameters.length}`;
      const declaration = `${isWritable ? "" : "const "}global uchar *${isRestricted ? "restrict " : ""}${pointer}`;
      this.parameters.push({ declaration, value: slot });
      const formatSlotWord = (offset: number): string => this.formatWord((slot + offset) / 4);
      const location: StorageLocation = {
        space: "global",
        pointer,
        start: layout.startAlignment === 0 ? undefined : formatSlotWord(slotOffsets.start),
        alignment: layout.startAlignment || vectorSize,
        isWritable,
        size: () => formatSlotWord(slotOffsets.size),
      };
      for (const object of objects) if (object.slot === slot) this.locations.set(object, location);
    }
  }

  private addTables(objects: readonly MemoryObject[]): Uint8Array | undefined {
    if (objects.length === 0) return undefined;
    const starts = this.addReadOnlyBuffer("tables", objects, 0);
    const bytes = new Uint8Array(at(starts, objects.length));
    for (const [index, { contents = [] }] of objects.entries()) bytes.set(contents, starts[index]);
    return bytes;
  }

  /** Returns the offset of each object, and then the total size. */
  private addReadOnlyBuffer(
    name: "arguments" | "tables",
    objects: readonly MemoryObject[],
    defaultSize: number,
  ): number[] {
    const declaration = `const global uchar *${this.restrictsReadOnly ? "restrict " : ""}${name}`;
    this.parameters.push({ declaration, value: name });
    let start = 0;
    const starts = objects.map((object) => {
      const size = getPaddedSize(object.size ?? defaultSize, vectorSize);
      this.locations.set(object, {
        space: "global",
        pointer: `(${name} + ${start})`,
        alignment: vectorSize,
        isWritable: false,
        size,
      });
      start += size;
      return start - size;
    });
    return [...starts, start];
  }

  private getArraySize(object: MemoryObject): number {
    const layout = this.options.arguments.get(object.slot ?? -1);
    return getPaddedSize(layout?.kind === "local" ? layout.size : (object.size ?? 0), 4);
  }

  /** An array needs no more padding than `localMemoryUnit` accounts for, unless it is too small for its accesses. */
  private getArrayAlignment(object: MemoryObject): number {
    const size = this.getArraySize(object);
    if (object.space === "local" && size % vectorSize === 0) return vectorSize;
    return size % 8 === 0 || (this.ir.analysis.usage.get(object) ?? 0) & Use.wide ? 8 : 4;
  }

  private addArray(object: MemoryObject): void {
    const space = object.space === "local" ? "local" : "private";
    const alignment = this.getArrayAlignment(object);
    const size = alignUp(this.getArraySize(object), alignment);
    const name = `${space}${this.declarations.length}`;
    const initializer = space === "private" && this.needsInitializer(size) ? " = {0}" : "";
    this.declarations.push(`${space} uint ${name}[${size / 4}] __attribute__((aligned(${alignment})))${initializer};`);
    if (object.slot !== undefined) this.localArgumentSize += size;
    // PoCL 7.1 gives wrong results for votes and ballots through local memory, unless its accesses are volatile.
    const isVolatile = space === "local" && this.options.capabilities.isPocl;
    const pointer = `(${space} uchar *)${name}`;
    this.locations.set(object, { space, pointer, alignment, isWritable: true, isVolatile, size });
  }

  /**
   * NVIDIA's compiler may lose an element that a loop carries, if it is undefined before the loop. Divergent barriers
   * become a loop that carries every live value, so there even a large array is worth clearing.
   */
  private needsInitializer(size: number): boolean {
    return size <= maximumClearedSize || this.ir.analysis.usage.has(voteMemory);
  }

  private addSpilledArrays(): void {
    const { objects, bytesPerThread } = this.options.spilled;
    const [x, y, z] = this.ir.groupSize;
    const interleaving = x * y * z;
    this.parameters.push({ declaration: "global uchar *spilled", value: "spilled" });
    const groupIndex = "(get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0)";
    const localIndex = `(get_local_id(2) * ${y} + get_local_id(1)) * ${x} + get_local_id(0)`;
    this.declarations.push(`spilled += (${groupIndex}) * ${interleaving * bytesPerThread}ul + (${localIndex}) * 8;`);
    let start = 0;
    for (const object of objects) {
      const size = getPaddedSize(object.size ?? 0, 8);
      const pointer = `(spilled + ${start * interleaving}ul)`;
      this.locations.set(object, { space: "global", pointer, alignment: 8, isWritable: true, interleaving, size });
      start += size;
    }
  }
}

/** Whether the kernel loads from global memory that it also writes. */
function loadsWritableMemory({ analysis, slotUsage }: VariantIr, spilled: SpilledArrays): boolean {
  const isWritable = ({ slot = -1, space }: MemoryObject): boolean =>
    space === "global" && ((slotUsage.get(slot) ?? 0) & Use.write) !== 0;
  return (
    spilled.objects.size > 0 ||
    contains(
      analysis.procedure.body.instructions,
      (each) => each.kind === "load" && isWritable(getAccessedObject(each)),
    )
  );
}

const getPaddedSize = (size: number, unit: number): number => Math.max(unit, alignUp(size, unit));
