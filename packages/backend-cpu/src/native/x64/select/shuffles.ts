/** Shuffles, as permutations of 4-byte words or, within 16 bytes, of bytes. */
import { at } from "@ndrange/compiler";
import type { Operation, Value } from "../../../vector-ir/nodes.ts";
import { getElementSize, getType, type VectorType } from "../../../vector-ir/types.ts";
import type { VirtualRegister } from "../../machine/operands.ts";
import { getVectorLength, type Input, type X64Builder } from "./builder.ts";

type Indices = readonly number[];

export function selectShuffle(builder: X64Builder, { type, operands, indices = [] }: Operation): VirtualRegister {
  const [a, b] = operands as [Value, Value];
  const elementSize = getElementSize(type);
  const length = getVectorLength(type);
  // The lanes beyond a small vector repeat its last one.
  const getSourceByte = (byte: number): number => {
    const index = at(indices, Math.min(Math.floor(byte / elementSize), type.lanes - 1));
    return (index < type.lanes ? 0 : length) + (index % type.lanes) * elementSize + (byte % elementSize);
  };
  const bytes = Array.from({ length }, (_, byte) => getSourceByte(byte));
  const words = widenIndices(bytes, 4);
  return words
    ? emitWordShuffle(builder, getType("i32", length / 4), a, b, words)
    : emitByteShuffle(builder, a, b, bytes);
}

export function selectPermute(builder: X64Builder, { type, operands }: Operation): VirtualRegister {
  const [low, high] = operands as [Value, Value];
  const indices = builder.getRegister(at(operands, 2));
  if (builder.hasAvx512) return builder.emitTied("vpermt2d", getVectorLength(type), type, low, indices, high);
  const [fromLow, fromHigh] = [low, high].map((source) => builder.apply("vpermd", type, indices, source)) as [
    Input,
    Input,
  ];
  // The blend reads the sign bit, so the bit that chooses the source moves there.
  return builder.apply("vblendvps", type, fromLow, fromHigh, builder.apply("vpslldImm", type, indices, 28));
}

/** The same shuffle over elements that are `factor` times as wide, if there is one. */
function widenIndices(indices: Indices, factor: number): Indices | undefined {
  const wide = indices.filter((_, lane) => lane % factor === 0).map((index) => Math.floor(index / factor));
  return indices.every((index, lane) => index === factor * at(wide, Math.floor(lane / factor)) + (lane % factor))
    ? wide
    : undefined;
}

const swapSources = (indices: Indices): Indices => indices.map((index) => index ^ indices.length);

/** Packs four 2-bit indices into an immediate. */
const packIndices = (indices: Indices): number =>
  indices.reduce((bits, index, lane) => bits | ((index & 3) << (2 * lane)), 0);

/** Drops a source that is unused or repeated, and makes the first lane come from the first source. */
function normalizeSources(a: Input, b: Input, indices: Indices): [Input, Input | undefined, Indices] {
  const { length } = indices;
  if (a === b) return [a, undefined, indices.map((index) => index % length)];
  if (at(indices, 0) >= length) return normalizeSources(b, a, swapSources(indices));
  return [a, indices.some((index) => index >= length) ? b : undefined, indices];
}

/** The indices from 0 to 7 of the two-source shuffle that every 16-byte chunk performs, if there is one. */
function findChunkPattern(words: Indices): Indices | undefined {
  const { length } = words;
  const pattern = words.slice(0, 4).map((index) => (index % 4) + (index < length ? 0 : 4));
  const expand = (index: number, lane: number): number => lane - (lane % 4) + (index % 4) + (index < 4 ? 0 : length);
  return words.every((index, lane) => index === expand(at(pattern, lane % 4), lane)) ? pattern : undefined;
}

const unpackNames: Readonly<Record<string, string>> = {
  "0,4,1,5": "vpunpckldq",
  "2,6,3,7": "vpunpckhdq",
  "0,1,4,5": "vpunpcklqdq",
  "2,3,6,7": "vpunpckhqdq",
};

/** `type` is a vector of `i32`s that fills 16, 32 or 64 bytes. */
export function emitWordShuffle(
  builder: X64Builder,
  type: VectorType,
  first: Input,
  second: Input,
  indices: Indices,
): VirtualRegister {
  const [a, b, words] = normalizeSources(first, second, indices);
  const { lanes } = type;
  const pattern = findChunkPattern(words);
  const getIndexVector = (): VirtualRegister => builder.getConstant(type, (lane) => at(words, lane));
  if (!b) {
    if (words.every((index, lane) => index === lane)) return builder.apply("vmovups", type, a);
    if (pattern) return builder.apply("vpshufd", type, a, packIndices(pattern));
    const pairs = lanes === 8 && widenIndices(words, 2);
    return pairs
      ? builder.apply("vpermq", type, a, packIndices(pairs))
      : builder.apply("vpermd", type, getIndexVector(), a);
  }
  const unpack = unpackNames[`${pattern}`];
  if (unpack) return builder.apply(unpack, type, a, b);
  if (pattern?.every((index, lane) => index < 4 === lane < 2))
    return builder.apply("vshufps", type, a, b, packIndices(pattern));
  if (!builder.hasAvx512) return emitTwoSourceShuffle(builder, type, a, b, words);
  const start = at(words, 0);
  if (words.every((index, lane) => index === start + lane)) return builder.apply("valignd", type, b, a, start);
  return builder.emitTied("vpermt2d", 4 * lanes, type, a, getIndexVector(), b);
}

/** AVX2 has no general two-source shuffle. */
function emitTwoSourceShuffle(
  builder: X64Builder,
  type: VectorType,
  a: Input,
  b: Input,
  words: Indices,
): VirtualRegister {
  const { lanes } = type;
  const permute = (source: Input, indices: Indices): VirtualRegister =>
    indices.every((index, lane) => index === lane)
      ? builder.getRegister(source)
      : emitWordShuffle(builder, type, source, source, indices);
  const blend = (low: Input, high: Input, isFromHigh: (lane: number) => boolean): VirtualRegister => {
    const bits = words.reduce((sum, _, lane) => sum | (Number(isFromHigh(lane)) << lane), 0);
    return builder.apply("vpblendd", type, low, high, bits);
  };
  const positions = words.map((index) => index % lanes);
  if (lanes === 8) {
    const [low, high] = widenIndices(words, 4) ?? [];
    if (low !== undefined && high !== undefined) return builder.apply("vperm2i128", type, a, b, low | (high << 4));
    // With its middle quarters exchanged, a deinterleaving shuffle stays within chunks.
    const exchange = [0, 1, 4, 5, 2, 3, 6, 7];
    const exchanged = exchange.map((lane) => at(words, lane));
    if (findChunkPattern(exchanged)) return permute(emitWordShuffle(builder, type, a, b, exchanged), exchange);
  }
  if (words.every((index) => !words.includes(index ^ lanes)))
    return permute(
      blend(a, b, (lane) => words.includes(lanes + lane)),
      positions,
    );
  const isFromB = (lane: number): boolean => at(words, lane) >= lanes;
  const getPart = (source: Input, isSecond: boolean): VirtualRegister => {
    const isInPlace = positions.every((position, lane) => position === lane || isFromB(lane) !== isSecond);
    return isInPlace ? builder.getRegister(source) : permute(source, positions);
  };
  return blend(getPart(a, false), getPart(b, true), isFromB);
}

function emitByteShuffle(builder: X64Builder, first: Input, second: Input, indices: Indices): VirtualRegister {
  const type = getType("i8", 16);
  const [a, b, bytes] = normalizeSources(first, second, indices);
  // An index with its top bit set yields zero.
  const pick = (source: Input, offset: number): VirtualRegister => {
    const getIndex = (byte: number): number => ((at(bytes, byte) & 16) === offset ? at(bytes, byte) % 16 : -1);
    return builder.apply("vpshufb", type, source, builder.getConstant(type, getIndex));
  };
  if (!b) return pick(a, 0);
  const start = at(bytes, 0);
  if (bytes.every((index, byte) => index === start + byte)) return builder.apply("vpalignr", type, b, a, start);
  for (const [size, suffix] of [
    [1, "bw"],
    [2, "wd"],
  ] as const) {
    const elements = start % 8 === 0 ? widenIndices(bytes, size) : undefined;
    if (elements?.every((index, lane) => index === (start + 16 * (lane % 2)) / size + (lane >> 1)))
      return builder.apply(`vpunpck${start === 0 ? "l" : "h"}${suffix}`, type, a, b);
  }
  return builder.apply("vpord", type, pick(a, 0), pick(b, 16));
}
