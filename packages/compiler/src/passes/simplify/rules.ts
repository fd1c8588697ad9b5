/** Algebraic simplification. Each rule's result has the same bits as the operation that it replaces. */
import { splitOffset } from "../../analysis/aliasing.ts";
import type { Range } from "../../analysis/ranges.ts";
import { at } from "../../arrays.ts";
import type { Builder } from "../../ir/builder.ts";
import type { Operation, Type, Value } from "../../ir/nodes.ts";
import type { Opcode } from "../../ir/opcodes.ts";
import { bool, createConstant, getInt32Constant, i32 } from "../../ir/values.ts";
import { foldFloatClamp, foldIntegerRoundTrip, isNanTestOfFinite } from "./float-range-rules.ts";

export interface RuleBuilder extends Builder {
  getRange(value: Value): Range;
  getPlacement(value: Value): { readonly depth: number };
}

/** A constant operand of a commutative operation comes second. */
type Rule = (builder: RuleBuilder, type: Type, a: Value, b: Value, c: Value) => Value | undefined;

function isOperation(value: Value, opcode: Opcode): value is Operation {
  return value.kind === "operation" && value.opcode === opcode;
}

const getFirstOperand = ({ operands }: Operation): Value => at(operands, 0);
const getSecondOperand = ({ operands }: Operation): Value => at(operands, 1);
const isLiteral = (value: Value, literal: number): boolean =>
  value.kind === "constant" && Number(value.value) === literal;
const isAllOnes = (value: Value): boolean => isLiteral(value, value.type === "bool" ? 1 : -1);
const hasConstantOperand = (value: Value, opcode: Opcode): value is Operation =>
  isOperation(value, opcode) && getSecondOperand(value).kind === "constant";
const isExtension = ({ opcode }: Operation): boolean => opcode === "sext" || opcode === "zext";

const maximumTreeSize = 32;

/**
 * A rule that recurses into operands needs this bound: a long chain would overflow the stack, and a DAG takes
 * exponential time.
 */
function isSmallTree(root: Value, descends: (operation: Operation) => boolean): boolean {
  let budget = maximumTreeSize;
  const fits = (value: Value): boolean =>
    value.kind !== "operation" || !descends(value) || (budget-- > 0 && value.operands.every(fits));
  return fits(root);
}

function getLog2(value: Value): number | undefined {
  if (value.kind !== "constant") return undefined;
  const bits = BigInt(value.value);
  return bits > 0n && (bits & (bits - 1n)) === 0n ? bits.toString(2).length - 1 : undefined;
}

/** Whether `value` is an `xor` with a rotation, or that plus a constant. */
function isMixedSum(value: Value): boolean {
  const term = hasConstantOperand(value, "add") ? getFirstOperand(value) : value;
  return isOperation(term, "xor") && term.operands.some((operand) => isOperation(operand, "rotl"));
}

/** Moves constants to the outermost `add`, where they fold together and can become an address displacement. */
const foldAdd: Rule = (f, _, a, b) => {
  if (isLiteral(b, 0)) return a;
  // In a hash's rounds each sum is used again, so moving its constant would add an operation to every round.
  if (b.kind !== "constant" && [a, b].some(isMixedSum)) return undefined;
  if (hasConstantOperand(a, "add")) {
    if (b.kind === "constant") return f.op("add", getFirstOperand(a), f.op("add", getSecondOperand(a), b));
    return f.op("add", f.op("add", getFirstOperand(a), b), getSecondOperand(a));
  }
  if (hasConstantOperand(b, "add")) return f.op("add", f.op("add", a, getFirstOperand(b)), getSecondOperand(b));
  return undefined;
};

/** `n`, if `value` is the `i32` `source >> n << n`. */
function countClearedBits(value: Value, source: Value): number | undefined {
  if (!isOperation(value, "shl")) return undefined;
  const [quotient, count] = [getFirstOperand(value), getSecondOperand(value)];
  if (!isOperation(quotient, "sshr") && !isOperation(quotient, "ushr")) return undefined;
  const literal = getInt32Constant(count);
  const matches = getFirstOperand(quotient) === source && getSecondOperand(quotient) === count;
  return matches && literal !== undefined ? literal & 31 : undefined;
}

/** A butterfly's index, `2 * x - (x & mask)`, as `x + (x & ~mask)`, whose range is known to be non-negative. */
function matchBitInsertion(f: RuleBuilder, a: Value, b: Value): Value | undefined {
  if (!isOperation(a, "shl") || !isLiteral(getSecondOperand(a), 1) || !hasConstantOperand(b, "and")) return undefined;
  const x = getFirstOperand(a);
  return getFirstOperand(b) === x ? f.op("add", x, f.op("and", x, f.op("not", getSecondOperand(b)))) : undefined;
}

const foldSub: Rule = (f, type, a, b) => {
  if (a === b) return createConstant(type, 0);
  if (b.kind === "constant") return f.op("add", a, f.op("mul", b, createConstant(type, -1)));
  const bitCount = countClearedBits(b, a);
  if (bitCount !== undefined) return f.op("and", a, i32(2 ** bitCount - 1));
  const insertion = matchBitInsertion(f, a, b);
  if (insertion || !isOperation(a, "add")) return insertion;
  if (getFirstOperand(a) === b) return getSecondOperand(a);
  if (getSecondOperand(a) === b) return getFirstOperand(a);
  if (isOperation(b, "add") && getFirstOperand(a) === getFirstOperand(b))
    return f.op("sub", getSecondOperand(a), getSecondOperand(b));
  return getSecondOperand(a).kind === "constant"
    ? f.op("add", f.op("sub", getFirstOperand(a), b), getSecondOperand(a))
    : undefined;
};

const foldMul: Rule = (f, type, a, b) => {
  if (isLiteral(b, 0)) return b;
  if (isLiteral(b, -1)) return f.op("sub", createConstant(type, 0), a);
  const shiftCount = getLog2(b);
  if (shiftCount !== undefined) return f.op("shl", a, createConstant(type, shiftCount));
  if (b.kind !== "constant" || !isOperation(a, "mul")) return undefined;
  // The constant joins the loop-invariant factor, so that a loop multiplies only once.
  const [outer, inner] = a.operands.toSorted((x, y) => f.getPlacement(x).depth - f.getPlacement(y).depth) as [
    Value,
    Value,
  ];
  const isInvariant = f.getPlacement(outer).depth < f.getPlacement(inner).depth;
  return isInvariant ? f.op("mul", inner, f.op("mul", outer, b)) : undefined;
};

const foldShift: Rule = (_f, _type, a, b) => (isLiteral(b, 0) || isLiteral(a, 0) ? a : undefined);

/** `foldSdiv` extracts a sign, which a later pass may know once the launch is known. */
const foldSshr: Rule = (f, type, a, b, c) =>
  type === "i32" && isLiteral(b, 31) && f.getRange(a).min >= 0 ? i32(0) : foldShift(f, type, a, b, c);

const foldUdiv: Rule = (f, type, a, b) => {
  const count = getLog2(b);
  return count === undefined ? undefined : f.op("ushr", a, createConstant(type, count));
};

const foldUrem: Rule = (f, type, a, b) =>
  getLog2(b) === undefined ? undefined : f.op("and", a, f.op("sub", b, createConstant(type, 1)));

/** Unsigned division is the cheaper one on every target. */
const areNonNegative = (f: RuleBuilder, a: Value, b: Value): boolean =>
  f.getRange(a).min >= 0 && f.getRange(b).min >= 0;

const foldSdiv: Rule = (f, type, a, b) => {
  const count = getLog2(b);
  if (count === 0 || areNonNegative(f, a, b)) return f.op("udiv", a, b);
  if (count === undefined) return undefined;
  const sign = f.op("sshr", a, createConstant(type, type === "i32" ? 31 : 63));
  const bias = f.op("and", sign, f.op("sub", b, createConstant(type, 1)));
  return f.op("sshr", f.op("add", a, bias), createConstant(type, count));
};

const foldSrem: Rule = (f, _, a, b) => {
  if (areNonNegative(f, a, b)) return f.op("urem", a, b);
  return getLog2(b) === undefined ? undefined : f.op("sub", a, f.op("mul", f.op("sdiv", a, b), b));
};

const areComplements = (a: Value, b: Value): boolean =>
  (isOperation(a, "not") && getFirstOperand(a) === b) || (isOperation(b, "not") && getFirstOperand(b) === a);

const foldAnd: Rule = (f, type, a, b) => {
  if (a === b || isAllOnes(b)) return a;
  if (isLiteral(b, 0) || areComplements(a, b)) return createConstant(type, 0);
  if (b.kind === "constant" && hasConstantOperand(a, "and"))
    return f.op("and", getFirstOperand(a), f.op("and", getSecondOperand(a), b));
  const mask = getInt32Constant(b);
  if (mask === undefined) return undefined;
  const { base = a, displacement } = splitOffset(a);
  const shiftCount = isOperation(base, "shl") ? getInt32Constant(getSecondOperand(base)) : undefined;
  if (shiftCount !== undefined && mask >>> shiftCount === 0) return i32(displacement & mask);
  if ((mask & (mask + 1)) !== 0) return undefined;
  const { min, max } = f.getRange(a);
  return min >= 0 && max <= mask ? a : undefined;
};

const foldOr: Rule = (_, type, a, b) => {
  if (a === b || isLiteral(b, 0)) return a;
  return isAllOnes(b) || areComplements(a, b) ? createConstant(type, -1) : undefined;
};

const foldXor: Rule = (f, type, a, b) => {
  if (a === b) return createConstant(type, 0);
  if (isLiteral(b, 0)) return a;
  return isAllOnes(b) ? f.op("not", a) : undefined;
};

const negated: Partial<Record<Opcode, Opcode>> = {
  eq: "ne",
  ne: "eq",
  slt: "sle",
  sle: "slt",
  ult: "ule",
  ule: "ult",
  feq: "fne",
  fne: "feq",
};

const foldNot: Rule = (f, type, a) => {
  if (a.kind !== "operation") return undefined;
  if (a.opcode === "not") return getFirstOperand(a);
  const opposite = negated[a.opcode];
  if (opposite) return f.op(opposite, getSecondOperand(a), getFirstOperand(a));
  const isDisjunction = ({ opcode }: Operation): boolean => opcode === "or";
  if (
    type === "bool" &&
    a.opcode === "or" &&
    !isOperation(getFirstOperand(a), "and") &&
    isSmallTree(a, isDisjunction)
  ) {
    return f.op("and", f.op("not", getFirstOperand(a)), f.op("not", getSecondOperand(a)));
  }
  return undefined;
};

function matchMinMax(f: RuleBuilder, test: Value, a: Value, b: Value): Value | undefined {
  if (test.kind !== "operation" || !/^[su]l[te]$/.test(test.opcode)) return undefined;
  const [low, high] = test.operands;
  const sign = test.opcode[0] === "s" ? "s" : "u";
  if (a === low && b === high) return f.op(`${sign}min`, a, b);
  return a === high && b === low ? f.op(`${sign}max`, a, b) : undefined;
}

const foldSelect: Rule = (f, type, condition, a, b) => {
  if (condition.kind === "constant") return condition.value ? a : b;
  if (a === b || b.kind === "undefined") return a;
  if (a.kind === "undefined") return b;
  if (isOperation(condition, "not")) return f.op("select", getFirstOperand(condition), b, a);
  if (isOperation(a, "select") && getFirstOperand(a) === condition)
    return f.op("select", condition, getSecondOperand(a), b);
  if (isOperation(b, "select") && getFirstOperand(b) === condition)
    return f.op("select", condition, a, at(b.operands, 2));
  if (type !== "bool") return type === "i32" ? matchMinMax(f, condition, a, b) : undefined;
  if (a.kind === "constant") return a.value ? f.op("or", condition, b) : f.op("and", f.op("not", condition), b);
  if (b.kind === "constant") return b.value ? f.op("or", f.op("not", condition), a) : f.op("and", condition, a);
  return undefined;
};

function decide(opcode: Opcode, a: Range, b: Range): boolean | undefined {
  if (opcode === "eq" || opcode === "ne") return a.max < b.min || b.max < a.min ? opcode === "ne" : undefined;
  if (opcode[0] === "u" && (a.min < 0 || b.min < 0)) return undefined;
  const slack = opcode.endsWith("e") ? 1 : 0;
  if (a.max < b.min + slack) return true;
  return a.min >= b.max + slack ? false : undefined;
}

const createComparisonRule =
  (opcode: Opcode): Rule =>
  (f, _, a, b) => {
    if (a === b) return bool(opcode === "eq" || opcode.endsWith("le"));
    // C's truth values: a comparison widened to an integer, then tested.
    for (const [choice, other] of [
      [a, b],
      [b, a],
    ] as const) {
      if (other.kind !== "constant" || !hasConstantOperand(choice, "select") || choice.operands[2]?.kind !== "constant")
        continue;
      const test = (value: Value): Value => (choice === a ? f.op(opcode, value, b) : f.op(opcode, a, value));
      return f.op("select", getFirstOperand(choice), test(getSecondOperand(choice)), test(at(choice.operands, 2)));
    }
    if (a.type !== "i32") return undefined;
    const outcome = decide(opcode, f.getRange(a), f.getRange(b));
    if (outcome !== undefined) return bool(outcome);
    // With an aligned base and bound, the small displacement cannot change the outcome, so adjacent indices share one
    // test.
    const member = opcode.endsWith("lt") ? a : opcode.endsWith("le") ? b : undefined;
    const start = member && findAlignedBase(member, getInt32Constant(member === a ? b : a));
    return start && (member === a ? f.op(opcode, start, b) : f.op(opcode, a, start));
  };

/** For `(x << n) + k`, with `k` below `2 ** n` and a bound that is a multiple of that: `x << n`. */
function findAlignedBase(member: Value, bound: number | undefined): Value | undefined {
  if (bound === undefined || !hasConstantOperand(member, "add")) return undefined;
  const start = getFirstOperand(member);
  const size = hasConstantOperand(start, "shl") ? 2 ** ((getInt32Constant(getSecondOperand(start)) ?? 0) & 31) : 1;
  const displacement = getInt32Constant(getSecondOperand(member)) ?? -1;
  return displacement >= 0 && displacement < size && bound % size === 0 ? start : undefined;
}

const createMinMaxRule =
  (order: "sle" | "ule", isMinimum: boolean): Rule =>
  (f, type, a, b) => {
    if (a === b) return a;
    if (type !== "i32") return undefined;
    const [x, y] = [f.getRange(a), f.getRange(b)];
    if (decide(order, x, y)) return isMinimum ? a : b;
    return decide(order, y, x) ? (isMinimum ? b : a) : undefined;
  };

const createSignExtensionRule =
  (limit: number): Rule =>
  (f, _, a) => {
    const { min, max } = f.getRange(a);
    return min >= -limit && max < limit ? a : undefined;
  };

/** Narrows an index that is computed as `long` to the 32 bits that an address uses. */
const foldTrunc: Rule = (f, _, a) => {
  if (a.kind !== "operation") return undefined;
  if (isExtension(a)) return getFirstOperand(a);
  if (!wasWidened(a, 4) || !isSmallTree(a, keepsLowHalf)) return undefined;
  return f.op(a.opcode, ...a.operands.map((operand) => f.op("trunc", operand)));
};

/** Whether an `i64` comes from an `i32` through operations whose low half needs only their operands' low halves. */
function wasWidened(value: Value, depth: number): boolean {
  if (value.kind !== "operation" || depth === 0) return false;
  return isExtension(value) || (keepsLowHalf(value) && value.operands.some((each) => wasWidened(each, depth - 1)));
}

function keepsLowHalf({ opcode, operands: [, count] }: Operation): boolean {
  const shortShift = opcode === "shl" && count?.kind === "constant" && (BigInt(count.value) & 63n) < 32n;
  return shortShift || opcode === "add" || opcode === "sub" || opcode === "mul";
}

const foldFdiv: Rule = (f, type, a, b) => {
  if (b.kind !== "constant") return undefined;
  const exponent = Math.round(Math.log2(Math.abs(Number(b.value))));
  const exact = Math.abs(exponent) < 126 && 2 ** exponent === Math.abs(Number(b.value));
  return exact ? f.op("fmul", a, createConstant(type, 1 / Number(b.value))) : undefined;
};

const foldMad: Rule = (f, _, a, b, c) => {
  if (isLiteral(b, 1)) return f.op("fadd", a, c);
  return isLiteral(a, 1) ? f.op("fadd", b, c) : undefined;
};

const foldBitcast: Rule = (_, type, a) => {
  if (a.type === type) return a;
  return isOperation(a, "bitcast") && getFirstOperand(a).type === type ? getFirstOperand(a) : undefined;
};

/** Moves changes of the sign to the float, where a user may absorb them, and drops a rounding of an exact `half`. */
const foldHalfToFloat: Rule = (f, _, bits) => {
  if (bits.kind !== "operation") return undefined;
  const source = getFirstOperand(bits);
  if (bits.opcode === "ftoh") return isOperation(source, "htof") ? source : undefined;
  const mask = bits.operands[1] && getInt32Constant(bits.operands[1]);
  if (bits.opcode === "xor" && mask === 0x8000) return f.op("fneg", f.op("htof", source));
  if (bits.opcode === "and" && mask === 0x7fff) return f.op("fabs", f.op("htof", source));
  return bits.opcode === "and" && mask === 0xffff ? f.op("htof", source) : undefined;
};

/** Only the result of `ftoh` survives a round trip, because other bits may be a signaling NaN. */
const foldFloatToHalf: Rule = (_f, _type, a) =>
  isOperation(a, "htof") && isOperation(getFirstOperand(a), "ftoh") ? getFirstOperand(a) : undefined;

const foldOffset: Rule = (f, _, pointer, bytes) => {
  if (isLiteral(bytes, 0)) return pointer;
  return isOperation(pointer, "offset")
    ? f.op("offset", getFirstOperand(pointer), f.op("add", getSecondOperand(pointer), bytes))
    : undefined;
};

const foldPtrToInt: Rule = (f, _, pointer) => {
  if (isOperation(pointer, "inttoptr")) return getFirstOperand(pointer);
  return isOperation(pointer, "offset")
    ? f.op("add", f.op("ptrtoint", getFirstOperand(pointer)), getSecondOperand(pointer))
    : undefined;
};

const foldSlt = createComparisonRule("slt");

export const rules: Partial<Record<Opcode, Rule>> = {
  add: foldAdd,
  sub: foldSub,
  mul: foldMul,
  sdiv: foldSdiv,
  udiv: foldUdiv,
  srem: foldSrem,
  urem: foldUrem,
  and: foldAnd,
  or: foldOr,
  xor: foldXor,
  not: foldNot,
  select: foldSelect,
  shl: foldShift,
  sshr: foldSshr,
  ushr: foldShift,
  rotl: foldShift,
  eq: createComparisonRule("eq"),
  ne: createComparisonRule("ne"),
  slt: (f, type, a, b, c) => (isNanTestOfFinite(f, a, b) ? bool(false) : foldSlt(f, type, a, b, c)),
  sle: createComparisonRule("sle"),
  ult: createComparisonRule("ult"),
  ule: createComparisonRule("ule"),
  smin: createMinMaxRule("sle", true),
  smax: createMinMaxRule("sle", false),
  umin: createMinMaxRule("ule", true),
  umax: createMinMaxRule("ule", false),
  sext8: createSignExtensionRule(128),
  sext16: createSignExtensionRule(32768),
  trunc: foldTrunc,
  // Signed conversions are the cheaper ones on every target.
  utof: (f, type, a) => (f.getRange(a).min >= 0 ? f.buildOperation("stof", type, [a]) : undefined),
  fmul: (f, _type, a, b) => (isLiteral(b, 1) ? a : isLiteral(b, 2) ? f.op("fadd", a, a) : undefined),
  fneg: (_f, _type, a) => (isOperation(a, "fneg") ? getFirstOperand(a) : undefined),
  fconvert: (_f, type, a) => (a.type === type ? a : undefined),
  fmin: (f, _type, a, b) => foldFloatClamp(f, "fmin", a, b),
  fmax: (f, _type, a, b) => foldFloatClamp(f, "fmax", a, b),
  ftos: foldIntegerRoundTrip,
  fdiv: foldFdiv,
  mad: foldMad,
  htof: foldHalfToFloat,
  ftoh: foldFloatToHalf,
  bitcast: foldBitcast,
  offset: foldOffset,
  ptrtoint: foldPtrToInt,
  inttoptr: (_f, _type, a) => (isOperation(a, "ptrtoint") ? getFirstOperand(a) : undefined),
};

/** The object and offset that a pointer is built from, if it is built from one address. */
export function splitPointer(pointer: Value): { base: Value; offset: Value } {
  return isOperation(pointer, "offset")
    ? { base: getFirstOperand(pointer), offset: getSecondOperand(pointer) }
    : { base: pointer, offset: i32(0) };
}
