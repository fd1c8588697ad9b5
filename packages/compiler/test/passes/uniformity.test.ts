import { expect, test } from "vitest";
import { analyzeUniformity, readsSharedMemory, uniform } from "../../src/entries/passes.ts";
import { findInstructions } from "../lower/support.ts";
import { prepareStatements } from "./support.ts";

/** The stride of the last stored value across an aligned gang of 8 lanes, or undefined if it is varying. */
function getStoredStride(statements) {
  const procedure = prepareStatements(statements);
  const getShape = analyzeUniformity(procedure, {
    lanes: 8,
    getIdShape: ({ scope, axis }) => (scope !== "group" && axis === 0 ? { stride: 1, trailingZeros: 3 } : uniform),
    isShared: readsSharedMemory,
  });
  return getShape(findInstructions(procedure.body.instructions, "store").at(-1).value)?.stride;
}

test.each([
  ["*p = n * n;", 0],
  ["*p = get_local_id(1) + q[n];", 0],
  ["*p = i >> 3;", 0],
  ["*p = i + n;", 1],
  ["*p = n - 3 * i;", -3],
  ["*p = i & 15;", 1],
  ["for (int j = i; j < n; j += 64) *p = j;", 1],
  ["*p = i >> 2;", undefined],
  ["*p = i & 3;", undefined],
  ["*p = i * n;", undefined],
  ["*p = q[i];", undefined],
  ["*p = atomic_inc(q);", undefined],
  ["*p = *(volatile global int *)q;", undefined],
  ["*p = q[i] ? 1 : 2;", undefined],
  ["int j = 0; while (q[i + j]) j++; *p = j;", undefined],
])("%s has the stride %s", (statements, stride) => {
  expect(getStoredStride(statements)).toBe(stride);
});
