/** Runs a job in a page. Reference outputs are fetched from the page's server. */
import { createContext } from "ndrange";
import { type Job, type JobHost, runJob } from "../job.ts";
import { createNdrangeRuntime } from "../runtimes/ndrange.ts";

declare const send: JobHost["send"];

async function getExpectedOutput(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error("Node left no output to compare with");
  return response.arrayBuffer();
}

async function start(job: Job, source: string, engine: string): Promise<void> {
  const runtime = await createNdrangeRuntime(await createContext({ device: "cpu" }), source, engine);
  await runJob(job, runtime, { send, getExpectedOutput });
}

export type Start = typeof start;

Object.assign(globalThis, { start });
