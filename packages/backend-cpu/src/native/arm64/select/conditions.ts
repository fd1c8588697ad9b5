/** Scalar conditions, as flags or as conditional jumps. */
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { isComparison } from "../../../vector-ir/opcodes.ts";
import { getByteSize, isFloat } from "../../../vector-ir/types.ts";
import type { BranchTest } from "../../machine/backend.ts";
import { generalType, type Operand, type VirtualRegister } from "../../machine/operands.ts";
import { acceptsImmediates, type Shape } from "../encoding/encoding.ts";
import { type ConditionName, getConditionCode, negateCondition } from "../encoding/fields.ts";
import { getEncoding } from "../encoding/table.ts";
import type { Arm64Opcode, Jump } from "../opcode.ts";
import { getLaneShape, getShape } from "../shapes.ts";
import {
  type Argument,
  bindStep,
  type Context,
  createStep,
  emitGeneral,
  emitSequence,
  emitVector,
  type VirtualStep,
} from "./emit.ts";
import {
  getBitCount,
  getFirstOperand,
  getIntegerConstant,
  getOperandPair,
  getOperandRegisters,
  matchAbsorbable,
} from "./patterns.ts";

/** After `comparison`, the flags satisfy the condition `code` if the tested value is true. */
export interface FlagTest {
  readonly comparison: VirtualStep;
  readonly code: number;
  /** A jump that needs no flags, if there is one. */
  readonly directJump?: Jump<VirtualRegister>;
}

/** The condition after `cmp a, b`, and after `cmp b, a`. `mi` and `ls` are false for unordered floats. */
const conditions: Readonly<Record<string, readonly [ConditionName, swapped?: ConditionName]>> = {
  eq: ["eq", "eq"],
  ne: ["ne", "ne"],
  slt: ["lt", "gt"],
  sle: ["le", "ge"],
  ult: ["lo", "hi"],
  ule: ["ls", "hs"],
  feq: ["eq"],
  fne: ["ne"],
  flt: ["mi"],
  fle: ["ls"],
};

const createJump = (ifTrue: string, ifFalse: string, shape: Shape, ...values: Argument[]): Jump<VirtualRegister> => ({
  ifTrue: createStep(ifTrue, shape, ...values),
  ifFalse: createStep(ifFalse, shape, ...values),
});

function negateTest({ comparison, code, directJump }: FlagTest): FlagTest {
  const negatedJump = directJump && { ifTrue: directJump.ifFalse, ifFalse: directJump.ifTrue };
  return { comparison, code: negateCondition(code), directJump: negatedJump };
}

function testNonzero(register: VirtualRegister, shape: Shape): FlagTest {
  return {
    comparison: createStep("cmpImmediate", shape, register, 0),
    code: getConditionCode("ne"),
    directJump: createJump("cbnz", "cbz", shape, register),
  };
}

export function selectFlagTest(context: Context, condition: Value): FlagTest {
  if (condition.kind === "operation") {
    const { opcode } = condition;
    if (opcode === "not") return negateTest(selectFlagTest(context, getFirstOperand(condition)));
    if (opcode === "anyLane" || opcode === "allLanes")
      return testLanes(context, getFirstOperand(condition), opcode === "allLanes");
    if (isComparison(opcode)) return testComparison(context, condition);
  }
  return testNonzero(context.getRegister(condition), "w");
}

function testComparison(context: Context, comparison: Operation): FlagTest {
  const [a, b] = getOperandPair(comparison);
  const [direct, swapped = direct] = conditions[comparison.opcode] as readonly [ConditionName, ConditionName?];
  if (!isFloat(a.type))
    return a.kind === "constant" ? testIntegers(context, b, a, swapped) : testIntegers(context, a, b, direct);
  const registers = getOperandRegisters(context, comparison);
  return { comparison: createStep("fcmp", getShape(a.type), ...registers), code: getConditionCode(direct) };
}

/** Tests `a` against `b` with the condition `name`. */
export function testIntegers(context: Context, a: Value, b: Value, name: ConditionName): FlagTest {
  const [shape, code, constant] = [getShape(a.type), getConditionCode(name), getIntegerConstant(b)];
  if (constant === 0n && name === "ne") return testAnyBit(context, a);
  if (constant === 0n && name === "eq") return negateTest(testAnyBit(context, a));
  const register = context.getRegister(a);
  if (constant !== undefined) {
    const [opcode, magnitude] = constant < 0n ? ["cmnImmediate", -constant] : ["cmpImmediate", constant];
    if (acceptsImmediates(getEncoding(opcode, shape), magnitude))
      return { comparison: createStep(opcode, shape, register, magnitude), code };
  }
  return { comparison: createStep("cmp", shape, register, context.getRegister(b)), code };
}

function testAnyBit(context: Context, value: Value): FlagTest {
  const [shape, code] = [getShape(value.type), getConditionCode("ne")];
  const conjunction = matchAbsorbable(context, value, "and");
  if (!conjunction) return testNonzero(context.getRegister(value), shape);
  const [a, b] = getOperandPair(conjunction);
  const mask = BigInt.asUintN(getBitCount(value.type), getIntegerConstant(b) ?? 0n);
  const register = context.getRegister(a);
  if (!acceptsImmediates(getEncoding("tstImmediate", shape), mask))
    return { comparison: createStep("tst", shape, register, context.getRegister(b)), code };
  const isOneBit = (mask & (mask - 1n)) === 0n;
  const directJump = isOneBit ? createJump("tbnz", "tbz", shape, register, Math.log2(Number(mask))) : undefined;
  return { comparison: createStep("tstImmediate", shape, register, mask), code, directJump };
}

/** Reduces `mask` to at most 8 bytes, and compares those with all zeros or all ones. */
function testLanes(context: Context, mask: Value, requiresAll: boolean): FlagTest {
  if (mask.kind === "operation" && mask.opcode === "not")
    return negateTest(testLanes(context, getFirstOperand(mask), !requiresAll));
  const size = getByteSize(mask.type);
  const register = context.getRegister(mask);
  const reduced = size > 8 ? emitVector(context, requiresAll ? "uminp" : "umaxp", "4s", register, register) : register;
  const bits = emitGeneral(context, "umov", getLaneShape(Math.min(size, 8)), reduced, 0);
  const shape = size < 8 ? "w" : "x";
  if (!requiresAll) return testNonzero(bits, shape);
  if (size >= 4) return { comparison: createStep("cmnImmediate", shape, bits, 1), code: getConditionCode("eq") };
  return negateTest(testNonzero(emitGeneral(context, "eorImmediate", "w", bits, 0xffffn), "w"));
}

/** A register that holds `condition` as 0 or 1. */
export function selectBool(context: Context, condition: Operation): VirtualRegister {
  const { comparison, code } = selectFlagTest(context, condition);
  return emitSequence(context, generalType, (result) => [
    comparison,
    createStep("csinc", "w", result, negateCondition(code)),
  ]);
}

export function selectBranch(context: Context, condition: Value): BranchTest<Arm64Opcode> {
  const { comparison, code, directJump } = selectFlagTest(context, condition);
  const { ifTrue, ifFalse } = directJump ?? {
    ifTrue: createStep("bCondition", "x", code),
    ifFalse: createStep("bCondition", "x", negateCondition(code)),
  };
  const operands: Operand[] = [];
  const steps = directJump ? [] : [bindStep(comparison, operands)];
  const jump = { ifTrue: bindStep(ifTrue, operands), ifFalse: bindStep(ifFalse, operands) };
  return { opcode: { steps, jump }, operands };
}

/** The scalar `whenTrue` or `whenFalse`, by the outcome of `test`. */
export function emitConditionalSelect(
  context: Context,
  test: FlagTest,
  whenTrue: Value,
  whenFalse: Value,
): VirtualRegister {
  const { type } = whenTrue;
  const inputs = [context.getRegister(whenTrue), context.getRegister(whenFalse)];
  return emitSequence(context, context.getRegisterType(type), (result) => [
    test.comparison,
    createStep(isFloat(type) ? "fcsel" : "csel", getShape(type), result, ...inputs, test.code),
  ]);
}
