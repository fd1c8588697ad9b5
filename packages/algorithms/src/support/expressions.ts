/** The caller's OpenCL C expressions, and the scalars that they refer to. */
import { isReservedName, SourceFile, tokenize } from "@ndrange/compiler";
import {
  type ElementType,
  elementTypes,
  findElementType,
  getIntegerLimits,
  getOperandType,
  type TypedArray,
  toElement,
} from "./element-types.ts";
import { throwCallError, throwInvalidValue } from "./errors.ts";
import type { Prelude } from "./workspace.ts";

/** A typed array of one element gives the scalar's type explicitly. */
export type Scalar = number | bigint | TypedArray;

export interface TypedScalar {
  readonly name: string;
  readonly type: ElementType;
  readonly value: number | bigint;
}

export interface ExpressionFunction {
  readonly returnType: string;
  readonly name: string;
  /** The declarations of the variables that the expression may use. */
  readonly parameters: readonly string[];
}

/** Defines a function that returns `expression`, which is a file of its own so that diagnostics point into it. */
export function defineFunction(
  call: string,
  { returnType, name, parameters }: ExpressionFunction,
  fileName: string,
  expression: unknown,
): Prelude {
  if (typeof expression !== "string" || expression.trim() === "" || hasSeveralStatements(expression))
    throwInvalidValue(call, fileName, expression, "one OpenCL C expression");
  // After `return`, an error at the first token would be reported in this file, and `0,5` would be 5.
  const body = `${returnType} __result =\n#include "${fileName}"\nreturn __result;`;
  const declaration = `${returnType} ${name}(${parameters.join(", ")})`;
  // Otherwise `0.1` is a double on some devices only, so `x == 0.1` would depend on the device.
  const isSinglePrecision =
    /\bfloat\b/.test(declaration) && !/\b(?:as_|convert_)?double/.test(`${declaration} ${expression}`);
  return {
    text: `${declaration} {\n${body}\n}`,
    options: isSinglePrecision ? "-cl-single-precision-constant" : undefined,
    files: { [fileName]: `${expression}${expression.includes("//") ? "\n" : ""};` },
  };
}

/** True if code follows a semicolon that is outside all parentheses, and so outside any statement expression. */
function hasSeveralStatements(expression: string): boolean {
  if (!expression.includes(";")) return false;
  let depth = 0;
  for (const { text } of tokenize(new SourceFile("", expression)).slice(0, -1)) {
    if (text === "(") depth++;
    else if (text === ")") depth--;
    else if (text === ";" && depth <= 0) return true;
  }
  return false;
}

/** Declares a variable of an expression, which computes `half` as `float`. */
export function declareVariable(type: ElementType, name: string): string {
  return `${getOperandType(type).name} ${name}`;
}

export function checkVariableName(call: string, name: string, reserved: readonly string[]): void {
  if (!/^[A-Za-z_]\w*$/.test(name)) throwInvalidValue(call, "the name of an input", name, "an identifier");
  if (isReservedName(name)) throwCallError(call, `an input can't be named "${name}", which is reserved in OpenCL C`);
  if (reserved.includes(name)) throwCallError(call, `an input can't be named "${name}", which the expression defines`);
}

/** A number takes the widest float type of `arrayTypes`. With none, an integer takes the first type if it fits. */
export function resolveScalar(
  call: string,
  name: string,
  value: unknown,
  arrayTypes: readonly ElementType[],
): TypedScalar {
  const explicitType = findElementType(value);
  if (explicitType && (value as TypedArray).length === 1)
    return { name, type: explicitType, value: (value as TypedArray)[0] ?? 0 };
  if (typeof value !== "number" && typeof value !== "bigint")
    throwInvalidValue(call, name, value, "a number, a bigint or a typed array of one element");
  const type = inferScalarType(value, arrayTypes);
  return { name, type, value: toElement(call, name, value, type) };
}

function inferScalarType(value: number | bigint, arrayTypes: readonly ElementType[]): ElementType {
  const { int, long, ulong, float, double } = elementTypes;
  const [first = int] = arrayTypes;
  if (typeof value === "bigint") return first === ulong ? ulong : long;
  if (arrayTypes.includes(double)) return double;
  if (!Number.isInteger(value) || arrayTypes.some(({ kind }) => kind === "float")) return float;
  // As in C, narrow unsigned types promote to int.
  const type = first.size < 4 ? int : first;
  const [minimum, maximum] = getIntegerLimits(type);
  return type.size === 4 && (value < minimum || value > maximum) ? long : type;
}
