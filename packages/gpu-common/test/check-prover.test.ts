import { compile, geometryOffsets, slotOffsets } from "@ndrange/compiler";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cpu } from "../../compiler/test/lower/support.ts";
import { createStoreProver } from "../src/planning/check-prover.ts";

/**
 * A 32 x 8 launch in groups of 16 x 4, with `n` = 20. Returns a predicate: whether all bounds checks are proved for a
 * `p` of `length` elements.
 */
function createProver(statements) {
  const source = `kernel void k(global int *p, global const int *data, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    ${statements}
  }`;
  const [kernel] = compile(source, { target: cpu }).kernels;
  const [p, , n] = kernel.parameters;
  const argumentBuffer = new Int32Array(kernel.argumentBufferSize / 4);
  argumentBuffer.set([32, 8, 1], geometryOffsets.globalSize / 4);
  argumentBuffer.set([16, 4, 1], geometryOffsets.localSize / 4);
  argumentBuffer.set([2, 2, 1], geometryOffsets.groupCount / 4);
  argumentBuffer[n.offset / 4] = 20;
  const prover = createStoreProver(kernel);
  return (length) =>
    prover.findUnprovedChecks(argumentBuffer.with((p.offset + slotOffsets.size) / 4, 4 * length)).length === 0;
}

test.for([
  ["p[x] = 1;", 32],
  ["if (4 * x < n) p[x] = 1;", 5],
  ["p[y * get_global_size(0) + x] = 1;", 256],
  ["if (x < n) p[y * n + x] = 1;", 160],
  ["if (x >= n || y >= 5) return; p[y * 20 + x] = 1;", 100],
  ["if (x > 0 && x <= n) p[x - 1] = 1;", 20],
  ["if (x != 0) p[x - 1] = 1;", 31],
  ["if (x == 3) p[x] = 1;", 4],
  ["int i = y * 32 + x; if (i < n) p[n + 2 * i] = 1;", 59],
  ["int i = get_group_id(0) * get_local_size(0) + get_local_id(0); if (i < n) p[n + i] = 1;", 40],
  ["long i = x; if (i < n) p[i] = 1;", 20],
  ["if (get_local_id(0) == 0) p[get_group_id(0)] = 1;", 2],
  ["for (int i = 0; i < n; i++) p[x * n + i] = 1;", 640],
  ["for (int i = n - 1; i >= 0; i--) p[i] = x;", 20],
  ["for (uint i = x; i < 5 * n; i += get_global_size(0)) p[i] = 1;", 100],
  ["for (int i = 0; i < n; i += 5) p[i + 4] = x;", 20],
  ["for (int i = 0; i < n; i += 8) p[i + 7] = x;", 24],
  ["for (int i = get_local_id(1); i < 2 * n; i += get_global_size(1)) p[i + 8] = x;", 44],
  ["int low = 2 * x - (x & 7); p[low] = p[low + 8] = 1;", 64],
  ["for (int i = n; i > 0; i >>= 1) p[i] = x;", 21],
  ["for (int i = 1; i < n; i *= 2) p[i] = x;", 20],
  ["for (int i = 0; i < n; i++) for (int j = i; j < n; j++) p[i * n + j] = x;", 400],
  ["for (int i = 0; i < n; i++) { if (data[i] == x) break; p[i] = x; }", 20],
  ["for (int i = 0; i < n; i++) { if (data[i] == x) continue; p[i] = x; }", 20],
  ["if (x < n && data[x]) p[x] = 1;", 20],
  ["p[data[x] & 63] = 1;", 64],
  ["p[clamp(data[x], 0, n - 1)] = 1;", 20],
  ["uint i = data[x]; if (i < n) atomic_inc(p + i);", 20],
  ["uint i = atomic_inc(p); if (i < n) p[i + 1] = x;", 21],
  ["vstore4((int4)(y), x, p);", 128],
  ["if (n > 20) p[data[x]] = 1; else p[0] = 1;", 1],
])("%s is proved for exactly %i elements", ([statements, length]) => {
  const isProved = createProver(statements);
  expect([length, length - 1, length].map(isProved)).toEqual([true, false, true]);
});

test.for([
  "p[data[x]] = 1;",
  "p[x - 1] = 1;",
  "if (x < n || data[x]) p[n - 1 - x] = 1;",
  "if (data[x] < n) p[data[x]] = 1;",
  "if ((uint)x < (uint)-n) p[x - n] = 1;",
  "if (x < n || y < 1) p[n - 1 - x] = 1;",
  "if (x + 0x7ffffff0u < 0x7ffffff8u) {} else p[20 - x] = 1;",
  "for (int i = 0; i < n; i += data[x]) p[i] = 1;",
  "for (int i = 1; i < n; i += 0x7fffffff) p[i] = 1;",
  "for (int i = n; data[i]; i--) p[i] = 1;",
  "int i; if (data[x]) i = 0; else i = data[y]; p[i] = 1;",
  "local int t[15]; t[get_local_id(0)] = x; p[0] = t[1];",
  "int own[19]; for (int i = 0; i < n; i++) own[i] = x; p[0] = own[y];",
])("%s is not proved", (statements) => {
  expect(createProver(statements)(2 ** 20)).toBe(false);
});

/**
 * Random integer expressions, which have the same value in OpenCL C and in JavaScript because `| 0` wraps each
 * operation.
 */
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 2, depthSize: "small" },
    fc.constantFrom("x", "x", "y", "n", "i", "i", "1", "3", "20", "(-2)", "2147483647"),
    fc.tuple(tie("expression"), fc.constantFrom("+", "+", "-", "&", "|"), tie("expression")).map(joinOperation),
    fc
      .tuple(tie("expression"), fc.constantFrom("*", "/", "%", ">>", "<<"), fc.constantFrom("2", "3", "n"))
      .map(joinOperation),
  ),
}));
const comparison = fc
  .tuple(expression, fc.constantFrom("<", "<=", ">", ">=", "==", "!="), expression)
  .map(joinOperation);
const condition = fc.oneof(
  comparison,
  fc.tuple(comparison, fc.constantFrom("&&", "||"), comparison).map(joinOperation),
);

function joinOperation([left, operator, right]) {
  return `((${left} ${operator} ${right}) | 0)`;
}

test("no kernel is proved for a buffer that one of its stores overruns", async () => {
  let provedCount = 0;
  const step = fc.constantFrom("i + 1", "i + n", "i + 3", "i + y", "i - 3", "i * 2", "i >> 1", "i + 2147483647");
  const start = fc.constantFrom("0", "x", "n", "y - 1");
  const property = fc.property(start, condition, step, condition, expression, (first, test, next, guard, index) => {
    const loop = `for (i = ${first}, count = 0; ${test} && count < 40; i = (${next}) | 0, count++) if (${guard})`;
    const findLargestIndex = new Function(
      "x, y, n",
      `let i, count, largest = 0; ${loop} largest = Math.max(largest, (${index} << 2) >>> 2); return largest;`,
    );
    const largest = Math.max(...Array.from({ length: 256 }, (_, item) => findLargestIndex(item % 32, item >> 5, 20)));
    const isProved = createProver(`int i, count; ${loop} p[${index}] = x;`);
    if (largest > 0) expect(isProved(largest)).toBe(false);
    if (isProved(2 ** 28)) provedCount++;
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect(provedCount).toBeGreaterThan(50);
});
