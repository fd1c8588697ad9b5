/** Arithmetic and logic on general registers. */
import { at } from "@ndrange/compiler";
import { getConstantCount } from "../../../vector-ir/constants.ts";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize, type VectorType } from "../../../vector-ir/types.ts";
import { isOperation } from "../../../vector-ir/walk.ts";
import {
  defineRegister,
  generalType,
  type Operand,
  useRegister,
  useRegisterOrMemory,
  type VirtualRegister,
} from "../../machine/operands.ts";
import type { ConditionCode } from "../encoding/general-table.ts";
import { getEncoding } from "../encoding/table.ts";
import { type AddressArgument, createStep, isSameRegister, type Locator, type Step } from "../opcode.ts";
import { generalRegisters } from "../registers.ts";
import type { Input, X64Builder } from "./builder.ts";
import { emitConditionalMove, getImmediate, getImmediateForm, isZero, selectCondition } from "./conditions.ts";
import { matchRotation } from "./logic.ts";

const { rax, rdx } = generalRegisters;
const bitCountNames = { clz: "lzcnt", ctz: "tzcnt", popcount: "popcnt" } as const;
const extremumConditions = { smin: "l", smax: "g", umin: "b", umax: "a" } as const satisfies Record<
  string,
  ConditionCode
>;
const shiftNames = { shl: "shl", sshr: "sar", ushr: "shr" } as const;

export function selectScalarInteger(builder: X64Builder, operation: Operation): VirtualRegister {
  const { opcode, type, operands } = operation;
  const [a, b = a] = operands as [Value, Value?];
  const size = getElementSize(type);
  const rotation = matchRotation(operation);
  if (rotation) return emitRotation(builder, type, builder.getRegister(rotation.value), rotation.count);
  switch (opcode) {
    case "add":
      return a.kind === "constant" ? selectSum(builder, b, a) : selectSum(builder, a, b);
    case "sub": {
      if (isZero(a)) return builder.emitTied("neg", size, type, b);
      const negated = -(getImmediate(b) ?? Number.NaN);
      if (negated === (negated | 0)) return emitAddition(builder, a, negated);
      return builder.emitTied("sub", size, type, a, b);
    }
    case "mul":
    case "and":
    case "or":
    case "xor": {
      const name = opcode === "mul" ? "imul" : opcode;
      return a.kind === "constant" ? selectCommutative(builder, name, b, a) : selectCommutative(builder, name, a, b);
    }
    case "not":
      return type.element === "bool"
        ? builder.emitTied("xorImm8", 4, type, a, 1)
        : builder.emitTied("not", size, type, a);
    case "shl":
    case "sshr":
    case "ushr":
      return selectShift(builder, shiftNames[opcode], a, b);
    case "rotl":
      return selectRotation(builder, a, b);
    case "clz":
    case "ctz":
    case "popcount":
      return builder.emit(bitCountNames[opcode], size, type, a);
    case "smin":
    case "smax":
    case "umin":
    case "umax": {
      const [left, right] = [builder.getRegister(a), builder.getRegister(b)];
      const test = { steps: [builder.createStep("cmp", size, left, right)], condition: extremumConditions[opcode] };
      return emitConditionalMove(builder, test, type, left, right);
    }
    case "select":
      return emitConditionalMove(builder, selectCondition(builder, a), type, b, at(operands, 2));
    case "sdiv":
    case "udiv":
    case "srem":
    case "urem":
      return selectDivision(builder, operation);
    default:
      throw new Error(`Internal error: x64 cannot select ${opcode} on a scalar ${type.element}`);
  }
}

export function emitCommutative(
  builder: X64Builder,
  name: string,
  type: VectorType,
  ...inputs: Input[]
): VirtualRegister {
  return builder.emitDestructive({ type: generalType, size: getElementSize(type), inputs, getForm: () => ({ name }) });
}

function selectCommutative(builder: X64Builder, name: string, a: Value, b: Value): VirtualRegister {
  const { type } = a;
  const size = getElementSize(type);
  const immediate = getImmediate(b);
  if (name === "and" && (immediate === 0xff || immediate === 0xffff))
    return builder.emit(immediate === 0xff ? "movzx8" : "movzx16", 4, type, a);
  if (immediate !== undefined) {
    const form = getImmediateForm(name, immediate);
    return name === "imul"
      ? builder.emit(form, size, type, a, immediate)
      : builder.emitTied(form, size, type, a, immediate);
  }
  const negated = name === "and" ? (builder.match(a, "not") ?? builder.match(b, "not")) : undefined;
  if (negated) return builder.emit("andn", size, type, at(negated.operands, 0), negated === a ? b : a);
  return emitCommutative(builder, name, type, a, b);
}

/** A left shift to absorb. That of a loop's counter is free whatever its use count, because the counter stays live. */
function matchScaling(builder: X64Builder, term: Value): Operation | undefined {
  const scalesCounter =
    isOperation(term, "shl") && at(term.operands, 0).kind === "binding" && builder.context.isInCurrentLoop(term);
  return scalesCounter ? term : builder.match(term, "shl");
}

/** `lea` leaves its operands intact, and wraps at the operand size like `add`. */
function selectSum(builder: X64Builder, a: Value, b: Value): VirtualRegister {
  const { type } = a;
  const size = getElementSize(type);
  const immediate = getImmediate(b);
  for (const [term, other] of [
    [a, b],
    [b, a],
  ] as const) {
    const [shifted, count] = matchScaling(builder, term)?.operands ?? [];
    const scale = 2 ** ((shifted && getConstantCount(shifted, count)) ?? Infinity);
    if (!shifted || scale > 8) continue;
    const base = immediate === undefined ? builder.use(other) : undefined;
    const index = builder.use(shifted);
    return builder.emit("lea", size, type, { role: "address", base, index, scale, displacement: immediate ?? 0 });
  }
  if (immediate === undefined && [a, b].some((term) => builder.foldLoad(term, getEncoding("add"), size)))
    return emitCommutative(builder, "add", type, a, b);
  return emitAddition(builder, a, immediate ?? useRegisterOrMemory(builder.getRegister(b)));
}

/** `add` if the result takes the register of `value`, and else `lea`, so that no copy is needed. */
function emitAddition(builder: X64Builder, value: Value, addend: Operand | number): VirtualRegister {
  const size = getElementSize(value.type);
  const result = builder.createRegister(value.type);
  const definition = defineRegister(result);
  const base = builder.use(value);
  const address: AddressArgument =
    typeof addend === "number"
      ? { role: "address", base, displacement: addend }
      : { role: "address", base, index: addend, displacement: 0 };
  const steps = [createStep("lea", size, definition, address)];
  const chooseSteps = (locate: Locator): Step[] => {
    const name = typeof addend === "number" ? getImmediateForm("add", addend) : "add";
    if (isSameRegister(locate(definition), locate(base))) return [createStep(name, size, definition, addend)];
    if (isSameRegister(locate(definition), locate(addend))) return [createStep(name, size, definition, base)];
    if (typeof addend === "number" || locate(addend)?.kind === "register") return steps;
    return [createStep("mov", size, definition, addend), createStep("add", size, definition, base)];
  };
  builder.emitSteps(steps, [], chooseSteps);
  return result;
}

function selectShift(builder: X64Builder, name: string, value: Value, count: Value): VirtualRegister {
  const { type } = value;
  const size = getElementSize(type);
  const constant = getConstantCount(value, count);
  if (constant === undefined) return builder.emit(`${name}x`, size, type, value, count);
  const isExtension =
    name === "sar" &&
    size === 4 &&
    (constant === 16 || constant === 24) &&
    isOperation(value, "shl") &&
    getConstantCount(value, value.operands[1]) === constant;
  if (isExtension) return builder.enter(value).emit(`movsx${32 - constant}`, 4, type, at(value.operands, 0));
  if (name !== "shl" || constant > 3) return builder.emitTied(name, size, type, value, constant);
  return builder.emit("lea", size, type, {
    role: "address",
    index: builder.use(value),
    scale: 2 ** constant,
    displacement: 0,
  });
}

function emitRotation(builder: X64Builder, type: VectorType, value: Input, leftCount: number): VirtualRegister {
  const size = getElementSize(type);
  return builder.emit("rorx", size, type, value, -leftCount & (8 * size - 1));
}

/** A variable `rol` would need its count in `cl`. */
function selectRotation(builder: X64Builder, value: Value, count: Value): VirtualRegister {
  const { type } = value;
  const constant = getConstantCount(value, count);
  if (constant !== undefined) return emitRotation(builder, type, value, constant);
  const size = getElementSize(type);
  const register = builder.getRegister(value);
  const left = builder.emit("shlx", size, type, register, count);
  const right = builder.emit("shrx", size, type, register, builder.emitTied("neg", size, type, count));
  return emitCommutative(builder, "or", type, left, right);
}

function selectDivision(builder: X64Builder, { opcode, type, operands }: Operation): VirtualRegister {
  const size = getElementSize(type);
  const isSigned = opcode[0] === "s";
  const [quotient, remainder] = [builder.createRegister(type), builder.createRegister(type)];
  const steps = [
    isSigned ? createStep(size === 8 ? "cqo" : "cdq", size) : createStep("xor", 4, rdx, rdx),
    builder.createStep(isSigned ? "idiv" : "div", size, builder.getRegister(at(operands, 1))),
  ];
  builder.emitSteps(steps, [
    defineRegister(quotient, { fixed: rax }),
    defineRegister(remainder, { fixed: rdx, isEarlyClobber: true }),
    useRegister(builder.getRegister(at(operands, 0)), { fixed: rax }),
  ]);
  return opcode.endsWith("div") ? quotient : remainder;
}
