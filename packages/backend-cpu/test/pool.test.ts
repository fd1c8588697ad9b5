import { expect, test } from "vitest";
import { countChunksPerQueue } from "../src/runtime/pool.ts";

test.each([
  ["a short launch", 1000, 2 ** 23, 2, 8],
  ["a short launch on many threads", 1000, 2 ** 23, 16, 4],
  ["a long launch", 1000, 2 ** 30, 2, 48],
  ["an unbounded launch", 1000, Infinity, 2, 48],
  ["a launch of few tiles", 3, 2 ** 23, 2, 2],
])("the chunks in each queue of %s", (_, tiles, work, queueCount, expected) => {
  expect(countChunksPerQueue({ tiles, work }, queueCount)).toBe(expected);
});
