import { expect, test } from "vitest";
import { Diagnostics } from "../../src/source/diagnostics.ts";
import { renderDiagnostics } from "../../src/source/render.ts";
import { expandSource, parseSource } from "./support.ts";

test("shows includes, macros, tabs and fixes", () => {
  const files = { "a.h": "#define BAD 1 + else\nint x = BAD;\n\tint y\n" };
  expect(
    renderDiagnostics(parseSource('#include "a.h"\n\n\n\nint z;', { files }).diagnostics.list),
  ).toBe(`In file included from k.cl:1:
a.h:2:9: error: expected expression
    2 | int x = BAD;
      |         ^~~
a.h:1:17: note: expanded from macro 'BAD'
    1 | #define BAD 1 + else
      |                 ^~~~
In file included from k.cl:1:
a.h:3:7: error: expected ';' after top level declarator
    3 |         int y
      |              ^
      |              ;
`);
});

test.each([
  [{}, ["warning"]],
  [{ suppressWarnings: true, warningsAsErrors: true }, []],
  [{ warningsAsErrors: true }, ["error"]],
])("a warning under %j", (options, severities) => {
  expect(
    expandSource("#warning w", {}, new Diagnostics(options)).diagnostics.list.map(({ severity }) => severity),
  ).toEqual(severities);
});

test("stops after too many errors", () => {
  expect(parseSource("int;+;".repeat(999)).messages.slice(50)).toEqual([expect.stringContaining("too many errors")]);
});
