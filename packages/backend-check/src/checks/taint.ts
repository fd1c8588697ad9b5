/**
 * Taint tracking for uninitialized values. A taint of 0 means initialized. Otherwise its low 8 bits are a mask of the
 * uninitialized bytes, and the other bits are the index of their origin. Shadow memory keeps an origin for each byte.
 */
import type { Location, Opcode } from "@ndrange/compiler/ir";

export interface Origin {
  readonly name: string;
  readonly location?: Location;
}

type Bits = boolean | number | bigint;

const allBytes = 0xff;

export const createTaint = (origin: number, bytes: number = allBytes): number => (bytes ? (origin << 8) | bytes : 0);
export const getTaintOrigin = (taint: number): number => taint >> 8;

/** The taint of an operation's result, given that some operand's taint is nonzero. */
export function propagateTaint(opcode: Opcode, a: Bits, taintA: number, b: Bits = 0, taintB = 0, taintC = 0): number {
  const size = typeof a === "bigint" ? 8 : typeof a === "number" ? 4 : 1;
  const sizeMask = (1 << size) - 1;
  const bytes = (taintA | taintB) & sizeMask;
  const createResultTaint = (mask: number): number => createTaint(getTaintOrigin(taintA || taintB || taintC), mask);
  switch (opcode) {
    case "bitcast":
    case "not":
    case "xor":
    case "zext":
      return createResultTaint(bytes);
    case "trunc":
      return createResultTaint(bytes & 0xf);
    case "and":
      return createResultTaint(bytes & ~findKnownBytes(a, taintA, 0n) & ~findKnownBytes(b, taintB, 0n));
    case "or":
      return createResultTaint(bytes & ~findKnownBytes(a, taintA, 0xffn) & ~findKnownBytes(b, taintB, 0xffn));
    case "sext8":
      return createResultTaint(bytes & 0b1 ? allBytes : 0);
    case "sext16":
    case "htof":
      return createResultTaint(bytes & 0b11 ? allBytes : 0);
    case "ftoh":
      return createResultTaint(bytes ? 0b11 : 0);
    case "shl":
    case "ushr": {
      if (taintB) return createResultTaint(allBytes);
      const distance = Number(BigInt(b) & BigInt(8 * size - 1)) / 8;
      const shiftMask = (byteCount: number): number => (opcode === "shl" ? bytes << byteCount : bytes >> byteCount);
      return createResultTaint((shiftMask(Math.floor(distance)) | shiftMask(Math.ceil(distance))) & sizeMask);
    }
    default:
      return createResultTaint(allBytes);
  }
}

/** A mask of the bytes of `value` that are initialized and equal to `expected`. */
function findKnownBytes(value: Bits, taint: number, expected: bigint): number {
  const bits = value === true ? -1n : BigInt(value);
  let mask = 0;
  for (let byte = 0; byte < 8; byte++) if (((bits >> BigInt(8 * byte)) & 0xffn) === expected) mask |= 1 << byte;
  return mask & ~taint;
}

export function loadTaint(origins: Int32Array, start: number, size: number): number {
  let taint = 0;
  for (let byte = 0; byte < size; byte++) {
    const origin = origins[start + byte] as number;
    if (origin !== 0) taint = (taint || origin << 8) | (1 << byte);
  }
  return taint;
}

export function storeTaint(origins: Int32Array, start: number, size: number, taint: number): void {
  for (let byte = 0; byte < size; byte++) origins[start + byte] = (taint >> byte) & 1 ? taint >> 8 : 0;
}
