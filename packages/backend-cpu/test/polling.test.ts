import { createContext } from "@ndrange/core";
import { expect, test } from "vitest";
import { findCounterRange, maximumUnpolledDistance } from "../src/native/machine/counted-loops.ts";
import { findRowPrefetches } from "../src/native/machine/prefetch.ts";
import { avx2Target } from "../src/native/x64/target.ts";
import { createWasmTarget } from "../src/wasm/target.ts";
import { instructionSets } from "./instruction-sets.ts";
import { buildVariant } from "./variants.ts";

const wasmTarget = createWasmTarget({ fusedMultiplyAdd: true, relaxedSimd: true });
const step = "sum = sum * sum + in[n];";

/** The innermost loop of a kernel that runs one work-item at a time. */
function buildInnermostLoop(statements, target = avx2Target) {
  const { instructions } = buildVariant(`float sum = 0; ${statements} out[j] = sum`, target, [1, 1, 1]);
  return instructions.findLast(({ kind }) => kind === "loop");
}

test.each([
  ["for (int m = 0; m < 100; m++) for (int n = m + 1; n < 100; n++)", false],
  ["for (int m = 0; m < 100; m++) for (int n = m; n > 0; n--)", false],
  ["for (int n = 0; n < (j & 255); n++)", false],
  ["for (int m = 0; m < j; m++) for (int n = 0; n < m; n++)", true],
  ["for (int m = -2000000000; m < 100; m++) for (int n = m; n < 100; n++)", true],
  ["for (int m = 0; m < 100; m++) for (uint n = 0; n < m - 1; n++)", true],
])("whether the inner loop of %s polls", (loops, expected) => {
  expect(buildInnermostLoop(`${loops} ${step}`).pollCost !== undefined).toBe(expected);
});

test.each([
  ["int n = indices[0]; n < j; n++", true],
  ["int n = j; n > 0; n--", true],
  ["int n = j; n > 0 && in[n - 1] > sum; n--", true],
  ["uint n = 0; n < j; n += 4", true],
  ["uint n = indices[0]; n < j; n += 4", false],
  ["uint n = indices[0]; n <= j; n++", true],
  ["int n = j; n >= 0; n--", true],
  ["int n = 0; n < j; n--", false],
  ["int n = 0; n < indices[n]; n++", false],
])("whether for (%s) gets a version without a poll", (control, expected) => {
  expect(findCounterRange(buildInnermostLoop(`for (${control}) ${step}`)) !== undefined).toBe(expected);
});

test("a load in a loop's condition is speculated only if no load can trap", () => {
  const search = `for (int n = j; n > 0 && in[n - 1] > sum; n--) ${step}`;
  const hasBranch = (target) => buildInnermostLoop(search, target).head.instructions.some(({ kind }) => kind === "if");
  expect([hasBranch(avx2Target), hasBranch(wasmTarget)]).toEqual([false, true]);
});

test.each([
  ["for (int n = indices[0]; n < j; n++) sum += in[n] * out[indices[n]];", 2],
  ["for (int n = 0; n < j; n++) sum += in[n] * out[indices[n]];", 0],
])("the streams that are prefetched before %s", (loop, expected) => {
  expect(findRowPrefetches(buildInnermostLoop(loop))).toHaveLength(expected);
});

const source = `kernel void k(global const int *bounds, global const int *table, global int2 *out) {
  int i = get_global_id(0), start = bounds[2 * i], end = bounds[2 * i + 1], n;
  uint hash = 1;
  for (n = start; n < end; n++) hash = hash * 31 + n;
  for (; n > start && table[(n - 1) & 3] != 0; n--) hash = hash * table[(n - 1) & 3] ^ n;
  out[i] = (int2)(hash, n);
}`;

test.each(instructionSets)("both versions of a counted loop run every iteration on %s", async (instructionSet) => {
  const counts = [-1, 0, 1, maximumUnpolledDistance, maximumUnpolledDistance + 1];
  const ranges = [...counts.map((count) => [-5, count - 5]), [2 ** 31 - 1, -(2 ** 31)]];
  const expected = ranges.flatMap(([start, end]) => {
    let hash = 1;
    for (let n = start; n < end; n++) hash = (Math.imul(hash, 31) + n) | 0;
    for (let n = end; n > start; n--) hash = Math.imul(hash, 3 + 2 * ((n - 1) & 3)) ^ n;
    return [hash, start];
  });
  using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
  const program = await context.buildProgram(source);
  const output = context.createBuffer({ size: 4 * expected.length });
  const inputs = [ranges.flat(), [3, 5, 7, 9]].map((values) => context.createBuffer({ data: Int32Array.from(values) }));
  context.queue.launch(program.kernel("k"), { global: [ranges.length], local: [1], args: [...inputs, output] });
  expect([...(await context.queue.read(output, Int32Array))]).toEqual(expected);
});
