/** Copies and clears structs, unions and arrays. */
import {
  type CType,
  getCTypeSize,
  getIntegerTypeOfSize,
  getNaturalAlignment,
  isStructOrUnion,
  type ScalarType,
} from "../checker/types.ts";
import type { Builder } from "../ir/builder.ts";
import type { Value, Variable } from "../ir/nodes.ts";
import { i32 } from "../ir/values.ts";
import { emitElementReference, emitFieldReference, loadLanes, type MemoryReference, storeLanes } from "./memory.ts";
import { emitZeroLane, mapLanes } from "./scalars.ts";

/**
 * Aggregates up to this size in bytes are copied field by field, so that passes can promote the fields to registers.
 */
const maximumExpandedSize = 256;

type PieceVisitor = (type: CType, locate: (base: MemoryReference) => MemoryReference) => void;

export function copyAggregate(
  builder: Builder,
  destination: MemoryReference,
  source: MemoryReference,
  type: CType,
): void {
  forEachPiece(builder, type, Math.min(destination.align, source.align), (piece, locate) =>
    storeLanes(builder, locate(destination), piece, loadLanes(builder, locate(source), piece)),
  );
}

export function clearAggregate(builder: Builder, memory: MemoryReference, type: CType): void {
  forEachPiece(builder, type, memory.align, (piece, locate) => {
    const zeros = mapLanes(piece, () => emitZeroLane(builder, piece));
    storeLanes(builder, locate(memory), piece, zeros);
  });
}

function forEachPiece(builder: Builder, type: CType, align: number, visit: PieceVisitor): void {
  const size = getCTypeSize(type);
  if (size <= maximumExpandedSize) {
    forEachLeaf(builder, type, 0, visit);
    return;
  }
  const word = getWidestWordType(size, align);
  emitCountedLoop(builder, i32(size / word.size), (index) =>
    visit(word, (base) => markMayBePadding(emitElementReference(builder, base, index, word.size))),
  );
}

function forEachLeaf(builder: Builder, type: CType, offset: number, visit: PieceVisitor): void {
  if (getCTypeSize(type) === 0) return;
  if (type.kind === "array") {
    const stride = getCTypeSize(type.element);
    for (let start = 0; start < getCTypeSize(type); start += stride)
      forEachLeaf(builder, type.element, offset + start, visit);
  } else if (!isStructOrUnion(type)) {
    visit(type, (base) => emitFieldReference(builder, base, offset));
  } else if (type.kind === "struct") {
    for (const field of type.fields) forEachLeaf(builder, field.type, offset + field.offset, visit);
  } else {
    // A union is copied as words, because no single member is guaranteed to cover all of its used bytes.
    const element = getWidestWordType(type.size, getNaturalAlignment(type));
    forEachLeaf(builder, { kind: "array", element, length: type.size / element.size }, offset, (word, locate) =>
      visit(word, (base) => markMayBePadding(locate(base))),
    );
  }
}

const markMayBePadding = (memory: MemoryReference): MemoryReference => ({ ...memory, mayBePadding: true });

function getWidestWordType(size: number, align: number): ScalarType {
  const isUsableSize = (bytes: number): boolean => bytes <= align && size % bytes === 0;
  return getIntegerTypeOfSize(isUsableSize(4) ? 4 : isUsableSize(2) ? 2 : 1, false);
}

export function emitCountedLoop(builder: Builder, count: Value, emitBody: (index: Value) => void): void {
  const counter: Variable = { name: "word", type: "i32" };
  builder.set(counter, i32(0));
  builder.buildLoop(
    () => builder.op("slt", builder.get(counter), count),
    () => {
      const index = builder.get(counter);
      emitBody(index);
      builder.set(counter, builder.op("add", index, i32(1)));
    },
  );
}
