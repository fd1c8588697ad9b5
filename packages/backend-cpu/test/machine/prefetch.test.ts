import { expect, test } from "vitest";
import { planPrefetches } from "../../src/native/machine/prefetch.ts";
import { createBinding, VectorBuilder } from "../../src/vector-ir/builder.ts";
import { getType, i32Type } from "../../src/vector-ir/types.ts";

const origin = createBinding(i32Type);

/** The planned offsets, in order, for the loads that `emitBody` makes with the helpers that it receives. */
function planOffsets(emitBody, scratch = createBinding(i32Type), firstTile = undefined) {
  const builder = new VectorBuilder();
  const repeat = (count, emitIteration, start = builder.getInt32(0)) =>
    builder.buildLoop({
      initial: [start],
      emitHead: ([counter]) => ({
        condition: builder.compare("slt", counter, count),
        yields: [],
        emitTail() {
          emitIteration(counter);
          return [builder.apply("add", counter, 1)];
        },
      }),
    });
  const load = (index, pitch, displacement = 0, type = getType("i32", 8)) => {
    const base = builder.apply("add", origin, builder.apply("mul", index, pitch));
    return builder.append({ kind: "load", type, address: { base, displacement, stride: 4 }, bytes: 4 });
  };
  const body = builder.buildRegion(() => {
    emitBody({ builder, repeat, load });
    return [];
  });
  return [...planPrefetches({ body, parameters: [origin, origin, scratch, firstTile] }).values()].flat();
}

test.each([
  ["a column", 100, 2048, [8 * 2048]],
  ["a misaligned column", 100, 2000, [8 * 2000, 8 * 2000 + 63]],
  ["a column upward", 100, -2048, [-8 * 2048]],
  ["a column of unknown length", origin, 2048, [8 * 2048]],
  ["a short column", 16, 2048, []],
  ["a row", 8, 32, [2048]],
  ["a sliding window", 100, 4, []],
  ["a column of unknown pitch", 100, origin, []],
])("the prefetches for %s", (_, count, pitch, expected) => {
  expect(planOffsets(({ repeat, load }) => repeat(count, (index) => load(index, pitch)))).toEqual(expected);
});

test("a stream of stores is prefetched", () => {
  const offsets = planOffsets(({ builder, repeat }) =>
    repeat(100, (index) => {
      const address = { base: builder.apply("mul", index, 64), displacement: 0, stride: 4 };
      builder.append({ kind: "store", value: builder.getConstant(getType("i32", 16), 0), address, bytes: 4 });
    }),
  );
  expect(offsets).toEqual([2048]);
});

test.each([
  ["is incremented", 1, [64]],
  ["is decremented", -1, []],
])("a store through a cursor that %s", (_, step, expected) => {
  const offsets = planOffsets(({ builder, repeat, load }) =>
    repeat(100, (index) => {
      const cursor = load(load(index, 4, 0, i32Type), 4, 0, i32Type);
      builder.append({ kind: "store", value: builder.apply("add", cursor, step), address: cursor.address, bytes: 4 });
      const address = { base: builder.apply("mul", cursor, 4), displacement: 0, stride: 0 };
      builder.append({ kind: "store", value: index, address, bytes: 4 });
    }),
  );
  expect(offsets).toEqual(expected);
});

test("many streams are prefetched at a shorter distance", () => {
  const offsets = planOffsets(({ repeat, load }) =>
    repeat(100, (index) => Array.from({ length: 64 }, (_, stream) => load(index, 64, 256 * stream))),
  );
  expect(offsets).toEqual(new Array(64).fill(256));
});

test("the rows of a tile are prefetched for a following tile", () => {
  const firstTile = createBinding(i32Type);
  const emitTiles = ({ builder, repeat, load }) =>
    repeat(
      origin,
      (tile) => repeat(16, (row) => load(builder.apply("add", builder.shift("shl", row, 6), tile), 64)),
      firstTile,
    );
  expect(planOffsets(emitTiles, undefined, firstTile)).toEqual([256]);
});

test("scratch memory is not prefetched", () => {
  expect(planOffsets(({ repeat, load }) => repeat(100, (index) => load(index, 2048)), origin)).toEqual([]);
});

test("each cache line is prefetched once", () => {
  const offsets = planOffsets(({ repeat, load }) =>
    repeat(100, (index) => [0, 32, 64, 96].map((displacement) => load(index, 2048, displacement))),
  );
  expect(offsets).toHaveLength(2);
});

test("an address that depends on a loaded value is not prefetched", () => {
  const offsets = planOffsets(({ repeat, load }) => repeat(100, (index) => load(load(index, 4, 0, i32Type), 2048)));
  expect(offsets).toEqual([]);
});

test("a load in a short loop follows the long loop around it, at a distance that shrinks with the work", () => {
  const offsets = planOffsets(({ builder, repeat, load }) =>
    repeat(100, (outer) =>
      repeat(30, (inner) => load(builder.apply("add", builder.shift("shl", outer, 5), inner), 2048)),
    ),
  );
  expect(offsets).toEqual([3 * 32 * 2048]);
});
