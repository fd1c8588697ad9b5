/** Reductions, scans and shuffles, for each type. */
import type { Case } from "../../case.ts";
import { getElement } from "../../support/lists.ts";
import {
  castToType,
  clamp,
  float,
  getIntegerLimits,
  half,
  int,
  type ScalarType,
  scalarTypes,
  type Value,
} from "../../support/types.ts";
import { configurations, createSnippetCase, type Snippet, type WorkItem } from "./support.ts";

type Combiner = (a: Value, b: Value) => Value;

/** Floats have fractions, so that the order of a sum shows in its bits. Wide integers use both words. */
function describeInput(type: ScalarType): { code: string; getValue(id: number): Value } {
  const getInteger = (id: number): number => ((id * 37) % 101) - 30;
  if (type.kind === "float") {
    const scale = castToType(type, Math.fround(0.3));
    return { code: "(T)0.3f", getValue: (id) => castToType(type, getInteger(id) * Number(scale)) };
  }
  const scale = type.bits === 64 ? 0x1_8000_0001n : 1n;
  return { code: `(T)${scale}`, getValue: (id) => castToType(type, BigInt(getInteger(id)) * scale) };
}

/** The documented order of a reduction: each stage combines the upper half with the lower. */
function reduceTree(values: readonly Value[], size: number, combine: Combiner): Value {
  if (size === 1) return getElement(values, 0);
  const halved = values.slice(0, size / 2).map((value, lane) => {
    const partner = values[lane + size / 2];
    return partner === undefined ? value : combine(value, partner);
  });
  return reduceTree(halved, size / 2, combine);
}

/** The documented order of a scan: each stage doubles the distance. */
function scanByDoubling(values: readonly Value[], combine: Combiner, distance = 1): readonly Value[] {
  if (distance >= values.length) return values;
  const next = values.map((value, lane) =>
    lane < distance ? value : combine(value, getElement(values, lane - distance)),
  );
  return scanByDoubling(next, combine, 2 * distance);
}

function createScanSnippets(type: ScalarType, getValues: (item: WorkItem) => Value[]): Snippet[] {
  const { min, max } = type.kind === "float" ? { min: -Infinity, max: Infinity } : getIntegerLimits(type);
  const add: Combiner = (a, b) => castToType(type, typeof a === "bigint" ? a + BigInt(b) : a + Number(b));
  const operations: readonly (readonly [string, Value, Combiner])[] = [
    ["add", 0, add],
    ["min", max, (a, b) => clamp(a, -Infinity, b)],
    ["max", min, (a, b) => clamp(a, b, Infinity)],
  ];
  return operations.flatMap(([name, identity, combine]): Snippet[] => {
    const getPrefix = (item: WorkItem, lane: number): Value =>
      scanByDoubling(getValues(item), combine)[lane] ?? identity;
    return [
      [`sub_group_reduce_${name}(X)`, (item) => reduceTree(getValues(item), item.size, combine)],
      [`sub_group_scan_inclusive_${name}(X)`, (item) => getPrefix(item, item.lane)],
      [`sub_group_scan_exclusive_${name}(X)`, (item) => getPrefix(item, item.lane - 1)],
    ];
  });
}

function createShuffleSnippets(getValues: (item: WorkItem) => Value[]): Snippet[] {
  /** A source outside the sub-group gives an undefined value, which the snippet replaces by 0. */
  const createShuffle = (call: string, source: string, getSource: (item: WorkItem) => number): Snippet => [
    `T result = ${call}; return (uint)(${source}) < count ? result : (T)0;`,
    (item) => getValues(item)[getSource(item)] ?? 0,
  ];
  return [
    createShuffle("sub_group_shuffle(X, id * 5 % count)", "0", ({ id, count }) => (id * 5) % count),
    createShuffle("sub_group_shuffle_xor(X, 3)", "lane ^ 3", ({ lane }) => lane ^ 3),
    createShuffle("sub_group_shuffle_up(X, 2)", "lane - 2", ({ lane }) => lane - 2),
    createShuffle("sub_group_shuffle_down(X, id % 3)", "lane + id % 3", ({ id, lane }) => lane + (id % 3)),
    createShuffle("sub_group_broadcast(X, (index + 1) % count)", "0", ({ index, count }) => (index + 1) % count),
    createShuffle("sub_group_non_uniform_broadcast(X, count - 1)", "0", ({ count }) => count - 1),
    createShuffle("sub_group_broadcast_first(X)", "0", () => 0),
    ["sub_group_non_uniform_all_equal(index == 1 ? X : (T)7) != 0", ({ index, count }) => index !== 1 || count === 1],
  ];
}

/** Quick mode runs every snippet for `int`, and the sums for `float`. The library has one source for all types. */
export function createCollectiveCases(): Case[] {
  return [...scalarTypes, half].map((type) => {
    const { code, getValue } = describeInput(type);
    const getValues = ({ ids }: WorkItem): Value[] => ids.map(getValue);
    const [scans, shuffles] = [createScanSnippets(type, getValues), createShuffleSnippets(getValues)];
    const set = {
      name: `reduce, scan and shuffle ${type.name}`,
      type,
      prelude: `#define X ((T)((T)(id * 37 % 101 - 30) * ${code}))`,
      snippets: [...scans, ...shuffles],
      quick: [type === float ? configurations.partial : configurations.smallSpanningRows],
    };
    const fullCase = createSnippetCase(set);
    if (type === int) return fullCase;
    const snippets = type === float ? scans.slice(0, 4) : [getElement(scans, 3), getElement(shuffles, 0)];
    const quickCase = createSnippetCase({ ...set, snippets });
    return { ...fullCase, run: (environment) => (environment.mode === "full" ? fullCase : quickCase).run(environment) };
  });
}
