import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { findJsonLocation, JsonError, parseJson } from "../src/json/index.ts";
import { definesSchema, pathSchema } from "../src/json/schemas.ts";

const argument = z.union([z.number(), z.null(), z.strictObject({ length: z.int().check(z.minimum(1)) })]);
const schema = z.strictObject({
  source: pathSchema,
  includePaths: z.optional(z.array(pathSchema).check(z.maxLength(2))),
  device: z.optional(z.enum(["cpu", "webgpu"])),
  defines: z.optional(definesSchema),
  args: z.optional(z.record(z.string(), argument)),
});
const parse = (text) => parseJson(text, "a.json", schema);
const parseAny = (text) => parseJson(text, "a.json", z.unknown());

test("comments, trailing commas, CRLF and a byte order mark are accepted", () => {
  expect(parse('\ufeff// note\r\n{ "source": /* here */ "é.cl", "includePaths": ["a",], }')).toEqual({
    source: "é.cl",
    includePaths: ["a"],
  });
});

test("plain JSON reads as JSON.parse reads it", async () => {
  const keepsSpelling = (text) => /\d{16}/.test(text);
  await fc.assert(
    fc.property(fc.json({ maxDepth: 4 }), (text) => {
      fc.pre(!keepsSpelling(text));
      expect(JSON.stringify(parseAny(text))).toBe(JSON.stringify(JSON.parse(text)));
    }),
    { seed: 1 },
  );
});

test("a number keeps its source text where a double would lose information", () => {
  const text = '{ "defines": { "A": 2.0, "B": 2, "C": [1e3, 0.5] }, "x": [2.0, 9007199254740993] }';
  expect(parseAny(text)).toEqual({ defines: { A: "2.0", B: 2, C: ["1e3", 0.5] }, x: [2, "9007199254740993"] });
});

test.each([
  ["", "1:1: the file is empty; it must hold an object, such as {}"],
  ['{\n  "source": "a"\n  "device": "cpu"\n}', "3:3: expected ',' before this"],
  ['\ufeff{ "source": "a", "source": "b" }', '1:18: "source" is given twice'],
  ["{\r  source: 1 }", '2:3: "source" is not JSON; keys and text go in straight double quotes'],
  ['{ "source": "..\\inc" }', "1:13: this string has a bad escape; in a path, write / or \\\\ for each backslash"],
  ['{ "source": "a\\new" }', '1:13: source must have / or \\\\ between directories, but is "a\\new"'],
  ['{ "source": 1e999 }', "1:13: this number is too large"],
  ["[]", "1:1: the file must be an object, but is []"],
  ["{}", "1:1: source is missing"],
  ['{ "sorce": "a" }', '1:3: unknown key "sorce"; did you mean "source"?'],
  ['{ "include": [] }', '1:3: unknown key "include"; did you mean "includePaths"?'],
  ['{ "zzz": 1 }', '1:3: unknown key "zzz"; the keys are source, includePaths, device, defines, args'],
  ['{ "source": "a", "device": "gpu" }', '1:28: device must be "cpu" or "webgpu", but is "gpu"'],
  ['{ "source": "a", "includePaths": ["a", 2] }', "1:40: includePaths[1] must be a string, but is 2"],
  ['{ "source": "a", "defines": ["N=1"] }', '1:29: defines must be an object, but is ["N=1"]'],
  ['{ "source": "a", "defines": { "N=1": 1 } }', `1:31: the key "N=1" in defines must be a macro's name`],
  ['{ "source": "a", "args": { "x": "" } }', '1:33: args.x must be a number, null or an object, but is ""'],
  ['{ "source": "a", "args": { "x": { "length": 0 } } }', "1:45: args.x.length must be at least 1, but is 0"],
  [
    '{ "source": "a", "args": { "x": { "lenght": 1 } } }',
    '1:35: unknown key "lenght" in args.x; did you mean "length"?',
  ],
])("%j is rejected", (text, message) => {
  expect(() => parse(text)).toThrow(expect.objectContaining({ name: "JsonError", message: `a.json:${message}` }));
});

test("nesting and size have limits", () => {
  expect(parseAny(`${"[".repeat(64)}7${"]".repeat(64)}`).flat(64)).toEqual([7]);
  expect(() => parseAny("[".repeat(100_000))).toThrow("1:65: objects and lists nest more than 64 deep");
  expect(() => parseAny(" ".repeat(2 ** 24 + 1))).toThrow("larger than 16 MiB");
});

test("a damaged file gives a value or an error inside the text", async () => {
  const text = '{ "source": "a", /* b */ "args": { "x": { "length": 4 }, "y": null }, "includePaths": ["c"] }';
  const junk = fc.constantFrom("", "{", "}", "[", "]", ",", ":", '"', "/*", "\\", "1", "-", "\0");
  await fc.assert(
    fc.property(fc.nat(text.length), fc.nat(6), junk, (start, length, insert) => {
      try {
        expect(parse(text.slice(0, start) + insert + text.slice(start + length)).source).toBeTypeOf("string");
      } catch (error) {
        expect(error).toBeInstanceOf(JsonError);
        expect(error.column).toBeLessThan(text.length + 4);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a missing value has the location of its parent", () => {
  expect(findJsonLocation('{\n "args": {} }', "a.json", ["args", "x"])).toEqual({
    file: "a.json",
    line: 2,
    column: 10,
  });
});
