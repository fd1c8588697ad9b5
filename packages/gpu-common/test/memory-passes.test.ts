import { compile } from "@ndrange/compiler";
import { walk } from "@ndrange/compiler/ir";
import { generalKernel, simplify } from "@ndrange/compiler/passes";
import { describe, expect, test } from "vitest";
import { cpu } from "../../compiler/test/lower/support.ts";
import { findAlignedVec4Accesses } from "../src/analysis/vec4-accesses.ts";
import { sampleLocalAccesses } from "../src/analysis/warp-sampler.ts";
import { swizzleLocalMemory } from "../src/passes/swizzle-local-memory.ts";
import { vectorizeRows } from "../src/passes/vectorize-rows.ts";

const lower = (source) => generalKernel(compile(source, { target: cpu }).kernels[0]);

describe("swizzleLocalMemory", () => {
  const groupSize = [32, 1, 1];
  const lowerExchange = (declaration, storeIndex, loadIndex) =>
    lower(`kernel void k(global float *p, int n) {
      local ${declaration};
      int x = get_local_id(0);
      for (int y = 0; y < 32; y++) tile[${storeIndex}] = p[y];
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int y = 0; y < 32; y++) p[y * 32 + x] = ${loadIndex};
    }`);
  const countBanks = ({ addresses }) => new Set(addresses.map((address) => (address >> 2) % 32)).size;

  test.for([
    ["float tile[1024]", "y * 32 + x", "tile[x * 32 + y]"],
    ["float tile[2048]", "x * 64 + y", "tile[y * 64 + x]"],
    ["uchar tile[4096]", "x * 128 + y", "tile[x * 128 + 31 - y]"],
  ])("every access to %s uses all the banks", (parts) => {
    const procedure = lowerExchange(...parts);
    const getBankCounts = (each) => new Set(sampleLocalAccesses(each, groupSize).map(countBanks));
    expect(getBankCounts(procedure)).toContain(1);
    expect(getBankCounts(swizzleLocalMemory(procedure, groupSize, new Map()))).toEqual(new Set([32]));
  });

  test.for([
    ["has no conflict", "float tile[1056]", "y * 33 + x", "tile[x * 33 + y]"],
    ["ends inside a row", "float tile[1025]", "y * 32 + x", "tile[x * 32 + y]"],
    ["has an index that depends on an argument", "float tile[1024]", "y * n + x", "tile[x * 32 + y]"],
    ["is accessed by vectors", "float4 tile[1024]", "y * 32 + x", "length(tile[y * 32 + 31 - x])"],
  ])("an array that %s keeps its layout", ([, ...parts]) => {
    const procedure = lowerExchange(...parts);
    expect(swizzleLocalMemory(procedure, groupSize, new Map())).toBe(procedure);
  });
});

test("a loop over a sparse row loads its indices and its values as vectors", () => {
  const procedure = lower(`kernel void k(global float *y, global const int2 *rows, global const int *columns,
                                         global const float *values, global const float *x) {
    int2 row = rows[get_global_id(0)];
    float sum = 0;
    for (int j = row.x; j < row.y; j++) sum += values[j] * x[columns[j]];
    y[get_global_id(0)] = sum;
  }`);
  const vectorized = simplify(vectorizeRows(procedure));
  const vectors = findAlignedVec4Accesses(vectorized);
  const names = new Set();
  walk(
    vectorized.body.instructions,
    (each) => vectors.get(each)?.members.length === 4 && names.add(each.access.object.name),
  );
  expect(names).toEqual(new Set(["values", "columns"]));
});
