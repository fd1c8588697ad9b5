import { at } from "@ndrange/compiler";
import { getInt32Constant, type Opcode, type Operation, type Value } from "@ndrange/compiler/ir";
import { commonInfixOperators } from "@ndrange/gpu-common";
import { type FunctionWriter, formatUnsigned, getWgslType, isLiteral, opaqueZero } from "./code.ts";

const operators: Partial<Record<Opcode, string>> = {
  ...commonInfixOperators,
  udiv: "/",
  urem: "%",
  flt: "<",
  fle: "<=",
};

const functions: Partial<Record<Opcode, string>> = {
  umin: "min",
  umax: "max",
  popcount: "countOneBits",
  fmin: "min",
  fmax: "max",
  fabs: "abs",
  sqrt: "sqrt",
  floor: "floor",
  ceil: "ceil",
  ftrunc: "trunc",
  rint: "round",
  mad: "fma",
  rsqrt: "inverseSqrt",
  exp2: "exp2",
  log2: "log2",
  sin: "sin",
  cos: "cos",
  ftou: "u32",
};

const shifts: readonly Opcode[] = ["shl", "ushr", "sshr", "rotl"];
const divisions: readonly Opcode[] = ["udiv", "urem", "sdiv", "srem"];

/** The WGSL for an operation. At run time WGSL divides and shifts just as the IR does. */
export function formatOperation(code: FunctionWriter, operation: Operation): string {
  const { opcode, type } = operation;
  const operands = formatOperands(code, operation);
  const operator = operators[opcode];
  if (operator) return operands.join(` ${operator} `);
  const callee = functions[opcode];
  if (callee) return `${callee}(${operands.join(", ")})`;

  const [a, b, c] = operands;
  const [signedA, signedB] = operands.map((operand) => `bitcast<i32>(${operand})`);
  switch (opcode) {
    case "sdiv":
      return `bitcast<u32>(${signedA} / ${signedB})`;
    case "srem":
      return `bitcast<u32>(${signedA} % ${signedB})`;
    case "sshr":
      return `bitcast<u32>(${signedA} >> ${b})`;
    case "rotl":
      return `(${a} << ${b}) | (${a} >> ((32u - ${b}) & 31u))`;
    case "smin":
      return `bitcast<u32>(min(${signedA}, ${signedB}))`;
    case "smax":
      return `bitcast<u32>(max(${signedA}, ${signedB}))`;
    case "slt":
      return `${signedA} < ${signedB}`;
    case "sle":
      return `${signedA} <= ${signedB}`;
    case "clz":
      return `31u - firstLeadingBit(${a})`;
    case "ctz":
      return `countTrailingZeros(${a})`;
    case "xor":
      return type === "bool" ? `${a} != ${b}` : `${a} ^ ${b}`;
    case "not":
      return type === "bool" ? `!${a}` : `~${a}`;
    case "select":
      return `select(${c}, ${b}, ${a})`;
    case "fne":
      return `!(${a} == ${b})`;
    case "fneg":
      return `-${a}`;
    case "fence":
      // An addition, because two nested exclusive ors would cancel.
      if (type === "f32") return `bitcast<f32>(bitcast<u32>(${a}) + ${opaqueZero})`;
      return type === "bool" ? `${a} != (${opaqueZero} != 0u)` : `${a} + ${opaqueZero}`;
    case "sext8":
      return `bitcast<u32>(bitcast<i32>(${a} << 24u) >> 24u)`;
    case "sext16":
      return `bitcast<u32>(bitcast<i32>(${a} << 16u) >> 16u)`;
    case "stof":
      return `f32(${signedA})`;
    case "utof":
      // Some drivers round twice from 2^31 up. Here only the sum rounds.
      return `f32(i32(${a} >> 16u)) * 65536f + f32(i32(${a} & 0xffffu))`;
    case "ftos":
      return `bitcast<u32>(i32(${a}))`;
    case "bitcast":
      return `bitcast<${getWgslType(type)}>(${a})`;
    default:
      throw new Error(`Internal error: WGSL has no ${opcode}`);
  }
}

/** WGSL rejects in constant expressions some cases that it defines at run time, so such operands go through a `let`. */
function formatOperands(code: FunctionWriter, { opcode, operands }: Operation): string[] {
  const expressions = operands.map((operand) => code.formatValue(operand));
  if (operands.every(isLiteral)) expressions[0] = code.define(at(expressions, 0));

  const literalOperand = getLiteralInteger(operands[1]);
  if (literalOperand !== undefined && shifts.includes(opcode)) expressions[1] = formatUnsigned(literalOperand & 31);
  if (literalOperand === 0 && divisions.includes(opcode)) expressions[1] = code.define("0u");
  return expressions;
}

export function getLiteralInteger(value: Value | undefined): number | undefined {
  return value?.kind === "undefined" ? 0 : value && getInt32Constant(value);
}
