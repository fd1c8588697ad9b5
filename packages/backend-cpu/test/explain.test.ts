import { compile } from "@ndrange/compiler";
import { expect, test } from "vitest";
import { cpuTarget, explainKernel } from "../src/index.ts";

function explain(...lines) {
  const source = ["kernel void k(global const float *a, global const int *b, global float *c, int n) {", ...lines, "}"];
  const { remarks, ...rest } = explainKernel(compile(source.join("\n"), { target: cpuTarget }).kernels[0]);
  return { ...rest, remarks: remarks.map(({ location, message }) => `${location.line}: ${message}`) };
}

test("is silent about contiguous accesses and the branches of built-in functions", () => {
  expect(explain("c[get_global_id(0)] = exp(a[get_global_id(0)]);")).toMatchObject({ lanes: 16, remarks: [] });
});

test("names gathers, scatters and masks", () => {
  const { remarks } = explain(
    "int i = get_global_id(0);",
    "float v = a[b[i]];",
    "v += a[min(i + 1, n)];",
    "while (v < 100) v = exp(v);",
    "if (v > 200)",
    "  c[8 * i] = v;",
  );
  expect(remarks).toEqual([
    "3: the load of 'a' is a gather: neighbours' addresses are not adjacent",
    "4: the load of 'a' is a gather: only in blocks at an edge, where the index is clamped or wraps",
    "5: the loop runs under a mask, until its last lane leaves",
    "6: the branch runs under a mask where neighbours disagree",
    "7: the store of 'c' is a scatter: neighbours' addresses lie 32 bytes apart",
  ]);
});

test("takes the lanes from the axis that walks through memory", () => {
  expect(explain("int i = get_global_id(0) * n + get_global_id(1);", "c[i] = a[i];")).toMatchObject({
    axis: 1,
    remarks: [],
  });
});

test("lists no gathers for a row that a vectorized loop traverses", () => {
  const loop = "for (int x = b[get_global_id(0)], end = b[get_global_id(0) + 1]; x < end; x++) c[x] = a[x];";
  expect(explain(loop)).toMatchObject({ summary: expect.stringContaining("vectorizes its loops"), remarks: [] });
});
