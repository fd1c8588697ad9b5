import { expect, test } from "vitest";
import { findMismatch } from "../src/compare.ts";

const toFloats = (...values) => Float32Array.from(values);

test("integers must be equal, however large", () => {
  expect(findMismatch(Uint32Array.of(1, 4e9), Uint32Array.of(1, 4e9))).toBeUndefined();
  expect(findMismatch(Uint32Array.of(1, 4e9 + 1), Uint32Array.of(1, 4e9))).toBe(
    "1 of 2 elements differ; [1] is 4000000001, expected 4000000000",
  );
});

test("floats may differ by rounding, but not by one term of a long sum", () => {
  expect(findMismatch(toFloats(1024.01), toFloats(1024))).toBeUndefined();
  expect(findMismatch(toFloats(1024.25), toFloats(1024))).toBeDefined();
});

test("a float near zero is compared relative to the scale of its array", () => {
  expect(findMismatch(toFloats(1e-6, 2), toFloats(0, 2))).toBeUndefined();
  expect(findMismatch(toFloats(1e-6, 2e-6), toFloats(0, 2e-6))).toBeDefined();
});

test.for([NaN, Infinity, -Infinity])("%d matches only itself, and masks no other mismatch", (special) => {
  expect(findMismatch(toFloats(special, 1), toFloats(special, 1))).toBeUndefined();
  expect(findMismatch(toFloats(special), toFloats(1))).toBeDefined();
  expect(findMismatch(toFloats(1), toFloats(special))).toBeDefined();
  expect(findMismatch(toFloats(special, 2), toFloats(special, 1))).toContain("[1] is 2");
});

test("outliers are allowed up to the given fraction", () => {
  const createWithErrors = (count) => new Int32Array(200).fill(1, 0, count);
  expect(findMismatch(createWithErrors(2), createWithErrors(0), 0.01)).toBeUndefined();
  expect(findMismatch(createWithErrors(3), createWithErrors(0), 0.01)).toContain("3 of 200");
});

test("lengths must agree", () => {
  expect(findMismatch(toFloats(1, 2), toFloats(1))).toBe("2 elements, expected 1");
});
