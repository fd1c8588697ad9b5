import { contains } from "@ndrange/compiler/ir";
import { createContext } from "@ndrange/core";
import { describe, expect, test } from "vitest";
import { avx2Target } from "../src/native/x64/target.ts";
import { instructionSets } from "./instruction-sets.ts";
import { buildVariant } from "./variants.ts";

test.each([
  ["out[n] = exp(out[n])", true],
  ["if (out[n] > 0) out[n] = n", true],
  ["total = min(total, indices[n])", true],
  ["total += indices[2 * n] + 3", true],
  ["out[n + 1] = out[n]", false],
  ["out[n + j] = out[n]", true],
  ["out[n] *= out[j]", true],
  ["out[2 * n] = out[2 * n + 1]", true],
  ["if (in[n] > 0) total += indices[n]", true],
  ["out[n] = in[indices[n]]", true],
  ["out[2 * n] = out[2 * n + 2]", false],
  ["out[n] = out[indices[n]]", false],
  ["if (total < 9) total += indices[n]", false],
  ["if (in[n] > 0) total += n; else total ^= n", false],
  ["total = in[n] > 0 ? total + 1 : 0", false],
  ["out[n + j] = out[2 * n]", false],
  ["out[n / 2] = n", false],
  ["out[0] = n", false],
  ["sum += in[n]", false],
  ["out[n] = total += n", false],
  ["total = total * 3 + indices[n]", false],
  ["total += total + indices[n]", false],
  ["total += indices[indices[n]]", false],
  ["if (in[n] > 0) break; total += n", false],
  ["out[n] = in[n] - sum; sum = in[n]", true],
  ["out[n] = total + sum; sum = total; total = indices[n] + 1", true],
  ["out[n] = sum; sum = out[n + 1]", false],
  ["out[n] = sum; sum = in[indices[n]]", false],
  ["out[n] = sum; if (in[n] > 0) sum = in[n]", false],
  ["if (in[n] > 0) { total = n; break; }", true],
  ["if (in[n] > 0 || indices[n] == j) { total = n; break; }", true],
  ["if (in[n] > 0 && indices[n] == j) { total = n; break; }", false],
  ["if (in[indices[n]] > 0) { total = n; break; }", false],
  ["total += atomic_inc((global int *)out)", false],
])("whether one work-item's loop over %s is vectorized", (statement, expected) => {
  const body = `int total = 0; float sum = 0; for (int n = 0; n < j; n++) { ${statement}; } out[j] = total + sum`;
  expect(buildVariant(body, avx2Target, [1, 1, 1]).lanes > 1).toBe(expected);
});

test.each([
  ["a segment of integers", "for (int n = indices[i]; n < indices[i + 1]; n++) total += indices[n]", true],
  ["a row of bytes", "for (int n = 0; n < 999; n++) total += ((global uchar *)in)[999 * i + n]", true],
  ["a string", "total = indices[i]; while (in[total] != 0) total++", true],
  ["a few entries", "for (int n = 0; n < 9; n++) if (indices[9 * i + n] == j) { total = n; break; }", false],
  ["adjacent strings", "while (in[i + total] != 0) total++", false],
  ["a column", "for (int n = 0; n < 999; n++) total += indices[64 * n + i]", false],
  ["a sliding window", "for (int n = 0; n < 999; n++) total += indices[i + n]", false],
])("whether the lanes take the iterations of each work-item's loop over %s", (_, loop, expected) => {
  const { procedure } = buildVariant(`int total = 0; ${loop}; out[i] = total`, avx2Target);
  expect(contains(procedure.body.instructions, ({ kind }) => kind === "subGroup")).toBe(expected);
});

test("the remainder of a vectorized loop has only a masked version, which is not cold", () => {
  const { instructions } = buildVariant("for (int n = 0; n < j; n++) out[n] = n", avx2Target, [1, 1, 1]);
  const branches = instructions.filter(({ kind }) => kind === "if");
  const coldRegions = branches.flatMap((each) => [each.consequent, each.alternate]).filter(({ isCold }) => isCold);
  expect(instructions.some(({ kind, mask }) => kind === "store" && mask)).toBe(true);
  expect(coldRegions.filter((region) => region.instructions.some(({ kind }) => kind === "if"))).toEqual([]);
});

const source = `kernel void k(global const int *in, global int *out, global const int *bounds) {
  int group = get_group_id(0), start = bounds[2 * group], end = bounds[2 * group + 1], n, position = 127;
  int sum = 5, maximum = -3;
  long parity = 9;
  global int *row = out + 132 * group;
  for (n = start; n <= end; n++, position--) {
    int x = in[n - start];
    sum += x + 2;
    maximum = max(maximum, x);
    parity ^= (long)x << 20;
    if (x % 3 != 0) row[position] += x ^ n;
  }
  vstore4((int4)(sum, maximum, parity >> 10 ^ parity, n), 32, row);
}`;

test.each(instructionSets)("a vectorized loop has the values of its iterations on %s", async (instructionSet) => {
  const input = Int32Array.from({ length: 128 }, (_, index) => ((index * 7919) % 401) - 200);
  const ranges = [0, 1, 7, 8, 31, 32, 33, 100].map((count) => [-20, count - 21]);
  ranges.push([50, -(2 ** 31)], [2 ** 31 - 70, 2 ** 31 - 2]);
  const expected = ranges.flatMap(([start, end]) => {
    const row = new Array(128).fill(0);
    const values = input.slice(0, Math.max(0, end - start + 1));
    for (const [index, x] of values.entries()) if (x % 3 !== 0) row[127 - index] = x ^ (start + index);
    const parity = values.reduce((bits, x) => bits ^ (BigInt(x) << 20n), 9n);
    const sum = values.reduce((total, x) => total + x + 2, 5);
    return [
      ...row,
      sum,
      Math.max(-3, ...values),
      Number(BigInt.asIntN(32, (parity >> 10n) ^ parity)),
      start + values.length,
    ];
  });
  using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
  const program = await context.buildProgram(source);
  const output = context.createBuffer({ size: 4 * expected.length });
  const args = [
    context.createBuffer({ data: input }),
    output,
    context.createBuffer({ data: Int32Array.from(ranges.flat()) }),
  ];
  context.queue.launch(program.kernel("k"), { global: [ranges.length], local: [1], args });
  expect([...(await context.queue.read(output, Int32Array))]).toEqual(expected);
});

/** Each is valid in OpenCL C and in JavaScript, and has a dependence between iterations at some distances `d`. */
const dependentStatements = [
  "p[200 + n + d] = p[200 + n] + n",
  "p[200 - n] ^= p[200 - n + d] + 1",
  "p[200 + 2 * n] = p[200 + 2 * n + d] + 3",
  "p[200 + 2 * n] = p[201 + 2 * n] + d; p[201 + 2 * n] = n",
  "p[200 + n] += p[200 + d] & 7",
  "p[200 + n] = n; p[200 + n + d] = 99 - n",
];

describe.each(instructionSets)("on %s", (instructionSet) => {
  test.each([
    ["int", Int32Array],
    ["uchar", Uint8Array],
  ])("loops over %s keep their dependences at every distance", async (type, Elements) => {
    const [rowSize, distanceCount, tripCount] = [400, 140, 37];
    const loops = dependentStatements.map((statement) => `for (let n = 0; n < count; n++) { ${statement}; }`);
    const data = Elements.from({ length: loops.length * distanceCount * rowSize }, (_, index) => index * 7);
    const expected = data.slice();
    for (const [position, loop] of loops.entries()) {
      const runLoop = new Function("p", "d", "count", loop);
      for (let group = 0; group < distanceCount; group++)
        runLoop(expected.subarray((group * loops.length + position) * rowSize), group - distanceCount / 2, tripCount);
    }
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program = await context.buildProgram(`kernel void k(global ${type} *p, global const int *counts) {
      int d = get_group_id(0) - ${distanceCount / 2}, count = counts[0];
      p += get_group_id(0) * ${loops.length * rowSize};
      ${loops.join(` p += ${rowSize};`).replaceAll("let", "int")}
    }`);
    const buffer = context.createBuffer({ data });
    const args = [buffer, context.createBuffer({ data: Int32Array.of(tripCount) })];
    context.queue.launch(program.kernel("k"), { global: [distanceCount], local: [1], args });
    const actual = await context.queue.read(buffer, Elements);
    expect(actual.findIndex((value, index) => value !== expected[index])).toBe(-1);
  });

  test("loops over pointers and with steps have the values of their iterations", async () => {
    const groupCount = 80;
    const data = Int32Array.from({ length: 128 }, (_, index) => (index * 37) % 101);
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program = await context.buildProgram(`kernel void k(global const int *in, global int4 *out) {
      int count = get_group_id(0) - 2, sum = 0, maximum = -1, n;
      global const int *p = in + 2;
      for (; p < in + 2 + count; p++) if (*p > 50) sum += in[*p] + p[1];
      for (n = -1; n <= count; n += 4) maximum = in[n + 1] & 1 ? max(maximum, in[n + 2]) : maximum;
      out[count + 2] = (int4)(sum, p - in, maximum, n);
    }`);
    const output = context.createBuffer({ size: 16 * groupCount });
    const args = [context.createBuffer({ data }), output];
    context.queue.launch(program.kernel("k"), { global: [groupCount], local: [1], args });
    const expected = Array.from({ length: groupCount }, (_, group) => {
      let [sum, index, maximum, n] = [0, 2, -1, -1];
      for (; index < group; index++) if (data[index] > 50) sum += data[data[index]] + data[index + 1];
      for (; n <= group - 2; n += 4) if (data[n + 1] & 1) maximum = Math.max(maximum, data[n + 2]);
      return [sum, index, maximum, n];
    });
    expect([...(await context.queue.read(output, Int32Array))]).toEqual(expected.flat());
  });

  test("searches and sliding windows have the values of their iterations", async () => {
    const [groupCount, rowSize] = [80, 96];
    const data = Uint8Array.from({ length: 2 * rowSize }, (_, index) => (index === 70 ? 0 : index + 1));
    const body = `let n = 0, position = -1, older = 3, old = count;
      for (n = 0; n < count; n++) { const x = text[n]; row[n] = x + 2 * old - older; older = old; old = x + 1; }
      row[90] = older; row[91] = old;
      for (n = count; text[n] != 0 && n < 90; ) n++;
      row[92] = n;
      for (n = 5; n < count; n += 2) if (text[n] > 50) { position = n; break; }
      row[93] = position; row[94] = n;
      for (n = 79; text[n + 1] != count + 2 && n > 0; ) n--;
      row[95] = n;`;
    const expected = new Int32Array(groupCount * rowSize);
    const runItem = new Function("text", "row", "count", body);
    for (let group = 0; group < groupCount; group++) runItem(data, expected.subarray(group * rowSize), group);
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program = await context.buildProgram(`kernel void k(global const uchar *text, global int *row) {
      int count = get_group_id(0);
      row += count * ${rowSize};
      ${body.replaceAll(/let|const/g, "int")}
    }`);
    const output = context.createBuffer({ size: expected.byteLength });
    const args = [context.createBuffer({ data }), output];
    context.queue.launch(program.kernel("k"), { global: [groupCount], local: [1], args });
    expect(await context.queue.read(output, Int32Array)).toEqual(expected);
  });

  test("each work-item's segment is reduced and copied, whatever its length", async () => {
    const itemCount = 64;
    const offsets = Int32Array.from({ length: itemCount + 1 }, (_, item) => (item * (item - 1)) / 2);
    const data = Int8Array.from({ length: offsets.at(-1) }, (_, index) => index * 37);
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program = await context.buildProgram(`
      kernel void k(global const char *in, global const int *offsets, global char *copy, global int4 *out) {
        int i = get_global_id(0), n = offsets[i], end = offsets[i + 1], sum = 1, minimum = 100;
        long parity = 0;
        for (; n < end; n++) {
          char x = in[n];
          copy[n] = x ^ i; sum += x; minimum = min(minimum, (int)x); parity ^= (long)x << 30;
        }
        out[i] = (int4)(sum, minimum, parity >> 30, n);
      }`);
    const [copy, output] = [data.length, 16 * itemCount].map((size) => context.createBuffer({ size }));
    const args = [context.createBuffer({ data }), context.createBuffer({ data: offsets }), copy, output];
    context.queue.launch(program.kernel("k"), { global: [itemCount], local: [itemCount], args });
    const segments = Array.from({ length: itemCount }, (_, item) => [...data.slice(offsets[item], offsets[item + 1])]);
    expect([...(await context.queue.read(copy, Int8Array))]).toEqual(
      segments.flatMap((segment, item) => segment.map((x) => x ^ item)),
    );
    expect([...(await context.queue.read(output, Int32Array))]).toEqual(
      segments.flatMap((segment, item) => [
        segment.reduce((sum, x) => sum + x, 1),
        Math.min(100, ...segment),
        segment.reduce((parity, x) => parity ^ x, 0),
        offsets[item + 1],
      ]),
    );
  });
});

test("a loop keeps its order if its buffers overlap, and fails at a store outside them", async () => {
  using context = await createContext({ device: "cpu", specialise: "always" });
  const program = await context.buildProgram(`kernel void k(global const int *in, global int *out, int count) {
    for (int n = 0; n < count; n++) out[n + 1] = in[n] + 1;
  }`);
  const kernel = program.kernel("k");
  const [buffer, shortBuffer] = [101, 50].map((length) => context.createBuffer({ size: 4 * length }));
  context.queue.launch(kernel, { global: [1], args: [buffer, buffer, 100] });
  expect(await context.queue.read(buffer, Int32Array)).toEqual(Int32Array.from({ length: 101 }, (_, index) => index));
  context.queue.launch(kernel, { global: [1], args: [buffer, shortBuffer, 100] });
  await expect(context.queue.finish()).rejects.toThrow("outside global memory 'out'");
});
