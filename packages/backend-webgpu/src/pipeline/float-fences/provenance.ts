/** What a driver's optimizer can learn about each value. A fence is needed only where that enables a rewrite. */

import { at } from "@ndrange/compiler";
import { type Access, getInt32Constant, type Opcode, type Operation, type Value } from "@ndrange/compiler/ir";

/** The kinds of computation that a value may come from, as bits. A value with none is opaque. */
export const Origin = {
  /** A literal, or a value that constant propagation or loop unrolling can reduce to literals. */
  constant: 0x001,
  /** `fadd` or `fsub`. */
  addition: 0x002,
  /** `mad`. */
  accumulation: 0x004,
  /** `fmul`. */
  product: 0x008,
  /** A product computed as `mad(a, b, -0)` with an opaque `-0`. */
  roundedProduct: 0x010,
  quotient: 0x020,
  /** A root, an exponential, a logarithm or a trigonometric function. */
  approximation: 0x040,
  integerToFloat: 0x080,
  floatToInteger: 0x100,
  /** A loop-carried value. */
  carried: 0x200,
  /** A load that store-to-load forwarding may replace by any stored value. */
  forwardedLoad: 0x400,
} as const;

/** Values are identified by value numbers, which ignore signs. Values with equal numbers may be provably equal. */
export interface Provenance {
  readonly origins: number;
  readonly valueNumber: number;
  /** The values that it may equal in magnitude: itself, and those that a `select` or a branch chooses among. */
  readonly aliases: readonly number[];
  /** The aliases of its operands, if it is the result of float arithmetic. */
  readonly operands: readonly number[];
  /** The terms of a chain of `mad`, last first. */
  readonly terms: readonly number[];
}

/** Bounds each list of value numbers, which keeps the analysis linear. */
const maximumListLength = 32;
const signMasks: readonly (number | undefined)[] = [0x7fffffff, -0x80000000];

const originByOpcode: Partial<Record<Opcode, number>> = {
  fadd: Origin.addition,
  fsub: Origin.addition,
  mad: Origin.accumulation,
  fmul: Origin.product,
  fdiv: Origin.quotient,
  sqrt: Origin.approximation,
  rsqrt: Origin.approximation,
  exp2: Origin.approximation,
  log2: Origin.approximation,
  sin: Origin.approximation,
  cos: Origin.approximation,
  stof: Origin.integerToFloat,
  // WGSL converts an unsigned integer as the sum of its two halves.
  utof: Origin.integerToFloat | Origin.addition,
  ftos: Origin.floatToInteger,
  ftou: Origin.floatToInteger,
};

export function haveCommonElement(a: readonly number[], b: readonly number[]): boolean {
  return a.some((element) => b.includes(element));
}

function concatenate(lists: readonly (readonly number[])[]): number[] {
  return ([] as number[]).concat(...lists).slice(0, maximumListLength);
}

function isFencedLiteral(value: Value): boolean {
  return value.kind === "operation" && value.opcode === "fence" && at(value.operands, 0).kind === "constant";
}

/** The operands that an operation passes on with at most a change of sign or type, if it does so. */
function getCopiedOperands({ opcode, operands }: Operation): readonly Value[] | undefined {
  switch (opcode) {
    case "fneg":
    case "fabs":
    case "bitcast":
    case "fmin":
    case "fmax":
      return operands;
    case "select":
      return operands.slice(1);
    case "and":
    case "or":
    case "xor":
      return signMasks.includes(getInt32Constant(at(operands, 1))) ? operands.slice(0, 1) : undefined;
    default:
      return undefined;
  }
}

export class ProvenanceTable {
  private readonly entries = new Map<Value, Provenance>();
  private readonly valueNumbers = new Map<unknown, number>();
  private readonly literalNumbers = new Set<number>();

  /** A value that was never recorded is opaque, unless it is a literal. */
  get(value: Value): Provenance {
    return this.entries.getOrInsertComputed(value, () => this.describeUnrecorded(value));
  }

  private describeUnrecorded(value: Value): Provenance {
    if (value.kind === "id") return this.create(`${value.scope} ${value.axis}`, 0);
    if (value.kind !== "constant") return this.create(value, 0);
    const magnitude = value.type === "f32" ? Math.abs(Number(value.value)) : value.value;
    const literal = this.create(`${value.type} ${magnitude}`, Origin.constant);
    this.literalNumbers.add(literal.valueNumber);
    return literal;
  }

  set(value: Value, provenance: Provenance): void {
    this.entries.set(value, provenance);
  }

  hasOrigin(value: Value, origins: number): boolean {
    return (this.get(value).origins & origins) !== 0;
  }

  /** Whether a literal is an operand of `value`, or a term of its chain of `mad`. */
  hasLiteralOperand(value: Value): boolean {
    const { operands, terms } = this.get(value);
    return [...operands, ...terms].some((valueNumber) => this.literalNumbers.has(valueNumber));
  }

  /** The value numbers of the term `a * b`. Multiples of one value are like terms, whatever their constant factors. */
  getProductTerms(a: Value, b: Value): readonly number[] {
    if (b.kind === "constant") return this.get(a).aliases;
    if (a.kind === "constant") return this.get(b).aliases;
    return [this.getValueNumber(this.getKey("fmul", [a, b]))];
  }

  /** The terms that `value` contributes to a sum. */
  getTerms(value: Value): readonly number[] {
    const { aliases, terms } = this.get(value);
    return concatenate([aliases, terms]);
  }

  /** The provenance of an operation's result. */
  describeOperation(operation: Operation): Provenance {
    const { opcode, type, operands } = operation;
    const key = this.getKey(opcode, operands);
    if (opcode === "fence") return this.create(key, 0);
    const copied = getCopiedOperands(operation);
    if (copied) return copied.length === 1 ? this.get(at(copied, 0)) : this.describeMerge(key, copied);

    const isConstant = operands.every((operand) => this.hasOrigin(operand, Origin.constant));
    const result = this.create(key, (originByOpcode[opcode] ?? 0) | (isConstant ? Origin.constant : 0));
    if (type !== "f32") return result;
    const isProduct = opcode === "fmul" || opcode === "mad";
    const productTerms = isProduct ? this.getProductTerms(at(operands, 0), at(operands, 1)) : [];
    return {
      ...result,
      operands: concatenate(operands.map((operand) => this.get(operand).aliases)),
      terms: concatenate([productTerms, opcode === "mad" ? this.getTerms(at(operands, 2)) : []]),
    };
  }

  /** The provenance of a value that equals one of `sources`. `key` identifies it. */
  describeMerge(key: unknown, sources: readonly Value[]): Provenance {
    const provenances = sources.map((source) => this.get(source));
    const origins = provenances.reduce((union, source) => union | source.origins, 0);
    const isConstant = provenances.every((source) => source.origins & Origin.constant);
    const valueNumber = this.getValueNumber(key);
    // Two accumulators are not related because both start at zero.
    const variables = sources.filter((source) => !isFencedLiteral(source));
    return {
      origins: isConstant ? origins : origins & ~Origin.constant,
      valueNumber,
      aliases: concatenate([[valueNumber], ...variables.map((source) => this.get(source).aliases)]),
      operands: concatenate(provenances.map(({ operands }) => operands)),
      terms: concatenate(provenances.map(({ terms }) => terms)),
    };
  }

  /** Loads of local memory with different `barrierCount`, the number of barriers before them, are unrelated. */
  describeLoad({ object, address }: Access, mayBeForwarded: boolean, barrierCount: number): Provenance {
    if (mayBeForwarded) return this.create("forwarded load", Origin.forwardedLoad);
    const isLocal = object?.space === "local";
    // Two pointer arguments may be one buffer, and then share a binding.
    const memory = this.getValueNumber(object?.slot !== undefined && !isLocal ? "buffer" : object);
    return this.create(`load ${memory} ${this.get(address).valueNumber} ${isLocal ? barrierCount : 0}`, 0);
  }

  private create(key: unknown, origins: number): Provenance {
    const valueNumber = this.getValueNumber(key);
    return { origins, valueNumber, aliases: [valueNumber], operands: [], terms: [] };
  }

  /** Ignores the order of operands, which can only add fences. */
  private getKey(opcode: Opcode, operands: readonly Value[]): string {
    return `${opcode} ${operands.map((operand) => this.get(operand).valueNumber).sort()}`;
  }

  private getValueNumber(key: unknown): number {
    return this.valueNumbers.getOrInsert(key, this.valueNumbers.size);
  }
}
