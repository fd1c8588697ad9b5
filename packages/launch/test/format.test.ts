import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toJSONSchema } from "zod/mini";
import { createEditorSchema } from "../src/format/schema.ts";
import { parseLaunch, updateLaunchText } from "../src/index.ts";

const base = { version: 1, source: "k.cl" };

test.each([
  [
    '{\n "future": 1,\n "version": 2 }',
    "3:13: this launch has version 2, but this release of ndrange reads only version 1",
  ],
  ['{ "source": "k.cl" }', '1:1: a launch must say "version": 1'],
  ['{ "version": 1, "source": "k.cl",\r\n "globals": [1] }', '2:2: unknown key "globals"; did you mean "global"?'],
  ['\ufeff{ "version": 1, "source": "k.cl", "local": [0] }', "1:45: local[0] must be at least 1"],
  ['{ "version": 1, "source": "k.cl", "options": "-x" }', "1:46: unknown build option"],
  ['{ "version": 1 "source": "k.cl" }', "1:16: expected ','"],
  ["[]", "1:1: the file must be an object"],
])("%j is rejected", (text, message) => {
  expect(() => parseLaunch(text, "k.launch.json")).toThrow(
    expect.objectContaining({
      name: "LaunchError",
      file: "k.launch.json",
      message: expect.stringContaining(`k.launch.json:${message}`),
    }),
  );
});

test("every key of the JSON Schema has a description for editors", () => {
  const undocumentedKeys = [];
  JSON.stringify(toJSONSchema(createEditorSchema()), (key, value) => {
    if (key === "properties") undocumentedKeys.push(...Object.keys(value).filter((name) => !value[name].description));
    return value;
  });
  expect(undocumentedKeys).toEqual(["$schema"]);
});

test("a new file has its keys in order, and writes -0 and NaN as strings", () => {
  expect(updateLaunchText(undefined, { args: { a: [-0, Number.NaN] }, global: [2], ...base })).toBe(
    '{\n  "version": 1,\n  "source": "k.cl",\n  "global": [2],\n  "args": {"a": ["-0", "NaN"]}\n}\n',
  );
});

test("an update changes only what differs, in the file's own style", () => {
  const joinLines = (...texts) => `\ufeff${texts.join("\r\n")}\r\n`;
  const before = joinLines(
    ...["// top", "{", '\t"version": 1, "source": "k.cl",', '\t"defines": { "K": 2.0 },', '\t"seed": 3,'],
    ...['\t"local": [8 /* a warp? */],', '\t"global": [ // wide', "\t\t64],", '\t"tune": {},'],
    ...['\t"args": { "n": 1e3, "old": 0 } // last', "}"],
  );
  const launch = { ...base, defines: { K: "2.0" }, global: [8, 8], args: { n: 1000, m: 2 }, kernel: "k" };
  expect(updateLaunchText(before, launch)).toBe(
    joinLines(
      ...["// top", "{", '\t"version": 1, "source": "k.cl",', '\t"defines": { "K": 2.0 },'],
      ...["\t/* a warp? */", '\t"global": // wide', "\t[8, 8],", '\t"tune": {},'],
      ...['\t"args": { "n": 1e3, "m": 2 }, // last', '\t"kernel": "k"', "}"],
    ),
  );
});

test("any update keeps every comment, and reads back as the launch", async () => {
  const key = fc.constantFrom("a", "b", "c", "//", "é");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.nat(3),
      key,
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { noNullPrototype: true }),
    ),
  }));
  const launch = fc.record(
    { args: fc.dictionary(key, value, { noNullPrototype: true }), seed: fc.nat(1), kernel: key },
    { requiredKeys: [], noNullPrototype: true },
  );
  const gaps = fc.iterator(fc.constantFrom("", "", " ", "\n  ", "/*#*/", " //#\n", "/*#,\n}*/"), {
    minLength: Infinity,
  });
  const property = fc.property(launch, launch, gaps, fc.boolean(), (old, next, gap, hasTrailingCommas) => {
    let count = 0;
    const plain = JSON.stringify({ ...old, ...base }).replace(/(?<![[{])[\]}]/g, hasTrailingCommas ? ",$&" : "$&");
    const text = plain.replace(
      /"[^"]*"|\d+|./g,
      (token) => token + gap.next().value.replace("#", () => `#${count++};`),
    );
    const updated = updateLaunchText(text, { ...base, ...next });
    expect(updated.match(/#\d+;/g)).toEqual(text.match(/#\d+;/g));
    expect(parseLaunch(updated, "k")).toEqual({ ...base, ...next });
    expect(updateLaunchText(updated, { ...base, ...next })).toBe(updated);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(["{ nonsense", '{ "version": 2 }'])("%s is not updated", (text) => {
  expect(() => updateLaunchText(text, base)).toThrow(expect.objectContaining({ name: "LaunchError" }));
});
