/** Emits loads, stores and atomics. No address can fault: each is proved in bounds or clamped, and is aligned. */
import { argumentBufferObject, at } from "@ndrange/compiler";
import {
  type Atomic,
  type AtomicOpcode,
  getInt32Constant,
  i32,
  type Load,
  type Procedure,
  type Store,
  type Value,
} from "@ndrange/compiler/ir";
import {
  analyzeTrailingZeros,
  findVec4Accesses,
  splitOffset,
  type Vec4Access,
  type Vec4Accesses,
} from "@ndrange/compiler/passes";
import { getAccessedObject } from "@ndrange/gpu-common";
import { maximumDisplacement, vectorSize } from "./memory-model.ts";
import type { StorageLayout, StorageLocation } from "./storage.ts";
import { getCType, getSignedCType, type SourceWriter } from "./writer.ts";

/** The types through which memory is accessed. `may_alias` turns off the driver's type-based alias analysis. */
export const accessTypes: readonly string[] = ["uchar", "ushort", "uint", "ulong", "float", "uint2", "uint4"];

/** The suffix of each atomic's built-in, and its new value on private memory, where `a` is the old one. */
const atomicOperations: Readonly<
  Record<Exclude<AtomicOpcode, "load">, [name: string, format: (a: string, b: string, c?: string) => string]>
> = {
  exchange: ["xchg", (_, b) => b],
  compareExchange: ["cmpxchg", (a, b, c) => `${a} == ${b} ? ${c} : ${a}`],
  add: ["add", (a, b) => `${a} + ${b}`],
  sub: ["sub", (a, b) => `${a} - ${b}`],
  and: ["and", (a, b) => `${a} & ${b}`],
  or: ["or", (a, b) => `${a} | ${b}`],
  xor: ["xor", (a, b) => `${a} ^ ${b}`],
  smin: ["min", (a, b) => `min(${a}, ${b})`],
  smax: ["max", (a, b) => `max(${a}, ${b})`],
  umin: ["min", (a, b) => `min(${a}, ${b})`],
  umax: ["max", (a, b) => `max(${a}, ${b})`],
};

/** `bytes` bytes at the address `base + displacement`. */
interface ByteRange {
  readonly base: Value | undefined;
  readonly displacement: number;
  readonly bytes: number;
  readonly isInBounds: boolean;
}

/** The adjacent words of a vector access that one instruction transfers. */
interface WordGroup {
  readonly range: ByteRange;
  readonly members: Vec4Access["members"];
}

export class AccessEmitter {
  private readonly writer: SourceWriter;
  private readonly layout: StorageLayout;
  private readonly isProved: (load: Load) => boolean;
  private readonly getTrailingZeros: (value: Value) => number;
  private readonly vec4Accesses: Vec4Accesses;
  /** The vector component that holds each load after the first of its group. */
  private readonly loadedWords = new Map<Load | Store, string>();

  constructor(writer: SourceWriter, layout: StorageLayout, procedure: Procedure, isProved: (load: Load) => boolean) {
    this.writer = writer;
    this.layout = layout;
    this.isProved = isProved;
    this.getTrailingZeros = analyzeTrailingZeros(procedure);
    this.vec4Accesses = findVec4Accesses(procedure.body, ({ object }, base, displacement) => {
      if (!object || object === argumentBufferObject || displacement % 4 !== 0) return undefined;
      const alignment = Math.min(layout.getLocation(object).alignment, 2 ** this.getTrailingZeros(base));
      return alignment >= 8 ? displacement & -alignment : undefined;
    });
  }

  /** Returns an expression for the loaded value. */
  emitLoad(load: Load): string {
    const { writer } = this;
    const { object, address, bytes } = load.access;
    if (object === argumentBufferObject && this.layout.passesArgumentsByValue)
      return formatBitcast(this.formatArgument((getInt32Constant(address) ?? 0) & -bytes, bytes), load);

    const group = this.loadedWords.has(load) ? undefined : this.findWordGroup(load);
    if (group) {
      const wordCount = group.range.bytes / 4;
      const vector = writer.declare(`uint${wordCount}`, this.formatLvalue(load, `uint${wordCount}`, group.range));
      for (const { instruction, lane } of group.members)
        this.loadedWords.set(instruction, `${vector}.s${lane % wordCount}`);
    }
    const word = this.loadedWords.get(load);
    if (word) return formatBitcast(word, load);
    const lvalue = this.formatLvalue(load, getAccessType(load), this.getRange(load));
    return load.type === "f64" ? formatBitcast(lvalue, load) : lvalue;
  }

  emitStore(store: Store): void {
    const { writer } = this;
    // A pointer that is chosen at run time may have a constant among its targets.
    if (!this.isWritable(store)) return;
    const vector = this.vec4Accesses.get(store);
    // A store may move down to the last member of its vector, and no further.
    if (vector && vector.members.at(-1)?.instruction !== store) return;
    for (const { instruction } of vector?.members ?? [{ instruction: store }]) {
      const group = this.findWordGroup(instruction);
      if (!group) {
        const { value } = instruction as Store;
        const source = value.type === "f64" ? `as_ulong(${writer.format(value)})` : writer.format(value);
        writer.writeLine(
          `${this.formatLvalue(instruction, getAccessType(instruction), this.getRange(instruction))} = ${source};`,
        );
      } else if (at(group.members, 0).instruction === instruction) {
        const words = group.members
          .toSorted((a, b) => a.lane - b.lane)
          .map((member) => `as_uint(${writer.format((member.instruction as Store).value)})`);
        const type = `uint${words.length}`;
        writer.writeLine(`${this.formatLvalue(instruction, type, group.range)} = (${type})(${words.join(", ")});`);
      }
    }
  }

  /** Returns an expression for the old value. */
  emitAtomic(atomic: Atomic): string {
    const { writer } = this;
    const { opcode, type } = atomic;
    const object = getAccessedObject(atomic);
    if (opcode !== "load" && !this.isWritable(atomic)) return "0";
    const range = { ...this.getRange(atomic), isInBounds: opcode !== "load" };
    const lvalue = this.formatLvalue(atomic, getCType(type), range);
    if (opcode === "load") return lvalue;

    const cType = opcode === "smin" || opcode === "smax" ? getSignedCType(type) : getCType(type);
    const operands = atomic.operands.map((operand) => `(${cType})${writer.format(operand)}`);
    const [name, formatNewValue] = atomicOperations[opcode];
    if (object.space !== "private") {
      const pointer = `(volatile ${object.space} ${cType} *)&${lvalue}`;
      return `${type === "i64" ? "atom" : "atomic"}_${name}(${pointer}, ${operands.join(", ")})`;
    }
    const old = writer.declare(cType, lvalue);
    writer.writeLine(`${lvalue} = ${formatNewValue(old, at(operands, 0), operands[1])};`);
    return old;
  }

  private isWritable(instruction: Store | Atomic): boolean {
    return getAccessedObject(instruction).space !== "constant";
  }

  private formatArgument(address: number, bytes: number): string {
    const word = this.layout.formatWord(address >>> 2);
    if (bytes === 8) return `upsample(${this.layout.formatWord((address >>> 2) + 1)}, ${word})`;
    return bytes === 4 ? word : `(${word} >> ${8 * (address & 3)}) & ${2 ** (8 * bytes) - 1}u`;
  }

  private getRange(instruction: Load | Store | Atomic): ByteRange {
    const { address, bytes } = instruction.access;
    return { ...splitOffset(address), bytes, isInBounds: instruction.kind !== "load" || this.isProved(instruction) };
  }

  /** The widest aligned group of words around `instruction` that is worth one vector load, or is wholly stored. */
  private findWordGroup(instruction: Load | Store): WordGroup | undefined {
    const vector = this.vec4Accesses.get(instruction);
    if (!vector) return undefined;
    const { base, offset } = vector;
    const lane = vector.members.find((member) => member.instruction === instruction)?.lane ?? 0;
    const alignment = Math.min(
      this.layout.getLocation(getAccessedObject(instruction)).alignment,
      2 ** this.getTrailingZeros(base),
    );
    for (const wordCount of alignment >= vectorSize ? [4, 2] : [2]) {
      const firstLane = lane & -wordCount;
      const members = vector.members.filter((member) => (member.lane & -wordCount) === firstLane);
      const laneCount = new Set(members.map((member) => member.lane)).size;
      const isUsable =
        instruction.kind === "load"
          ? 2 * laneCount > wordCount
          : laneCount === wordCount && members.length === wordCount;
      if (!isUsable) continue;
      // Storage is padded to its alignment, so an aligned group is inside it if one of its words is.
      const isInBounds = members.some((member) => this.getRange(member.instruction).isInBounds);
      return { members, range: { base, displacement: offset + 4 * firstLane, bytes: 4 * wordCount, isInBounds } };
    }
    return undefined;
  }

  private formatLvalue(instruction: Load | Store | Atomic, type: string, range: ByteRange): string {
    const location = this.layout.getLocation(getAccessedObject(instruction));
    const isVolatile = instruction.kind === "atomic" || instruction.access.volatile || location.isVolatile;
    const qualifiers = `${location.isWritable ? "" : "const "}${isVolatile ? "volatile " : ""}${location.space}`;
    return `*(${qualifiers} any_${type} *)(${location.pointer} + ${this.formatOffset(location, range)})`;
  }

  /** A misaligned address is rounded down. */
  private formatOffset(
    location: StorageLocation,
    { base = i32(0), displacement, bytes, isInBounds }: ByteRange,
  ): string {
    const { start, alignment, interleaving, size } = location;
    const baseExpression = this.writer.format(base);
    const isAligned = 2 ** this.getTrailingZeros(base) >= bytes && displacement % bytes === 0 && alignment >= bytes;
    if (isInBounds && isAligned && !interleaving && Math.abs(displacement) < maximumDisplacement)
      return `${start ? `${start} + ` : ""}((long)(int)${baseExpression} + ${displacement})`;

    let offset = `(${baseExpression} + ${displacement >>> 0}u)`;
    if (!isInBounds) {
      const limit =
        typeof size === "number" ? `${size - bytes}u` : `(${size()} + ${vectorSize - 1}u) & -${vectorSize}u`;
      offset = `min(${offset}, ${limit})`;
    }
    if (start) offset = `(${start} + ${offset})`;
    if (!isAligned) offset = `(${offset} & -${bytes}u)`;
    return interleaving ? `(${offset} & -8u) * ${interleaving}ul + (${offset} & 7u)` : offset;
  }
}

/** A `double` is accessed as its bits, so that only a kernel that computes with one needs the type. */
function getAccessType(instruction: Load | Store): string {
  const { type } = instruction.kind === "load" ? instruction : instruction.value;
  return type === "f32" ? "float" : { 1: "uchar", 2: "ushort", 4: "uint", 8: "ulong" }[instruction.access.bytes];
}

function formatBitcast(bits: string, { type }: Load): string {
  return type === "f32" || type === "f64" ? `as_${getCType(type)}(${bits})` : bits;
}
