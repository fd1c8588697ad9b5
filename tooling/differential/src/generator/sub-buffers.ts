/** Passes buffers as sub-buffers, at any byte offset that their types allow, and adds two of 8- or 16-bit elements. */
import { type Block, code } from "../tree.ts";
import { RandomSource } from "./random-source.ts";
import type { Lvalue, Unit } from "./scope.ts";
import { createType, getTypeSize, replaceLaneCount, type Type } from "./types.ts";

export interface SubBuffers {
  /** The element type of `narrowOut` and `narrowIn`. */
  readonly narrowType: Type;
  readonly lvalues: readonly Lvalue[];
  /** Copies a vector from `narrowIn` to the work-item's elements of `narrowOut`. */
  readonly vectorCopy: Block;
  /** The byte offset of each buffer argument in its parent. */
  readonly offsets: readonly number[];
}

/** `typedElement` is the element type of the argument `typed`. */
export function generateSubBuffers(seed: number, { preferredTypes }: Unit, typedElement: Type): SubBuffers {
  const random = new RandomSource(seed ^ 0x5bd1e995);
  const narrowType = createType(random.pick([8, 8, 16]), false);
  const ownedCount = random.pick([1, 1, 2, 3, 4, 4, 8, 16]);
  const { name } = narrowType;
  const lvalues: Lvalue[] = [
    { type: narrowType, space: "global const", emitAccess: () => [`narrowIn[ID + ${random.drawBelow(5)}]`] },
    {
      type: narrowType,
      space: "global",
      writable: true,
      emitAccess: () => [`narrowOut[ID * ${ownedCount} + ${random.drawBelow(ownedCount)}]`],
    },
  ];
  const input = `narrowIn + ${random.drawBelow(4)}`;
  const copy =
    ownedCount === 1
      ? code`narrowOut[ID] = (${input})[ID] ^ (${name})salt;`
      : code`vstore${ownedCount}(vload${ownedCount}(ID, ${input}) ^ (${replaceLaneCount(narrowType, ownedCount).name})((${name})salt), ID, narrowOut);`;

  // The inputs are read through pointers to any type of the palette that has at most 16 bytes.
  const inputAlignment = Math.min(16, Math.max(...preferredTypes.map(getTypeSize)));
  const alignments = [
    4,
    4,
    getTypeSize(typedElement),
    4,
    getTypeSize(narrowType),
    getTypeSize(narrowType),
    inputAlignment,
    inputAlignment,
  ];
  return {
    narrowType,
    lvalues: lvalues.filter(() => random.drawBoolean(0.5)),
    vectorCopy: { kind: "block", statements: random.drawBoolean(0.7) ? [{ parts: copy }] : [] },
    offsets: alignments.map((alignment) => (random.drawBoolean(0.7) ? alignment * random.drawBelow(20) : 0)),
  };
}
