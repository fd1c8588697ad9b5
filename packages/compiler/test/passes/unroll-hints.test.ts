import { expect, test } from "vitest";
import { getDiagnosticMessages } from "../checker/support.ts";
import { findLines, printPreparedIr } from "./support.ts";

const createLoop = (hint, bound) => `\n${hint}\nfor (int j = 0; j < ${bound}; j++) p[j * i] = j;`;

test.each([
  ["", 4, 0],
  ["", 48, 1],
  ["#pragma unroll", 48, 0],
  ["#pragma unroll 24 * 2", 48, 0],
  ["__attribute__((opencl_unroll_hint))", 48, 0],
  ["#pragma unroll", "n", 0],
  ["#pragma unroll 8", 48, 1],
  ["#pragma unroll", 100_000, 1],
  ["#pragma unroll 1", 4, 1],
  ["#pragma nounroll", 4, 1],
])("%j on %s iterations leaves %i loops", (hint, bound, loopCount) => {
  expect(findLines(printPreparedIr(createLoop(hint, bound), { n: 48 }), "loop ")).toHaveLength(loopCount);
});

test.each(["UNDEFINED", "i", "-1"])("the count %s is ignored with a warning", (count) => {
  expect(getDiagnosticMessages(`void f(int *p, int i) { ${createLoop(`#pragma unroll ${count}`, 4)} }`)).toEqual([
    expect.stringMatching(/^warning: unroll count/),
  ]);
});
