import { expect, test } from "vitest";
import { findInstructions, repeatText } from "../lower/support.ts";
import { prepareStatements } from "./support.ts";

const countInstructionsOfKind = (statements, kind) =>
  findInstructions(prepareStatements(statements).body.instructions, kind).length;

test("narrows a 64-bit hash that uses each step twice without visiting every path", () => {
  const steps = repeatText(64, (k) => `h = (h << 5) + h + q[${k}];`);
  expect(countInstructionsOfKind(`ulong h = n; ${steps} *p = h;`, "load")).toBe(65);
});

test("negates a disjunction of any length", () => {
  const terms = repeatText(5000, (k) => `b = b || n == ${k};`);
  expect(countInstructionsOfKind(`bool b = i; ${terms} if (!b) *p = 1;`, "store")).toBe(1);
});
