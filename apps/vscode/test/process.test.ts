import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { DeviceCatalog } from "../src/devices/catalog.ts";
import { findNode } from "../src/runner/find-node.ts";
import { RunnerProcess } from "../src/runner/process.ts";
import { createKernelTarget, createTempDirectory, readFirstValue, runJob, setup } from "./runner.ts";

const files = {
  "endless.cl": "kernel void k(global volatile int *flag) { while (flag[0] != -1) flag[0] = 1; }",
  "quick.cl": "kernel void k(global int *out) { out[get_global_id(0)] = 42; }",
};

function startRunner(overrides = {}) {
  const child = new RunnerProcess({ ...setup, ...overrides });
  onTestFinished(() => child.kill());
  const getPath = createTempDirectory(files);
  const run = async (name, device) => {
    const runner = await child.getRunner();
    return runJob(runner, await runner.chooseJob(createKernelTarget(getPath(name)), {}), device);
  };
  return { child, run };
}

/** Options for a runner that executes `code` before its normal startup. */
const createPreludeOptions = (code) => ({
  script: createTempDirectory({ "r.mjs": `${code}; await import(${JSON.stringify(setup.script)});` })("r.mjs"),
});

test("a crash names its signal, and the next run has a new process", async () => {
  const { child, run } = startRunner(
    createPreludeOptions(
      'process.on("message", (text) => /endless/.test(text) && process.kill(process.pid, "SIGKILL"))',
    ),
  );
  await expect(run("endless.cl", "cpu")).rejects.toThrow("crashed (SIGKILL)");
  await run("quick.cl", "cpu");
  expect(await readFirstValue(child.liveRunner)).toBe("42");
});

test("a runner ends with the editor, even with its main thread stuck", async () => {
  const stuck = `await import(${JSON.stringify(setup.script)}); (await import("node:fs")).writeSync(1, "stuck"); for (;;);`;
  const runner = spawn(process.execPath, [createTempDirectory({ "r.mjs": stuck })("r.mjs")]);
  onTestFinished(() => runner.kill("SIGKILL"));
  await once(runner.stdout, "data");
  runner.stdin.destroy();
  expect(await once(runner, "exit")).toEqual([null, "SIGKILL"]);
});

test("in Electron, the GPU is unavailable with a suggested fix, and the CPU runs", async () => {
  const { run } = startRunner(createPreludeOptions('process.versions.electron = "39.0.0"'));
  expect((await run("quick.cl", "webgpu")).errors[0].message).toMatch(/Reason: .*\nCure: Install Node\.js/);
  expect((await run("quick.cl", undefined)).runs[0].device.id).toBe("cpu");
});

test("a driver that crashes hides no other device", async () => {
  const crashes =
    'let isSafe; process.on("message", (text) => (isSafe ||= /withholdGpu/.test(text)) || process.exit(3))';
  const { present, missing } = await new DeviceCatalog({ ...setup, ...createPreludeOptions(crashes) }).listDevices();
  expect(present.map(({ id }) => id)).toEqual(["cpu", "check"]);
  expect(missing).toMatchObject(
    ["opencl", "webgpu"].map((id) => ({ id, reason: expect.stringContaining("exit code 3") })),
  );
});

test("a setting that names no Node is an error, and one that does is followed", async () => {
  await expect(findNode(createTempDirectory({})("node"), true)).rejects.toThrow(
    /ndrange\.nodePath must name Node\.js 22/,
  );
  expect(await findNode(process.execPath, true)).toBe(process.execPath);
});
