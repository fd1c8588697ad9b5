/** Descriptions of clang's built-ins. One that has no row here is described by the standard function of its name. */
import type { Row } from "./builtin-notes.ts";

const rows: readonly Row[] = [
  ["c[lt]z(s|ll?)?", "x", "Counts the leading (`clz`) or trailing (`ctz`) zero bits."],
  ["popcount(ll?)?", "x", "Counts the bits that are set."],
  ["parity(ll?)?", "x", "1 if an odd number of bits are set, else 0."],
  ["ffs(ll?)?", "x", "The position of the lowest set bit, counted from 1, or 0 if there is none."],
  ["clrsb(ll?)?", "x", "Counts the bits after the sign bit that are equal to it."],
  ["bswap\\d+", "x", "Reverses the order of the bytes."],
  ["bitreverse\\d+", "x", "Reverses the order of the bits."],
  ["rotate(left|right)\\d+", "x count", "Rotates the bits."],
  ["l{0,2}abs", "x", "The magnitude of an integer."],
  ["\\w+_overflow", "a b result", "Stores the wrapped result, and returns true if it differs from the exact one."],
  ["(nearbyint|roundeven|ll?rint)f?", "x", "Rounds to the nearest integer, with ties to even."],
  ["ll?roundf?", "x", "Rounds to the nearest integer, with ties away from zero."],
  ["scalbnf?", "x exponent", "`x` times two to the power `exponent`."],
  ["powif?", "x n", "`x` to the integer power `n`."],
  ["(inf|huge_val)f?", "", "Positive infinity, as a constant expression."],
  ["nanf?", "payload", 'A quiet NaN, as a constant expression. `payload` must be `""`.'],
  ["memcpy(_inline)?", "destination source size", "Copies `size` bytes between ranges that do not overlap."],
  ["memmove", "destination source size", "Copies `size` bytes between ranges that may overlap."],
  ["memset(_inline)?", "destination value size", "Sets `size` bytes to the low byte of `value`."],
  ["expect\\w*|unpredictable", "value expected probability", "Returns `value`. The branch hint has no effect."],
  ["assume", "condition", "States that `condition` is true, without evaluating it. It has no effect."],
  ["assume_aligned", "p alignment offset", "Returns `p`. The alignment hint has no effect."],
  ["prefetch", "p isWrite locality", "A cache hint, which has no effect."],
  ["unreachable", "", "States that control never reaches this call. It has no effect."],
  ["trap", "", "Fails the launch with this line."],
  ["constant_p", "x", "1 if `x` is a constant expression, else 0. It does not evaluate `x`."],
  ["nontemporal_load", "p", "Returns `*p`. The cache hint has no effect."],
  ["nontemporal_store", "value p", "Stores `value` to `*p`. The cache hint has no effect."],
  ["shufflevector", "a b index0 index1", "Selects components by constant indices, which run through `a` and then `b`."],
];

export const clangFunctions: readonly Row[] = rows.map(([names, ...note]) => [`__builtin_(?:${names})`, ...note]);
