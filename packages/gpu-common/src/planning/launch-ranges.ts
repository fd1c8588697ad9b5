/** Interval analysis of a kernel for one launch, whose sizes and scalar arguments are known. */

import { at, geometryOffsets } from "@ndrange/compiler";
import {
  type Axis,
  type If,
  i32,
  type Loop,
  type Operation,
  type Procedure,
  type Value,
  type WorkItemId,
  walk,
} from "@ndrange/compiler/ir";
import {
  anyInteger,
  computeLinearForm,
  computeRange,
  getArgumentWordOffset,
  intersect,
  type Range,
} from "@ndrange/compiler/passes";
import { countGroups, type ThreadLayout } from "./thread-layout.ts";

/** Returns the signed word at a byte offset of the launch block. */
export type LaunchWordReader = (offset: number) => number;

type Assumption = readonly [condition: Value, outcome: boolean];

const sizeOffsets = {
  local: geometryOffsets.localSize,
  group: geometryOffsets.groupCount,
  global: geometryOffsets.globalSize,
};

/** These limits keep the cost of each query constant. */
const maxConditionTerms = 32;
const maxNarrowingDepth = 3;
const maxGuardCount = 16;

const isEmpty = ({ min, max }: Range): boolean => min > max;
const isSubrange = (inner: Range, outer: Range): boolean => inner.min >= outer.min && inner.max <= outer.max;
const addRanges = (a: Range, b: Range): Range => ({ min: a.min + b.min, max: a.max + b.max });

function scaleRange({ min, max }: Range, factor: number): Range {
  return factor < 0 ? { min: max * factor, max: min * factor } : { min: min * factor, max: max * factor };
}

/** The ranges of `i32` values at one program point. The caller walks the procedure and supplies the conditions. */
export class LaunchRanges {
  /** False if the conditions assumed so far contradict each other. */
  isReachable = true;
  private readonly readWord: LaunchWordReader;
  private readonly threadLayout: ThreadLayout | undefined;
  /** The branch that defines each boolean result. */
  private readonly branches = new Map<Value, If>();
  private readonly facts = new Map<Value, Range>();
  /** The narrowed values of the open scopes, each with its previous entry in `facts`. */
  private readonly undoLog: [value: Value, previous: Range | undefined][] = [];

  constructor({ body }: Procedure, readWord: LaunchWordReader, threadLayout?: ThreadLayout) {
    this.readWord = readWord;
    this.threadLayout = threadLayout;
    walk(body.instructions, (instruction) => {
      if (instruction.kind !== "if") return;
      for (const result of instruction.results) if (result.type === "bool") this.branches.set(result, instruction);
    });
  }

  getRange(root: Value): Range {
    return computeRange(root, (value) => this.facts.get(value) ?? this.getLaunchRange(value));
  }

  /**
   * A slower, tighter `getRange`. Reassociation turns `base + i` into a sum that no longer contains the compared value
   * `i`, so this substitutes each recently narrowed value into the linear form of `root`.
   */
  getRelationalRange(root: Value): Range {
    const form = computeLinearForm(root);
    let range = this.getRange(root);
    for (const [guard] of this.undoLog.slice(-maxGuardCount)) {
      const { terms, constant } = computeLinearForm(guard);
      const factors = new Set([...terms].map(([term, scale]) => (form.terms.get(term) ?? 0) / scale));
      for (const factor of factors) {
        if (factor === 0 || !Number.isInteger(factor)) continue;
        const offset = (form.constant - Math.imul(factor, constant)) | 0;
        let sum = addRanges(scaleRange(this.getRange(guard), factor), { min: offset, max: offset });
        for (const term of new Set([...form.terms.keys(), ...terms.keys()])) {
          const scale = ((form.terms.get(term) ?? 0) - Math.imul(factor, terms.get(term) ?? 0)) | 0;
          sum = addRanges(sum, scaleRange(this.getRange(term), scale));
          if (!isSubrange(sum, anyInteger)) break;
        }
        if (isSubrange(sum, anyInteger)) range = intersect(range, sum);
      }
    }
    return range;
  }

  /** Records the range of a binding, which has no definition to derive one from. */
  defineRange(binding: Value, range: Range): void {
    this.facts.set(binding, range);
  }

  /** Runs `action` under the assumption that `condition` equals `outcome`. */
  assumeCondition<T>(condition: Value, outcome: boolean, action: () => T): T {
    const { isReachable, undoLog, facts } = this;
    const logLength = undoLog.length;
    const pending: Assumption[] = [[condition, outcome]];
    for (const [term, holds] of pending) {
      if (term.kind === "operation") this.assumeComparison(term, holds);
      if (pending.length < maxConditionTerms) pending.push(...this.findImplications(term, holds));
    }
    const result = action();
    for (const [value, previous] of undoLog.splice(logLength).reverse()) {
      if (previous) facts.set(value, previous);
      else facts.delete(value);
    }
    this.isReachable = isReachable;
    return result;
  }

  /** Bounds each carried value by the candidate ranges that hold initially and that an iteration preserves. */
  defineCarriedRanges({ carried, initial, condition, tail }: Loop): void {
    for (const [index, value] of carried.entries()) {
      const { min, max } = this.getRange(at(initial, index));
      const candidates = [
        { ...anyInteger, min },
        { ...anyInteger, max },
        { min: Math.min(0, min), max },
      ];
      const isInvariant = (candidate: Range): boolean => {
        this.defineRange(value, candidate);
        const getNextRange = (): Range => this.getRange(at(tail.yields, index));
        return isSubrange(this.assumeCondition(condition, true, getNextRange), candidate);
      };
      if (value.type === "i32") this.defineRange(value, candidates.filter(isInvariant).reduce(intersect, anyInteger));
    }
  }

  /**
   * Call under the loop's condition. A counter with a step takes only some values below its bound, so that in
   * `for (k = 0; k < n; k += 64)`, `k + 63` is below `n` if that is a multiple of 64.
   */
  narrowCounters({ carried, initial, tail }: Loop): void {
    for (const [index, counter] of carried.entries()) {
      const next = at(tail.yields, index);
      if (next.kind !== "operation" || next.opcode !== "add" || !next.operands.includes(counter)) continue;
      const increment = this.getRange(at(next.operands, next.operands[0] === counter ? 1 : 0));
      const step = increment.min;
      const { max } = this.getRange(counter);
      if (step !== increment.max || step < 2 || max + step > anyInteger.max) continue;
      const start = this.getRange(at(initial, index));
      const stepCount = Math.floor((max - start.min) / step);
      this.narrowRange(counter, { ...anyInteger, max: start.max + stepCount * step });
    }
  }

  private findImplications(term: Value, holds: boolean): Assumption[] {
    if (term.kind === "operation") {
      if (term.opcode === "not") return [[at(term.operands, 0), !holds]];
      return term.opcode === (holds ? "and" : "or") ? term.operands.map((operand) => [operand, holds]) : [];
    }
    // `&&`, `||` and `break` give a branch in which one side yields a constant. Any other result is from the other side.
    if (term.kind !== "binding") return [];
    const branch = this.branches.get(term);
    if (!branch) return [];
    const index = branch.results.indexOf(term);
    const [whenTrue, whenFalse] = [at(branch.consequent.yields, index), at(branch.alternate.yields, index)];
    const isExcluded = (value: Value): boolean => value.kind === "constant" && value.value !== holds;
    if (!isExcluded(whenTrue) && !isExcluded(whenFalse)) return [];
    const tookConsequent = isExcluded(whenFalse);
    return [
      [branch.condition, tookConsequent],
      [tookConsequent ? whenTrue : whenFalse, holds],
    ];
  }

  private getLaunchRange(value: Value): Range | undefined {
    if (value.kind === "id") {
      const size = this.countIds(value);
      return size > 0 && size < 2 ** 31 ? { min: 0, max: size - 1 } : undefined;
    }
    const word = this.findLaunchWord(value);
    return word === undefined ? undefined : { min: word, max: word };
  }

  private countIds({ scope, axis }: WorkItemId): number {
    const { threadLayout, readWord } = this;
    if (!threadLayout) return readWord(sizeOffsets[scope] + 4 * axis);
    const groupSize = threadLayout.groupSize[axis];
    if (scope === "local") return groupSize;
    const readSize = (launchAxis: Axis): number => readWord(sizeOffsets.global + 4 * launchAxis) >>> 0;
    const groupCount = countGroups(threadLayout, [readSize(0), readSize(1), readSize(2)])[axis];
    return scope === "group" ? groupCount : groupCount * groupSize;
  }

  private findLaunchWord(value: Value): number | undefined {
    const offset = getArgumentWordOffset(value);
    return offset === undefined || offset % 4 !== 0 ? undefined : this.readWord(offset);
  }

  private assumeComparison({ opcode, operands }: Operation, holds: boolean): void {
    if (!/^(eq|ne|[su]l[te])$/.test(opcode)) return;
    const [left, right] = operands.map((operand) => this.findNarrowEquivalent(operand));
    if (!left || !right) return;
    if (opcode === "eq" || opcode === "ne") {
      const isEqual = holds === (opcode === "eq");
      this.assumeEquality(left, right, isEqual);
      this.assumeEquality(right, left, isEqual);
      return;
    }
    const [low, high] = holds ? [left, right] : [right, left];
    const gap = opcode.endsWith("t") === holds ? 1 : 0;
    const upper = this.getRange(high);
    const isUnsigned = opcode.startsWith("u");
    if (isUnsigned && upper.min < 0) return;
    this.narrowRange(low, { min: isUnsigned ? 0 : anyInteger.min, max: upper.max - gap });
    this.narrowRange(high, { ...anyInteger, min: this.getRange(low).min + gap });
  }

  private assumeEquality(value: Value, other: Value, isEqual: boolean): void {
    const [{ min, max }, bound] = [this.getRange(value), this.getRange(other)];
    if (isEqual) this.narrowRange(value, bound);
    else if (bound.min === bound.max)
      this.narrowRange(value, { min: min === bound.min ? min + 1 : min, max: max === bound.max ? max - 1 : max });
  }

  /** An `i32` whose sign extension is `value`. Sign extension preserves both the signed and the unsigned order. */
  private findNarrowEquivalent(value: Value): Value | undefined {
    if (value.type === "i32") return value;
    if (value.kind === "constant") {
      const number = Number(value.value);
      return number === (number | 0) ? i32(number) : undefined;
    }
    if (value.kind !== "operation") return undefined;
    const operand = at(value.operands, 0);
    return value.opcode === "sext" || (value.opcode === "zext" && this.getRange(operand).min >= 0)
      ? operand
      : undefined;
  }

  private narrowRange(value: Value, bound: Range, depth = 0): void {
    // Each use of an undefined value may differ.
    if (value.kind === "undefined") return;
    const current = this.getRange(value);
    const range = intersect(current, bound);
    if (isEmpty(range)) this.isReachable = false;
    if (isEmpty(range) || isSubrange(current, range)) return;
    this.undoLog.push([value, this.facts.get(value)]);
    this.facts.set(value, range);

    if (value.kind !== "operation" || !/^(add|shl)$/.test(value.opcode) || depth === maxNarrowingDepth) return;
    const [a, b] = [at(value.operands, 0), at(value.operands, 1)];
    const [rangeA, rangeB] = [this.getRange(a), this.getRange(b)];
    if (value.opcode === "shl") {
      // Thread coarsening compares an id after it has scaled it.
      const factor = 2 ** (rangeB.min & 31);
      if (rangeB.min === rangeB.max && isSubrange(scaleRange(rangeA, factor), anyInteger))
        this.narrowRange(a, { min: Math.ceil(range.min / factor), max: Math.floor(range.max / factor) }, depth + 1);
      return;
    }
    if (!isSubrange(addRanges(rangeA, rangeB), anyInteger)) return;
    this.narrowRange(a, addRanges(range, scaleRange(rangeB, -1)), depth + 1);
    this.narrowRange(b, addRanges(range, scaleRange(rangeA, -1)), depth + 1);
  }
}
