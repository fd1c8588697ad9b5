import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Options for the bundled runner, as shipped, under the Node that runs the tests. */
export const setup = {
  script: join(import.meta.dirname, "../dist/runner.mjs"),
  findNodePath: async () => process.execPath,
  log: () => {},
};

/** Writes `files` to a temporary directory, and returns a function that maps a file name to its path. */
export function createTempDirectory(files) {
  const directory = mkdtempSync(join(tmpdir(), "ndrange été "));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const getPath = (name) => join(directory, name);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(getPath(name)), { recursive: true });
    writeFileSync(getPath(name), contents);
  }
  return getPath;
}

export const createKernelTarget = (path, kernelNames = ["k"]) => ({ kind: "kernel", path, kernel: "k", kernelNames });

export const runJob = (runner, job, device, unsavedTexts = {}) =>
  runner.run(job, { launch: job.launch, devices: [device] }, unsavedTexts);

export async function readFirstValue(runner, run = 0) {
  const { rows } = await runner.slice({ run, memory: 0, query: { kind: "rows", start: 0, count: 1 } });
  return rows[0][0];
}
