import { describeOnEachDevice } from "@ndrange/testing";
import { expect, test } from "vitest";
import { runExample } from "./support.ts";

const granted = ["require: granted", "prefer: on-chip memory"];
const refused = [expect.stringMatching(/^require: refused.*has no on-chip memory/), "prefer: ordinary memory"];

describeOnEachDevice("examples", (device) => {
  test("the reduction adds up 1 to 50,000", () => {
    expect(runExample("reduction/sum.ts", "--device", device)).toEqual([
      "50000 -> 391, with 512 bytes of local memory",
      "391 -> 4, with 512 bytes of local memory",
      "4 -> 1, with 512 bytes of local memory",
      `Sum: ${(50_000 * 50_001) / 2}`,
    ]);
  });

  test("the extensions place a table, and replay a launch with new points", () => {
    const formatExpectedLine = (...points) =>
      `At ${points.join(", ")}: ${points.map((x) => x ** 3 - 7 * x ** 2 + 5 * x + 11).join(", ")}`;
    expect(runExample("extensions/polynomial.ts", "--device", device)).toEqual([
      ...(device === "cpu" ? refused : granted),
      formatExpectedLine(0, 1, 2, 3),
      formatExpectedLine(10, 20, 30, 40),
    ]);
  });
});

test("the race is found on both tiles, and the fixed kernel computes the product", () => {
  const indices = [0, 1, 2, 3, 4, 5, 6, 7];
  const firstRow = indices.map((column) => indices.reduce((sum, k) => sum + k * (8 * k + column), 0));
  expect(runExample("race/find-race.ts")).toEqual([
    "data-race on 'as', between lines 12 and 15",
    "data-race on 'bs', between lines 13 and 15",
    `No bugs. The first row is ${firstRow.join(" ")}`,
  ]);
});
