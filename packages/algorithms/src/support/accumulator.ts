/** The operator of a reduction or a scan, as OpenCL C over the type `Accumulator`. */
import type { KernelArgument } from "@ndrange/core";
import {
  type ElementType,
  elementTypes,
  getArithmeticType,
  getIntegerLimits,
  getOperandType,
  promoteType,
  toElement,
} from "./element-types.ts";
import { checkOptions, throwCallError, throwInvalidValue } from "./errors.ts";
import { defineFunction } from "./expressions.ts";
import type { Macros, Prelude } from "./workspace.ts";

export interface CustomOperator {
  /** An associative OpenCL C expression of `a` and `b`. */
  readonly expression: string;
  /** The value that leaves the other operand unchanged. */
  readonly identity: number | bigint;
}

export type Operator = "sum" | "product" | "min" | "max" | "and" | "or" | "xor" | CustomOperator;

/** What an accumulator holds beside its value: the value's index, or whether a segment starts in its range. */
export type Tag = "none" | "index" | "head";

export interface Accumulator {
  /** The type of its value, of 32 or 64 bits. */
  readonly valueType: ElementType;
  /** In bytes. */
  readonly size: number;
  readonly isCommutative: boolean;
  readonly macros: Macros;
  readonly prelude: Prelude;
}

/** A sequence of accumulators that a kernel reads. */
export interface Input {
  /** The declarations of the kernel's parameters for `args`. */
  readonly parameters: string;
  readonly args: readonly KernelArgument[];
  /** An expression for the accumulator at index `i`. */
  readonly load: string;
  readonly length: number;
}

export function createPartialsInput(buffer: KernelArgument, length: number): Input {
  return { parameters: "global const Accumulator *input", args: [buffer], load: "input[i]", length };
}

export function getInputMacros({ macros }: Accumulator, { parameters, load }: Input): Macros {
  return { ...macros, INPUT_PARAMETERS: parameters, "LOAD(i)": `(${load})` };
}

const builtInAccumulators = new Map<string, Accumulator>();

/** `operator` works on values of `type`, except that it computes `half` as `float`. */
export function createAccumulator(call: string, operator: Operator, type: ElementType, tag: Tag = "none"): Accumulator {
  if (typeof operator !== "string") return buildAccumulator(call, operator, type, tag);
  return builtInAccumulators.getOrInsertComputed(`${operator} ${type.name} ${tag}`, () =>
    buildAccumulator(call, operator, type, tag),
  );
}

function buildAccumulator(call: string, operator: Operator, type: ElementType, tag: Tag): Accumulator {
  const operandType = getOperandType(type);
  const valueType = promoteType(type);
  const isCustom = typeof operator === "object" && operator !== null;
  if (isCustom) checkOptions(call, operator, ["expression", "identity"]);
  const { expression, identity } = isCustom ? operator : resolveOperator(call, operator, type);
  const { name } = operandType;
  const signature = { returnType: name, name: "apply_operator", parameters: [`${name} a`, `${name} b`] };
  return {
    valueType,
    size: valueType.size * (tag === "none" ? 1 : 2),
    isCommutative: !isCustom && tag !== "head",
    prelude: defineFunction(call, signature, "expression", expression),
    macros: {
      VALUE: valueType.name,
      OPERAND: name,
      IDENTITY: formatLiteral(toElement(call, "identity", identity, operandType), valueType),
      HAS_INDEX: tag === "index",
      HAS_HEAD: tag === "head",
      "PRECEDES(a, b)": operator === "max" ? "((a) > (b))" : "((a) < (b))",
      "IS_NAN(a)": type.kind === "float" ? "isnan(a)" : "false",
    },
  };
}

function resolveOperator(call: string, operator: string, type: ElementType): CustomOperator {
  const isFloat = type.kind === "float";
  const [minimum, maximum] = isFloat ? [-Infinity, Infinity] : getIntegerLimits(type);
  const cast = `(${getArithmeticType(type).name})`;
  const orNan = isFloat ? " | isnan(a)" : "";
  if (isFloat && ["and", "or", "xor"].includes(operator))
    throwCallError(call, `the operator "${operator}" needs integers, but the type is ${type.name}`);
  switch (operator) {
    case "sum":
      return { expression: `${cast}a + ${cast}b`, identity: 0 };
    case "product":
      return { expression: `${cast}a * ${cast}b`, identity: 1 };
    case "min":
      return { expression: `(a < b)${orNan} ? a : b`, identity: maximum };
    case "max":
      return { expression: `(a > b)${orNan} ? a : b`, identity: minimum };
    case "and":
      return { expression: "a & b", identity: type.kind === "signed" ? -1 : maximum };
    case "or":
      return { expression: "a | b", identity: 0 };
    case "xor":
      return { expression: "a ^ b", identity: 0 };
    default:
      throwInvalidValue(
        call,
        "operator",
        operator,
        '"sum", "product", "min", "max", "and", "or", "xor", { expression, identity }, ' +
          'or for reduce "argmin" or "argmax"',
      );
  }
}

/** Spells the bits of `value`, which is exact also for infinities and NaN. `type` has 32 or 64 bits. */
function formatLiteral(value: number | bigint, type: ElementType): string {
  if (typeof value === "bigint")
    return `as_${type.name}(${BigInt.asUintN(8 * type.size, value)}${type.size === 8 ? "UL" : "U"})`;
  return type === elementTypes.double
    ? `as_double(${new BigUint64Array(Float64Array.of(value).buffer)[0]}UL)`
    : `as_float(${new Uint32Array(Float32Array.of(value).buffer)[0]}U)`;
}
