import { expect, test } from "vitest";
import { getAccess } from "../../src/entries/ir.ts";
import { findInstructions } from "../lower/support.ts";
import { prepareStatements } from "./support.ts";

const prelude = "int pick(int last, int k) { int t[] = { 1, last }; return t[k]; }";

function findLoadedTables(statements) {
  const loads = findInstructions(prepareStatements(statements, { prelude }).body.instructions, "load");
  return loads.map((load) => getAccess(load).object).filter(({ name }) => name === "t");
}

test.each([
  ["const int t[] = { 3, -1, 0 }; p[i] = t[i];", Int32Array.of(3, -1, 0)],
  ["float t[3] = { -0.0f, 1.5f }; p[i] = t[i];", Float32Array.of(-0, 1.5, 0)],
  ["const long t[] = { -2, 1L << 40 }; p[i] = t[i] >> n;", BigInt64Array.of(-2n, 1n << 40n)],
  ["const short t[200] = { [199] = -7 }; p[i] = t[i];", new Int16Array(200).fill(-7, 199)],
  ["p[i] = pick(5, i) + pick(5, n);", Int32Array.of(1, 5)],
])("%s reads one shared table", (statements, expected) => {
  const [table] = findLoadedTables(statements);
  expect(table.space).toBe("constant");
  expect(table.contents).toEqual(new Uint8Array(expected.buffer));
});

test.each([
  "int t[] = { 1, n }; p[i] = t[i];",
  "int t[] = { 1, 2 }; t[n] = 0; p[i] = t[i];",
  "int t[] = { 1, 2 }; if (n) t[0] = 3; p[i] = t[i];",
  "int t[] = { 1, 2 }; p[i] = t[i]; t[0] = 3; q[i] = t[n];",
  "volatile int t[] = { 1, 2 }; p[i] = t[i];",
  "p[i] = pick(5, i) + pick(6, n);",
])("%s keeps its private array", (statements) => {
  expect(new Set(findLoadedTables(statements).map(({ space }) => space))).toEqual(new Set(["private"]));
});
