/**
 * Runtime helpers for the operations that JavaScript has no operator for. Generated code calls them by their exported
 * names.
 */

export { convertFloatToHalfBits, convertHalfToFloatBits } from "@ndrange/compiler/ir";

const scratch = new ArrayBuffer(8);
const int32 = new Int32Array(scratch);
const float32 = new Float32Array(scratch);
const int64 = new BigInt64Array(scratch);
const float64 = new Float64Array(scratch);

export function decodeFloat32(bits: number): number {
  int32[0] = bits;
  return float32[0] as number;
}

export function encodeFloat32(value: number): number {
  float32[0] = value;
  return int32[0] as number;
}

export function decodeFloat64(bits: bigint): number {
  int64[0] = bits;
  return float64[0] as number;
}

export function encodeFloat64(value: number): bigint {
  float64[0] = value;
  return int64[0] as bigint;
}

export function roundToEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/**
 * Returns a double that rounds to the same float as `integer` does. The dropped bits set a sticky bit, which avoids
 * double rounding.
 */
export function roundToOdd(integer: bigint): number {
  if (Number.isSafeInteger(Number(integer))) return Number(integer);
  return Number(integer & 0xfffn ? (integer & ~0xfffn) | 0x1000n : integer);
}

/** Saturates, and returns 0 for a NaN. */
export function truncate32(value: number, isSigned: boolean): number {
  const minimum = isSigned ? -(2 ** 31) : 0;
  return Math.min(Math.max(value, minimum), minimum + 2 ** 32 - 1) | 0;
}

export function truncate64(value: number, isSigned: boolean): bigint {
  const minimum = isSigned ? -(2 ** 63) : 0;
  if (value >= minimum + 2 ** 64) return isSigned ? 2n ** 63n - 1n : -1n;
  return BigInt.asIntN(64, BigInt(Math.trunc(Math.max(value || 0, minimum))));
}

export function countOnes32(word: number): number {
  let count = 0;
  for (let rest = word; rest !== 0; rest &= rest - 1) count++;
  return count;
}

const getLowWord = (integer: bigint): number => Number(BigInt.asIntN(32, integer));

export function countOnes64(integer: bigint): bigint {
  return BigInt(countOnes32(getLowWord(integer)) + countOnes32(getLowWord(integer >> 32n)));
}

export function countLeadingZeros64(integer: bigint): bigint {
  const high = getLowWord(integer >> 32n);
  return BigInt(high ? Math.clz32(high) : 32 + Math.clz32(getLowWord(integer)));
}
