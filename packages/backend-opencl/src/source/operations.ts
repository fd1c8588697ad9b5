import { at, type FloatSemantics } from "@ndrange/compiler";
import { getDriverFunction, type Opcode, type Operation, type Value } from "@ndrange/compiler/ir";
import { commonInfixOperators } from "@ndrange/gpu-common";
import type { DriverCapabilities } from "../target.ts";
import { getCType, getSignedCType, type SourceWriter } from "./writer.ts";

export interface OperationOptions {
  readonly capabilities: DriverCapabilities;
  readonly floatSemantics: FloatSemantics;
  /** The additions that multiply an operand by the variable `one`. */
  readonly multiplyAdds: ReadonlySet<Operation>;
}

/** OpenCL C takes a shift's count modulo the width, as the IR does. */
const infixOperators: Partial<Record<Opcode, string>> = { ...commonInfixOperators, xor: "^", fne: "!=" };

const builtins: Partial<Record<Opcode, string>> = {
  rotl: "rotate",
  umin: "min",
  umax: "max",
  clz: "clz",
  popcount: "popcount",
  fabs: "fabs",
  sqrt: "sqrt",
  rsqrt: "rsqrt",
  floor: "floor",
  ceil: "ceil",
  ftrunc: "trunc",
  rint: "rint",
  fma: "fma",
};

/** Returns the OpenCL C expression for `operation`. */
export function formatOperation(writer: SourceWriter, operation: Operation, options: OperationOptions): string {
  const { opcode, type } = operation;
  const operands = operation.operands.map((operand) => writer.format(operand));
  if (options.multiplyAdds.has(operation)) return operands.join(" * one + ");
  const operator = infixOperators[opcode];
  if (operator) return operands.join(` ${operator} `);
  const callee = builtins[opcode] ?? getDriverFunction(opcode);
  if (callee) return `${callee}(${operands.join(", ")})`;

  const [a, b, c] = operands;
  const operandType = at(operation.operands, 0).type;
  const [signedA, signedB] = operands.map((operand) => `(${getSignedCType(operandType)})${operand}`);
  const { capabilities } = options;
  switch (opcode) {
    case "udiv":
    case "urem":
      return `${a} ${opcode === "udiv" ? "/" : "%"} (${b} == 0 ? 1 : ${b})`;
    case "sdiv":
    case "srem": {
      const isUndefined = `(${b} == 0) | ((${signedA} == ${type === "i32" ? "INT_MIN" : "LONG_MIN"}) & (${signedB} == -1))`;
      return `${signedA} ${opcode === "sdiv" ? "/" : "%"} (${isUndefined} ? 1 : ${signedB})`;
    }
    case "sshr":
      return `${signedA} >> ${b}`;
    case "smin":
    case "smax":
      return `${opcode.slice(1)}(${signedA}, ${signedB})`;
    case "slt":
      return `${signedA} < ${signedB}`;
    case "sle":
      return `${signedA} <= ${signedB}`;
    case "ctz":
      // OpenCL C 1.2 has no `ctz`.
      return `popcount(~${a} & (${a} - 1))`;
    case "not":
      return type === "bool" ? `!${a}` : `~${a}`;
    case "select": {
      // PoCL 7.1's LLVM fuses a select and two bitwise operations into a masked `vpternlog` with a wrong truth table.
      const formatArm = (arm: Value): string =>
        capabilities.isPocl && type !== "bool" && isNestedBitwise(arm)
          ? writer.declare(`volatile ${getCType(type)}`, writer.format(arm))
          : writer.format(arm);
      return `${a} ? ${operation.operands.slice(1).map(formatArm).join(" : ")}`;
    }
    case "fmin":
    case "fmax":
      if (options.floatSemantics.assumesFinite) return `${opcode}(${a}, ${b})`;
      return `${opcode === "fmin" ? `${b} < ${a}` : `${a} < ${b}`} ? ${b} : ${a}`;
    case "flt":
    case "fle":
      return formatNanTest(writer, operation) ?? `${a} ${opcode === "flt" ? "<" : "<="} ${b}`;
    case "fneg":
      return `-${a}`;
    case "mad":
      // The driver's `mad` has no error bound, and the library assumes one rounding where `fma` exists.
      return `fma(${a}, ${b}, ${c})`;
    case "exp2":
    case "log2":
    case "sin":
    case "cos":
      // The accuracy of `native_` functions is up to the driver. NVIDIA documents its instructions' bounds.
      return `${capabilities.isNvidia ? "native_" : ""}${opcode}(${a})`;
    case "htof":
      return `vload_half(0, (private half *)&${writer.declare("ushort", at(operands, 0))})`;
    case "ftoh": {
      // These two functions need no `cl_khr_fp16`.
      const bits = writer.declare("ushort", "0");
      writer.writeLine(`vstore_half_rte(${a}, 0, (private half *)&${bits});`);
      return bits;
    }
    case "sext8":
      return `(char)${a}`;
    case "sext16":
      return `(short)${a}`;
    case "sext":
    case "stof":
      return `${signedA}`;
    case "ftos":
      return `(${getSignedCType(type)})${a}`;
    case "bitcast":
      return `as_${getCType(type)}(${a})`;
    // The initialization of the result converts. The driver rewrites no float arithmetic, so a fence needs no code.
    case "zext":
    case "trunc":
    case "utof":
    case "ftou":
    case "fconvert":
    case "fence":
      return `${a}`;
    default:
      throw new Error(`Internal error: the opcode ${opcode} reached the OpenCL C emitter`);
  }
}

function isBitwise(value: Value): value is Operation {
  return value.kind === "operation" && ["and", "or", "xor", "not"].includes(value.opcode);
}

function isNestedBitwise(value: Value): boolean {
  if (value.kind === "operation" && value.opcode === "bitcast") return isNestedBitwise(at(value.operands, 0));
  return isBitwise(value) && value.operands.some(isBitwise);
}

/**
 * NVIDIA's compiler folds `0 <= fabs(x)` and `-1 < fabs(x)` to true, also for a NaN. This returns the equivalent test
 * of the bits for such a comparison.
 */
function formatNanTest(writer: SourceWriter, { opcode, operands: [bound, magnitude] }: Operation): string | undefined {
  if (bound?.kind !== "constant" || magnitude?.kind !== "operation" || magnitude.opcode !== "fabs") return undefined;
  const value = Number(bound.value);
  if (!(value < 0 || (value === 0 && opcode === "fle"))) return undefined;
  const x = writer.format(at(magnitude.operands, 0));
  return magnitude.type === "f32"
    ? `(as_uint(${x}) << 1) <= 0xff000000u`
    : `(as_ulong(${x}) << 1) <= 0xffe0000000000000ul`;
}
