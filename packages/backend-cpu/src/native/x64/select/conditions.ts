/** Scalar conditions, as the instructions that set the flags. */
import { at } from "@ndrange/compiler";
import { getSplatConstant } from "../../../vector-ir/constants.ts";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { isComparison } from "../../../vector-ir/opcodes.ts";
import { boolType, getElementSize, isFloat, isMask, type VectorType } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import { defineRegister, generalType, useRegisterOrMemory, type VirtualRegister } from "../../machine/operands.ts";
import { isInt8 } from "../encoding/encode.ts";
import { type ConditionCode, negateCondition } from "../encoding/general-table.ts";
import { createStep, isSameRegister, type Step } from "../opcode.ts";
import { getFloatSuffix, getVectorLength, type Input, type X64Builder } from "./builder.ts";
import { getMaskSuffix, selectMaskToBits } from "./masks.ts";

/** The condition is true if the flags that `steps` leave satisfy `condition`. */
export interface FlagTest {
  readonly steps: readonly Step[];
  readonly condition: ConditionCode;
}

const negate = ({ steps, condition }: FlagTest): FlagTest => ({ steps, condition: negateCondition(condition) });

/** `value` as a sign-extended 32-bit immediate, if it is a scalar constant that fits. */
export function getImmediate(value: Value | undefined): number | undefined {
  const constant = value?.kind === "constant" ? Number(value.values[0]) : Number.NaN;
  return constant === (constant | 0) ? constant : undefined;
}

export const getImmediateForm = (name: string, immediate: number): string =>
  `${name}${isInt8(immediate) ? "Imm8" : "Imm32"}`;

export const isZero = (value: Value | undefined): boolean => Object.is(Number(getSplatConstant(value)), 0);

/** Whether `selectFlagTest` accepts `operation`. */
export const setsFlags = ({ opcode }: Operation): boolean =>
  isComparison(opcode) || opcode === "anyLane" || opcode === "allLanes";

export function selectCondition(builder: X64Builder, value: Value): FlagTest {
  const { context } = builder;
  // A condition that was hoisted out of the loop is cheaper to keep than its operands.
  if (value.kind === "operation" && (context.getUseCount(value) !== 1 || context.canAbsorb(value))) {
    if (value.opcode === "not") return negate(selectCondition(builder.enter(value), at(value.operands, 0)));
    if (setsFlags(value)) return selectFlagTest(builder.enter(value), value);
  }
  return { steps: [createZeroTest(builder, value, 4)], condition: "ne" };
}

export function selectFlagTest(builder: X64Builder, operation: Operation): FlagTest {
  const { opcode, operands } = operation;
  const first = at(operands, 0);
  if (!isComparison(opcode)) return testLanes(builder, first, opcode === "allLanes");
  return isFloat(first.type) ? compareFloats(builder, operation) : compareIntegers(builder, operation);
}

/** The condition of `cmp a, b`, and that of `cmp b, a`. */
const integerConditions: Readonly<Record<string, readonly [ConditionCode, ConditionCode]>> = {
  eq: ["e", "e"],
  ne: ["ne", "ne"],
  slt: ["l", "g"],
  sle: ["le", "ge"],
  ult: ["b", "a"],
  ule: ["be", "ae"],
};

function compareIntegers(builder: X64Builder, { opcode, operands }: Operation): FlagTest {
  const first = at(operands, 0);
  const isSwapped =
    first.kind === "constant" || (operands[1]?.kind !== "constant" && builder.findFoldableLoad(first) !== undefined);
  const [a, b] = (isSwapped ? operands.toReversed() : operands) as [Value, Value];
  const size = getElementSize(a.type);
  const immediate = getImmediate(b);
  const condition = at(integerConditions[opcode] ?? [], Number(isSwapped));
  if (immediate === 0 && !builder.findFoldableLoad(a)) return { steps: [createZeroTest(builder, a, size)], condition };
  const name = immediate === undefined ? "cmp" : getImmediateForm("cmp", immediate);
  return { steps: [builder.createStep(name, size, a, immediate ?? b)], condition };
}

/** Sets the flags as `cmp value, 0` does. */
function createZeroTest(builder: X64Builder, value: Value, size: number): Step {
  const [a, b] = builder.match(value, "and")?.operands ?? [];
  if (!a || !b) {
    const operand = builder.use(value);
    return createStep("test", size, operand, operand);
  }
  const immediate = getImmediate(b);
  return builder.createStep(immediate === undefined ? "test" : "testImm32", size, a, immediate ?? b);
}

function compareFloats(builder: X64Builder, { opcode, operands }: Operation): FlagTest {
  const [a, b] = operands as [Value, Value];
  // An unordered result sets the carry, zero and parity flags.
  const comparison = builder.createStep(`vucomi${getFloatSuffix(a.type)}`, 16, b, a);
  if (opcode === "flt" || opcode === "fle") return { steps: [comparison], condition: opcode === "flt" ? "a" : "ae" };
  const differs = builder.context.createTemporary(generalType);
  const isUnordered = builder.context.createTemporary(generalType);
  const steps = [
    createStep("xor", 4, differs, differs),
    createStep("xor", 4, isUnordered, isUnordered),
    comparison,
    createStep("setne", 4, differs),
    createStep("setp", 4, isUnordered),
    createStep("or", 4, differs, isUnordered),
  ];
  return { steps, condition: opcode === "fne" ? "ne" : "e" };
}

function testLanes(builder: X64Builder, mask: Value, testsAll: boolean): FlagTest {
  if (isOperation(mask, "not")) return negate(testLanes(builder.enter(mask), at(mask.operands, 0), !testsAll));
  const { type } = mask;
  const conjunction = testsAll ? undefined : builder.match(mask, "and");
  if (isMask(type) && type.lanes >= 8) {
    const isPlain = conjunction?.operands.every((operand) => !builder.context.canAbsorb(operand));
    const [a = mask, b = mask] = (isPlain ? conjunction : builder.match(mask, "or"))?.operands ?? [];
    const step = builder.createStep(`${isPlain ? "ktest" : "kortest"}${getMaskSuffix(type)}`, 16, a, b);
    return { steps: [step], condition: testsAll ? "b" : "ne" };
  }
  // The bits of a mask with narrow lanes are cheapest to get for each byte.
  const isByBytes = !isMask(type) && getElementSize(type) === 2 && type.lanes >= 8;
  const bits = isByBytes
    ? builder.emit("vpmovmskb", getVectorLength(type), boolType, mask)
    : selectMaskToBits(builder, mask);
  const allBits = (2 ** (isByBytes ? 2 * type.lanes : type.lanes) - 1) | 0;
  if (testsAll)
    return { steps: [builder.createStep(getImmediateForm("cmp", allBits), 4, bits, allBits)], condition: "e" };
  const operand = builder.use(bits);
  return { steps: [createStep("test", 4, operand, operand)], condition: "ne" };
}

/** Materializes `test` as 0 or 1. */
export function emitSetCondition(builder: X64Builder, { steps, condition }: FlagTest): VirtualRegister {
  const result = builder.createRegister(boolType);
  const definition = defineRegister(result, { isEarlyClobber: true });
  builder.emitSteps([
    createStep("xor", 4, definition, definition),
    ...steps,
    createStep(`set${condition}`, 4, definition),
  ]);
  return result;
}

/** Selects between two scalar integers. */
export function emitConditionalMove(
  builder: X64Builder,
  { steps, condition }: FlagTest,
  type: VectorType,
  whenSet: Input,
  whenClear: Input,
): VirtualRegister {
  const result = builder.createRegister(type);
  const definition = defineRegister(result, { tiedTo: [1, 2] });
  const set = useRegisterOrMemory(builder.getRegister(whenSet));
  const clear = useRegisterOrMemory(builder.getRegister(whenClear));
  const size = getElementSize(type);
  const keepingClear = [...steps, createStep(`cmov${condition}`, size, definition, set)];
  builder.emitSteps(keepingClear, [definition, clear, set], (locate) =>
    isSameRegister(locate(definition), locate(clear))
      ? keepingClear
      : [...steps, createStep(`cmov${negateCondition(condition)}`, size, definition, clear)],
  );
  return result;
}
