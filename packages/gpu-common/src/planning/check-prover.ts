/** Proves a kernel's bounds checks on the host, from the sizes and arguments of a launch. */

import { at, type CompiledKernel, getImageModes } from "@ndrange/compiler";
import {
  type Check,
  createBinding,
  type If,
  type Instruction,
  type Loop,
  type Procedure,
  type Region,
} from "@ndrange/compiler/ir";
import { anyInteger, checkStores, generalKernel, type Range, Rewriter, removeDeadCode } from "@ndrange/compiler/passes";
import { LaunchRanges, type LaunchWordReader } from "./launch-ranges.ts";
import type { ThreadLayout } from "./thread-layout.ts";

interface CachedProof {
  /** The words of the launch block that the proof depends on, as pairs of index and value. */
  readonly words: readonly (readonly [index: number, value: number])[];
  readonly unprovedChecks: readonly string[];
}

const cacheCapacity = 16;

/** Proves the checks of a kernel's stores. */
export function createStoreProver(kernel: CompiledKernel): CheckProver {
  const slices = new Map<Procedure, Procedure>();
  return new CheckProver((readWord) => {
    const procedure = generalKernel(kernel, getImageModes(kernel.parameters, readWord));
    return slices.getOrInsertComputed(procedure, () => sliceChecks(checkStores(procedure)));
  });
}

/** The checks of `procedure`, and only the code that computes their operands and conditions. */
export function sliceChecks(procedure: Procedure): Procedure {
  return removeDeadCode(new EffectRemover().run(procedure));
}

export class CheckProver {
  private readonly getSlice: (readWord: LaunchWordReader) => Procedure;
  private readonly threadLayout: ThreadLayout | undefined;
  private readonly proofs: CachedProof[] = [];

  /** With a `threadLayout`, the ids in the slice are those of threads and not of work-items. */
  constructor(getSlice: (readWord: LaunchWordReader) => Procedure, threadLayout?: ThreadLayout) {
    this.getSlice = getSlice;
    this.threadLayout = threadLayout;
  }

  /**
   * Returns the sorted failure messages of the checks that may fail in the launch with this `block`. A message names
   * a memory object, so it still identifies the checks after passes have merged or copied that object's stores.
   */
  findUnprovedChecks(block: Int32Array): readonly string[] {
    const cached = this.proofs.find(({ words }) => words.every(([index, value]) => block[index] === value));
    if (cached) return cached.unprovedChecks;

    const words = new Map<number, number>();
    const readWord: LaunchWordReader = (offset) => {
      const value = block[offset / 4] ?? 0;
      words.set(offset / 4, value);
      return value;
    };
    const slice = this.getSlice(readWord);
    const visitor = new CheckVisitor(new LaunchRanges(slice, readWord, this.threadLayout));
    visitor.visitRegion(slice.body);
    const unprovedChecks = [...visitor.unprovedChecks].sort();
    if (this.proofs.unshift({ words: [...words], unprovedChecks }) > cacheCapacity) this.proofs.pop();
    return unprovedChecks;
  }
}

class EffectRemover extends Rewriter {
  protected override instruction(old: Instruction): void {
    if (old.kind === "atomic" || old.kind === "subGroup") this.values.set(old, createBinding(old.type));
    else if (old.kind !== "store" && old.kind !== "barrier" && old.kind !== "fence") super.instruction(old);
  }
}

class CheckVisitor {
  readonly unprovedChecks = new Set<string>();
  private readonly ranges: LaunchRanges;

  constructor(ranges: LaunchRanges) {
    this.ranges = ranges;
  }

  /** Returns the ranges of the region's yields, or `undefined` if the launch never enters it. */
  visitRegion({ instructions, yields }: Region): Range[] | undefined {
    if (!this.ranges.isReachable) return undefined;
    for (const instruction of instructions) {
      if (instruction.kind === "check") this.visitCheck(instruction);
      else if (instruction.kind === "if") this.visitBranch(instruction);
      else if (instruction.kind === "loop") this.visitLoop(instruction);
    }
    return yields.map((value) => this.ranges.getRange(value));
  }

  private visitCheck({ value, limit, failure }: Check): void {
    const { ranges, unprovedChecks } = this;
    if (unprovedChecks.has(failure.message)) return;
    const bound = ranges.getRange(limit).min;
    const isInside = ({ min, max }: Range): boolean => min >= 0 && max < bound;
    if (!isInside(ranges.getRange(value)) && !isInside(ranges.getRelationalRange(value)))
      unprovedChecks.add(failure.message);
  }

  private visitBranch({ condition, consequent, alternate, results }: If): void {
    const { ranges } = this;
    const whenTrue = ranges.assumeCondition(condition, true, () => this.visitRegion(consequent));
    const whenFalse = ranges.assumeCondition(condition, false, () => this.visitRegion(alternate));
    for (const [index, result] of results.entries()) {
      const a = (whenTrue ?? whenFalse)?.[index] ?? anyInteger;
      const b = whenFalse?.[index] ?? a;
      ranges.defineRange(result, { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) });
    }
  }

  private visitLoop(loop: Loop): void {
    const { ranges } = this;
    ranges.defineCarriedRanges(loop);
    const exitRanges = this.visitRegion(loop.head) ?? [];
    ranges.assumeCondition(loop.condition, true, () => {
      ranges.narrowCounters(loop);
      this.visitRegion(loop.tail);
    });
    for (const [index, result] of loop.results.entries()) ranges.defineRange(result, at(exitRanges, index));
  }
}
