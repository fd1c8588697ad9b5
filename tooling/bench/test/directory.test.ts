import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createContext } from "ndrange";
import { expect, onTestFinished, test } from "vitest";
import { runJob } from "../src/job.ts";
import { createNdrangeRuntime } from "../src/runtimes/ndrange.ts";
import { loadDirectory } from "../src/workloads/directory.ts";

function createDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "ndrange-workloads-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

test("a directory's workload is built with its options, timed, and compared within its tolerance", async () => {
  const directory = createDirectory();
  writeFileSync(
    join(directory, "scale.workloads.mjs"),
    `const create = (name, tolerance) => ({
      name, kernel: "scale",
      program: () => ({ source: "kernel void scale(global float *p, float2 f) { *p = *p * f.y + BIAS; }", options: "-DBIAS=1" }),
      launch: () => ({ global: [1], tolerance, resets: true, args: [
        { kind: "output", data: Float32Array.of(2) }, { kind: "scalar", data: Float32Array.of(0, 3) },
      ] }),
    });
    export default [create("loose", 0.01), create("strict")];`,
  );
  using context = await createContext({ device: "cpu" });
  const messages = [];
  const job = { workloads: ["loose", "strict"], size: "cpu", outputDirectory: directory };
  const host = {
    send: async (message) => messages.push(message),
    getExpectedOutput: async () => Float32Array.of(7.01).buffer,
  };
  await runJob(job, await createNdrangeRuntime(context, ""), host, await loadDirectory(directory));
  expect(messages.slice(1)).toMatchObject([
    { kind: "timed", workload: "loose" },
    { kind: "failed", workload: "strict", reason: expect.stringContaining("[0] is 7,") },
  ]);
});

test("a directory without workloads is an error", async () => {
  await expect(loadDirectory(createDirectory())).rejects.toThrow("has no file that matches *.workloads.mjs");
});
