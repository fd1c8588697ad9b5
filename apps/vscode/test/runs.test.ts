import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { RunnerProcess } from "../src/runner/process.ts";
import { createKernelTarget, createTempDirectory, readFirstValue, runJob, setup } from "./runner.ts";

const runnerProcess = new RunnerProcess(setup);
const runner = await runnerProcess.getRunner();
afterAll(() => runnerProcess.kill());

const source = "kernel void k(global int *out, int a, int b) { out[get_global_id(0)] = 10 * a + b; }";
const createLaunchText = (fields) => JSON.stringify({ version: 1, source: "a.cl", kernel: "k", ...fields });

describe("choosing a launch file", () => {
  const getChosenSeed = async (files, kernelNames) => {
    const getPath = createTempDirectory({ "a.cl": source, ...files });
    return (await runner.chooseJob(createKernelTarget(getPath("a.cl"), kernelNames), {})).launch.seed;
  };

  test("the one named after the kernel comes first", async () => {
    expect(
      await getChosenSeed({
        "b.launch.json": createLaunchText({ seed: 1 }),
        "k.launch.json": createLaunchText({ seed: 2 }),
      }),
    ).toBe(2);
  });

  test("those of other kernels and sources are skipped, valid or not", async () => {
    const files = {
      "a.launch.json": createLaunchText({ kernel: "other", seed: "broken" }),
      "b.launch.json": "{{{",
      "k.launch.json": createLaunchText({ source: "b.cl", seed: 1 }),
      "z.launch.json": Buffer.from(`\ufeff// mine\r\n${createLaunchText({ source: "./a.cl", seed: 3 })}`, "utf16le"),
    };
    expect(await getChosenSeed(files)).toBe(3);
  });

  test("one that names no kernel serves a file's only kernel", async () => {
    const files = { "a.launch.json": createLaunchText({ kernel: undefined, seed: 1 }) };
    expect([await getChosenSeed(files, ["k"]), await getChosenSeed(files, ["k", "other"])]).toEqual([1, undefined]);
  });

  test.each([createLaunchText({ globl: [4] }), '{ "version": 1, "sorce": "a.cl", "kernel": "k" }', '{ "version": 1 '])(
    "the kernel's own broken file is reported: %s",
    (text) => expect(getChosenSeed({ "k.launch.json": text })).rejects.toThrow(/k\.launch\.json:1:\d+: /),
  );
});

test("unsaved text overrides the source, its launch file and its headers", async () => {
  const getPath = createTempDirectory({
    "a.cl": "",
    "k.launch.json": createLaunchText({}),
    "first/n.h": "#define N 1",
    "second/n.h": "",
    "m.h": "",
  });
  const unsavedTexts = {
    [getPath("a.cl")]: '#include <n.h>\n#include "m.h"\nkernel void k(global int *out, int a) { out[0] = a + M + N; }',
    [getPath("k.launch.json")]: createLaunchText({
      includePaths: ["first"],
      options: "-I second",
      global: [1],
      args: { a: 300 },
    }),
    [getPath("m.h")]: "#define M 20",
    [getPath("second/n.h")]: "#define N 2 // the saved header before it still wins",
  };
  await runJob(runner, await runner.chooseJob(createKernelTarget(getPath("a.cl")), unsavedTexts), "cpu", unsavedTexts);
  expect(await readFirstValue(runner)).toBe("321");
});

test("a run saves its outputs, and a check does not", async () => {
  const args = { out: { save: "out.bin" }, a: 4, b: 2 };
  const getPath = createTempDirectory({
    "a.cl": source,
    "out.bin": "",
    "k.launch.json": createLaunchText({ global: [1], args }),
  });
  const job = await runner.chooseJob({ kind: "launch", path: getPath("k.launch.json") }, {});
  await runJob(runner, job, "check");
  expect([...readFileSync(getPath("out.bin"))]).toEqual([]);
  await runJob(runner, job, "cpu");
  expect([...readFileSync(getPath("out.bin"))]).toEqual([42, 0, 0, 0]);
});

test("a result is saved on request, but never over an input", async () => {
  const launchText = createLaunchText({ global: [1], args: { out: { file: "in.bin" }, a: 4, b: 2 } });
  const getPath = createTempDirectory({ "a.cl": source, "in.bin": "1234", "k.launch.json": launchText });
  const job = await runner.chooseJob(createKernelTarget(getPath("a.cl")), {});
  await runJob(runner, job, "cpu");
  const saveAs = (name) => runner.saveResult(job, { run: 0, memory: 0, name: "out" }, getPath(name));
  await saveAs("out.bin");
  expect([...readFileSync(getPath("out.bin"))]).toEqual([42, 0, 0, 0]);
  await expect(saveAs("in.bin")).rejects.toThrow("would overwrite the input");
});

test("WGSL follows the launch's macros, and a build error is reported instead", async () => {
  const getPath = createTempDirectory({
    "a.cl": "kernel void k(global T *out) { *out = 77; }",
    "k.launch.json": createLaunchText({}),
  });
  const job = await runner.chooseJob(createKernelTarget(getPath("a.cl")), {});
  const generateWgslForType = (T) => runner.generateWgsl({ ...job, launch: { ...job.launch, defines: { T } } }, {});
  expect(await generateWgslForType("uint")).toContain("= 77u;");
  await expect(generateWgslForType("real")).rejects.toThrow(/a\.cl:1:22: error: .*real/);
});

test("conformance cases are listed and run one at a time", async () => {
  expect(await runner.listCases()).toContainEqual({ area: "atomics", name: "global int" });
  expect(await runner.runCase("atomics/global int", "cpu", "quick")).toMatchObject({ outcome: "pass" });
});
