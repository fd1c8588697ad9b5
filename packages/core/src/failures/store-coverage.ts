/**
 * Finds the bytes that a launch stores to, regardless of its buffers' contents. It interprets the kernel's address
 * arithmetic for a run of work-items along axis 0 at once, and bisects a run over which an address or a branch is not
 * affine.
 */
import { at, LoweringError } from "@ndrange/compiler";
import {
  contains,
  type If,
  type Instruction,
  type Loop,
  type Operation,
  type Region,
  type Value,
  type WorkItemId,
} from "@ndrange/compiler/ir";
import { generalKernel, getArgumentWordOffset } from "@ndrange/compiler/passes";
import type { LaunchCommand } from "../adapter.ts";
import { type AbstractValue, type Affine, createUniform, evaluateAffine } from "./affine.ts";
import { type ByteRange, mergeRanges } from "./range-map.ts";

/** Bounds the time of one analysis. The stores that it has not reached by then count as uncertain. */
const maximumSteps = 2 ** 22;

/** The bytes that the run's first work-item stores to. Each later work-item's are offset by another `stride` bytes. */
interface StridedStore extends ByteRange {
  readonly stride: number;
}

/**
 * The ranges that `command` certainly overwrites, relative to the pointer argument at offset `slot` of its argument
 * buffer.
 */
export function findStoreCoverage(command: LaunchCommand, slot: number): ByteRange[] {
  try {
    return new CoverageAnalysis(command, slot).analyzeLaunch();
  } catch (error) {
    // A replay is analyzed before it runs. A launch that can't be lowered reports that when it does.
    if (error instanceof LoweringError) return [];
    throw error;
  }
}

class CoverageAnalysis {
  readonly #command: LaunchCommand;
  readonly #slot: number;
  readonly #body: Region;
  readonly #values = new Map<Value, AbstractValue>();
  readonly #hasStoreCache = new Map<Instruction, boolean>();
  readonly #ranges: ByteRange[] = [];
  #remainingSteps = maximumSteps;
  /** The current run, as a global id for each axis. */
  #ids: readonly Affine[] = [];
  #needsBisection = false;

  constructor(command: LaunchCommand, slot: number) {
    const words = new Map(Array.from(command.argumentBuffer, (word, index) => [4 * index, word]));
    this.#command = command;
    this.#slot = slot;
    this.#body = generalKernel(command.compiled, words).body;
  }

  analyzeLaunch(): ByteRange[] {
    const [width, height, depth] = this.#command.geometry.global;
    for (let row = 0; row < height * depth && this.#remainingSteps > 0; row++) {
      this.#analyzeRun(0, width - 1, [createUniform(row % height), createUniform(Math.floor(row / height))]);
    }
    return mergeRanges(this.#ranges);
  }

  #analyzeRun(first: number, last: number, rowIds: readonly Affine[]): void {
    if (this.#remainingSteps-- <= 0) return;
    const stores: StridedStore[] = [];
    this.#ids = [{ first, last }, ...rowIds];
    this.#needsBisection = false;
    this.#runRegion(this.#body, stores);
    if (this.#needsBisection && first < last) {
      const middle = Math.floor((first + last) / 2);
      this.#analyzeRun(first, middle, rowIds);
      this.#analyzeRun(middle + 1, last, rowIds);
    } else {
      this.#addRanges(stores, last - first + 1);
    }
  }

  #addRanges(stores: readonly StridedStore[], itemCount: number): void {
    for (const [stride, group] of Map.groupBy(stores, (store) => store.stride)) {
      for (const { start, end } of mergeRanges(group)) {
        const span = stride * (itemCount - 1);
        if (end - start >= Math.abs(stride)) {
          this.#ranges.push({ start: start + Math.min(span, 0), end: end + Math.max(span, 0) });
          continue;
        }
        // Each range is charged 4 steps, for the cost of sorting it.
        for (let item = 0; item < itemCount && this.#remainingSteps > 0; item++, this.#remainingSteps -= 4) {
          this.#ranges.push({ start: start + item * stride, end: end + item * stride });
        }
      }
    }
  }

  /** Adds to `stores`, and returns the region's yields. */
  #runRegion({ instructions, yields }: Region, stores: StridedStore[]): AbstractValue[] {
    this.#remainingSteps -= instructions.length + 1;
    for (const instruction of instructions) {
      if (instruction.kind === "operation") {
        this.#values.set(instruction, this.#evaluateOperation(instruction));
      } else if (instruction.kind === "if") {
        this.#bindValues(instruction.results, this.#runIf(instruction, stores));
      } else if (instruction.kind === "loop") {
        this.#bindValues(instruction.results, this.#runLoop(instruction, stores));
      } else if (instruction.kind === "store" && this.#hasStore(instruction)) {
        const address = this.#requireAffine(instruction.access.address);
        if (!address) continue;
        const { first, last } = at(this.#ids, 0);
        const stride = first === last ? 0 : (address.last - address.first) / (last - first);
        stores.push({ start: address.first, end: address.first + instruction.access.bytes, stride });
      }
    }
    return yields.map((value) => this.#getValue(value));
  }

  #runIf(instruction: If, stores: StridedStore[]): AbstractValue[] {
    const { consequent, alternate, results } = instruction;
    const condition = this.#getValue(instruction.condition);
    if (typeof condition === "object") return this.#runRegion(condition.first ? consequent : alternate, stores);
    if (this.#hasStore(instruction) && condition === "varying") {
      this.#needsBisection = true;
    } else if (this.#hasStore(instruction)) {
      // Only what both branches store to is certain.
      const [left, right]: [StridedStore[], StridedStore[]] = [[], []];
      this.#runRegion(consequent, left);
      this.#runRegion(alternate, right);
      const getKey = ({ start, end, stride }: StridedStore): string => `${start} ${end} ${stride}`;
      const rightKeys = new Set(right.map(getKey));
      for (const store of left) if (rightKeys.has(getKey(store))) stores.push(store);
    }
    return results.map(() => condition);
  }

  /** Returns no results, so that they are unknown, for a loop that it skips or can't follow to its exit. */
  #runLoop(loop: Loop, stores: StridedStore[]): AbstractValue[] {
    if (!this.#hasStore(loop)) return [];
    let carried = loop.initial.map((value) => this.#getValue(value));
    while (this.#remainingSteps > 0 && !this.#needsBisection) {
      this.#bindValues(loop.carried, carried);
      const results = this.#runRegion(loop.head, stores);
      const condition = this.#requireAffine(loop.condition);
      if (!condition) break;
      if (!condition.first) return results;
      carried = this.#runRegion(loop.tail, stores);
    }
    return [];
  }

  #evaluateOperation({ opcode, type, operands }: Operation): AbstractValue {
    const a = this.#getValue(at(operands, 0));
    if (opcode === "select") return typeof a === "object" ? this.#getValue(at(operands, a.first ? 1 : 2)) : a;
    if (opcode === "not") return evaluateAffine("sub", createUniform(type === "bool" ? 1 : -1), a);
    return evaluateAffine(opcode, a, operands[1] ? this.#getValue(operands[1]) : a);
  }

  #getValue(value: Value): AbstractValue {
    if (value.type === "f32" || value.type === "f64") return "unknown";
    if (value.kind === "id") return this.#getId(value);
    if (value.kind === "constant") {
      const number = Number(value.value);
      return (number | 0) === number ? createUniform(number) : "unknown";
    }
    if (value.kind !== "load") return this.#values.get(value) ?? "unknown";
    const offset = value.type === "i32" ? getArgumentWordOffset(value) : undefined;
    const word = offset === undefined ? undefined : this.#command.argumentBuffer[offset / 4];
    return word === undefined ? "unknown" : createUniform(word);
  }

  #getId({ scope, axis }: WorkItemId): AbstractValue {
    const globalId = at(this.#ids, axis);
    if (scope === "global") return globalId;
    const groupSize = createUniform(this.#command.geometry.local[axis]);
    return evaluateAffine(scope === "group" ? "udiv" : "urem", globalId, groupSize);
  }

  #requireAffine(value: Value): Affine | undefined {
    const result = this.#getValue(value);
    if (result === "varying") this.#needsBisection = true;
    return typeof result === "object" ? result : undefined;
  }

  #bindValues(bindings: readonly Value[], values: readonly AbstractValue[]): void {
    for (const [index, binding] of bindings.entries()) this.#values.set(binding, values[index] ?? "unknown");
  }

  /** True if `instruction` is, or contains, a store to the argument. */
  #hasStore(instruction: Instruction): boolean {
    return this.#hasStoreCache.getOrInsertComputed(instruction, () =>
      contains([instruction], (nested) => nested.kind === "store" && nested.access.object?.slot === this.#slot),
    );
  }
}
