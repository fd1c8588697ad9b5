/**
 * Path-sensitive range analysis: the ranges of a kernel's values in one launch, under the conditions that guard a
 * region.
 */
import { at } from "@ndrange/compiler";
import { getInt32Constant, type If, i32, type Operation, type Value } from "@ndrange/compiler/ir";
import { intersect, type Range } from "@ndrange/compiler/passes";
import { computeHull, createPointRange, estimateOperationRange, getUnboundedRange, isFloat } from "./intervals.ts";
import type { Binder } from "./usage.ts";

/** State shared by all scopes. */
export interface InferenceContext {
  readonly binders: ReadonlyMap<Value, Binder>;
  /** Returns the range of a work-item id, a load or a loop-carried value. */
  getRange(value: Value, scope: RangeScope): Range | undefined;
  /** Remaining step budget. At 0, all further values are unbounded, which limits the analysis time. */
  steps: number;
  depth: number;
}

const maxRecursionDepth = 200;

type Key = Value | string;

/** Work-item ids are keyed by scope and axis, since several objects may represent the same id. */
function getValueKey(value: Value): Key {
  return value.kind === "id" ? value.scope + value.axis : value;
}

export class RangeScope {
  readonly #context: InferenceContext;
  readonly #bounds: Map<Key, Range>;
  #ranges = new Map<Value, Range>();
  /** False if the assumed conditions are contradictory. */
  isReachable = true;

  constructor(context: InferenceContext, bounds: ReadonlyMap<Key, Range> = new Map()) {
    this.#context = context;
    this.#bounds = new Map(bounds);
  }

  /** Returns a child scope in which `condition` equals `holds`. */
  assumeCondition(condition: Value, holds: boolean): RangeScope {
    return this.#createChildScope((inner) => inner.#assume(condition, holds));
  }

  /** Returns a child scope in which `value` is within `range`. */
  assumeRange(value: Value, range: Range): RangeScope {
    return this.#createChildScope((inner) => inner.#setBounds(value, range));
  }

  getRange(value: Value): Range {
    if (value.kind === "constant") return createPointRange(Number(value.value));
    let range = this.#ranges.get(value);
    if (range) return range;
    range = this.#runWithinBudget(() => this.#computeRange(value)) ?? getUnboundedRange(value);
    range = intersect(range, this.#bounds.get(getValueKey(value)) ?? range);
    this.#ranges.set(value, range);
    return range;
  }

  /** A child scope shares its parent's range cache until it adds a bound. */
  #createChildScope(narrow: (inner: RangeScope) => void): RangeScope {
    const inner = new RangeScope(this.#context, this.#bounds);
    inner.#ranges = this.#ranges;
    inner.isReachable = this.isReachable;
    if (this.isReachable) narrow(inner);
    return inner;
  }

  #runWithinBudget<T>(action: () => T): T | undefined {
    const context = this.#context;
    if (context.depth >= maxRecursionDepth || context.steps-- <= 0) return undefined;
    context.depth++;
    const result = action();
    context.depth--;
    return result;
  }

  #computeRange(value: Value): Range | undefined {
    if (value.kind === "operation") {
      if (value.opcode !== "select") return estimateOperationRange(value, (operand) => this.getRange(operand));
      return this.#mergeBranches(at(value.operands, 0), at(value.operands, 1), at(value.operands, 2));
    }
    const binder = this.#context.binders.get(value);
    if (!binder || binder.isCarried) return this.#context.getRange(value, this);
    const { construct, index } = binder;
    if (construct.kind === "loop") return this.getRange(at(construct.head.yields, index));
    return this.#mergeBranches(construct.condition, ...getBranchYields(construct, index));
  }

  #mergeBranches(condition: Value, consequent: Value, alternate: Value): Range | undefined {
    const ranges = [consequent, alternate].flatMap((value, side) => {
      const inner = this.assumeCondition(condition, side === 0);
      return inner.isReachable && value.kind !== "undefined" ? inner.getRange(value) : [];
    });
    return ranges.length > 0 ? ranges.reduce(computeHull) : undefined;
  }

  #assume(condition: Value, holds: boolean): void {
    if (condition.kind === "constant") this.isReachable &&= condition.value === holds;
    const binder = this.#context.binders.get(condition);
    this.#runWithinBudget(() => {
      if (condition.kind === "operation") this.#assumeOperation(condition, holds);
      if (binder?.construct.kind !== "if") return;
      this.#assumeSelect(binder.construct.condition, ...getBranchYields(binder.construct, binder.index), holds);
    });
  }

  /** If one branch is the constant `!holds`, the other branch was taken. `&&` and `||` lower to this form. */
  #assumeSelect(selector: Value, consequent: Value, alternate: Value, holds: boolean): void {
    const isOpposite = (side: Value): boolean => side.kind === "constant" && side.value !== holds;
    if (!isOpposite(consequent) && !isOpposite(alternate)) return;
    this.#assume(selector, isOpposite(alternate));
    this.#assume(isOpposite(alternate) ? consequent : alternate, holds);
  }

  #assumeOperation(operation: Operation, holds: boolean): void {
    const { opcode, operands } = cancelCommonAddend(operation);
    const [a, b = a, c = a] = operands as [Value, ...Value[]];
    if (opcode === "not") this.#assume(a, !holds);
    else if (opcode === "select") this.#assumeSelect(a, b, c, holds);
    else if (opcode === (holds ? "and" : "or")) for (const part of operands) this.#assume(part, holds);
    else if (opcode === (holds ? "eq" : "ne")) {
      this.#propagateBounds(a, this.getRange(b));
      this.#propagateBounds(b, this.getRange(a));
    } else if (opcode === (holds ? "ne" : "eq")) this.#assumeUnequal(a, this.getRange(b));
    else if (/^[suf]l[te]$/.test(opcode)) {
      const gap = opcode.endsWith("t") === holds && !isFloat(a) ? 1 : 0;
      this.#assumeOrdered(holds ? a : b, holds ? b : a, gap, opcode.startsWith("u"));
    }
  }

  #assumeUnequal(value: Value, other: Range): void {
    if (other.min !== other.max) return;
    const { min, max } = this.getRange(value);
    this.#propagateBounds(value, { min: min === other.min ? min + 1 : min, max: max === other.max ? max - 1 : max });
  }

  #assumeOrdered(lower: Value, upper: Value, gap: number, isUnsigned: boolean): void {
    const [low, high] = [this.getRange(lower), this.getRange(upper)];
    if (isUnsigned && high.min < 0) return;
    const unknown = getUnboundedRange(lower);
    if (high.max < unknown.max) this.#propagateBounds(lower, { min: isUnsigned ? 0 : -Infinity, max: high.max - gap });
    if (low.min > unknown.min) this.#propagateBounds(upper, { min: low.min + gap, max: Infinity });
  }

  /** Bounds `value`, and propagates the bounds backward through additions and multiplications by constants. */
  #propagateBounds(value: Value, bounds: Range): void {
    const known = this.getRange(value);
    const range = intersect(known, bounds);
    if (range.min > range.max) this.isReachable = false;
    if (!this.isReachable || (range.min === known.min && range.max === known.max)) return;
    this.#setBounds(value, range);
    if (value.kind !== "operation" || value.operands.length !== 2) return;
    const [a, b] = value.operands as [Value, Value];
    const literal = getInt32Constant(b) ?? 0;
    const factor = value.opcode === "shl" && literal > 0 ? 2 ** literal : value.opcode === "mul" ? literal : 0;
    this.#runWithinBudget(() => {
      if (factor > 0)
        this.#propagateBounds(a, { min: Math.ceil(bounds.min / factor), max: Math.floor(bounds.max / factor) });
      if (value.opcode !== "add") return;
      const [left, right] = [this.getRange(a), this.getRange(b)];
      this.#propagateBounds(a, { min: bounds.min - right.max, max: bounds.max - right.min });
      this.#propagateBounds(b, { min: bounds.min - left.max, max: bounds.max - left.min });
    });
  }

  #setBounds(value: Value, range: Range): void {
    this.#bounds.set(getValueKey(value), range);
    this.#ranges = new Map();
  }
}

function getBranchYields({ consequent, alternate }: If, index: number): [Value, Value] {
  return [at(consequent.yields, index), at(alternate.yields, index)];
}

/** Rewrites `base + a < base + b`, the form of a comparison of pointers into one buffer, as the signed `a < b`. */
export function cancelCommonAddend(operation: Operation): Pick<Operation, "opcode" | "operands"> {
  const { opcode, operands } = operation;
  if (!/^(eq|ne|ul[te])$/.test(opcode) || at(operands, 0).type !== "i32") return operation;
  const sums = operands.map((side) =>
    side.kind === "operation" && side.opcode === "add" ? side.operands : [side, i32(0)],
  );
  const base = at(sums, 0).find((addend) => addend.kind === "load" && at(sums, 1).includes(addend));
  if (!base) return operation;
  return {
    opcode: opcode.replace("u", "s") as Operation["opcode"],
    operands: sums.map((addends) => at(addends, 1 - addends.indexOf(base))),
  };
}
