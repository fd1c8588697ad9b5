import { createContext } from "@ndrange/core";
import { describe, expect, test } from "vitest";
import { avx2Backend, createX64Backend } from "../src/native/x64/index.ts";
import { avx2Target, avx512Target } from "../src/native/x64/target.ts";
import { buildLegalFunction } from "../src/pipeline/vector-passes.ts";
import { instructionSets } from "./instruction-sets.ts";
import { printMachineCode } from "./machine/print-machine-code.ts";
import { buildVariant } from "./variants.ts";

/** The operations with `opcode` that each register of `lanesPerPart` work-items takes. */
function countOperations(body, opcode, lanesPerPart = 8) {
  const { instructions, lanes } = buildVariant(body, avx2Target);
  return instructions.filter((each) => each.opcode === opcode && each.type.lanes > 1).length / (lanes / lanesPerPart);
}

const rounds = (type) => `${type} x = indices[i] + 7, y = indices[i + 64];
  for (int n = 0; n < 8; n++) { x += y; y = (y * 33) ^ x; }`;

test("a running sum adds its constant once", () => {
  expect(countOperations(`${rounds("uint")} out[i] = as_float(y)`, "add")).toBe(9);
});

test("the constants of addresses stay displacements", () => {
  const body = `int first = indices[i] + indices[i + 64], second = first + indices[i + 128];
    float x = in[first + 1] + in[second + 2];
    for (int n = 0; n < j; n++) x = x * x + 1;
    out[i] = x`;
  const gathers = buildVariant(body, avx2Target).instructions.filter(({ address }) => address?.base.type.lanes > 1);
  expect(new Set(gathers.map(({ address }) => address.displacement))).toEqual(new Set([4, 8]));
});

test.each([
  ["fmin(in[i], 2.0f)", 0],
  ["fmax(in[i], 0.0f)", 0],
  ["fmax(in[i], in[i + 64])", 1],
])("%s takes %i tests for NaN", (expression, expected) => {
  expect(countOperations(`out[i] = ${expression}`, "fne")).toBe(expected);
});

test.each([
  ["the halves of one product", "mul_hi(x, y) ^ x * y", 4],
  ["a factor next to a power of two", "mul_hi(x, y) ^ x * 9", 4],
  ["two products", "mul_hi(x, y) ^ x * (y + 1)", 7],
])("the multiplications for %s", (_, expression, expected) => {
  const variant = buildVariant(
    `global ulong *words = (global ulong *)out; ulong x = words[i], y = words[i + 64]; words[i] = ${expression}`,
    avx2Target,
  );
  const { allocated } = printMachineCode(buildLegalFunction(variant, avx2Target), avx2Backend);
  expect(allocated.match(/vpmuludq/g)).toHaveLength((expected * variant.lanes) / 4);
});

/** Each is valid in OpenCL C and in JavaScript. */
const conditionalSums = ["x > y ? x + 1 : x", "x > y ? x : x + 1", "x & 4 ? y + x : x", "x < y ? x - y : x"];

test.each([...conditionalSums.map((expression) => [expression, false]), ["x < y ? y - x : x", true]])(
  "whether %s needs a blend",
  (expression, expected) => {
    const variant = buildVariant(`int x = indices[i], y = indices[i + 64]; out[i] = ${expression}`, avx2Target);
    const { allocated } = printMachineCode(buildLegalFunction(variant, avx2Target), avx2Backend);
    expect(allocated.includes("blend")).toBe(expected);
  },
);

test("a gather without an instruction stores its indices in halves", () => {
  const variant = buildVariant("out[i] = exp(in[indices[i]])", avx512Target);
  const backend = createX64Backend(avx512Target, { hasFastGather: false, hasJumpErratum: false });
  expect(printMachineCode(buildLegalFunction(variant, avx512Target), backend).allocated).toContain("vextracti64x4");
});

describe.each(instructionSets)("values on %s", (instructionSet) => {
  async function runKernel(type, body, input, rowCount) {
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program = await context.buildProgram(`kernel void k(global const ${type} *indices, global ${type} *out) {
      int i = get_local_id(0) + 64 * get_group_id(0);
      ${body}
    }`);
    const output = context.createBuffer({ size: 64 * rowCount * input.BYTES_PER_ELEMENT });
    const args = [context.createBuffer({ data: input }), output];
    context.queue.launch(program.kernel("k"), { global: [64], local: [64], args });
    return [...(await context.queue.read(output, input.constructor))];
  }

  test("of running sums and 128-bit products", async () => {
    const input = BigUint64Array.from({ length: 128 }, (_, index) => 0x9e3779b97f4a7c15n * BigInt(index + 1));
    const body = `${rounds("ulong")} out[i] = mul_hi(x, y) ^ x * y;`;
    const expected = Array.from({ length: 64 }, (_, i) => {
      let [x, y] = [input[i] + 7n, input[i + 64]];
      for (let n = 0; n < 8; n++) {
        x = BigInt.asUintN(64, x + y);
        y = BigInt.asUintN(64, (y * 33n) ^ x);
      }
      return ((x * y) >> 64n) ^ BigInt.asUintN(64, x * y);
    });
    expect(await runKernel("ulong", body, input, 1)).toEqual(expected);
  });

  test.each([
    ["int", Int32Array],
    ["uchar", Uint8Array],
  ])("of conditional sums of %s", async (type, Elements) => {
    const input = Elements.from({ length: 128 }, (_, index) => index * index * 89);
    const expressions = [...conditionalSums, "x < y ? y - x : x"];
    const stores = expressions.map((expression, row) => `out[${64 * row} + i] = ${expression};`);
    const expected = expressions.flatMap((expression) => {
      const evaluate = new Function("x", "y", `return ${expression}`);
      return [...input.slice(0, 64).map((x, i) => evaluate(x, input[i + 64]))];
    });
    const body = `${type} x = indices[i], y = indices[i + 64]; ${stores.join(" ")}`;
    expect(await runKernel(type, body, input, expressions.length)).toEqual(expected);
  });

  test("of fmin and fmax with constant bounds", async () => {
    const values = [Number.NaN, 0, -0, 2, -2, 1, Infinity, -Infinity];
    const input = Float32Array.from({ length: 64 }, (_, index) => values[index % values.length]);
    const cases = ["fmin", "fmax"].flatMap((name) =>
      Object.entries({ "0.0f": 0, "-0.0f": -0, "2.0f": 2, NAN: Number.NaN }).map((bound) => [name, ...bound]),
    );
    const body = cases.map(([name, text], row) => `out[${64 * row} + i] = ${name}(indices[i], ${text});`).join("\n");
    const expected = cases.flatMap(([name, , bound]) =>
      Array.from(input, (x) => (Number.isNaN(x) || (name === "fmin" ? bound < x : x < bound) ? bound : x)),
    );
    expect(await runKernel("float", body, input, cases.length)).toEqual(expected);
  });
});
