// The behavior of version-1 files must never change. If one of these tests fails, fix the code, not the fixture or the
// values.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLaunchFile, runLaunchFrom } from "../src/node/index.ts";
import { context, getScalars, loadContents } from "./support.ts";

const directory = join(import.meta.dirname, "fixtures/version-1");
const roundToFloats = (...values) => values.map(Math.fround);

async function runFixture(name) {
  const result = await runLaunchFrom(readLaunchFile(join(directory, name)), { folder: directory, context });
  expect(result.memory.flatMap(({ check }) => check?.difference ?? [])).toEqual([]);
  return Object.fromEntries(result.memory.map(({ name }) => [name, getScalars(result, name)]));
}

test("contents", async () => {
  expect(await runFixture("contents.launch.json")).toEqual({
    floats: roundToFloats(0.8408451, 0.29155028, 0.07557735),
    longs: [1n, 2n ** 64n - 1n, 2n ** 53n + 1n],
    ints: [-2, -2, 3, 2],
    bytes: [-1, 0, 1, -1, 0],
    halves: [Number.NaN, -Infinity, 1638 / 16384, -0],
    doubles: [0.1, 0.1],
    pairs: [1, -2, 3, -4],
    points: [1, 2, 3, 4, 5, 6],
  });
});

test("values", async () => {
  expect(await runFixture("values.launch.json")).toEqual({
    particles: [11.5, 11, 2n ** 53n + 6n, 14.5, 14, 2n ** 53n + 7n],
  });
});

test("pictures", async () => {
  expect(await runFixture("pictures.launch.json")).toEqual({
    from: [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 51, 51, 51, 255],
    to: [0, 255, 0, 255, 0, 0, 0, 0, 51, 51, 51, 255, 0, 0, 0, 0],
    grey: [76, 150, 29, 51],
    rgb: roundToFloats(1076, 0, 0, 2150, 1, 0, 3029, 0, 1, 4051, 0.2, 0.2),
    matrix: [1000, 2000, 3000, 4000],
  });
});

test.each([
  ["float", {}, roundToFloats(0.7786755, 0.46072322, 0.47396144, 0.27638358)],
  ["float", { min: -2, max: 6 }, roundToFloats(4.229404, 1.6857858, 1.7916917, 0.21106862)],
  ["double", {}, [0.7786754928529263, 0.46072321734391153, 0.4739614559803158, 0.2763835764490068]],
  ["int", {}, [77, 46, 47, 27]],
  ["int2", { length: 2 }, [77, 46, 47, 27]],
  ["long", {}, [77n, 46n, 47n, 27n]],
  ["uchar", {}, [199, 117, 121, 70]],
  ["char", {}, [71, -11, -7, -58]],
  ["uint", { max: 2 ** 32 - 1 }, [3344385776, 1978791151, 2035648953, 1187058422]],
  ["int", { seed: 2 ** 40 }, [67, 84, 50, 43]],
])("random %s %j", async (type, settings, expected) => {
  expect(await loadContents(type, { generate: "random", length: 4, ...settings })).toEqual(expected);
});

test("generators run on past their first block", async () => {
  expect((await loadContents("int", { generate: "random", length: 10_001 })).at(-1)).toBe(15);
  expect((await loadContents("uchar3", { generate: "iota", length: 5000 })).at(-1)).toBe(14_999 % 256);
  expect((await loadContents("int2", { generate: "iota", length: 5000, min: 1, max: 7 })).at(-1)).toBe(1 + (9999 % 7));
});

test("random floats never reach their limit, though they round", async () => {
  expect(Math.max(...(await loadContents("half", { generate: "random", length: 20_000 })))).toBe(1 - 2 ** -11);
});
