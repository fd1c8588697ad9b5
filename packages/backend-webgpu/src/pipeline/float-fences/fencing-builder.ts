/** The rules of `insertFloatFences` for single operations. Each names the rewrites that it prevents. */

import { at, type FloatSemantics } from "@ndrange/compiler";
import {
  Builder,
  createConstant,
  type Opcode,
  type Operation,
  type Region,
  type RegionEmitter,
  type Type,
  type Value,
} from "@ndrange/compiler/ir";
import { haveCommonElement, Origin, type Provenance, ProvenanceTable } from "./provenance.ts";

const anySum = Origin.addition | Origin.accumulation | Origin.roundedProduct | Origin.carried;
const anyComputation = ~Origin.constant;
/** Fenced at every arithmetic use. Division and loads are slow enough to hide the fence's cost. */
const alwaysFenced = Origin.quotient | Origin.forwardedLoad;

function createFence(value: Value): Operation {
  return { kind: "operation", type: value.type, opcode: "fence", operands: [value] };
}

/** Emits each operation with the fences that keep a driver from rewriting it together with its operands. */
export class FencingBuilder extends Builder {
  readonly provenance: ProvenanceTable = new ProvenanceTable();
  /** The opaque constants in use. They belong at the start of the procedure. */
  readonly preamble: Set<Operation> = new Set();
  /** The value numbers of the addends that `mad` took without a fence. */
  readonly unfencedAddends: Set<number> = new Set();
  private readonly semantics: FloatSemantics;
  private readonly ignoresSpecialValues: boolean;
  /** The fence of each value, for each open region. */
  private readonly fenceScopes: Map<Value, Value>[] = [];
  private readonly opaqueOne = createFence(createConstant("f32", 1));
  private readonly opaqueNegativeZero = createFence(createConstant("f32", -0));

  constructor(semantics: FloatSemantics) {
    super();
    this.semantics = semantics;
    this.ignoresSpecialValues = semantics.assumesFinite && semantics.ignoresZeroSign;
  }

  override buildRegion(fill: RegionEmitter): Region {
    this.fenceScopes.push(new Map());
    const region = super.buildRegion(fill);
    this.fenceScopes.pop();
    return region;
  }

  override buildOperation(opcode: Opcode, type: Type, operands: readonly Value[]): Value {
    const a = at(operands, 0);
    const b = operands[1] ?? a;
    switch (opcode) {
      case "fadd":
      case "fsub":
        return this.emitAddition(opcode, a, b);
      case "fmul":
        return this.emit(opcode, type, this.fenceFactors(a, b, true));
      case "mad":
        return this.emitMultiplyAdd(a, b, at(operands, 2));
      case "fdiv":
        return this.emitDivision(a, b);
      case "feq":
      case "fne":
      case "flt":
      case "fle":
        return this.emitComparison(opcode, a, b);
      case "select":
        return this.emit(
          opcode,
          type,
          operands.map((operand) => this.fenceZero(operand)),
        );
      // exp2(log2(x)) -> x
      case "sqrt":
      case "rsqrt":
      case "log2":
        return this.emit(opcode, type, [this.fenceOrigins(a, Origin.approximation | alwaysFenced)]);
      // A driver folds a constant more accurately than its hardware computes, so variants would disagree.
      case "exp2":
        return this.emit(opcode, type, [this.fenceOrigins(a, Origin.approximation | Origin.constant | alwaysFenced)]);
      // (int)(float)i -> i
      case "ftos":
      case "ftou":
        return this.emit(opcode, type, [this.fenceOrigins(a, Origin.integerToFloat | Origin.forwardedLoad)]);
      // (float)(int)x -> trunc(x)
      case "stof":
      case "utof":
        return this.emit(opcode, type, [this.fenceOrigins(a, Origin.floatToInteger)]);
      default:
        return this.emit(opcode, type, operands);
    }
  }

  /**
   * `a * b` as `mad(a, b, -0)`, which has the same value and, on a GPU, the same cost. The opaque addend prevents
   * (a * b) * c -> a * (b * c), and contraction into only some of the product's uses.
   */
  emitRoundedProduct(a: Value, b: Value): Value {
    const operands = this.fenceFactors(a, b, true);
    const product = this.provenance.describeOperation({ kind: "operation", type: "f32", opcode: "fmul", operands });
    const result = super.buildOperation("mad", "f32", [...operands, this.useOpaque(this.opaqueNegativeZero)]);
    this.provenance.set(result, { ...product, origins: Origin.roundedProduct });
    return result;
  }

  /** Prevents -(a - b) -> b - a, which has the other sign when it is zero. */
  emitExactNegation(value: Value): Value {
    const origins = this.semantics.ignoresZeroSign ? 0 : (anySum & ~Origin.carried) | Origin.forwardedLoad;
    return this.emit("fneg", "f32", [this.fenceOrigins(value, origins)]);
  }

  /** Prevents a < b ? a : b -> min(a, b) and !(a < b) -> a >= b. */
  fenceCondition(comparison: Value): Value {
    return this.ignoresSpecialValues ? comparison : this.fence(comparison);
  }

  fence(value: Value): Value {
    const existing = this.fenceScopes.findLast((scope) => scope.has(value))?.get(value);
    const fenced = existing ?? this.emit("fence", value.type, [value]);
    this.fenceScopes.at(-1)?.set(value, fenced);
    return fenced;
  }

  fenceOrigins(value: Value, origins: number): Value {
    return this.provenance.hasOrigin(value, origins) ? this.fence(value) : value;
  }

  /** Prevents x + 0 -> x and x * 0 -> 0. A constant that is not a literal may be zero. */
  fenceZero(value: Value): Value {
    const isNonzeroLiteral = value.kind === "constant" && value.value !== 0;
    if (value.type !== "f32" || isNonzeroLiteral || this.ignoresSpecialValues) return value;
    return this.fenceOrigins(value, Origin.constant);
  }

  private emitAddition(opcode: "fadd" | "fsub", left: Value, right: Value): Value {
    const { provenance } = this;
    let [a, b] = [this.fenceOperand(left, true), this.fenceOperand(right, true)];
    // Doubling is exact.
    if (opcode === "fadd" && left === right) return this.emit(opcode, "f32", [a, a]);
    // (a + b) - a -> b, x - x -> 0, x - floor(x) -> fract(x), a * b + a * c -> a * (b + c)
    [a, b] = this.separateRelated(a, b);
    [a, b] = this.fenceEitherIfBoth(a, b, anySum);

    const [isLeftSum, isRightSum] = [provenance.hasOrigin(a, anySum), provenance.hasOrigin(b, anySum)];
    if (!isLeftSum && !isRightSum) return this.emit(opcode, "f32", [a, b]);
    // `sum + x` as `mad(sum, 1, x)` prevents (a + b) + c -> a + (b + c), and costs a GPU no further instruction.
    const addition = provenance.describeOperation({ kind: "operation", type: "f32", opcode, operands: [a, b] });
    const negateIfSubtracted = (value: Value): Value => (opcode === "fsub" ? this.emit("fneg", "f32", [value]) : value);
    const one = this.useOpaque(this.opaqueOne);
    const operands = isLeftSum ? [a, one, negateIfSubtracted(b)] : [b, negateIfSubtracted(one), a];
    const result = super.buildOperation("mad", "f32", operands);
    provenance.set(result, addition);
    return result;
  }

  /** A chain of `mad` over unlike terms needs no fence: it is already the fewest instructions for its sum. */
  private emitMultiplyAdd(left: Value, right: Value, addend: Value): Value {
    const { provenance } = this;
    const factors = this.fenceFactors(left, right, false);
    const c = this.fenceOrigins(this.fenceOperand(addend, false), Origin.addition);
    const { aliases, operands, origins } = provenance.get(c);
    const addendFactors = origins & Origin.product ? operands : [];

    // (a * b + c) - a * b -> c, x * 2.5 + x -> x * 3.5
    const hasLikeTerms = haveCommonElement(provenance.getProductTerms(left, right), provenance.getTerms(c));
    // a * b + a * c -> a * (b + c)
    const hasCommonFactor = factors.some((factor) => haveCommonElement(provenance.get(factor).aliases, addendFactors));
    // The two forms of linear interpolation: a + t * (b - a) <-> a * (1 - t) + b * t
    const isInterpolation = (difference: Value, others: readonly number[]): boolean =>
      provenance.hasOrigin(difference, Origin.addition) &&
      haveCommonElement(provenance.get(difference).operands, others);
    const interpolates =
      factors.some((factor) => isInterpolation(factor, [...aliases, ...addendFactors])) ||
      (c.kind === "operation" &&
        c.opcode === "fmul" &&
        c.operands.some((inner) => factors.some((factor) => isInterpolation(inner, provenance.get(factor).aliases))));

    if (hasLikeTerms || hasCommonFactor || interpolates) return this.emit("mad", "f32", [...factors, this.fence(c)]);
    for (const alias of aliases) this.unfencedAddends.add(alias);
    return this.emit("mad", "f32", [...factors, c]);
  }

  private fenceFactors(left: Value, right: Value, isExact: boolean): [Value, Value] {
    const { provenance } = this;
    const a = this.fenceOperand(left, isExact);
    const b = right === left ? a : this.fenceOperand(right, isExact);
    const fenceAgainst = (factor: Value, other: Value): Value => {
      // (x + 1) * 3 -> x * 3 + 3. A fence on the literal is loop-invariant.
      if (factor.kind === "constant") {
        return provenance.hasOrigin(other, anySum & ~Origin.roundedProduct) ? this.fence(factor) : factor;
      }
      // sqrt(x) * sqrt(x) -> x, x * rsqrt(x) -> sqrt(x)
      const combines = provenance.hasOrigin(other, Origin.approximation) || this.isOperandOf(other, factor);
      return combines ? this.fenceOrigins(factor, Origin.approximation) : factor;
    };
    const first = fenceAgainst(a, b);
    return [first, fenceAgainst(b, first)];
  }

  private emitDivision(dividend: Value, divisor: Value): Value {
    // (a * b) / b -> a, (x + 1) / 3 -> x / 3 + 1 / 3, a / (b / c) -> a * c / b, x / x -> 1
    const a = this.fenceOrigins(this.fenceZero(dividend), divisor.kind === "constant" ? anyComputation : alwaysFenced);
    const b = this.fenceOrigins(this.fenceZero(divisor), Origin.approximation | alwaysFenced);
    const mayCancel =
      a.kind !== "constant" && (this.mayBeEqual(a, b) || this.isOperandOf(a, b) || this.isOperandOf(b, a));
    return this.emit("fdiv", "f32", mayCancel ? this.separateRelated(a, b) : [a, b]);
  }

  private emitComparison(opcode: Opcode, left: Value, right: Value): Value {
    const { provenance } = this;
    // x + 1 < 3 -> x < 2, x * x >= 0 -> true, x <= FLT_MAX -> true
    const fenceAgainst = (operand: Value, other: Value): Value => {
      const isOrdinaryLiteral =
        operand.kind === "constant" && Number(operand.value) > 0 && Number(operand.value) < 2 ** 127;
      const mayFold = provenance.hasLiteralOperand(other) || provenance.hasOrigin(other, Origin.carried);
      return isOrdinaryLiteral && !mayFold
        ? operand
        : this.fenceOrigins(operand, Origin.constant | Origin.forwardedLoad);
    };
    // a + b > a -> b > 0, x != x -> false. Loop rotation exposes how two carried values are related.
    const [a, b] = this.separateRelated(fenceAgainst(left, right), fenceAgainst(right, left));
    const haveCommonTerm = haveCommonElement(provenance.getTerms(a), provenance.getTerms(b));
    if (haveCommonTerm) return this.emit(opcode, "bool", [this.fence(a), this.fence(b)]);
    return this.emit(opcode, "bool", this.fenceEitherIfBoth(a, b, Origin.carried));
  }

  /** `isExact` is true for a user whose result IEEE 754 fixes: all but `mad`. */
  private fenceOperand(value: Value, isExact: boolean): Value {
    const origins = isExact && !this.semantics.allowsContraction ? anyComputation : alwaysFenced;
    return this.fenceOrigins(this.fenceZero(value), origins);
  }

  /** Fences `a` or `b` if they may be equal, one is an operand of the other, or they have an operand in common. */
  private separateRelated(a: Value, b: Value): [Value, Value] {
    const [left, right] = [this.provenance.get(a), this.provenance.get(b)];
    const fencesRight = haveCommonElement(right.operands, [...left.aliases, ...left.operands]);
    if (!fencesRight && !this.isOperandOf(b, a) && !this.mayBeEqual(a, b)) return [a, b];
    // The fenced value may equal a fence that the other one already contains.
    return fencesRight ? this.separateRelated(a, this.fence(b)) : this.separateRelated(this.fence(a), b);
  }

  private mayBeEqual(a: Value, b: Value): boolean {
    return haveCommonElement(this.provenance.get(a).aliases, this.provenance.get(b).aliases);
  }

  /** Fences the earlier value, which may be loop-invariant, unless that would lengthen a loop-carried dependence. */
  private fenceEitherIfBoth(a: Value, b: Value, origins: number): [Value, Value] {
    const [left, right] = [this.provenance.get(a), this.provenance.get(b)];
    if (!(left.origins & origins && right.origins & origins)) return [a, b];
    const getRank = (each: Provenance): number => (each.origins & Origin.carried ? Infinity : each.valueNumber);
    return getRank(left) < getRank(right) ? [this.fence(a), b] : [a, this.fence(b)];
  }

  private isOperandOf(operand: Value, user: Value): boolean {
    return haveCommonElement(this.provenance.get(operand).aliases, this.provenance.get(user).operands);
  }

  private useOpaque(opaqueConstant: Operation): Value {
    this.preamble.add(opaqueConstant);
    return opaqueConstant;
  }

  private emit(opcode: Opcode, type: Type, operands: readonly Value[]): Value {
    const operation = this.append<Operation>({ kind: "operation", type, opcode, operands });
    this.provenance.set(operation, this.provenance.describeOperation(operation));
    return operation;
  }
}
