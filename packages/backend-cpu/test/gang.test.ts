import { printProcedure } from "@ndrange/compiler/ir";
import { expect, test } from "vitest";
import { avx2Target, avx512Target } from "../src/native/x64/target.ts";
import { buildVariant } from "./variants.ts";

const accumulate = (count, term) => `float sums[${count}] = {0};
  for (int n = 0; n < j; n++) for (int k = 0; k < ${count}; k++) sums[k] = sums[k] * 0.5f + ${term} * k;
  for (int k = 0; k < ${count}; k++) out[i + 64 * k] = sums[k]`;
const scanRows = "float sum = 0; for (int n = 0; n < j; n++) out[1024 * i + n] = sum += in[1024 * i + n]";

test.each([
  ["a loop with little state", accumulate(2, "in[i + 64 * n]"), 32, 64],
  ["a loop with byte accesses", accumulate(2, "((global uchar *)in)[i + 64 * n]"), 32, 32],
  ["a loop with a register tile", accumulate(16, "in[i + 64 * n]"), 8, 16],
  ["straight-line code", "out[i] = in[i]", 32, 32],
  ["a loop for a part of a gang", `if (i < 16) { ${accumulate(2, "in[i + 64 * n]")}; }`, 16, 16],
  ["a short branch for a part of a gang", `if (i < 16) out[i + 999] = 0; ${accumulate(2, "in[i + 64 * n]")}`, 32, 64],
  ["a list for each lane", "int sum = 0; for (int p = i; p > 0; p = indices[p]) sum += p; out[i] = sum", 32, 32],
  [
    "a sparse row for each lane",
    "float sum = 0; for (int p = indices[i]; p < indices[i + 1]; p++) sum += in[indices[p]] * in[p]; out[i] = sum",
    1,
    1,
  ],
  [
    "a merge of sparse rows for each element of a sparse row",
    `int count = 0;
    for (int p = indices[i]; p < indices[i + 1]; p++)
      for (int a = p, b = indices[p]; a < j && b < j;) in[a] < in[b] ? a++ : (b++, count++);
    out[i] = count`,
    1,
    1,
  ],
  [
    "a segment of floats for each lane",
    "float sum = 0; for (int p = indices[i]; p < indices[i + 1]; p++) sum += in[p]; out[i] = sum",
    1,
    1,
  ],
  ["a stream for each lane", scanRows, 8, 8],
  ["such streams with much arithmetic", "for (int n = 0; n < j; n++) out[1024 * i + n] = sin(in[n] + i)", 32, 32],
])("the lanes for %s", (_, body, ...expected) => {
  expect([avx2Target, avx512Target].map((target) => buildVariant(body, target).lanes)).toEqual(expected);
});

test.each([
  ["x += shared[63 - i]; barrier(CLK_LOCAL_MEM_FENCE);", 1],
  ["float old = x; x += shared[63 - i]; barrier(CLK_LOCAL_MEM_FENCE); out[i] = old;", 2],
])("the spill slots for a barrier loop with %s", (statements, expected) => {
  const { procedure } = buildVariant(
    `local float shared[64];
    float x = 0;
    for (int n = 0; n < j; n++) { shared[i] = in[n + i]; barrier(CLK_LOCAL_MEM_FENCE); ${statements} }
    out[i] = x`,
    avx512Target,
  );
  expect(printProcedure(procedure).match(/declare @saved/g)).toHaveLength(expected);
});

test.each([
  ["mul_hi", "out[i] = mul_hi((uint)indices[i], (uint)j)", "umulhi"],
  ["a scan of rows", scanRows, "shuffle"],
])("the instructions for %s", (_, body, opcode) => {
  expect(buildVariant(body, avx2Target).instructions.map((each) => each.opcode)).toContain(opcode);
});

test.each([
  ["out[i] = exp(in[i])", true],
  ["float x = in[i]; if (x > 0) x = sqrt(x) / sqrt(x + 1); out[i] = x", false],
])("whether %s has a cold branch", (body, expected) => {
  const { instructions } = buildVariant(body, avx512Target);
  expect(instructions.some(({ kind, consequent }) => kind === "if" && consequent.isCold)).toBe(expected);
});

test.each([
  ["(indices[i] & 0xfffff) / j", "f32"],
  ["indices[i] / j", "f64"],
])("%s divides as %s", (quotient, expected) => {
  const { instructions } = buildVariant(`out[i] = ${quotient}`, avx512Target);
  expect(instructions.find(({ opcode }) => opcode === "fdiv").type.element).toBe(expected);
});

test.each([
  ["indices[i] / j", 1],
  ["indices[i] / indices[i + 64]", 8],
])("the division for %s has %i lanes", (quotient, expected) => {
  const { instructions } = buildVariant(`out[i] = ${quotient}`, avx512Target);
  expect(instructions.find(({ opcode }) => opcode === "fdiv").type.lanes).toBe(expected);
});

test.each([
  ["is dead after it", "n", false],
  ["is used after it", "x", true],
])("whether a loop with a break blends a value that %s", (_, result, expected) => {
  const body = `float x = 0; int n = 0;
    for (; n < j; n++) { x = x * x + i; if (x > 4) break; }
    out[i] = ${result}`;
  expect(/f32 = select/.test(printProcedure(buildVariant(body, avx512Target).procedure))).toBe(expected);
});
