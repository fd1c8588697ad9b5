import { createContext } from "@ndrange/core";
import { describe, expect, test } from "vitest";
import { avx2Target, avx512Target } from "../src/native/x64/target.ts";
import { instructionSets } from "./instruction-sets.ts";
import { buildVariant } from "./variants.ts";

/** Indices that are valid in OpenCL C and in JavaScript, of the local id `i` and the argument `j`. */
const permutations = ["i ^ 5", "63 - i", "(i + 3) & 63", "(i & 7) * 8 + (i >> 3)", "i ^ j", "i ^ (8 * j)"];
const injections = [
  ...permutations,
  "2 * i",
  "3 * i + j",
  "2 * i - (i & 3)",
  "2 * i - (i & j)",
  "(i - (i % 3)) * 2 + (i % 3)",
  "(i >> 3) * 20 + i % 8",
];
const indexExpressions = [...injections, "i % 8", "(i >> 2) + j", "(i >> 4) * 50", "i < j ? j : i", "i < 60 ? i : 200"];

function classifyAccesses(body, kind, target) {
  const { instructions } = buildVariant(`${body} + sqrt(in[i] * in[i] + 1)`, target);
  const accesses = instructions.filter((each) => each.kind === kind);
  if (instructions.some(({ opcode }) => opcode === "permute")) return "permute";
  if (accesses.some(({ address }) => address.base.type.lanes > 1)) return "indexed";
  const isLaneAccess = ({ type, value }) => (type ?? value.type).lanes === 1 && (type ?? value.type).element === "f32";
  return accesses.some(isLaneAccess) ? "lanes" : "vectors";
}

describe.each([avx2Target, avx512Target])("on $name", (target) => {
  test.each([
    ["i % 8", "vectors"],
    ["i / 4 + j", "vectors"],
    ["i ^ 1", "vectors"],
    ["2 * i", "vectors"],
    ["100 * i", "lanes"],
    ["i ^ j", "permute"],
    ["indices[i] & 7", "permute"],
    ["j + (indices[i] & 31)", "permute"],
    ["indices[i] & 4095", "indexed"],
    ["indices[i]", "indexed"],
    ["i * j", "indexed"],
  ])("a load at %s uses %s", (index, expected) => {
    expect(classifyAccesses(`out[i] = exp(in[i]) + in[${index}]`, "load", target)).toBe(expected);
  });

  test.each([
    ["i ^ 3", "vectors"],
    ["2 * i", "vectors"],
    ["100 * i", "lanes"],
  ])("a store at %s uses %s", (index, expected) => {
    expect(classifyAccesses(`out[${index}] = exp(in[i])`, "store", target)).toBe(expected);
  });

  test.each([
    ["i / 3 * 4 + i % 3", true],
    ["50 * i", false],
  ])("pairs at %s are stored together: %s", (index, expected) => {
    const { instructions } = buildVariant(`((global float2 *)out)[${index}] = (float2)(exp(in[i]), i)`, target);
    const stores = instructions.filter(({ kind }) => kind === "store");
    expect(stores.every(({ value }) => value.type.lanes > 2)).toBe(expected);
  });

  test.each([
    ["uchar", "i & ~1", true],
    ["uchar", "63 - i", true],
    ["short", "2 * i", true],
    ["uchar", "9 * i", false],
  ])("%s lanes at %s are shuffled from vectors: %s", (type, index, expected) => {
    const { instructions } = buildVariant(`out[i] = exp(in[i]) + ((global ${type} *)indices)[${index}]`, target);
    expect(instructions.every(({ kind, bytes, type }) => kind !== "load" || bytes > 2 || type.lanes > 1)).toBe(
      expected,
    );
  });

  test.each([
    ["63 - i", true],
    ["200 - 3 * i", false],
  ])("bytes at %s are stored as vectors: %s", (index, expected) => {
    const { instructions } = buildVariant(`((global uchar *)out)[${index}] = exp(in[i])`, target);
    expect(instructions.every(({ kind, value }) => kind !== "store" || value.type.lanes > 1)).toBe(expected);
  });

  test.each([
    ["adjacent doubles", 1, true],
    ["distant doubles", 4, false],
  ])("whether %s move in pairs", (_, distance, expected) => {
    const { instructions } = buildVariant(
      `global double *p = (global double *)out + 10 * i;
      double a = p[0], b = p[${distance}], c = exp(a);
      p[0] = b * c; p[${distance}] = a * c`,
      target,
    );
    const accesses = instructions.filter(({ bytes }) => bytes === 8);
    expect(accesses.every(({ type, value }) => (type ?? value.type).lanes === 2)).toBe(expected);
  });
});

describe.each(instructionSets)("values on %s", (instructionSet) => {
  const [groupSize, rowSize, j] = [64, 256, 7];
  const isActive = (i) => i % 3 !== 0;

  test.each([
    ["int", Int32Array, 1],
    ["uchar", Uint8Array, 1],
    ["short", Int16Array, 1],
    ["double", Float64Array, 1],
    ["double2", Float64Array, 2],
    ["double4", Float64Array, 4],
    ["int2", Int32Array, 2],
    ["int4", Int32Array, 4],
  ])("loads and stores of %s, with and without a mask", async (type, Elements, width) => {
    const cases = [
      ...indexExpressions.map((index) => ({ destination: "i", source: index })),
      ...injections.map((index) => ({ destination: index, source: "i" })),
    ].filter(({ destination }, index) => type === "int" || index % 4 === width % 4 || destination === "63 - i");
    const statements = cases.map(
      ({ destination, source }, row) => `out[${row * rowSize} + (${destination})] = in[${source}];`,
    );
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program =
      await context.buildProgram(`kernel void k(global const ${type} *in, global ${type} *out, global const int *scalars) {
      int i = get_local_id(0), j = scalars[0], skip = scalars[1], filler = i;
      // Without this arithmetic, scalar code would be cheaper.
      for (int step = 0; step < j * 9; step++) filler = filler * 3 + step;
      if (i % 3 != skip + (filler == 1)) { ${statements.join("\n")} }
    }`);
    const data = Elements.from({ length: rowSize * width }, (_, index) => index + 1);
    for (const skip of [0, 3]) {
      const expected = new Elements(cases.length * rowSize * width);
      for (const [row, { destination, source }] of cases.entries()) {
        const getIndices = new Function("i", "j", `return [${destination}, ${source}]`);
        for (let i = 0; i < groupSize; i++) {
          const [to, from] = getIndices(i, j);
          if (skip === 3 || isActive(i))
            expected.set(data.subarray(from * width, (from + 1) * width), (row * rowSize + to) * width);
        }
      }
      const output = context.createBuffer({ size: expected.byteLength });
      const args = [context.createBuffer({ data }), output, context.createBuffer({ data: Int32Array.of(j, skip) })];
      context.queue.launch(program.kernel("k"), { global: [groupSize], local: [groupSize], args });
      const actual = await context.queue.read(output, Elements);
      expect(
        cases[Math.floor(actual.findIndex((value, index) => value !== expected[index]) / width / rowSize)],
      ).toBeUndefined();
    }
  });
});

/** Each is valid in OpenCL C and in JavaScript. `x` is a non-negative `int`, and `state` is carried by a loop. */
const tableIndices = [
  "x & 15",
  "j + (x & 255)",
  "x % 97",
  "300 - (x & 63)",
  "3 * (x & 7) + (x >> 4 & 3) + 5",
  "j + (x & 1 ? 40 : x >> 25)",
  "state",
];

describe.each(instructionSets)("on %s", (instructionSet) => {
  test.each([
    ["uchar", Uint8Array],
    ["short", Int16Array],
    ["float", Float32Array],
  ])("lookups in small tables of %s give their entries", async (type, Elements) => {
    const itemCount = 512;
    const table = Elements.from({ length: 320 }, (_, index) => index * 7919 - 30000);
    const keys = Int32Array.from({ length: itemCount }, (_, index) => Math.imul(index, 0x9e3779b1) >>> 1);
    const stores = tableIndices.map((index, position) => `out[${position * itemCount} + i] += table[${index}];`);
    const body = `let x = keys[i], state = 9;
      for (let n = 0; n < j; n++) { if (x % 5 != n) { ${stores.join(" ")} } state = (state + x) & 127; }`;
    const expected = new Elements(tableIndices.length * itemCount);
    const runItem = new Function("table", "keys", "out", "j", "i", body);
    for (let item = 0; item < itemCount; item++) runItem(table, keys, expected, 3, item);
    using context = await createContext({ device: "cpu", instructionSet, specialise: "always" });
    const program = await context.buildProgram(`
      kernel void k(global const ${type} *table, global const int *keys, global ${type} *out) {
        int i = get_global_id(0), j = keys[0] + 3;
        ${body.replaceAll("let", "int")}
      }`);
    const output = context.createBuffer({ size: expected.byteLength });
    const args = [context.createBuffer({ data: table }), context.createBuffer({ data: keys }), output];
    context.queue.launch(program.kernel("k"), { global: [itemCount], args });
    expect(await context.queue.read(output, Elements)).toEqual(expected);
  });
});
