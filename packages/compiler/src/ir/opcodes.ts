import { type DriverOpcode, driverSignatures } from "./driver-functions.ts";
import type { AddressSpace, Type } from "./nodes.ts";

/** Each operand is a fixed type, or `same`: one of `operandTypes`, equal for all. `result` may list alternatives. */
export interface Signature {
  readonly operandTypes: readonly Type[];
  readonly operands: readonly (Type | "same")[];
  readonly result: Type | "same" | readonly Type[];
  readonly commutative?: boolean;
}

/** Wrap around. Shifts and rotations take their count modulo the width. `x / 0 = x`, `x % 0 = 0`, `MIN / -1 = MIN`. */
export type IntegerOpcode =
  | "add"
  | "sub"
  | "mul"
  | "sdiv"
  | "udiv"
  | "srem"
  | "urem"
  | "shl"
  | "sshr"
  | "ushr"
  | "rotl"
  | "smin"
  | "smax"
  | "umin"
  | "umax"
  | "clz"
  | "ctz"
  | "popcount";

export type LogicOpcode = "and" | "or" | "xor" | "not" | "select";

/** `fne` is true for NaN and the other float comparisons are false. */
type ComparisonOpcode = "eq" | "ne" | "slt" | "sle" | "ult" | "ule" | "feq" | "fne" | "flt" | "fle";

/**
 * `fmin(a, b)` is `b < a ? b : a` and `fmax(a, b)` is `a < b ? b : a`; for a NaN a GPU may give either operand.
 * `mad` may round once or twice. `fma` rounds once and needs `Target.fusedMultiplyAdd`.
 * `fence` gives its operand and hides it from every optimiser, the driver's too. It also takes a `bool` or an `i32`.
 */
export type FloatOpcode =
  | "fadd"
  | "fsub"
  | "fmul"
  | "fdiv"
  | "fmin"
  | "fmax"
  | "fneg"
  | "fabs"
  | "sqrt"
  | "floor"
  | "ceil"
  | "ftrunc"
  | "rint"
  | "mad"
  | "fma"
  | "fence";

/** The hardware's approximations, with WGSL's accuracy. They need `Target.hardwareMaths`. */
type ApproximateOpcode = "rsqrt" | "exp2" | "log2" | "sin" | "cos";

/** `ftos` and `ftou` truncate; out of range or for NaN they give some value. `stof` and `utof` round to nearest. */
type ConversionOpcode =
  "sext8" | "sext16" | "sext" | "zext" | "trunc" | "stof" | "utof" | "ftos" | "ftou" | "fconvert" | "bitcast";

/**
 * `htof` widens the `half` in the low 16 bits of an `i32`. `ftoh` rounds to the nearest `half`, and zero-extends its
 * bits. Both keep subnormals, and make a NaN quiet. A backend without them runs `expandHalfConversions`.
 */
type HalfOpcode = "htof" | "ftoh";

/** `offset` adds bytes. The null pointer is `inttoptr 0`, and pointers are compared as integers. */
type PointerOpcode = "offset" | "ptrtoint" | "inttoptr" | "ptrspace";

/** The result of `ptrspace`, by the address space of the pointee. It is 0 for a pointer into no object. */
export const spaceNumbers: Readonly<Record<AddressSpace, number>> = { private: 1, local: 2, global: 3, constant: 4 };

export type Opcode =
  | IntegerOpcode
  | LogicOpcode
  | ComparisonOpcode
  | FloatOpcode
  | ApproximateOpcode
  | ConversionOpcode
  | HalfOpcode
  | PointerOpcode
  | DriverOpcode;

const integers: readonly Type[] = ["i32", "i64"];
const floats: readonly Type[] = ["f32", "f64"];
const bits: readonly Type[] = ["bool", ...integers];
const numbers: readonly Type[] = [...integers, ...floats];

const createUnarySignature = (operandTypes: readonly Type[], result: Signature["result"] = "same"): Signature => ({
  operandTypes,
  operands: ["same"],
  result,
});
const createBinarySignature = (operandTypes: readonly Type[], result: Signature["result"] = "same"): Signature => ({
  operandTypes,
  operands: ["same", "same"],
  result,
});
const createCommutativeSignature = (
  operandTypes: readonly Type[],
  result: Signature["result"] = "same",
): Signature => ({
  ...createBinarySignature(operandTypes, result),
  commutative: true,
});
const multiplyAdd: Signature = { operandTypes: floats, operands: ["same", "same", "same"], result: "same" };

export const signatures: Readonly<Record<Opcode, Signature>> = {
  add: createCommutativeSignature(integers),
  sub: createBinarySignature(integers),
  mul: createCommutativeSignature(integers),
  sdiv: createBinarySignature(integers),
  udiv: createBinarySignature(integers),
  srem: createBinarySignature(integers),
  urem: createBinarySignature(integers),
  shl: createBinarySignature(integers),
  sshr: createBinarySignature(integers),
  ushr: createBinarySignature(integers),
  rotl: createBinarySignature(integers),
  smin: createCommutativeSignature(integers),
  smax: createCommutativeSignature(integers),
  umin: createCommutativeSignature(integers),
  umax: createCommutativeSignature(integers),
  clz: createUnarySignature(integers),
  ctz: createUnarySignature(integers),
  popcount: createUnarySignature(integers),

  and: createCommutativeSignature(bits),
  or: createCommutativeSignature(bits),
  xor: createCommutativeSignature(bits),
  not: createUnarySignature(bits),
  select: { operandTypes: ["bool", "ptr", ...numbers], operands: ["bool", "same", "same"], result: "same" },

  eq: createCommutativeSignature(integers, "bool"),
  ne: createCommutativeSignature(integers, "bool"),
  slt: createBinarySignature(integers, "bool"),
  sle: createBinarySignature(integers, "bool"),
  ult: createBinarySignature(integers, "bool"),
  ule: createBinarySignature(integers, "bool"),
  feq: createCommutativeSignature(floats, "bool"),
  fne: createCommutativeSignature(floats, "bool"),
  flt: createBinarySignature(floats, "bool"),
  fle: createBinarySignature(floats, "bool"),

  fadd: createCommutativeSignature(floats),
  fsub: createBinarySignature(floats),
  fmul: createCommutativeSignature(floats),
  fdiv: createBinarySignature(floats),
  fmin: createBinarySignature(floats),
  fmax: createBinarySignature(floats),
  fneg: createUnarySignature(floats),
  fabs: createUnarySignature(floats),
  sqrt: createUnarySignature(floats),
  floor: createUnarySignature(floats),
  ceil: createUnarySignature(floats),
  ftrunc: createUnarySignature(floats),
  rint: createUnarySignature(floats),
  mad: multiplyAdd,
  fma: multiplyAdd,
  fence: createUnarySignature(["bool", "i32", ...floats]),

  rsqrt: createUnarySignature(["f32"]),
  exp2: createUnarySignature(["f32"]),
  log2: createUnarySignature(["f32"]),
  sin: createUnarySignature(["f32"]),
  cos: createUnarySignature(["f32"]),

  sext8: createUnarySignature(["i32"]),
  sext16: createUnarySignature(["i32"]),
  sext: createUnarySignature(["i32"], "i64"),
  zext: createUnarySignature(["i32"], "i64"),
  trunc: createUnarySignature(["i64"], "i32"),
  stof: createUnarySignature(integers, floats),
  utof: createUnarySignature(integers, floats),
  ftos: createUnarySignature(floats, integers),
  ftou: createUnarySignature(floats, integers),
  fconvert: createUnarySignature(floats, floats),
  htof: createUnarySignature(["i32"], "f32"),
  ftoh: createUnarySignature(["f32"], "i32"),
  bitcast: createUnarySignature(numbers, numbers),

  offset: { operandTypes: ["ptr"], operands: ["same", "i32"], result: "ptr" },
  ptrtoint: createUnarySignature(["ptr"], "i32"),
  ptrspace: createUnarySignature(["ptr"], "i32"),
  inttoptr: createUnarySignature(["i32"], "ptr"),

  ...driverSignatures,
};
