import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nonFinite } from "../src/model.ts";
import { getSlice } from "../src/slices/index.ts";
import { createMemoryResult, createVectorLayout, scalar } from "./memory.ts";

const createFloatMemory = (values) => createMemoryResult(scalar("float"), Float32Array.from(values));
const queryRows = (memory, query) => getSlice(memory, { kind: "rows", start: 0, count: 100, ...query }).rows;
const queryStatistics = (memory, columns = [0]) => getSlice(memory, { kind: "statistics", columns });

describe("rows", () => {
  test("floats have the fewest digits", () => {
    const values = [0.1, 1 / 3, 16777216, -0, 1e-45, 3.4028235e38, NaN, -Infinity];
    expect(queryRows(createFloatMemory(values)).join(" ")).toBe(
      "0.1 0.33333334 16777216 -0 1e-45 3.4028235e+38 NaN -Infinity",
    );
    expect(queryRows(createMemoryResult(scalar("half"), Uint16Array.of(0x2e66, 0x3555))).flat()).toEqual([
      "0.1",
      "0.3333",
    ]);
    expect(queryRows(createMemoryResult(scalar("double"), Float64Array.of(0.1 + 0.2)))).toEqual([
      ["0.30000000000000004"],
    ]);
  });

  test("every float reads back as itself", async () => {
    const parsesBackExactly = (value) =>
      Object.is(Math.fround(Number(queryRows(createFloatMemory([value]))[0][0])), value);
    await fc.assert(fc.property(fc.float(), parsesBackExactly), { seed: 1, numRuns: 1000 });
  });

  test("64-bit integers are exact", () => {
    expect(queryRows(createMemoryResult(scalar("ulong"), BigUint64Array.of(2n ** 64n - 1n)))).toEqual([
      ["18446744073709551615"],
    ]);
    expect(queryRows(createMemoryResult(scalar("long"), BigInt64Array.of(1n - 2n ** 63n)))).toEqual([
      ["-9223372036854775807"],
    ]);
  });

  test("lanes and fields are columns, and padding is not", () => {
    const fields = [
      { name: "id", offset: 0, layout: scalar("char") },
      { name: "at", offset: 8, layout: createVectorLayout("short", 3) },
    ];
    const element = { kind: "struct", name: "S", size: 16, align: 8, fields };
    const memory = createMemoryResult(element, Int16Array.of(-1, 9, 9, 9, 1, 2, 3, 9, 7, 9, 9, 9, 4, 5, -6, 9));
    expect(queryRows(memory).map(String)).toEqual(["-1,1,2,3", "7,4,5,-6"]);
    expect(queryRows(memory, { start: 1, columns: { start: 2, count: 8 } })).toEqual([["5", "-6"]]);
  });

  test("a span is clamped to the buffer", () => {
    expect(queryRows(createFloatMemory([1, 2, 3]), { start: 2 })).toEqual([["3"]]);
    expect(queryRows(createFloatMemory([1, 2, 3]), { start: 9 })).toEqual([]);
  });
});

describe("statistics", () => {
  test("are of the finite values, and count the others", () => {
    expect(queryStatistics(createFloatMemory([NaN, 0.1, Infinity, -2.5, -Infinity]))).toMatchObject({
      finite: { min: { text: "-2.5" }, max: { text: "0.1" }, mean: expect.closeTo(-1.2) },
      nanCount: 1,
      infinityCount: 2,
    });
    expect(queryStatistics(createFloatMemory([NaN]))).toEqual({ kind: "statistics", nanCount: 1, infinityCount: 0 });
  });

  test.each([
    ["char", Int8Array.of(-128, 127)],
    ["uchar", Uint8Array.of(1, 255)],
    ["short", Int16Array.of(-32768, 32767)],
    ["ushort", Uint16Array.of(1, 65535)],
    ["int", Int32Array.of(-(2 ** 31), 2 ** 31 - 1)],
    ["uint", Uint32Array.of(1, 2 ** 32 - 1)],
    ["long", BigInt64Array.of(-(2n ** 63n) + 1n, -(2n ** 63n) + 2n)],
    ["ulong", BigUint64Array.of(2n ** 64n - 3n, 2n ** 64n - 2n)],
    ["double", Float64Array.of(-1e300, 1e-300)],
  ])("the extremes of %s are exact", (name, data) => {
    const { min, max } = queryStatistics(createMemoryResult(scalar(name), data.toReversed())).finite;
    expect([min.text, max.text]).toEqual(Array.from(data, String));
  });

  test("cover the columns asked for", () => {
    const memory = createMemoryResult(createVectorLayout("int", 2), Int32Array.of(1, 10, 3, 30));
    expect(queryStatistics(memory, [1]).finite.mean).toBe(20);
    expect(queryStatistics(memory, [0, 1]).finite).toMatchObject({ min: { value: 1 }, max: { value: 30 }, mean: 11 });
  });
});

test("an envelope agrees with a plain scan of each bin", async () => {
  const specials = { 100: NaN, 5000: Infinity, 9000: -Infinity };
  const values = Float32Array.from({ length: 10_000 }, (_, index) => specials[index] ?? Math.sin(index) * index);
  const memory = createFloatMemory(values);
  const getNonFiniteFlag = (value) =>
    Number.isNaN(value) ? nonFinite.nan : value > 0 ? nonFinite.above : nonFinite.below;
  const property = fc.property(fc.nat(9999), fc.nat(12_000), fc.integer({ min: 1, max: 9 }), (start, count, bins) => {
    const [series] = getSlice(memory, { kind: "envelope", columns: [0], start, count, bins }).series;
    const span = values.subarray(start, start + count);
    expect(series.min.length).toBe(Math.min(bins, span.length));
    for (const bin of series.min.keys()) {
      const getBinEdge = (binIndex) => Math.floor((binIndex * span.length) / series.min.length);
      const part = [...span.subarray(getBinEdge(bin), getBinEdge(bin + 1))];
      const finite = part.filter(Number.isFinite);
      const flags = part.reduce(
        (combinedFlags, value) => (Number.isFinite(value) ? combinedFlags : combinedFlags | getNonFiniteFlag(value)),
        0,
      );
      const expected = [Math.min(...finite), Math.max(...finite), flags];
      expect([series.min[bin], series.max[bin], series.flags[bin]]).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 1 });
});

describe("images", () => {
  function renderPixels(memory, width, height, query) {
    const region = { origin: 0, pitch: width, x: { start: 0, count: width }, y: { start: 0, count: height } };
    const defaults = { columns: [0], colorMap: "grey", range: [0, 255], width, height };
    const { pixels } = getSlice(memory, { kind: "image", ...region, ...defaults, ...query });
    return Buffer.from(pixels).toString("hex").match(/.{8}/g);
  }

  test("a range is clamped, NaN is highlighted, and pixels past the end are transparent", () => {
    const memory = createFloatMemory([0, 1, 7, -Infinity, NaN]);
    const expected = ["000000ff", "808080ff", "ffffffff", "000000ff", "ff00ffff", "00000000"];
    expect(renderPixels(memory, 3, 2, { range: [0, 2] })).toEqual(expected);
    expect(renderPixels(memory, 2, 1, { range: [0, 1], colorMap: "viridis" })).toEqual(["440154ff", "fde725ff"]);
  });

  test("channels come in the order given, and bytes keep their values", () => {
    const memory = createMemoryResult(createVectorLayout("uchar", 4), Uint8Array.of(0x11, 0x80, 0xfe, 0x44));
    expect(renderPixels(memory, 1, 1, { columns: [2, 1, 0, 3] })).toEqual(["fe801144"]);
    expect(renderPixels(memory, 1, 1, { columns: [0, 1, 2] })).toEqual(["1180feff"]);
  });

  test("a region of a layer is sampled", () => {
    const memory = createFloatMemory(Array(128).keys());
    const query = { origin: 64, x: { start: 4, count: 4 }, y: { start: 2, count: 4 }, width: 2, height: 2 };
    expect(renderPixels(memory, 8, 8, query).map((pixel) => Number.parseInt(pixel.slice(0, 2), 16))).toEqual([
      84, 86, 100, 102,
    ]);
  });
});
