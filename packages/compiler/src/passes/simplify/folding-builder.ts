import { getConjuncts } from "../../analysis/induction.ts";
import { anyInteger, computeRange, intersect, type Range } from "../../analysis/ranges.ts";
import { getIdRange, type LaunchFacts } from "../../argument-buffer.ts";
import { at } from "../../arrays.ts";
import { Builder, type RegionEmitter } from "../../ir/builder.ts";
import { evaluate } from "../../ir/evaluate.ts";
import type { Constant, Instruction, Leaf, Load, Operation, Region, Type, Value } from "../../ir/nodes.ts";
import { type Opcode, signatures } from "../../ir/opcodes.ts";
import { bool } from "../../ir/values.ts";
import { getResults, isLeaf } from "../../ir/walk.ts";
import { narrowOperation } from "./narrowing.ts";
import { type RuleBuilder, rules } from "./rules.ts";

interface Scope {
  readonly instructions: Instruction[];
  readonly isLoop: boolean;
  /** Run when the scope ends, to remove the facts that held only inside it. */
  readonly undo: (() => void)[];
}

/** A pure value, which can be shared for as long as its scope is open. */
interface Available {
  readonly value: Value;
  readonly name: string;
  readonly operands: readonly Value[];
  readonly scope: Scope;
  readonly depth: number;
  /** The next entry in the hash chain. */
  readonly next: Available | undefined;
}

/** `depth` is that of the scope that defines a value, and `rank` is its index in the order of creation. */
export interface Placement {
  readonly depth: number;
  readonly rank: number;
}

/** A builder that applies constant folding, value numbering and loop-invariant code motion to each pure value. */
export class FoldingBuilder extends Builder implements RuleBuilder {
  /** How many instructions it has emitted, in all scopes. */
  instructionCount = 0;
  private readonly scopes: Scope[] = [];
  private readonly placements = new Map<Value, Placement>();
  private readonly leaves = new Map<unknown, Leaf>();
  private readonly available = new Map<number, Available>();
  private readonly ranges = new Map<Value, Range>();
  private readonly truths = new Map<Value, Value>();
  private readonly facts: LaunchFacts;

  constructor(facts: LaunchFacts) {
    super();
    this.facts = facts;
  }

  override buildRegion(emit: RegionEmitter, isLoop = false): Region {
    const scope: Scope = { instructions: [], isLoop, undo: [] };
    this.scopes.push(scope);
    const yields = emit() ?? [];
    for (const undo of scope.undo.reverse()) undo();
    this.scopes.pop();
    return { instructions: scope.instructions, yields };
  }

  override append<T extends Instruction>(instruction: T): T {
    this.getCurrentScope().instructions.push(instruction);
    this.instructionCount++;
    this.define(getResults(instruction));
    return instruction;
  }

  /** Records that the current scope defines `values`. */
  define(values: readonly Value[]): void {
    for (const value of values) this.setPlacement(value, this.scopes.length - 1);
  }

  getPlacement(value: Value): Placement {
    return this.placements.get(value) ?? this.setPlacement(value, 0);
  }

  /** Whether a value is visible in the current scope, given that it was visible in one nested here. */
  isVisible(value: Value): boolean {
    return this.getPlacement(value).depth < this.scopes.length;
  }

  /** The canonical object for `value` in this scope, so that equal values are identical. */
  canonicalize(value: Value): Value {
    // A choice whose condition is known here, as in the back edge of a loop with a `break`.
    if (value.kind === "operation" && value.opcode === "select") {
      const truth = this.truths.get(at(value.operands, 0));
      if (truth?.kind === "constant") return this.canonicalize(at(value.operands, truth.value ? 1 : 2));
    }
    if (!isLeaf(value)) return value.type === "bool" ? (this.truths.get(value) ?? value) : value;
    const key = getLeafKey(value);
    return this.leaves.getOrInsert(key, value);
  }

  override buildOperation(opcode: Opcode, type: Type, inputs: readonly Value[]): Value {
    const operands = inputs.map((operand) => this.canonicalize(operand));
    if (operands.every((operand): operand is Constant => operand.kind === "constant")) {
      const folded = evaluate(opcode, type, operands);
      if (folded) return this.canonicalize(folded);
    }
    if (signatures[opcode].commutative && this.isOrderedAfter(at(operands, 0), at(operands, 1))) operands.reverse();
    const a = at(operands, 0);
    const simpler =
      narrowOperation(this, opcode, type, operands) ??
      rules[opcode]?.(this, type, a, operands[1] ?? a, operands[2] ?? a);
    return this.canonicalize(simpler ?? this.emitPure({ kind: "operation", type, opcode, operands }, opcode, operands));
  }

  /** Emits a value that depends on nothing but its operands and `name`. */
  emitPure(value: Operation | Load, name: string, operands: readonly Value[]): Value {
    let hash = 0;
    let depth = 0;
    for (const operand of operands) {
      const placement = this.getPlacement(operand);
      hash = (Math.imul(hash, 0x9e3779b1) + placement.rank) & 0x3fffffff;
      depth = Math.max(depth, placement.depth);
    }
    let next = this.available.get(hash);
    while (next && !this.isOpen(next)) next = next.next;
    for (let known = next; known; known = known.next) {
      const matches = known.name === name && known.value.type === value.type && areSameValues(known.operands, operands);
      if (matches && this.isOpen(known)) return known.value;
    }

    while (this.scopes[depth + 1]?.isLoop === false) depth++;
    const scope = at(this.scopes, depth);
    scope.instructions.push(value);
    this.instructionCount++;
    this.setPlacement(value, depth);
    this.available.set(hash, { value, name, operands, scope, depth, next });
    return value;
  }

  private isOpen({ scope, depth }: Available): boolean {
    return this.scopes[depth] === scope;
  }

  getRange(value: Value): Range {
    return computeRange(value, (each) => {
      const [idBounds, known] = [getIdRange(each, this.facts), this.ranges.get(each)];
      return idBounds ? intersect(idBounds, known ?? anyInteger) : known;
    });
  }

  /** Records, until the current scope ends, that a value lies in a range. */
  assumeRange(value: Value, range: Partial<Range>): void {
    if (value.type !== "i32" || value.kind === "constant" || value.kind === "undefined") return;
    this.recordScopedFact(
      this.ranges,
      value,
      intersect({ ...anyInteger, ...range }, this.ranges.get(value) ?? anyInteger),
    );
  }

  /** Records, until the current scope ends, the outcome of a condition. */
  assume(condition: Value, holds: boolean): void {
    if (isLeaf(condition)) return;
    if (!holds) {
      const opposite = condition.kind === "operation" ? this.op("not", condition) : undefined;
      this.recordScopedFact(this.truths, condition, this.canonicalize(bool(false)));
      if (opposite) this.assume(opposite, true);
      return;
    }
    for (const each of new Set([condition, ...getConjuncts(condition)])) {
      if (isLeaf(each)) continue;
      this.recordScopedFact(this.truths, each, this.canonicalize(bool(true)));
      if (each.kind === "operation") this.assumeComparison(each);
    }
  }

  private assumeComparison({ opcode, operands }: Operation): void {
    if (opcode === "not") this.recordScopedFact(this.truths, at(operands, 0), this.canonicalize(bool(false)));
    if (!["slt", "sle", "ult", "ule"].includes(opcode)) return;
    const [low, high] = [at(operands, 0), at(operands, 1)];
    const gap = opcode.endsWith("t") ? 1 : 0;
    const upper = this.getRange(high);
    if (opcode[0] === "s") {
      this.assumeRange(high, { min: this.getRange(low).min + gap });
      this.assumeRange(low, { max: upper.max - gap });
    } else if (upper.min >= 0) {
      this.assumeRange(low, { min: 0, max: upper.max - gap });
    }
  }

  private recordScopedFact<T>(map: Map<Value, T>, key: Value, fact: T): void {
    const previous = map.get(key);
    map.set(key, fact);
    this.getCurrentScope().undo.push(() => (previous === undefined ? map.delete(key) : map.set(key, previous)));
  }

  private isOrderedAfter(a: Value, b: Value): boolean {
    if (a.kind === "constant" || b.kind === "constant") return b.kind !== "constant";
    return this.getPlacement(a).rank > this.getPlacement(b).rank;
  }

  private setPlacement(value: Value, depth: number): Placement {
    const placement = { depth, rank: this.placements.get(value)?.rank ?? this.placements.size };
    this.placements.set(value, placement);
    return placement;
  }

  private getCurrentScope(): Scope {
    return at(this.scopes, this.scopes.length - 1);
  }
}

function areSameValues(a: readonly Value[], b: readonly Value[]): boolean {
  return a.every((value, index) => value === b[index]);
}

function getLeafKey(leaf: Leaf): unknown {
  switch (leaf.kind) {
    case "constant":
      if (leaf.type === "f32" || leaf.type === "f64")
        return leaf.type + (Object.is(leaf.value, -0) ? "-0" : leaf.value);
      return leaf.value;
    case "undefined":
      return leaf.type;
    case "address":
      return leaf.object;
    case "id":
      return leaf.scope + leaf.axis;
  }
}
