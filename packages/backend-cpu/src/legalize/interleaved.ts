/** Interleaved accesses: the adjacent fields of each lane move as one 16-byte row, and rows are transposed. */
import { at } from "@ndrange/compiler";
import { createArray } from "../arrays.ts";
import type { VectorBuilder } from "../vector-ir/builder.ts";
import type { Value } from "../vector-ir/nodes.ts";
import { getElementSize, getType, type VectorType } from "../vector-ir/types.ts";
import { emitUnlessMasked, scatter } from "./accesses.ts";
import {
  type GangAccess,
  getLaneAddress,
  getLaneOffsets,
  getOffsetAddress,
  getStride,
  hasScalarBase,
  redirectInactiveLoads,
  redirectInactiveStores,
} from "./addresses.ts";
import { chunkSize, getPartType, type LegalizeContext, type Parts } from "./context.ts";
import { matchMask } from "./masks.ts";
import { shuffleParts } from "./parts.ts";
import {
  findRunLength,
  findWindows,
  getMaximumStoreCount,
  loadWindows,
  shuffleMask,
  storeAtOffsets,
} from "./windows.ts";

const wordsPerRow = 4;

/** The elements of `type` in a row. */
const getRowLength = (type: VectorType): number => chunkSize / getElementSize(type);

/** Applies the same two-source shuffle within each 16-byte chunk. `pattern` indexes the two chunks. */
function shuffleChunks(builder: VectorBuilder, a: Value, b: Value, pattern: readonly number[]): Value {
  const { lanes } = a.type;
  const { length } = pattern;
  const indices = createArray(lanes, (lane) => {
    const index = at(pattern, lane % length);
    return lane - (lane % length) + (index % length) + (index < length ? 0 : lanes);
  });
  return builder.shuffle(a, b, indices);
}

function zipChunks(builder: VectorBuilder, a: Value, b: Value): Parts {
  const length = getRowLength(a.type);
  const getPattern = (start: number): number[] =>
    createArray(length, (lane) => start + (lane >> 1) + (lane % 2) * length);
  return [0, length / 2].map((start) => shuffleChunks(builder, a, b, getPattern(start)));
}

/** Transposes the matrix in each chunk of two vectors, or of four vectors of words. */
export function transposeChunks(builder: VectorBuilder, rows: Parts): Parts {
  if (rows.length === 2) return zipChunks(builder, at(rows, 0), at(rows, 1));
  const [upper, lower] = [zipChunks(builder, at(rows, 0), at(rows, 1)), zipChunks(builder, at(rows, 2), at(rows, 3))];
  return createArray(wordsPerRow, (row) =>
    shuffleChunks(builder, at(upper, row >> 1), at(lower, row >> 1), row % 2 === 0 ? [0, 1, 4, 5] : [2, 3, 6, 7]),
  );
}

/** Splits consecutive vectors into as many columns: column `k` has every element whose index is `k` modulo that count. */
function deinterleave({ builder }: LegalizeContext, vectors: Parts): Parts {
  const { lanes } = at(vectors, 0).type;
  const half = vectors.length / 2;
  let current = vectors;
  for (let count = vectors.length; count > 1; count /= 2) {
    const sources = current;
    current = createArray(sources.length, (index) => {
      const indices = createArray(lanes, (lane) => 2 * lane + Number(index >= half));
      return builder.shuffle(at(sources, 2 * (index % half)), at(sources, 2 * (index % half) + 1), indices);
    });
  }
  return current;
}

/** The inverse of `deinterleave`. */
function interleave({ builder }: LegalizeContext, columns: Parts): Parts {
  const { lanes } = at(columns, 0).type;
  let current = columns;
  for (let count = columns.length; count > 1; count /= 2) {
    const sources = current;
    current = createArray(sources.length, (index) => {
      const indices = createArray(lanes, (lane) => (lane % 2) * lanes + (lane >> 1) + ((index % 2) * lanes) / 2);
      return builder.shuffle(at(sources, index >> 1), at(sources, (index >> 1) + sources.length / 2), indices);
    });
  }
  return current;
}

/** Whether `interleave` and `deinterleave` beat a transposition of rows. */
function prefersWholeVectors({ target }: LegalizeContext, fieldCount: number): boolean {
  return fieldCount === 2 || (fieldCount === wordsPerRow && target.permuteSourceCount === 2);
}

/** Picks each of `fields` from a few windows, or returns undefined if transposing rows takes fewer instructions. */
function loadFieldsFromWindows(
  context: LegalizeContext,
  access: GangAccess,
  type: VectorType,
  firstLane: number,
  fields: readonly number[],
): Parts | undefined {
  const { lanes } = type;
  const offsets = getLaneOffsets(access, firstLane, lanes);
  const starts = findWindows(offsets, 4 * lanes, 4);
  const shuffleCount = context.target.permuteSourceCount === 2 ? Math.max(1, starts.length - 1) : 2 * starts.length - 1;
  const transpositionCost = lanes - wordsPerRow + 2 * wordsPerRow;
  if (offsets.some((offset) => offset % 4 !== 0) || fields.length * shuffleCount >= transpositionCost) return undefined;
  const sharedStarts = findWindows(offsets, 4 * lanes, 4 * (Math.max(...fields) + 1));
  const pickShared = sharedStarts.join() === starts.join() ? loadWindows(context, access, type, starts) : undefined;
  return createArray(wordsPerRow, (field) => {
    const shift = (distances: readonly number[]): number[] => distances.map((distance) => distance + 4 * field);
    if (!fields.includes(field)) return context.builder.getUndefined(type);
    return (pickShared ?? loadWindows(context, access, type, shift(starts)))(shift(offsets));
  });
}

/** Returns the parts of each of `fields`, with the matching element of `types`. */
export function legalizeInterleavedLoad(
  context: LegalizeContext,
  fields: readonly number[],
  types: readonly VectorType[],
  access: GangAccess,
): Parts[] {
  const { builder, target } = context;
  const partType = getPartType(target, at(types, 0));
  const { lanes, element } = partType;
  const unmasked = redirectInactiveLoads(context, access);
  const [bytes, rowLength] = [getElementSize(partType), getRowLength(partType)];
  const load = (lane: number, length: number): Value => {
    const address = getLaneAddress(context, unmasked, lane, bytes);
    return builder.append({ kind: "load", type: getType(element, length), address, bytes });
  };
  const loadColumns = (firstLane: number): Parts => {
    const fieldCount = (getStride(unmasked) ?? 0) / bytes;
    if (
      fieldCount <= rowLength &&
      prefersWholeVectors(context, fieldCount) &&
      fields.every((field) => field < fieldCount)
    )
      return deinterleave(
        context,
        createArray(fieldCount, (index) => load(firstLane + (index * lanes) / fieldCount, lanes)),
      );
    const picked =
      bytes === 4 && hasScalarBase(unmasked) && loadFieldsFromWindows(context, unmasked, partType, firstLane, fields);
    if (picked) return picked;
    const loadRows = (row: number): Value =>
      builder.concat(createArray(lanes / rowLength, (chunk) => load(firstLane + rowLength * chunk + row, rowLength)));
    return transposeChunks(builder, createArray(rowLength, loadRows));
  };
  const columns = createArray(access.lanes / lanes, (index) => loadColumns(index * lanes));
  return fields.map((field, index) =>
    columns.map((part) => builder.convert("bitcast", getPartType(target, at(types, index)), at(part, field))),
  );
}

/** `values` are two vectors of 8-byte elements, two or four of words, or two to four of bytes. */
export function legalizeInterleavedStore(context: LegalizeContext, values: readonly Parts[], access: GangAccess): void {
  const { builder } = context;
  const { type } = at(at(values, 0), 0);
  const bytes = getElementSize(type);
  const columns = values.map((parts) => parts.map((part) => builder.convert("bitcast", type, part)));
  const isDense = getStride(access) === values.length * bytes;
  const storeSeparately = (): void => {
    if (bytes === 4 && prefersWindows(context, columns, access)) storeWindows(context, columns, access);
    else if (bytes >= 4) storeRows(context, columns, redirectInactiveStores(context, access));
    else
      for (const [field, column] of columns.entries())
        scatter(context, column, bytes, { ...access, displacement: access.displacement + field });
  };
  if (isDense && access.lanes * bytes >= chunkSize && (bytes === 1 || prefersWholeVectors(context, values.length)))
    emitUnlessMasked(context, access.mask, () => storeDense(context, columns, access), storeSeparately);
  else storeSeparately();
}

/** Stores whole vectors, where the lanes' fields cover a range of memory with no gap. */
function storeDense(context: LegalizeContext, columns: readonly Parts[], access: GangAccess): void {
  const { type } = at(at(columns, 0), 0);
  const bytes = getElementSize(type);
  const interleaveBytes = (chunk: number): Value => {
    const indices = createArray(chunkSize, (lane) => {
      const position = chunk * chunkSize + lane;
      return (position % columns.length) * access.lanes + Math.floor(position / columns.length);
    });
    return at(shuffleParts(context, columns.flat(), indices), 0);
  };
  const vectors =
    bytes === 1
      ? createArray((columns.length * access.lanes) / chunkSize, interleaveBytes)
      : at(columns, 0).flatMap((_, index) =>
          interleave(
            context,
            columns.map((column) => at(column, index)),
          ),
        );
  for (const [index, value] of vectors.entries()) {
    const address = getOffsetAddress(context, access, index * value.type.lanes * bytes, bytes);
    context.builder.append({ kind: "store", value, address, bytes });
  }
}

/** The offset of each word in a register that holds all fields of consecutive lanes, from `firstLane` on. */
function getWordOffsets(access: GangAccess, firstLane: number, wordCount: number, fieldCount: number): number[] {
  return getLaneOffsets(access, firstLane, wordCount / fieldCount).flatMap((offset) =>
    createArray(fieldCount, (field) => offset + 4 * field),
  );
}

/** Whether the fields of neighboring lanes are so close that whole vectors take fewer stores than rows do. */
function prefersWindows(context: LegalizeContext, columns: readonly Parts[], access: GangAccess): boolean {
  const { lanes } = at(at(columns, 0), 0).type;
  if (
    !hasScalarBase(access) ||
    lanes <= wordsPerRow ||
    !context.target.permuteSourceCount ||
    !prefersWholeVectors(context, columns.length)
  )
    return false;
  const rowCount = lanes / columns.length;
  return createArray(access.lanes / rowCount, (index) =>
    getWordOffsets(access, index * rowCount, lanes, columns.length),
  ).every((offsets) => {
    const windowCount = findWindows(offsets, 4 * lanes, 4).length;
    const isShuffle = new Set(offsets).size === lanes && offsets.every((offset) => offset % 4 === 0);
    const hasLongRuns = !access.mask && findRunLength(offsets, 4) >= Math.max(wordsPerRow, 2 * columns.length);
    return hasLongRuns || (isShuffle && windowCount <= Math.min(rowCount / 2, getMaximumStoreCount(lanes)));
  });
}

function storeWindows(context: LegalizeContext, columns: readonly Parts[], access: GangAccess): void {
  const { type } = at(at(columns, 0), 0);
  const rowCount = type.lanes / columns.length;
  const masks = access.mask && matchMask(context, access.mask, type);
  for (const part of at(columns, 0).keys()) {
    for (const [index, vector] of interleave(
      context,
      columns.map((column) => at(column, part)),
    ).entries()) {
      const sourceLanes = createArray(type.lanes, (word) => index * rowCount + Math.floor(word / columns.length));
      const offsets = getWordOffsets(access, part * type.lanes + index * rowCount, type.lanes, columns.length);
      if (!storeAtOffsets(context, access, vector, offsets, shuffleMask(context, type, masks?.[part], sourceLanes)))
        throw new Error(`Internal error: ${context.target.name} cannot store words at the offsets ${offsets}`);
    }
  }
}

function storeRows(context: LegalizeContext, columns: readonly Parts[], access: GangAccess): void {
  const { builder } = context;
  const { type } = at(at(columns, 0), 0);
  const [bytes, rowLength] = [getElementSize(type), getRowLength(type)];
  const fieldCount = columns.length;
  const rowsPerChunk = rowLength / fieldCount;
  for (let firstLane = 0; firstLane < access.lanes; firstLane += type.lanes) {
    const rows = transposeChunks(
      builder,
      columns.map((column) => at(column, firstLane / type.lanes)),
    );
    for (let lane = 0; lane < type.lanes; lane++) {
      const row = lane % rowLength;
      const start = lane - row + (row % rowsPerChunk) * fieldCount;
      const value = builder.slice(at(rows, Math.floor(row / rowsPerChunk)), start, fieldCount);
      builder.append({
        kind: "store",
        value,
        address: getLaneAddress(context, access, firstLane + lane, bytes),
        bytes,
      });
    }
  }
}
