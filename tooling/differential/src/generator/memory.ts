/** The kernel's buffers. Any work-item may read the inputs, and each owns a few elements of every output. */
import { code, type Part } from "../tree.ts";
import { generateCondition, generateIndexBelow } from "./expressions.ts";
import type { RandomSource } from "./random-source.ts";
import type { Lvalue, Scope, Unit } from "./scope.ts";
import { getTypeSize, replaceLaneCount, type Type, uchar, uint } from "./types.ts";

/**
 * The size of an input in bytes: elements of up to 16 bytes, at every index from `generateInputIndex` and a few beyond.
 */
export const getInputSize = (workItemCount: number): number => 16 * (16 * workItemCount + 288);
/** The size of an output in bytes: each work-item owns up to four elements of up to 8 bytes. */
export const getOutputSize = (workItemCount: number): number => 32 * workItemCount;

/** Splits `index` into a row and a column and recombines them. The result is at most four times `index`. */
function splitIndex(random: RandomSource, index: string, depth: number): string {
  if (depth === 0) return index;
  const width = random.pick(["3", "10", "16", "75", "w"]);
  const [row, column] = [`${index} / ${width} * ${width}`, `(${index} % ${width})`];
  const splitColumn = splitIndex(random, column, depth - 1);
  return random.pick([
    `${row} + ${splitColumn}`,
    `${splitColumn} + ${column} + ${row}`,
    `${column} + ${row} + ${splitColumn}`,
    row,
  ]);
}

function generateInputIndex(scope: Scope): Part[] {
  const { random } = scope.unit;
  const counters = scope.counters.filter(({ uniform }) => uniform || !scope.uniform).map(({ name }) => name);
  const generateOffset = (): string =>
    counters.length > 0 && random.drawBoolean(0.8) ? random.pick(counters) : `${random.drawBelow(4)}`;
  const generateNearIndex = (id: string): string => `${id} + ${generateOffset()} - ${random.drawBelow(4)}`;
  const generateClampedIndex = (id: string, size: string): string =>
    random.pick([
      `clamp(${generateNearIndex(id)}, 0, ${size} - 1)`,
      `min(max(${generateNearIndex(id)}, 0), ${size} - 1)`,
      `min(${id} + ${generateOffset()}, ${size} - 1)`,
    ]);
  const generateWrappedIndex = (id: string, size: string): string =>
    random.pick([
      `(${id} + ${generateOffset()}) % ${size}`,
      `(${id} + ${size} - 1) % ${size}`,
      `(${id} == 0 ? ${size} - 1 : ${id} - 1)`,
    ]);
  if (scope.uniform) return random.drawBoolean(0.7) ? [generateOffset()] : generateIndexBelow(scope, 256);
  return random.choose<Part[]>({
    affine: [4, () => code`ID + ${generateOffset()}`],
    strided: [3, () => code`ID * ${random.pick([2, 3, 4, 4, 8, 16])} + ${generateOffset()}`],
    column: [4, () => code`${generateOffset()} * w + X`],
    row: [3, () => code`Y * 16 + ${generateOffset()}`],
    stencil: [2, () => code`(Y + ${random.drawBelow(3)}) * w + X + ${generateOffset()}`],
    transposed: [1, () => code`X * h + Y`],
    columns: [2, () => code`X * 16 + Y % 16 + ${generateOffset()}`],
    split: [2, () => [splitIndex(random, "ID", 2)]],
    reversed: [1, () => code`n - 1 - ID + ${generateOffset()}`],
    divided: [1, () => code`ID ${random.pick(["/ 2", ">> 2", "% 5", "& 7", "^ 1", "| 3"])}`],
    clamped: [
      3,
      () => [
        random.pick([
          generateClampedIndex("ID", "n"),
          `${generateClampedIndex("Y", "h")} * w + ${generateClampedIndex("X", "w")}`,
        ]),
      ],
    ],
    wrapped: [
      2,
      () => [
        random.pick([
          generateWrappedIndex("ID", "n"),
          `${generateWrappedIndex("Y", "h")} * w + ${generateWrappedIndex("X", "w")}`,
        ]),
      ],
    ],
    broadcast: [2, () => [generateOffset()]],
    gathered: [2, () => generateIndexBelow(scope, random.pick([256, "n"]))],
    narrowed: [1, () => code`(uchar)(ID + ${random.pick([3, 250])})`],
  });
}

export function createInputLvalues({ random, preferredTypes }: Unit): Lvalue[] {
  const typed = preferredTypes
    .filter((type) => getTypeSize(type) <= 16)
    .map((type): Lvalue => {
      const buffer = random.pick(["in", "in", "other"]);
      const space = buffer === "in" ? "global const" : "constant";
      if (type.lanes > 1 && random.drawBoolean(0.4)) {
        const elements = `(global const ${replaceLaneCount(type, 1).name} *)in + ${random.drawBelow(3)}`;
        return {
          type,
          uniform: true,
          emitAccess: (scope) => code`vload${type.lanes}(${generateInputIndex(scope)}, ${elements})`,
        };
      }
      return {
        type,
        uniform: true,
        space,
        emitAccess: (scope) => code`((${space} ${type.name} *)${buffer})[${generateInputIndex(scope)}]`,
      };
    });
  return [
    ...typed,
    { type: uint, uniform: true, emitAccess: (scope) => code`table[${generateIndexBelow(scope, 5)}]` },
    { type: uint, uniform: true, space: "global const", emitAccess: (scope) => code`in[${generateInputIndex(scope)}]` },
  ];
}

/** Defines `OWN(k)`, the index of a work-item's k-th element. */
export function generateOwnershipMacro({ random, ownedCount }: Unit): string {
  const interleaved = `ID * ${ownedCount} + (k)`;
  const byColumns = "(k) * n + (Z * w + X) * h + Y";
  const index = random.pick([
    interleaved,
    interleaved,
    "(k) * n + ID",
    "(k) * n + ID",
    "(k) * n + n - 1 - ID",
    byColumns,
  ]);
  return `#define OWN(k) (${index})`;
}

export function createOutputLvalues({ random, ownedCount: count }: Unit, element: Type): Lvalue[] {
  const generateSlot = (scope: Scope): Part[] =>
    random.drawBoolean(0.8) ? code`${random.drawBelow(count)}` : generateIndexBelow(scope, count);
  const properties = { writable: true, space: "global" };
  const generateBufferChoice = (scope: Scope): Part[] =>
    scope.depth < 0 ? ["alias"] : code`(${generateCondition(scope)} ? out : alias)`;
  const optional: Lvalue[] = [
    { ...properties, type: uint, emitAccess: (scope) => code`alias[OWN(${generateSlot(scope)})]` },
    { ...properties, type: element, emitAccess: (scope) => code`typed[OWN(${generateSlot(scope)})]` },
    {
      ...properties,
      type: uchar,
      emitAccess: (scope) => code`((global uchar *)out)[OWN(${generateSlot(scope)}) * 4 + ${random.drawBelow(4)}]`,
    },
    {
      ...properties,
      type: uint,
      emitAccess: (scope) => code`${generateBufferChoice(scope)}[OWN(${generateSlot(scope)})]`,
    },
  ];
  return [
    { ...properties, type: uint, emitAccess: (scope) => code`out[OWN(${generateSlot(scope)})]` },
    ...optional.filter(() => random.drawBoolean(0.4)),
  ];
}

/** An lvalue for any element of a local array that the group has filled. */
export function createTileLvalue(name: string, type: Type): Lvalue {
  const generateIndex = (scope: Scope): Part[] => {
    const { random } = scope.unit;
    const step = random.pick(["1", "3", ...scope.counters.map((counter) => counter.name)]);
    return random.choose<Part[]>({
      neighbor: [3, () => code`(LID + ${step}) % COUNT`],
      mirrored: [2, () => code`COUNT - 1 - LID`],
      nearby: [2, () => code`min(LID + ${step}, COUNT - 1)`],
      shared: [2, () => code`${step} % COUNT`],
      scattered: [1, () => generateIndexBelow(scope, "COUNT")],
    });
  };
  return { type, tile: name, emitAccess: (scope) => code`${name}[${generateIndex(scope)}]` };
}
