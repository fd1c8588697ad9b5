import { expect, test, vi } from "vitest";
import { compareRuns } from "../src/index.ts";
import { context, getScalars, runKernel } from "./support.ts";

const getDifference = async (type, values, expected) =>
  (await runKernel(`global ${type} *a`, "", { args: { a: { values, expect: expected } } })).memory[0].check.difference;

test.each([
  ["float", [1, "NaN", "-0", "Infinity"], { values: [1, "NaN", 0, "Infinity"] }],
  ["float", [1 + 2 ** -22], { values: [1], ulp: 2 }],
  ["uchar", [9, 11], { fill: 10, tolerance: 1 }],
  ["int", [0, 1, 7], { generate: "iota", length: 2 }],
])("%s %j meets %j", async (...testCase) => expect(await getDifference(...testCase)).toBeUndefined());

test.each([
  [
    "float2",
    [1, 1, 1, 1 + 2 ** -22, 2, 1],
    { fill: 1, ulp: 1 },
    { index: 1, member: ".y", actual: "1.0000002", ulp: 2, largestUlp: 2 ** 23, count: 2 },
  ],
  ["float", [-(2 ** -149)], { values: [2 ** -149] }, { ulp: 2 }],
  ["double", [1 - 2 ** -53], { values: [1 + 2 ** -52] }, { ulp: 2 }],
  ["half", [1 + 2 ** -10], { values: [1] }, { ulp: 1 }],
  ["float", ["NaN"], { values: [1], tolerance: 1e30, ulp: 1e30 }, { actual: "NaN", ulp: Infinity }],
  ["float", ["Infinity"], { values: [3.4028235e38], ulp: 5 }, { ulp: Infinity }],
  ["long", ["9007199254740993"], { values: ["9007199254740992"], ulp: 5 }, { actual: "9007199254740993", count: 1 }],
])("%s %j differs from %j", async (type, values, expected, difference) => {
  expect(await getDifference(type, values, expected)).toMatchObject(difference);
});

test("an expectation gives a length, and must cover the buffer unless it says otherwise", async () => {
  const { launch, memory } = await runKernel("global int *a", "a[x] = x;", {
    args: { a: { expect: { values: [0, 1, 2] } } },
  });
  expect([launch.global, memory[0].check]).toEqual([[3], {}]);
  await expect(getDifference("int", [1, 2], { values: [1] })).rejects.toThrow("it holds 1 elements, but a has 2");
});

test("runs are compared on what they wrote", async () => {
  const runWithStep = (step) =>
    runKernel("global float *a, global float *b", `b[x] = a[x] + (x == 5000) * ${step};`, { global: [6000] });
  const runs = [await runWithStep("0"), await runWithStep("0.001f")];
  expect(compareRuns(runs)).toMatchObject([{ name: "b", reference: "cpu", difference: { index: 5000, count: 1 } }]);
  expect(compareRuns(runs, { tolerance: 0.01 })[0].difference).toBeUndefined();
});

test("results and printing are those of the first launch, and survive a clone", async () => {
  const result = await runKernel("global int *a", 'printf("%d\\n", a[x]++);', {
    args: { a: [7] },
    options: { repeat: 2 },
  });
  expect([result.printed, getScalars(structuredClone(result))]).toEqual(["7\n", [8]]);
});

test("a second run builds nothing, unless its defines differ", async () => {
  const builds = vi.spyOn(context, "buildProgram");
  const values = [];
  for (const N of [1, 1, 2])
    values.push(...getScalars(await runKernel("global int *a", "a[0] = N;", { defines: { N } })));
  expect([values, builds.mock.calls.length]).toEqual([[1, 1, 2], 2]);
  builds.mockRestore();
});

test("a kernel that faults, needs too much or is stopped gives a failure, and the context remains usable", async () => {
  const getFailureCode = async (...kernel) => (await runKernel(...kernel)).failure?.code;
  expect(await getFailureCode("global int *a", "a[x] = 1;", { global: [8], args: { a: [1] } })).toBe(
    "OUT_OF_RESOURCES",
  );
  expect(await getFailureCode("local int *t", "", { args: { t: { localBytes: 2 ** 24 } } })).toBe("OUT_OF_RESOURCES");
  const options = { signal: AbortSignal.timeout(100) };
  expect(await getFailureCode("volatile global int *a", "while (a[0] < 100);", { options })).toBe("ABORTED");
  expect(await getFailureCode("global int *a", "a[x] = 1;")).toBeUndefined();
});

test.each([
  [{ args: { widht: 1 } }, 'no such parameter; did you mean "width"?', ["args", "widht"]],
  [{ args: { width: 0.5 } }, "argument (int width) is 0.5", ["args", "width"]],
  [{ args: { width: { $raw: "01" } } }, "1 raw bytes, but must be 4 bytes", ["args", "width"]],
  [{ args: { width: { $raw: "0g" } } }, "pairs of hexadecimal digits", ["args", "width", "$raw"]],
  [{ global: [10], local: [4] }, "does not divide", ["local"]],
  [{ kernel: "j" }, 'has no kernel "j"', ["kernel"]],
  [{ version: 2 }, "upgrade ndrange", ["version"]],
])("%j is rejected", async (launch, message, path) => {
  await expect(runKernel("int width", "", launch)).rejects.toMatchObject({
    name: "LaunchError",
    message: expect.stringContaining(message),
    path,
  });
});
