import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, globSync, mkdtempSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory } from "@ndrange/testing/temporary-directory";
import { beforeEach, expect, test } from "vitest";
import { computeCacheKey, DiskCache } from "../src/building/disk-cache.ts";
import { encodeKeyPart } from "../src/building/key-encoding.ts";

const getPath = createTemporaryDirectory({});
let directory = "";
beforeEach(() => {
  directory = mkdtempSync(getPath("cache-"));
});

const key = computeCacheKey("a");
const contents = Buffer.from("some code");
const listEntries = (directory) => globSync(join(directory, "*/*"));

test("only its owner can read an entry", () => {
  const cache = new DiskCache(join(directory, "cache"));
  expect(cache.read(key)).toBeUndefined();
  cache.write(key, contents);
  expect(cache.read(key)).toEqual(contents);
  const paths = globSync(join(directory, "*/**"));
  expect(paths.sort().map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700, 0o600]);
});

test("an entry that is truncated, changed in any byte or renamed is a miss", () => {
  const cache = new DiskCache(directory);
  cache.write(key, contents);
  const [path] = listEntries(directory);
  const entry = readFileSync(path);
  for (const [index, byte] of entry.entries()) {
    for (const damaged of [entry.subarray(0, index), entry.with(index, byte ^ 1)]) {
      writeFileSync(path, damaged);
      expect(cache.read(key)).toBeUndefined();
    }
  }
  writeFileSync(`${path}0`, entry);
  expect(cache.read(`${key}0`)).toBeUndefined();
  cache.write(key, contents);
  expect(cache.read(key)).toEqual(contents);
});

test("a directory that others can write to is not used", () => {
  const cache = new DiskCache(directory);
  cache.write(key, contents);
  chmodSync(join(listEntries(directory)[0], ".."), 0o777);
  expect(cache.read(key)).toBeUndefined();
  cache.write(`${key}0`, contents);
  expect(listEntries(directory)).toHaveLength(1);
});

test("a directory that can't be created does no harm", () => {
  writeFileSync(join(directory, "file"), "");
  const cache = new DiskCache(join(directory, "file", "cache"));
  cache.write(key, contents);
  expect(cache.read(key)).toBeUndefined();
});

test("eviction keeps the entries that were used last", () => {
  const cache = new DiskCache(directory, 16 * 3 * 4096);
  for (const name of ["a0", "a1", "a2"]) cache.write(name, contents);
  for (const [index, path] of listEntries(directory).sort().entries()) utimesSync(path, index, index);
  cache.read("a0");
  cache.write("a3", contents);
  cache.write("a4", new Uint8Array(3 * 4096));
  expect(["a0", "a1", "a2", "a3", "a4"].filter((name) => cache.read(name))).toEqual(["a0", "a2", "a3"]);
});

test("a reader sees only whole entries while writers race and are killed", async () => {
  const script = `
    import { DiskCache } from ${JSON.stringify(join(import.meta.dirname, "../src/building/disk-cache.ts"))};
    const cache = new DiskCache(${JSON.stringify(directory)});
    for (let value = 0; ; value++) {
      cache.write("a", new Uint8Array(2 ** 18).fill(value));
      if (value === 0) console.log("started");
    }`;
  const writers = [0, 1].map(() => spawn(process.execPath, ["--input-type=module", "-e", script]));
  const cache = new DiskCache(directory);
  const expectWholeEntry = () => {
    const entry = cache.read("a");
    expect(Buffer.alloc(2 ** 18, entry[0]).equals(entry)).toBe(true);
  };
  try {
    await Promise.all(writers.map(({ stdout }) => once(stdout, "data")));
    for (let count = 0; count < 50; count++) expectWholeEntry();
  } finally {
    await Promise.all(writers.map((writer) => writer.kill("SIGKILL") && once(writer, "exit")));
  }
  expectWholeEntry();
});

test("different inputs have different keys", () => {
  const values = [
    0,
    -0,
    Number.NaN,
    Infinity,
    -Infinity,
    null,
    "0",
    new Map([[1, 2]]),
    new Map([[1, 3]]),
    new Set([1]),
    {},
  ];
  expect(new Set(values.map(encodeKeyPart)).size).toBe(values.length);
  expect(computeCacheKey("ab", "c")).not.toBe(computeCacheKey("a", "bc"));
});

test("a recorded miss is reported the next time, is no entry, and replaces none", () => {
  const cache = new DiskCache(directory);
  expect([cache.recordMiss(key), cache.recordMiss(key), cache.read(key)]).toEqual([false, true, undefined]);
  cache.write(key, contents);
  cache.recordMiss(key);
  expect(cache.read(key)).toEqual(contents);
});
