import { createContext } from "@ndrange/core";
import { describe, expect, test } from "vitest";
import { avx2Target } from "../src/native/x64/target.ts";
import { createWasmTarget } from "../src/wasm/target.ts";
import { instructionSets } from "./instruction-sets.ts";
import { buildVariant } from "./variants.ts";

test.each([
  ["if (in[i] > 0) out[i] = 1; else out[i] = 2", false],
  ["if (in[i] > 0) out[i] = 1; else if (j) out[i] = exp(in[i]); else out[i] = 3", false],
  ["out[i] = 0; if (i * i & 4) out[i] = 5", false],
  ["if (in[i] > 0) { out[i] = 1; out[64 + i] = 2; } else { out[64 + i] = 3; out[i] = 4; }", false],
  ["if (in[i] > 0) out[i] = 1; else out[i + 64] = 2", true],
])("whether %s has a masked store", (body, expected) => {
  const { instructions } = buildVariant(body, avx2Target);
  expect(instructions.some(({ kind, mask }) => kind === "store" && mask)).toBe(expected);
});

/** Each is valid in OpenCL C and in JavaScript. `a` and `b` may be one array, and `x` is a digit. */
const statements = [
  "if (x > 4) a[i] = 1; else a[i] = x;",
  "if (x > 6) a[i] = 1; else if (x > 3) a[i] = b[i] + 2; else a[i] = 3;",
  "if (x & 1) { a[i] = x; b[i] = a[i] + 1; } else { a[i] = 7; b[i] = b[i] + 2; }",
  "if (x & 1) { a[i] = x; x = b[i]; } else { a[i] = 9; } b[i + 64] = x;",
  "if (x & 2) { a[i] = 1; b[i] = 2; } else { b[i] = 3; a[i] = 4; }",
  "a[i] = 5; if (x > 4) a[i] = b[i] + x;",
  "a[i] = 5; if (x > 4) a[i] = x; else b[i + 64] = b[i];",
  "a[i] = 5; if (x > 4) { a[i] = 6; b[i] = 1; } else b[i] = 2;",
  "if (x > 4) a[i] = x * 99; b[i + 64] = a[i] >> 2;",
  "if (x > 6) a[i] = 1; else if (x < 3) { a[i] = 2; b[i] = 3; } if (a[i] < 3) a[i] += x;",
];

describe.each(instructionSets)("on %s", (instructionSet) => {
  test.each([
    ["disjoint", false],
    ["aliased", true],
  ])("merged stores keep their order in %s buffers", async (_, isAliased) => {
    const [itemCount, rowSize] = [64, 128];
    const body = statements.map((statement) => `x = lane * lane % 11 % 10; ${statement} i += ${rowSize};`).join("\n");
    const data = Uint8Array.from({ length: statements.length * rowSize }, (_, index) => index * 3);
    const expected = [data.slice(), data.slice()];
    const runItem = new Function("a", "b", "lane", `let i = lane, x; ${body}`);
    for (let lane = 0; lane < itemCount; lane++) runItem(expected[0], expected[isAliased ? 0 : 1], lane);
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program = await context.buildProgram(
      `kernel void k(global uchar *a, global uchar *b) { int lane = get_global_id(0), i = lane, x; ${body} }`,
    );
    const buffers = [context.createBuffer({ data }), context.createBuffer({ data })];
    context.queue.launch(program.kernel("k"), { global: [itemCount], args: [buffers[0], buffers[isAliased ? 0 : 1]] });
    expect(await Promise.all(buffers.map((buffer) => context.queue.read(buffer, Uint8Array)))).toEqual(expected);
  });
});

test.each([
  ["out[i] = in[i] > 0 && indices[i] > 0", "avx2", false],
  ["out[i] = in[i] > 0 ? in[i + 1] : in[j]", "avx2", false],
  ["out[i] = in[i] > 0 && indices[i] > 0", "wasm", true],
  ["out[i] = in[i] > 0 && in[indices[i]] > 0", "avx2", true],
  ["out[i] = in[i] > 0 && (j ? indices[i] : 0)", "avx2", true],
  ["out[i] = i < j ? in[i] : 0", "avx2", true],
])("whether %s branches around its loads on %s", (body, name, expected) => {
  const target = name === "wasm" ? createWasmTarget({}) : avx2Target;
  const { instructions } = buildVariant(body, target);
  expect(instructions.some(({ kind }) => kind === "if")).toBe(expected);
});
