import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import { normalizeLane } from "./constants.ts";
import { foldOperation } from "./fold.ts";
import type { Binding, Constant, Instruction, LaneValue, Operation, Region, Undefined, Value } from "./nodes.ts";
import type { VectorOpcode } from "./opcodes.ts";
import { boolType, getElementSize, getType, i32Type, isFloat, type VectorType } from "./types.ts";
import { getResults } from "./walk.ts";

/** Emits a region's instructions and returns its yields. */
export type RegionEmitter = () => readonly Value[];

export interface LoopEmitter {
  readonly initial: readonly Value[];
  readonly pollCost?: number;
  /** Emits the head. `emitTail` is called with the head's values still visible. */
  emitHead(carried: readonly Value[]): { condition: Value; yields: readonly Value[]; emitTail: RegionEmitter };
}

interface Scope {
  readonly instructions: Instruction[];
  readonly kind: "plain" | "loop" | "cold";
  isOpen: boolean;
}

interface Definition {
  readonly id: number;
  /** The index of its scope. */
  readonly depth: number;
}

/** An entry of the value numbering table. It is available while its scope is open. */
interface NumberedOperation {
  readonly operation: Operation;
  readonly scope: Scope;
  /** An earlier entry with the same hash. */
  readonly next: NumberedOperation | undefined;
}

export const createBinding = (type: VectorType): Binding => ({ kind: "binding", type });

/** A `Map` does not distinguish 0 from -0. */
const getLaneKey = (value: LaneValue): LaneValue | string => (Object.is(value, -0) ? "-0" : value);

const areEqual = <T>(a: readonly T[] = [], b: readonly T[] = []): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

const isSameOperation = (a: Operation, b: Operation): boolean =>
  a.opcode === b.opcode && a.type === b.type && areEqual(a.operands, b.operands) && areEqual(a.indices, b.indices);

/** Builds the vector IR, and applies folding, value numbering and loop-invariant code motion to each operation. */
export class VectorBuilder {
  private readonly scopes: Scope[] = [];
  private readonly definitions = new Map<Value, Definition>();
  private readonly numbered = new Map<number, NumberedOperation>();
  private readonly leaves = new Map<VectorType, Map<LaneValue | string, Constant | Undefined>>();

  /** `values` is the value of every lane, or a function of the lane's index. */
  getConstant(type: VectorType, values: LaneValue | ((lane: number) => LaneValue)): Constant {
    if (typeof values !== "function") {
      const value = normalizeLane(type, values);
      const create = (): Constant => ({ kind: "constant", type, values: new Array(type.lanes).fill(value) });
      return this.intern(type, getLaneKey(value), create);
    }
    const lanes = createArray(type.lanes, (lane) => normalizeLane(type, values(lane)));
    if (lanes.every((lane) => Object.is(lane, lanes[0]))) return this.getConstant(type, at(lanes, 0));
    return this.intern(type, lanes.map(getLaneKey).join(), () => ({ kind: "constant", type, values: lanes }));
  }

  getInt32(value: number): Constant {
    return this.getConstant(i32Type, value);
  }

  getUndefined(type: VectorType): Value {
    return this.intern(type, "undefined", () => ({ kind: "undefined", type }));
  }

  append<T extends Instruction>(instruction: T): T {
    at(this.scopes, this.scopes.length - 1).instructions.push(instruction);
    for (const result of getResults(instruction)) this.define(result, this.scopes.length - 1);
    return instruction;
  }

  build(opcode: VectorOpcode, type: VectorType, operands: readonly Value[], indices?: readonly number[]): Value {
    const operation: Operation = { kind: "operation", type, opcode, operands, indices };
    return foldOperation(this, operation) ?? this.number(operation);
  }

  /** An operation with the type of `first`. A number as an operand is a constant of that type. */
  apply(opcode: VectorOpcode, first: Value, ...rest: (Value | LaneValue)[]): Value {
    return this.build(opcode, first.type, [first, ...rest.map((operand) => this.toValue(operand, first.type))]);
  }

  shift(opcode: VectorOpcode, value: Value, count: number): Value {
    return this.apply(opcode, value, value.type.lanes === 1 ? count : this.getInt32(count));
  }

  /** A comparison whose result is a `bool` or a mask. */
  compare(opcode: VectorOpcode, a: Value, b: Value | LaneValue): Value {
    return this.build(opcode, getType("bool", a.type.lanes), [a, this.toValue(b, a.type)]);
  }

  select(condition: Value, whenSet: Value, whenClear: Value): Value {
    return this.build("select", whenSet.type, [condition, whenSet, whenClear]);
  }

  convert(opcode: VectorOpcode, type: VectorType, value: Value): Value {
    return this.build(opcode, type, [value]);
  }

  splat(scalar: Value, lanes: number): Value {
    return this.convert("splat", getType(scalar.type.element, lanes), scalar);
  }

  testMask(opcode: "anyLane" | "allLanes", mask: Value): Value {
    return this.convert(opcode, boolType, mask);
  }

  extractLane(vector: Value, lane: number): Value {
    const isNarrow = getElementSize(vector.type) < 4 && !isFloat(vector.type);
    return this.build("extractLane", isNarrow ? i32Type : getType(vector.type.element), [vector], [lane]);
  }

  slice(vector: Value, start: number, lanes: number): Value {
    if (lanes === vector.type.lanes) return vector;
    return this.build("slice", getType(vector.type.element, lanes), [vector], [start]);
  }

  /** Concatenates a power-of-two number of vectors, as a balanced tree. */
  concat(vectors: readonly Value[]): Value {
    if (vectors.length === 1) return at(vectors, 0);
    const low = this.concat(vectors.slice(0, vectors.length / 2));
    const high = this.concat(vectors.slice(vectors.length / 2));
    return this.build("concat", getType(low.type.element, 2 * low.type.lanes), [low, high]);
  }

  shuffle(a: Value, b: Value, indices: readonly number[]): Value {
    return this.build("shuffle", getType(a.type.element, indices.length), [a, b], indices);
  }

  buildRegion(emit: RegionEmitter, kind: Scope["kind"] = "plain"): Region {
    const scope: Scope = { instructions: [], kind, isOpen: true };
    this.scopes.push(scope);
    const yields = emit();
    this.scopes.pop();
    scope.isOpen = false;
    return { instructions: scope.instructions, yields, isCold: kind === "cold" };
  }

  buildIf(
    condition: Value,
    emitConsequent: RegionEmitter,
    emitAlternate: RegionEmitter = () => [],
    coldSide?: "consequent" | "alternate",
  ): readonly Value[] {
    const consequent = this.buildRegion(emitConsequent, coldSide === "consequent" ? "cold" : "plain");
    const alternate = this.buildRegion(emitAlternate, coldSide === "alternate" ? "cold" : "plain");
    const results = consequent.yields.map(({ type }) => createBinding(type));
    return this.append({ kind: "if", condition, consequent, alternate, results }).results;
  }

  buildLoop({ initial, pollCost, emitHead }: LoopEmitter): readonly Value[] {
    const carried = initial.map(({ type }) => createBinding(type));
    let rest!: { condition: Value; tail: Region };
    const head = this.buildRegion(() => {
      for (const value of carried) this.define(value, this.scopes.length - 1);
      const { condition, yields, emitTail } = emitHead(carried);
      rest = { condition, tail: this.buildRegion(emitTail) };
      return yields;
    }, "loop");
    const results = head.yields.map(({ type }) => createBinding(type));
    return this.append({ kind: "loop", carried, initial, head, ...rest, results, pollCost }).results;
  }

  private toValue(operand: Value | LaneValue, type: VectorType): Value {
    return typeof operand === "object" ? operand : this.getConstant(type, operand);
  }

  private intern<T extends Constant | Undefined>(type: VectorType, key: LaneValue | string, create: () => T): T {
    return this.leaves.getOrInsertComputed(type, () => new Map()).getOrInsertComputed(key, create) as T;
  }

  private define(value: Value, depth: number): Definition {
    const definition = { depth, id: this.definitions.size };
    this.definitions.set(value, definition);
    return definition;
  }

  private number(operation: Operation): Value {
    const { operands, indices } = operation;
    let hash = indices?.[0] ?? 0;
    let operandDepth = 0;
    for (let index = 0; index < operands.length; index++) {
      const operand = operands[index] as Value;
      // Parameters, constants and undefined values are defined outside every scope.
      const { depth, id } = this.definitions.get(operand) ?? this.define(operand, 0);
      hash = (Math.imul(hash, 0x9e3779b1) + id) & 0x3fff_ffff;
      if (depth > operandDepth) operandDepth = depth;
    }
    let next = this.numbered.get(hash);
    while (next && !next.scope.isOpen) next = next.next;
    for (let entry = next; entry; entry = entry.next)
      if (entry.scope.isOpen && isSameOperation(entry.operation, operation)) return entry.operation;

    const depth = this.findHoistDepth(operandDepth);
    const scope = at(this.scopes, depth);
    scope.instructions.push(operation);
    this.numbered.set(hash, { operation, scope, next });
    this.define(operation, depth);
    return operation;
  }

  /** The scope just outside the outermost loop that defines no operand. Nothing leaves a cold region. */
  private findHoistDepth(operandDepth: number): number {
    let result = this.scopes.length - 1;
    for (let depth = result; depth > operandDepth; depth--) {
      const { kind } = at(this.scopes, depth);
      if (kind === "cold") break;
      if (kind === "loop") result = depth - 1;
    }
    return result;
  }
}
