/** Matches a shuffle, as indices of bytes, against the permute instructions. */
import type { Operation } from "../../../vector-ir/nodes.ts";
import { getElementSize } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import type { Shape } from "../encoding/encoding.ts";
import { getLaneShape } from "../shapes.ts";
import { type Context, emitBitSelect, emitUpdate, emitVector, getByteVector, vectorType } from "./emit.ts";
import { getOperandPair } from "./patterns.ts";

/** For each byte of the result, a byte of the first source, from 0, or of the second, from 16. */
type ByteIndices = readonly number[];

interface Permutation {
  readonly opcode: string;
  readonly shape: Shape;
  readonly sourceCount: 1 | 2;
  readonly immediates: readonly number[];
  readonly bytes: ByteIndices;
}

const registerSize = vectorType.size;
const laneSizes = [8, 4, 2, 1];

const expandLanes = (size: number, lanes: readonly number[]): number[] =>
  lanes.flatMap((lane) => Array.from({ length: size }, (_, byte) => lane * size + byte));

/** Every permutation that one instruction performs without a table. */
function listPermutations(): Permutation[] {
  const permutations: Permutation[] = [];
  for (const size of laneSizes) {
    const laneCount = registerSize / size;
    const add = (
      opcode: string,
      sourceCount: 1 | 2,
      getSource: (lane: number) => number,
      ...immediates: number[]
    ): void => {
      const bytes = expandLanes(
        size,
        Array.from({ length: laneCount }, (_, lane) => getSource(lane)),
      );
      permutations.push({ opcode, shape: getLaneShape(size), sourceCount, immediates, bytes });
    };
    for (const half of [0, 1]) {
      add(`zip${half + 1}`, 2, (lane) => (lane % 2) * laneCount + (half * laneCount) / 2 + (lane >> 1));
      add(`uzp${half + 1}`, 2, (lane) => 2 * lane + half);
      add(`trn${half + 1}`, 2, (lane) => (lane % 2) * laneCount + (lane & ~1) + half);
    }
    for (let span = 2 * size; span <= 8; span *= 2) add(`rev${8 * span}`, 1, (lane) => lane ^ (span / size - 1));
    for (let index = 0; index < laneCount; index++) {
      add("dupElement", 1, () => index, index);
      if (size === 1 && index > 0) add("ext", 2, (lane) => lane + index, index);
    }
  }
  return permutations;
}

const permutations = listPermutations();

export function selectShuffle(context: Context, operation: Operation): VirtualRegister {
  const { type, indices = [] } = operation;
  const size = getElementSize(type);
  const [a, b] = getOperandPair(operation);
  // A short vector's second source still starts at byte 16, and the bytes past its end match anything.
  const lanes = indices.map((index) => (index < type.lanes ? index : index - type.lanes + registerSize / size));
  const bytes = expandLanes(size, lanes);
  const first = context.getRegister(bytes.some((byte) => byte < registerSize) ? a : b);
  const second = context.getRegister(bytes.some((byte) => byte >= registerSize) ? b : a);
  if (first === second)
    return selectUnary(
      context,
      first,
      bytes.map((byte) => byte % registerSize),
    );
  const swappedBytes = bytes.map((byte) => byte ^ registerSize);
  return (
    matchPermutation(context, first, second, bytes) ??
    matchPermutation(context, second, first, swappedBytes) ??
    matchInsertion(context, first, second, bytes) ??
    matchInsertion(context, second, first, swappedBytes) ??
    selectBinaryLookup(context, first, second, bytes)
  );
}

function selectUnary(context: Context, source: VirtualRegister, bytes: ByteIndices): VirtualRegister {
  if (bytes.every((byte, index) => byte === index)) return source;
  return (
    matchPermutation(context, source, source, bytes) ??
    emitVector(context, "tbl", "16b", source, getTable(context, bytes))
  );
}

function matchPermutation(
  context: Context,
  first: VirtualRegister,
  second: VirtualRegister,
  bytes: ByteIndices,
): VirtualRegister | undefined {
  const modulus = first === second ? registerSize : 2 * registerSize;
  const match = permutations.find((candidate) =>
    bytes.every((byte, index) => (candidate.bytes[index] as number) % modulus === byte),
  );
  if (!match) return undefined;
  return emitVector(
    context,
    match.opcode,
    match.shape,
    ...[first, second].slice(0, match.sourceCount),
    ...match.immediates,
  );
}

/** Matches `first` with one lane replaced by a lane of `second`. */
function matchInsertion(
  context: Context,
  first: VirtualRegister,
  second: VirtualRegister,
  bytes: ByteIndices,
): VirtualRegister | undefined {
  const start = bytes.findIndex((byte, index) => byte !== index);
  const size = bytes.findLastIndex((byte, index) => byte !== index) + 1 - start;
  const offset = (bytes[start] as number) - registerSize;
  const isLane = laneSizes.includes(size) && offset >= 0 && start % size === 0 && offset % size === 0;
  if (!isLane || bytes.slice(start, start + size).some((byte, index) => byte !== registerSize + offset + index))
    return undefined;
  return emitUpdate(context, "insElement", getLaneShape(size), first, start / size, second, offset / size);
}

/** A lookup in two registers at once would need consecutive ones, so `tbx` merges the bytes of `second`. */
function selectBinaryLookup(
  context: Context,
  first: VirtualRegister,
  second: VirtualRegister,
  bytes: ByteIndices,
): VirtualRegister {
  const isInPlace = bytes.every((byte, index) => byte % registerSize === index);
  if (isInPlace) {
    const mask = getTable(
      context,
      bytes.map((byte) => (byte < registerSize ? 255 : 0)),
    );
    return emitBitSelect(context, mask, first, second);
  }
  const keepsFirst = bytes.every((byte, index) => byte === index || byte >= registerSize);
  const partial = keepsFirst ? first : emitVector(context, "tbl", "16b", first, getTable(context, bytes));
  return emitUpdate(
    context,
    "tbx",
    "16b",
    partial,
    second,
    getTable(
      context,
      bytes.map((byte) => byte ^ registerSize),
    ),
  );
}

const getTable = (context: Context, bytes: ByteIndices): VirtualRegister =>
  getByteVector(context, (index) => bytes[index] ?? 0);
