/** Arithmetic on `bool`, `i32` and `i64`. Writing a `w` register clears the upper half, as the machine IR requires. */
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { acceptsImmediates } from "../encoding/encoding.ts";
import { type ConditionName, getShiftCode, type ShiftName } from "../encoding/fields.ts";
import { getEncoding } from "../encoding/table.ts";
import { getShape } from "../shapes.ts";
import { emitConditionalSelect, testIntegers } from "./conditions.ts";
import { type Argument, type Context, emitGeneral, emitVector } from "./emit.ts";
import {
  getBitCount,
  getFirstOperand,
  getIntegerConstant,
  getOperandOrders,
  getOperandPair,
  getOperandRegisters,
  getShiftCount,
} from "./patterns.ts";

export const integerOpcodes: Readonly<Record<string, string>> = {
  add: "add",
  sub: "sub",
  and: "and",
  or: "orr",
  xor: "eor",
};
const invertingOpcodes: Readonly<Record<string, string>> = { and: "bic", or: "orn" };
const accumulatingOpcodes: Readonly<Record<string, string>> = { add: "madd", sub: "msub" };
const shiftNames: Readonly<Record<string, ShiftName>> = { shl: "lsl", ushr: "lsr", sshr: "asr" };
export const extremumConditions: Readonly<Record<string, ConditionName>> = {
  smin: "lt",
  smax: "gt",
  umin: "lo",
  umax: "hi",
};

export function selectScalarInteger(context: Context, operation: Operation): VirtualRegister {
  const { opcode, type } = operation;
  const emit = (name: string, ...values: Argument[]): VirtualRegister =>
    emitGeneral(context, name, getShape(type), ...values);
  const getRegisters = (): VirtualRegister[] => getOperandRegisters(context, operation);
  switch (opcode) {
    case "add":
    case "sub":
    case "and":
    case "or":
    case "xor":
      return emit(...matchBinary(context, operation));
    case "shl":
    case "sshr":
    case "ushr":
    case "rotl":
      return emit(...matchShift(context, operation));
    case "not":
      return type.element === "bool" ? emit("eorImmediate", ...getRegisters(), 1n) : emit("mvn", ...getRegisters());
    case "mul":
    case "sdiv":
    case "udiv":
    case "clz":
      return emit(opcode, ...getRegisters());
    case "srem":
    case "urem": {
      const quotient = emit(opcode === "srem" ? "sdiv" : "udiv", ...getRegisters());
      return emit("msub", quotient, ...getRegisters().reverse());
    }
    case "ctz":
      return emit("clz", emit("rbit", ...getRegisters()));
    case "popcount": {
      const bytes = emitVector(context, "fmovFromGeneral", "d", ...getRegisters());
      const sum = emitVector(context, "addv", "16b", emitVector(context, "cnt", "16b", bytes));
      return emitGeneral(context, "fmovToGeneral", "s", sum);
    }
    case "smin":
    case "smax":
    case "umin":
    case "umax": {
      const [a, b] = getOperandPair(operation);
      return emitConditionalSelect(
        context,
        testIntegers(context, a, b, extremumConditions[opcode] as ConditionName),
        a,
        b,
      );
    }
    default:
      throw new Error(`Internal error: neon cannot select ${opcode} of ${type.element}`);
  }
}

/** An opcode of the encoding table, and the values of its fields after the result. */
type Match = readonly [opcode: string, ...values: Argument[]];

function matchBinary(context: Context, operation: Operation): Match {
  for (const matchPattern of [matchImmediate, matchSecondOperand])
    for (const [a, b] of getOperandOrders(operation, operation.opcode !== "sub")) {
      const match = matchPattern(context, operation, a, b);
      if (match) return match;
    }
  return [integerOpcodes[operation.opcode] as string, ...getOperandRegisters(context, operation)];
}

function matchImmediate(context: Context, { opcode, type }: Operation, a: Value, b: Value): Match | undefined {
  if (opcode === "sub" && getIntegerConstant(a) === 0n) return ["neg", context.getRegister(b)];
  const constant = getIntegerConstant(b);
  if (constant === undefined) return undefined;
  const addend = opcode === "add" ? constant : opcode === "sub" ? -constant : undefined;
  const [name, immediate] =
    addend === undefined
      ? [`${integerOpcodes[opcode]}Immediate`, BigInt.asUintN(getBitCount(type), constant)]
      : addend < 0n
        ? ["subImmediate", -addend]
        : ["addImmediate", addend];
  const fits = acceptsImmediates(getEncoding(name, getShape(type)), immediate);
  return fits ? [name, context.getRegister(a), immediate] : undefined;
}

/** Absorbs `b` if it is a product, a complement or a shift by a constant. */
function matchSecondOperand(context: Context, { opcode }: Operation, a: Value, b: Value): Match | undefined {
  if (b.kind !== "operation" || b.type.element === "bool" || !context.canAbsorb(b)) return undefined;
  const [accumulating, inverting, shift] = [
    accumulatingOpcodes[opcode],
    invertingOpcodes[opcode],
    shiftNames[b.opcode],
  ];
  const first = context.getRegister(a);
  if (b.opcode === "mul" && accumulating) return [accumulating, ...getOperandRegisters(context, b), first];
  if (b.opcode === "not" && inverting) return [inverting, first, ...getOperandRegisters(context, b)];
  const count = shift && getShiftCount(b);
  if (!shift || count === undefined) return undefined;
  const shifted = context.getRegister(getFirstOperand(b));
  return [`${integerOpcodes[opcode]}Shifted`, first, shifted, getShiftCode(shift), count];
}

/** The processor takes a count in a register modulo the width, like the IR. */
function matchShift(context: Context, operation: Operation): Match {
  const { opcode, type } = operation;
  const [value, countValue] = getOperandPair(operation);
  const [register, count, lastBit] = [context.getRegister(value), getShiftCount(operation), getBitCount(type) - 1];
  if (count === undefined) {
    const countRegister = context.getRegister(countValue);
    if (opcode !== "rotl") return [`${shiftNames[opcode]}v`, register, countRegister];
    return ["rorv", register, emitGeneral(context, "neg", "w", countRegister)];
  }
  if (opcode === "rotl") return ["extr", register, register, -count & lastBit];
  if (opcode === "shl") return ["ubfm", register, -count & lastBit, lastBit - count];
  return [opcode === "sshr" ? "sbfm" : "ubfm", register, count, lastBit];
}
