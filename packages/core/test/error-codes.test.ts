import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const findMatches = (path, pattern) => readFileSync(new URL(path, import.meta.url), "utf8").match(pattern);

test("docs/errors.md has one row for each ErrorCode, and no other", () => {
  const declared = findMatches("../src/error.ts", /(?<=^ {2}\| ")[A-Z_]+/gm);
  expect(declared).toContain("INVALID_VALUE");
  expect(findMatches("../../../docs/errors.md", /(?<=^\| `)[A-Z_]+/gm).toSorted()).toEqual(declared.toSorted());
});
