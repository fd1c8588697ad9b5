import { expect, test } from "vitest";
import { LruCache } from "../src/lru-cache.ts";

test.each([
  ["get", (cache) => cache.get("a")],
  ["set", (cache) => cache.set("a", 1)],
  ["getOrInsertComputed", (cache) => cache.getOrInsertComputed("a", () => expect.unreachable())],
])("%s makes an entry the most recently used", (_, useEntry) => {
  const cache = new LruCache(2);
  cache.set("a", 1);
  cache.set("b", 2);
  useEntry(cache);
  expect(cache.getOrInsertComputed("c", () => 3)).toBe(3);
  expect(["a", "b", "c"].map((key) => cache.get(key))).toEqual([1, undefined, 3]);
});

test("a computation that throws evicts nothing", () => {
  const cache = new LruCache(1);
  cache.set("a", 1);
  expect(() => cache.getOrInsertComputed("b", () => JSON.parse("{"))).toThrow(SyntaxError);
  expect(cache.get("a")).toBe(1);
});
