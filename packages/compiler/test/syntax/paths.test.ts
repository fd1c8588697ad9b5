import { expect, test } from "vitest";
import { isAbsolute, joinPath, normalizePath } from "../../src/source/paths.ts";
import { expandSource } from "./support.ts";

test.each([
  ["\\\\wsl.localhost\\Ubuntu\\src\\..\\a.h", "//wsl.localhost/Ubuntu/a.h"],
  ["//host/share/./a.h", "//host/share/a.h"],
  ["//host/../../a.h", "//host/a.h"],
  ["\\\\.\\C:\\a.h", "//./C:/a.h"],
  ["C:\\src\\..\\..\\a.h", "C:/a.h"],
  ["///usr//a.h", "/usr/a.h"],
  ["/../a.h", "/a.h"],
  ["a/../../b/", "../b"],
])("%s is normalized to %s", (path, expected) => {
  expect(normalizePath(path)).toBe(expected);
});

test("normalizePath is idempotent on every path of up to six components", () => {
  const components = ["/", "\\", ".", "..", "a", "C:"];
  const counterexamples = [];
  let paths = [""];
  for (let length = 1; length <= 6; length++) {
    paths = paths.flatMap((path) => components.map((component) => path + component));
    for (const path of paths) {
      const normalized = normalizePath(path);
      const keepsRoot = !isAbsolute(path) || isAbsolute(normalized);
      if (normalizePath(normalized) !== normalized || !keepsRoot) counterexamples.push(path);
    }
  }
  expect(counterexamples).toEqual([]);
});

test("a file in the root directory is no UNC host", () => {
  expect(joinPath("/", "a.h")).toBe("/a.h");
  expect(expandSource("#include <a.h>", { includePaths: ["/"], files: { "/a.h": "a" } }).text).toBe("a");
});

test("nested includes and #pragma once work under a UNC path", () => {
  const disk = {
    "//wsl.localhost/Ubuntu/include/a.h": '#pragma once\n#include "../b.h"\na',
    "//wsl.localhost/Ubuntu/b.h": "b",
  };
  const options = { includePaths: ["\\\\wsl.localhost\\Ubuntu\\include"], readFile: (path) => disk[path] };
  expect(expandSource("#include <a.h>\n#include <a.h>", options)).toMatchObject({ text: "b a", messages: [] });
});
