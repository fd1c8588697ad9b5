/**
 * Turns a gather from a small table into permutations of its words, as for `table[x & 255]` in a CRC or a tone curve.
 * The range of the index bounds the table, whatever the size of its buffer.
 */
import { at } from "@ndrange/compiler";
import type { Access, Load, Value as ScalarValue } from "@ndrange/compiler/ir";
import { computeLinearForm } from "@ndrange/compiler/passes";
import { createArray } from "../arrays.ts";
import { offsetAddress } from "../legalize/addresses.ts";
import { chunkSize } from "../legalize/context.ts";
import type { Value } from "../vector-ir/nodes.ts";
import { getType } from "../vector-ir/types.ts";
import type { Gang } from "./gang.ts";

const wordSize = 4;
/** In windows: the test and the permutation of a gather whose lanes lie close together. */
const clusterCost = 2;

type Term = [value: ScalarValue, factor: number];

/** Lane `k` loads the element `indices[k]` from `start`. */
interface Lookup {
  readonly start: Value;
  readonly indices: Value;
  /** The pairs of registers that hold the table. */
  readonly windowCount: number;
}

/** The result of `load`, or undefined if it is not such a gather. */
export function vectorizeTableLookup(gang: Gang, { access, type }: Load): Value | undefined {
  const { builder, target } = gang;
  const { bytes } = access;
  const partLanes = Math.min(gang.lanes, target.registerSize / wordSize);
  const canPermute = target.permuteSourceCount && partLanes * wordSize > chunkSize;
  const lookup = canPermute && bytes <= wordSize && !access.volatile && matchLookup(gang, access, partLanes);
  if (!lookup) return undefined;
  const wordIndices = builder.shift("ushr", lookup.indices, Math.log2(wordSize / bytes));
  const parts = createArray(gang.lanes / partLanes, (part) => builder.slice(wordIndices, part * partLanes, partLanes));
  const words = builder.concat(permuteWindows(gang, lookup.start, parts, 0, lookup.windowCount));
  if (bytes === wordSize) return type === "f32" ? builder.convert("bitcast", gang.getVectorType(type), words) : words;
  const bitOffsets = builder.apply("and", builder.shift("shl", lookup.indices, Math.log2(8 * bytes)), 31);
  return builder.apply("and", builder.apply("ushr", words, bitOffsets), 256 ** bytes - 1);
}

function matchLookup(gang: Gang, access: Access, partLanes: number): Lookup | undefined {
  const { builder } = gang;
  const { address, bytes } = access;
  if (gang.shapes(address) || gang.memoryPlan.getOffsets(address)) return undefined;
  const { terms, constant } = computeLinearForm(address);
  const isVarying = ([term]: Term): boolean => !gang.isUniform(term);
  const offsetTerms = [...terms].filter(isVarying);
  if (offsetTerms.length === 0 || offsetTerms.some(([, factor]) => factor % bytes !== 0)) return undefined;
  let [minimum, maximum] = [0, 0];
  for (const [term, factor] of offsetTerms) {
    const { min, max } = gang.getRange(term);
    minimum += Math.min(min * factor, max * factor);
    maximum += Math.max(min * factor, max * factor);
  }
  const windowCount = Math.ceil((maximum - minimum + bytes) / (2 * partLanes * wordSize));
  // A gather costs about two instructions for each lane. A window costs two with two sources, and else four.
  const affordableCount = partLanes / (gang.target.permuteSourceCount === 2 ? 2 : 4);
  if (windowCount > affordableCount || Math.abs(minimum) >= 2 ** 31) return undefined;
  if (windowCount > clusterCost && gang.memoryPlan.predictCluster(access)) return undefined;
  const start = [...terms]
    .filter((each) => !isVarying(each))
    .map(([term, factor]) => builder.apply("mul", gang.getLane(term, 0), factor))
    .reduce((sum, each) => builder.apply("add", sum, each), builder.getInt32((constant + minimum) | 0));
  const scaled = offsetTerms
    .map(([term, factor]) => builder.apply("mul", gang.getVector(term), factor / bytes))
    .reduce((sum, each) => builder.apply("add", sum, each));
  return { start, indices: builder.apply("sub", scaled, (minimum / bytes) | 0), windowCount };
}

/** For each of `parts`, the words at its indices in `count` windows from `first` on. All parts share the loads. */
function permuteWindows(gang: Gang, start: Value, parts: readonly Value[], first: number, count: number): Value[] {
  const { builder } = gang;
  const type = getType("i32", at(parts, 0).type.lanes);
  if (count === 1) {
    const sources = [2 * first, 2 * first + 1].map((register): Value => {
      const address = offsetAddress(
        builder,
        { base: start, displacement: 0, stride: wordSize },
        register * type.lanes * wordSize,
      );
      return builder.append({ kind: "load", type, address, bytes: wordSize });
    });
    return parts.map((indices) => builder.build("permute", type, [...sources, indices]));
  }
  const lowCount = 2 ** Math.ceil(Math.log2(count) - 1);
  const low = permuteWindows(gang, start, parts, first, lowCount);
  const high = permuteWindows(gang, start, parts, first + lowCount, count - lowCount);
  return parts.map((indices, part) => {
    const isLow = builder.compare("eq", builder.apply("and", indices, 2 * type.lanes * lowCount), 0);
    return builder.select(isLow, at(low, part), at(high, part));
  });
}
