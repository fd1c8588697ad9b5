/** Runs a job in a Node process, and reports progress to the parent. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Job, type JobHost, runJob } from "./job.ts";
import type { Runtime } from "./runtimes/runtime.ts";
import { loadDirectory } from "./workloads/directory.ts";
import { readWorkloadSources } from "./workloads/sources.ts";

/** Runs the job on the command line, which is `DEVICE JOB`. */
export async function runJobProcess(
  openRuntime: (device: string, source: string, job: Job) => Runtime | Promise<Runtime>,
): Promise<void> {
  const [device = "", json = ""] = process.argv.slice(2);
  const job: Job = JSON.parse(json);
  const runtime = await openRuntime(device, readWorkloadSources(job.directory ? [] : job.workloads), job);
  const host: JobHost = {
    send: (message) => new Promise((resolve) => process.send?.(message, resolve)),
    async getExpectedOutput(name, actual) {
      const file = join(job.outputDirectory, name);
      if (existsSync(file)) return new Uint8Array(readFileSync(file)).buffer;
      writeFileSync(file, actual);
      return undefined;
    },
  };
  await runJob(job, runtime, host, job.directory ? await loadDirectory(job.directory) : []);
}
