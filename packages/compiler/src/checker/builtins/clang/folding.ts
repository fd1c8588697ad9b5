/** Constant folding of clang's integer built-ins, which may appear in constant expressions. */
import { evaluateInteger } from "../../constants.ts";
import type { Expression } from "../../typed-tree.ts";
import { getCTypeSize } from "../../types.ts";

/** `bits` holds the binary digits of the first argument, most significant first. */
type Fold = (bits: string, rotation: number) => bigint | number;

const parseBits = (bits: string): bigint => BigInt(`0b${bits}`);
const countOnes = (bits: string): number => bits.replaceAll("0", "").length;
const countLeading = (bits: string, digit: string): number => `${bits}.`.search(`[^${digit}]`);
const countTrailingZeros = (bits: string): number => bits.length - 1 - bits.lastIndexOf("1");
const rotateLeft = (bits: string, count: number): bigint => parseBits(bits.slice(count) + bits.slice(0, count));

const folds: Readonly<Record<string, Fold>> = {
  abs: (bits) => (bits[0] === "1" ? -parseBits(bits) : parseBits(bits)),
  clz: (bits) => countLeading(bits, "0"),
  ctz: countTrailingZeros,
  popcount: countOnes,
  rotate: rotateLeft,
  __parity: (bits) => countOnes(bits) % 2,
  __find_first_set: (bits) => (bits.includes("1") ? countTrailingZeros(bits) + 1 : 0),
  __count_redundant_sign_bits: (bits) => countLeading(bits, bits.charAt(0)) - 1,
  __swap_bytes: (bits) => parseBits((bits.match(/.{8}/g) ?? []).reverse().join("")),
  __reverse_bits: (bits) => parseBits([...bits].reverse().join("")),
  __rotate_right: (bits, count) => rotateLeft(bits, -count),
};

/**
 * The result of `implementation`, before it is wrapped to its type. Undefined unless `values` are integer constants.
 */
export function foldIntegerBuiltin(implementation: string, values: readonly Expression[]): bigint | undefined {
  const fold = folds[implementation];
  const [first, second] = values;
  if (!fold || !first) return undefined;
  const [value, rotation] = [evaluateInteger(first), second ? evaluateInteger(second) : 0n];
  if (value === undefined || rotation === undefined) return undefined;
  const width = getCTypeSize(first.type) * 8;
  const bits = BigInt.asUintN(width, value).toString(2).padStart(width, "0");
  return BigInt(fold(bits, Number(rotation % BigInt(width))));
}
