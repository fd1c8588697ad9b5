import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { observePasses, runPasses } from "../../src/entries/passes.ts";

afterEach(() => vi.restoreAllMocks());

/** Its IR is a number, which is valid unless it is negative. */
function createTable(...passes) {
  function verify(ir) {
    if (ir < 0) throw new Error("negative");
  }
  return { name: "numbers", format: { print: String, verify }, passes };
}

const double = { name: "double", run: (ir) => 2 * ir };
const add = { name: "add", run: (ir, { step }) => ir + step, cleanup: [double] };

test("a cleanup runs only after a change, and an observer sees each run until it is removed", () => {
  const table = createTable({ name: "parse", run: Number }, add);
  const runs = [];
  const stopObserving = observePasses(({ name, cleanupOf, print }) => runs.push([name, cleanupOf, print()]));
  expect(runPasses(table, "3", { step: 1 })).toBe(8);
  stopObserving();
  expect(runPasses(table, "3", { step: 0 })).toBe(3);
  expect(runs).toEqual([
    ["parse", undefined, "3"],
    ["add", undefined, "4"],
    ["double", "add", "8"],
  ]);
});

test("a pass's time excludes nested passes and observers", () => {
  let clock = 0;
  vi.spyOn(performance, "now").mockImplementation(() => clock);
  const inner = { name: "inner", run: () => (clock += 10) };
  const outer = { name: "outer", run: (ir) => runPasses(createTable(inner), ir) + ++clock };
  const times = {};
  onTestFinished(
    observePasses(({ name, milliseconds }) => {
      times[name] = milliseconds;
      clock += 100;
    }),
  );
  runPasses(createTable(outer), 0);
  expect(times).toEqual({ inner: expect.closeTo(10), outer: expect.closeTo(1) });
});

test("every test verifies the IR after every pass", () => {
  const table = createTable(add, { name: "repair", run: Math.abs });
  expect(() => runPasses(table, 0, { step: -1 })).toThrow("The pass add of the table numbers produced invalid IR");
});
