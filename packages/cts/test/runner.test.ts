import "ndrange";
import { expect, test } from "vitest";
import { createAllCases, getCaseId, runSuite, Skip, toJson, toJUnit } from "../src/index.ts";
import { expectEqual } from "../src/support/expect.ts";
import { runKernel } from "../src/support/kernel.ts";
import { checkOperations, mapIntegerLanes } from "../src/support/operations/index.ts";
import { int } from "../src/support/types.ts";

const createCase = (name, run, requires) => ({ area: "sample", name, run, requires });
const runPassingCase = async ({ context }) => {
  const out = new Int32Array(1);
  await runKernel(context, "kernel void k(global int *p) { *p = 7; }", { global: [1], args: [out] });
  expectEqual(out, [7]);
};
const runFailingCase = async ({ note }) => {
  note("worst", Infinity);
  expectEqual([1, 0], [1, -0], '<a> & "b"\0');
};
const runCases = (cases, options) => runSuite({ device: "cpu", cases, ...options });
const getOutcomes = ({ results }) => results.map(({ outcome }) => outcome);

test("each outcome is distinguished, in both formats", async () => {
  const progress = [];
  const report = await runCases(
    [
      createCase("right", runPassingCase, ["cl_khr_fp64", "__opencl_c_int64"]),
      createCase("wrong", runFailingCase),
      createCase("unsupported", runFailingCase, ["cl_khr_fp64", "cl_none_such"]),
      createCase("inapplicable", () => Promise.reject(new Skip("no"))),
      createCase("declared wrong", runFailingCase),
      createCase("declared right", runPassingCase),
    ],
    {
      knownFailures: [
        { device: "cpu", cases: /declared/g, reason: "a fault" },
        { device: "other", cases: /./, reason: "elsewhere" },
        { device: "cpu", deviceName: /none such/, cases: /./, reason: "elsewhere" },
      ],
      onProgress: (_, done, total) => progress.push(`${done}/${total}`),
    },
  );
  expect(getOutcomes(report)).toEqual(["pass", "fail", "skip", "skip", "known-failure", "unexpected-pass"]);
  expect(report.counts).toEqual({ pass: 1, fail: 1, skip: 2, "known-failure": 1, "unexpected-pass": 1 });
  expect(progress).toEqual(["1/6", "2/6", "3/6", "4/6", "5/6", "6/6"]);
  expect(report.results[2].message).toBe("needs cl_none_such");
  expect(JSON.parse(toJson(report)).results[1].notes).toEqual({ worst: "Infinity" });
  expect(toJUnit(report)).toContain('<testsuite name="sample" tests="6" failures="2" skipped="3"');
  expect(toJUnit(report)).toContain("&lt;a&gt; &amp; &quot;b&quot;\ufffd[1] is 0, but should be -0");
});

test("a known failure keeps the report ok, and an unexpected pass does not", async () => {
  const knownFailures = [{ device: "cpu", cases: /./, reason: "a fault" }];
  expect((await runCases([createCase("a", runFailingCase)], { knownFailures })).ok).toBe(true);
  expect((await runCases([createCase("a", runPassingCase)], { knownFailures })).ok).toBe(false);
});

test("an endless kernel times out, and a released context does not affect the next case", async () => {
  const source = "kernel void k(volatile global int *p) { while (*p == 0); }";
  const runEndlessKernel = ({ context }) => runKernel(context, source, { global: [1], args: [new Int32Array(1)] });
  const { results } = await runCases([createCase("endless", runEndlessKernel)], { timeout: 300 });
  expect(results[0].message).toBe("timed out after 300 ms");
  const releaseContext = async ({ context }) => context.release();
  expect(
    getOutcomes(await runCases([createCase("ruin", releaseContext), createCase("right", runPassingCase)])),
  ).toEqual(["pass", "pass"]);
});

test("a table of operations catches one wrong value", async () => {
  const operations = [{ code: "a == INT_MIN ? 0 : a", result: int, expected: mapIntegerLanes((a) => a) }];
  const { results } = await runCases([
    createCase("a", (environment) => checkOperations(environment, { operands: [int], operations })),
  ]);
  expect(results[0].message).toMatch(/a = -2147483648: got 0, expected -2147483648/);
});

test("a filter that selects nothing is an error", async () => {
  await expect(runCases([createCase("a", runPassingCase)], { filter: /none/ })).rejects.toThrow("no case is selected");
});

test("no two cases share a name", () => {
  const ids = createAllCases().map(getCaseId);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});
