import { expect, test } from "vitest";
import {
  formatLaunchValue,
  parseCount,
  parseList,
  parseNumeral,
  parseSizes,
  parseTypedValue,
} from "../src/editing/parse.ts";

test.each([
  ["1.5f", "float", 1.5],
  ["-.5e1", "float", -5],
  ["-0.0", "float", "-0"],
  ["-inf", "double", "-Infinity"],
  ["NaN", "half", "NaN"],
  ["0xFFu", "uchar", 255],
  ["1e3", "int", 1000],
  ["18446744073709551615UL", "ulong", "18446744073709551615"],
  ["-9223372036854775808", "long", "-9223372036854775808"],
])("%s as a %s", (text, scalar, value) => {
  expect(parseNumeral(text, scalar)).toBe(value);
});

test.each([
  ["abc", "float", '"abc" is not a number'],
  ["1e999", "double", "too large"],
  ["1e39", "float", "too large for float"],
  ["1.5", "int", "not a whole number"],
  ["NaN", "int", "not a whole number"],
  ["128", "char", "holds -128 to 127"],
  ["-1", "uint", "holds 0 to 4294967295"],
])("%s is rejected as a %s", (text, scalar, message) => {
  expect(() => parseNumeral(text, scalar)).toThrow(message);
});

test("a list takes commas or spaces, vectors and structs, and is printed as it is read", () => {
  expect(parseList("1 2,\t-3 ,", "int")).toEqual([1, 2, -3]);
  const values = [{ mass: "NaN", at: [1, 2.5] }, [[1], [2]], "9007199254740993"];
  expect(parseList(formatLaunchValue(values), undefined)).toEqual(values);
  expect(parseList(JSON.stringify(values), undefined)).toEqual([values]);
  expect(() => parseList("[1, 2", "int")).toThrow("bracket");
});

test("a vector accepts one value per lane, or one value to broadcast", () => {
  const createVector = (scalar) => ({ kind: "vector", scalar, width: 2 });
  expect(parseTypedValue(createVector("int"), "[1, 2]")).toEqual([1, 2]);
  expect(parseTypedValue(createVector("float"), "NaN")).toEqual(["NaN", "NaN"]);
  expect(() => parseTypedValue(createVector("int"), "1, 2, 3")).toThrow("Give 2 values, not 3");
  expect(() => parseTypedValue({ kind: "scalar", scalar: "float" }, "1,5")).toThrow("Give one number");
});

test("sizes and counts accept common separators and exponents", () => {
  for (const text of ["640x480", "640 × 480", "640, 480", "640,480", " 640  480 "])
    expect(parseSizes(text, 2)).toEqual([640, 480]);
  expect(["1,024", "1,920 × 1,080", "64,48"].map((text) => parseSizes(text, 1))).toEqual([
    [1024],
    [1920, 1080],
    [64, 48],
  ]);
  expect(parseCount("1e6")).toBe(1e6);
  for (const text of ["0", "-4", "1.5", "1 2 3 4", "8 x"]) expect(() => parseSizes(text)).toThrow("one to three sizes");
});

test("a comma that may separate axes or thousands is rejected unless the axis count decides", () => {
  expect(() => parseSizes("640,480", 1)).toThrow("Write 640 × 480 for 2 axes, or 640480 for one.");
  expect(() => parseSizes("16,777,216", 2)).toThrow("16777216 for one");
});
