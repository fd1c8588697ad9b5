/**
 * The built-ins that a backend may leave to its driver's own library, and their opcodes. Each has the accuracy that
 * OpenCL requires of the built-in, and is never constant-folded. `mul_hi` is unsigned.
 */
import type { Opcode, Signature } from "./opcodes.ts";

const unaryFunctions = [
  "acos",
  "asin",
  "atan",
  "cbrt",
  "cos",
  "cosh",
  "erf",
  "erfc",
  "exp",
  "exp2",
  "exp10",
  "expm1",
  "log",
  "log2",
  "log10",
  "log1p",
  "rsqrt",
  "sin",
  "sinh",
  "tan",
  "tanh",
] as const;
const binaryFunctions = ["atan2", "fmax", "fmin", "hypot", "mul_hi", "pow", "powr"] as const;

export type DriverFunction = (typeof unaryFunctions)[number] | (typeof binaryFunctions)[number];
export type DriverOpcode = `driver_${DriverFunction}`;

const prefix = "driver_";

export const driverFunctions: readonly DriverFunction[] = [...unaryFunctions, ...binaryFunctions];

export const driverSignatures = Object.fromEntries(
  driverFunctions.map((name, index): [string, Signature] => [
    prefix + name,
    {
      operandTypes: name === "mul_hi" ? ["i32", "i64"] : ["f32", "f64"],
      operands: index < unaryFunctions.length ? ["same"] : ["same", "same"],
      result: "same",
    },
  ]),
) as Readonly<Record<DriverOpcode, Signature>>;

/** The built-in that `opcode` calls, if it is a driver's. */
export function getDriverFunction(opcode: Opcode): DriverFunction | undefined {
  return opcode.startsWith(prefix) ? (opcode.slice(prefix.length) as DriverFunction) : undefined;
}

/** Whether `opcode` expands to tens of instructions in the driver. */
export function isSlowDriverOpcode(opcode: Opcode): boolean {
  return opcode.startsWith(prefix) && !/_(fmax|fmin|mul_hi|rsqrt)$/.test(opcode);
}
