/** The entry point of the thread that builds large programs and runs the backends' jobs. */
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { serialize } from "node:v8";
import { type MessagePort, parentPort } from "node:worker_threads";
import { addImplicitParameters, LruCache } from "@ndrange/compiler";
import type { Build } from "../api/program.ts";
import { DiskCache } from "../building/disk-cache.ts";
import type { BuildJob } from "../building/job.ts";
import type { ProgramDescription, ThreadRequest, ThreadResponse } from "../building/messages.ts";
import { type NDRangeError, toNDRangeError } from "../error.ts";
import { buildSource, rebuild } from "../runtime/build.ts";

export { buildGenericKernel } from "../building/generic-job.ts";

const builds = new LruCache<string, Build>(4);

async function runTask({ task, programKey }: ThreadRequest): Promise<unknown> {
  if (task.kind === "describe") {
    const { source, target, options } = task.request;
    const build = buildSource(source, target, options);
    builds.set(programKey, build);
    return describeProgram(build);
  }
  let build = builds.get(programKey);
  // The same request gives another program once a header has changed.
  if (!build || !isDeepStrictEqual(build.origin.lookups, task.origin.lookups)) build = rebuild(task.origin);
  builds.set(programKey, build);
  const kernel = build.kernels.find(({ name }) => name === task.kernelName);
  const jobs: Record<string, BuildJob<unknown, unknown>> = await import(pathToFileURL(task.job.path).href);
  const run = jobs[task.job.name];
  if (!kernel || !run) throw new Error(`Internal error: no job ${task.job.name} for kernel ${task.kernelName}`);
  return run(addImplicitParameters(kernel), task.input);
}

function describeProgram({ kernels, origin, isCurrent: _, ...rest }: Build): ProgramDescription {
  const descriptions = kernels.map(
    ({ getEntry: _entry, getLibraryProcedure: _library, ...description }) => description,
  );
  return { ...rest, kernels: descriptions, lookups: origin.lookups };
}

async function respond(request: ThreadRequest): Promise<ThreadResponse> {
  const { task, entry } = request;
  try {
    const output = serialize(await runTask(request));
    // Written first, since the process may exit as soon as it has the output.
    if (entry) new DiskCache(entry.directory).write(entry.key, output);
    return { output };
  } catch (thrown) {
    const call = task.kind === "job" ? `kernel ${task.kernelName}` : "buildProgram";
    // A job throws the public entry point's class, and this thread's bundle has its own copy.
    const isJobError = thrown instanceof Error && thrown.name === "NDRangeError";
    const { code, message, diagnostics } = isJobError ? (thrown as NDRangeError) : toNDRangeError(thrown, call);
    return { code, message, diagnostics };
  }
}

const port = parentPort as MessagePort;
port.on("message", async (request: ThreadRequest) => port.postMessage(await respond(request)));
