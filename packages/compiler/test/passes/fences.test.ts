import { expect, test } from "vitest";
import { findLines, printPreparedIr } from "./support.ts";

const countLoadsOfP = (statements) => findLines(printPreparedIr(statements), "load @p").length;

test("a load is not reused across a fence", () => {
  const surroundWithLoads = (middle) => `int a = p[i]; ${middle}; q[i] = a + p[i];`;
  expect(countLoadsOfP(surroundWithLoads(""))).toBe(1);
  expect(countLoadsOfP(surroundWithLoads("mem_fence(CLK_GLOBAL_MEM_FENCE)"))).toBe(2);
});

test("a load is not hoisted out of a loop with a fence", () => {
  const text = printPreparedIr(
    "int sum = 0; for (int k = 0; k < n; k++) { read_mem_fence(2); sum += p[0]; } p[1] = sum;",
  );
  expect(text).toMatch(/memory fence.*load @p/s);
});
