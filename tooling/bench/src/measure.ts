import { spawn } from "node:child_process";
import { once } from "node:events";
import { getCommandLine, type Implementation } from "./implementation.ts";
import type { Job, Message, Timing } from "./job.ts";
import { type StartUp, timeStartUp } from "./start-up.ts";
import { getBestTime } from "./timing.ts";

/** The measurements of one implementation. A failed workload has no timing. */
export interface Results {
  readonly name: string;
  description?: string;
  readonly kernels: Record<string, Timing>;
  startUp: StartUp[];
  readonly failures: string[];
}

export const JOB_TIMEOUT = 15 * 60_000;

export async function measureImplementation(
  implementation: Implementation,
  job: Job,
  withStartUp: boolean,
): Promise<Results> {
  const results: Results = { name: implementation.name, kernels: {}, startUp: [], failures: [] };
  try {
    await timeKernels(implementation, job, results);
    if (withStartUp) results.startUp = timeStartUp(implementation);
  } catch (error) {
    results.failures.push(String(error));
  }
  return results;
}

/** Runs the job in a process of its own, because an idle driver's threads spin. */
async function timeKernels(implementation: Implementation, job: Job, results: Results): Promise<void> {
  const child = spawn(implementation.node, getCommandLine(implementation, "job", JSON.stringify(job)), {
    env: implementation.env,
    stdio: ["ignore", process.stderr, process.stderr, "ipc"],
    timeout: JOB_TIMEOUT,
  });
  child.on("message", (message: Message) => recordMessage(message, results));
  const [status, signal] = await once(child, "close");
  if (status !== 0) throw new Error(`The process ended with ${signal ?? `status ${status}`}`);
}

export function recordMessage(message: Message, results: Results): void {
  switch (message.kind) {
    case "opened":
      results.description = message.description;
      console.error(`${results.name}: ${message.description}`);
      break;
    case "timed":
      results.kernels[message.workload] = message.timing;
      console.error(`  ${message.workload}: ${getBestTime(message.timing.rhythms).toPrecision(3)} ms`);
      break;
    case "failed":
      results.failures.push(`${message.workload}: ${message.reason}`);
      console.error(`  ${message.workload}: failed`);
      break;
  }
}
