/**
 * Golden tests for a pass table. `golden/TABLE/PASS.ir`, beside the test file, holds the cases of one pass:
 *
 *     === what the case shows
 *     --- with {"option": 1}      optional: the argument of `createContext`
 *     ...the input...
 *     --- expected                or `--- unchanged`, with nothing after it
 *     ...the IR after the pass and its cleanup...
 *
 * `vitest run -u` rewrites the expected sections. It never turns `expected` into `unchanged`, or the reverse.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseProcedure, validate } from "../../src/entries/ir.ts";
import { runPasses } from "../../src/entries/passes.ts";

const casePattern = /^=== (.+)\n(?:--- with (.+)\n)?([\s\S]*?)^--- (expected|unchanged)\n/m;

function readCases(path) {
  return readFileSync(path, "utf8")
    .split(/^(?==== )/m)
    .map((text) => {
      const match = casePattern.exec(text);
      if (!match) throw new Error(`${path}: a case needs "=== TITLE", then "--- expected" or "--- unchanged"`);
      const [header, title, options = "{}", input, outcome] = match;
      return { header, title, options: JSON.parse(options), input, isUnchanged: outcome === "unchanged" };
    });
}

export function parseValidProcedure(text) {
  const procedure = parseProcedure(text);
  validate(procedure);
  return procedure;
}

/**
 * `createContext(options, input)` returns the table's context. `parseInput(text, passName, options)` returns the input
 * of a pass, by default scalar IR. The `unconditional` passes change any input, so they have no unchanged case.
 */
export function testPassTable(
  table,
  testDirectory,
  { createContext, parseInput = parseValidProcedure, unconditional = [] },
) {
  const directory = join(testDirectory, "golden", table.name);

  function runCase(pass, { input, options }) {
    const ir = parseInput(input, pass.name, options);
    const output = runPasses({ ...table, passes: [pass] }, ir, createContext(options, ir));
    table.format.verify(output);
    return table.format.print(output);
  }

  describe(table.name, () => {
    test("has a pass for each golden file, and a golden file for each pass", () => {
      expect(table.passes.map(({ name }) => `${name}.ir`).sort()).toEqual(readdirSync(directory).sort());
    });

    describe.each(table.passes.map((pass) => [pass.name, pass]))("%s", (name, pass) => {
      const path = join(directory, `${name}.ir`);

      test("matches its golden file", async () => {
        const sections = readCases(path).map((each) => {
          const output = runCase(pass, each);
          if (!unconditional.includes(name)) {
            const input = table.format.print(parseInput(each.input, name, each.options));
            if (each.isUnchanged) expect(output, each.title).toBe(input);
            else expect(output, each.title).not.toBe(input);
          }
          return each.isUnchanged ? each.header : `${each.header}${output.trimEnd()}\n`;
        });
        await expect(sections.join("\n")).toMatchFileSnapshot(path);
      });

      test("has a case that it changes and, unless it is unconditional, one that it must not", () => {
        const outcomes = new Set(readCases(path).map(({ isUnchanged }) => isUnchanged));
        expect(outcomes).toEqual(new Set(unconditional.includes(name) ? [false] : [false, true]));
      });

      for (const cleanup of pass.cleanup ?? []) {
        test(`has a case that needs its cleanup ${cleanup.name}`, () => {
          const mutant = { ...pass, cleanup: pass.cleanup.filter((each) => each !== cleanup) };
          expect(readCases(path).some((each) => runCase(mutant, each) !== runCase(pass, each))).toBe(true);
        });
      }
    });
  });
}
