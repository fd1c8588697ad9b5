import type { FloatOpcode, IntegerOpcode, LogicOpcode } from "@ndrange/compiler/ir";

/**
 * Lanewise, with operands and result of one type, and the scalar IR's semantics. Two exceptions:
 * - The count of a vector shift or rotation is a vector of the same type, or a scalar `i32` for all lanes. It is taken
 *   modulo the element's width.
 * - Division is total until legalization. After it, it is scalar, and its divisor is never 0 and never overflows.
 *
 * `smulhi` and `umulhi` are the high half of an `i32` product. `fma` rounds once.
 */
type ArithmeticOpcode =
  IntegerOpcode | Exclude<LogicOpcode | FloatOpcode, "select" | "mad" | "fence"> | "smulhi" | "umulhi";

/**
 * The result is a `bool` with the operands' lane count. After legalization for a target without mask registers, a
 * vector result is instead an integer vector of the operands' width, whose lanes are 0 or -1.
 */
const comparisonOpcodes = ["eq", "ne", "slt", "sle", "ult", "ule", "feq", "fne", "flt", "fle"] as const;

/**
 * Lanewise changes of the element type.
 * - `sext` also turns a mask into lanes of 0 or -1.
 * - `narrow` is a `trunc` whose lanes are known to fit the result as signed integers.
 * - `ftos` and `ftou` saturate, and turn NaN into 0.
 * - `ftosRelaxed` is the processor's own `f32` to `i32` conversion, like WebAssembly's `relaxed_trunc`.
 * - `htof` and `ftoh` hold a `half` in an `i16` lane, or in a scalar `i32`.
 * - `bitcast` keeps the size in bytes, and may change the lane count.
 *
 * After legalization, a vector `trunc` or `narrow` halves the element's width. It has one operand, or two that each
 * fill a register and are concatenated. A widening operand has the result's lane count, so it is often a `slice`.
 */
const conversionOpcodes = [
  "sext",
  "zext",
  "trunc",
  "narrow",
  "stof",
  "utof",
  "ftos",
  "ftou",
  "ftosRelaxed",
  "fconvert",
  "htof",
  "ftoh",
  "bitcast",
] as const;

/**
 * | Opcode | Operands | `indices` | Result | |---|---|---|---| | `splat` | scalar | | every lane; an `i32` is truncated
 * to `i8` or `i16` lanes | | `extractLane` | vector | lane | a scalar; `i8` and `i16` lanes are zero-extended to `i32`
 * | | `insertLane` | vector, scalar | lane | the vector, with that lane replaced | | `slice` | vector | first lane |
 * consecutive lanes, from a multiple of their count | | `concat` | two vectors of one type | | twice the lanes | |
 * `shuffle` | two vectors of one type | a source lane for each result lane | lanes of both, numbered as concatenated |
 * | `permute` | two vectors of words, and `i32` indices | | like `shuffle`, with indices modulo twice the lane count |
 * | `anyLane`, `allLanes` | mask | | a scalar `bool` | | `maskToBits` | mask | | an `i32` whose bit `k` is lane `k` | |
 * `bitsToMask` | `i32` | | the inverse of `maskToBits` |
 *
 * After legalization, `extractLane` and `insertLane` have vectors of 16 bytes, a `shuffle`'s result has its operands'
 * type, and a `shuffle` of `i8` or `i16` lanes has 16 bytes. `slice`, `concat` and `bitsToMask` apply to masks only on
 * a target with mask registers.
 */
const crossLaneOpcodes = [
  "splat",
  "extractLane",
  "insertLane",
  "slice",
  "concat",
  "shuffle",
  "permute",
  "anyLane",
  "allLanes",
  "maskToBits",
  "bitsToMask",
] as const;

/** `select` takes a condition of the type that a comparison of its other operands would have. */
export type VectorOpcode =
  "select" | ArithmeticOpcode | (typeof comparisonOpcodes | typeof conversionOpcodes | typeof crossLaneOpcodes)[number];

type OpcodePredicate = (opcode: VectorOpcode) => boolean;

function createPredicate(opcodes: readonly VectorOpcode[]): OpcodePredicate {
  const members = new Set(opcodes);
  return (opcode) => members.has(opcode);
}

export const isComparison: OpcodePredicate = createPredicate(comparisonOpcodes);
export const isConversion: OpcodePredicate = createPredicate(conversionOpcodes);
export const isCrossLane: OpcodePredicate = createPredicate(crossLaneOpcodes);
export const isShift: OpcodePredicate = createPredicate(["shl", "sshr", "ushr", "rotl"]);
export const isDivision: OpcodePredicate = createPredicate(["sdiv", "udiv", "srem", "urem"]);
